import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { exportGames, importGames } from "../../app/js/game/backup.js";
import { Game } from "../../app/js/game/game.js";
import { parseSave } from "../../app/js/game/save.js";
import { Store } from "../../app/js/game/store.js";
import { MemoryStorage, smallSave } from "./harness.js";

let now = Date.now();
// No two moves of a person share a millisecond.
mock.method(Date, "now", () => (now += 1000));

const newStore = (storage = new MemoryStorage()) => new Store(storage, () => {});

test("the games that release 0.1 saved can be read", () => {
  const store = newStore();
  const tally = importGames(
    store,
    readFileSync(new URL("../fixtures/games-0.1.json", import.meta.url), "utf8"),
  );
  assert.deepEqual(tally, { added: 2, known: 0, refused: [] });
  const [open, solved] = store.list().saves.map((save) => new Game(save));
  assert.deepEqual(open.cells[40], { digit: 0, corner: 16, centre: 2, struck: 0, colours: 8, pen: 0 });
  assert.ok(open.canRedo && !solved.grid.includes(0));
});

test("damage to any member of a save is refused by name", () => {
  for (const key of Object.keys(smallSave()).filter((key) => !key.startsWith("format"))) {
    for (const value of [undefined, -1, {}, [[[8, 1, 0, 0, 0, 0, 0]]]]) {
      assert.throws(
        () => parseSave(JSON.stringify({ ...smallSave(), [key]: value })),
        new RegExp(`"${key}"`),
      );
    }
  }
});

test("a save from a later release is listed, exported and never overwritten", () => {
  const [storage, save] = [new MemoryStorage(), smallSave({ id: "a" })];
  const later = JSON.stringify({ ...save, format_version: 3 });
  storage.setItem("ninefold.game.a", later);
  const store = newStore(storage);
  store.put(save);
  assert.equal(storage.getItem("ninefold.game.a"), later);
  const file = JSON.parse(exportGames(store));
  assert.deepEqual([file.games, file.unreadable], [[save], [later]]);
});

test("a game that does not fit is reported, exported, and saved when there is room", () => {
  const [storage, statuses] = [new MemoryStorage(), /** @type {boolean[]} */ ([])];
  const store = new Store(storage, (isAllSaved) => statuses.push(isAllSaved));
  store.put(smallSave({ id: "old" }));
  storage.isFull = true;
  store.put(smallSave({ id: "new" }));
  assert.equal(JSON.parse(exportGames(store)).games.length, 2);
  storage.isFull = false;
  store.remove("old");
  assert.deepEqual(statuses, [true, false, true]);
  assert.deepEqual([...storage.items.keys()], ["ninefold.game.new"]);
});

test("a clock never runs back, whichever tab ticks last", () => {
  const storage = new MemoryStorage();
  newStore(storage).put(smallSave({ id: "a" }));
  newStore(storage).tick("a", 50);
  assert.equal(newStore(storage).tick("a", 20), 50);
  assert.equal(newStore(storage).load("a")?.seconds, 50);
});

test("an import takes a later state, ignores an earlier one, and keeps one that differs beside it", () => {
  const store = newStore();
  const state = (/** @type {number} */ updated, /** @type {number[]} */ ...digits) => {
    const game = new Game(smallSave({ id: "a", updated }));
    digits.forEach((digit, position) => game.enter([position], digit));
    return JSON.stringify(game.save);
  };
  const states = [state(1, 1), state(2, 1, 2), state(1, 1), state(3, 1, 3), state(3, 1, 3)];
  assert.deepEqual(
    states.map((text) => importGames(store, text).added),
    [1, 1, 0, 1, 0],
  );
  assert.deepEqual(
    store.list().saves.map((save) => new Game(save).grid.slice(0, 2)),
    [
      [1, 3],
      [1, 2],
    ],
  );
});

test("one bad game does not stop an import", () => {
  const text = JSON.stringify({ format: "ninefold-games", format_version: 1, games: [null, smallSave()] });
  const refused = ["Game 1 was left out: it is not a ninefold game."];
  assert.deepEqual(importGames(newStore(), text), { added: 1, known: 0, refused });
  assert.throws(() => importGames(newStore(), "1234"), /not a file of ninefold games/);
});

/**
 * Opens the store's latest game, changes it and saves it.
 * @param {Store} store
 * @param {(game: Game) => unknown} change
 */
function play(store, change, id = store.list().saves[0].id) {
  const game = new Game(store.load(id) ?? assert.fail(id));
  change(game);
  game.stamp();
  store.put(game.save);
}

/** @param {Store} store */
const topRows = (store) =>
  store
    .list()
    .saves.map((save) => new Game(save).grid.slice(0, 4).join(""))
    .sort();

test("a game that is played elsewhere comes back as one game, whatever was undone on either side", () => {
  for (const [undoneHere, undoneThere] of [
    [1, 0],
    [0, 1],
    [1, 1],
    [0, 3],
  ]) {
    const [here, there] = [newStore(), newStore()];
    here.put(smallSave());
    for (const digit of [1, 2, 3]) play(here, (game) => game.enter([digit - 1], digit));
    for (let count = 0; count < undoneHere; count++) play(here, (game) => game.undo());
    const file = exportGames(here);
    importGames(there, file);
    for (let count = 0; count < undoneThere; count++) play(there, (game) => game.undo());
    play(there, (game) => game.enter([3], 4));
    assert.equal(importGames(there, file).known, 1);
    importGames(here, exportGames(there));
    assert.deepEqual(topRows(here), topRows(there));
  }
});

test("a game that release 0.1 played on after an undo comes back as one game", () => {
  const [store, game] = [newStore(), new Game(smallSave({ updated: 1 }))];
  game.enter([0], 2);
  game.undo();
  store.put(game.save);
  game.enter([1], 2);
  importGames(store, JSON.stringify({ ...game.save, updated: 2 }));
  assert.deepEqual(topRows(store), ["0200"]);
});

test("two branches of a game stay two, however often they are exchanged", () => {
  const [here, there] = [newStore(), newStore()];
  here.put(smallSave({ id: "a", updated: 1 }));
  importGames(there, exportGames(here));
  play(here, (game) => game.enter([0], 1));
  play(there, (game) => game.enter([1], 2));
  for (const digit of [3, 4]) {
    play(there, (game) => game.enter([digit - 1], digit), "a");
    importGames(here, exportGames(there));
    importGames(there, exportGames(here));
  }
  assert.deepEqual([topRows(here), topRows(there)], Array(2).fill(["0234", "1000"]));
});

test("a game deleted in one tab does not return from another's clock or unsaved moves", () => {
  const storage = new MemoryStorage();
  const [playing, deleting] = [newStore(storage), newStore(storage)];
  playing.put(smallSave({ id: "a" }));
  storage.isFull = true;
  play(playing, (game) => game.enter([0], 1));
  deleting.remove("a");
  storage.isFull = false;
  playing.put(smallSave({ id: "b" }));
  playing.tick("a", 5);
  assert.deepEqual([...storage.items.keys()], ["ninefold.game.b"]);
});
