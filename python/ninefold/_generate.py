"""New puzzles. Which puzzle a seed or a date gives is the same on every machine, within one release."""

import datetime
import json
import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from . import _api, _native
from ._errors import InvalidError
from ._puzzle import Puzzle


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
    *, seed: int | None = None, number: int = 0, timeout: float | None = None, **request: Unpack[RequestOptions]
) -> Puzzle:
    """The puzzle with this number in the series of `seed`, which is random unless given."""
    return generate_many(1, seed=seed, skip=number, timeout=timeout, threads=1, **request)[0]


def generate_many(
    count: int,
    *,
    seed: int | None = None,
    skip: int = 0,
    timeout: float | None = None,
    threads: int | None = None,
    **request: Unpack[RequestOptions],
) -> list[Puzzle]:
    """The puzzles of `count` numbers from `skip` on. Unlike the command, it keeps a puzzle that comes twice."""
    documents = _native.generate(request_json(request), *series(seed, skip, count), False, (timeout, threads))
    return [Puzzle._of_document(document) for document in documents]


def generate_lines(
    count: int,
    *,
    seed: int | None = None,
    skip: int = 0,
    timeout: float | None = None,
    threads: int | None = None,
    **request: Unpack[RequestOptions],
) -> list[str]:
    """As `generate_many`, but as text: a line of cells for a plain board, and a document for any other."""
    return _native.generate(request_json(request), *series(seed, skip, count), True, (timeout, threads))


def daily(
    date: datetime.date | str | None = None,
    *,
    seed: int = 0,
    timeout: float | None = None,
    **request: Unpack[RequestOptions],
) -> Puzzle:
    """The puzzle of a date, by default today's medium classic. Another `seed` gives a site its own series."""
    day = datetime.date.today() if date is None else date
    if not {"level", "band", "spec"} & request.keys():
        request["level"] = "very-easy" if request.get("size") == 4 else "medium"
    text = day if isinstance(day, str) else day.isoformat()[:10]
    reply = _api.call("daily", date=text, seed=seed, request=request_json(request), timeout=timeout)
    return Puzzle(json.dumps(reply["puzzle"]))


def request_json(request: Mapping[str, object]) -> str:
    return _api.to_json({key: value for key, value in request.items() if value is not None})


def series(seed: int | None, skip: int, count: int) -> tuple[int, int, int]:
    numbers = secrets.randbits(48) if seed is None else seed, skip, count
    for name, number, bits in zip(("seed", "skip", "count"), numbers, (64, 53, 53), strict=True):
        if not 0 <= operator.index(number) < 2**bits:
            raise InvalidError(f"{name}: give a whole number from 0 to 2^{bits} - 1")
    return numbers
