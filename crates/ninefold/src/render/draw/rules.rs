//! Gives each rule its picture.

use super::{
    areas::{Areas, DASHED, DOTTED},
    arrows,
    canvas::Canvas,
    lines::{Lines, WIRE},
    look::Marker,
    marks::{Marks, is_block},
    outline::centre,
    outside::Outside,
};
use crate::{
    document::Document,
    grid::{Board, Cell},
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, point},
    rules::{Area, CountKind, LineKind, Placement, Rule, SumKind, shape::rectangle},
};

pub(super) struct Painter {
    areas: Areas,
    lines: Lines,
    marks: Marks,
    outside: Outside,
    equal_sum_count: usize,
}

impl Painter {
    pub fn new(document: &Document) -> Self {
        Self {
            areas: Areas::new(document),
            lines: Lines::new(document),
            marks: Marks::new(document),
            outside: Outside::new(document),
            equal_sum_count: 0,
        }
    }

    pub fn draw_all(mut self, canvas: &mut Canvas) {
        let document = canvas.document;
        let mut order: Vec<_> = document.rules.iter().enumerate().collect();
        order.sort_by_key(|(_, rule)| !goes_first(rule));
        for (index, rule) in order {
            canvas.start(Some(index));
            self.draw(canvas, rule);
        }
        for &index in document.annotations.keys() {
            canvas.start(Some(index));
            let first = || cells_of(&document.rules[index], &document.board).into_iter().min();
            if let Some(label) = canvas.label_text()
                && !is_cage_label(&document.rules[index], canvas)
                && let Some(cell) = canvas.look.label_cell.or_else(first)
            {
                canvas.label(cell, &label);
            }
        }
        canvas.start(None);
    }

    fn draw(&mut self, canvas: &mut Canvas, rule: &Rule) {
        match rule {
            Rule::Region(region) => self.areas.region(canvas, region),
            Rule::Cage(cage) => {
                let label = canvas.label_text().filter(|_| is_cage_label(rule, canvas));
                self.areas.cage(canvas, &cage.cells, cage.sum.map(|sum| sum.to_string()).or(label), DASHED);
            }
            Rule::Line(line) => self.lines.draw(canvas, line),
            Rule::Arrow(arrow) => arrows::arrow(canvas, arrow),
            Rule::Edge(_) | Rule::Corner(_) => self.marks.draw(canvas, rule),
            Rule::Sum(sum) => match sum.kind {
                SumKind::Group => self.areas.cage(canvas, &sum.cells, Some(sum.sum.to_string()), DOTTED),
                SumKind::Corner => self.marks.draw(canvas, rule),
                SumKind::LittleKiller(_) | SumKind::Frame(_) => self.outside.draw(canvas, rule),
            },
            Rule::Outside(_) => self.outside.draw(canvas, rule),
            Rule::DistinctCount(count) if count.side.is_some() => self.outside.draw(canvas, rule),
            Rule::DistinctCount(count) => {
                self.areas.cage(canvas, &count.cells, Some(format!("#{}", count.value)), DOTTED);
            }
            Rule::Relation(relation) => arrows::relation(canvas, relation),
            Rule::Cell(clue) => self.marks.cells(canvas, clue),
            Rule::Contains(contains) if is_block(&contains.cells) => self.marks.draw(canvas, rule),
            Rule::Contains(contains) => self.areas.pastel(canvas, &contains.cells),
            Rule::Appears(appears) => arrows::appears(canvas, appears),
            Rule::Clones(clones) => self.areas.pastel(canvas, &clones.regions.concat()),
            Rule::EqualSum(equal) => {
                // Primes, and then numbers, tell one rule's segments from another's.
                let sign = match self.equal_sum_count {
                    count @ 0..5 => format!("={}", "′".repeat(count)),
                    count => format!("=({})", count + 1),
                };
                self.equal_sum_count += 1;
                equal
                    .segments
                    .iter()
                    .for_each(|cells| self.areas.cage(canvas, cells, Some(sign.clone()), DASHED));
            }
            Rule::Vudoku(vudoku) => arrows::vudoku(canvas, vudoku),
            Rule::Table(table) => match &table.placement {
                Placement::Cells(cells) => self.areas.pastel(canvas, cells),
                Placement::Sliding(_) => {}
            },
            Rule::Count(count) if count.kind == CountKind::Circles => {
                let stroke = canvas.look.stroke(Stroke { width: 0.03, ..WIRE });
                for &cell in &count.cells {
                    let circle = canvas.look.shape.unwrap_or(Marker::Circle).path(centre(cell), 0.36);
                    canvas.add(
                        Layer::Markers,
                        circle.filled(canvas.look.shade(Color::Tint(0xf0f0f0))).edged(stroke),
                    );
                }
            }
            // Borders come with the grid, and the rest is put into words. Any of them may be given a fill.
            Rule::Grid(_)
            | Rule::House(_)
            | Rule::Count(_)
            | Rule::Isomorphic(_)
            | Rule::Neighbours(_)
            | Rule::GlobalEntropy(_)
            | Rule::Negative(_) => {
                if let Some(fill) = canvas.look.fill {
                    self.areas.shade(canvas, &cells_of(rule, &canvas.document.board), fill);
                }
            }
        }
    }

