"""Calls of the library's JSON API, with its errors as exceptions."""

import json
import math
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from . import _native
from ._errors import InvalidError, OutOfReachError, UnsupportedError, not_unique

_ERRORS = {"unsupported": UnsupportedError, "out_of_reach": OutOfReachError}


def call(op: str, *, timeout: float | None = None, threads: int | None = 1, **members: object) -> Any:
    reply = json.loads(_native.call(to_json({"op": op, **members}), (timeout, threads)))
    if error := reply.get("error"):
        kind = _ERRORS.get(error["kind"], InvalidError)
        raise kind(error["message"], error.get("line"), error.get("path"), error.get("fix"))
    return reply["ok"]


def require_unique(reply: Mapping[str, Any]) -> Any:
    if reply["status"] not in ("unique", "ok"):
        raise not_unique(reply["status"], reply.get("unread", []))
    return reply


def listed(items: str | Iterable[str]) -> list[str]:
    return [items] if isinstance(items, str) else list(items)


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    # NumPy's arrays and numbers.
    if to_list := getattr(value, "tolist", None):
        return _blank_for_nan(to_list())
    advice = "; ninefold.read gives the puzzles of a file" if isinstance(value, PathLike) else ""
    raise TypeError(f"ninefold cannot read a {type(value).__name__}{advice}")


def _blank_for_nan(value: object) -> object:
    """pandas reads an empty cell as NaN."""
    if isinstance(value, list):
        return [_blank_for_nan(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value
