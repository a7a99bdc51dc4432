//! The meanings that words and custom propose for a group of drawings, likeliest first.

use serde_json::{Value, json};

use super::{
    Assumption,
    group::{Group, Shape},
    meanings::{Build, Custom, MEANINGS, Meaning, cues},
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
const MAX_PROPOSALS: usize = 10;
/// So many cells on lines, or clues outside, do not keep a rule by chance.
const TELLING_CELLS: usize = 8;
const TELLING_CLUES: usize = 4;

pub(super) struct Proposer<'a> {
    import: &'a Import,
    account: &'a Account,
    claims: Vec<Claim>,
    has_solution: bool,
    /// Whether it is a drawn 9×9 without any words, whose setter may have told its rules elsewhere.
    is_wordless: bool,
}

impl<'a> Proposer<'a> {
    pub fn new(import: &'a Import, account: &'a Account, has_solution: bool, groups: &[Group]) -> Self {
        let has_drawings =
            groups.iter().any(|group| group.figures.iter().any(|figure| !figure.parts.is_empty()));
        let mut claims = Vec::new();
        if has_drawings || !account.unread.is_empty() {
            let is_drawn = |shape: &Shape| groups.iter().any(|group| group.shape == *shape);
            claims = account.claims(&cues(|template| template.on.iter().any(is_drawn)));
        }
        let is_wordless = has_drawings && import.size() == 9 && !import.meta.contains_key("rules_text");
        Self { import, account, claims, has_solution, is_wordless }
    }

    pub fn has_unread(&self) -> bool {
        !self.account.unread.is_empty()
    }

    fn claims_of(&self, meaning: &Meaning) -> impl Iterator<Item = &Claim> {
        let is_its_own = |claim: &&Claim| claim.subject == meaning.subject;
        // The words of a typed rule say nothing rare about the drawings.
        self.claims.iter().filter(is_its_own).filter(|claim| claim.is_unread || meaning.template().is_none())
    }

    /// Whether the words may change the clues in a way that no meaning accounts for. Only a solution can then tell
    /// which clues are spared.
    pub fn is_baffled(&self) -> bool {
        let explains = |meaning: &Meaning| {
            meaning.template().is_some_and(|template| template.changes)
                && self.claims_of(meaning).next().is_some()
        };
        self.account.may_change_clues && !self.has_solution && !MEANINGS.iter().any(explains)
    }

    /// Each choice is among assumptions of which one is likely to hold.
    pub fn choices(&self, group: &Group) -> Vec<Vec<Assumption>> {
        let mut meanings = Vec::from_iter(meanings_of(group));
        if group.shape != Shape::Words {
            return vec![self.options(&meanings, group)];
        }
        meanings.retain(|meaning| meaning.template().is_none());
        let assume = |meaning: &&Meaning| meaning.assume(self.import, group, None);
        if self.is_wordless {
            let usual = meanings.iter().filter(|meaning| !matches!(meaning.custom, Custom::Never));
            return vec![[Assumption::default()].into_iter().chain(usual.filter_map(assume)).collect()];
        }
        let is_claimed = |meaning| self.claims_of(meaning).any(|claim| claim.is_unread);
        let claimed = meanings.chunk_by(|a, b| a.subject == b.subject).filter(|alike| is_claimed(alike[0]));
        claimed.map(|alike| alike.iter().filter_map(assume).collect()).collect()
    }

    /// The rarer rules of the whole grid that the words suggest: those that bring hidden values, or the others.
    pub fn worded(&self, words: &Group, are_settings: bool) -> Vec<Assumption> {
        let mut all: Vec<Assumption> = Vec::new();
        let rare = meanings_of(words).filter(|meaning| meaning.template().is_some());
        for meaning in rare.filter(|meaning| meaning.is_setting() == are_settings) {
            let numbers =
                std::collections::BTreeSet::from_iter(self.claims_of(meaning).map(|claim| claim.number));
            all.extend(numbers.into_iter().filter_map(|number| meaning.assume(self.import, words, number)));
        }
        all.truncate(MAX_PROPOSALS);
        all
    }

    /// The common rules that no word suggests, where a solution does not keep one by chance.
    pub fn hunches(&self, group: &Group) -> Vec<Assumption> {
        let is_telling = |meaning: &&Meaning| match group.shape {
            _ if !self.has_solution => false,
            Shape::Words => !matches!(meaning.custom, Custom::Never) && self.import.size() == 9,
            Shape::Line | Shape::Dumbbell => {
                meaning.template().is_none() && group.cells().len() >= TELLING_CELLS
            }
            Shape::Outside => {
                group.figures.len() >= TELLING_CLUES
                    && meaning.template().is_none_or(|template| template.kind.is_some())
            }
            _ => false,
        };
        meanings_of(group)
            .filter(is_telling)
            .flat_map(|meaning| self.variants(meaning, group, None))
            .collect()
    }

