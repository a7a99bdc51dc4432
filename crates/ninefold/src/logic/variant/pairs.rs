//! Arc consistency on pair constraints, and the bounds and digit classes that run along lines of them.

use super::conclude::{excess, offer, step_from};
use crate::{
    grid::Digits,
    logic::{
        Candidate, ConstraintRef, Flow, Line, Premise, Search, State,
        constraint::{ConstraintKind, table_of},
        digit_sets::union,
        highest, lowest,
        reason::Finding,
    },
    model::PairTable,
};

/// Dots, letters, signs and negative rules.
pub(crate) fn pair(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.topology.of_kind(ConstraintKind::Pair), |search, id| {
        let constraint = &state.topology.constraints[id];
        if let Some(gap) = table_of(constraint).and_then(|table| rise_of(table)) {
            rise(state, search, id, gap)?;
        }
        partners(state, search, id)
    })
}

pub(crate) fn line_bounds(state: &State, search: &mut Search) -> Flow {
    each_line(state, search, |search, id, line| {
        rise_of(&line.table).map_or(Flow::Continue(()), |gap| rise(state, search, id, gap))
    })
}

pub(crate) fn line_classes(state: &State, search: &mut Search) -> Flow {
    each_line(state, search, |search, id, line| {
        let Some([one, other]) = classes_of(&line.table) else { return cycle(state, search, id, line) };
        let known = line.cells.iter().enumerate().find_map(|(at, &cell)| {
            let is_of = |classes: &[Digits; 2]| (state.options(cell) & classes[1]).is_empty();
            Some((at, [[one, other], [other, one]].into_iter().find(is_of)?))
        });
        let Some((start, classes)) = known else { return Flow::Continue(()) };
        let lost = excess(state, &line.cells, (start..).map(|distance| classes[distance % 2]));
        offer(state, search, id, lost, || Finding::Alternation { anchor: line.cells[start], classes })
    })
}

/// On an entropic or modular line, cells a whole period apart draw on the same group of digits.
fn cycle(state: &State, search: &mut Search, id: usize, line: &Line) -> Flow {
    let Some(groups) = groups_of(line) else { return Flow::Continue(()) };
    let period = groups.len();
    for (at, &anchor) in line.cells.iter().enumerate() {
        let digits =
            union(groups.iter().copied().filter(|&group| !(group & state.options(anchor)).is_empty()));
        let in_step: Vec<_> = line.cells[at % period..]
            .iter()
            .copied()
            .step_by(period)
            .filter(|&cell| cell != anchor)
            .collect();
        let lost = excess(state, &in_step, std::iter::repeat(digits));
        offer(state, search, id, lost, || Finding::Cycle { anchor, period, digits })?;
    }
    Flow::Continue(())
}

/// The n groups into which the line splits the digits, if any n cells in a row must take one digit from each.
fn groups_of(line: &Line) -> Option<Vec<Digits>> {
    let usable = union(line.table.seconds.iter().copied());
    let mut groups: Vec<_> =
        usable.iter().map(|digit| usable - line.table.seconds[usize::from(digit - 1)]).collect();
    let is_own = usable.iter().zip(&groups).all(|(digit, group)| group.contains(digit));
    groups.sort();
    groups.dedup();
    let is_partition = is_own && groups.iter().map(|group| group.len()).sum::<usize>() == usable.len();
    let is_cyclic = is_partition && groups.len() > 2 && line.table.seconds == line.table.firsts;
    (is_cyclic && line.reach + 1 >= groups.len()).then_some(groups)
}

pub(crate) fn line_scan(state: &State, search: &mut Search) -> Flow {
    let pairs = state.topology.of_kind(ConstraintKind::PairOnLine);
    search.each_changed(state, pairs, |search, id| partners(state, search, id))?;
    each_line(state, search, |search, id, line| {
        for cells in line.cells.windows(3).filter(|cells| state.topology.sees(cells[0], cells[2])) {
            let is_squeezed = |&digit: &u8| {
                let before = line.table.firsts[usize::from(digit - 1)] & state.options(cells[0]);
                let after = line.table.seconds[usize::from(digit - 1)] & state.options(cells[2]);
                before == after && before.len() == 1
            };
            let lost = state.candidates(cells[1]).iter().filter(is_squeezed);
            let lost = lost.map(|digit| Candidate { cell: cells[1], digit }).collect();
            offer(state, search, id, lost, || Finding::Squeeze)?;
        }
        Flow::Continue(())
    })
}

