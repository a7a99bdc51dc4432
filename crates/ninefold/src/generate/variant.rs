//! The named variants. To add one, give it a row here.

use std::{fmt, str::FromStr};

use crate::{error::Error, json::reading::unknown};

/// What a variant puts in a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Nothing,
    Samurai,
    Jigsaw,
    Killer,
    /// A pattern of regions by its heading in a description, and their kind.
    Regions(&'static str, &'static str),
    Neighbours(&'static str),
    /// Some clues of this type and kind.
    Some(&'static str, Option<&'static str>),
    /// Every edge clue of this kind, and the negative rule.
    All(&'static str),
}

/// The name, the title and the part.
const TABLE: &[(&str, &str, Part)] = &[
    ("classic", "Classic", Part::Nothing),
    ("killer", "Killer", Part::Killer),
    ("x", "X", Part::Regions("X", "diagonal")),
    ("hyper", "Hyper", Part::Regions("Windoku", "window")),
    ("jigsaw", "Jigsaw", Part::Jigsaw),
    ("samurai", "Samurai", Part::Samurai),
    ("argyle", "Argyle", Part::Regions("Argyle", "diagonal")),
    ("thermo", "Thermo", Part::Some("line", Some("thermo"))),
    ("arrow", "Arrow", Part::Some("arrow", None)),
    ("kropki", "Kropki", Part::Some("edge", Some("kropki"))),
    ("negative-kropki", "Kropki, all dots shown", Part::All("kropki")),
    ("xv", "XV", Part::Some("edge", Some("xv"))),
    ("negative-xv", "XV, all marks shown", Part::All("xv")),
    ("sandwich", "Sandwich", Part::Some("sandwich", None)),
    ("xsum", "X-Sums", Part::Some("xsum", None)),
    ("little-killer", "Little Killer", Part::Some("sum", Some("little_killer"))),
    ("antiknight", "Anti-Knight", Part::Neighbours("antiknight")),
    ("antiking", "Anti-King", Part::Neighbours("antiking")),
    ("nonconsecutive", "Non-Consecutive", Part::Neighbours("nonconsecutive")),
    ("whisper", "Whispers", Part::Some("line", Some("whisper"))),
    ("renban", "Renban", Part::Some("line", Some("renban"))),
    ("palindrome", "Palindrome", Part::Some("line", Some("palindrome"))),
    ("between", "Between Lines", Part::Some("line", Some("between"))),
    ("region-sum", "Region Sum", Part::Some("line", Some("region_sum"))),
    ("zipper", "Zipper", Part::Some("line", Some("zipper"))),
    ("skyscraper", "Skyscrapers", Part::Some("skyscraper", None)),
    ("quadruple", "Quadruple", Part::Some("contains", None)),
    ("odd-even", "Odd-Even", Part::Some("cell", Some("parity"))),
    ("greater-than", "Greater-Than", Part::Some("edge", Some("less"))),
    ("disjoint", "Disjoint Groups", Part::Regions("Disjoint Groups", "disjoint")),
];

const ALIASES: [(&str, &str); 4] =
    [("windoku", "hyper"), ("diagonal", "x"), ("irregular", "jigsaw"), ("germanwhisper", "whisper")];

/// A kind of sudoku that the generator knows by name. Variants combine. It serialises as its name.
///
/// ```
/// let variant: ninefold::Variant = "little-killer".parse()?;
/// assert_eq!(variant.title(), "Little Killer");
/// assert!(ninefold::Variant::all().any(|known| known == variant));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant(usize);

impl Variant {
    /// Every variant, `classic` first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len()).map(Self)
    }

    /// The name in a request, such as `little-killer`.
    pub fn name(self) -> &'static str {
        TABLE[self.0].0
    }

    /// The name for a menu, such as `Little Killer`.
    pub fn title(self) -> &'static str {
        TABLE[self.0].1
    }

    pub(super) fn part(self) -> Part {
        TABLE[self.0].2
    }

    pub(super) fn is_classic(self) -> bool {
        self.part() == Part::Nothing
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for Variant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Reads a name, ignoring case, spaces, hyphens and a plural `s`.
impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = letters(text);
        let wanted = wanted.strip_suffix('s').unwrap_or(&wanted);
        let wanted = ALIASES.iter().find(|(alias, _)| *alias == wanted).map_or(wanted, |(_, name)| name);
        Self::all()
            .find(|variant| letters(variant.name()) == wanted)
            .ok_or_else(|| unknown("variant", text, &Self::all().map(Self::name).collect::<Vec<_>>()))
    }
}
