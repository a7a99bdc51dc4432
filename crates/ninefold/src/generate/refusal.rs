//! Refuses at once the requests that are known to be impossible, and names the nearest that is not.

use ninefold_solver::{
    limits::Limits,
    search::{Query, Solver},
};

use super::{
    Request,
    clues::{Occupancy, read_off, sites, sketch},
    effort::Effort,
    plan::Plan,
    setter,
};
use crate::{
    check,
    error::{Error, Result},
    explain::Example,
    logic::Band,
    random::Random,
    rules::Rule,
};

/// The search for a contradiction gives up here, and leaves the rest to the generator's own bound. Set by
/// hand: it trades a quick start against refusing more impossible requests at once.
const MOST_NODES: u64 = 20_000;

/// On boards with more digits, every band is within reach.
const MOST_DIGITS_TO_TRY: u8 = 6;

/// The techniques that read one kind of clue, with the named variants that have it.
const ONLY_IN: [(&str, &[&str]); 8] = [
    ("RNB", &["renban"]),
    ("SWC", &["sandwich"]),
    ("XSC", &["xsum"]),
    ("SKC", &["skyscraper"]),
    ("OCL", &["sandwich", "xsum", "skyscraper"]),
    ("HVR", &["doublers", "yin-yang", "chaos"]),
    ("CON", &["yin-yang", "chaos"]),
    ("CHA", &["chaos"]),
];

/// The plan and its fingerprint, unless the request cannot be met.
pub(super) fn checked_plan(request: &Request) -> Result<(Plan, String)> {
    let (plan, fingerprint) = Plan::of(request)?;
    if plan.is_plain() {
        check_plain(&plan)?;
    }
    if request.spec.is_none() {
        check_offer(request, &plan)?;
    }
    check_templates(&plan)?;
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

/// Refuses the named requests that no puzzle meets, or that would take minutes.
fn check_offer(request: &Request, plan: &Plan) -> Result<()> {
    let (digits, target) = (plan.base.board.digits(), &plan.target);
    for variant in &request.variants {
        if target.ceiling() < variant.lowest_band() {
            return Err(Error::invalid(format!("no {variant} puzzle is {}", target.ceiling()))
                .with_fix(format!("ask for {} or above", variant.lowest_band())));
        }
        if request.variants.len() == 1 && target.floor() > variant.highest_band() {
            return Err(Error::unsupported(format!("{variant} alone is not made at {}", target.floor()))
                .with_fix(format!("ask for {}, or add a variant such as killer", variant.highest_band())));
        }
        let (most_digits, most_cells) = variant.largest_board();
        if digits > most_digits || plan.cells() > most_cells {
            return Err(Error::unsupported(format!("{variant} is not made on a board this large"))
                .with_fix(format!("use one grid of size {most_digits} or less")));
        }
    }
    for (code, names) in ONLY_IN {
        let is_wanted = target.wanted().any(|technique| technique.code() == code);
        if is_wanted && !request.variants.iter().any(|variant| names.contains(&variant.name())) {
            return Err(Error::invalid(format!("the technique {code} reads clues that this request lacks"))
                .with_fix(format!("add the variant {}", names[0])));
        }
    }
    let highest = match digits {
        ..=12 => Band::Extreme,
        13..=16 => Band::Hard,
        _ => Band::Easy,
    };
    if target.floor() > highest {
        return Err(Error::unsupported(format!("this {digits}×{digits} is not made at {}", target.floor()))
            .with_fix(format!(
                "ask for {highest} or below, or state the request as a spec, which may take minutes"
            )));
    }
    if plan.has_mirrored_twins && plan.givens.span().most == 0 {
        return Err(Error::invalid(
            "the mirror image of a solution obeys these symmetric clues too, so one solution needs givens",
        )
        .with_fix("allow some, leave out the symmetry, or add a variant such as arrow"));
    }
    if plan.givens.span().most < plan.needed_givens() {
        return Err(Error::invalid(
            "these clues stay true if the digits are renamed, so one solution needs givens",
        )
        .with_fix("allow some, or add a variant such as kropki"));
    }
    if plan.givens.span().most == 0 && target.ceiling() == Band::VeryEasy {
        return Err(Error::invalid("a very easy puzzle needs a given to start from")
            .with_fix("allow some, or ask for easy"));
    }
    Ok(())
}

/// Which levels a small board has depends on its variant and on the logic, so quick trial runs find out.
pub(super) fn check_small_board(request: &Request, plan: &Plan) -> Result<()> {
    let (digits, limits) = (plan.base.board.digits(), Limits::new());
    let watch = limits.start();
    let is_made = |plan: &Plan| {
        (0..2).all(|seed| setter::set(plan, Random::new(seed), Effort::new(plan, &watch).for_trial()).is_ok())
    };
    // A technique or a number of givens may be rare, and worth a whole run.
    if digits > MOST_DIGITS_TO_TRY || request.technique.is_some() || request.givens.is_some() || is_made(plan)
    {
        return Ok(());
    }
    // The higher bands fail slowly, so they are not tried for the fix.
    let others = [Band::Easy, Band::VeryEasy].into_iter().filter(|&band| Some(band) != request.band);
    let works =
        |band: &Band| checked_plan(&request.clone().band(*band)).is_ok_and(|(plan, _)| is_made(&plan));
    let fix = match others.clone().find(works) {
        Some(band) => format!("ask for {band}, or for a larger size"),
        None => "ask for a larger size".into(),
    };
    Err(Error::invalid(format!("a {digits}×{digits} is too small for this request")).with_fix(fix))
}

/// Refuses a template whose clues cannot read the cell values.
fn check_templates(plan: &Plan) -> Result<()> {
    let (board, mut random) = (&plan.base.board, Random::new(0));
    for template in plan.templates.iter().filter(|template| template.setting.has_values()) {
        let sites = sites(template, board);
        let mut sample = || {
            let mut digits = Vec::from_iter((1..=board.digits()).cycle().take(board.positions()));
            digits.chunks_mut(board.digits().into()).for_each(|row| random.shuffle(row));
            let start = *random.pick(&template.area)?;
            let shape = random.pick(&sites).cloned();
            let shape =
                shape.or_else(|| sketch(template, start, board, &Occupancy::default(), &mut random))?;
            read_off(template, &shape, board, &digits, &mut random)
        };
        if let Some(Err(error)) = (0..100).find_map(|_| sample()).map(|clue| template.setting.restated(clue))
        {
            return Err(error.with_fix("use clues that can, such as cages, arrows, thermometers or dots"));
        }
    }
    Ok(())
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
    match plan.target.wanted().find(|&technique| Example::needs_variant(technique)) {
        Some(technique) => Err(Error::invalid(format!(
            "the technique {technique} works on variant rules, and a classic has none"
        ))
        .with_fix("add a variant")),
        None => Ok(()),
    }
}

fn is_contradictory(plan: &Plan) -> bool {
    let is_one_grid = matches!(plan.base.rules[..], [Rule::Grid(_) | Rule::Chaos(_)]);
    if is_one_grid && plan.base.candidates.is_empty() && plan.givens.forced.is_empty() {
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
