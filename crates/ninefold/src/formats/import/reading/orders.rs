//! A user's own word on what a group of drawings means, as in "green lines: renban".

use super::{
    group::Group,
    meanings::{MEANINGS, Meaning},
};
use crate::{
    error::{Error, Result},
    json::reading::quoted,
};

pub(super) struct Order {
    /// A colour alone names the groups in all its shades.
    pub groups: Vec<String>,
    /// `None` leaves the group as a drawing.
    pub meaning: Option<&'static Meaning>,
    pub number: Option<u64>,
}

impl Order {
    pub fn read(text: &str, groups: &[Group]) -> Result<Self> {
        let text = text.to_lowercase().replace("gray", "grey");
        let (name, rule) = text.split_once([':', '=']).unwrap_or((&text, ""));
        let is_named =
            |group: &&Group| [words(&group.name), words(&group.family_name())].contains(&words(name));
        let named = Vec::from_iter(groups.iter().filter(is_named));
        let Some(group) = named.first() else {
            return Err(Error::invalid(format!("the puzzle has no {}", quoted(name.trim())))
                .with_fix(format!("name one of: {}", list(groups.iter().map(|group| group.name.clone())))));
        };
        let (said, number) = (words(rule), rule.rsplit(' ').find_map(|word| word.parse().ok()));
        let by_name = [("german", 5), ("dutch", 4)].into_iter().find(|(word, _)| rule.contains(word));
        let number = number.or(by_name.map(|(_, gap)| gap));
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
            return Err(Error::invalid(format!("{} is no rule for {}", quoted(rule.trim()), group.name))
                .with_fix(format!(
                    "write none, or one of: {}",
                    list(possible().map(|meaning| meaning.name.into()))
                )));
        }
        Ok(Self {
            groups: named.iter().map(|group| group.name.clone()).collect(),
            meaning: best.map(|(.., meaning)| meaning),
            number,
        })
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(|word| word.to_lowercase().trim_end_matches('s').into()).collect()
}

fn list(names: impl Iterator<Item = String>) -> String {
    Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>()).join(", ")
}
