"""Generate, solve, grade and explain on many machines, with Dask. It needs `pip install ninefold[dask]`.

A job writes a folder of part files, which in the order of their names hold its rows. It runs on the current
`distributed.Client`, or else on this machine. Calling it again finishes a job that was stopped.
"""

from collections.abc import Iterator
from functools import partial
from os import PathLike
from typing import Unpack

try:
    import pyarrow as pa

    from ._job import Format, Job
    from ._repeats import add_distinct
    from ._sources import Source
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f"{missing}; install ninefold[dask]", name=missing.name) from missing

from .._generate import RequestOptions, request_json, seed_number, span
from .._native import Series
from . import _tables

__all__ = ["explain", "generate", "grade", "solve"]


def generate(
    output: str | PathLike[str],
    count: int,
    *,
    seed: int | str,
    skip: int = 0,
    grade: bool = True,
    distinct: bool = True,
    part_size: int = 10_000,
    format: Format = "parquet",
    **request: Unpack[RequestOptions],
) -> list[str]:
    """Writes what `generate_lines` gives, with solutions and, if `grade`, grades. Returns the parts' paths.

    Without `distinct`, repeats stay, and this process need not hold a hash of each puzzle.
    """
    wanted, number, (skip, count) = request_json(request), seed_number(seed), span(skip, count)
    if part_size < 1:
        raise ValueError("part_size: give at least 1")
    # A bad request should fail here, once, and before anything is written.
    Series(wanted, number, (None, 1))

    def parts(numbers: range) -> Iterator[partial[pa.Table]]:
        for first in range(0, len(numbers), part_size):
            yield partial(_tables.generated, wanted, number, numbers[first : first + part_size], grade)

    settings = {"request": wanted, "seed": str(number), "skip": skip, "count": count, "distinct": distinct}
    job = Job(output, format, {"job": "generate", **settings, "grade": grade, "part_size": part_size})
    if distinct:
        add_distinct(job, parts, skip, count)
    else:
        job.add(parts(range(skip, skip + count)))
    return job.finish()


def solve(
    input: str | PathLike[str],
    output: str | PathLike[str],
    *,
    column: str = "puzzle",
    timeout: float | None = None,
    as_read: bool = False,
    part_bytes: int = 8 << 20,
    format: Format = "parquet",
) -> list[str]:
    """Adds `status`, `solution`, `error`, `unread` and `assumed` to the rows of a file, folder or glob."""
    source = Source(input, output, column, part_bytes)
    parts = (partial(_tables.solved, read, column, timeout, as_read) for read in source.parts())
    return Job(output, format, {"job": "solve", **source.settings(), "timeout": timeout, "as_read": as_read}).run(parts)


def grade(
    input: str | PathLike[str],
    output: str | PathLike[str],
    *,
    column: str = "puzzle",
    timeout: float | None = None,
    as_read: bool = False,
    part_bytes: int = 1 << 20,
    format: Format = "parquet",
) -> list[str]:
    """As `solve`, but adds `status`, `error`, the grade's columns, `unread` and `assumed`."""
    source = Source(input, output, column, part_bytes)
    parts = (partial(_tables.graded, read, column, timeout, as_read) for read in source.parts())
    return Job(output, format, {"job": "grade", **source.settings(), "timeout": timeout, "as_read": as_read}).run(parts)


def explain(
    input: str | PathLike[str],
    output: str | PathLike[str],
    *,
    test_share: float = 0.1,
    column: str = "puzzle",
    timeout: float | None = None,
    as_read: bool = False,
    part_bytes: int = 1 << 18,
    format: Format = "parquet",
) -> list[str]:
    """As `grade`, and adds `prose`, `solution`, `steps` and `split`, which is "train" or "test".

    A puzzle and all its disguises have one `split`, in every job of this release that has the same `test_share`.
    """
    if not 0 <= test_share <= 1:
        raise ValueError("test_share: give a number from 0 to 1")
    source = Source(input, output, column, part_bytes)
    parts = (partial(_tables.traced, read, column, timeout, as_read, test_share) for read in source.parts())
    settings = {"timeout": timeout, "as_read": as_read, "test_share": test_share}
    return Job(output, format, {"job": "explain", **source.settings(), **settings}).run(parts)
