import json
import subprocess
import sys
from pathlib import Path

import pytest

import ninefold


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="session")
def classics():
    return ninefold.generate_lines(60, seed=1)


@pytest.fixture(scope="session")
def tiny_space():
    """A request with 288 puzzles: each 4×4 grid without its first cell."""
    rules = [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}]
    board = {"board": {"rows": 4, "cols": 4}, "digits": 4, "rules": rules}
    return {"format": "sudoku-spec", "format_version": 1, **board, "givens": {"mask": [0] + [1] * 15}}


@pytest.fixture(scope="session")
def command():
    def run(*arguments, input=""):
        program = Path(sys.executable).with_name("ninefold")
        return subprocess.run([program, *map(str, arguments)], input=input, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture(scope="session")
def records(command):
    def run(*arguments, input=""):
        return [json.loads(line) for line in command(*arguments, "--json", input=input).stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def partly_read():
    return ninefold.Puzzle(ninefold.Puzzle("1234............").document | {"meta": {"unread": ["a grey line"]}})
