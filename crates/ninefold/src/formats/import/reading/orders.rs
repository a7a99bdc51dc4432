//! A user's own word on what a group of drawings means, as in "green lines: renban".

use super::{
    figures::Group,
    meanings::{MEANINGS, Meaning},
};
use crate::{
    error::{Error, Result},
    json::reading::quoted,
};

pub(super) struct Order {
    pub group: String,
    /// `None` leaves the group as a drawing.
    pub meaning: Option<&'static Meaning>,
    pub number: Option<u64>,
}

impl Order {
    pub fn read(text: &str, groups: &[Group]) -> Result<Self> {
        let text = text.to_lowercase().replace("gray", "grey");
        let (name, rule) = text.split_once([':', '=']).unwrap_or((&text, ""));
        let Some(group) = groups.iter().find(|group| words(&group.name()) == words(name)) else {
            return Err(Error::invalid(format!("the puzzle has no {}", quoted(name.trim())))
                .with_fix(format!("name one of: {}", list(groups.iter().map(Group::name)))));
        };
        let (said, number) = (words(rule), rule.split(' ').find_map(|word| word.parse().ok()));
        let possible = || MEANINGS.iter().filter(|meaning| meaning.shapes.contains(&group.shape));
        // Either may be the shorter: "renban" is "renban lines", and "German whispers" are "whispers".
        let fit = |meaning: &'static Meaning| {
            let own = words(meaning.name);
            let shared = own.iter().filter(|word| said.contains(word)).count();
            (shared == own.len() || shared == said.len() && said.first() == own.first()).then_some((
                shared,
                own.len(),
                meaning,
            ))
        };
        let best =
            possible().filter_map(fit).min_by_key(|&(shared, length, _)| (usize::MAX - shared, length));
        if best.is_none() && said != ["none"] {
            return Err(Error::invalid(format!("{} is no rule for {}", quoted(rule.trim()), group.name()))
                .with_fix(format!(
                    "write none, or one of: {}",
                    list(possible().map(|meaning| meaning.name.into()))
                )));
        }
        Ok(Self { group: group.name(), meaning: best.map(|(.., meaning)| meaning), number })
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(|word| word.to_lowercase().trim_end_matches('s').into()).collect()
}

fn list(names: impl Iterator<Item = String>) -> String {
    Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>()).join(", ")
}
