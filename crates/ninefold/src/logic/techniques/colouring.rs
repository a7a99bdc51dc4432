//! Colouring: candidates joined by either-or links split into two colours, of which exactly one is true.

use crate::{
    grid::Digits,
    logic::{
        Candidate, CellSet, Flow, Premise, Reason, Search, State, Step,
        reason::{Cluster, ColourFinding},
    },
};

pub(crate) fn simple(state: &State, search: &mut Search) -> Flow {
    for digit in search.loose_digits(state).iter() {
        clusters(state, Digits::only(digit))
            .iter()
            .try_for_each(|cluster| within(state, search, cluster, false))?;
    }
    Flow::Continue(())
}

pub(crate) fn medusa(state: &State, search: &mut Search) -> Flow {
    clusters(state, state.topology.board.all_digits())
        .iter()
        .try_for_each(|cluster| within(state, search, cluster, true))
}

pub(crate) fn multiple(state: &State, search: &mut Search) -> Flow {
    for digit in search.loose_digits(state).iter() {
        let sides: Vec<_> = clusters(state, Digits::only(digit))
            .into_iter()
            .flat_map(|cluster| [cluster.swapped(), cluster])
            .collect();
        let cells: Vec<CellSet> =
            sides.iter().map(|side| side.colours[0].iter().map(|required| required.cell).collect()).collect();
        let seen: Vec<_> = sides.iter().map(|side| seen_by(state, &side.colours[0], digit)).collect();
        search.spend(sides.len().pow(2) / 4)?;
        // The other colour of side n is side n ^ 1.
        for (one, other) in (0..sides.len()).flat_map(|one| (0..sides.len()).map(move |other| (one, other))) {
            if one / 2 == other / 2 || !seen[one].meets(&cells[other]) {
                continue;
            }
            let (pair, trapped) = ([&sides[one], &sides[other]], &seen[one ^ 1] & &seen[other ^ 1]);
            if seen[one].meets(&cells[other ^ 1]) {
                search
                    .offer(step(search, &pair, ColourFinding::SeesBoth).removing_digit(digit, &cells[one]))?;
            } else if !trapped.is_empty()
                && let Some((near, far)) = clash(state, &pair[0].colours[0], &pair[1].colours[0])
            {
                search.offer(
                    step(search, &pair, ColourFinding::Bridge(near, far)).removing_digit(digit, &trapped),
                )?;
            }
        }
    }
    Flow::Continue(())
}

/// What one cluster shows. Only a Medusa, which is `mixed`, reasons about the other digits of a cell.
fn within(state: &State, search: &mut Search, cluster: &Cluster, mixed: bool) -> Flow {
    if cluster.links.len() < 3 {
        return Flow::Continue(());
    }
    search.spend(cluster.links.len().pow(2))?;
    let excluded = [0, 1].map(|colour| excluded_by(state, &cluster.colours[colour], mixed));
    for (colour, candidates) in cluster.colours.iter().enumerate() {
        let emptied =
            || state.open().iter().find(|&cell| mixed && excluded[colour][cell] == state.candidates(cell));
        let finding =
            clash(state, candidates, candidates).map(|(one, other)| ColourFinding::Clash(one, other));
        if let Some(finding) = finding.or_else(|| emptied().map(ColourFinding::Empties)) {
            let side = if colour == 0 { cluster.clone() } else { cluster.swapped() };
            search.offer(step(search, &[&side], finding).removing(candidates.iter().copied()))?;
        }
    }
    let trapped = |cell: usize| {
        (excluded[0][cell] & excluded[1][cell]).iter().map(move |digit| Candidate { cell, digit })
    };
    let trapped: Vec<_> = state.open().iter().flat_map(trapped).collect();
    if trapped.is_empty() {
        Flow::Continue(())
    } else {
        search.offer(step(search, &[cluster], ColourFinding::Trap).removing(trapped))
    }
}

