//! The six levels of difficulty.

use std::{fmt, str::FromStr};

use crate::error::Error;

/// How hard a technique is. A puzzle has the band of the hardest technique that it needs.
///
/// ```
/// use ninefold::Band;
/// assert_eq!("very-hard".parse::<Band>()?, Band::VeryHard);
/// assert!(Band::Easy < Band::Medium);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Band {
    /// Singles, and what one clue says at a glance.
    VeryEasy,
    /// Locked candidates, pairs, triples and the combinations of one constraint.
    Easy,
    /// Short patterns on one digit, and what follows from one or two rules.
    Medium,
    /// Wings, larger fish, quads, uniqueness and simple chains.
    Hard,
    /// General chains and almost locked sets.
    VeryHard,
    /// Forcing chains, nets and trial.
    Extreme,
}

impl Band {
    /// Every band, easiest first.
    pub const ALL: [Self; 6] =
        [Self::VeryEasy, Self::Easy, Self::Medium, Self::Hard, Self::VeryHard, Self::Extreme];

    /// The band's number, from 0 to 5.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name on a grade card, such as `Very Hard`.
    pub const fn name(self) -> &'static str {
        ["Very Easy", "Easy", "Medium", "Hard", "Very Hard", "Extreme"][self.index()]
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for Band {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Reads `Very Hard` and `very-hard` alike; `expert` is another name for it.
impl FromStr for Band {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let spaced = name.replace(['-', '_'], " ");
        let expert = spaced.eq_ignore_ascii_case("expert").then_some(Self::VeryHard);
        Self::ALL.into_iter().find(|band| band.name().eq_ignore_ascii_case(&spaced)).or(expert).ok_or_else(
            || {
                Error::invalid(format!("{:?} is not a band", name.chars().take(40).collect::<String>()))
                    .with_fix("use very-easy, easy, medium, hard, very-hard or extreme")
            },
        )
    }
}