fn each_line(state: &State, search: &mut Search, look: impl Fn(&mut Search, usize, &Line) -> Flow) -> Flow {
    search.each_changed(state, state.topology.lines(), |search, id| match state.topology.lookup(id) {
        ConstraintRef::Line(line) => look(search, id, line),
        ConstraintRef::Stated(_) | ConstraintRef::Total(_) => Flow::Continue(()),
    })
}

/// Removes the candidates of one cell of a pair that nothing in the other goes with.
fn partners(state: &State, search: &mut Search, id: usize) -> Flow {
    let constraint = &state.topology.constraints[id];
    let Some(table) = table_of(constraint) else { return Flow::Continue(()) };
    for source in [1, 0] {
        let (cell, other) = (constraint.cells[1 - source], constraint.cells[source]);
        let supported = table.supported(source, state.options(other), constraint.distinct);
        let lost = (state.candidates(cell) - supported).iter().map(|digit| Candidate { cell, digit });
        offer(state, search, id, lost.collect(), || Finding::NoPartner { other })?;
    }
    Flow::Continue(())
}

/// If the table only asks the second digit to be larger (1) or no smaller (0), that least gap.
pub(crate) fn rise_of(table: &PairTable) -> Option<u8> {
    let all = Digits::up_to(table.seconds.len() as u8);
    let rises_by =
        |&gap: &u8| (0..).zip(&table.seconds).all(|(below, &set)| set == all - Digits::up_to(below + gap));
    [1, 0].into_iter().find(rises_by)
}

/// Carries lower bounds up the constraint's cells, and upper bounds down.
fn rise(state: &State, search: &mut Search, id: usize, gap: u8) -> Flow {
    let (topology, cells) = (state.topology, state.topology.lookup(id).cells());
    for upward in [true, false] {
        let mut bounds: Vec<Candidate> = Vec::new();
        let mut lost = Vec::new();
        for at in 0..cells.len() {
            let cell = cells[if upward { at } else { cells.len() - 1 - at }];
            let beyond = bounds.last().map_or(Digits::NONE, |last| {
                let gap = gap.max(topology.sees(last.cell, cell).into());
                if upward {
                    Digits::up_to(last.digit + gap - 1)
                } else {
                    Digits(u32::MAX) - Digits::up_to(last.digit - gap)
                }
            });
            let (left, gone) = (state.options(cell) - beyond, state.candidates(cell) & beyond);
            if left.is_empty() || gone.is_empty() && !lost.is_empty() {
                break;
            } else if gone.is_empty() {
                bounds.clear();
            }
            lost.extend(gone.iter().map(|digit| Candidate { cell, digit }));
            bounds.push(Candidate { cell, digit: if upward { lowest(left) } else { highest(left) } });
        }
        if !lost.is_empty() {
            let used: Vec<_> = bounds.iter().map(|bound| bound.cell).collect();
            let mut step = step_from(state, search, id, Finding::Rise { bounds, upward, may_stay: gap == 0 });
            step.premises.retain(|premise| !matches!(premise, Premise::Cell(cell) if !used.contains(cell)));
            search.offer(step.removing(lost))?;
        }
    }
    Flow::Continue(())
}

/// The two classes of digits, if the table always pairs one of each.
fn classes_of(table: &PairTable) -> Option<[Digits; 2]> {
    let partners = |digits: Digits| union(digits.iter().map(|digit| table.seconds[usize::from(digit - 1)]));
    let usable = union(table.seconds.iter().copied());
    let mut class = Digits::only(usable.iter().next().filter(|_| table.seconds == table.firsts)?);
    while partners(partners(class)) != class {
        class = partners(partners(class));
    }
    (partners(class) == usable - class).then_some([class, usable - class])
}
