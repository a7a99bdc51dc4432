import json

import numpy as np
import pytest

import ninefold
from ninefold import Puzzle


def cells(lines, dtype=np.uint8):
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in lines], dtype)


def test_lines_are_solved_as_by_the_command(classics, command):
    many = classics * 40
    expected = command("solve", input="\n".join(many)).stdout.split()
    for rows in [many, iter(many), np.array(many), np.array(many, "S81"), np.array(many, object)]:
        assert ninefold.solve_many(rows).solutions == expected
    assert ninefold.solve_many(many, threads=1) == ninefold.solve_many(many, threads=3)


def test_a_bad_row_keeps_its_place(classics, examples):
    [killer] = ninefold.read(examples / "killer.json")
    rows = [classics[0], "1" * 80, None, killer, "." * 81, "11" + "." * 79, "\ud800", classics[1]]
    answers = ninefold.solve_many(rows)
    assert answers.status == ["unique", "error", "error", "unique", "multiple", "none", "error", "unique"]
    assert [index for index, line in enumerate(answers.solutions) if line] == [0, 3, 7]
    assert answers.solutions[3] == "".join(map(str, killer.solve()["solution"]))
    assert answers.solutions[7] == ninefold.solve_many([classics[1]]).solutions[0]
    assert list(answers.errors) == [1, 2, 6]
    assert "80" in answers.errors[1]
    assert [card["status"] for card in ninefold.grade_many(rows)] == answers.status


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int64, ">i2"])
def test_arrays_come_back_in_their_shape(classics, dtype):
    expected = cells(ninefold.solve_many(classics).solutions)
    assert np.array_equal(ninefold.solve_many(cells(classics, dtype)).solutions, expected)
    transposed = cells(classics, dtype).reshape(-1, 9, 9).transpose(0, 2, 1)
    assert np.array_equal(ninefold.solve_many(transposed).solutions, expected.reshape(-1, 9, 9).transpose(0, 2, 1))


def test_arrays_of_another_size():
    lines = ninefold.generate_lines(3, size=6, seed=2)
    assert np.array_equal(ninefold.solve_many(cells(lines)).solutions, cells(ninefold.solve_many(lines).solutions))


@pytest.mark.parametrize("number", [10, -1, 257, -255])
def test_a_number_that_is_no_digit_is_named_by_its_cell(classics, number):
    grids = cells(classics[:3], np.int64)
    grids[1, 10] = number
    answers = ninefold.solve_many(grids)
    assert answers.status == ["unique", "error", "unique"]
    assert answers.errors[1].startswith("r2c2")
    assert not answers.solutions[1].any()


def test_what_is_no_batch_is_refused(classics):
    with pytest.raises(TypeError, match="list"):
        ninefold.solve_many(classics[0])
    with pytest.raises(ninefold.InvalidError, match="shape"):
        ninefold.solve_many(np.zeros((9, 9), int))
    with pytest.raises(ninefold.InvalidError, match="integers"):
        ninefold.solve_many(np.zeros((2, 81)))


def test_empty_batches():
    assert ninefold.solve_many([]).solutions == ninefold.grade_many([]) == ninefold.generate_many(0) == []
    assert ninefold.solve_many(np.zeros((0, 81), int)).solutions.shape == (0, 81)


def test_grades_are_those_of_single_puzzles(classics):
    expected = [Puzzle(line).grade(fields=["symmetry"]) for line in classics[:20]]
    assert "symmetry" in expected[0]
    assert ninefold.grade_many(cells(classics[:20]), fields=["symmetry"]) == expected


def test_a_series_can_be_split(classics, command):
    assert classics == command("generate", "--seed", 1, "--count", len(classics)).stdout.split()
    assert ninefold.generate_lines(10, seed=1, skip=50, threads=1) == classics[50:]


def test_repeats_are_dropped_as_by_the_command(tiny_space, command):
    made = command("generate", "--spec", "-", "--seed", "word", "--count", 250, input=json.dumps(tiny_space))
    lines = ninefold.generate_lines(250, seed="word", spec=tiny_space)
    assert lines == made.stdout.split()
    assert len(set(lines)) == 250
    assert [puzzle.convert("line") for puzzle in ninefold.generate_many(250, seed="word", spec=tiny_space)] == lines
    with pytest.raises(ninefold.OutOfReachError, match="no more different"):
        ninefold.generate_lines(289, seed=1, spec=tiny_space)


def test_rows_list_what_is_unread(classics, partly_read):
    rows = [classics[0], partly_read]
    for as_read, status in (False, "unread"), (True, "multiple"):
        answers = ninefold.solve_many(rows, as_read=as_read)
        assert (answers.status, answers.unread) == (["unique", status], {1: ["a grey line"]})
        assert ninefold.grade_many(rows, as_read=as_read)[1] == {"status": status, "unread": ["a grey line"]}
