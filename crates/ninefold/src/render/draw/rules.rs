//! Gives each rule its picture, by dispatch on its descriptor's [`Appearance`]. No kind is named here.

use super::{
    areas::{Areas, DASHED, DOTTED},
    arrows,
    canvas::Canvas,
    cells::Cells,
    lines::{Lines, WIRE},
    marks::Marks,
    open,
    outside::Outside,
};
use crate::{
    document::Document,
    render::scene::{Layer, Path, Point, Rect, point},
    rules::{Appearance, AreaStyle, General, Inscription, Placement, Rule, shape::is_block},
};

pub(super) struct Painter {
    areas: Areas,
    cells: Cells,
    lines: Lines,
    marks: Marks,
    outside: Outside,
    equal_sum_count: usize,
}

impl Painter {
    pub fn new(document: &Document) -> Self {
        Self {
            areas: Areas::new(document),
            cells: Cells::default(),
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
            let is_worded = is_label_in_caption(&document.rules[index]) && canvas.look.label_cell.is_none();
            if let Some(label) = canvas.label_text().filter(|_| !is_worded)
                && !is_cage_label(&document.rules[index], canvas)
                && let Some(cell) = canvas.look.label_cell.or_else(first)
            {
                canvas.label(cell, &label);
            }
        }
        canvas.start(None);
    }

    /// A family that is more than one list of cells has a picture of its own.
    fn draw(&mut self, canvas: &mut Canvas, rule: &Rule) {
        match rule {
            Rule::Region(region) => self.areas.region(canvas, region),
            // It is laid over the others, once they are drawn.
            Rule::Fog(_) => {}
            Rule::YinYang(shading) => open::yin_yang(canvas, shading),
            Rule::Custom(custom) => open::custom(canvas, &mut self.areas, custom),
            Rule::Restated(restated) => self.draw(canvas, &restated.clue),
            Rule::Line(line) => self.lines.draw(canvas, line),
            Rule::Arrow(arrow) => arrows::arrow(canvas, arrow),
            Rule::Relation(relation) => arrows::relation(canvas, relation),
            Rule::Contains(contains) if !is_block(&contains.cells) => {
                self.areas.pastel(canvas, &contains.cells)
            }
            Rule::Appears(appears) => arrows::appears(canvas, appears),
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
                Placement::Cells(_) => self.draw_figure(canvas, rule),
                Placement::Sliding(_) => {}
            },
            Rule::Count(_) if rule.descriptor().look != Appearance::Caption => self.draw_figure(canvas, rule),
            Rule::Cage(_)
            | Rule::Cell(_)
            | Rule::Clones(_)
            | Rule::Contains(_)
            | Rule::Corner(_)
            | Rule::DistinctCount(_)
            | Rule::DivisionClue(_)
            | Rule::Edge(_)
            | Rule::Named(_)
            | Rule::Outside(_)
            | Rule::Sum(_) => self.draw_figure(canvas, rule),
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

    /// Draws a rule from its row, its cells and its inscription alone.
    fn draw_figure(&mut self, canvas: &mut Canvas, rule: &Rule) {
        match rule.descriptor().look {
            Appearance::Area(style) => {
                let label = canvas.label_text().filter(|_| is_cage_label(rule, canvas));
                let clue = canvas.spell(&rule.inscription()).or(label);
                self.areas.draw(canvas, style, &rule.cells(), clue);
            }
            Appearance::InCells(style) => self.cells.draw(canvas, &mut self.areas, style, rule),
            Appearance::Between(style) => self.marks.draw(canvas, style, rule),
            Appearance::Outside(_) => self.outside.draw(canvas, rule),
            Appearance::Caption
            | Appearance::Borders
            | Appearance::Region(_)
            | Appearance::Line(_)
            | Appearance::Link => {}
        }
    }

    /// Draws about the origin what a rule looks like, if that needs a key.
    pub fn sample(&self, canvas: &mut Canvas, rule: &Rule) {
        let (rule, outline) = (rule.as_shown(), Path::rect(Rect::around(Point::default(), 0.82, 0.445)));
        match rule.descriptor().look {
            Appearance::Line(style) => self.lines.sample(canvas, style, [point(-0.6, 0.0), point(0.6, 0.0)]),
            Appearance::Between(style) => self.marks.sample(canvas, style, rule),
            Appearance::Outside(_) => self.outside.sample(canvas, rule),
            Appearance::Area(AreaStyle::Outline { is_dotted, has_sample: true }) => {
                canvas.add(
                    Layer::Cages,
                    outline.stroked(if is_dotted { DOTTED } else { canvas.look.stroke(DASHED) }),
                );
            }
            Appearance::Link if matches!(rule, Rule::Arrow(_)) => {
                let (tip, circle) = (point(0.9, 0.0), Path::circle(point(-0.6, 0.0), 0.33));
                let arrow =
                    circle.and_through([point(-0.27, 0.0), tip]).and_arrowhead(tip, point(1.0, 0.0), 0.2);
                canvas.add(Layer::Arrows, arrow.stroked(canvas.look.stroke(WIRE)));
            }
            Appearance::Caption
            | Appearance::Borders
            | Appearance::Region(_)
            | Appearance::Area(_)
            | Appearance::Link
            | Appearance::InCells(_) => {}
        }
    }
}

/// Wide lines are painted under narrow ones. Slanted outside clues take their places first, since only straight
/// ones can move outward to make room.
fn goes_first(rule: &Rule) -> bool {
    Lines::is_wide(rule) || Outside::is_slanted(rule)
}

/// Whether the rule's label takes the place of a cage's sum.
fn is_cage_label(rule: &Rule, canvas: &Canvas) -> bool {
    matches!(rule.descriptor().look, Appearance::Area(AreaStyle::Outline { has_sample: true, .. }))
        && rule.inscription() == Inscription::Blank
        && canvas.look.label_cell.is_none()
}

/// The label of a custom rule is its wording, and that of an automaton on several lists belongs to no one cell.
fn is_label_in_caption(rule: &Rule) -> bool {
    rule.descriptor().rule_type == "custom"
        || matches!(rule, Rule::General(General::Regular(regular)) if regular.lists.len() > 1)
}
