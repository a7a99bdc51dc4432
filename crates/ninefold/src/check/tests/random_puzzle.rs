//! Small random puzzles of every kind, with so few blanks that every filling can be tried.
//!
//! Most are built round a grid that the checker accepts, so they have solutions; no solver takes part.

use serde_json::{Value, json};

use super::random_rule::{Dice, TEMPLATES, random_rule};
use crate::{
    Puzzle,
    document::FORMAT_VERSION,
    grid::{Board, Cell, Grid},
};

/// A puzzle that has a rule from `template`, and blanks that can be filled in at most `max_fillings` ways.
pub(crate) fn random_puzzle(template: &str, seed: u64, max_fillings: usize) -> Puzzle {
    let dice = &mut Dice::new(
        template.bytes().fold(seed, |mixed, byte| mixed.wrapping_mul(31).wrapping_add(byte.into())),
    );
    let may_be_impossible = dice.one_in(6);
    loop {
        let (board, mut rules) = random_board(dice);
        let Some(rule) = valid_rule(template, &board, &rules, dice) else { continue };
        rules.push(rule);
        for companion in companions(template, dice) {
            rules.extend(valid_rule(companion, &board, &rules, dice));
        }
        let Some(empty) = build(&board, &board.fill(|_| 0), &rules, json!({})) else { continue };
        let mut digits = vec![0; board.positions()];
        if plant(&empty, &mut digits, 0, &mut (6 * board.positions()), dice) || may_be_impossible {
            digits
                .iter_mut()
                .filter(|digit| **digit == 0)
                .for_each(|digit| *digit = 1 + dice.below(board.digits().into()) as u8);
            return with_blanks(&board, digits, &rules, max_fillings, dice);
        }
    }
}

/// Every way to fill the puzzle's blanks that the checker accepts.
pub(crate) fn accepted_grids(puzzle: &Puzzle) -> Vec<Grid> {
    let (board, givens) = (&puzzle.document().board, puzzle.givens().entries());
    let base = usize::from(board.digits());
    let blanks = givens.iter().filter(|&&entry| entry == Some(0)).count();
    let filling = |mut code: usize| {
        board.fill(|position| {
            givens[position].filter(|&given| given != 0).unwrap_or_else(|| {
                let digit = (code % base) as u8 + 1;
                code /= base;
                digit
            })
        })
    };
    (0..base.pow(blanks as u32))
        .map(filling)
        .filter(|grid| puzzle.check_answer(grid).conflicts.is_empty())
        .collect()
}

/// A board with its houses: one grid, two grids, a square with a digit to spare, or a free shape with holes.
fn random_board(dice: &mut Dice) -> (Board, Vec<Value>) {
    let grid = |col: u16| json!({"type": "grid", "origin": Cell::new(1, col)});
    let boxes = |shape: [u8; 2]| json!({"type": "box_grid", "origin": "r1c1", "box": shape});
    let rim_to_rim = |at: u16| {
        let (row, column) =
            ([1, 2, 3].map(|col| Cell::new(at, col)), [1, 2, 3].map(|row| Cell::new(row, at)));
        [json!({"type": "row", "cells": row}), json!({"type": "column", "cells": column})]
    };
    let (rows, cols, digits, mut rules) = match dice.below(10) {
        0 => (4, 4, 4, vec![boxes([2, 2])]),
        1 => (4, 5, 4, vec![boxes(dice.pick(&[[2, 2], [1, 4]]))]),
        2 => (3, 4, 3, vec![grid(1)]),
        4 if dice.one_in(2) => (3, 3, 4, (1..=3).flat_map(rim_to_rim).collect()),
        3 => dice.pick(&[
            (3, 6, 3, vec![grid(1), grid(4)]),
            (3, 5, 3, vec![grid(1), grid(3)]),
            (2, 4, 2, vec![grid(1), grid(3)]),
        ]),
        _ => (
            1 + dice.below(3) as u16,
            2 + dice.below(4) as u16,
            dice.pick(&[1, 2, 3, 3, 4, 4, 5, 6, 6, 9, 9, 12, 32]),
            Vec::new(),
        ),
    };
    let has_holes = rules.is_empty() && dice.one_in(2);
    let entries = (0..rows * cols)
        .map(|position| (position == 0 || !has_holes || !dice.one_in(5)).then_some(0))
        .collect();
    let board =
        Board::of(&Grid::new(rows, cols, entries).counting_from(dice.pick(&[0, 0, 1, 1, 1, 2, 3])), digits);
    for template in [
        "type=box cells=$cells",
        "type=box cells=$cells",
        "type=region kind=extra cells=$cells",
        "type=row cells=$ray",
    ] {
        if dice.one_in(4) {
            rules.extend(valid_rule(template, &board, &rules, dice));
        }
    }
    (board, rules)
}

