"""Puzzles in photos and screenshots."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from . import _native
from ._puzzle import Puzzle, _warn, additions


@dataclass(frozen=True)
class Scan:
    """What an image shows."""

    puzzle: Puzzle
    progress: list[int] | None
    """The givens and the player's digits together, if the player has written any."""
    notes: dict[str, list[int]]
    """Pencil marks by cell."""
    unsure: list[str]
    """The cells that a person should check."""


Scan.__module__ = "ninefold"


def scan(image: bytes | str | PathLike[str], *, rules: Iterable[str] = ()) -> Scan:
    """Reads a JPEG, a PNG or a WebP, given as its content or its path. Unsure cells also raise a warning."""
    if not isinstance(image, bytes):
        with open(image, "rb") as file:
            image = file.read(_native.MAX_IMAGE_BYTES + 1)
    (document, warnings), rest = _native.scan(image, additions(rules=rules))
    _warn(warnings)
    found = json.loads(rest)
    return Scan(Puzzle._of_document(document), found.get("progress"), found.get("notes", {}), found["unsure"])