    /// Draws about the origin what a rule looks like, if that needs a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        let outline = Path::rect(Rect::around(Point::default(), 0.82, 0.445));
        match rule {
            Rule::Line(line) => self.lines.sample(canvas, &line.kind, [point(-0.6, 0.0), point(0.6, 0.0)]),
            Rule::Cage(_) => canvas.add(Layer::Cages, outline.stroked(canvas.look.stroke(DASHED))),
            Rule::Sum(sum) if sum.kind == SumKind::Group => canvas.add(Layer::Cages, outline.stroked(DOTTED)),
            Rule::Arrow(_) => {
                let (tip, circle) = (point(0.9, 0.0), Path::circle(point(-0.6, 0.0), 0.33));
                let arrow =
                    circle.and_through([point(-0.27, 0.0), tip]).and_arrowhead(tip, point(1.0, 0.0), 0.2);
                canvas.add(Layer::Arrows, arrow.stroked(canvas.look.stroke(WIRE)));
            }
            _ => {
                self.marks.sample(canvas, rule);
                self.outside.sample(canvas, rule);
            }
        }
    }
}

impl Rule {
    pub(crate) fn is_house_or_region(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::House(_) | Self::Region(_))
    }
}

/// The widest lines lie lowest, and slanted outside clues cannot move aside.
fn goes_first(rule: &Rule) -> bool {
    let is_wide =
        |kind: &LineKind| matches!(kind, LineKind::Thermo | LineKind::SlowThermo | LineKind::Renban);
    matches!(rule, Rule::Line(line) if is_wide(&line.kind)) || Outside::is_slanted(rule)
}

/// Whether the rule's label takes the place of a cage's sum.
fn is_cage_label(rule: &Rule, canvas: &Canvas) -> bool {
    matches!(rule, Rule::Cage(cage) if cage.sum.is_none()) && canvas.look.label_cell.is_none()
}

/// The cells that a rule speaks of, in no order and perhaps with repeats.
pub(crate) fn cells_of(rule: &Rule, board: &Board) -> Vec<Cell> {
    let area = |area: &Option<Area>| {
        area.as_ref().map_or_else(|| board.cells().collect(), |area| area.cells(board.digits()))
    };
    match rule {
        Rule::Grid(grid) => rectangle(grid.origin, board.digits(), board.digits()),
        Rule::House(house) => house.cells.clone(),
        Rule::Region(region) => region.cells.clone(),
        Rule::Cage(cage) => cage.cells.clone(),
        Rule::Line(line) => line.cells.clone(),
        Rule::Arrow(arrow) => [arrow.bulb.clone(), arrow.shafts.concat()].concat(),
        Rule::Edge(edge) => edge.cells.into(),
        Rule::Corner(corner) => corner.cells.into(),
        Rule::Sum(sum) => sum.cells.clone(),
        Rule::Outside(outside) => outside.cells.clone(),
        Rule::Neighbours(neighbours) => area(&neighbours.area),
        Rule::Relation(relation) => relation.pairs.concat(),
        Rule::Cell(clue) => clue.cells.clone(),
        Rule::Contains(contains) => contains.cells.clone(),
        Rule::Appears(appears) => [&[appears.source], &appears.cells[..]].concat(),
        Rule::Clones(clones) => clones.regions.concat(),
        Rule::Isomorphic(twins) => twins.regions.concat(),
        Rule::Count(count) => count.cells.clone(),
        Rule::DistinctCount(count) => count.cells.clone(),
        Rule::GlobalEntropy(_) => area(&None),
        Rule::EqualSum(equal) => equal.segments.concat(),
        Rule::Vudoku(vudoku) => vudoku.cells.into(),
        Rule::Table(table) => match &table.placement {
            Placement::Cells(cells) => cells.clone(),
            Placement::Sliding(_) => area(&None),
        },
        Rule::Negative(negative) => area(&negative.area),
    }
}
