//! Turns drawings and words into rules. The words, or else custom, propose meanings for each group of drawings.
//! A stored solution strikes out those that it breaks, and without one the solver chooses.

mod figures;
mod group;
mod listing;
mod marks;
mod meanings;
mod orders;
mod proposals;
mod search;
mod templates;

use serde_json::{Map, Value};

pub use self::listing::{DrawingGroup, FittingRule};
use self::{
    group::{Group, Shape},
    marks::Marks,
    orders::Order,
    proposals::Proposer,
    search::{Search, Verdict},
};
use super::{
    Effort,
    builder::Import,
    stored::Stored,
    words::{Account, Cue},
};
use crate::{
    document::Document,
    error::{Error, Result},
};

/// The most groups that are given a meaning.
const MAX_GROUPS: usize = 30;

/// One meaning of one group.
#[derive(Clone, Default)]
pub(super) struct Assumption {
    /// As in "green lines".
    pub group: String,
    /// As in "German whispers".
    pub name: String,
    /// The key of the phrases or the cue that speak of it.
    pub subject: &'static str,
    pub rules: Vec<Value>,
    /// The hidden numbers that its rules need.
    pub layers: Map<String, Value>,
    /// The indexes of the drawings that it explains.
    pub parts: Vec<usize>,
    pub keeps_drawing: bool,
    /// Whether a sentence suggests it for this group, as custom alone does not.
    is_worded: bool,
}

#[derive(Default)]
pub(super) struct Reading {
    pub assumptions: Vec<Assumption>,
    /// What a search found, if there was one.
    verdict: Option<Verdict>,
    /// Whether a search was due, and was left out.
    pub is_provisional: bool,
}

impl Reading {
    fn new(assumptions: Vec<Assumption>) -> Self {
        Self { assumptions, ..Self::default() }
    }

    /// The best reading. `account` is of the typed rules alone, and `orders` overrule the words.
    pub fn of(
        import: &Import,
        account: &Account,
        stored: Option<&Stored>,
        orders: &[String],
        effort: Effort,
    ) -> Result<Self> {
        // Loading the meanings takes longer than reading and solving most typed puzzles.
        if import.drawn.is_empty() && account.unread.is_empty() && stored.is_none() && orders.is_empty() {
            return Ok(Self::default());
        }
        let mut groups = groups_of(import);
        let proposer = Proposer::new(import, account, stored.is_some(), &groups);
        let orders: Vec<Order> =
            orders.iter().map(|order| Order::read(order, &groups)).collect::<Result<_>>()?;
        let ordered = obey(&orders, &groups, import)?;
        let is_baffled = proposer.is_baffled();
        groups.retain(|group| !is_baffled && orders.iter().all(|order| !order.groups.contains(&group.name)));
        let has_whole = stored.is_some_and(|stored| stored.whole(&import.board).is_some());
        let mut reader = Reader { proposer, groups, search: Search::new(import, stored), has_whole };
        if effort == Effort::Glance {
            let first = reader.choices(&ordered).into_iter().flat_map(|options| options.into_iter().take(1));
            let assumptions = ordered.iter().cloned().chain(first).collect::<Vec<_>>();
            let is_provisional = !assumptions.is_empty() || !account.unread.is_empty();
            let is_valid = reader.search.document(&Vec::from_iter(&assumptions)).is_some();
            return Ok(Self { is_provisional, ..Self::new(if is_valid { assumptions } else { ordered }) });
        }
        let reading = reader.with_settings(&ordered).or_else(|| reader.best(&ordered));
        let is_safe =
            |reading: &Self| stored.is_some() || !account.may_change_clues || reading.changes_clues();
        Ok(reading.filter(is_safe).unwrap_or(Self::new(ordered)))
    }

    /// Whether it has a meaning, such as doublers, that accounts for words that change the clues.
    fn changes_clues(&self) -> bool {
        let mut changing = templates::TEMPLATES.iter().filter(|template| template.changes);
        changing.any(|template| self.assumptions.iter().any(|assumption| assumption.subject == template.name))
    }

