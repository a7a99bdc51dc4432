//! Custom rules, cell values, chaos and shading: the compiled rules against the plain checker.

use serde_json::{Value, json};

use super::{Dice, accepted_grids, assert_solver_finds};
use crate::{
    Limits, Puzzle,
    check::{conflicts, conflicts_with},
    expression::Expression,
    grid::{Grid, Variable, Witness},
    rules::{Descriptor, Rule},
};

/// The kinds that these tests cover in place of the templates, since they need other rules or keys beside them.
pub(super) fn covers(kind: &Descriptor) -> bool {
    kind.rule_type == "custom" || ["Chaos Construction", "Yin-Yang", "Fog"].contains(&kind.heading)
}

fn puzzle(rows: usize, cols: usize, digits: u8, members: Value) -> crate::error::Result<Puzzle> {
    let mut document = json!({
        "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": rows, "cols": cols}, "digits": digits,
        "givens": vec![0; rows * cols],
    });
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    Puzzle::from_value(document)
}

fn count(puzzle: &Puzzle) -> u64 {
    puzzle.count(u64::MAX, &Limits::new()).solutions
}

/// In a form, `#` stands for a number, `?` for a condition, `@` for a list and `$` for a cell.
const NUMBERS: &str = "$|$|0|2|T|up($)|(# + #)|(# - #)|(# * #)|(# / #)|(# div #)|(# mod #)|(-#)|($ ** ($ - 2))|(# ?? #)|@[#]|\
    (if ? then # else #)|sum(@)|product(@)|min(@)|max(@)|min(#, #)|max(#, #)|len(@)|count(x > # for x in @)|median(@)|\
    abs(#)|num(?)|count_distinct(@)|concat(@)|position(@, x => x == #)|col(L[#])|(let v = #; v * v - #)|\
    (let f(n) = if n <= 1 then # else f(n - 1) + n; f($))";
const CONDITIONS: &str = "$ < $|$ == 2|$ != $|true|false|# == #|# != #|# < #|# <= #|# > #|# >= #|(? and ?)|(? or ?)|(not ?)|\
    (?) == (?)|@ == @|@ != @|# in @|# not in @|# in {1, #}|odd(#)|even(#)|prime(#)|defined(#)|defined(@)|all_different(@)|\
    all(x != # for x in @)|any(x > # for x in @)|(if ? then ? else ?)|[?, ?][#]";
const LISTS: &str = "L|L|[a, b]|[]|b|[#, #]|{#, #, #}|{$..$}|{-1 / 2..$ / 2}|@[#..#]|sort(@)|reverse(@)|seen(@)|take(#, @)|\
    upto(@, x => x >= #)|take_while(@, x => x != #)|[x + # for x in @]|[x for x in @ if x != #]|(if ? then @ else @)|(@ ?? @)";

fn random_text(sort: char, depth: usize, dice: &mut Dice) -> String {
    let forms = match sort {
        '#' => NUMBERS,
        '?' => CONDITIONS,
        '@' => LISTS,
        '$' => "a|b|r1c3|L[4]",
        other => return other.into(),
    };
    let forms: Vec<_> = forms.split('|').take(if depth == 0 { 5 } else { usize::MAX }).collect();
    let form = dice.pick(&forms).replace("??", "~");
    form.chars()
        .map(|part| random_text(part, depth.saturating_sub(1), dice))
        .collect::<String>()
        .replace('~', "??")
}

/// The grids for which the checker accepts some choice of the variables. No solver takes part.
fn brute_force(puzzle: &Puzzle, variables: &[Variable]) -> Vec<Grid> {
    let (document, digits) = (puzzle.document(), usize::from(puzzle.digits()));
    let mut witnesses = vec![Witness::new()];
    for variable in variables {
        let with = |witness: &Witness, value| {
            witness.clone().into_iter().chain([(variable.clone(), value)]).collect()
        };
        witnesses = witnesses
            .iter()
            .flat_map(|witness| {
                variable.values(document.board.range()).into_iter().map(|value| with(witness, value))
            })
            .collect();
    }
    let filling = |code: usize| document.board.fill(|at| (code / digits.pow(at as u32) % digits) as u8 + 1);
    let is_accepted = |grid: &Grid| {
        conflicts(document, grid).is_empty()
            && witnesses.iter().any(|witness| conflicts_with(document, grid, witness).is_empty())
    };
    (0..digits.pow(document.board.positions() as u32)).map(filling).filter(is_accepted).collect()
}

