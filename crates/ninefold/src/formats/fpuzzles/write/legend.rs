//! Words that tell apart the clues of one shape, since other programs show no samples beside the rules.

use std::collections::BTreeSet;

use crate::rules::{LineKind, OutsideKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Marking {
    Band,
    Thermometer,
    TwoCircles,
    NumberOutside,
}

/// A sentence for each kind of clue in the puzzle.
#[derive(Default)]
pub(super) struct Legend(BTreeSet<(Marking, &'static str)>);

impl Legend {
    pub fn note_line(&mut self, kind: &LineKind) {
        self.0.insert(match kind {
            LineKind::Whisper(_) => (Marking::Band, "Whisper lines are green."),
            LineKind::Renban => (Marking::Band, "Renban lines are purple."),
            LineKind::RegionSum => (Marking::Band, "Region sum lines are blue."),
            LineKind::Entropic(_) => (Marking::Band, "Entropic lines are orange."),
            LineKind::Modular(_) => (Marking::Band, "Modular lines are teal."),
            LineKind::Zipper => (Marking::Band, "Zipper lines are lavender."),
            LineKind::Palindrome => (Marking::Band, "Palindrome lines are grey."),
            LineKind::Thermo => (Marking::Thermometer, "A thermometer has a filled bulb."),
            LineKind::SlowThermo => (Marking::Thermometer, "A slow thermometer has a hollow bulb."),
            LineKind::Between => (Marking::TwoCircles, "Between lines are grey."),
            LineKind::DoubleArrow => (Marking::TwoCircles, "Double arrows are brown."),
            LineKind::Lockout(_) | LineKind::Parity => return,
        });
    }

    pub fn note_outside(&mut self, kind: &OutsideKind) {
        let sentence = match kind {
            OutsideKind::Sandwich(_) => "Sandwich clues are black.",
            OutsideKind::XSum(_) => "X-sum clues are red.",
            OutsideKind::Skyscraper(_) => "Skyscraper clues are blue.",
            OutsideKind::Rossini(_) | OutsideKind::FirstSeen { .. } => return,
        };
        self.0.insert((Marking::NumberOutside, sentence));
    }

    /// A further line of rules, after its line break. It is empty if no two kinds share a shape.
    pub fn to_line(&self) -> String {
        let is_shared = |shape| self.0.iter().filter(|(other, _)| *other == shape).count() > 1;
        let needed = self.0.iter().filter(|(shape, _)| is_shared(*shape));
        let sentences: Vec<_> = needed.map(|(_, sentence)| *sentence).collect();
        if sentences.is_empty() { String::new() } else { format!("\nKey: {}", sentences.join(" ")) }
    }
}
