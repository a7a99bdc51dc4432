"""Prose, the judge of moves, and traces."""

import json
import random
import re

import pyarrow.parquet as pq
import pytest

import ninefold
import ninefold.dask
from ninefold import Puzzle


def test_prose_names_every_cell_and_number_of_every_rule(examples):
    for path in examples.glob("*.json"):
        puzzle = Puzzle(path.read_text())
        clues = puzzle.convert("prose").split("\nClues\n")[1].splitlines()[1:]
        for rule, clue in zip(puzzle.document["rules"], clues, strict=True):
            said = json.dumps({key: value for key, value in rule.items() if key not in ("type", "kind", "id", "style")})
            assert re.findall(r"r\d+c\d+|\d+", said) == re.findall(r"r\d+c\d+|\d+", clue.partition(": ")[2]), path


def test_every_move_is_judged_as_the_solution_and_the_peers_say(classics):
    puzzle = Puzzle(classics[0])
    givens, solution, verdicts = puzzle.document["givens"], puzzle.solve()["solution"], set()
    for at in random.Random(1).sample([at for at in range(81) if not givens[at]], 12):
        row, column = divmod(at, 9)
        peers = [
            i for i in range(81) if i // 9 == row or i % 9 == column or (i // 27, i % 9 // 3) == (row // 3, column // 3)
        ]
        for digit in range(1, 10):
            placed, removed = (puzzle.judge(f"r{row + 1}c{column + 1}{sign}{digit}") for sign in "=#")
            pair = placed["verdict"], removed["verdict"]
            if digit == solution[at]:
                assert pair in [("right", "wrong"), ("deducible", "wrong")]
            elif digit in [givens[peer] for peer in peers]:
                assert pair == ("breaks_rule", "deducible") and removed["conflicts"]
            else:
                assert pair in [("wrong", "right"), ("wrong", "deducible")]
            verdicts.update(pair)
    assert len(verdicts) == 4


def test_a_hinted_move_is_deducible_unless_the_position_is_wrong(examples):
    killer = Puzzle((examples / "killer.json").read_text())
    [move] = killer.hint()["steps"][-1]["placements"] or killer.hint()["steps"][-1]["eliminations"][:1]
    last = killer.judge(move)["steps"][-1]
    assert move in last["placements"] + last["eliminations"]
    mini = Puzzle("1.3..4.22..3.3.1")
    after_a_slip = mini.judge("r1c2=2", "1.3..4.22.13.3.1")
    assert (after_a_slip["verdict"], after_a_slip["mistakes"]) == ("right", ["r3c3"])
    for move, cause in [("r1c1=1", "filled"), ("r5c1=1", "off the board"), ("r1c2=5", "no digit"), ("r1c2", "r2c8=3")]:
        with pytest.raises(ninefold.InvalidError, match=cause):
            mini.judge(move)


def shuffled(line, chance):
    rows, columns = (
        [3 * band + i for band in chance.sample(range(3), 3) for i in chance.sample(range(3), 3)] for _ in "rc"
    )
    labels = dict(zip("123456789.", [*chance.sample("123456789", 9), "."], strict=True))
    return "".join(labels[line[9 * row + column]] for column in columns for row in rows)


def turned(puzzle):
    """A 6×6 upside down, with its rules in the opposite order."""
    document = puzzle.document
    clues = json.dumps(document["rules"][:0:-1])
    clues = re.sub(r"r(\d)c(\d)", lambda cell: f"r{7 - int(cell[1])}c{7 - int(cell[2])}", clues)
    return json.dumps(
        document | {"givens": document["givens"][::-1], "rules": document["rules"][:1] + json.loads(clues)}
    )


def test_traces_solve_their_puzzles_and_disguises_share_a_split(classics, tmp_path):
    variants = [
        ninefold.generate(variant=name, size=6, seed=seed, solution=False)
        for name in ("killer", "thermo")
        for seed in range(6)
    ]
    chance = random.Random(1)
    originals = [*classics, *map(str, variants)]
    disguises = [shuffled(line, chance) for line in classics] + [turned(puzzle) for puzzle in variants]
    (tmp_path / "in.txt").write_text("\n".join([*originals, *disguises, "1234............"]))
    ninefold.dask.explain(tmp_path / "in.txt", tmp_path / "out", test_share=0.5, part_bytes=4000)
    *rows, unfit = pq.read_table(tmp_path / "out").to_pylist()
    assert (unfit["status"], unfit["split"], unfit["steps"]) == ("multiple", None, None)
    splits = [row["split"] for row in rows]
    assert splits[: len(originals)] == splits[len(originals) :]
    assert 15 < splits[: len(classics)].count("test") < 45 and set(splits[-len(variants) :]) == {"train", "test"}
    placed = {move for step in rows[0]["steps"] for move in step["placements"]}
    empty = [at for at, cell in enumerate(classics[0]) if cell == "."]
    assert placed == {f"r{at // 9 + 1}c{at % 9 + 1}={rows[0]['solution'][at]}" for at in empty}
    assert rows[0]["prose"] == Puzzle(classics[0]).convert("prose")
