"""The rows of one part. Each is made on one thread, since Dask gives a worker a task for each of its threads."""

import json
from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa

from .._batch import grade_many, solve_many
from .._native import Series, trace_rows
from ..results import Grade

# Types are stated, or else a part with no errors or no grades would have a schema of its own.
_CARD = {"band": pa.string(), "band_index": pa.int8(), "difficulty": pa.float64(), "time": pa.float64()}
_TEXTS = pa.list_(pa.string())
_STEP = pa.struct(
    {"technique": pa.string(), "code": pa.string(), "band": pa.int8(), "text": pa.string()}
    | dict.fromkeys(["placements", "eliminations", "cells"], _TEXTS)
)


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
    readings = {"unread": answers.unread, "assumed": answers.assumed}
    lists = {key: _lists(list(map(rows.get, range(len(table))))) for key, rows in readings.items()}
    return _extended(table, columns | lists)


def graded(read: Callable[[], pa.Table], column: str, timeout: float | None, as_read: bool) -> pa.Table:
    table = read()
    cards = grade_many(table[column].to_pylist(), as_read=as_read, timeout=timeout, threads=1)
    return _extended(table, _graded_columns(cards))


def traced(
    read: Callable[[], pa.Table], column: str, timeout: float | None, as_read: bool, test_share: float
) -> pa.Table:
    table = read()
    parts = trace_rows(table[column].to_pylist(), as_read, (timeout, 1))
    traces = [trace for part in parts for trace in json.loads(part)]

    def split(invariant: int | None) -> str | None:
        return None if invariant is None else "test" if invariant < test_share * 2**64 else "train"

    columns = {
        "split": _strings([split(trace.get("invariant")) for trace in traces]),
        **{key: _strings([trace.get(key) for trace in traces]) for key in ("prose", "solution")},
        "steps": pa.array([trace.get("steps") for trace in traces], pa.list_(_STEP)),
    }
    return _extended(table, _graded_columns(traces) | columns)


def _graded_columns(cards: list[Grade]) -> dict[str, pa.Array]:
    verdicts = {key: pa.array([card.get(key) for card in cards], pa.string()) for key in ("status", "error")}
    readings = {key: pa.array([card.get(key) for card in cards], _TEXTS) for key in ("unread", "assumed")}
    return verdicts | _card_columns(cards) | readings


def _card_columns(cards: list[Grade]) -> dict[str, pa.Array]:
    columns = {key: pa.array([card.get(key) for card in cards], kind) for key, kind in _CARD.items()}
    codes = [[usage["code"] for usage in card["contains"]] if "contains" in card else None for card in cards]
    return columns | {"techniques": _lists(codes)}


def _strings(texts: Sequence[str | None]) -> pa.Array:
    return pa.array(texts, pa.string())


def _lists(lists: Sequence[Sequence[str] | None]) -> pa.Array:
    return pa.array(lists, _TEXTS)


def _extended(table: pa.Table, columns: Mapping[str, pa.Array]) -> pa.Table:
    """An input column with a result's name is kept, under a prefix."""
    for name, column in columns.items():
        kept = name
        while kept in table.column_names:
            kept = f"input_{kept}"
        table = table.rename_columns([kept if old == name else old for old in table.column_names])
        table = table.append_column(name, column)
    return table
