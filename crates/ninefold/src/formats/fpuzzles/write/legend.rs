//! Words that tell apart the clues of one shape, since other programs show no samples beside the rules.

use std::collections::BTreeSet;

use crate::rules::{Appearance, Descriptor, LineStyle};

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
    pub fn note(&mut self, kind: &Descriptor) {
        let Some(sentence) = kind.legend else { return };
        let marking = match kind.look {
            Appearance::Line(LineStyle::Band { .. }) => Marking::Band,
            Appearance::Line(LineStyle::Thermometer { .. }) => Marking::Thermometer,
            Appearance::Line(LineStyle::Circles { .. }) => Marking::TwoCircles,
            Appearance::Outside(_) => Marking::NumberOutside,
            Appearance::Line(LineStyle::Diamonds)
            | Appearance::Caption
            | Appearance::Borders
            | Appearance::Region(_)
            | Appearance::Area(_)
            | Appearance::Link
            | Appearance::InCells(_)
            | Appearance::Between(_) => return,
        };
        self.0.insert((marking, sentence));
    }

    /// A further line of rules, after its line break. It is empty if no two kinds share a shape.
    pub fn to_line(&self) -> String {
        let is_shared = |shape| self.0.iter().filter(|(other, _)| *other == shape).count() > 1;
        let needed = self.0.iter().filter(|(shape, _)| is_shared(*shape));
        let sentences: Vec<_> = needed.map(|(_, sentence)| *sentence).collect();
        if sentences.is_empty() { String::new() } else { format!("\nKey: {}", sentences.join(" ")) }
    }
}
