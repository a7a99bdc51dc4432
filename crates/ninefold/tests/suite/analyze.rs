//! `analyze` and `estimate` against brute force and known counts.

use std::collections::BTreeSet;

use ninefold::{AnswerStatus, Cell, Clues, Grid, Limits, Outcome, Puzzle, Sampling};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const CASES: u64 = 150;

/// A 4×4 puzzle in parts that can be taken away.
#[derive(Clone, Debug)]
struct Draft {
    givens: Vec<u8>,
    rules: Vec<Value>,
}

fn cell(position: usize) -> Cell {
    Cell::new(position as u16 / 4 + 1, position as u16 % 4 + 1)
}

impl Draft {
    /// Clues that are true of one grid, except now and then. The first rule is the houses.
    fn random(seed: u64, grids: &[Grid]) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let mut digits: Vec<u8> = grids[below(grids.len())].entries().iter().flatten().copied().collect();
        if below(2) == 0 {
            digits.swap(below(16), below(16));
        }
        let givens = digits.iter().map(|&digit| if below(4) == 0 { digit } else { 0 }).collect();
        let mut rules = vec![json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]})];
        for _ in 0..below(8) {
            let (first, step) = [(below(4) * 4 + below(3), 1), (below(12), 4)][below(2)];
            let (a, b, cells) = (digits[first], digits[first + step], [cell(first), cell(first + step)]);
            rules.push(match below(4) {
                0 => json!({"type": "cage", "sum": a + b, "cells": cells}),
                1 if a < b => json!({"type": "line", "kind": "thermo", "cells": cells}),
                2 => json!({"type": "cell", "kind": if a % 2 == 0 { "even" } else { "odd" }, "cells": [cells[0]]}),
                _ => json!({"type": "edge", "kind": "product", "value": a * b, "cells": cells}),
            });
        }
        Self { givens, rules }
    }

    fn puzzle(&self) -> Puzzle {
        let document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 4, "cols": 4},
            "digits": 4, "givens": self.givens, "rules": self.rules});
        Puzzle::from_json(&document.to_string()).unwrap()
    }

    fn all_clues(&self) -> Clues {
        let mut clues = Clues::default();
        clues.givens = (0..16).filter(|&position| self.givens[position] != 0).map(cell).collect();
        clues.rules = (0..self.rules.len()).collect();
        clues
    }

    /// The puzzle of `clues`, less the one at place `dropped` among their givens and then their rules.
    fn only(&self, clues: &Clues, dropped: Option<usize>) -> Puzzle {
        let mut clues = clues.clone();
        match dropped {
            Some(place) if place < clues.givens.len() => _ = clues.givens.remove(place),
            Some(place) => _ = clues.rules.remove(place - clues.givens.len()),
            None => {}
        }
        let given = |position| if clues.givens.contains(&cell(position)) { self.givens[position] } else { 0 };
        let rules = clues.rules.iter().map(|&index| self.rules[index].clone()).collect();
        Self { givens: (0..16).map(given).collect(), rules }.puzzle()
    }
}

/// Up to `limit` solutions, by trying digits against the plain checker.
fn brute_force(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let (mut found, mut open) = (Vec::new(), vec![puzzle.givens().to_string()]);
    while let Some(line) = open.pop().filter(|_| found.len() < limit) {
        let grid = puzzle.parse_grid(&line).unwrap();
        match puzzle.check_answer(&grid).status {
            AnswerStatus::Solved => found.push(grid),
            AnswerStatus::Incomplete => {
                open.extend(["1", "2", "3", "4"].map(|digit| line.replacen('.', digit, 1)))
            }
            _ => {}
        }
    }
    found
}

fn drafts() -> impl Iterator<Item = Draft> {
    let grids = brute_force(&"................".parse().unwrap(), usize::MAX);
    (0..CASES).map(move |seed| Draft::random(seed, &grids))
}

#[test]
fn candidates_are_the_digits_of_all_solutions_on_any_threads() {
    let mut ambiguous = 0;
    for draft in drafts() {
        let puzzle = draft.puzzle();
        let solutions = brute_force(&puzzle, usize::MAX);
        let digits = |position| solutions.iter().filter_map(|grid| grid.digit(cell(position))).collect();
        let expected: Vec<_> =
            (0..16).map(digits).map(|set: BTreeSet<u8>| Some(Vec::from_iter(set))).collect();
        let analysis = puzzle.analyze(&Limits::new());
        assert_eq!((analysis.complete, &analysis.candidates), (true, &expected), "{draft:?}");
        assert_eq!(puzzle.analyze(&Limits::new().threads(3)), analysis, "{draft:?}");
        if let Outcome::Multiple(first, second) = &analysis.outcome {
            assert!(
                solutions.contains(first) && solutions.contains(second) && !analysis.differences.is_empty()
            );
            ambiguous += 1;
        }
    }
    assert!(ambiguous > 20);
}

#[test]
fn a_clue_is_spare_exactly_when_the_puzzle_stays_unique_without_it() {
    let (mut spare_givens, mut spare_rules) = (0, 0);
    for draft in drafts() {
        let Some(spare) = draft.puzzle().analyze(&Limits::new()).redundant else { continue };
        let all = draft.all_clues();
        let givens = all.givens.iter().map(|given| spare.givens.contains(given));
        for (place, is_spare) in
            givens.chain(all.rules.iter().map(|rule| spare.rules.contains(rule))).enumerate()
        {
            assert_eq!(
                is_spare,
                brute_force(&draft.only(&all, Some(place)), 2).len() == 1,
                "{place} of {draft:?}"
            );
        }
        spare_givens += spare.givens.len();
        spare_rules += spare.rules.len();
    }
    assert!(spare_givens > 20 && spare_rules > 20);
}

