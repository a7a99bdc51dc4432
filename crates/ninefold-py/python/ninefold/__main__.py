"""The `ninefold` command."""

import glob
import signal
import sys

from . import _native


def with_wildcards(arguments: list[str]) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    patterns = ((argument, argument.replace("[", "[[]")) for argument in arguments)
    return [name for argument, pattern in patterns for name in sorted(glob.glob(pattern)) or [argument]]


def main() -> None:
    # The command handles Ctrl-C itself; Python's handler would only set a flag that nobody reads.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = with_wildcards(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    code = _native.run_command(["ninefold", *arguments])
    if code == _native.INTERRUPTED:
        # A shell abandons its script only if the child dies of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    sys.exit(code)


if __name__ == "__main__":
    main()
