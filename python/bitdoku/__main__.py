"""The `bitdoku` command of a pip install: the program's own command line, with Parquet."""

import signal
import sys

from bitdoku._files import EXIT_FAILURE, Files


def main() -> int:
    # Python's own handler would add a traceback, and could not end a read from a terminal.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        return Files().run(sys.argv[1:], as_program=True)
    except Exception:  # left to Python, the exit code would be 1, which means a bad record
        sys.excepthook(*sys.exc_info())
        return EXIT_FAILURE


if __name__ == "__main__":
    sys.exit(main())
