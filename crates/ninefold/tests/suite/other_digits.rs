//! Digits that do not start at 1, on every verb.

use ninefold::{
    AnswerStatus, Cell, DrawOptions, ErrorKind, Generator, Limits, Puzzle, Request, Symbols, Technique,
};
use serde_json::{Value, json};

const GIVENS: &str = ".Shape~4x4~0-3.~R1C1_0.~R1C3_2.~R2C2_3.~R2C4_1.~R3C1_1.~R3C4_2.~R4C2_2.~R4C4_0";
const SOLUTION: &str = "0123230110323210";

fn puzzle() -> Puzzle {
    GIVENS.parse().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn a_document_tells_an_empty_cell_from_a_zero() {
    let (puzzle, mut value) = (puzzle(), json!(puzzle()));
    assert_eq!(
        (&value["format_version"], &value["digits"], &value["lowest_digit"]),
        (&json!(2), &json!(4), &json!(0))
    );
    assert_eq!(value["givens"].as_array().unwrap()[..4], [0, -1, 2, -1]);
    assert_eq!([cell("r1c1"), cell("r1c2")].map(|cell| puzzle.givens().digit(cell)), [Some(0), None]);
    assert_eq!(puzzle.givens().to_string(), "0.2..3.11..2.2.0");

    (value["placed"], value["candidates"]) = (json!({"r2c3": 0}), json!({"r3c2": [0, 3]}));
    value["solution"] = json!(puzzle.parse_grid(SOLUTION).unwrap());
    let marked = Puzzle::from_json(&value.to_string()).unwrap();
    assert_eq!((json!(marked), marked.check(&Limits::new()).status()), (value.clone(), "unique"));

    value["givens"][1] = json!(4);
    let error = Puzzle::from_json(&value.to_string()).unwrap_err().to_string();
    assert!(error.contains("a digit from 0 to 3") && error.contains("write -1 for an empty cell"), "{error}");
    value["lowest_digit"] = json!(97);
    assert_eq!(Puzzle::from_json(&value.to_string()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn the_fingerprint_depends_on_the_digits() {
    let of = |range: &str| format!(".Shape~4x4~{range}").parse::<Puzzle>().unwrap().fingerprint();
    assert_ne!(of("2-5"), of("1-4"));
    assert_eq!(of("1-4"), ".".repeat(16).parse::<Puzzle>().unwrap().fingerprint());
}

#[test]
fn answers_are_read_and_judged_in_digits() {
    let puzzle = puzzle();
    let solution = puzzle.solve(&Limits::new()).solution().unwrap().clone();
    assert_eq!(solution.to_string(), SOLUTION);
    let status = |text: &str| puzzle.check_answer(&puzzle.parse_grid(text).unwrap()).status;
    assert_eq!(status(SOLUTION), AnswerStatus::Solved);
    assert_eq!(status(&json!(solution).to_string()), AnswerStatus::Solved);
    assert_eq!(status(&json!(puzzle.givens()).to_string()), AnswerStatus::Incomplete);
    let twice = puzzle.check_answer(&puzzle.parse_grid("0.20 .3.1 1..2 .2.0").unwrap());
    assert_eq!(twice.conflicts[0].text, "0 repeats in row 1, at r1c1 and r1c4");
    assert!(puzzle.parse_grid("0.24 .3.1 1..2 .2.0").unwrap_err().to_string().contains("from 0 to 3"));

    let of_other_digits = "1234341221434321".parse::<Puzzle>().unwrap().givens().clone();
    assert_eq!(puzzle.check_answer(&of_other_digits).status, AnswerStatus::Wrong);
    assert!(puzzle.progress(&of_other_digits).is_err());
}

#[test]
fn analysis_steps_words_and_drawings_show_digits() {
    let (puzzle, limits) = (puzzle(), Limits::new());
    let solution = puzzle.parse_grid(SOLUTION).unwrap();
    assert_eq!(puzzle.analyze(&limits).candidates[..2], [Some(vec![0]), Some(vec![1])]);
    let open: Puzzle = ".Shape~4x4~0-3.~R1C1_1".parse().unwrap();
    assert_eq!(open.analyze(&limits).candidates[1], Some(vec![0, 2, 3]));
    let placements =
        Vec::from_iter(puzzle.explain(&limits).unwrap().into_iter().flat_map(|step| step.placements));
    assert_eq!(placements.len(), 8);
    assert!(placements.iter().all(|placed| solution.digit(placed.cell) == Some(placed.digit)));
    assert!(puzzle.describe().rules_text().contains("Put the digits 0 to 3 once"));
    let svg = |symbols| puzzle.to_svg(&DrawOptions::new().entries(solution.clone()).symbols(symbols));
    let count = |svg: &str, text: &str| svg.matches(&format!(">{text}</text>")).count();
    assert_eq!(["0", "3", "4"].map(|digit| count(&svg(Symbols::Digits), digit)), [4, 4, 0]);
    assert_eq!(["A", "D", "E"].map(|letter| count(&svg(Symbols::Letters), letter)), [4, 4, 0]);
}

#[test]
fn forms_that_would_shift_the_digits_refuse_them() {
    let puzzle = puzzle();
    let written =
        [puzzle.to_line(), puzzle.to_grid(), puzzle.to_csv_row(), puzzle.to_ipuz(), puzzle.to_pencilmark()];
    for error in written.map(Result::unwrap_err) {
        assert!(error.to_string().contains("cannot hold the digits 0 to 3"), "{error}");
    }
    assert_eq!(puzzle.to_link(Puzzle::DEFAULT_LINK_BASE).unwrap().parse::<Puzzle>().unwrap(), puzzle);
}

#[test]
fn a_spec_gives_clues_that_are_true_of_its_digits() {
    let templates = [
        json!({"type": "cage", "count": 3}),
        json!({"type": "edge", "kind": "ratio", "count": 2}),
        json!({"type": "sandwich", "count": 2}),
        json!({"type": "skyscraper", "count": 2}),
        json!({"type": "arrow", "count": 1}),
    ];
    for (template, lowest) in templates.iter().flat_map(|template| [(template, 0), (template, 2)]) {
        let spec = json!({
            "format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6}, "digits": 6,
            "lowest_digit": lowest, "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 3]}, template],
        });
        let generator = Generator::new(&Request::from_json(&spec.to_string()).unwrap()).unwrap();
        let puzzle =
            generator.generate(1, 0, &Limits::new()).unwrap_or_else(|error| panic!("{spec}: {error}"));
        let solution = puzzle.stored_solution().unwrap();
        assert_eq!((puzzle.lowest_digit(), puzzle.check_answer(solution).conflicts), (lowest, Vec::new()));
        assert_eq!(puzzle.solve(&Limits::new()).solution(), Some(solution));
    }
}

const SHIFT: u64 = 40;

/// The same puzzle with larger digits, if its rules can follow.
fn shifted(puzzle: &Puzzle) -> Option<Puzzle> {
    let shift = |number: &mut Value, times: usize| {
        if let Some(old @ 1..) = number.as_u64() {
            *number = json!(old + SHIFT * times as u64);
        }
    };
    let mut value = json!(puzzle);
    (value["format_version"], value["lowest_digit"]) = (json!(2), json!(1 + SHIFT));
    value["givens"].as_array_mut()?.iter_mut().for_each(|given| shift(given, 1));
    for rule in value["rules"].as_array_mut()? {
        let size = rule["cells"].as_array().map_or(0, Vec::len);
        match (rule["type"].as_str()?, rule["kind"].as_str().unwrap_or_default()) {
            ("cage" | "sum", _) => rule.get_mut("sum").into_iter().for_each(|sum| shift(sum, size)),
            ("contains", _) => rule["digits"].as_array_mut()?.iter_mut().for_each(|digit| shift(digit, 1)),
            ("line", "whisper") => _ = rule.as_object_mut()?.entry("value").or_insert(json!(5)),
            ("box_grid" | "grid" | "box" | "region" | "neighbours" | "skyscraper" | "clone", _) => {}
            ("line", "thermo" | "renban" | "palindrome" | "between" | "parity") | ("edge", "less") => {}
            _ => return None,
        }
    }
    Puzzle::from_json(&value.to_string()).ok()
}

/// Each number of a text, with the last word before it that does not just join a list.
fn numbers(text: &str) -> Vec<(String, u64)> {
    let (text, mut label) = (text.replace("by at least", "by").to_lowercase(), "");
    let mut found = Vec::new();
    for word in text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !["", "and"].contains(word)) {
        match word.trim_end_matches('s').parse() {
            Ok(number) => found.push((label.to_owned(), number)),
            Err(_) => label = word,
        }
    }
    found
}

#[test]
fn every_digit_and_total_of_an_explanation_moves_with_the_digits() {
    let counted =
        ["row", "rows", "column", "columns", "box", "boxes", "step", "steps", "by", "allow", "meets"];
    let mut compared = 0;
    for technique in Technique::all() {
        let Some((puzzle, _)) = Puzzle::example(technique) else { continue };
        let Some(moved) = shifted(&puzzle) else { continue };
        let [steps, moved_steps] = [&puzzle, &moved].map(|puzzle| puzzle.explain(&Limits::new()).unwrap());
        assert_eq!(steps.len(), moved_steps.len(), "{technique}");
        for (step, moved) in steps.iter().zip(&moved_steps) {
            // In an equation a constant may change sides.
            let sentences = step.text.split(". ").zip(moved.text.split(". "));
            for (old, new) in sentences.filter(|(old, _)| !old.contains(" = ")) {
                let (before, after) = (numbers(old), numbers(new));
                let is_count =
                    ["skyscraper", " to spare", " more than the "].iter().any(|words| new.contains(words));
                let follows =
                    |((_, old), (label, new)): (&(String, u64), &(String, u64))| match new.abs_diff(*old) {
                        0 => is_count || counted.contains(&label.as_str()),
                        gap => gap % SHIFT == 0,
                    };
                assert!(
                    before.len() == after.len() && before.iter().zip(&after).all(follows),
                    "{old}\n{new}"
                );
            }
            assert!(moved.candidates.iter().all(|mark| u64::from(mark.digit) > SHIFT), "{moved:?}");
            assert!(moved.links.iter().all(|link| u64::from(link.from.digit.min(link.to.digit)) > SHIFT));
        }
        compared += 1;
    }
    assert!(compared > 50, "only {compared} examples could be shifted");
}
