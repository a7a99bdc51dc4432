//! One hint for each puzzle: where to start, or the digit that its first hardest step gives.

use super::{
    entry::Entry,
    flow::{self, Article},
    page::PageDesign,
};
use crate::{
    logic::Band,
    render::{
        draw::Symbols,
        scene::{Anchor, Layer, Measure, Scene, Text, Weight, point},
    },
};

/// In sizes of type.
const NUMBER_WIDTH: f32 = 3.2;

pub(super) fn article(entries: &[&Entry], design: &PageDesign) -> Article {
    let (hints, size) = (Vec::from_iter(entries.iter().map(|entry| hint(entry, design))), design.size);
    let widest = hints.iter().map(|hint| design.typesetter.width(hint, Weight::Regular)).fold(0.0, f32::max);
    let columns = ((design.body.x / size / (NUMBER_WIDTH + widest + 1.0)) as usize).max(1);
    let width = design.body.x / columns as f32 - NUMBER_WIDTH * size;
    let block = |(hint, number): (&String, usize)| {
        let (lines, height) =
            flow::stacked(flow::paragraph(hint, Weight::Regular, size, width, design.typesetter));
        let (mut strip, at) = (Scene::default(), point((NUMBER_WIDTH - 0.6) * size, size));
        strip.push(Layer::Caption, Text::new(number.to_string(), at, size).bold().anchored(Anchor::End));
        strip.place(lines, 1.0, point(NUMBER_WIDTH * size, 0.0));
        vec![(strip, height), flow::gap(size * 0.3)]
    };
    Article::new(design.words.word("hints"), hints.iter().zip(1..).map(block), columns, design)
}

fn hint(entry: &Entry, design: &PageDesign) -> String {
    let (proved, symbols) = (entry.proved, design.options.symbols);
    // A colour has no name in the book.
    let key_cell = proved.key_cell.filter(|_| proved.band > Band::VeryEasy && symbols != Symbols::Colors);
    match (key_cell.and_then(|cell| Some((cell, proved.solution.digit(cell)?))), proved.first_cell) {
        (Some((cell, digit)), _) => design.words.phrase(
            "hint.stuck",
            &[
                cell.row().to_string(),
                cell.col().to_string(),
                symbols.name(digit, proved.document.board.range()),
            ],
        ),
        (None, Some(cell)) => design.words.phrase("hint.start", &[cell.row(), cell.col()]),
        (None, None) => "–".into(),
    }
}
