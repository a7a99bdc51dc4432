//! Every technique, in the order in which the route tries them. Bands never fall from one row to the next.
//!
//! To add one, write its finder, give it a row here, and word any new [`Reason`](super::Reason) in `explain`.

use super::{
    Band::{self, Easy, Extreme, Hard, VeryEasy, VeryHard},
    Flow, Search, State,
    techniques::{clue, forcing, locked, singles, subsets, trial},
};

type Finder = fn(&State, &mut Search) -> Flow;

pub(super) struct Row {
    pub code: &'static str,
    pub name: &'static str,
    pub band: Band,
    pub find: Finder,
    pub description: &'static str,
}

const fn row(
    code: &'static str,
    name: &'static str,
    band: Band,
    find: Finder,
    description: &'static str,
) -> Row {
    Row { code, name, band, find, description }
}

#[rustfmt::skip]
pub(super) static TABLE: &[Row] = &[
    row("FHS", "Full House", VeryEasy, singles::full_house,
        "A row, column or box has one empty cell left, which takes the one digit that is missing."),
    row("HSI", "Hidden Single", VeryEasy, singles::hidden,
        "A digit has only one possible cell in a row, column or box."),
    row("NSI", "Naked Single", VeryEasy, singles::naked,
        "A cell has only one candidate left."),

    row("PPR", "Pointing and Claiming", Easy, locked::find,
        "All the places for a digit in one house lie in a second house, so the rest of the second loses it."),
    row("NPR", "Naked Pair", Easy, subsets::naked::<2>,
        "Two cells that see each other have the same two candidates. They use both up, so no cell that sees both can hold either."),
    row("HPR", "Hidden Pair", Easy, subsets::hidden::<2>,
        "Two digits fit only in the same two cells of a house, which leaves those cells no room for other digits."),
    row("NTR", "Naked Triple", Easy, subsets::naked::<3>,
        "Three cells of a house have only three candidates between them, so the rest of the house loses those digits."),
    row("HTR", "Hidden Triple", Easy, subsets::hidden::<3>,
        "Three digits fit only in the same three cells of a house, which leaves those cells no room for other digits."),
    row("TBL", "Rule Combinations", Easy, clue::find,
        "List the ways in which one clue can still be met. A candidate that is in none of them goes."),

    row("NQD", "Naked Quad", Hard, subsets::naked::<4>,
        "Four cells of a house have only four candidates between them, so the rest of the house loses those digits."),
    row("HQD", "Hidden Quad", Hard, subsets::hidden::<4>,
        "Four digits fit only in the same four cells of a house, which leaves those cells no room for other digits."),

    row("STR", "Short Trial", VeryHard, forcing::short_trial,
        "Suppose a candidate, and within a few moves some clue cannot be met."),

    row("NIS", "Nishio", Extreme, forcing::nishio,
        "Suppose a candidate and follow that digit alone. If some house ends up with no place for it, the candidate is wrong."),
    row("FCH", "Forcing Chains", Extreme, forcing::chains,
        "From one candidate, several plain chains remove every candidate of a cell, or every place for a digit in a house."),
    row("FNT", "Forcing Net", Extreme, forcing::net,
        "Suppose a candidate and make every move that it forces, each building on all before it, until something breaks."),
    row("NFC", "Nested Forcing Chains", Extreme, forcing::nested,
        "A forcing net in which some moves are themselves proved by a forcing net."),
    row("TRL", "Trial and Error", Extreme, trial::find,
        "The last resort: a full search finds no solution with the candidate. It proves the step but teaches nothing."),
];
