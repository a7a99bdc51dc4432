import assert from "node:assert/strict";
import { test } from "node:test";
import { combinations, fits } from "../../app/js/game/combinations.js";
import { listOf, withDigit } from "../../app/js/game/digits.js";
import { Game } from "../../app/js/game/game.js";
import { newSave, parseSave } from "../../app/js/game/save.js";
import { smallSave } from "./harness.js";

test("a set holds every digit up to 32", () => {
  assert.deepEqual(listOf(withDigit(withDigit(0, 32, true), 1, true)), [1, 32]);
  assert.equal(withDigit(2 ** 31, 32, false), 0);
});

test("entering a digit again removes it, and a given never changes", () => {
  const game = new Game(smallSave());
  game.enter([0, 8], 1);
  assert.deepEqual([game.grid[0], game.grid[8]], [1, 2]);
  game.enter([0, 8], 1);
  game.enter([8], 3);
  assert.deepEqual([game.grid[0], game.grid[8], game.save.moves.length], [0, 2, 2]);
});

test("a wrong entry is one mistake, which neither undo nor redo changes", () => {
  const game = new Game(smallSave());
  game.enter([0, 1, 2], 4);
  game.undo();
  game.redo();
  game.enter([3], 4);
  assert.equal(game.save.mistakes, 1);
});

test("erasing takes the digit, then the notes, then the colours", () => {
  const game = new Game(smallSave());
  game.toggle("corner", [0], 2);
  game.toggle("colours", [0], 1);
  game.enter([0], 1);
  const states = [1, 2, 3].map(
    () => (game.erase([0]), [game.cells[0].digit, game.cells[0].corner, game.cells[0].colours]),
  );
  assert.deepEqual(states, [
    [0, 2, 1],
    [0, 0, 1],
    [0, 0, 0],
  ]);
});

test("rewinding keeps a mistake that was mended, and all before the first that stands", () => {
  const game = new Game(smallSave());
  for (const [position, digit] of [
    [0, 2],
    [0, 1],
    [1, 2],
    [2, 1],
    [3, 4],
  ])
    game.enter([position], digit);
  game.rewind();
  assert.deepEqual(game.grid.slice(0, 4), [1, 2, 0, 0]);
  assert.ok(game.canRedo);
});

test("after any run of actions, the save gives the same game back", () => {
  let state = 7;
  const below = (/** @type {number} */ count) => (state = (state * 48271) % 2147483647) % count;
  const game = new Game(smallSave());
  const peers = game.grid.map((_, position) => [position ^ 1]);
  const cells = () => [below(16), below(16)];
  const actions = [
    () => game.enter(cells(), below(4) + 1, peers),
    () =>
      game.toggle(
        /** @type {const} */ (["corner", "centre", "struck", "colours"])[below(4)],
        cells(),
        below(4) + 1,
      ),
    () => game.erase(cells()),
    () => game.undo(),
    () => game.redo(),
    () => below(9) || game.rewind(),
    () => below(9) || game.restart(),
  ];
  for (let turn = 0; turn < 1000; turn++) {
    actions[below(actions.length)]();
    assert.deepEqual(new Game(parseSave(JSON.stringify(game.save))).cells, game.cells);
  }
});

test("the combinations of every cage are those that brute force finds", () => {
  const sets = Array.from({ length: 512 }, (_, set) => listOf(set));
  for (let size = 1; size <= 10; size++) {
    for (let sum = 0; sum <= 46; sum++) {
      const expected = sets.filter((set) => set.length === size && set.reduce((a, b) => a + b) === sum);
      assert.deepEqual(combinations({ size, sum, digits: 9 }, 99), expected.sort());
    }
  }
  assert.equal(combinations({ size: 16, sum: 264, digits: 32 }, 61).length, 61);
});

test("a combination fits only if each cell can have a digit of its own", () => {
  assert.ok(fits([1, 2, 3], [[1, 2, 3], [1, 2], [1]]));
  assert.ok(!fits([1, 2, 3], [[1, 2, 3], [1], [1]]));
});

test("erasing leaves the notes that are hidden", () => {
  for (const auto_notes of [true, false]) {
    const game = new Game(smallSave({ auto_notes }));
    for (const kind of /** @type {const} */ (["corner", "centre", "struck", "colours"]))
      game.toggle(kind, [0], 1);
    for (let press = 0; press < 4; press++) game.erase([0]);
    const { corner, centre, struck, colours } = game.cells[0];
    assert.deepEqual([corner, centre, struck, colours], auto_notes ? [1, 1, 0, 0] : [0, 0, 1, 0]);
  }
});

test("a hint is charged once, whatever is undone or reloaded in between", () => {
  let game = new Game(smallSave());
  const placing = (/** @type {string} */ placed) =>
    /** @type {any} */ ({ steps: [{ placements: [placed] }] });
  const counts = ["r1c1=1", "r1c2=2", "r1c1=1"].map((placed) => {
    game.payFor(placing(placed));
    game = new Game(parseSave(JSON.stringify(game.save)));
    return game.save.hints;
  });
  for (const digit of [2, 3, 2]) {
    game.enter([0], digit);
    game.payFor({ mistakes: ["r1c1"], steps: [] });
    counts.push(game.save.hints);
  }
  assert.deepEqual(counts, [1, 2, 2, 3, 4, 4]);
});

test("a game that comes with entries has no score", () => {
  const facts = smallSave();
  assert.equal(newSave(facts, facts.puzzle.givens).band, 0);
  assert.equal(newSave(facts, facts.puzzle.givens.with(0, 1)).band, null);
});