/// Other rules to go with the template's: for a negative, clues that may or may not exempt a place.
fn companions(template: &str, dice: &mut Dice) -> Vec<&'static str> {
    let family = template.strip_prefix("type=negative of=").and_then(|rest| rest.split(' ').next());
    let clues = TEMPLATES.iter().copied().filter(|clue| !clue.contains("negative"));
    let related: Vec<&str> =
        clues.filter(|clue| family.is_some_and(|family| clue.contains(&format!("={family} ")))).collect();
    let mut companions: Vec<&str> =
        (0..dice.below(4)).flat_map(|_| dice.some(1, related.iter().copied())).collect();
    if dice.one_in(3) {
        companions.push(dice.pick(TEMPLATES));
    }
    companions
}

fn valid_rule(template: &str, board: &Board, others: &[Value], dice: &mut Dice) -> Option<Value> {
    let is_valid = |rule: &Value| {
        build(board, &board.fill(|_| 0), &[others, std::slice::from_ref(rule)].concat(), json!({})).is_some()
    };
    (0..3).map(|_| random_rule(template, board, dice)).find(is_valid)
}

fn build(board: &Board, givens: &Grid, rules: &[Value], candidates: Value) -> Option<Puzzle> {
    let document = json!({
        "format": "sudoku-puzzle", "format_version": FORMAT_VERSION, "board": {"rows": board.rows(), "cols": board.cols()},
        "digits": board.digits(), "lowest_digit": board.range().lowest(), "givens": givens, "candidates": candidates, "rules": rules,
    });
    Puzzle::from_value(document).ok()
}

/// Fills the positions from `position` on with digits that the checker accepts, in so many `tries`.
fn plant(puzzle: &Puzzle, digits: &mut [u8], position: usize, tries: &mut usize, dice: &mut Dice) -> bool {
    let board = &puzzle.document().board;
    let Some(position) = (position..digits.len()).find(|&position| !board.is_hole(position)) else {
        return true;
    };
    for digit in dice.some(usize::MAX, 1..=board.digits()) {
        let Some(left) = tries.checked_sub(1) else { return false };
        (*tries, digits[position]) = (left, digit);
        if puzzle.check_answer(&board.fill(|at| digits[at])).conflicts.is_empty()
            && plant(puzzle, digits, position + 1, tries, dice)
        {
            return true;
        }
    }
    digits[position] = 0;
    false
}

/// Blanks cells, by preference those that the last rules name, and now and then gives one candidates.
fn with_blanks(
    board: &Board,
    mut digits: Vec<u8>,
    rules: &[Value],
    max_fillings: usize,
    dice: &mut Dice,
) -> Puzzle {
    let named = json!(rules[rules.len().saturating_sub(2)..]).to_string();
    let mut blanks = dice.some(usize::MAX, board.cells());
    blanks.sort_by_key(|cell| !named.contains(&cell.to_string()));
    blanks.truncate(max_fillings.ilog(usize::from(board.digits()).max(2)).max(1) as usize);
    blanks.iter().for_each(|&cell| digits[board.position(cell)] = 0);
    let mut candidates = json!({});
    if dice.one_in(8) {
        let count = dice.below(board.digits().into()) + 1;
        candidates[blanks[0].to_string()] = dice.some(count, board.range().iter()).into();
    }
    build(board, &board.fill(|at| digits[at]), rules, candidates)
        .expect("the rules were valid without givens")
}
