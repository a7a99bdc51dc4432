//! The evidence for a step: its houses, cells, candidates and links, and its conclusion.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    canvas::Canvas,
    digits::{self, Keypad},
    evidence::Evidence,
    look::PASTELS,
    outline::{centre, outline},
};
use crate::{
    explain::{Link, Node, Role},
    grid::Cell,
    render::scene::{Color, Layer, Path, Point, Segment, Stroke, point},
};

const PLACED: Color = Color::Rgb(0x0b7a34);
const REMOVED: Color = Color::Rgb(0xd61f1f);
const ACCENT: Color = Color::Rgb(0x2b6fd6);

fn tint(role: Role) -> Color {
    Color::Tint(match role {
        Role::Pattern | Role::Blue => 0x94c4ff,
        Role::On | Role::Green => 0x86e09a,
        Role::Fin | Role::Purple => 0xd9aef7,
        Role::Supposed | Role::Orange => 0xffb85c,
        Role::Off | Role::Cover | Role::Blocker => 0xffe066,
    })
}

/// The letters of a colouring. They are labels, so they come before the pencil marks.
pub(super) fn draw_letters(canvas: &mut Canvas, step: &Evidence) {
    for (&letter, cells) in &step.letters {
        let cells = on_board(canvas, cells);
        wash(canvas, &cells, PASTELS[(letter as usize).saturating_sub('A' as usize) % PASTELS.len()], 0.9);
        for cell in cells {
            canvas.label(cell, &letter.to_string());
        }
    }
}

/// The step may belong to another puzzle, so whatever is not on this board is left out.
fn on_board(canvas: &Canvas, cells: &[Cell]) -> Vec<Cell> {
    cells.iter().copied().filter(|&cell| canvas.document.board.has(cell)).collect()
}

pub(super) fn draw(canvas: &mut Canvas, keypad: Keypad, step: &Evidence) {
    let document = canvas.document;
    // A wash would tint the colours of the letters.
    let lettered = BTreeSet::from_iter(step.letters.values().flatten());
    let unlettered = |canvas: &Canvas, cells: &[Cell]| {
        Vec::from_iter(on_board(canvas, cells).into_iter().filter(|cell| !lettered.contains(cell)))
    };
    for is_cover in [true, false] {
        let houses = step.houses.iter().filter(|house| (house.role == Role::Cover) == is_cover);
        let cells: Vec<_> = houses.flat_map(|house| unlettered(canvas, &house.cells)).collect();
        wash(canvas, &cells, if is_cover { 0xffd95e } else { 0x8dbdff }, 0.25);
    }
    wash(canvas, &unlettered(canvas, &step.cells), 0x8dbdff, if step.houses.is_empty() { 0.35 } else { 0.2 });
    for &index in step.rules.iter().filter(|&&index| index < document.rules.len()) {
        let mut cells = document.rules[index].scope(&document.board);
        if cells.len() < document.board.cells().count() {
            // An outline of every lit part of a clue would say that fog hides a link between them.
            let is_whole = canvas.light.shows_rule(document, index);
            cells.retain(|&cell| canvas.light.shows(cell) && (is_whole || step.cells.contains(&cell)));
            canvas.add(Layer::StepMarks, outline(&cells, 0.0).stroked(Stroke::round(ACCENT, 0.05)));
        }
    }
    for link in &step.links {
        draw_link(canvas, keypad, link);
    }
    let mut marks: BTreeMap<_, _> =
        step.candidates.iter().rev().map(|mark| ((mark.cell, mark.digit), Some(mark.role))).collect();
    marks.extend(step.eliminations.iter().map(|removed| ((removed.cell, removed.digit), None)));
    for ((cell, digit), role) in marks {
        let is_placed = step.placements.iter().any(|placed| placed.cell == cell);
        if exists(canvas, cell, digit) && !is_placed {
            draw_mark(canvas, keypad, cell, digit, role);
        }
    }
    for placed in &step.placements {
        if exists(canvas, placed.cell, placed.digit) && digits::shown_in(canvas, placed.cell).is_none() {
            wash(canvas, &[placed.cell], 0xbdf0c6, 0.9);
            canvas.add(Layer::StepMarks, outline(&[placed.cell], 0.04).stroked(Stroke::round(PLACED, 0.05)));
            digits::large(canvas, placed.cell, placed.digit, PLACED);
        }
    }
}

fn exists(canvas: &Canvas, cell: Cell, digit: u8) -> bool {
    canvas.document.board.has(cell) && digits::is_digit(canvas, digit)
}

/// A colour through which a puzzle's own shading shows.
fn wash(canvas: &mut Canvas, cells: &[Cell], hex: u32, opacity: f32) {
    if !cells.is_empty() {
        canvas.look.opacity = Some(opacity);
        canvas.add(Layer::StepCells, outline(cells, 0.0).filled(Color::Tint(hex)));
        canvas.look.opacity = None;
    }
}

/// A candidate with no role is one that the step removes.
fn draw_mark(canvas: &mut Canvas, keypad: Keypad, cell: Cell, digit: u8, role: Option<Role>) {
    if let Some(role) = role.filter(|&role| role == Role::Blocker || digits::shown_in(canvas, cell).is_some())
    {
        return canvas.add(Layer::Markers, Path::circle(centre(cell), 0.4).filled(tint(role)));
    }
    let (at, radius) = (keypad.place(cell, digit), keypad.pitch() * 0.54);
    canvas.add(Layer::StepMarks, Path::circle(at, radius).filled(role.map_or(Color::Tint(0xffb8b3), tint)));
    if role.is_none() {
        let slant = point(radius, -radius) * 0.8;
        let struck = Path::through([at - slant, at + slant]);
        canvas.add(Layer::StepMarks, struck.stroked(Stroke::round(REMOVED, 0.02)));
    }
    if !digits::pencil_marks(canvas, cell).contains(&digit) {
        keypad.mark(canvas, cell, digit, Color::Pencil);
    }
}

/// A bowed arrow, so that it misses the marks in line with its ends: solid if strong, dashed if weak.
fn draw_link(canvas: &mut Canvas, keypad: Keypad, link: &Link) {
    let places = |node: &Node| -> Vec<Point> {
        let cells = node.cells.iter().filter(|&&cell| exists(canvas, cell, node.digit));
        cells.map(|&cell| keypad.place(cell, node.digit)).collect()
    };
    let (starts, ends) = (places(&link.from), places(&link.to));
    let pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
    let Some((from, to)) = pairs.min_by(|a, b| (a.1 - a.0).length().total_cmp(&(b.1 - b.0).length())) else {
        return;
    };
    let (length, radius) = ((to - from).length(), keypad.pitch() * 0.56);
    let bow = from.towards(to).right() * if length < 0.5 { 0.3 } else { (0.12 + length * 0.06).min(0.4) };
    let (first, second) = (from + (to - from) * 0.25 + bow, from + (to - from) * 0.75 + bow);
    let (start, way) = (from + from.towards(first) * radius, second.towards(to));
    let (tip, pen) = (to - way * radius, Stroke::round(ACCENT, 0.028));
    let curve = Path(vec![Segment::Move(start), Segment::Curve([first, second, tip])]);
    canvas.add(Layer::StepMarks, curve.stroked(if link.strong { pen } else { pen.dashed(0.05, 0.075) }));
    canvas.add(Layer::StepMarks, Path::default().and_arrowhead(tip, way, 0.09).stroked(pen));
}
