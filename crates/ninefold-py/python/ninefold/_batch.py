"""Many puzzles in one call, on all cores, with no Python work for each."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _api, _native
from ._errors import InvalidError
from .results import Grade, Status

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._puzzle import Puzzle

Field: TypeAlias = Literal["se", "time_p80", "symmetry", "steps"]

_SIDES = (4, 6, 8, 9, 12, 16, 25)


@dataclass(frozen=True)
class Solutions:
    """For each row its `status`, and its solution as a line or else `None`. `errors` says why rows were unreadable.

    For the rows that have any, `assumed` lists the rules that were taken from drawings and words, and `unread` the
    drawings and words that were not read as rules.
    """

    solutions: list[str | None]
    status: list[Status]
    errors: dict[int, str]
    unread: dict[int, list[str]] = field(default_factory=dict)
    assumed: dict[int, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class ArraySolutions:
    """As `Solutions`, with the solutions in an array of the puzzles' shape. A row without one is all zeros."""

    solutions: NDArray[np.uint8]
    status: list[Status]
    errors: dict[int, str]


@overload
def solve_many(
    puzzles: NDArray[np.integer[Any]],
    *,
    first: bool = ...,
    as_read: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
) -> ArraySolutions: ...
@overload
def solve_many(
    puzzles: Iterable[str | Puzzle],
    *,
    first: bool = ...,
    as_read: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
) -> Solutions: ...
def solve_many(
    puzzles: Any,
    *,
    first: bool = False,
    as_read: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Solutions | ArraySolutions:
    """Solves strings in any format, `Puzzle`s, or the grids of an integer array such as `(n, 81)` or `(n, 9, 9)`.

    A bad row keeps its place, with the status `error`. `timeout` is for each puzzle.
    """
    if not _is_array_of_grids(puzzles):
        lines, (status, errors, readings) = _native.solve_rows(_rows(puzzles), first, as_read, (timeout, threads))
        unread, assumed = ({row: read[key] for row, read in readings if read[key]} for key in ("unread", "assumed"))
        return Solutions(lines, status, dict(errors), unread, assumed)
    import numpy as np

    cells, (status, errors, _) = _native.solve_cells(*_cells(puzzles), first, (timeout, threads))
    return ArraySolutions(np.frombuffer(cells, np.uint8).reshape(puzzles.shape), status, dict(errors))


def grade_many(
    puzzles: Iterable[str | Puzzle] | NDArray[np.integer[Any]],
    *,
    fields: Iterable[Field] = (),
    quality: Mapping[str, float | bool] | None = None,
    as_read: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Grade]:
    """Grades what `solve_many` takes. A row without exactly one solution has only its `status`, and any `unread`."""
    extras = (_api.listed(fields), _api.to_json(quality or {}))
    if _is_array_of_grids(puzzles):
        parts = _native.grade_cells(*_cells(puzzles), extras, (timeout, threads))
    else:
        parts = _native.grade_rows(_rows(puzzles), extras, as_read, (timeout, threads))
    cards: list[Grade] = []
    for part in parts:
        cards += json.loads(part)
    return cards


def _is_array_of_grids(puzzles: object) -> bool:
    return getattr(puzzles, "ndim", 1) > 1


def _rows(puzzles: Any) -> list[object]:
    if isinstance(puzzles, str | bytes):
        raise TypeError("give a list of puzzles, not one text; splitlines() makes one")
    if getattr(getattr(puzzles, "dtype", None), "kind", None) == "S":
        puzzles = puzzles.astype(str)
    if isinstance(puzzles, list):
        return puzzles
    # Arrays and columns convert themselves faster than they iterate.
    to_list = getattr(puzzles, "to_pylist", None) or getattr(puzzles, "tolist", None)
    return list(to_list() if to_list else puzzles)


def _cells(puzzles: Any) -> tuple[bytes, int]:
    import numpy as np

    grids = np.asarray(puzzles)
    if grids.dtype.kind not in "iu":
        raise InvalidError(f"an array of grids holds integers, not {grids.dtype}; write 0 for an empty cell")
    side = _side(grids.shape)
    if grids.dtype != np.uint8:
        # A plain cast would wrap 257 round to the digit 1.
        is_digit = grids.astype(f"u{grids.itemsize}") <= side
        grids = np.where(is_digit, grids.astype(np.uint8), np.uint8(255))
    return grids.tobytes(), side


def _side(shape: Sequence[int]) -> int:
    side = math.isqrt(math.prod(shape[1:]))
    if side not in _SIDES or tuple(shape[1:]) not in [(side * side,), (side, side)]:
        raise InvalidError(f"an array of grids has a shape such as (n, 81) or (n, 9, 9), not {tuple(shape)}")
    return side
