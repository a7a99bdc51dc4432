use serde_json::json;

use crate::{
    Limits, Puzzle,
    check::tests::{Dice, TEMPLATES, random_rule},
};

#[test]
fn random_rules_that_are_written_read_back_with_the_same_solutions() {
    let empty: Puzzle = format!("1{}", ".".repeat(15)).parse().unwrap();
    let count = |puzzle: &Puzzle| puzzle.count(100, &Limits::new()).solutions;
    let mut written = 0;
    for (seed, template) in (0..).zip(TEMPLATES.iter().cycle().take(5 * TEMPLATES.len())) {
        let mut value = json!(empty);
        value["format_version"] = json!(2);
        value["rules"] =
            json!([value["rules"][0], random_rule(template, &empty.document().board, &mut Dice::new(seed))]);
        let Ok(puzzle) = Puzzle::from_value(value) else { continue };
        let Ok(text) = puzzle.to_iss() else { continue };
        let back: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(count(&back), count(&puzzle), "{text} from {}", puzzle.to_json_line());
        written += 1;
    }
    assert!(written > TEMPLATES.len(), "only {written} were written");
}
