//! A drawing under way. It remembers which places are taken, so that clues that meet can make room.

use std::collections::BTreeMap;

use super::{
    DrawOptions,
    look::{Look, short_text},
    outline::centre,
};
use crate::{
    document::{Document, Light},
    grid::Cell,
    render::scene::{Anchor, Color, Figure, Item, Layer, Measure, Point, Rect, Scene, Text, point},
    rules::Inscription,
};

pub(super) struct Canvas<'a> {
    pub document: &'a Document,
    pub options: &'a DrawOptions,
    pub measure: &'a dyn Measure,
    /// The style of the rule or decoration being drawn.
    pub look: Look,
    /// It is whole until the fog is drawn.
    pub light: Light,
    rule: Option<usize>,
    pub scene: Scene,
    /// How much of each cell's top edge its labels take.
    labelled: BTreeMap<Cell, f32>,
    tagged: BTreeMap<Cell, u32>,
    tag_count: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(document: &'a Document, options: &'a DrawOptions, measure: &'a dyn Measure) -> Self {
        Self {
            document,
            options,
            measure,
            look: Look::default(),
            light: Light::default(),
            rule: None,
            scene: Scene::default(),
            labelled: BTreeMap::new(),
            tagged: BTreeMap::new(),
            tag_count: 0,
        }
    }

    /// Makes what follows belong to a rule and take its style.
    pub fn start(&mut self, rule: Option<usize>) {
        self.rule = rule;
        self.look = rule.map_or_else(Look::default, |index| Look::of_rule(self.document, index));
    }

    pub fn add(&mut self, layer: Layer, figure: impl Into<Figure>) {
        let layer = if self.light.is_whole() { layer } else { layer.max(Layer::Fog) };
        let opacity = self.look.opacity.unwrap_or(1.0);
        self.scene.items.push(Item { layer, rule: self.rule, opacity, figure: figure.into() });
    }

    /// The size of small print, which large print raises.
    pub fn small(&self, size: f32) -> f32 {
        if self.options.is_large || self.options.has_large_clues { size * 1.15 } else { size }
    }

    /// Writes in a cell's top-left corner, after any earlier label. Returns the room that all of them take.
    pub fn label(&mut self, cell: Cell, text: &str) -> Rect {
        let (corner, size) = (centre(cell) - point(0.5, 0.5), self.small(0.26));
        let start = self.labelled.get(&cell).map_or(0.07, |end| end + 0.08);
        let label = Text::new(text, corner + point(start, 0.075 + size * 0.727), size)
            .colored(self.look.color.filter(|color| color.lightness() < 130).unwrap_or(Color::Ink))
            .within((0.95 - start).max(0.1 * text.chars().count() as f32), self.measure);
        let end = label.bounds(self.measure).max;
        self.labelled.insert(cell, end.x - corner.x);
        self.add(Layer::Clues, label);
        Rect { min: corner, max: end }
    }

    /// The `label` of the rule being drawn.
    pub fn label_text(&self) -> Option<String> {
        short_text(self.document.annotations.get(&self.rule?)?.label.as_ref()?, 24)
    }

    pub fn has_labels(&self) -> bool {
        !self.labelled.is_empty()
    }

    /// Writes a new letter in the bottom-right corner of these cells, which shows without any colour that they
    /// belong together.
    pub fn tag(&mut self, cells: &[Cell]) {
        let letter = char::from(b'a' + (self.tag_count % 26) as u8);
        let name = match self.tag_count / 26 {
            0 => letter.to_string(),
            round => format!("{letter}{round}"),
        };
        self.tag_count += 1;
        for &cell in cells {
            let earlier = self.tagged.entry(cell).and_modify(|count| *count += 1).or_default();
            let at = centre(cell) + point(0.37 - 0.15 * (*earlier % 5) as f32, 0.35);
            self.add(Layer::Clues, Text::new(&name, at, 0.2).anchored(Anchor::End).colored(Color::Pencil));
        }
    }

    /// Writes centred text that is no wider than `width`.
    pub fn write(&mut self, text: &str, centre: Point, size: f32, width: f32) {
        self.add(Layer::Clues, Text::centred(text, centre, size).within(width, self.measure));
    }

    /// The least rectangle around the board and all that is drawn so far.
    pub fn bounds(&self) -> Rect {
        let board = &self.document.board;
        self.scene.bounds(Rect::new(Point::default(), board.cols().into(), board.rows().into()), self.measure)
    }

    /// An inscription's text, with digits as the drawing's symbols.
    pub fn spell(&self, inscription: &Inscription) -> Option<String> {
        match inscription {
            Inscription::Blank | Inscription::Inverse => None,
            Inscription::Text(text) => Some(text.clone()),
            Inscription::Digits(_) => Some(self.digit_names(inscription).join(" ")),
        }
    }

    pub fn digit_names(&self, inscription: &Inscription) -> Vec<String> {
        let Inscription::Digits(digits) = inscription else { return Vec::new() };
        digits.iter().map(|&digit| self.options.symbols.name(digit, self.document.board.range())).collect()
    }

    pub fn finish(mut self) -> Scene {
        self.scene.items.sort_by_key(|item| item.layer);
        if self.options.is_grey {
            self.scene.make_grey();
        }
        self.scene
    }
}
