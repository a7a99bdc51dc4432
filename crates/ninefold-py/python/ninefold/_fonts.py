"""Fonts for the characters that the embedded one lacks."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TypeAlias

FontFiles: TypeAlias = str | PathLike[str] | Iterable[str | PathLike[str]] | None


def font_files(font: FontFiles) -> list[bytes]:
    paths = [font] if isinstance(font, str | PathLike) else font or []
    return [Path(path).read_bytes() for path in paths]


def printed(file: tuple[bytes, str]) -> bytes:
    content, missing = file
    if missing:
        warnings.warn(f"the font lacks {missing!r}; name one that has them with font=", stacklevel=3)
    return content
