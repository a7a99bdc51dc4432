//! Our own drawing of the regions, clones and cell clues, which SudokuPad shows all alike or not at all.
//!
//! It uses places between cells, such as `R1.35C2`, which SudokuPad reads and f-puzzles does not.

use std::f32::consts::SQRT_2;

use serde_json::json;

use super::Keys;
use crate::{
    document::Document,
    formats::export::{
        figures::{middle, polylines, rounded},
        square::Square,
    },
    grid::Cell,
    render::{
        draw::{Captions, DrawOptions, Drawing},
        scene::{Color, Estimate, Figure, Item, Layer, Point, Rect, Shape},
    },
    rules::{CellKind, Rule, shape::sorted},
};

/// Each item with the cells of its rule, in reading order.
#[derive(Default)]
pub(super) struct Sketch(Vec<(Item, Vec<Cell>)>);

impl Sketch {
    pub fn of(square: &Square) -> Self {
        let cells_if_drawn = |rule: &Rule| match rule {
            Rule::Region(region) => Some(sorted(&region.cells)).filter(|cells| square.groups.contains(cells)),
            Rule::Clones(clones) => Some(sorted(&clones.regions.concat())),
            Rule::Cell(clue) if !matches!(clue.kind, CellKind::Odd | CellKind::Even) => {
                Some(sorted(&clue.cells))
            }
            Rule::Grid(_)
            | Rule::House(_)
            | Rule::Chaos(_)
            | Rule::YinYang(_)
            | Rule::DivisionClue(_)
            | Rule::Fog(_)
            | Rule::Custom(_)
            | Rule::Values(_)
            | Rule::Restated(_)
            | Rule::Cage(_)
            | Rule::Line(_)
            | Rule::Arrow(_)
            | Rule::Edge(_)
            | Rule::Corner(_)
            | Rule::Sum(_)
            | Rule::Outside(_)
            | Rule::Neighbours(_)
            | Rule::Relation(_)
            | Rule::Cell(_)
            | Rule::Contains(_)
            | Rule::Appears(_)
            | Rule::Isomorphic(_)
            | Rule::Count(_)
            | Rule::DistinctCount(_)
            | Rule::GlobalEntropy(_)
            | Rule::EqualSum(_)
            | Rule::Vudoku(_)
            | Rule::Named(_)
            | Rule::General(_)
            | Rule::Table(_)
            | Rule::Negative(_) => None,
        };
        let document = square.document;
        let drawn: Vec<_> = document.rules.iter().map(cells_if_drawn).collect();
        if drawn.iter().all(Option::is_none) {
            return Self::default();
        }
        // The words describe the usual look, so the file's styles are left out.
        let usual = Document::new(document.givens.clone(), square.size, document.rules.clone());
        let scene = Drawing::board(&usual, &DrawOptions::new().captions(Captions::None), &Estimate).scene;
        let with_cells = |item: Item| drawn[item.rule?].clone().map(|cells| (item, cells));
        Self(scene.items.into_iter().filter_map(with_cells).collect())
    }

    /// Whether the region of these cells is drawn as a diagonal line.
    pub fn has_line_along(&self, region: &[Cell]) -> bool {
        self.0.iter().any(|(item, cells)| item.layer == Layer::Arrows && cells == region)
    }

    pub fn write(&self, size: u8, keys: &mut Keys) {
        for (item, cells) in &self.0 {
            match &item.figure {
                // f-puzzles measures letters and lines in half cells.
                Figure::Text(text) => keys.add(
                    "text",
                    json!({
                        "cells": [place(middle(text))], "value": text.content, "fontC": css(text.color),
                        "size": rounded(text.size * 2.0),
                    }),
                ),
                Figure::Shape(Shape { path, fill: None, stroke: Some(stroke) }) => {
                    let places = |line: Vec<Point>| line.into_iter().map(place).collect::<Vec<_>>();
                    let lines: Vec<_> = polylines(path).into_iter().map(places).collect();
                    let (color, width) = (css(stroke.color), rounded(stroke.width * 2.0));
                    keys.add("line", json!({"lines": lines, "outlineC": color, "width": width}));
                }
                Figure::Shape(Shape { fill: Some(fill), .. }) if item.layer == Layer::Shading => {
                    let is_shaded_already = *fill == Color::Shade && cells.len() == usize::from(size);
                    if !is_shaded_already {
                        keys.colors.extend(cells.iter().map(|&cell| (cell, css(*fill))));
                    }
                }
                Figure::Shape(shape) if item.layer == Layer::Markers => {
                    diamond(shape, keys);
                }
                Figure::Shape(_) => {}
            }
        }
    }
}

fn diamond(shape: &Shape, keys: &mut Keys) -> Option<()> {
    let corners = polylines(&shape.path).into_iter().flatten();
    let bounds = corners.map(|corner| Rect::new(corner, 0.0, 0.0)).reduce(Rect::union)?;
    let (fill, side) = (shape.fill?, rounded(bounds.width() / SQRT_2));
    let entry = json!({
        "cells": [place(bounds.min.midway(bounds.max))], "width": side, "height": side, "angle": 45,
        "baseC": css(fill), "outlineC": css(shape.stroke.map_or(fill, |stroke| stroke.color)),
    });
    keys.add("rectangle", entry);
    Some(())
}

fn place(at: Point) -> String {
    format!("R{}C{}", rounded(at.y + 0.5), rounded(at.x + 0.5))
}

fn css(color: Color) -> String {
    format!("#{:06X}", color.hex())
}