#[test]
fn a_conflict_has_no_solution_but_has_one_without_any_of_its_clues() {
    let mut broken = 0;
    for draft in drafts() {
        let Some(conflict) = draft.puzzle().analyze(&Limits::new()).conflict else { continue };
        // Without the houses, brute force would try every digit in the cells that no clue touches.
        assert_eq!(draft.only(&conflict, None).solve(&Limits::new()), Outcome::None, "{draft:?}");
        for place in 0..conflict.givens.len() + conflict.rules.len() {
            let smaller = draft.only(&conflict, Some(place));
            let Outcome::Solved(grid) = smaller.solve_first(&Limits::new()) else {
                panic!("{place} of {draft:?}")
            };
            assert_eq!(smaller.check_answer(&grid).status, AnswerStatus::Solved);
        }
        broken += 1;
    }
    assert!(broken > 20);
}

#[test]
fn the_suspects_are_the_clues_without_which_there_is_a_solution() {
    let mut narrowed = 0;
    for draft in drafts() {
        let analysis = draft.puzzle().analyze(&Limits::new());
        let Some((suspects, conflict)) = analysis.suspects.zip(analysis.conflict) else { continue };
        let all = draft.all_clues();
        let givens = all.givens.iter().map(|given| suspects.givens.contains(given));
        let clues = givens.chain(all.rules.iter().map(|rule| suspects.rules.contains(rule)));
        // The houses, which are the first rule, are above suspicion.
        for (place, is_suspect) in clues.enumerate().filter(|&(place, _)| place != all.givens.len()) {
            let solutions = brute_force(&draft.only(&all, Some(place)), 1);
            assert_eq!(is_suspect, !solutions.is_empty(), "{place} of {draft:?}");
        }
        narrowed += usize::from(suspects.givens.len() < conflict.givens.len());
    }
    assert!(narrowed > 0);
}

#[test]
fn a_negative_is_not_blamed_for_a_pair_that_a_clue_exempts() {
    let rules = vec![
        json!({"type": "negative", "of": "xv"}),
        json!({"type": "edge", "kind": "xv", "letter": "V", "cells": ["r1c1", "r1c2"]}),
        json!({"type": "cell", "kind": "even", "cells": ["r4c4"]}),
    ];
    let givens = vec![1, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3];
    let conflict = Draft { givens, rules }.puzzle().analyze(&Limits::new()).conflict.unwrap();
    assert_eq!((conflict.givens, conflict.rules), (vec![cell(15)], vec![2]));
}

#[test]
fn a_repeated_digit_is_blamed_before_a_longer_argument() {
    let rules = vec![json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]})];
    let givens = vec![1, 2, 3, 4, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let conflict = Draft { givens, rules }.puzzle().analyze(&Limits::new()).conflict.unwrap();
    assert_eq!(conflict.givens, [cell(0), cell(4)]);
}

#[test]
fn what_an_unfinished_analysis_reports_is_true() {
    let puzzle: Puzzle = format!("123456{}", ".".repeat(30)).parse().unwrap();
    let whole = puzzle.analyze(&Limits::new());
    let partial = puzzle.analyze(&Limits::new().max_nodes(80));
    assert!(whole.complete && !partial.complete && partial.outcome == whole.outcome);
    let lists = whole.candidates.iter().zip(&partial.candidates).zip(partial.undecided.as_ref().unwrap());
    for ((all, seen), open) in lists {
        let [all, seen, open] = [all, seen, open].map(|list| BTreeSet::from_iter(list.clone().unwrap()));
        assert!(seen.is_subset(&all) && all.is_subset(&(&seen | &open)));
    }
}

#[test]
fn estimates_centre_on_the_true_count_and_mostly_cover_it() {
    // With no given, they would be counted exactly.
    const GRIDS_6X6: f64 = 28_200_960.0 / 6.0;
    let sparse: Puzzle = format!("{:.<36}", 1).parse().unwrap();
    let estimate = |seed, threads| {
        sparse.estimate(Sampling::new().samples(20).seed(seed), &Limits::new().threads(threads))
    };
    let estimates: Vec<_> = (0..20).map(|seed| estimate(seed, 1)).collect();
    let mean = estimates.iter().map(|estimate| estimate.solutions.to_f64()).sum::<f64>() / 20.0;
    assert!((mean / GRIDS_6X6 - 1.0).abs() < 0.05, "{mean}");
    let intervals = estimates.iter().filter_map(|estimate| estimate.interval);
    assert!(intervals.filter(|(low, high)| (low.to_f64()..high.to_f64()).contains(&GRIDS_6X6)).count() >= 16);
    assert!(estimates[0] != estimates[1] && estimates[0] == estimate(0, 3));
}

#[test]
fn more_renamings_than_a_count_holds_are_estimated() {
    let cells = Vec::from_iter((1..=25).map(|col| format!("r1c{col}")));
    let document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 1, "cols": 25},
        "digits": 25, "givens": vec![0; 25], "rules": [{"type": "cage", "cells": cells}]});
    let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
    assert!(!puzzle.count(u64::MAX, &Limits::new()).exact);
    let estimate = puzzle.estimate(Sampling::new().samples(2), &Limits::new());
    assert_eq!((estimate.exact, estimate.solutions.to_string().as_str()), (None, "1.55e25"));
}

#[test]
fn an_estimate_may_exceed_the_range_of_a_float() {
    let document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 1, "cols": 310},
        "digits": 10, "givens": vec![0; 310], "rules": []});
    let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
    assert_eq!(puzzle.estimate(Sampling::new().samples(2), &Limits::new()).solutions.to_string(), "1.00e310");
}
