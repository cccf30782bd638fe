"""python -m bitdoku.cluster COMMAND FILES -o OUT"""

import os
import signal
import sys

import bitdoku._core as _core
from bitdoku._files import EXIT_FAILURE
from bitdoku.cluster._driver import run
from bitdoku.cluster._request import parse_request


def main() -> int:
    try:
        return run(parse_request(sys.argv[1:]))
    except (_core.Error, OSError) as error:
        print(f"bitdoku: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nbitdoku: interrupted; the same command goes on from here", file=sys.stderr)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGINT)
    except Exception:  # left to Python, the exit code would be 1, which means a bad record
        sys.excepthook(*sys.exc_info())
    return EXIT_FAILURE


if __name__ == "__main__":
    sys.exit(main())
