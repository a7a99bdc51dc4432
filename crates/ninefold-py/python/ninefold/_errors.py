"""The exceptions. Their messages are those of the command line."""


class Error(Exception):
    """What every exception of ninefold derives from. The message holds the place, the cause and the fix.

    `line` counts from 1, and `path` is a place in a JSON document. They and `fix` are `None` where unknown.
    """

    def __init__(self, message: str, line: int | None = None, path: str | None = None, fix: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.path = path
        self.fix = fix


class InvalidError(Error, ValueError):
    """The input breaks the rules of its format."""


class UnsupportedError(Error, ValueError):
    """The input is past a limit, or asks for what ninefold cannot do."""


class OutOfReachError(Error):
    """The generator used up its effort or its time. The message says how close it came."""


class NotUniqueError(Error):
    """The call needs exactly one solution, and a way to it. `status` is `none`, `multiple`, `unread` or `fog`."""

    status: str
    unread: list[str]


class TimedOutError(Error, TimeoutError):
    """The `timeout` passed before there was an answer."""


def not_unique(status: str, unread: list[str]) -> Error:
    if status == "timeout":
        return TimedOutError("the search stopped unfinished")
    causes = {
        "none": "the puzzle has no solution",
        "multiple": "the puzzle has more than one solution",
        "unread": f"the puzzle has rules that could not be read: {'; '.join(unread)}; as_read=True judges by the rest",
        "fog": "the clues that the fog leaves lit settle no further digit",
    }
    error = NotUniqueError(causes.get(status, f"the puzzle has the status {status}"))
    error.status, error.unread = status, unread
    return error
