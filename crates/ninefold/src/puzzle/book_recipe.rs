//! Reads the file that describes a whole book, and checks all that can be checked before a puzzle is made.

use std::{fmt, io, str::FromStr};

use serde_json::{Map, Value};

use super::{Generator, Reader, Seen};
use crate::{
    error::{Error, Result},
    generate::Request,
    json::reading::{boolean, positive, quoted, string, unknown},
    render::print::{BookOptions, Language},
    settings::Setting,
};

const MOST_PUZZLES: u64 = 10_000;

#[rustfmt::skip]
const BOOK_KEYS: [&str; 20] = [
    "title", "subtitle", "author", "notice", "language", "paper", "gutter", "per-page", "large-print", "color", "symbols",
    "hints", "keep-order", "blurb", "cover-color", "spine", "seed", "exclude", "page", "chapter",
];
const CHAPTER_KEYS: [&str; 10] =
    ["title", "count", "level", "band", "variant", "size", "givens", "symmetry", "minimal", "technique"];
const PAGE_KEYS: [&str; 3] = ["title", "text", "place"];

/// Gives the content of a file that a recipe names.
type Open<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// A whole book in TOML: its look, its own pages, and the puzzles to make for each chapter. It needs the feature `print`.
///
/// ```
/// use ninefold::{BookRecipe, Limits, print::Fonts};
///
/// let text = "seed = 7\n[[chapter]]\nsize = 6\ncount = 2";
/// let recipe = BookRecipe::read(text, &|name| std::fs::read(name))?;
/// let (book, puzzles) = recipe.make(1, &Limits::new(), &|_made, _wanted| {})?;
/// assert!(puzzles.len() == 2 && book.to_pdf(&Fonts::new())?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct BookRecipe {
    /// How the book looks. Changing it gives another edition with the same puzzles.
    pub options: BookOptions,
    pub(super) seed: String,
    pub(super) chapters: Vec<Chapter>,
    /// As the keys of a [`Seen`].
    pub(super) excluded: Vec<u64>,
}

pub(super) struct Chapter {
    pub line: u64,
    pub title: Option<String>,
    /// One for each of its levels.
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub request: Request,
    pub generator: Generator,
    pub count: u64,
}

impl BookRecipe {
    /// Reads a recipe. `open` gives the content of the files that it names: earlier volumes, and a language.
    ///
    /// # Errors
    ///
    /// The first mistake, with its line.
    pub fn read(text: &str, open: &dyn Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let mut recipe = Self {
            options: BookOptions::new(),
            seed: String::new(),
            chapters: Vec::new(),
            excluded: Vec::new(),
        };
        for setting in Setting::parse(text)? {
            recipe.take(&setting, open)?;
        }
        if recipe.chapters.is_empty() {
            let fix = "add a line [[chapter]], and under it one such as count = 20";
            return Err(Error::invalid("the recipe has no chapter").at_line(1).with_fix(fix));
        } else if recipe.seed.is_empty() {
            let fix =
                "put a line such as seed = \"some words of your own\" at the top; it decides the puzzles";
            return Err(Error::invalid("the recipe has no seed").at_line(1).with_fix(fix));
        }
        Ok(recipe)
    }

    /// Keeps the puzzles of a file out of the book, and any classic that is one of them in disguise.
    ///
    /// # Errors
    ///
    /// A puzzle cannot be read.
    pub fn exclude(&mut self, file: impl io::Read) -> Result<()> {
        for entry in Reader::new(file).entries() {
            self.excluded.push(Seen::key(&entry.puzzle?, true));
        }
        Ok(())
    }

    pub(super) fn puzzle_count(&self) -> u64 {
        self.chapters.iter().flat_map(|chapter| &chapter.parts).map(|part| part.count).sum()
    }

    fn take(&mut self, setting: &Setting, open: Open) -> Result<()> {
        match setting.key.as_str() {
            "seed" if setting.value.is_i64() => self.seed = setting.value.to_string(),
            "seed" => self.seed = setting.read(string)?.into(),
            "exclude" => {
                for file in setting.items() {
                    file.read(|name| with_file(string(name)?, open, |bytes| self.exclude(bytes)))?;
                }
            }
            "chapter" => {
                for table in setting.items() {
                    self.chapters.push(chapter(table)?);
                    if self.puzzle_count() > MOST_PUZZLES {
                        let cause = format!("a book may have {MOST_PUZZLES} puzzles at most");
                        return Err(Error::unsupported(cause).at_line(table.line));
                    }
                }
            }
            _ => self.options = with_setting(std::mem::take(&mut self.options), setting, open)?,
        }
        Ok(())
    }
}