#[test]
fn random_expressions_give_exactly_the_grids_that_the_checker_accepts() {
    let mut telling = 0;
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let holds = random_text('?', 2 + seed as usize % 2, dice);
        let members = json!({
            "lowest_digit": seed % 3, "givens": vec![-i64::from(seed % 3 == 0); 4],
            "unknowns": {"T": {"values": [-1, 2]}}, "layers": {"up": {"range": [0, 1]}},
            "rules": [{"type": "custom", "cells": {"a": ["r1c1"], "b": ["r1c2"], "L": ["r1c2", "r1c3", "r1c1", "r1c4"]}, "holds": holds}],
        });
        let puzzle = puzzle(1, 4, 3, members).unwrap_or_else(|error| panic!("{holds}: {error}"));
        assert_eq!(Puzzle::from_json(&puzzle.to_json()).as_ref(), Ok(&puzzle), "{holds}");
        // With so few hidden values the checker tries them all by itself, as it does with blanks.
        let accepted = brute_force(&puzzle, &[]);
        assert_solver_finds(&puzzle, &accepted, dice);
        assert!(
            accepted.iter().take(2).all(|grid| puzzle.check_answer(grid).conflicts.is_empty()),
            "{holds}"
        );
        telling += usize::from((1..81).contains(&accepted.len()));
    }
    assert!(telling > 200, "only {telling} expressions tell grids apart");
}

#[test]
fn expressions_mean_what_the_format_says() {
    for holds in [
        "-2 ** 2 == -4 and 2 ** 3 ** 2 == 512 and 2 ** -1 == 1 / 2 and (-1) ** 1001 == -1",
        "-7 div 2 == -4 and -7 mod 2 == 1 and 7 mod -2 == -1 and (7 / 2) mod 2 == 3 / 2",
        "not ([1][2] == 1) and not ([1][2] != 1) and not ([1][2] not in {1}) and ([1][2] ?? 5) == 5",
        "[1, 2, 3][0..5 / 2] == [1, 2] and [1, 2][2..1] == [] and {3, 1, 3} == [1, 3]",
        "concat([1, 12]) == 112 and concat([]) == 0 and median([4, 1, 2, 9]) == 3 and odd(-3) and not even(1 / 2)",
        "max([1 / 0, 2]) == 2 and not defined(sum([1 / 0, 2])) and count_distinct([1 / 0, 1, 1 / 0]) == 2",
        "seen([2, 1, 3, 3]) == [2, 3] and not defined(take(3, [1])) and not defined(upto([1], x => x > 1))",
        "let k = 2, f = x => x * k; let k = 3; let sum = sum([f(1), k]); sum == 5",
    ] {
        let puzzle = puzzle(1, 1, 1, json!({"rules": [{"type": "custom", "holds": holds}]})).unwrap();
        assert_eq!((count(&puzzle), accepted_grids(&puzzle).len()), (1, 1), "{holds}");
    }
}

#[test]
fn the_spelling_is_canonical() {
    for (text, canonical) in [
        ("((a+b))+(c*d)-(e-f)", "a + b + c * d - (e - f)"),
        ("let a=1,b=(2);(x)=>(-a)**(-b)", "let a = 1; let b = 2; x => (-a) ** -b"),
        ("(not(a<b))==(c not in{1 ..2})", "(not a < b) == (c not in {1..2})"),
        ("sum([x for x in(L??M)if(x>1)])", "sum(x for x in (L ?? M) if x > 1)"),
    ] {
        assert_eq!(Expression::parse(text).unwrap().text, canonical);
    }
}

