"""New puzzles. Which puzzle a seed or a date gives is the same on every machine, within one release."""

import datetime
import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from . import _api, _native
from ._errors import InvalidError
from ._puzzle import Puzzle, Puzzles, puzzle_texts


class RequestOptions(TypedDict, total=False):
    """The kind of puzzle to make. The keys mean what the flags of `ninefold generate` do."""

    variant: str | Sequence[str]
    size: int
    level: str
    band: str
    givens: int | tuple[int, int]
    symmetry: str
    minimal: bool
    technique: str
    spec: Mapping[str, Any]


def generate(
    *,
    seed: int | str | None = None,
    number: int = 0,
    exclude: Puzzles = (),
    solution: bool = True,
    timeout: float | None = None,
    **request: Unpack[RequestOptions],
) -> Puzzle:
    """The puzzle with this number in the series of `seed`: a number or a word, random unless given."""
    return generate_many(
        1, seed=seed, skip=number, exclude=exclude, solution=solution, timeout=timeout, threads=1, **request
    )[0]


def generate_many(
    count: int,
    *,
    seed: int | str | None = None,
    skip: int = 0,
    exclude: Puzzles = (),
    solution: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    **request: Unpack[RequestOptions],
) -> list[Puzzle]:
    """`count` different puzzles from number `skip` on. As in the command, a repeat is dropped and keeps its number.

    So is a puzzle of `exclude`, and a classic that is one of them in disguise. Without `solution`, none is stored.
    """
    series = _native.Series(request_json(request), seed_number(seed), (timeout, threads))
    documents = series.distinct(*span(skip, count), puzzle_texts(exclude), as_lines=False, solution=solution)
    return [Puzzle._of_document(document) for document in documents]


def generate_lines(
    count: int,
    *,
    seed: int | str | None = None,
    skip: int = 0,
    exclude: Puzzles = (),
    solution: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    **request: Unpack[RequestOptions],
) -> list[str]:
    """As `generate_many`, but as text: a line of cells for a plain board, and a document for any other."""
    series = _native.Series(request_json(request), seed_number(seed), (timeout, threads))
    return series.distinct(*span(skip, count), puzzle_texts(exclude), as_lines=True, solution=solution)


def daily(
    date: datetime.date | str | None = None,
    *,
    seed: int | str = 0,
    solution: bool = True,
    timeout: float | None = None,
    **request: Unpack[RequestOptions],
) -> Puzzle:
    """The puzzle of a date, by default today's medium classic. Another `seed` gives a site its own series."""
    day = datetime.date.today() if date is None else date
    text = day if isinstance(day, str) else day.isoformat()[:10]
    reply = _api.call("daily", date=text, seed=seed_number(seed), request=request_json(request), timeout=timeout)
    return Puzzle({key: value for key, value in reply["puzzle"].items() if solution or key != "solution"})


def request_json(request: Mapping[str, object]) -> str:
    return _api.to_json({key: value for key, value in request.items() if value is not None})


def seed_number(seed: int | str | None) -> int:
    if seed is None:
        return secrets.randbits(48)
    return _native.parse_seed(seed) if isinstance(seed, str) else _whole("seed", seed, 64)


def span(skip: int, count: int) -> tuple[int, int]:
    return _whole("skip", skip, 53), _whole("count", count, 53)


def _whole(name: str, number: int, bits: int) -> int:
    whole = operator.index(number)
    if not 0 <= whole < 2**bits:
        raise InvalidError(f"{name}: give a whole number from 0 to 2^{bits} - 1")
    return whole
