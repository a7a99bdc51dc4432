//! A step as users see it: its conclusion, its words and its evidence.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeMap};

use crate::{error::Error, grid::Cell, json::reading::quoted, logic::Technique};

/// One deduction. It serialises with `technique` as a name, beside its `code` and the index of its `band`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// Its number in the explanation, from 1.
    pub n: usize,
    /// How it was found.
    #[serde(flatten, serialize_with = "name_code_and_band")]
    pub technique: Technique,
    /// The digits that it places.
    pub placements: Vec<Deduction>,
    /// The candidates that it removes, apart from those that a placed digit plainly rules out.
    pub eliminations: Vec<Deduction>,
    /// The cells of its pattern, in reading order.
    pub cells: Vec<Cell>,
    /// Why it holds, in plain words.
    pub text: String,
    /// The working of an argument that is too long for `text`, in parts that each stand alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<String>,
    /// The digits and candidates that play a part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Mark>,
    /// The links of a chain, colouring or net, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// For a colouring of the grid, the cells of each letter.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub letters: BTreeMap<char, Vec<Cell>>,
    /// The rows, columns, boxes and regions that it looks at.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub houses: Vec<Area>,
    /// The variant rules that it uses, as indexes into the puzzle's `rules`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<usize>,
}

fn name_code_and_band<S: Serializer>(technique: &Technique, serializer: S) -> Result<S::Ok, S::Error> {
    let mut keys = serializer.serialize_map(Some(3))?;
    keys.serialize_entry("technique", technique.name())?;
    keys.serialize_entry("code", technique.code())?;
    keys.serialize_entry("band", &technique.band().index())?;
    keys.end()
}

/// That a cell holds a digit, written `r2c8=3`, or that it does not, written `r4c5#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Deduction {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: u8,
    /// Whether the cell holds the digit.
    pub holds: bool,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.cell, if self.holds { '=' } else { '#' }, self.digit)
    }
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Deduction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(cell, digit): (&str, &str)| {
            Some(Self {
                cell: cell.trim().to_ascii_lowercase().parse().ok()?,
                digit: digit.trim().parse().ok()?,
                holds: text.contains('='),
            })
        };
        text.split_once(['=', '#']).and_then(read).ok_or_else(|| {
            Error::invalid(format!("{} is no placement or elimination", quoted(text)))
                .with_fix("write it like r2c8=3 or r4c5#7")
        })
    }
}

impl<'de> Deserialize<'de> for Deduction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// The part that a candidate or a house plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// The body of the pattern, or a house that it starts from.
    Pattern,
    /// A house that the pattern acts on.
    Cover,
    /// A candidate that spoils a simpler pattern: a fish's fin, or a rectangle's extra candidate.
    Fin,
    /// A placed digit that rules a candidate out.
    Blocker,
    /// The candidate that a refutation starts from.
    Supposed,
    /// True along the chain or net.
    On,
    /// False along the chain or net.
    Off,
    /// The first colour of a colouring, which the text calls blue.
    Blue,
    /// The opposite of blue.
    Green,
    /// The first colour of a second cluster.
    Orange,
    /// The opposite of orange.
    Purple,
}

/// A digit or candidate to highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mark {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: u8,
    /// Its part in the step.
    pub role: Role,
}

/// One end of a link: a digit in one of some cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LinkEnd"))]
#[non_exhaustive]
pub struct Node {
    /// The digit.
    pub digit: u8,
    /// Usually one cell.
    pub cells: Vec<Cell>,
}

/// An inference from one candidate to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Node,
    /// Where it ends.
    pub to: Node,
    /// A strong link says "if `from` is false, `to` is true"; a weak one "if `from` is true, `to` is false".
    pub strong: bool,
}

/// A house to highlight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Area {
    /// What the text calls it, such as `row 4`.
    pub name: String,
    /// Its cells.
    pub cells: Vec<Cell>,
    /// Its part in the step.
    pub role: Role,
}
