import assert from "node:assert/strict";
import { test } from "node:test";
import { rewritten } from "../../app/js/inspect/edits.js";
import { History } from "../../app/js/inspect/history.js";
import { outlineOf, spanOfFault } from "../../app/js/inspect/outline.js";

const TEXT =
  '{"meta": {"rules": "]\\"}"},  "givens": [0,12 , null,3],\n"rules": [ {"type": "a"} ,{"type": "b"}]}';

/**
 * @param {string} text
 * @param {object} changes
 */
const changed = (text, changes) => rewritten(text, JSON.parse(text), { ...JSON.parse(text), ...changes });

test("a command rewrites only what it changed", () => {
  assert.equal(changed(TEXT, { givens: [7, 7, null, 3] }), TEXT.replace("0,12 ,", "7,7 ,"));
  const rules = [{ type: "c", cells: ["x", "y"] }, { type: "b" }];
  assert.equal(changed(TEXT, { rules }), TEXT.replace('"a"', '"c", "cells": ["x", "y"]'));
});

test("the text follows any run of commands", () => {
  const [a, b, c] = ["a", "b", "c"].map((type) => ({ type }));
  const commands = [
    ...[[], [a], [b], [b, a], [a, c, b], [c, c]].map((rules) => ({ rules })),
    ...[undefined, [a]].map((decorations) => ({ decorations })),
    ...[undefined, { title: 'a,\n"b"' }].map((meta) => ({ meta })),
    { board: { rows: 1, cols: 2 }, givens: [null, 1] },
  ];
  for (const first of commands) {
    for (const second of commands) {
      const expected = JSON.parse(JSON.stringify({ ...JSON.parse(TEXT), ...first, ...second }));
      assert.deepEqual(JSON.parse(changed(changed(TEXT, first), second)), expected);
    }
  }
});

test("the outline breaks exactly when JSON does, whichever character is lost", () => {
  for (let at = 1; at < TEXT.length; at++) {
    for (const text of [TEXT.slice(0, at), TEXT.slice(0, at) + TEXT.slice(at + 1)]) {
      if (outlineOf(text).root) JSON.parse(text);
      else assert.throws(() => JSON.parse(text), text);
    }
  }
});

test("a fault is placed by its token, its path or its line", () => {
  const marked = (/** @type {string} */ text, /** @type {object} */ where) => {
    const { start, end } = spanOfFault(text, { kind: "invalid", message: "", cause: "", ...where });
    return text.slice(start, end);
  };
  assert.equal(marked('{"a": [1, 2,], "b": 3}', {}), "]");
  assert.equal(marked('{"a": 1, "b": 2, "a": 3}', {}), '"a"');
  assert.equal(marked(TEXT, { path: "rules[1].type" }), '"b"');
  assert.equal(marked(TEXT, { path: "rules[0]" }), '{"type": "a"}');
  assert.equal(marked(TEXT, { path: "meta", cause: 'unknown key "rules"' }), '"rules"');
  assert.equal(marked("1234\n12x\n1234", { line: 2 }), "12x");
});

test("a run of keystrokes is undone at once, and a drawn change by itself", () => {
  const history = new History("");
  history.record("a", 0);
  history.record("ab", 100);
  history.record("ab+cage");
  history.record("ab+cage!", 200);
  const undone = [1, 2, 3].map(() => (history.step("undo"), history.text));
  assert.deepEqual(undone, ["ab+cage", "ab", ""]);
  history.step("redo");
  assert.equal(history.text, "ab");
});