fn with_setting(options: BookOptions, setting: &Setting, open: Open) -> Result<BookOptions> {
    let (text, truth) = (|| setting.read(string), || setting.read(boolean));
    Ok(match setting.key.as_str() {
        "title" => options.title(text()?),
        "subtitle" => options.subtitle(text()?),
        "author" => options.author(text()?),
        "notice" => options.notice(text()?),
        "blurb" => options.blurb(text()?),
        "language" => options.language(setting.read(|name| language(string(name)?, open))?),
        "paper" => options.paper(setting.read(parsed)?),
        "gutter" => options.gutter(setting.read(parsed)?),
        "symbols" => options.symbols(setting.read(parsed)?),
        "spine" => options.spine(setting.read(parsed)?),
        "cover-color" => options.cover_color(setting.read(parsed)?),
        "per-page" => {
            let options = options.per_page(setting.read(positive)?.try_into().unwrap_or(usize::MAX));
            setting.read(|_| options.checked_per_page())?;
            options
        }
        "large-print" => options.large_print(truth()?),
        "color" => options.color(truth()?),
        "hints" => options.hints(truth()?),
        "keep-order" => options.keep_order(truth()?),
        "page" => setting.items().iter().try_fold(options, with_page)?,
        key => return Err(unknown("key", key, &BOOK_KEYS).at_line(setting.line)),
    })
}

fn parsed<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    string(value)?.parse()
}

fn with_file<T>(name: &str, open: Open, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let content = open(name).map_err(|error| Error::io(&error)).and_then(|bytes| read(&bytes));
    content.map_err(|error| Error::invalid(format!("{}: {error}", quoted(name))))
}

fn language(name: &str, open: Open) -> Result<Language> {
    if Language::is_file_name(name) { with_file(name, open, Language::from_toml) } else { name.parse() }
}

fn member<'a>(table: &'a Setting, key: &str) -> Option<&'a Setting> {
    table.children.iter().find(|member| member.key == key)
}

fn required<'a>(table: &'a Setting, key: &str) -> Result<&'a Setting> {
    member(table, key)
        .ok_or_else(|| Error::invalid(format!("this {} has no {key}", table.key)).at_line(table.line))
}

fn check_keys(table: &Setting, keys: &[&str]) -> Result<()> {
    if !table.value.is_object() {
        let fix = format!("start each with a line [[{}]]", table.key);
        return table.read(|_| Err(Error::invalid("this is not a table").with_fix(fix)));
    }
    let Some(stray) = table.children.iter().find(|member| !keys.contains(&member.key.as_str())) else {
        return Ok(());
    };
    let mut error = unknown(&format!("key of a {}", table.key), &stray.key, keys).at_line(stray.line);
    if BOOK_KEYS.contains(&stray.key.as_str()) {
        error = error.with_fix("it is the whole book's, so move it above the first [[chapter]] or [[page]]");
    }
    Err(error)
}

fn with_page(options: BookOptions, table: &Setting) -> Result<BookOptions> {
    check_keys(table, &PAGE_KEYS)?;
    let (title, text) = (required(table, "title")?.read(string)?, required(table, "text")?.read(string)?);
    let is_back = |place| match string(place)? {
        "front" => Ok(false),
        "back" => Ok(true),
        other => Err(unknown("place", other, &["front", "back"])),
    };
    Ok(match member(table, "place").map(|place| place.read(is_back)).transpose()? {
        Some(true) => options.back_page(title, text),
        _ => options.front_page(title, text),
    })
}

fn chapter(table: &Setting) -> Result<Chapter> {
    check_keys(table, &CHAPTER_KEYS)?;
    let title = member(table, "title").map(|title| title.read(string)).transpose()?;
    let count = required(table, "count")?.read(positive)?.min(MOST_PUZZLES + 1);
    let request_of = |members: Map<String, Value>| Request::from_json(&Value::Object(members).to_string());
    let (mut common, mut levels) = (Map::new(), Vec::new());
    for setting in table.children.iter().filter(|setting| !matches!(setting.key.as_str(), "title" | "count"))
    {
        let alone = |value: &Value| request_of(Map::from_iter([(setting.key.clone(), value.clone())]));
        if setting.key == "level" {
            for level in setting.items() {
                level.read(alone)?;
                levels.push(Some(level.value.clone()));
            }
        } else {
            setting.read(alone)?;
            common.insert(setting.key.clone(), setting.value.clone());
        }
    }
    if levels.is_empty() {
        levels.push(None);
    }
    let level_count = levels.len() as u64;
    if count < level_count {
        let cause = format!("a count of {count} cannot be shared among {level_count} levels");
        return Err(Error::invalid(cause).at_line(table.line));
    }
    let part = |(level, index): (Option<Value>, u64)| {
        let request = request_of(
            common.clone().into_iter().chain(level.map(|level| ("level".into(), level))).collect(),
        )?;
        let count = count / level_count + u64::from(index < count % level_count);
        Ok(Part { generator: Generator::new(&request)?, request, count })
    };
    let parts: Result<_> = levels.into_iter().zip(0..).map(part).collect();
    let parts = parts.map_err(|error| error.at_line(table.line))?;
    Ok(Chapter { line: table.line, title: title.map(String::from), parts })
}

impl fmt::Debug for BookRecipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BookRecipe").field("options", &self.options).finish_non_exhaustive()
    }
}
