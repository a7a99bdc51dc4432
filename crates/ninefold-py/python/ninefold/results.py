"""The types of results. They are plain dicts, with the keys that the commands print under `--json`.

Later releases may add keys. A grid is a flat list, row after row, with 0 for an empty cell (-1 if 0 is a digit) and
`None` where the board has no cell. Cells are named like `r4c7`, and rules by their index from 0. `unread` lists the
drawings and words of the puzzle that were not read as rules, and `assumed` the rules that were taken from the others,
if there are any.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Status: TypeAlias = Literal["unique", "solved", "multiple", "none", "timeout", "unread", "error"]
Grid: TypeAlias = list[int | None]


class _Result(TypedDict):
    assumed: NotRequired[list[str]]
    unread: NotRequired[list[str]]


class Hidden(TypedDict, total=False):
    """What a solution has besides its digits. `shading` is 1 where shaded, and `regions` count from 1."""

    shading: Grid
    regions: Grid
    unknowns: dict[str, int]
    layers: dict[str, Grid]


class Outcome(_Result):
    """A `solution` if the status is `unique` or `solved`, and two `solutions` if it is `multiple`."""

    status: Status
    solution: NotRequired[Grid]
    hidden: NotRequired[Hidden]
    solutions: NotRequired[list[Grid]]


class Count(_Result, total=False):
    """`count` is a lower bound unless `exact`. With something `unread`, there is only that and the `status`."""

    count: int
    exact: bool
    timed_out: bool
    status: Status


class Estimate(TypedDict):
    """Unless `exact`, a 95% `interval`, or `None` if too few samples carry it. Past a float's range, read `log10`."""

    count: float
    exact: bool
    timed_out: bool
    interval: NotRequired[list[float] | None]
    log10: NotRequired[float]
    samples: NotRequired[int]


class Conflict(TypedDict):
    """A broken rule, or a changed given, whose `rule` is `None`."""

    rule: int | None
    cells: list[str]
    text: str


class Check(_Result):
    """Of an answer: `solved`, `incomplete`, `wrong` or `unread`. Of a puzzle: its status, or `wrong` as stored."""

    status: Status | Literal["incomplete", "wrong"]
    conflicts: NotRequired[list[Conflict]]
    differences: NotRequired[list[str]]


class Clues(TypedDict):
    """Some of a puzzle's givens and rules."""

    givens: list[str]
    rules: list[int]


class Analysis(_Result):
    """The digits that occur in some solution and, by the status, what is spare, what clashes or what differs."""

    status: Status
    complete: bool
    candidates: NotRequired[list[list[int] | None]]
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
    letters: NotRequired[dict[str, list[str]]]
    lemmas: NotRequired[list[str]]
    rules: NotRequired[list[int]]


class Summary(TypedDict):
    """A solve in a few sentences, and the numbers of its break-in and of the steps that matter."""

    text: str
    break_in: int | None
    key_steps: list[int]


class Hint(_Result):
    """Three degrees: `look`, `nudge` and `steps`. If an entry is wrong, `mistakes` and no steps.

    `struck` has the true digits that notes lack. A long hint stops short of its digit, and names that cell as `goal`.
    """

    status: Status | Literal["ok"]
    struck: NotRequired[list[str]]
    obstacle: NotRequired[int]
    goal: NotRequired[str]
    look: str
    area: list[str]
    nudge: str
    mistakes: list[str]
    steps: list[Step]


class Judgement(_Result):
    """A move that is `deducible` has its `steps`, or is an elimination that `conflicts` show at a glance."""

    status: Status
    verdict: Literal["breaks_rule", "wrong", "right", "deducible"]
    conflicts: list[Conflict]
    steps: list[Step]
    mistakes: list[str]


class Technique(TypedDict):
    """A row of the table of techniques."""

    code: str
    name: str
    band: int
    description: str


class Example(TypedDict):
    """A position in which a technique applies, and its step there."""

    puzzle: dict[str, Any]
    grid: Grid
    candidates: list[list[int]]
    step: Step


class Grade(_Result, total=False):
    """The grade card. In a batch, a row whose status is not `unique` has only that, and perhaps an `error`."""

    status: Status | Literal["fog"]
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


class Description(_Result):
    """The variant's name, and its rules in words under their headings."""

    type: str
    rules: dict[str, str]
    setter_rules: NotRequired[str]
