//! A hash that no disguise changes, by colour refinement (Weisfeiler–Leman) on the hypergraph of a puzzle's cells.

use std::collections::BTreeSet;

use ninefold_solver::model::{Model, Position};

use super::Puzzle;

/// Colours spread by one constraint a round, and on one grid every cell is within two of every other.
const ROUNDS: usize = 3;

impl Puzzle {
    /// A hash that stays the same when the puzzle is turned, mirrored, relabelled or has its rows, columns or rules
    /// reordered. It sees which cells are given, which of them are alike, and which cells each rule ties together, but
    /// no number, so some different puzzles share it. Split data sets by it. It holds within a release.
    ///
    /// ```
    /// let hash = |line: &str| line.parse().map(|puzzle: ninefold::Puzzle| puzzle.invariant_hash());
    /// assert_eq!(hash("1.3..4.22..3.3.1")?, hash("4.2.2..33.1..2.4")?);
    /// assert_ne!(hash("1.3..4.22..3.3.1")?, hash("1.3..4.22..3.3..")?);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn invariant_hash(&self) -> u64 {
        let model = self.model();
        let edges = edges(&model, self.givens().entries());
        let mut colours: Vec<u64> = model.holes.iter().map(|&is_hole| is_hole.into()).collect();
        for _ in 0..ROUNDS {
            let mut next = Vec::from_iter(colours.iter().map(|&colour| mix(colour)));
            for (is_digit, cells) in &edges {
                let members = sum(cells.iter().map(|&cell| colours[usize::from(cell)]));
                let colour = mix(members.wrapping_add(u64::from(*is_digit)));
                cells
                    .iter()
                    .for_each(|&cell| next[usize::from(cell)] = next[usize::from(cell)].wrapping_add(colour));
            }
            colours = next;
        }
        mix(sum(colours.into_iter()))
    }
}

/// The scope of each constraint on cells alone, and marked `true` the cells that give each digit.
fn edges(model: &Model, givens: &[Option<u8>]) -> BTreeSet<(bool, Vec<Position>)> {
    // Where hidden variables stand may depend on the board's orientation.
    let scopes =
        model.constraints.iter().map(|constraint| BTreeSet::from_iter(constraint.primitive.variables()));
    let scopes = scopes.filter(|scope| !scope.iter().any(|&variable| model.is_hidden(variable)));
    let giving =
        |digit| (0..).zip(givens).filter(move |&(_, &given)| given == Some(digit)).map(|(cell, _)| cell);
    let digits = (1..=model.digits).map(|digit| (true, giving(digit).collect()));
    scopes.map(|scope| (false, Vec::from_iter(scope))).chain(digits).collect()
}

/// A hash of a multiset.
fn sum(colours: impl Iterator<Item = u64>) -> u64 {
    colours.map(mix).fold(0, u64::wrapping_add)
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
