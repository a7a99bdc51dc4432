//! The meanings that words and custom propose for a group of drawings, likeliest first.

use serde_json::json;

use super::{
    Assumption,
    figures::{Group, Shape},
    meanings::{Custom, MEANINGS, Meaning},
};
use crate::formats::import::{
    builder::Import,
    words::{Account, Claim},
};

/// The ranks of proposals. A clause that names the group's colour ranks by its misfit, before all of these.
const NO_COLOUR: i32 = 50;
const ODD_COLOUR: i32 = 300;
const CUSTOM_ALONE: i32 = 400;
/// How far behind the best a proposal may rank if there is no solution to test it: each is a chance of a
/// wrong answer.
const MAX_DOUBT: i32 = 55;
const MAX_PROPOSALS: usize = 6;
/// So many cells on lines do not keep a rule by chance.
const TELLING_CELLS: usize = 8;

pub(super) struct Proposer<'a> {
    import: &'a Import,
    account: &'a Account,
    claims: Vec<Claim>,
    has_solution: bool,
    /// Whether it is a drawn 9×9 without any words, whose setter may have told its rules elsewhere.
    is_wordless: bool,
}

impl<'a> Proposer<'a> {
    pub fn new(import: &'a Import, account: &'a Account, has_solution: bool, has_drawings: bool) -> Self {
        let claims = if has_drawings || !account.unread.is_empty() { account.claims() } else { Vec::new() };
        let is_wordless = has_drawings && import.size() == 9 && !import.meta.contains_key("rules_text");
        Self { import, account, claims, has_solution, is_wordless }
    }

    /// Each choice is among assumptions of which one at most holds.
    pub fn choices(&self, group: &Group) -> Vec<Vec<Assumption>> {
        let meanings =
            Vec::from_iter(MEANINGS.iter().filter(|meaning| meaning.shapes.contains(&group.shape)));
        if group.shape != Shape::Words {
            return vec![self.options(&meanings, group)];
        }
        let assume = |meaning: &&Meaning| meaning.assume(self.import, group, None);
        if self.is_wordless {
            let usual = meanings.iter().filter(|meaning| !matches!(meaning.custom, Custom::Never));
            return vec![[Assumption::default()].into_iter().chain(usual.filter_map(assume)).collect()];
        }
        let is_claimed =
            |subject| self.claims.iter().any(|claim| claim.is_unread && claim.subject == subject);
        let claimed =
            meanings.chunk_by(|a, b| a.subject == b.subject).filter(|alike| is_claimed(alike[0].subject));
        claimed.map(|alike| alike.iter().filter_map(assume).collect()).collect()
    }

    fn options(&self, meanings: &[&Meaning], group: &Group) -> Vec<Assumption> {
        let is_tested =
            self.has_solution && group.shape == Shape::Line && group.cells().len() >= TELLING_CELLS;
        let mut ranked: Vec<(i32, &Meaning, Option<u64>)> = Vec::new();
        for &meaning in meanings {
            let custom = custom_misfit(meaning, group);
            for claim in self.claims.iter().filter(|claim| claim.subject == meaning.subject) {
                let fit =
                    group.ink.and_then(|ink| claim.colours.iter().filter_map(|word| ink.misfit(word)).min());
                let rank = match fit {
                    Some(misfit) => misfit + custom.map_or(5, |_| 0),
                    None if claim.colours.is_empty() || group.ink.is_none() => {
                        NO_COLOUR + custom.unwrap_or(NO_COLOUR)
                    }
                    None if is_tested => ODD_COLOUR,
                    None => continue,
                };
                // A name says less than a clause with a number.
                let is_vague = claim.number.is_none() && meaning.subject == "line:whisper";
                ranked.push((rank + if is_vague { MAX_DOUBT } else { 0 }, meaning, claim.number));
            }
            let is_known = matches!(meaning.custom, Custom::Always | Custom::Known(_));
            if is_known || is_tested || self.account.unread.is_empty() {
                ranked.extend(custom.map(|misfit| (CUSTOM_ALONE + misfit, meaning, None)));
            }
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        ranked.dedup_by_key(|&mut (_, meaning, number)| (std::ptr::from_ref(meaning), number));
        let best = ranked.first().map_or(0, |&(rank, ..)| rank);
        ranked.retain(|&(rank, ..)| self.has_solution || rank <= best + MAX_DOUBT);
        let joined = Some(group).filter(|group| group.shape == Shape::Line).and_then(Group::joined);
        let mut options: Vec<Assumption> = Vec::new();
        for (_, meaning, number) in ranked.into_iter().take(MAX_PROPOSALS) {
            for option in
                joined.iter().chain([group]).filter_map(|group| meaning.assume(self.import, group, number))
            {
                if options.iter().all(|known| known.rules != option.rules) {
                    options.push(option);
                }
            }
        }
        options
    }
}

impl Meaning {
    /// Its rules for a group, unless the drawings lack their shape.
    pub fn assume(&self, import: &Import, group: &Group, number: Option<u64>) -> Option<Assumption> {
        let mut scratch = Import::on(import.board.clone());
        scratch.boxes.clone_from(&import.boxes);
        (self.build)(&mut scratch, group, number).ok()?;
        let mut rules = scratch.rules;
        let name = match rules.first().filter(|rule| rule["kind"] == "whisper").map(|rule| &rule["value"]) {
            Some(gap) if gap == 5 => format!("German {}", self.name),
            Some(gap) => format!("{} that differ by at least {gap}", self.name),
            None => self.name.into(),
        };
        rules.retain(|rule| !import.rules.contains(rule));
        // Black and white are the rules' own inks.
        let ink = group.ink.filter(|ink| !self.keeps_drawing && !["black", "white"].contains(&ink.name()));
        if let Some(ink) = ink {
            let key = if matches!(group.shape, Shape::Dot | Shape::Corner | Shape::Tint) {
                "fill"
            } else {
                "color"
            };
            rules.iter_mut().for_each(|rule| rule["style"] = json!({key: ink.hex()}));
        }
        Some(Assumption {
            group: group.name.clone(),
            name,
            rules,
            parts: group.figures.iter().flat_map(|figure| figure.parts.clone()).collect(),
            keeps_drawing: self.keeps_drawing,
        })
    }
}

/// How far a group is from the look that custom gives a meaning.
fn custom_misfit(meaning: &Meaning, group: &Group) -> Option<i32> {
    match meaning.custom {
        Custom::Never => None,
        Custom::Always | Custom::Usual([]) => Some(0),
        Custom::Known(colour) => (group.ink?.name() == colour).then_some(0),
        Custom::Usual(colours) => colours.iter().filter_map(|word| group.ink?.misfit(word)).min(),
    }
}
