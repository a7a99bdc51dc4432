//! The named variants: those that change the board or its regions, those that the descriptors name, and those with
//! something hidden.

use std::{fmt, str::FromStr, sync::LazyLock};

use crate::{
    error::Error,
    json::reading::unknown,
    logic::Band,
    rules::{Descriptor, RegionKind, requestable_kinds},
};

/// What a variant puts in a request.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Nothing,
    Samurai,
    Jigsaw,
    Killer,
    Chaos,
    YinYang,
    Doublers,
    Fog,
    /// A pattern of regions by its heading in a description, and their kind.
    Regions(&'static str, RegionKind),
    /// Some clues of this kind, or the one rule of a kind that holds on the whole board.
    Some(&'static Descriptor),
    /// Every clue of this kind, and the negative rule.
    All(&'static Descriptor),
}

/// The name, the title and the part.
type Row = (&'static str, &'static str, Part);

const BOARDS: [Row; 8] = [
    ("classic", "Classic", Part::Nothing),
    ("killer", "Killer", Part::Killer),
    ("x", "X", Part::Regions("X", RegionKind::Diagonal)),
    ("hyper", "Hyper", Part::Regions("Windoku", RegionKind::Window)),
    ("jigsaw", "Jigsaw", Part::Jigsaw),
    ("samurai", "Samurai", Part::Samurai),
    ("argyle", "Argyle", Part::Regions("Argyle", RegionKind::Diagonal)),
    ("disjoint", "Disjoint Groups", Part::Regions("Disjoint Groups", RegionKind::Disjoint)),
];

/// Those that hide something besides digits.
const HIDDEN: [Row; 4] = [
    ("doublers", "Doublers", Part::Doublers),
    ("chaos", "Chaos Construction", Part::Chaos),
    ("yin-yang", "Yin-Yang", Part::YinYang),
    ("fog", "Fog", Part::Fog),
];

static TABLE: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let clues = requestable_kinds().flat_map(|kind| {
        kind.variants.iter().map(move |variant| {
            (variant.name, variant.title, if variant.shows_all { Part::All(kind) } else { Part::Some(kind) })
        })
    });
    BOARDS.into_iter().chain(clues).chain(HIDDEN).collect()
});

const ALIASES: [(&str, &str); 7] = [
    ("chaosconstruction", "chaos"),
    ("fogofwar", "fog"),
    ("sumline", "tenline"),
    ("windoku", "hyper"),
    ("diagonal", "x"),
    ("irregular", "jigsaw"),
    ("germanwhisper", "whisper"),
];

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

    /// The lowest band with a technique for it.
    pub(super) fn lowest_band(self) -> Band {
        match self.part() {
            Part::Chaos | Part::YinYang => Band::Medium,
            Part::Doublers => Band::Easy,
            _ => Band::VeryEasy,
        }
    }

    /// The highest band at which it is made by itself. The harder techniques do not read found regions, and forcing
    /// nets on a shading take minutes.
    pub(super) fn highest_band(self) -> Band {
        match self.part() {
            Part::Chaos => Band::Medium,
            Part::YinYang => Band::VeryHard,
            _ => Band::Extreme,
        }
    }

    /// The most digits and the most cells with which it is made in good time.
    pub(super) fn largest_board(self) -> (u8, usize) {
        match self.part() {
            Part::Chaos | Part::YinYang | Part::Doublers | Part::Fog => (9, 81),
            Part::Nothing | Part::Killer | Part::Regions(_, RegionKind::Diagonal) => (25, usize::MAX),
            Part::Some(kind) if kind.recipe.is_some_and(|recipe| !recipe.footprint.is_outside()) => {
                (25, usize::MAX)
            }
            _ => (16, usize::MAX),
        }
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
        let letters = |text: &str| {
            let letters = text.to_lowercase().replace([' ', '-', '_'], "");
            letters.strip_suffix('s').unwrap_or(&letters).to_owned()
        };
        let wanted = &letters(text)[..];
        let wanted = ALIASES.iter().find(|(alias, _)| *alias == wanted).map_or(wanted, |(_, name)| name);
        Self::all()
            .find(|variant| letters(variant.name()) == wanted)
            .ok_or_else(|| unknown("variant", text, &Self::all().map(Self::name).collect::<Vec<_>>()))
    }
}
