//! Cardinality: the constraints that count digits, and pigeonhole arguments on the digits of a house.

use super::{
    combinations,
    conclude::{excess, offer, resting_on},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate, Case, Cases, Constraint, Flow, Reason, Search, Split, State,
        constraint::ConstraintKind,
        digit_sets::union,
        highest,
        narrow::narrow,
        reason::{Argument, Finding},
    },
    model::{Pattern, Primitive, Tally},
};

/// The most counting constraints on the same cells that are tried in every combination. By hand: each doubles the
/// time.
const MOST_DEMANDS: usize = 6;
/// The most cases of a constraint whose share of a house's digits is counted. By hand: more finds rarer steps, and
/// takes longer.
const MOST_CASES: usize = 64;

pub(crate) fn constraint(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.topology.of_kind(ConstraintKind::Count), |search, id| {
        combinations::narrowed(state, search, id)?;
        crowded(state, search, id)
    })
}

/// For a skyscraper clue, the numbers of digits that it could see with a candidate placed.
pub(crate) fn skylines_with(state: &State, constraint: &Constraint, supposed: Candidate) -> Option<Digits> {
    let Primitive::Sequence { cells, pattern: Pattern::Skyline { .. } } = &constraint.primitive else {
        return None;
    };
    let option =
        |&cell| if cell == supposed.cell { Digits::only(supposed.digit) } else { state.options(cell) };
    let is_possible = |&seen: &u8| {
        let primitive =
            Primitive::Sequence { cells: cells.clone(), pattern: Pattern::Skyline { seen: seen.into() } };
        narrow(
            &Constraint { primitive, ..constraint.clone() },
            state.topology,
            &mut constraint.cells.iter().map(option).collect::<Vec<_>>(),
        )
    };
    Some(state.topology.board.all_digits().iter().filter(is_possible).collect())
        .filter(|counts: &Digits| !counts.is_empty())
}

/// The digits that a constraint counts, and how many cells must hold one as things stand.
pub(super) fn demand(state: &State, constraint: &Constraint) -> Option<(Digits, usize)> {
    let Primitive::Count { digits, tally, .. } = constraint.primitive else { return None };
    let is_used = || constraint.cells.iter().any(|&cell| (state.options(cell) - digits).is_empty());
    match tally {
        Tally::NoneOrExactly(_) if !is_used() => Some((digits, 0)),
        Tally::AtLeast(count) | Tally::Exactly(count) | Tally::NoneOrExactly(count) => Some((digits, count)),
    }
}

/// Combines the constraint with those of its rule that follow on the same cells, as for a quadruple.
fn crowded(state: &State, search: &mut Search, id: usize) -> Flow {
    let constraints = &state.topology.constraints[id..];
    let (first, mut all) = (&constraints[0], Digits::NONE);
    let same = constraints
        .iter()
        .take(MOST_DEMANDS)
        .take_while(|constraint| constraint.rule == first.rule && constraint.cells == first.cells);
    let is_apart = |&(digits, _): &(Digits, usize)| {
        let is_new = (all & digits).is_empty();
        all |= digits;
        is_new
    };
    let demands: Vec<_> =
        same.map_while(|constraint| demand(state, constraint)).take_while(is_apart).collect();
    for chosen in (3..1u32 << demands.len()).step_by(2) {
        let chosen = Digits(chosen).iter().map(|index| demands[usize::from(index - 1)]);
        let digits = union(chosen.clone().map(|(digits, _)| digits));
        let able = first.cells.iter().copied().filter(|&cell| !(state.options(cell) & digits).is_empty());
        if chosen.clone().all(|(_, count)| count > 0)
            && able.clone().count() == chosen.map(|(_, count)| count).sum::<usize>()
        {
            let cells: Vec<_> = able.collect();
            let lost = excess(state, &cells, std::iter::repeat(digits));
            offer(state, search, id, lost, || Finding::Crowded { digits, cells })?;
        }
    }
    Flow::Continue(())
}

/// Odd and even digits, low and high ones, and the thirds.
pub(crate) fn classes(state: &State, search: &mut Search) -> Flow {
    let (count, all) = (state.topology.board.digits(), state.topology.board.all_digits());
    let (odd, low, high) =
        (all & Digits(0x5555_5555), Digits::up_to(count / 2), all - Digits::up_to(count.div_ceil(2)));
    let (bottom, top) = (Digits::up_to(count / 3), all - Digits::up_to(count - count / 3));
    let classes = [odd, all - odd, low, high, bottom, all - bottom - top, top];
    used_up(state, search, |missing| classes.iter().map(|&class| class & missing).collect())
}