    fn options(&self, meanings: &[&Meaning], group: &Group) -> Vec<Assumption> {
        let is_tested =
            self.has_solution && group.shape == Shape::Line && group.cells().len() >= TELLING_CELLS;
        let mut ranked: Vec<(i32, &Meaning, Option<u64>)> = Vec::new();
        for &meaning in meanings {
            // Words that change the clues speak louder than custom.
            let changes = meaning.template().is_some_and(|template| template.changes);
            let custom = custom_misfit(meaning, group).or(changes.then_some(-1));
            for claim in self.claims_of(meaning) {
                let fit =
                    group.ink.and_then(|ink| claim.colours.iter().filter_map(|word| ink.misfit(word)).min());
                let rank = match fit {
                    Some(misfit) => misfit + custom.map_or(5, |custom| custom.min(0)),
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
            if !changes && (is_known || is_tested || self.account.unread.is_empty()) {
                ranked.extend(custom.map(|misfit| (CUSTOM_ALONE + misfit, meaning, None)));
            }
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        ranked.dedup_by_key(|&mut (_, meaning, number)| (std::ptr::from_ref(meaning), number));
        let best = ranked.first().map_or(0, |&(rank, ..)| rank);
        ranked.retain(|&(rank, ..)| self.has_solution || rank <= best + MAX_DOUBT);
        let mut options: Vec<Assumption> = Vec::new();
        for (rank, meaning, number) in ranked.into_iter().take(MAX_PROPOSALS) {
            for option in self.variants(meaning, group, number) {
                if options.iter().all(|known| known.rules != option.rules) {
                    options.push(Assumption { is_worded: rank < ODD_COLOUR, ..option });
                }
            }
        }
        options
    }

    /// The meaning on the lines as they are joined end to end, and as they are drawn.
    fn variants(&self, meaning: &Meaning, group: &Group, number: Option<u64>) -> Vec<Assumption> {
        let joined = Some(group).filter(|group| group.shape == Shape::Line).and_then(Group::joined);
        joined.iter().chain([group]).filter_map(|group| meaning.assume(self.import, group, number)).collect()
    }
}

fn meanings_of(group: &Group) -> impl Iterator<Item = &'static Meaning> {
    MEANINGS.iter().filter(|meaning| meaning.shapes.contains(&group.shape))
}

impl Meaning {
    /// Its rules for a group, unless the drawings lack their shape.
    pub fn assume(&self, import: &Import, group: &Group, number: Option<u64>) -> Option<Assumption> {
        let mut rules = match self.build {
            Build::Template(template) => template.rules(import, group, number).ok()?,
            Build::Code(code) => {
                let mut scratch = Import::on(import.board.clone());
                scratch.boxes.clone_from(&import.boxes);
                code(&mut scratch, group, number).ok()?;
                scratch.rules
            }
        };
        let said = number.filter(|_| self.template().is_some_and(|template| template.takes_number()));
        let gap = rules.first().filter(|rule| rule["kind"] == "whisper").map(|rule| &rule["value"]);
        let name = match (gap, said) {
            (Some(gap), _) if gap == 5 => format!("German {}", self.name),
            (Some(gap), _) => format!("{} that differ by at least {gap}", self.name),
            (None, Some(said)) => format!("{} {said}", self.name),
            (None, None) => self.name.into(),
        };
        let is_typed = |rule: &Value| {
            let is_alike = |typed: &Value| {
                rule.as_object().into_iter().flatten().all(|(key, value)| typed[key] == *value)
            };
            import.rules.iter().any(is_alike)
        };
        rules.retain(|rule| !is_typed(rule));
        // A rule has no picture of a diamond at one end, and players know a dot or a parity mark by its colour.
        let is_off_colour = group.ink.is_some_and(|ink| match ink.name() {
            "black" | "white" => false,
            name => group.shape == Shape::Dot || name != "grey" && self.subject.starts_with("cell:"),
        });
        let keeps_drawing = self.keeps_drawing || group.shape == Shape::Headed || is_off_colour;
        for rule in &mut rules {
            if rule["type"] == "custom" && rule["label"].is_null() {
                let label = if group.shape == Shape::Words {
                    name.clone()
                } else {
                    format!("{}: {name}", group.name)
                };
                rule["label"] = (label[..1].to_uppercase() + &label[1..]).into();
            }
            // Under fog, half of a dot gives the whole clue.
            if group.shape == Shape::Dot
                && rule["cells"]["L"].as_array().is_some_and(|cells| cells.len() == 2)
            {
                rule["draw"] = "dot".into();
            }
            style(group, self.subject, keeps_drawing).into_iter().for_each(|style| rule["style"] = style);
        }
        Some(Assumption {
            group: group.name.clone(),
            name,
            subject: self.subject,
            rules,
            layers: self.template().map(|template| template.layers.clone()).unwrap_or_default(),
            parts: group.figures.iter().flat_map(|figure| figure.parts.clone()).collect(),
            keeps_drawing,
            is_worded: true,
        })
    }
}

/// A rule takes the colour of the drawing that it replaces, and is not seen beside one that stays.
fn style(group: &Group, subject: &str, keeps_drawing: bool) -> Option<Value> {
    if keeps_drawing {
        return (group.shape != Shape::Words).then(|| json!({"opacity": 0}));
    }
    // Black and white are the rules' own inks, except for a line. On a thin stroke, a setter's grey is too faint to print.
    let ink = group.ink.filter(|ink| match ink.name() {
        "black" => group.shape == Shape::Line,
        "grey" => !matches!(subject, "arrow" | "line:between" | "line:double_arrow"),
        name => name != "white",
    })?;
    let key = if matches!(group.shape, Shape::Corner | Shape::Tint) { "fill" } else { "color" };
    Some(json!({key: ink.hex()}))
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
