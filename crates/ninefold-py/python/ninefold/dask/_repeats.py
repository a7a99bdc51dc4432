"""Generating without repeats, which no part can see by itself.

Parts are made in waves. After each, the rows that repeat an earlier one are dropped, and the next wave makes up for
them. Dropping them changes neither which rows come first nor how many are missing, so a job that is started again
plans the same waves.
"""

from collections.abc import Callable, Iterable
from functools import partial

import pyarrow as pa

from .._native import Seen, repeat_keys
from ._job import Job, on_workers
from ._part import Part

# Bounds the memory of the keys that workers send to this process at once.
_PARTS_AT_ONCE = 256


def add_distinct(job: Job, parts: Callable[[range], Iterable[Callable[[], pa.Table]]], skip: int, count: int) -> None:
    seen, missing, last_kept, end = Seen(), count, skip - 1, skip
    while missing:
        seen.raise_if_exhausted(end - last_kept - 1)
        # Waves double, so that the last few puzzles of a small space do not take a wave each.
        wave = range(end, end + max(missing, end - skip - count))
        added, end = job.add(parts(wave)), wave.stop
        for first in range(0, len(added), _PARTS_AT_ONCE):
            group, rewrites = added[first : first + _PARTS_AT_ONCE], []
            for part, (numbers, keys) in zip(group, on_workers(partial(_survey, part) for part in group), strict=True):
                kept = [numbers[place] for place in seen.add(keys)[:missing]]
                missing, last_kept = missing - len(kept), max(kept, default=last_kept)
                if len(kept) < len(numbers):
                    rewrites.append(partial(part.keep, frozenset(kept)))
            on_workers(rewrites)


def _survey(part: Part) -> tuple[list[int], bytes]:
    table = part.read()
    return (table["number"].to_pylist(), repeat_keys(table["puzzle"].to_pylist())) if table else ([], b"")