fn seen_by(state: &State, colour: &[Candidate], digit: u8) -> CellSet {
    colour.iter().fold(CellSet::new(), |seen, required| seen | &state.topology.peers[required.cell])
        & state.places(digit)
}

/// For each cell, the candidates that are false if the colour is true.
fn excluded_by(state: &State, colour: &[Candidate], mixed: bool) -> Vec<Digits> {
    let mut excluded = vec![Digits::NONE; state.topology.board.positions()];
    for &Candidate { cell, digit } in colour {
        state.seeing(digit, [cell]).iter().for_each(|peer| excluded[peer] |= Digits::only(digit));
        if mixed {
            excluded[cell] |= state.candidates(cell) - Digits::only(digit);
        }
    }
    excluded
}

fn clash(state: &State, ones: &[Candidate], others: &[Candidate]) -> Option<(Candidate, Candidate)> {
    let mut pairs = ones.iter().flat_map(|&one| others.iter().map(move |&other| (one, other)));
    pairs.find(|(one, other)| {
        if one.digit == other.digit {
            state.topology.sees(one.cell, other.cell)
        } else {
            one.cell == other.cell
        }
    })
}

fn step(search: &Search, clusters: &[&Cluster], finding: ColourFinding) -> Step {
    let emptied = if let ColourFinding::Empties(cell) = finding { Some(cell) } else { None };
    let mut step =
        search.step(Reason::Colouring { clusters: clusters.iter().copied().cloned().collect(), finding });
    step.premises.extend(clusters.iter().flat_map(|cluster| &cluster.links).map(|&(from, _, house)| {
        match house {
            Some(house) => Premise::Places { house, digits: Digits::only(from.digit) },
            None => Premise::Cell(from.cell),
        }
    }));
    step.given_cells(emptied)
}

/// The clusters among some digits. Links within cells count if there is more than one digit.
fn clusters(state: &State, digits: Digits) -> Vec<Cluster> {
    let mut coloured = vec![Digits::NONE; state.topology.board.positions()];
    let mut is_new = |required: Candidate| {
        let before = coloured[required.cell];
        coloured[required.cell] |= Digits::only(required.digit);
        before != coloured[required.cell]
    };
    let (mut clusters, mut queue, mut links) = (Vec::new(), Vec::new(), Vec::new());
    for seed in
        digits.iter().flat_map(|digit| state.places(digit).iter().map(move |cell| Candidate { cell, digit }))
    {
        queue.clear();
        queue.extend(is_new(seed).then_some((seed, 0)));
        let mut next = 0;
        while let Some(&(from, colour)) = queue.get(next) {
            next += 1;
            for (to, house) in
                partners(state, from).filter(|(to, _)| digits.contains(to.digit) && is_new(*to))
            {
                queue.push((to, 1 - colour));
                links.push((from, to, house));
            }
        }
        if !links.is_empty() {
            let of = |wanted| {
                queue.iter().filter(|(_, colour)| *colour == wanted).map(|(required, _)| *required).collect()
            };
            clusters.push(Cluster { colours: [of(0), of(1)], links: std::mem::take(&mut links) });
        }
    }
    clusters
}

/// The candidates that are true exactly when this one is false.
fn partners<'a>(
    state: &'a State,
    required: Candidate,
) -> impl Iterator<Item = (Candidate, Option<usize>)> + 'a {
    let Candidate { cell, digit } = required;
    let in_houses = state.topology.seats(cell).iter().filter_map(move |seat| {
        let other = Digits(state.seats(seat.house, digit) & !seat.bit).single()?;
        Some((
            Candidate { cell: state.topology.houses[seat.house].cells[usize::from(other - 1)], digit },
            Some(seat.house),
        ))
    });
    in_houses.chain(
        (state.candidates(cell) - Digits::only(digit))
            .single()
            .map(|digit| (Candidate { cell, digit }, None)),
    )
}

impl Cluster {
    fn swapped(&self) -> Self {
        Self { colours: [self.colours[1].clone(), self.colours[0].clone()], links: self.links.clone() }
    }
}
