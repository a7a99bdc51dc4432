//! Forcing chains with branches (Nishio, multiple, dynamic and nested): an assumption that leads to a
//! contradiction, or alternatives that all imply one literal.

use super::{
    Level, Work,
    findings::{Findings, Kind, Proof, Rank},
    trace::{ProofSize, Trace},
};
use crate::grade::se::{
    board::{Board, Literal},
    geometry::{ALL_SLOTS, CANDIDATES, groups_of},
};

pub(super) fn search(board: &Board, level: Level, findings: &mut Findings, work: &mut Work) {
    let mut search = Search { board, level, findings, work };
    let mut placed: Vec<Option<Trace>> = (0..CANDIDATES).map(|_| None).collect();
    if level != Level::Multiple {
        // Contradictions come first: they need only the false assumptions, and often settle the step.
        for candidate in board.candidates() {
            if search.findings.may_hold(Literal::removed(candidate)) {
                placed[candidate] = Some(search.refute(Literal::placed(candidate)));
            }
        }
        if search.findings.suffices() {
            return;
        }
    }
    if level != Level::Nishio {
        for candidate in board.candidates() {
            placed[candidate].get_or_insert_with(|| search.follow(Literal::placed(candidate)));
        }
        search.alternatives(&placed);
    }
    if level != Level::Multiple && !search.findings.suffices() {
        search.denials(&placed);
    }
}

struct Search<'a, 'b, 'c> {
    board: &'a Board,
    level: Level,
    findings: &'a mut Findings<'b>,
    work: &'a mut Work<'c>,
}

impl Search<'_, '_, '_> {
    fn follow(&mut self, assumption: Literal) -> Trace {
        Trace::follow(self.board, self.level, assumption, self.work)
    }

    /// Follows an assumption, and offers its opposite if it ends in a clash.
    fn refute(&mut self, assumption: Literal) -> Trace {
        let trace = self.follow(assumption);
        if let Some(clash) = trace.clash {
            let branches = [(&trace, clash), (&trace, clash.opposite())];
            self.offer(assumption.opposite(), Kind::Contradiction, None, branches);
        }
        trace
    }

    /// Assumes each candidate false: that may clash, or agree on a literal with the candidate being true.
    fn denials(&mut self, placed: &[Option<Trace>]) {
        for candidate in self.board.candidates() {
            // In a cell of two candidates, the cell's own alternatives say the same.
            let compares = self.level != Level::Nishio && self.board.digits(candidate / 9).count_ones() > 2;
            if compares || self.findings.may_hold(Literal::placed(candidate)) {
                let denied = self.refute(Literal::removed(candidate));
                if let Some(affirmed) = placed[candidate].as_ref().filter(|_| compares) {
                    self.agreements(Kind::EitherWay, None, &[affirmed, &denied]);
                }
            }
        }
    }

    /// Cell and region forcing chains. Each group is taken once, when the scan reaches its first candidate.
    fn alternatives(&mut self, placed: &[Option<Trace>]) {
        let fewest = if self.level == Level::Multiple { 3 } else { 2 };
        let mut traces = Vec::new();
        for cell in (0..81).filter(|&cell| self.board.digits(cell).count_ones() >= fewest) {
            let houses = self
                .board
                .members(cell, ALL_SLOTS)
                .flat_map(|candidate| groups_of(candidate).into_iter().skip(1));
            let board = self.board;
            let first_here = houses.filter(|&(group, slot)| board.slots(group) & (slot - 1) == 0);
            for (group, kind) in first_here.map(|(group, _)| (group, Kind::House)).chain([(cell, Kind::Cell)])
            {
                traces.clear();
                traces.extend(
                    board.members(group, ALL_SLOTS).filter_map(|candidate| placed[candidate].as_ref()),
                );
                if traces.len() > 1 {
                    self.agreements(kind, Some(group), &traces);
                }
            }
        }
    }

    fn agreements(&mut self, kind: Kind, group: Option<usize>, traces: &[&Trace]) {
        self.work.spend(traces.len());
        let mut common = traces[0].literals;
        traces[1..].iter().for_each(|trace| common.keep_common(&trace.literals));
        for literal in common.iter() {
            self.offer(literal, kind, group, traces.iter().map(|&trace| (trace, literal)));
        }
    }

    /// `group` is the one whose alternatives the branches are.
    fn offer<'t>(
        &mut self,
        literal: Literal,
        kind: Kind,
        group: Option<usize>,
        branches: impl IntoIterator<Item = (&'t Trace, Literal)>,
    ) {
        let mut size = ProofSize::new();
        let rank = |size: &ProofSize| Rank::new(self.level.base(), size.length, kind);
        for (trace, goal) in branches {
            size.add(self.board, trace, goal, self.work);
            if !self.findings.wants(literal, rank(&size)) {
                return;
            }
        }
        size.groups.extend(group);
        let rank = rank(&size);
        self.findings.offer(Proof {
            rank,
            literals: vec![literal],
            groups: size.groups,
            signature: size.signature,
        });
    }
}