/// Any two or three digits.
pub(crate) fn sets(state: &State, search: &mut Search) -> Flow {
    used_up(state, search, |missing| {
        let above = |set: Digits| {
            (missing - Digits::up_to(highest(set))).iter().map(move |digit| set | Digits::only(digit))
        };
        let pairs = missing.iter().map(Digits::only).flat_map(above);
        pairs.clone().chain(pairs.flat_map(above).filter(|_| missing.len() <= 9)).collect()
    })
}

/// Looks for houses whose constraints and cells need all the digits of a set, which `sets` picks from those missing.
fn used_up(state: &State, search: &mut Search, sets: impl Fn(Digits) -> Vec<Digits>) -> Flow {
    let topology = state.topology;
    if topology.constraints.is_empty() {
        return Flow::Continue(());
    }
    let ids = search.undecided(state, topology.stated_ids(), MOST_CASES);
    let mut shares: Vec<Vec<Share>> = topology.houses.iter().map(|_| Vec::new()).collect();
    for (id, cases) in &ids {
        for house in state.topology.houses_sharing(&cases.cells) {
            shares[house].extend(Share::of(state, *id, cases, house));
        }
    }
    for (house, shares) in shares.iter().enumerate().filter(|(_, shares)| !shares.is_empty()) {
        let sets = sets(state.missing(house));
        search.spend(sets.len() * shares.len())?;
        for digits in sets.into_iter().filter(|digits| digits.len() > 1) {
            use_up(state, search, house, shares, digits)?;
        }
    }
    Flow::Continue(())
}

/// The empty cells that a constraint has in one house.
struct Share {
    id: usize,
    seats: Digits,
    /// For each case, the digits that it surely has in those cells.
    sets: Vec<Digits>,
}

impl Share {
    fn of(state: &State, id: usize, cases: &Cases, house: usize) -> Option<Self> {
        let seat = |cell| {
            (1..)
                .zip(&state.topology.houses[house].cells)
                .find(|&(_, &own)| own == cell && state.value(cell) == 0)
        };
        let seats: Vec<Option<u8>> = cases.cells.iter().map(|&cell| Some(seat(cell)?.0)).collect();
        let within = |case: Case| {
            let on_side =
                |inside| case.options.iter().zip(&seats).filter(move |(_, seat)| seat.is_some() == inside);
            if cases.split == Split::Combination {
                case.required - union(on_side(false).map(|(&options, _)| options))
            } else {
                on_side(true).filter_map(|(options, _)| options.single()).collect()
            }
        };
        let sets: Vec<_> = cases.iter().map(within).collect();
        (!sets.contains(&Digits::NONE)).then(|| Self {
            id,
            seats: seats.iter().flatten().copied().collect(),
            sets,
        })
    }
}

fn use_up(state: &State, search: &mut Search, house: usize, shares: &[Share], digits: Digits) -> Flow {
    let unit = &state.topology.houses[house];
    let own: Digits = (1..)
        .zip(&unit.cells)
        .filter(|&(_, &cell)| state.value(cell) == 0 && (state.candidates(cell) - digits).is_empty())
        .map(|(seat, _)| seat)
        .collect();
    let (mut taken, mut ids) = (Digits::NONE, Vec::new());
    for share in shares {
        let least = share.sets.iter().map(|&set| (set & digits).len()).min().unwrap_or(0);
        if least > (share.seats & own).len() && (share.seats & taken).is_empty() {
            taken |= share.seats;
            ids.push((share.id, least));
        }
    }
    if ids.is_empty()
        || ids.iter().map(|&(_, least)| least).sum::<usize>() + (own - taken).len() != digits.len()
    {
        return Flow::Continue(());
    }
    let others = unit.cells_at((state.topology.board.all_digits() - taken - own).0);
    let lost: Vec<_> = others
        .flat_map(|cell| (state.candidates(cell) & digits).iter().map(move |digit| Candidate { cell, digit }))
        .collect();
    if lost.is_empty() {
        return Flow::Continue(());
    }
    let cells: Vec<_> = unit.cells_at((own - taken).0).collect();
    let argument = Argument::UsedUp { house, digits, cells: cells.clone(), shares: ids.clone() };
    let step = search.step(Reason::Variant(argument)).removing(lost).given_cells(cells);
    search.offer(ids.iter().fold(step, |step, &(id, _)| resting_on(step, state, id)))
}
