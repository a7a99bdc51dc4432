"""The table of techniques, and their worked examples."""

from typing import cast

from . import _api
from .results import Example, Technique


def techniques() -> list[Technique]:
    """Every technique that hints and explanations use, easiest first."""
    return cast("list[Technique]", _api.call("techniques")["techniques"])


def example(technique: str) -> Example:
    """A position in which the technique with this code applies."""
    return cast(Example, _api.call("example", technique=technique))