    /// Whether the document, which has this reading, is known to have one solution, and that the stored one.
    pub fn confirm(
        &mut self,
        document: &Document,
        import: &Import,
        stored: Option<&Stored>,
        effort: Effort,
    ) -> bool {
        if effort == Effort::Glance {
            self.is_provisional = true;
            return false;
        }
        *self.verdict.get_or_insert_with(|| Search::new(import, stored).judge(document)) == Verdict::Unique
    }

    /// The cues of the rarer meanings that it has, or that are among these typed rules.
    pub fn cues(&self, has_kind: impl Fn(&str) -> bool) -> Vec<(&'static str, &'static Cue)> {
        meanings::cues(|template| {
            template.kind.as_deref().is_some_and(&has_kind)
                || self.assumptions.iter().any(|assumption| assumption.subject == template.name)
        })
    }
}

/// The assumptions that the user's orders make. Those of the words come first, as others may read their hidden values.
fn obey(orders: &[Order], groups: &[Group], import: &Import) -> Result<Vec<Assumption>> {
    let mut ordered: Vec<Assumption> = Vec::new();
    let (words, drawn): (Vec<&Group>, Vec<&Group>) =
        groups.iter().partition(|group| group.shape == Shape::Words);
    for group in words.into_iter().chain(drawn) {
        let own = orders.iter().filter(|order| order.groups.contains(&group.name));
        for (meaning, number) in own.filter_map(|order| Some((order.meaning?, order.number))) {
            let is_valid =
                |new: &Assumption| import.document_with(&Vec::from_iter(ordered.iter().chain([new]))).is_ok();
            let subject = group.name.trim_start_matches("the ");
            let misfit = || Error::invalid(format!("the {subject} cannot be {}", meaning.name));
            let assumption = meaning.assume(import, group, number).filter(is_valid).ok_or_else(misfit)?;
            ordered.push(assumption);
        }
    }
    Ok(ordered)
}

/// A search for the meanings of the groups that no order names.
struct Reader<'a> {
    proposer: Proposer<'a>,
    groups: Vec<Group>,
    search: Search<'a>,
    /// Whether the stored solution has every digit, and so tests each meaning in full.
    has_whole: bool,
}