#[test]
fn faults_are_named_with_their_column_and_limits_are_met() {
    let deep = format!("{}a{} > 1", "(".repeat(3000), ")".repeat(3000));
    for (holds, message) in [
        ("a = 1", "column 3: expected an operator or the end, found \"=\"; compare with =="),
        ("1 < a < 3", "column 7: comparisons do not chain"),
        ("a % 2 == 0", "column 3: '%' has no meaning in an expression; write mod"),
        ("true or summ(L) > 1", "column 9: unknown function \"summ\"; did you mean \"sum\"?"),
        ("a + (a > 1) > 2", "column 5: expected a number, found a condition"),
        ("sum(L)", "column 1: expected a condition, found a number"),
        ("abs(a, a) > 1", "column 1: abs takes 1 argument, not 2"),
        ("all(x for x in L)", "column 5: expected a condition, found a cell"),
        ("r9c9 > 1", "column 1: r9c9 is off the board"),
        ("shaded(a)", "needs a puzzle with a \"yin_yang\" rule"),
        (&deep, "past the limit of 128 levels"),
        (&"a + ".repeat(6000), "past the limit of 20000"),
        ("let f(n) = f(n + 1); f(a) > 0", "past the limit of 300 levels"),
        ("a ** 9 ** 9 > 1", "past the limit of 10^18"),
        ("1 / (a + 10 ** 10) + 1 / (r1c2 + 2 * 10 ** 10) < 5", "past the limit of 10^18"),
        ("len({1..10 ** 9}) > a", "past the limit of 10000 members"),
        ("let f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1); f(50) > a", "steps for one condition"),
    ] {
        let rule = json!({"type": "custom", "cells": {"a": ["r1c1"], "L": ["r1c1", "r1c2"]}, "holds": holds});
        let error = puzzle(2, 2, 9, json!({"rules": [rule]})).unwrap_err().to_string();
        assert!(error.starts_with("rules[0].holds: custom rule: ") && error.contains(message), "{error}");
    }
}

#[test]
fn many_instances_are_refused_at_the_limits_of_terms_and_operands() {
    let cells = Vec::from_iter((0..81).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1)));
    let many_terms =
        "x * y != k + 10000 * (row(x) + row(y)) + 1000000 * (col(x) + col(y)) for k in {1..2000}";
    for conditions in [many_terms, "sum(L) * k + x + 2 * y != 3 or x > 0 for k in {1..100}"] {
        let holds = format!("(x, y) => all({conditions})");
        let rule = json!({"type": "custom", "cells": {"L": cells}, "scope": {"pairs": "orthogonal"}, "holds": holds});
        let error = puzzle(9, 9, 9, json!({"rules": [rule]})).unwrap_err().to_string();
        assert!(error.contains("past the limit of 250000 terms or 2000000 operands"), "{error}");
    }
}

#[test]
fn an_unknown_may_have_more_values_than_a_variable_of_the_solver() {
    let members = json!({
        "unknowns": {"T": {"range": [30, 99]}},
        "rules": [{"type": "custom", "holds": "concat([r1c1, r1c2]) == T"}, {"type": "custom", "holds": "prime(T)"}],
    });
    let puzzle = puzzle(1, 2, 9, members).unwrap();
    assert_eq!((count(&puzzle), accepted_grids(&puzzle).len()), (15, 15));
    let found = puzzle.hidden_values(&puzzle.document().board.fill(|at| [9, 7][at]), &Limits::new());
    assert_eq!(found.unwrap().unknowns["T"], 97);
}

#[test]
fn a_condition_too_wide_for_one_automaton_is_split_at_auxiliary_variables() {
    let cells: Vec<_> = (1..=8).map(|col| format!("r1c{col}")).collect();
    let members = json!({
        "givens": [0, 2, 0, 4, 9, 1, 0, 7],
        "rules": [{"type": "custom", "cells": {"L": cells}, "holds": "sum(count(x + y == 10 for y in L) for x in L) == 6"}],
    });
    let puzzle = puzzle(1, 8, 9, members).unwrap();
    let accepted = accepted_grids(&puzzle);
    assert!(!puzzle.model().hidden.is_empty() && !accepted.is_empty());
    assert_solver_finds(&puzzle, &accepted, &mut Dice::new(0));
}

