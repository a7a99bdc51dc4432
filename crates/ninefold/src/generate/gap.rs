//! The objective function of the generator's local search: how far a puzzle is from the request.

use super::{
    flow,
    plan::{Difficulty, Issues, Plan, Target},
};
use crate::{
    grade::{Grade, Severity},
    logic::{Band, Needs, Route, Step, Technique, Topology},
};

/// The kinds of miss, from the least to the most serious. A puzzle is judged by its worst alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    Nothing,
    /// The request is met, but with an avoidable flaw, such as a spike, a redundant rule, a time outside the level's, or
    /// givens that clues might replace.
    Blemish,
    Issues,
    /// The difficulty is too low, or a technique is not even an alternative.
    Card,
    /// Something can be removed from what should be minimal.
    Spare,
    FewGivens,
    ManyGivens,
    Technique,
    TooEasy,
    TooHard,
    Clues,
    /// Logic does not finish it within the band.
    Unsolved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub miss: Miss,
    pub size: usize,
    pub band: Option<Band>,
    pub givens: usize,
    /// Whether the solve takes longer than its level should, or less long.
    pub is_long: bool,
    pub is_short: bool,
}

/// A miss and its size.
pub(super) type Shortfall = Option<(Miss, usize)>;

/// The size of a miss by one band or one technique. Hard steps on the route are subtracted from it, which gives the
/// search a gradient between bands. It and the weights of those steps are set by hand.
const WHOLE_STEP: usize = 1000;

/// The weights of blemishes, where one that the card names is a [`WHOLE_STEP`]. They are set by hand.
const PER_PERCENT_OF_TIME: usize = 12;
const OFF_TIME: usize = 20 * WHOLE_STEP;
pub(super) const FIRST_GIVEN: usize = 1200;
pub(super) const PER_GIVEN: usize = 300;
const FEW_HARD_STEPS: usize = 150;
const NO_BREAK_IN: usize = 200;
const PER_STEP_OF_GRIND: usize = 10;

impl Gap {
    pub fn new(shortfall: Shortfall, band: Option<Band>, givens: usize) -> Self {
        let (miss, size) = shortfall.unwrap_or((Miss::Nothing, 0));
        Self { miss, size, band, givens, is_long: false, is_short: false }
    }

    /// Adds flaws of this weight, unless there is worse.
    pub fn blemished(self, weight: usize) -> Self {
        if self.miss > Miss::Blemish || weight == 0 {
            return self;
        }
        Self { miss: Miss::Blemish, size: self.size + weight, ..self }
    }

    pub fn is_no_worse_than(self, other: Self) -> bool {
        (self.miss, self.size) <= (other.miss, other.size)
    }

    /// What was reached, and what to ask for instead.
    pub fn words(self) -> (String, &'static str) {
        let (fault, fix) = match self.miss {
            Miss::Nothing | Miss::Blemish => ("was not finished", "allow more time"),
            Miss::Issues => (
                "failed a publishing check",
                "ask for another band, or turn the check off in a spec's \"quality\"",
            ),
            Miss::Card => ("missed the difficulty or a technique", "widen the target"),
            Miss::Spare => ("was not minimal", "drop that demand, or allow a higher band"),
            Miss::FewGivens => ("missed the rest of the request with more givens", "ask for fewer givens"),
            Miss::ManyGivens => ("had too many givens", "allow that many"),
            Miss::Technique => {
                ("did not use the techniques as asked", "ask for one that is common in this variant")
            }
            Miss::TooEasy => ("was too easy", "ask for that band"),
            Miss::TooHard => ("was too hard", "widen the target, or allow more givens"),
            Miss::Clues => ("had the wrong number of clues", "ask for fewer or smaller ones"),
            Miss::Unsolved => {
                ("had several solutions or was too hard", "allow more givens or clues, or a higher band")
            }
        };
        let band = self.band.map_or(String::new(), |band| format!(" and the band {band}"));
        (format!("the closest, with {} givens{band}, {fault}", self.givens), fix)
    }
}

/// Judges a route, and then the part of it in each area.
pub(super) fn of_steps(target: &Target, steps: &[Step]) -> Shortfall {
    let lacking = target.hard_steps.saturating_sub(hard_steps(steps));
    let whole = of_techniques(target, steps.iter().map(|step| step.technique))
        .or((lacking > 0).then_some((Miss::TooEasy, 0)));
    let areas = target.areas.iter().map(|(cells, target)| {
        let is_inside = |step: &&Step| {
            step.placement.iter().chain(&step.eliminations).any(|found| cells.contains(found.cell))
        };
        of_techniques(target, steps.iter().filter(is_inside).map(|step| step.technique))
    });
    areas.fold(whole, Ord::max)
}

fn hard_steps(steps: &[Step]) -> usize {
    steps.iter().filter(|step| step.technique.band() >= Band::Hard).count()
}

/// The weight of a time that is so many per cent outside its level's. Givens are the lesser flaw.
pub(super) fn of_time(plan: &Plan, excess: isize) -> usize {
    PER_PERCENT_OF_TIME * excess.unsigned_abs()
        + if excess != 0 && plan.places_clues() { OFF_TIME } else { 0 }
}

