"""python -m bitdoku.cluster COMMAND FILES -o OUT"""

import os
import signal
import sys

import bitdoku._core as _core
from bitdoku._files import EXIT_FAILURE
from bitdoku.cluster._driver import run
from bitdoku.cluster._request import parse_request


def _end_at_once(number: int, _frame: object) -> None:
    """Finished shards are on disk, and local workers end with this process, unasked."""
    os.write(2, b"\nbitdoku: interrupted; the same command goes on from here\n")
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def main() -> int:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _end_at_once)
    # For the process that frees the workers' semaphores after Ctrl-C, and would warn of them.
    sys.warnoptions.append("ignore::UserWarning:multiprocessing.resource_tracker")
    try:
        return run(parse_request(sys.argv[1:]))
    except (_core.Error, OSError) as error:
        print(f"bitdoku: {error}", file=sys.stderr)
    except Exception:  # left to Python, the exit code would be 1, which means a bad record
        sys.excepthook(*sys.exc_info())
    return EXIT_FAILURE


if __name__ == "__main__":
    sys.exit(main())
