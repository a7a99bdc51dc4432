//! The words of a book in one language, by key.

use std::{collections::BTreeMap, str::FromStr, sync::Arc};

use crate::{
    error::{Error, Result},
    json::reading::{quoted, string},
    render::scene::plain,
    settings::Setting,
};

const BUILT_IN: [(&str, &str, &str); 6] = [
    ("en", "English", include_str!("en.toml")),
    ("de", "German", include_str!("de.toml")),
    ("fr", "French", include_str!("fr.toml")),
    ("es", "Spanish", include_str!("es.toml")),
    ("it", "Italian", include_str!("it.toml")),
    ("nl", "Dutch", include_str!("nl.toml")),
];

/// Every word that a book prints: `en` (the default), `de`, `fr`, `es`, `it`, `nl`, or a file of the publisher's.
///
/// A language model made the translations, and no native speaker has checked them.
///
/// ```
/// use ninefold::print::Language;
///
/// let swiss = Language::source("de")?.replace('ß', "ss");
/// let options = ninefold::print::BookOptions::new().language(Language::from_toml(swiss.as_bytes())?);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Language {
    /// None for a publisher's file.
    pub(super) code: Option<&'static str>,
    pub(super) entries: Arc<BTreeMap<String, String>>,
}

impl Language {
    /// The file of a built-in language, to copy and change.
    ///
    /// # Errors
    ///
    /// There is no such language.
    pub fn source(name: &str) -> Result<&'static str> {
        built_in(name).map(|(_, source)| source)
    }

    /// Reads a language file. A book that needs a key which it lacks is refused.
    ///
    /// # Errors
    ///
    /// It is not TOML in UTF-8, or a value is not text.
    pub fn from_toml(file: &[u8]) -> Result<Self> {
        let text = str::from_utf8(file)
            .map_err(|_| Error::invalid("the file is not UTF-8").with_fix("save it as UTF-8"))?;
        let mut entries = BTreeMap::new();
        gather(&Setting::parse(text)?, "", &mut entries)?;
        Ok(Self { code: None, entries: Arc::new(entries) })
    }

    /// Whether a user who names this as a language means a file, such as `pt.toml`.
    pub fn is_file_name(name: &str) -> bool {
        name.contains(['.', '/', '\\'])
    }
}

impl Default for Language {
    fn default() -> Self {
        "en".parse().expect("English is built in")
    }
}

/// Reads a code such as `de`, or a name such as `German`.
impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let (code, source) = built_in(name)?;
        Ok(Self { code: Some(code), ..Self::from_toml(source.as_bytes())? })
    }
}

fn built_in(name: &str) -> Result<(&'static str, &'static str)> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(name);
    let found = BUILT_IN.into_iter().find(|(code, english, _)| is_it(code) || is_it(english));
    found.map(|(code, _, source)| (code, source)).ok_or_else(|| {
        let codes = BUILT_IN.map(|(code, ..)| code).join(", ");
        Error::invalid(format!("{} is not a built-in language", quoted(name)))
            .with_fix(format!("use one of {codes}, or a file such as pt.toml"))
    })
}

fn gather(settings: &[Setting], prefix: &str, entries: &mut BTreeMap<String, String>) -> Result<()> {
    for setting in settings {
        let key = format!("{prefix}{}", setting.key);
        if setting.value.is_object() {
            gather(&setting.children, &format!("{key}."), entries)?;
        } else {
            entries.insert(key_of(&key), plain(setting.read(string)?, 2000));
        }
    }
    Ok(())
}

/// `Very Easy` is `very-easy`, and `killer.name` is `killer`.
pub(super) fn key_of(english: &str) -> String {
    let english = english.trim();
    english.strip_suffix(".name").unwrap_or(english).to_lowercase().replace([' ', '_'], "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_the_keys_and_the_blanks_of_english() {
        let outline = |language: Language| -> Vec<_> {
            let blanks =
                |text: &str| Vec::from_iter((1..=4).filter(|blank| text.contains(&format!("{{{blank}}}"))));
            language.entries.iter().map(|(key, text)| (key.clone(), blanks(text))).collect()
        };
        for (code, ..) in BUILT_IN {
            assert_eq!(outline(code.parse().unwrap()), outline(Language::default()), "{code}");
        }
    }
}
