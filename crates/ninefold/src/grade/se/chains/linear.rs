//! Alternating inference chains (AICs) and cycles, by breadth-first search of the position's static implication
//! graph.

use super::{
    Work,
    findings::{Findings, Kind, Proof, Rank, extend_signature},
};
use crate::grade::se::{
    board::{Board, LITERALS, Literal, Tenths},
    geometry::{Cells, groups_of, member, peers, sole},
};

pub(super) fn search(board: &Board, findings: &mut Findings, work: &mut Work) {
    let mut mixed = Links::new(board, Kind::Mixed);
    // Whatever any chain or cycle removes, a mixed forcing chain removes too.
    let provable: Vec<Literal> = board
        .candidates()
        .flat_map(|candidate| [Literal::removed(candidate), Literal::placed(candidate)])
        .filter(|&literal| {
            findings.may_hold(literal)
                && mixed.path(literal.opposite(), literal, |_| true, |_| true, work).is_some()
        })
        .collect();
    if provable.is_empty() {
        return;
    }
    for mut links in [Links::new(board, Kind::OneDigit), Links::new(board, Kind::Pairs), mixed] {
        let mut provable = provable.iter().peekable();
        for candidate in board.candidates() {
            links.cycle(board, candidate, findings, work);
            while let Some(&literal) = provable.next_if(|literal| literal.candidate() == candidate) {
                links.forcing_chain(literal, findings, work);
            }
        }
    }
}

/// A literal that follows from another, and the group that makes it so.
#[derive(Clone, Copy)]
struct Link {
    literal: Literal,
    group: u16,
}

/// The implications that one kind of chain may use, with room for a breadth-first search over them.
struct Links {
    kind: Kind,
    /// What literal `i` implies is at `starts[i]..starts[i + 1]` in `links`.
    starts: Vec<u16>,
    links: Vec<Link>,
    reached_in: Vec<u16>,
    searches: u16,
    /// The links followed, each with the place in this list of the one before.
    queue: Vec<(Link, u16)>,
}

impl Links {
    fn new(board: &Board, kind: Kind) -> Self {
        // Of a candidate's four groups, those with strong links and those with weak ones.
        let (strong, weak) = match kind {
            Kind::OneDigit => (1..4, 1..4),
            Kind::Pairs => (0..1, 1..4),
            _ => (0..4, 0..4),
        };
        let (mut starts, mut links) = (Vec::with_capacity(LITERALS + 1), Vec::with_capacity(LITERALS));
        for candidate in board.candidates() {
            let groups = groups_of(candidate);
            starts.resize(Literal::removed(candidate).index() + 1, links.len() as u16);
            for &(group, slot) in &groups[strong.clone()] {
                let other = sole(board.slots(group) & !slot).map(|slot| Literal::placed(member(group, slot)));
                links.extend(other.map(|literal| Link { literal, group: group as u16 }));
            }
            starts.push(links.len() as u16);
            for &(group, slot) in &groups[weak.clone()] {
                let rivals = board.members(group, !slot).map(Literal::removed);
                links.extend(rivals.map(|literal| Link { literal, group: group as u16 }));
            }
        }
        starts.resize(LITERALS + 1, links.len() as u16);
        Self { kind, starts, links, reached_in: vec![0; LITERALS], searches: 0, queue: Vec::new() }
    }

    fn implied_by(&self, literal: Literal) -> std::ops::Range<usize> {
        self.starts[literal.index()].into()..self.starts[literal.index() + 1].into()
    }