#[test]
fn where_each_value_is_its_digit_every_clue_means_what_it_always_does() {
    let mut restated = 0;
    for (template, seed) in super::TEMPLATES.iter().flat_map(|template| [(template, 0), (template, 1)]) {
        let plain = super::random_puzzle(template, seed, 100);
        let mut document = plain.document().to_value();
        document["format_version"] = 2.into();
        document["rules"]
            .as_array_mut()
            .unwrap()
            .push(json!({"type": "custom", "kind": "values", "value": "x"}));
        match Puzzle::from_value(document) {
            Ok(valued) => {
                assert_eq!(accepted_grids(&valued), accepted_grids(&plain), "{}", valued.to_json_line());
                assert_eq!(count(&valued), count(&plain), "{}", valued.to_json_line());
                restated +=
                    valued.document().rules.iter().filter(|rule| matches!(rule, Rule::Restated(_))).count();
            }
            Err(error) => assert!(error.cause().contains("cannot read the cell values"), "{error}"),
        }
    }
    assert!(restated > 25, "{restated}");
}

#[test]
fn shading_and_its_clues_give_the_grids_that_some_shading_suits() {
    for clue in [
        json!({"type": "shading_sight", "cells": ["r1c1", "r2c2", "r1c3"]}),
        json!({"type": "shaded_count", "total": true, "cells": ["r1c1", "r2c3"]}),
        json!({"type": "custom", "scope": {"windows": [1, 1]}, "holds": "w => shaded(w[1]) == odd(w[1])"}),
    ] {
        let links = [
            json!({"type": "same_shading", "cells": ["r1c1", "r1c2"]}),
            json!({"type": "different_shading", "cells": ["r1c1", "r2c3"]}),
        ];
        let puzzle = puzzle(
            2,
            3,
            2,
            json!({"rules": [{"type": "yin_yang", "shaded": ["r1c2"]}, clue, links[0], links[1]]}),
        )
        .unwrap();
        let Rule::YinYang(rule) = &puzzle.document().rules[0] else { panic!() };
        let shades: Vec<_> =
            puzzle.document().board.cells().map(|cell| Variable::Layer(rule.layer.clone(), cell)).collect();
        assert_solver_finds(&puzzle, &brute_force(&puzzle, &shades), &mut Dice::new(0));
    }
}

#[test]
fn found_regions_cut_a_region_sum_line() {
    let rules = |line: Value| json!({"rules": [{"type": "chaos"}, {"type": "region_border", "cells": ["r1c2", "r1c3"]}, {"type": "same_region", "cells": ["r1c1", "r1c2"]}, line]});
    let cut = puzzle(
        4,
        4,
        4,
        rules(json!({"type": "line", "kind": "region_sum", "cells": ["r1c1", "r1c2", "r1c3"]})),
    )
    .unwrap();
    let sum = puzzle(4, 4, 4, rules(json!({"type": "custom", "holds": "r1c1 + r1c2 == r1c3"}))).unwrap();
    assert!(count(&sum) > 0 && count(&cut) == count(&sum));
}

#[test]
fn every_scope_gives_the_grids_that_the_checker_accepts() {
    let neighbours = "(x, N) => len(N) < 2 or N[1] <= N[len(N)] or x == 2";
    for (scope, holds) in [
        (json!({"pairs": "king", "except": [["r2c2", "r1c1"]]}), "(a, b) => a <= b"),
        (json!({"pairs": "knight"}), "(a, b) => a < b"),
        (json!({"windows": [2, 2], "except": [["r1c2", "r1c3", "r2c2", "r2c3"]]}), "w => w[2] < w[3]"),
        (json!({"windows": [3, 1]}), "w => false"),
        (json!({"neighbors": "king"}), neighbours),
        (json!({"neighbors": "orthogonal", "within": "box"}), neighbours),
        (json!({"neighbors": "diagonal", "cells": "c"}), neighbours),
    ] {
        let rule =
            json!({"type": "custom", "scope": scope, "cells": {"c": ["r1c2", "r2c1"]}, "holds": holds});
        let rules = json!({"rules": [{"type": "box", "cells": ["r1c1", "r1c2", "r2c1"]}, rule]});
        let puzzle = puzzle(2, 3, 3, rules).unwrap();
        let accepted = accepted_grids(&puzzle);
        assert!(!accepted.is_empty(), "{scope}");
        assert_solver_finds(&puzzle, &accepted, &mut Dice::new(0));
    }
}

