//! Names a puzzle and words its rules. The format fixes the name and the headings, but not the sentences.

mod families;
mod grids;
mod regions;

use std::fmt;

use serde::ser::SerializeStruct;

use self::grids::Grids;
pub(crate) use self::{
    families::exact_heading,
    regions::{has_all_disjoint_groups, pattern_regions},
};
use super::Document;

/// A puzzle's variant and its rules in words.
///
/// It displays as the name and then a line for each heading, and serialises as
/// `{"type": name, "rules": {heading: text, …}}`, with `setter_rules` if there are any.
/// The wording may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    name: String,
    rules: Sections,
    setter_rules: Option<String>,
}

impl Description {
    /// The variant's name, such as "Killer Samurai Sudoku".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each heading and its text. The first is about the board and its houses.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.rules.0.iter().map(|(heading, text)| (heading.as_str(), text.as_str()))
    }

    /// The rules in the setter's words, if something is [`unread`](crate::Puzzle::unread) or a clue is drawn in
    /// the setter's own way. They are a stranger's text: escape them before you show them.
    pub fn setter_rules(&self) -> Option<&str> {
        self.setter_rules.as_deref()
    }

    pub(crate) fn with_setter_rules(self, words: Option<&str>) -> Self {
        Self { setter_rules: words.map(str::to_owned), ..self }
    }

    /// A line of the form `Heading: text` for each heading, as in a document's `meta.rules_text`.
    pub fn rules_text(&self) -> String {
        self.rules().map(|(heading, text)| format!("{heading}: {text}")).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.name, self.rules_text())?;
        self.setter_rules().map_or(Ok(()), |words| write!(f, "\nThe setter's words: {words}"))
    }
}

impl serde::Serialize for Description {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record =
            serializer.serialize_struct("Description", 2 + usize::from(self.setter_rules.is_some()))?;
        record.serialize_field("type", &self.name)?;
        record.serialize_field("rules", &self.rules)?;
        if let Some(words) = &self.setter_rules {
            record.serialize_field("setter_rules", words)?;
        }
        record.end()
    }
}

/// Headings, all different and in order, with their text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Sections(Vec<(String, String)>);

impl Sections {
    fn add(&mut self, heading: &str, text: &str) {
        match self.0.iter_mut().find(|(known, _)| known == heading) {
            Some((_, earlier)) => earlier.extend([" ", text]),
            None => self.0.push((heading.to_owned(), text.to_owned())),
        }
    }
}

impl serde::Serialize for Sections {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(heading, text)| (heading, text)))
    }
}

impl Document {
    pub(crate) fn describe(&self) -> Description {
        let grids = Grids::find(&self.geometry());
        let mut variants = Sections::default();
        let unmatched = regions::add_patterns(&self.rules, &grids, &mut variants);
        if grids.has_irregular_box {
            variants.add("Jigsaw", "No digit repeats in any of the outlined, irregular boxes.");
        }
        families::add(self, &grids, &mut variants);
        regions::add_unmatched(self, &unmatched, &grids, &mut variants);
        if self.pencil_marks().next().is_some() {
            variants.add("Sukaku", "A cell with pencil marks holds one of them.");
        }

        let variant = match variants.0.as_slice() {
            [] => "",
            [(only, _)] => only,
            _ => "Variant",
        };
        let (name, first_heading) = grids.name(variant);
        let mut rules = Sections::default();
        rules.add(&first_heading, &grids.sentence());
        variants.0.iter().for_each(|(heading, text)| rules.add(heading, text));
        Description { name, rules, setter_rules: None }
    }
}
