"""Calls of the library's JSON API, with its errors as exceptions."""

import json
from collections.abc import Iterable, Mapping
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
    if reply["status"] in ("timeout", "none", "multiple", "unread"):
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
        return to_list()
    raise TypeError(f"ninefold cannot read a {type(value).__name__}")
