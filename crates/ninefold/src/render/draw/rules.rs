//! Gives each rule its picture.

use super::{
    areas::{Areas, DASHED, DOTTED},
    arrows,
    canvas::Canvas,
    lines::{Lines, WIRE},
    look::Marker,
    marks::Marks,
    open,
    outline::centre,
    outside::Outside,
};
use crate::{
    document::Document,
    render::scene::{Color, Layer, Path, Point, Rect, Stroke, point},
    rules::{Appearance, CountKind, Placement, Rule, SumKind, shape::is_block},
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
            let first = || document.rules[index].scope(&document.board).into_iter().min();
            // The label of a custom rule is its wording, which the caption gives.
            let is_worded =
                document.rules[index].descriptor().rule_type == "custom" && canvas.look.label_cell.is_none();
            if let Some(label) = canvas.label_text().filter(|_| !is_worded)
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
            Rule::Fog(_) => self.areas.shade(canvas, &rule.scope(&canvas.document.board), Color::Shade),
            Rule::YinYang(shading) => open::yin_yang(canvas, shading),
            Rule::DivisionClue(clue) => open::clue(canvas, clue),
            Rule::Custom(custom) => open::custom(canvas, &mut self.areas, custom),
            Rule::Restated(restated) => self.draw(canvas, &restated.clue),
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
            Rule::Named(named) => super::named::draw(canvas, &mut self.areas, &mut self.outside, rule, named),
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
            | Rule::Chaos(_)
            | Rule::Values(_)
            | Rule::Count(_)
            | Rule::Isomorphic(_)
            | Rule::General(_)
            | Rule::Neighbours(_)
            | Rule::GlobalEntropy(_)
            | Rule::Negative(_) => {
                if let Some(fill) = canvas.look.fill {
                    self.areas.shade(canvas, &rule.scope(&canvas.document.board), fill);
                }
            }
        }
    }

    /// Draws about the origin what a rule looks like, if that needs a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        let (rule, outline) = (rule.as_shown(), Path::rect(Rect::around(Point::default(), 0.82, 0.445)));
        match rule.descriptor().look {
            Appearance::Line(style) => self.lines.sample(canvas, style, [point(-0.6, 0.0), point(0.6, 0.0)]),
            Appearance::Between => self.marks.sample(canvas, rule),
            Appearance::Outside => self.outside.sample(canvas, rule),
            Appearance::Area if matches!(rule, Rule::Cage(_)) => {
                canvas.add(Layer::Cages, outline.stroked(canvas.look.stroke(DASHED)))
            }
            Appearance::Area if matches!(rule, Rule::Sum(_)) => {
                canvas.add(Layer::Cages, outline.stroked(DOTTED))
            }
            Appearance::Link if matches!(rule, Rule::Arrow(_)) => {
                let (tip, circle) = (point(0.9, 0.0), Path::circle(point(-0.6, 0.0), 0.33));
                let arrow =
                    circle.and_through([point(-0.27, 0.0), tip]).and_arrowhead(tip, point(1.0, 0.0), 0.2);
                canvas.add(Layer::Arrows, arrow.stroked(canvas.look.stroke(WIRE)));
            }
            Appearance::Caption
            | Appearance::Borders
            | Appearance::Region
            | Appearance::Area
            | Appearance::Link
            | Appearance::InCells => {}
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
    Lines::is_wide(rule) || Outside::is_slanted(rule)
}

/// Whether the rule's label takes the place of a cage's sum.
fn is_cage_label(rule: &Rule, canvas: &Canvas) -> bool {
    matches!(rule, Rule::Cage(cage) if cage.sum.is_none()) && canvas.look.label_cell.is_none()
}
