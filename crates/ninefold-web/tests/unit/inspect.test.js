import assert from "node:assert/strict";
import { test } from "node:test";
import { withGivens, withRule, withoutRule } from "../../app/js/inspect/edits.js";
import { History } from "../../app/js/inspect/history.js";
import { outlineOf, spanOfFault } from "../../app/js/inspect/outline.js";

const TEXT =
  '{"meta": {"rules": "]\\"}"},  "givens": [0,12 , null,3],\n"rules": [ {"type": "a"} ,{"type": "b"}]}';

test("an edit touches only its own place", () => {
  assert.equal(withGivens(TEXT, [1, 0, 3], 7), TEXT.replace("0,12 , null,3", "7,7 , null,7"));
  assert.equal(
    withRule(TEXT, { type: "c", cells: ["x", "y"] }, 0),
    TEXT.replace('"a"', '"c", "cells": ["x", "y"]'),
  );
});

test("rules can be removed in any order, down to none, and added again", () => {
  for (const first of [0, 1]) {
    const one = withoutRule(TEXT, first);
    assert.deepEqual(JSON.parse(one).rules, [{ type: "ba"[first] }]);
    const again = withRule(withRule(withoutRule(one, 0), { type: "c" }), { type: "d" });
    assert.deepEqual(JSON.parse(again).rules, [{ type: "c" }, { type: "d" }]);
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