impl Reader<'_> {
    fn worded(&self, are_settings: bool) -> Vec<Assumption> {
        let words = self.groups.iter().filter(|group| group.shape == Shape::Words);
        words.flat_map(|words| self.proposer.worded(words, are_settings)).collect()
    }

    /// The best reading with the doublers, the regions to find or the like that the words suggest, if that is all it lacks.
    fn with_settings(&mut self, ordered: &[Assumption]) -> Option<Reading> {
        let mut settings = self.worded(true);
        settings.retain(|setting| self.search.allows(&[setting]));
        let reading = self.best(&[Some(&settings[..]).filter(|all| !all.is_empty())?, ordered].concat())?;
        (reading.verdict >= Some(Verdict::Unsettled) && self.search.allows_hidden(&reading))
            .then_some(reading)
    }

    fn choices(&self, fixed: &[Assumption]) -> Vec<Vec<Assumption>> {
        let mut choices: Vec<Vec<Assumption>> = Vec::new();
        for mut options in self.groups.iter().flat_map(|group| self.proposer.choices(group)) {
            let earlier = Vec::from_iter(choices.iter().map(|options| &options[0]));
            options.retain(|option| {
                // Whether all clues are shown depends on the clues.
                let context = if option.parts.is_empty() { &earlier[..] } else { &[] };
                let is_idle = option.rules.is_empty() && option.parts.is_empty() && !option.name.is_empty();
                !is_idle && self.search.allows(&[&Vec::from_iter(fixed), context, &[option]].concat())
            });
            // A rule about all circles is not also about those of each colour.
            let is_general = |known: &&Assumption| known.group == Shape::AllCircles.noun().0;
            options.retain(|option| {
                !earlier.iter().any(|known| is_general(known) && known.subject == option.subject)
            });
            choices.extend(Some(options).filter(|options| !options.is_empty()));
        }
        choices
    }

    /// One meaning for each group, and then more where that leaves several solutions.
    fn best(&mut self, fixed: &[Assumption]) -> Option<Reading> {
        let choices = self.choices(fixed);
        let first =
            || choices.iter().filter_map(|options| options.iter().find(|option| !option.name.is_empty()));
        let tested =
            if self.has_whole { Vec::from_iter(fixed.iter().chain(first()).cloned()) } else { Vec::new() };
        let worded = self.worded(false);
        let reading = match (self.has_whole, choices.is_empty() && worded.is_empty() && fixed.is_empty()) {
            (false, true) => return Some(Reading::default()),
            (true, true) if !self.proposer.has_unread() => return Some(Reading::default()),
            (true, _) => self.search.choose(&tested, &[])?,
            (false, _) => self.search.choose(fixed, &choices)?,
        };
        if reading.verdict == Some(Verdict::Unique) {
            return Some(reading);
        }
        let further =
            choices.into_iter().flatten().filter(|option| option.is_worded && self.proposer.has_unread());
        let further = self.additions(&reading, worded.into_iter().chain(further));
        let wanted = if self.has_whole { Verdict::Unsettled } else { Verdict::Unique };
        if let Some(extended) = self.search.extend(&reading, &further, wanted) {
            return Some(extended);
        }
        let is_unread = |group: &&Group| {
            group.shape == Shape::Words
                || reading.assumptions.iter().chain(&further).all(|known| known.group != group.name)
        };
        let unread = self
            .groups
            .iter()
            .filter(is_unread)
            .filter(|_| self.has_whole && reading.verdict == Some(Verdict::Several));
        let hunch = |group| {
            self.proposer
                .hunches(group)
                .into_iter()
                .find(|hunch| !self.additions(&reading, [hunch.clone()]).is_empty())
        };
        let hunches = Vec::from_iter(unread.filter_map(hunch));
        let more = if hunches.is_empty() { hunches } else { [further, hunches].concat() };
        Some(self.search.extend(&reading, &more, Verdict::Unique).unwrap_or(reading))
    }

    /// Those of `options` that say something new, and that the reading allows.
    fn additions(&self, reading: &Reading, options: impl IntoIterator<Item = Assumption>) -> Vec<Assumption> {
        let mut added: Vec<Assumption> = Vec::new();
        let hidden = Vec::from_iter(
            reading
                .assumptions
                .iter()
                .filter(|known| known.group == Shape::Words.noun().0 && known.keeps_drawing),
        );
        for option in options {
            let is_alike = |known: &Assumption| {
                let is_whole_grid = option.group == Shape::Words.noun().0 && option.keeps_drawing;
                known.group == option.group
                    && if is_whole_grid { known.name == option.name } else { known.subject == option.subject }
            };
            let is_new = !option.rules.is_empty() && !reading.assumptions.iter().chain(&added).any(is_alike);
            if is_new && self.search.allows(&[&hidden[..], &[&option]].concat()) {
                added.push(option);
            }
        }
        added
    }
}

/// The groups of drawings, and last the words.
fn groups_of(import: &Import) -> Vec<Group> {
    let board = &import.board;
    let is_square = [board.rows(), board.cols()] == [u16::from(board.digits()); 2];
    let mut groups = figures::groups(import);
    groups.truncate(MAX_GROUPS);
    groups.push(Group::new(Shape::Words, None));
    groups
        .retain(|group| is_square || !matches!(group.shape, Shape::Outside | Shape::Diagonal | Shape::Words));
    group::tell_apart(&mut groups);
    groups
}

/// The indexes of the drawings that only draw the grid's own borders again.
pub(super) fn borders(import: &Import) -> Vec<usize> {
    let strokes = Marks::of(&import.drawn).strokes.into_iter();
    let lone = strokes.filter(|stroke| import.drawn[stroke.part].pictures.len() == 1);
    lone.filter(|stroke| stroke.retraces(&import.boxes, &import.board)).map(|stroke| stroke.part).collect()
}
