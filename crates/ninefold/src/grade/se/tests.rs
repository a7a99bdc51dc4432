use std::path::Path;

use ninefold_solver::{classic::Candidates, limits::Limits};

use super::*;
use crate::{outcome::Outcome, puzzle::Puzzle};

/// Arto Inkala's puzzle of 2012, which needs nested chains from its first hard step.
const NESTED: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn solved(line: &str) -> (Candidates, [u8; 81]) {
    let puzzle: Puzzle = line.parse().unwrap();
    let Outcome::Unique(grid) = puzzle.solve(&Limits::new()) else { panic!("{line} is not unique") };
    (
        classic::candidates_of(&puzzle.model()).unwrap(),
        std::array::from_fn(|cell| grid.entries()[cell].unwrap()),
    )
}

/// The rating, once every step has been checked against the solution.
fn checked_rating(line: &str, budget: u64) -> ExplainerRating {
    let ((candidates, solution), limits) = (solved(line), Limits::new());
    let watch = limits.start();
    let route = Route::new(&candidates, &solution, Work::new(budget, &watch));
    rating_of(route.inspect(|step| {
        assert!(
            step.literals.iter().all(|literal| literal.holds_in(&solution)),
            "a wrong {} step in {line}",
            step.value
        );
    }))
}

#[test]
fn ratings_agree_with_the_published_ones() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/grading/se-rated.tsv");
    let Ok(table) = std::fs::read_to_string(&path) else {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", path.display());
        // The test harness would swallow `eprintln!`.
        let notice = b"SKIPPED ratings_agree_with_the_published_ones: ../shared/grading is absent\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    };
    let rows = table.lines().skip(1).step_by(11).map(|row| row.split('\t').collect::<Vec<_>>());
    let agrees: Vec<bool> = rows
        .map(|row| (row[0], row[1].parse::<f64>().unwrap()))
        .filter(|&(_, published)| published < 9.3)
        .map(|(line, published)| checked_rating(line, work::BUDGET).er == published)
        .collect();
    let exact = agrees.iter().filter(|&&agrees| agrees).count();
    assert!(exact * 100 > agrees.len() * 97, "{exact} of {}", agrees.len());
}

#[test]
fn nested_chains_are_sound_and_finish_the_solve() {
    let rating = checked_rating(NESTED, work::BUDGET);
    assert!(rating.er > 10.0 && !rating.truncated, "{rating}");
}

#[test]
fn a_spent_budget_is_reported() {
    let rating = checked_rating(NESTED, 1_000);
    assert!(rating.truncated && rating.er < 10.0, "{rating}");
    assert!(rating.to_string().contains('+'));
    assert_eq!(serde_json::to_value(rating).unwrap()["truncated"], true);
}

#[test]
fn a_cancelled_rating_gives_no_figure() {
    let limits = Limits::new().cancel_flag(std::sync::Arc::new(true.into()));
    let model = NESTED.parse::<Puzzle>().unwrap().model();
    assert_eq!(rate(&model, &solved(NESTED).1, &limits.start()), Err(Stopped));
}

#[test]
fn the_scale_starts_at_the_last_cell_of_a_house() {
    let full: String = solved(NESTED).1.iter().map(u8::to_string).collect();
    assert_eq!(checked_rating(&full, 1).to_string(), "0.0/0.0/0.0");
    let rating = serde_json::to_value(checked_rating(&format!(".{}", &full[1..]), 1)).unwrap();
    assert_eq!(rating, serde_json::json!({"er": 1.0, "ep": 1.0, "ed": 1.0, "scale": "classic"}));
}

#[test]
fn only_classics_are_rated() {
    let options = crate::GradeOptions::new().se(true);
    let small: Puzzle = "1.3..4.22..3.3.1".parse().unwrap();
    assert_eq!(small.grade(&options, &Limits::new()).unwrap().se, None);
}
