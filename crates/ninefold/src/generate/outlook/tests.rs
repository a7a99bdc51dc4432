//! The outlook against the solver.

use ninefold_solver::{
    limits::Limits,
    search::{Query, Solver},
};

use super::{BIT, Candidates, Outlook, Tables, bits};
use crate::{
    generate::{PreparedRequest, Request, Series},
    random::Random,
};

#[test]
fn bits_are_the_logarithm_rounded_down() {
    assert_eq!([1, 2, 3, 9, 1 << 60].map(bits), [0, BIT, 25, 50, 60 * BIT]);
}

#[test]
fn a_survey_finds_the_solutions_that_the_solver_counts() {
    let limits = Limits::new();
    let (watch, mut random) = (limits.start(), Random::new(1));
    let variants = [
        "arrow,antiknight",
        "whisper,renban",
        "killer",
        "region-sum,thermo",
        "quadruple,xv",
        "sandwich",
        "ten-lines",
        "between",
    ];
    for variant in variants {
        let request = Request::from_json(&format!(r#"{{"variant": "{variant}", "size": 6}}"#)).unwrap();
        let series = Series { seed: 1, is_daily: false };
        let mut document =
            PreparedRequest::new(&request).unwrap().fill(series, 0..1, &watch).remove(0).unwrap().0;
        let first_given = document.givens.entries().iter().position(|&entry| entry != Some(0));
        let givens = document.givens.entries().to_vec();
        document.givens =
            document.board.fill(|at| givens[at].filter(|_| Some(at) != first_given).unwrap_or(0));
        document.rules.pop();
        let model = document.model();
        let counted =
            Solver::new(&model, &watch).unwrap().search(&model.domains, &Query::up_to(u64::MAX), &watch);

        let mut candidates = Candidates::new(&model.domains);
        let (mut outlook, constraints) = Outlook::new(model, Tables::default(), &watch).unwrap();
        let constraints = Vec::from_iter(&constraints);
        assert!(outlook.propagate(&mut candidates, &constraints, 0), "{variant}");
        let survey = outlook.survey(&candidates, &constraints, (usize::MAX, u64::MAX), &mut random);
        assert_eq!((survey.is_complete, survey.solutions.len() as u64), (true, counted.count), "{variant}");
        assert!(constraints.iter().all(|constraint| constraint.allows(&survey.solutions[0])), "{variant}");
    }
}
