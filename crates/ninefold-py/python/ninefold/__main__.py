"""The `ninefold` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The command handles Ctrl-C itself; Python's handler would only set a flag that nobody reads.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    code = _native.run_command(["ninefold", *sys.argv[1:]])
    if code == _native.INTERRUPTED:
        # A shell abandons its script only if the child dies of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    sys.exit(code)


if __name__ == "__main__":
    main()
