//! Refuses at once the requests that are known to be impossible, and names the nearest that is not.

use ninefold_solver::{
    limits::Limits,
    search::{Query, Solver},
};

use super::{
    Request,
    plan::{Plan, VARIANT_CODES},
};
use crate::{
    check,
    error::{Error, Result},
    logic::Band,
};

/// The search for a contradiction gives up here, and leaves the rest to the generator's own bound. Set by
/// hand: it trades a quick start against refusing more impossible requests at once.
const MOST_NODES: u64 = 20_000;

/// The plan and its fingerprint, unless the request cannot be met.
pub(super) fn checked_plan(request: &Request) -> Result<(Plan, String)> {
    let (plan, fingerprint) = Plan::of(request)?;
    if plan.is_plain() {
        check_plain(&plan)?;
    }
    if let Some(conflict) = check::conflicts(&plan.base, &plan.base.givens).first() {
        return Err(Error::invalid(format!(
            "the request contradicts itself: {}",
            conflict.text.trim_end_matches('.')
        ))
        .with_fix("change one of them"));
    }
    if is_contradictory(&plan) {
        return Err(
            Error::invalid("no grid can obey all these rules at once").with_fix(nearest(request, &plan))
        );
    }
    Ok((plan, fingerprint))
}

fn check_plain(plan: &Plan) -> Result<()> {
    let digits = plan.base.board.digits();
    // Proved by exhaustive search for these sizes. On any grid, two digits that are never given could swap.
    let fewest = match digits {
        4 => 4,
        6 => 8,
        9 => 17,
        _ => usize::from(digits) - 1,
    };
    if plan.givens.span().most.min(plan.givens.most_possible()) < fewest {
        let cause =
            format!("no plain {digits}×{digits} with fewer than {fewest} givens has exactly one solution");
        return Err(Error::invalid(cause)
            .with_fix(format!("ask for {fewest} or more, or for a variant such as killer")));
    }
    if digits <= 4 && plan.target.floor() > Band::VeryEasy {
        let cause =
            format!("singles solve every plain {digits}×{digits}, so none is {}", plan.target.floor());
        return Err(Error::invalid(cause).with_fix("ask for very-easy, or for size 6 or more"));
    }
    match plan.target.wanted().find(|technique| VARIANT_CODES.contains(technique.code())) {
        Some(technique) => Err(Error::invalid(format!(
            "the technique {technique} works on variant rules, and a classic has none"
        ))
        .with_fix("add a variant")),
        None => Ok(()),
    }
}

fn is_contradictory(plan: &Plan) -> bool {
    if plan.is_plain() && plan.givens.forced.is_empty() {
        return false;
    }
    let (model, limits) = (plan.base.model(), Limits::new().max_nodes(MOST_NODES));
    let watch = limits.start();
    Solver::new(&model, &watch).is_ok_and(|mut solver| {
        let found = solver.search(&model.domains, &Query::up_to(1), &watch);
        found.count == 0 && !found.stopped
    })
}

/// A variant or a rule whose removal ends the contradiction.
fn nearest(request: &Request, plan: &Plan) -> String {
    let variant = request.variants.iter().find(|&variant| {
        let mut fewer = request.clone();
        fewer.variants.retain(|other| other != variant);
        Plan::of(&fewer).is_ok_and(|(plan, _)| !is_contradictory(&plan))
    });
    let rule = || {
        let culprit = (0..plan.base.rules.len()).rev().take(50).find(|&index| {
            let mut fewer = plan.clone();
            fewer.base.rules.remove(index);
            !is_contradictory(&fewer)
        });
        culprit.map(|index| plan.base.rules[index].name())
    };
    variant
        .map(ToString::to_string)
        .or_else(rule)
        .map_or_else(|| "ask for fewer rules".into(), |name| format!("leave out {name}"))
}
