//! Turns drawings and words into rules. The words, or else custom, propose meanings for each group of drawings.
//! A stored solution strikes out those that it breaks, and without one the solver chooses.

mod figures;
mod listing;
mod marks;
mod meanings;
mod orders;
mod proposals;

use ninefold_solver::{limits::Limits, search::Query};
use serde_json::Value;

pub use self::listing::{DrawingGroup, FittingRule};
use self::{
    figures::{Group, Shape},
    orders::Order,
    proposals::Proposer,
};
use super::{Effort, builder::Import, stored::Stored, words::Account};
use crate::{
    document::Document,
    error::{Error, Result},
};

/// A file with more drawings is a picture, and none of them is read.
const MAX_DRAWINGS: usize = 1000;
/// The most groups that are given a meaning, and the most readings that are searched.
const MAX_GROUPS: usize = 30;
const MAX_READINGS: usize = 8;
/// The search spent on all the readings of one puzzle. One reading gets half at most.
const MAX_NODES: u64 = 40_000;

/// One meaning of one group.
#[derive(Clone, Default)]
pub(super) struct Assumption {
    /// As in "green lines".
    pub group: String,
    /// As in "German whispers".
    pub name: String,
    pub rules: Vec<Value>,
    /// The indexes of the drawings that it explains.
    pub parts: Vec<usize>,
    pub keeps_drawing: bool,
}

#[derive(Default)]
pub(super) struct Reading {
    pub assumptions: Vec<Assumption>,
    /// Whether a search found it to have one solution, if there was a search.
    pub is_unique: Option<bool>,
    /// Whether a search was due, and was left out.
    pub is_provisional: bool,
}

impl Reading {
    /// The best reading. `account` is of the typed rules alone, and `orders` overrule the words.
    pub fn of(
        import: &Import,
        account: &Account,
        stored: Option<&Stored>,
        orders: &[String],
        effort: Effort,
    ) -> Result<Self> {
        let board = &import.board;
        let groups = groups_of(import);
        let orders: Vec<Order> =
            orders.iter().map(|order| Order::read(order, &groups)).collect::<Result<_>>()?;
        let has_drawings = groups.iter().any(|group| group.shape != Shape::Words);
        let proposer = Proposer::new(import, account, stored.is_some(), has_drawings);

        let (mut ordered, mut proposals) = (Vec::new(), Vec::new());
        for group in &groups {
            let own: Vec<&Order> = orders.iter().filter(|order| order.groups.contains(&group.name)).collect();
            for (meaning, number) in own.iter().filter_map(|order| Some((order.meaning?, order.number))) {
                let assumption =
                    meaning.assume(import, group, number).filter(|it| import.document_with(&[it]).is_ok());
                let misfit = || Error::invalid(format!("the {} cannot be {}", group.name, meaning.name));
                ordered.push(assumption.ok_or_else(misfit)?);
            }
            // Only a solution can tell which clues are spared by words such as "doubler".
            if own.is_empty() && (stored.is_some() || !account.may_change_clues) {
                proposals.extend(proposer.choices(group));
            }
        }
        let mut choices: Vec<Vec<Assumption>> = Vec::new();
        for mut options in proposals {
            let earlier: Vec<&Assumption> = choices.iter().map(|options| &options[0]).collect();
            options.retain(|option| {
                // Whether all clues are shown depends on the clues.
                let context = if option.parts.is_empty() { &earlier[..] } else { &[] };
                let document = import.document_with(&[context, &[option]].concat());
                document.is_ok_and(|document| stored.is_none_or(|stored| !stored.breaks(&document)))
            });
            choices.extend(Some(options).filter(|options| !options.is_empty()));
        }
        if stored.is_some_and(|stored| stored.whole(board).is_some()) || choices.is_empty() {
            let first = |options: Vec<Assumption>| options.into_iter().find(|option| !option.name.is_empty());
            ordered.extend(choices.into_iter().filter_map(first));
            return Ok(Self { assumptions: ordered, ..Self::default() });
        }
        if effort == Effort::Glance {
            ordered.extend(choices.into_iter().flat_map(|options| options.into_iter().take(1)));
            return Ok(Self { assumptions: ordered, is_unique: None, is_provisional: true });
        }
        Ok(Self::choose(import, &ordered, &choices)
            .unwrap_or(Self { assumptions: ordered, ..Self::default() }))
    }

    /// The first reading with one solution, or else the first that may have any.
    fn choose(import: &Import, ordered: &[Assumption], choices: &[Vec<Assumption>]) -> Option<Self> {
        let mut readings: Vec<(usize, Vec<&Assumption>)> = vec![(0, ordered.iter().collect())];
        for options in choices {
            let longer = readings.iter().flat_map(|(rank, reading)| {
                options
                    .iter()
                    .enumerate()
                    .map(move |(at, option)| (rank + at, [&reading[..], &[option]].concat()))
            });
            readings = longer.collect();
            readings.sort_by_key(|&(rank, _)| rank);
            readings.truncate(MAX_READINGS);
        }
        let (mut best, mut nodes) = (None, MAX_NODES);
        for (_, reading) in &readings {
            let Ok(document) = import.document_with(reading) else { continue };
            let Some(is_unique) = search(&document, &mut nodes) else { continue };
            if is_unique || best.is_none() {
                best = Some(Self {
                    assumptions: reading.iter().copied().cloned().collect(),
                    is_unique: Some(is_unique),
                    is_provisional: false,
                });
            }
            if is_unique || nodes == 0 {
                break;
            }
        }
        best
    }

    /// Whether the document, which has this reading, is known to have one solution.
    pub fn confirm(&mut self, document: &Document, effort: Effort) -> bool {
        if effort == Effort::Glance {
            self.is_provisional = true;
            return false;
        }
        self.is_unique.or_else(|| search(document, &mut { MAX_NODES })) == Some(true)
    }
}

/// The groups of drawings, and last the words.
fn groups_of(import: &Import) -> Vec<Group> {
    let board = &import.board;
    let is_square = [board.rows(), board.cols()] == [u16::from(board.digits()); 2];
    let drawn = if import.drawn.len() > MAX_DRAWINGS { &[] } else { &import.drawn[..] };
    let mut groups = figures::groups(drawn, board);
    groups.truncate(MAX_GROUPS);
    groups.push(Group::new(Shape::Words, None));
    groups
        .retain(|group| is_square || !matches!(group.shape, Shape::Outside | Shape::Diagonal | Shape::Words));
    figures::tell_apart(&mut groups);
    groups
}

/// Whether the document is found to have one solution, unless it is found to have none.
fn search(document: &Document, nodes: &mut u64) -> Option<bool> {
    let allowed = (*nodes).min(MAX_NODES / 2);
    let found = document.find(Query::up_to(2), &Limits::new().max_nodes(allowed));
    *nodes -= if found.stopped { allowed } else { found.nodes.min(allowed) };
    (found.stopped || !found.solutions.is_empty()).then_some(!found.stopped && found.solutions.len() == 1)
}
