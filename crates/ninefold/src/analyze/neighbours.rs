//! Large neighbourhood search: new solutions from parts of known ones.
//!
//! Under a rule such as non-consecutive a solution is hard to find, but most belong to a family that differs in a few
//! digits or lines. Each kind of move goes on for as long as it finds new candidates for less than a full search costs.
//!
//! The constants were set by hand, on the grids of the `half_built` benchmark. Each trades the work of moves that miss
//! against full searches.

use ninefold_solver::{
    limits::Watch,
    search::{Found, Query, Solver},
};

use super::knowledge::Knowledge;
use crate::{
    grade::Symmetry,
    grid::{Board, Digits},
    random::Random,
};

/// A full search of fewer nodes is as cheap as a move.
const LEAST_NODES: u64 = 100;
/// A full search's work is so many times what each kind of move may spend, and what one may that has just succeeded.
const FIRST_THRIFT: u64 = 16;
const LUCKY_THRIFT: u64 = 6;
/// The nodes of a move that keeps some digits.
const MOST_NODES: u64 = 100;
/// The work of making a move, for each position.
const MOVING: u64 = 10;

/// What a move keeps of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    /// All of it, turned or mirrored, and perhaps with each digit d replaced by its complement, as 10 - d. A rule of the
    /// whole grid seldom tells those apart.
    Image,
    /// The places of some digits.
    Digits,
    /// Some rows or columns that lie together.
    Lines,
    /// The hidden values, such as the regions of a chaos construction.
    Witness,
}

pub(super) struct Neighbours<'a> {
    pub board: &'a Board,
    pub knowledge: &'a Knowledge,
    pub watch: &'a Watch<'a>,
}

impl Neighbours<'_> {
    /// Spends a share of what a `full` search has just paid for a solution, and more wherever that pays.
    pub fn explore(&self, full: &Found, solver: &mut Solver) {
        if full.count == 0 || full.nodes < LEAST_NODES {
            return;
        }
        let (mut random, first) = (Random::new(full.work), full.work / FIRST_THRIFT);
        let mut allowances = vec![(Move::Image, first), (Move::Digits, first), (Move::Lines, first)];
        allowances.extend(solver.has_hidden().then_some((Move::Witness, first)));
        while self.knowledge.open().any(|open| !open.is_empty())
            && self.watch.spend(0).is_ok()
            && let Some((kind, left @ 1..)) = allowances.iter_mut().max_by_key(|(_, left)| *left)
        {
            let keeps_witness = *kind == Move::Witness;
            let nodes =
                if keeps_witness { full.nodes / 2 } else { MOST_NODES.min(full.nodes / FIRST_THRIFT) };
            let query = Query { max_nodes: Some(nodes), seed: Some(*left), keeps_witness, ..Query::up_to(1) };
            let domains = self.domains(*kind, &mut random);
            let found =
                domains.map(|domains| solver.search(&domains, &query, self.watch)).unwrap_or_default();
            *left = left.saturating_sub(found.work + MOVING * self.board.positions() as u64);
            if let Some(solution) = found.solutions.first() {
                self.knowledge.add_solution(solution);
                self.knowledge.tell(self.watch);
                *left = full.work / LUCKY_THRIFT;
                allowances.iter_mut().for_each(|(_, left)| *left = first.max(*left));
            }
        }
    }

    /// Domains in which any solution would show a new candidate. A move may miss.
    fn domains(&self, kind: Move, random: &mut Random) -> Option<Vec<Digits>> {
        let mut solution = self.knowledge.any_solution(random)?;
        if kind == Move::Image {
            solution = image(self.board, &solution, random)?;
        }
        let is_target = |&(position, open): &(usize, Digits)| match kind {
            Move::Image => open.contains(solution[position]),
            _ => !open.is_empty(),
        };
        let &(target, wanted) =
            random.pick(&Vec::from_iter(self.knowledge.open().enumerate().filter(is_target)))?;
        let kept = match kind {
            Move::Image => Vec::from_iter(0..solution.len()),
            Move::Digits => {
                let newcomer = *random.pick(&Vec::from_iter(wanted.iter()))?;
                self.some_digits(&solution, Digits::only(newcomer) | Digits::only(solution[target]), random)
            }
            Move::Lines => self.some_lines(random),
            Move::Witness => Vec::new(),
        };
        let mut domains = self.knowledge.possible();
        kept.into_iter().for_each(|position| domains[position] &= Digits::only(solution[position]));
        if kind != Move::Image {
            domains[target] = wanted;
        }
        Some(domains)
    }

    /// The positions of some digits other than the `free` ones.
    fn some_digits(&self, solution: &[u8], free: Digits, random: &mut Random) -> Vec<usize> {
        let mut digits = Vec::from_iter((self.board.all_digits() - free).iter());
        random.shuffle(&mut digits);
        let kept: Digits = digits.into_iter().take(self.how_many(random)).collect();
        (0..solution.len()).filter(|&position| kept.contains(solution[position])).collect()
    }

    fn some_lines(&self, random: &mut Random) -> Vec<usize> {
        let (board, size) = (self.board, usize::from(self.board.digits()));
        let (is_rows, turn, count) = (random.below(2) == 0, random.below(size), self.how_many(random));
        let kept = board.cells().filter(|cell| {
            (usize::from(if is_rows { cell.row() } else { cell.col() }) + turn) % size < count
        });
        kept.map(|cell| board.position(cell)).collect()
    }

    /// From a quarter to over half of the digits, or of a grid's lines.
    fn how_many(&self, random: &mut Random) -> usize {
        let size = usize::from(self.board.digits());
        size / 4 + random.below(size / 2)
    }
}