#[test]
fn clues_on_fractional_negative_and_absent_values_give_the_grids_that_the_checker_accepts() {
    let mut restated = 0;
    let values = ["x / 2", "4 - 2 * x", "6 / (x - 1)"];
    for (template, seed) in
        super::TEMPLATES.iter().flat_map(|template| [0, 1, 2].map(|seed| (template, seed)))
    {
        let board = puzzle(2, 2, 3, json!({"rules": []})).unwrap().document().board.clone();
        let clue = super::random_rule(template, &board, &mut Dice::new(seed as u64));
        let rules = json!({"rules": [clue, {"type": "custom", "kind": "values", "value": values[seed]}]});
        let Ok(valued) = puzzle(2, 2, 3, rules) else { continue };
        if matches!(valued.document().rules[0], Rule::Restated(_)) {
            assert_solver_finds(&valued, &accepted_grids(&valued), &mut Dice::new(0));
            restated += 1;
        }
    }
    assert!(restated > 25, "{restated}");
}

#[test]
fn the_clues_of_found_regions_mean_to_the_checker_what_they_mean_to_the_solver() {
    let cell = json!(["r2c2"]);
    for clue in [
        json!({"type": "region_sight", "cells": cell}),
        json!({"type": "region_sight", "cells": cell, "directions": ["up", "left"], "self": false}),
        json!({"type": "border_count", "cells": cell, "total": true}),
        json!({"type": "border_count", "cells": ["r1c1"], "directions": ["down", "right"]}),
        json!({"type": "other_region_sum", "cells": ["r1c1"], "value": 5}),
        json!({"type": "line", "kind": "region_sum", "cells": ["r1c1", "r2c2", "r2c3"]}),
    ] {
        let rules = |rules| puzzle(3, 3, 3, json!({"rules": rules})).unwrap();
        let (bare, clued) = (rules(json!([{"type": "chaos"}])), rules(json!([{"type": "chaos"}, clue])));
        let Rule::Chaos(chaos) = &bare.document().rules[0] else { panic!() };
        let board = &bare.document().board;
        // The ten ways to cut the square into three regions of three cells.
        let cuts = "111222333 111223233 111233223 112122333 112132332 112312332 122112333 122123133 122132133 123123123";
        let witness = |cut: &str| -> Witness {
            let labels = board.cells().map(|cell| Variable::Layer(chaos.layer.clone(), cell));
            labels.zip(cut.bytes().map(|mark| i64::from(mark - b'0'))).collect()
        };
        let suits = |grid: &Grid| {
            cuts.split(' ').any(|cut| conflicts_with(clued.document(), grid, &witness(cut)).is_empty())
        };
        let latin = |code: usize| {
            let (first, step, shift) = (code % 3, 1 + code / 3 % 2, 1 + code / 6);
            board.fill(|at| ((first + at % 3 * step + at / 3 * shift) % 3) as u8 + 1)
        };
        assert_solver_finds(&clued, &Vec::from_iter((0..12).map(latin).filter(suits)), &mut Dice::new(0));
    }
}

#[test]
fn a_timeout_stops_the_unrolling_of_an_automaton() {
    let cells = Vec::from_iter((1..=12).map(|col| format!("r1c{col}")));
    let puzzle =
        puzzle(1, 12, 12, json!({"rules": [{"type": "rellik_cage", "sum": 100, "cells": cells}]})).unwrap();
    let limits = Limits::new().timeout(std::time::Duration::ZERO);
    assert!(crate::deadline::within(&limits, || puzzle.model()).is_err());
    assert_eq!(puzzle.solve(&limits).status(), "timeout");
}