/// The weight of the flaws in the shape of a solve.
pub(super) fn of_flow(plan: &Plan, route: &Route, topology: &Topology) -> usize {
    let has_few = plan.target.hard_steps > 0 && hard_steps(&route.steps) <= plan.target.hard_steps;
    let mut weight = FEW_HARD_STEPS * usize::from(has_few);
    if plan.places_clues() && route.band() >= Band::Medium && (plan.level.is_some() || plan.is_composed) {
        weight += NO_BREAK_IN * usize::from(!flow::has_break_in(route, topology));
        weight += PER_STEP_OF_GRIND * flow::grind(route);
    }
    weight
}

/// Judges what can be told without a route. It knows nothing of singles or of how often a technique is used.
pub(super) fn of_needs(target: &Target, needs: Needs) -> Shortfall {
    let shortfall = of_techniques(target, needs.techniques().collect::<Vec<_>>().into_iter());
    let is_certain = target.uses.is_empty() && !target.codes.iter().any(|code| code.is_single());
    shortfall.filter(|&(miss, _)| miss != Miss::Technique || is_certain)
}

fn of_techniques(target: &Target, techniques: impl Iterator<Item = Technique> + Clone) -> Shortfall {
    let band = techniques.clone().map(|technique| technique.band()).max().unwrap_or(Band::VeryEasy);
    let ceiling = target.ceiling();
    let too_hard =
        techniques.clone().filter(|&technique| target.forbids(technique) || technique.band() > ceiling);
    if let count @ 1.. = too_hard.count() {
        return Some((Miss::TooHard, count));
    }
    let weight = |band: Band| {
        techniques.clone().map(|technique| technique.band().min(band).index().pow(2)).sum::<usize>()
    };
    let wanted =
        target.bands.iter().copied().find(|&wanted| wanted >= band).unwrap_or(band).max(target.floor());
    if band < wanted {
        return Some((
            Miss::TooEasy,
            (wanted.index() - band.index()) * WHOLE_STEP - weight(band).min(WHOLE_STEP - 1),
        ));
    }
    let uses = |wanted| techniques.clone().filter(|&technique| technique == wanted).count();
    let absent = target.codes.iter().filter(|&&code| target.strict && uses(code) == 0).count();
    let miscounted: usize =
        target.uses.iter().map(|&(technique, wanted)| uses(technique).abs_diff(wanted).min(WHOLE_STEP)).sum();
    // Rewards hard steps, since the later techniques of the table turn up only in solves that have many.
    (absent + miscounted > 0).then(|| {
        (Miss::Technique, (absent + miscounted) * WHOLE_STEP - weight(wanted).min(12 * wanted.index().pow(2)))
    })
}

pub(super) fn of_givens(plan: &Plan, givens: usize) -> Shortfall {
    match plan.givens.span().nearest(givens) {
        nearest if nearest < givens => Some((Miss::ManyGivens, givens - nearest)),
        nearest => (nearest > givens).then(|| (Miss::FewGivens, nearest - givens)),
    }
}

/// Judges what only the whole grade card shows. Unless the request lists its issues, a variant may have none of
/// severity `reject`.
pub(super) fn of_card(plan: &Plan, card: &Grade) -> Shortfall {
    let target = &plan.target;
    let (low, high) = match target.difficulty {
        Some(Difficulty::Between(low, high)) => (low, high),
        _ => (0.0, f64::INFINITY),
    };
    let excess = (card.difficulty - high).max(target.minutes.map_or(0.0, |most| card.time - most));
    if excess > 0.0 {
        return Some((Miss::TooHard, (100.0 * excess) as usize));
    }
    let is_named = |code| {
        card.contains.iter().any(|usage| usage.technique == code || usage.alternatives.contains(&code))
    };
    let absent = target.codes.iter().filter(|&&code| !is_named(code)).count();
    if absent > 0 || card.difficulty < low {
        return Some((Miss::Card, absent * WHOLE_STEP + (100.0 * (low - card.difficulty).max(0.0)) as usize));
    }
    let hard_steps: usize =
        card.contains.iter().filter(|usage| !usage.technique.is_single()).map(|usage| usage.uses).sum();
    let misses = card.issues.iter().filter_map(|issue| {
        let rejects = issue.severity == Severity::Reject;
        let is_barred = match &target.issues {
            Some(Issues::Only(allowed)) => !allowed.iter().any(|code| code == issue.code),
            Some(Issues::NoReject) => rejects,
            None => rejects && !plan.is_plain(),
        };
        let is_blemish =
            ["spike", "redundant", "barely_used"].contains(&issue.code) && target.issues.is_none();
        if is_barred { Some(Miss::Issues) } else { is_blemish.then_some(Miss::Blemish) }
    });
    let nearness = if card.issues.iter().any(|issue| issue.code == "spike") {
        hard_steps.min(WHOLE_STEP - 1)
    } else {
        0
    };
    Some((misses.clone().max()?, misses.count() * WHOLE_STEP - nearness))
}
