"""The rows of one part. Each is made on one thread, since Dask gives a worker a task for each of its threads."""

from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa

from .._batch import grade_many, solve_many
from .._native import Series
from ..results import Grade

# Types are stated, or else a part with no errors or no grades would have a schema of its own.
_CARD = {"band": pa.string(), "band_index": pa.int8(), "difficulty": pa.float64(), "time": pa.float64()}


def generated(request: str, seed: int, numbers: range, grade: bool) -> pa.Table:
    puzzles = Series(request, seed, (None, 1)).numbered(numbers.start, numbers.stop)
    columns = {
        "number": pa.array(numbers, pa.int64()),
        "puzzle": _strings(puzzles),
        "solution": _strings(solve_many(puzzles, first=True, threads=1).solutions),
    }
    return pa.table(columns | (_card_columns(grade_many(puzzles, threads=1)) if grade else {}))


def solved(read: Callable[[], pa.Table], column: str, timeout: float | None, as_read: bool) -> pa.Table:
    table = read()
    answers = solve_many(table[column].to_pylist(), as_read=as_read, timeout=timeout, threads=1)
    errors = list(map(answers.errors.get, range(len(table))))
    columns = {"status": _strings(answers.status), "solution": _strings(answers.solutions), "error": _strings(errors)}
    return _extended(table, columns | {"unread": _lists(list(map(answers.unread.get, range(len(table)))))})


def graded(read: Callable[[], pa.Table], column: str, timeout: float | None, as_read: bool) -> pa.Table:
    table = read()
    cards = grade_many(table[column].to_pylist(), as_read=as_read, timeout=timeout, threads=1)
    verdicts = {key: pa.array([card.get(key) for card in cards], pa.string()) for key in ("status", "error")}
    return _extended(
        table, verdicts | _card_columns(cards) | {"unread": _lists([card.get("unread") for card in cards])}
    )


def _card_columns(cards: list[Grade]) -> dict[str, pa.Array]:
    columns = {key: pa.array([card.get(key) for card in cards], kind) for key, kind in _CARD.items()}
    codes = [[usage["code"] for usage in card["contains"]] if "contains" in card else None for card in cards]
    return columns | {"techniques": _lists(codes)}


def _strings(texts: Sequence[str | None]) -> pa.Array:
    return pa.array(texts, pa.string())


def _lists(lists: Sequence[Sequence[str] | None]) -> pa.Array:
    return pa.array(lists, pa.list_(pa.string()))


def _extended(table: pa.Table, columns: Mapping[str, pa.Array]) -> pa.Table:
    """An input column with a result's name is kept, under a prefix."""
    for name, column in columns.items():
        kept = name
        while kept in table.column_names:
            kept = f"input_{kept}"
        table = table.rename_columns([kept if old == name else old for old in table.column_names])
        table = table.append_column(name, column)
    return table
