"""Calls of the library's JSON API, with its errors as exceptions."""

import json
from collections.abc import Mapping
from typing import Any

from . import _native
from ._errors import InvalidError, NotUniqueError, OutOfReachError, TimedOutError, UnsupportedError

_ERRORS = {"unsupported": UnsupportedError, "out_of_reach": OutOfReachError}
_REASONS = {
    "none": "the puzzle has no solution",
    "multiple": "the puzzle has more than one solution",
    "unread": "the puzzle has rules that could not be read",
}


def call(op: str, *, timeout: float | None = None, threads: int | None = 1, **members: object) -> Any:
    reply = json.loads(_native.call(to_json({"op": op, **members}), (timeout, threads)))
    if error := reply.get("error"):
        kind = _ERRORS.get(error["kind"], InvalidError)
        raise kind(error["message"], error.get("line"), error.get("path"), error.get("fix"))
    return reply["ok"]


def require_unique(reply: Mapping[str, Any]) -> Any:
    status = reply["status"]
    if status == "timeout":
        raise TimedOutError("the search stopped unfinished")
    if status in _REASONS:
        unread = reply.get("unread", [])
        details = f": {'; '.join(unread)}; as_read=True judges by the rest" if status == "unread" else ""
        error = NotUniqueError(_REASONS[status] + details)
        error.status, error.unread = status, unread
        raise error
    return reply


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    # NumPy's arrays and numbers.
    if to_list := getattr(value, "tolist", None):
        return to_list()
    raise TypeError(f"ninefold cannot read a {type(value).__name__}")
