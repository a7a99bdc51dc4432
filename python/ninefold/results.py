"""The types of results. They are plain dicts, with the keys that the commands print under `--json`.

Later releases may add keys. A grid is a flat list, row after row, with 0 for an empty cell and `None` where the
board has no cell. Cells are named like `r4c7`, and rules by their index from 0.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Status: TypeAlias = Literal["unique", "solved", "multiple", "none", "timeout", "error"]
Grid: TypeAlias = list[int | None]


class Outcome(TypedDict):
    """A `solution` if the status is `unique` or `solved`, and two `solutions` if it is `multiple`."""

    status: Status
    solution: NotRequired[Grid]
    solutions: NotRequired[list[Grid]]


class Count(TypedDict):
    """`count` is a lower bound unless `exact`."""

    count: int
    exact: bool
    timed_out: bool


class Conflict(TypedDict):
    """A broken rule, or a changed given, whose `rule` is `None`."""

    rule: int | None
    cells: list[str]
    text: str


class Check(TypedDict):
    """Of an answer: `solved`, `incomplete` or `wrong`. Of a puzzle: its status, or `wrong` for its stored solution."""

    status: Status | Literal["incomplete", "wrong"]
    conflicts: NotRequired[list[Conflict]]
    differences: NotRequired[list[str]]


class Clues(TypedDict):
    """Some of a puzzle's givens and rules."""

    givens: list[str]
    rules: list[int]


class Analysis(TypedDict):
    """The digits that occur in some solution and, by the status, what is spare, what clashes or what differs."""

    status: Status
    complete: bool
    candidates: list[list[int] | None]
    undecided: NotRequired[list[list[int] | None]]
    redundant: NotRequired[Clues]
    conflict: NotRequired[Clues]
    suspects: NotRequired[Clues]
    differences: NotRequired[list[str]]


class Step(TypedDict):
    """One deduction. Placements read `r2c8=3` and eliminations `r4c5#7`; the optional keys are its evidence."""

    n: int
    technique: str
    code: str
    band: int
    placements: list[str]
    eliminations: list[str]
    cells: list[str]
    text: str
    candidates: NotRequired[list[dict[str, Any]]]
    houses: NotRequired[list[dict[str, Any]]]
    links: NotRequired[list[dict[str, Any]]]
    rules: NotRequired[list[int]]


class Hint(TypedDict):
    """Three degrees: `look`, `nudge` and `steps`. If an entry is wrong, `mistakes` and no steps."""

    status: Status
    look: str
    area: list[str]
    nudge: str
    mistakes: list[str]
    steps: list[Step]


class Grade(TypedDict, total=False):
    """The grade card. In a batch, a row whose status is not `unique` has only that, and perhaps an `error`."""

    status: Status
    error: str
    band: str
    band_index: int
    difficulty: float
    time: float
    contains: list[dict[str, Any]]
    issues: list[dict[str, Any]]
    reject: bool
    se: dict[str, Any]
    time_p80: float
    symmetry: list[str]
    steps: list[Step]


class Description(TypedDict):
    """The variant's name, and its rules in words under their headings."""

    type: str
    rules: dict[str, str]