    /// The shortest `useful` path of three or more links, from its end backwards. The search ends at the first
    /// length that is not `admitted`.
    fn path(
        &mut self,
        from: Literal,
        to: Literal,
        admitted: impl Fn(u32) -> bool,
        useful: impl Fn(&[Link]) -> bool,
        work: &mut Work,
    ) -> Option<Vec<Link>> {
        // A placement at either end needs a strong link.
        if self.implied_by(from).is_empty() || self.implied_by(to.opposite()).is_empty() {
            return None;
        }
        self.searches += 1;
        self.reached_in[from.index()] = self.searches;
        self.queue.clear();
        self.queue.push((Link { literal: from, group: 0 }, 0));
        let (mut wave, mut length) = (0..1, 1);
        while !wave.is_empty() && admitted(length) {
            work.spend(wave.len());
            for at in wave.clone() {
                for link in self.implied_by(self.queue[at].0.literal) {
                    let link = self.links[link];
                    if link.literal == to && length >= 3 {
                        let path: Vec<_> = [link].into_iter().chain(self.back_from(at)).collect();
                        work.spend(path.len());
                        if useful(&path) {
                            return Some(path);
                        }
                    }
                    let is_new = self.reached_in[link.literal.index()] != self.searches;
                    if !self.implied_by(link.literal).is_empty()
                        && (is_new || from == to && self.closes(at, link.literal, to))
                    {
                        self.reached_in[link.literal.index()] = self.searches;
                        self.queue.push((link, at as u16));
                    }
                }
            }
            (wave, length) = (wave.end..self.queue.len(), length + 1);
        }
        None
    }

    /// The links that led to a place in the queue, last first.
    fn back_from(&self, at: usize) -> impl Iterator<Item = Link> {
        let places = std::iter::successors(Some(at), |&at| Some(self.queue[at].1.into()));
        places.take_while(|&at| at != 0).map(|at| self.queue[at].0)
    }

    /// Whether `literal`, coming after a place in the queue, leads back to `start`. The last literal of a cycle
    /// also follows from its start directly, so it must be open to a second visit.
    fn closes(&self, at: usize, literal: Literal, start: Literal) -> bool {
        !literal.is_placement()
            && self.links[self.implied_by(literal)].iter().any(|link| link.literal == start)
            && self.back_from(at).all(|link| link.literal != literal)
    }

    /// Proves `literal` by a chain that leads to it from its own opposite.
    fn forcing_chain(&mut self, literal: Literal, findings: &mut Findings, work: &mut Work) {
        let (kind, base) = match self.kind {
            Kind::Pairs => return,
            Kind::OneDigit => (self.kind, 66),
            _ => (self.kind, 70),
        };
        let admitted = |links| findings.wants(literal, Rank::new(base, links + 1, kind));
        if let Some(path) = self.path(literal.opposite(), literal, admitted, |_| true, work) {
            findings.offer(proof(Rank::new(base, path.len() as u32 + 1, kind), vec![literal], &path));
        }
    }

    /// Offers the shortest cycle through `start` that removes something.
    fn cycle(&mut self, board: &Board, start: usize, findings: &mut Findings, work: &mut Work) {
        let kind = self.kind;
        let base: Tenths = if kind == Kind::Mixed { 70 } else { 65 };
        let start = Literal::placed(start);
        let admitted = |links| findings.admits(Rank::new(base, links, kind));
        let removes = |path: &[Link]| !eliminations(board, path).is_empty();
        if let Some(path) = self.path(start, start, admitted, removes, work) {
            findings.offer(proof(
                Rank::new(base, path.len() as u32, kind),
                eliminations(board, &path),
                &path,
            ));
        }
    }
}

/// The eliminations of a cycle. Either all the candidates that it places are true or all those that it removes are,
/// so a candidate off the cycle that sees one of each is false.
fn eliminations(board: &Board, cycle: &[Link]) -> Vec<Literal> {
    let (mut on_cycle, mut seen): (Cells, [[Cells; 2]; 9]) = (0, [[0; 2]; 9]);
    for Link { literal, .. } in cycle {
        let (cell, digit) = (literal.candidate() / 9, literal.candidate() % 9);
        on_cycle |= 1 << cell;
        seen[digit][usize::from(literal.is_placement())] |= peers(cell);
    }
    let of_digit = |digit: usize| board.removals(seen[digit][0] & seen[digit][1] & !on_cycle, 1 << digit);
    (0..9).flat_map(of_digit).collect()
}

fn proof(rank: Rank, literals: Vec<Literal>, path: &[Link]) -> Proof {
    let groups =
        path.iter().filter(|link| link.literal.is_placement()).map(|link| link.group.into()).collect();
    Proof {
        rank,
        literals,
        groups,
        signature: path.iter().fold(0, |signature, link| extend_signature(signature, link.literal)),
    }
}
