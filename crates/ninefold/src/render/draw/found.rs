//! What a solver must find besides the digits: shading, regions, loops and other layers.

use std::collections::BTreeMap;

use super::{
    canvas::Canvas,
    outline::{centre, outline},
};
use crate::{
    grid::Cell,
    render::scene::{Color, Layer, Path, Stroke, Text, point},
    rules::{Appearance, AreaStyle, CellStyle, Connected, Figure, General, RegionStyle, Rule},
};

const SHADING: Color = Color::Tint(0xc8c8c8);
const LOOP: Stroke = Stroke::round(Color::Tint(0x7fcf9a), 0.18);

pub(super) fn draw(canvas: &mut Canvas) {
    let (document, options) = (canvas.document, canvas.options);
    let (board, Some(found)) = (&document.board, &options.hidden_values) else { return };
    let value = |values: &[Option<i64>], cell| *values.get(board.position(cell))?;
    let cells_with = |values: &[Option<i64>], is_wanted: &dyn Fn(i64) -> bool| -> Vec<Cell> {
        board.cells().filter(|&cell| value(values, cell).is_some_and(is_wanted)).collect()
    };
    if let Some(shading) = &found.shading {
        canvas.add(Layer::Shading, outline(&cells_with(shading, &|value| value == 1), 0.0).filled(SHADING));
    }
    for (regions, number) in
        found.regions.iter().flat_map(|regions| (1..=board.digits()).map(move |number| (regions, number)))
    {
        let region = outline(&cells_with(regions, &|value| value == i64::from(number)), 0.0);
        canvas.add(Layer::Boxes, region.stroked(Stroke::sharp(Color::Ink, 0.055)));
    }
    let mut undrawn: BTreeMap<_, _> =
        found.layers.iter().map(|(name, values)| (name.as_str(), values)).collect();
    let digit_at = |at| options.entries.as_ref()?.digit(board.cell_at(at)).map(i64::from);
    let digits: Vec<_> = (0..board.positions()).map(digit_at).collect();
    for rule in &document.rules {
        let Rule::General(General::Connected(rule)) = rule else { continue };
        let values = match &rule.layer {
            Some(layer) => undrawn.remove(layer.name.as_str()),
            None => Some(&digits),
        };
        if let Some(values) = values {
            figure(canvas, rule, &cells_with(values, &|value| rule.values.contains(&value)));
        }
    }
    // Marked cells, such as doublers, are shaded unless something else is.
    let is_shaded = found.shading.is_some() || document.rules.iter().any(may_shade_cells);
    let is_marking = |values: &[Option<i64>]| values.iter().flatten().all(|value| matches!(value, 0 | 1));
    if let Some(layer) = undrawn.first_entry().filter(|layer| !is_shaded && is_marking(layer.get())) {
        canvas.add(
            Layer::Shading,
            outline(&cells_with(layer.remove(), &|value| value == 1), 0.0).filled(SHADING),
        );
    }
    // Any other layer is written in the cells' corners, wherever it has not its commonest value.
    for (values, place) in undrawn.into_values().zip(0..4_u8) {
        let count = |wanted: &&i64| values.iter().flatten().filter(|value| value == wanted).count();
        let commonest = values.iter().flatten().max_by_key(count).copied();
        for (cell, value) in board.cells().filter_map(|cell| Some((cell, value(values, cell)?))) {
            if Some(value) != commonest {
                let at = centre(cell) + point(-0.34 + 0.23 * f32::from(place), 0.34);
                canvas.add(Layer::Clues, Path::circle(at, 0.12).filled(Color::Tint(0xffe066)));
                canvas.add(Layer::Clues, Text::centred(value.to_string(), at, 0.18));
            }
        }
    }
}

fn may_shade_cells(rule: &Rule) -> bool {
    match rule.descriptor().look {
        Appearance::Region(style) => style != RegionStyle::Unmarked,
        Appearance::Area(style) => matches!(style, AreaStyle::Shade(_) | AreaStyle::Pastel),
        Appearance::InCells(style) => matches!(style, CellStyle::Shade(_) | CellStyle::Arrowheads { .. }),
        _ => matches!(rule, Rule::General(General::Connected(rule)) if rule.figure == Figure::Area),
    }
}

/// An area is shaded. A loop or a path shares no side with itself, so it joins all its cells that share one.
fn figure(canvas: &mut Canvas, rule: &Connected, cells: &[Cell]) {
    if rule.figure == Figure::Area {
        return canvas.add(Layer::Shading, outline(cells, 0.0).filled(SHADING));
    }
    let board = &canvas.document.board;
    let steps =
        cells.iter().flat_map(|&cell| [(0, 1), (1, 0)].map(|step| Some([cell, board.step(cell, step)?])));
    let joined = steps.flatten().filter(|[_, next]| cells.contains(next));
    let path = joined.fold(Path::default(), |path, ends| path.and_through(ends.map(centre)));
    canvas.add(Layer::Lines, path.stroked(LOOP));
}
