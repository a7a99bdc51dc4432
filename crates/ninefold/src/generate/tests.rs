//! Uniqueness by a solver that shares nothing with the generator.

use ninefold_solver::{limits::Limits, reference::count_by_sat};

use super::{PreparedRequest, Request, Series};

#[test]
fn a_sat_solver_finds_one_solution() {
    let variants = ["killer", "jigsaw", "thermo,arrow,kropki", "negative-xv", "x,whisper"];
    let minis = variants.map(|variant| format!(r#"{{"variant": "{variant}", "size": 6}}"#));
    let classics = ["easy", "hard", "extreme"].map(|level| format!(r#"{{"level": "{level}"}}"#));
    for request in minis.iter().chain(&classics) {
        let order = PreparedRequest::new(&Request::from_json(request).unwrap()).unwrap();
        for made in order.fill(Series { seed: 1, is_daily: false }, 0..3, &Limits::new().start()) {
            assert_eq!(count_by_sat(&made.unwrap().0.model(), 2), 1, "{request}");
        }
    }
}