/// There is none if it would not fit the board.
fn image(board: &Board, solution: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let mut image = solution.to_vec();
    if let Some(symmetry) = Symmetry::ALL.get(random.below(Symmetry::ALL.len() + 1)) {
        for cell in board.cells() {
            let to = symmetry.image(cell, board.rows(), board.cols()).filter(|&to| board.has(to))?;
            image[board.position(to)] = solution[board.position(cell)];
        }
    }
    if random.below(2) == 0 {
        image.iter_mut().for_each(|digit| *digit = board.digits() + 1 - *digit);
    }
    Some(image)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::json;

    use super::*;
    use crate::{Limits, Puzzle};

    #[test]
    fn the_images_of_a_classic_solution_are_other_solutions() {
        let solution = "123456789456789123789123456231674895875912364694538217317265948542897631968341572";
        let (puzzle, mut random): (Puzzle, _) = (solution.parse().unwrap(), Random::new(0));
        let digits = Vec::from_iter(solution.bytes().map(|byte| byte - b'0'));
        let images = (0..200).filter_map(|_| image(&puzzle.document().board, &digits, &mut random));
        let lines: BTreeSet<String> = images.map(|image| image.iter().map(u8::to_string).collect()).collect();
        assert_eq!(lines.len(), 14);
        for line in lines {
            assert!(line.parse::<Puzzle>().unwrap().solve(&Limits::new()).solution().is_some(), "{line}");
        }
    }

    #[test]
    fn each_move_finds_new_solutions_that_the_checker_accepts() {
        let puzzle = Puzzle::from_value(json!({"format": "sudoku-puzzle", "format_version": 2, "digits": 6,
            "board": {"rows": 6, "cols": 6}, "givens": vec![0; 36], "rules": [{"type": "chaos", "origin": "r1c1"}]}));
        let (puzzle, limits, mut random) = (puzzle.unwrap(), Limits::new(), Random::new(0));
        let (board, model, watch) = (&puzzle.document().board, puzzle.model(), &limits.start());
        for kind in [Move::Image, Move::Digits, Move::Lines, Move::Witness] {
            let (mut solver, knowledge) =
                (Solver::new(&model, watch).unwrap(), &Knowledge::new(&model.domains));
            let first = solver.search(&model.domains, &Query::up_to(1), watch);
            knowledge.add_solution(&first.solutions[0]);
            let query = Query { keeps_witness: kind == Move::Witness, ..Query::up_to(1) };
            let tries =
                (0..20).filter_map(|_| Neighbours { board, knowledge, watch }.domains(kind, &mut random));
            let found = tries
                .map(|domains| solver.search(&domains, &query, watch))
                .find(|found| found.count > 0)
                .unwrap();
            assert_ne!(found.solutions, first.solutions);
            assert!(kind != Move::Witness || found.witnesses == first.witnesses);
            assert!(
                puzzle
                    .check_answer(&board.fill(|position| found.solutions[0][position]))
                    .conflicts
                    .is_empty()
            );
        }
    }
}
