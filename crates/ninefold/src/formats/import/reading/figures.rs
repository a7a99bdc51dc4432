//! Finds the clues that drawings depict, such as a line with a bulb, and groups them by shape and colour.

use std::collections::BTreeSet;

use super::marks::{Blot, Label, Marks, Stroke, cell_at, cells_around, distance};
use crate::{
    formats::{
        import::{builder::Drawn, drawing::center, ink::Ink},
        patterns,
    },
    grid::{Board, Cell},
    rules::Side,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Line,
    /// A line from a bulb.
    Bulb,
    /// A line with a circle or a diamond at each end.
    Dumbbell,
    Arrow,
    Diagonal,
    Dot,
    /// An X or a V on an edge.
    Letter,
    /// An inequality sign. Its cells are the smaller and the larger.
    Sign,
    /// A circle with digits, where four cells meet.
    Corner,
    Circle,
    Square,
    Tint,
    NumberedCage,
    BareCage,
    /// A number beside a row or a column.
    Outside,
    /// A number with an arrow along a diagonal.
    Slanted,
    /// No drawing: the rule is only worded.
    Words,
}

impl Shape {
    /// What people call such drawings, and whether their colour tells them apart.
    pub fn noun(self) -> (&'static str, bool) {
        match self {
            Self::Line => ("lines", true),
            Self::Bulb => ("lines with a bulb", true),
            Self::Dumbbell => ("lines between markers", true),
            Self::Arrow => ("arrows", true),
            Self::Diagonal => ("diagonal lines", false),
            Self::Dot => ("dots", true),
            Self::Letter => ("letters on edges", false),
            Self::Sign => ("signs on edges", false),
            Self::Corner => ("circles on corners", true),
            Self::Circle => ("circles", true),
            Self::Square => ("squares", true),
            Self::Tint => ("cells", true),
            Self::NumberedCage => ("numbered cages", false),
            Self::BareCage => ("cages without a number", false),
            Self::Outside => ("numbers outside", true),
            Self::Slanted => ("numbers with a slanted arrow", false),
            Self::Words => ("the words", false),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Figure {
    pub cells: Vec<Cell>,
    /// An arrow's circle or pill.
    pub bulb: Vec<Cell>,
    pub numbers: Vec<u64>,
    pub side: Option<Side>,
    /// The indexes of the drawings that make it up.
    pub parts: Vec<usize>,
}

impl Figure {
    fn is_drawn_again_by(&self, other: &Self, shape: Shape) -> bool {
        shape == Shape::Line && (self.cells == other.cells || self.cells.iter().rev().eq(&other.cells))
    }

    fn new(cells: Vec<Cell>, parts: impl IntoIterator<Item = usize>) -> Self {
        Self { cells, parts: parts.into_iter().collect(), ..Self::default() }
    }
}

#[derive(Clone)]
pub(super) struct Group {
    /// As in "green lines". No two groups of a puzzle share one.
    pub name: String,
    pub shape: Shape,
    pub ink: Option<Ink>,
    pub figures: Vec<Figure>,
}

impl Group {
    pub fn new(shape: Shape, ink: Option<Ink>) -> Self {
        let group = Self { name: String::new(), shape, ink, figures: Vec::new() };
        Self { name: group.family_name(), ..group }
    }

    /// The name that it shares with the groups in other shades of its colour.
    pub fn family_name(&self) -> String {
        let noun = self.shape.noun().0;
        self.ink.map_or(noun.into(), |ink| format!("{} {noun}", ink.name()))
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cells: BTreeSet<Cell> = self.figures.iter().flat_map(|figure| figure.cells.clone()).collect();
        cells.into_iter().collect()
    }

    /// The cells of each set of lines that hang together, where one ends on another or returns to itself.
    pub fn networks(&self) -> Vec<BTreeSet<Cell>> {
        let ends_on = |a: &Figure, b: &Figure| {
            [a.cells[0], a.cells[a.cells.len() - 1]].iter().any(|end| b.cells.contains(end))
        };
        let mut networks: Vec<Vec<&Figure>> = Vec::new();
        for line in &self.figures {
            let meets = |network: &mut Vec<&Figure>| {
                network.iter().any(|other| ends_on(line, other) || ends_on(other, line))
            };
            let network = networks.extract_if(.., meets).flatten().chain([line]).collect();
            networks.push(network);
        }
        networks.iter().map(|lines| lines.iter().flat_map(|line| line.cells.clone()).collect()).collect()
    }

    /// The group with its lines joined wherever just two of them end, if that happens.
    pub fn joined(&self) -> Option<Self> {
        let ends = |figure: &Figure| [figure.cells[0], figure.cells[figure.cells.len() - 1]];
        let mut figures = self.figures.clone();
        let all_ends: Vec<Cell> = figures.iter().flat_map(ends).collect();
        for &joint in
            all_ends.iter().filter(|&end| all_ends.iter().filter(|&other| other == end).count() == 2)
        {
            let meeting: Vec<usize> =
                (0..figures.len()).filter(|&at| ends(&figures[at]).contains(&joint)).collect();
            let &[first, second] = meeting.as_slice() else { continue };
            let mut tail = figures.remove(second);
            let head = &mut figures[first];
            if head.cells[0] == joint {
                head.cells.reverse();
            }
            if tail.cells[0] != joint {
                tail.cells.reverse();
            }
            head.cells.extend(&tail.cells[1..]);
            head.parts.extend(tail.parts);
        }
        (figures.len() < self.figures.len()).then_some(Self { figures, name: self.name.clone(), ..*self })
    }
}

pub(super) fn groups(drawn: &[Drawn], board: &Board) -> Vec<Group> {
    let marks = Marks::of(drawn);
    let markers = marks.blots.iter().filter(|blot| !blot.has_label).map(|blot| (blot, blot.cells(board)));
    let markers = markers.filter(|(_, cells)| !cells.is_empty()).collect();
    let mut finder = Finder { board, marks: &marks, markers, groups: Vec::new(), used: BTreeSet::new() };
    finder.cages(drawn);
    finder.arrows();
    finder.lines();
    for stroke in &marks.strokes {
        finder.diagonal(stroke).or_else(|| finder.slanted(stroke)).or_else(|| finder.chevron(stroke));
    }
    for blot in &marks.blots {
        finder.on_grid_lines(blot);
    }
    for label in &marks.labels {
        finder.on_edge(label).or_else(|| finder.outside(label));
    }
    finder.in_cells();
    finder.groups
}

/// Renames the groups that are in shades of one colour.
pub(super) fn tell_apart(groups: &mut [Group]) {
    let shades = Vec::from_iter(
        groups.iter().map(|group| (group.name.clone(), group.ink.map(Ink::lightness), group.ink)),
    );
    for (group, own) in groups.iter_mut().zip(&shades) {
        let alike = || shades.iter().filter(|other| other.0 == own.0);
        match (alike().count(), alike().filter(|&other| other < own).count()) {
            (1, _) => {}
            (2, darker) => group.name.insert_str(0, ["dark ", "light "][darker]),
            (_, darker) => group.name += &format!(" {}", darker + 1),
        }
    }
}

struct Finder<'a> {
    board: &'a Board,
    marks: &'a Marks,
    /// The blots that lie on cells, and those cells.
    markers: Vec<(&'a Blot, Vec<Cell>)>,
    groups: Vec<Group>,
    used: BTreeSet<usize>,
}

type Path<'a> = (&'a Stroke, Vec<Cell>);

impl<'a> Finder<'a> {
    fn add(&mut self, shape: Shape, ink: Ink, figure: Figure) {
        let ink = shape.noun().1.then_some(ink);
        self.used.extend(&figure.parts);
        match self.groups.iter_mut().find(|group| group.shape == shape && group.ink == ink) {
            Some(group) => {
                match group.figures.iter_mut().find(|known| known.is_drawn_again_by(&figure, shape)) {
                    Some(known) => known.parts.extend(figure.parts),
                    None => group.figures.push(figure),
                }
            }
            None => self.groups.push(Group { figures: vec![figure], ..Group::new(shape, ink) }),
        }
    }

    fn free_labels(&self) -> impl Iterator<Item = &'a Label> + '_ {
        self.marks.labels.iter().filter(|label| !self.used.contains(&label.part))
    }

    fn paths(&self, has_head: bool) -> Vec<Path<'a>> {
        let strokes = self.marks.strokes.iter().filter(|stroke| stroke.has_head == has_head);
        strokes.filter_map(|stroke| Some((stroke, stroke.path(self.board)?))).collect()
    }

    fn cages(&mut self, drawn: &[Drawn]) {
        for (part, drawn) in drawn.iter().enumerate() {
            let Some((cells, total)) = &drawn.cage else { continue };
            let corner = center(cells[0]).map(|at| at - 0.3);
            let label =
                self.free_labels().find(|label| total.is_none() && distance(label.center, corner) < 0.2);
            let mut figure =
                Figure::new(cells.clone(), label.map(|label| label.part).into_iter().chain([part]));
            figure.numbers.extend(total.or(label.and_then(Label::number)));
            match (figure.numbers.is_empty(), label) {
                (false, _) => self.add(Shape::NumberedCage, Ink::BLACK, figure),
                (true, None) => self.add(Shape::BareCage, Ink::BLACK, figure),
                (true, Some(_)) => {}
            }
        }
    }

    fn arrows(&mut self) {
        let mut branches = Vec::new();
        for (stroke, path) in self.paths(true) {
            let bulbs = self.markers.iter().filter(|(blot, cells)| blot.is_round && cells.contains(&path[0]));
            let bulbs: Vec<_> = bulbs.collect();
            let Some((_, bulb)) = bulbs.iter().max_by_key(|(_, cells)| cells.len()) else {
                branches.push((stroke, path));
                continue;
            };
            // A circle of another colour may be a clue of its own, too.
            let is_own = |blot: &Blot| blot.is_hollow() || blot.ink().name() == stroke.ink.name();
            let parts = bulbs.iter().filter(|(blot, _)| is_own(blot)).map(|(blot, _)| blot.part);
            let shaft = path.iter().copied().skip_while(|cell| bulb.contains(cell)).collect();
            let figure = Figure { bulb: bulb.clone(), ..Figure::new(shaft, parts.chain([stroke.part])) };
            self.add(Shape::Arrow, stroke.ink, figure);
        }
        self.graft(Shape::Arrow, branches);
    }

    /// Adds the paths that branch off a figure of their ink, each from that figure's start. Gives the others.
    fn graft(&mut self, shape: Shape, mut paths: Vec<Path<'a>>) -> Vec<Path<'a>> {
        loop {
            let count = paths.len();
            paths.retain(|(stroke, path)| {
                let group =
                    self.groups.iter().find(|group| group.shape == shape && group.ink == Some(stroke.ink));
                let from = |path: Vec<Cell>| {
                    group?.figures.iter().find_map(|trunk| {
                        let fork = trunk.cells.iter().position(|&cell| cell == path[0])?;
                        let cells = [&trunk.cells[..fork], &path].concat();
                        Some(Figure { bulb: trunk.bulb.clone(), ..Figure::new(cells, [stroke.part]) })
                    })
                };
                let backwards = || from(path.iter().rev().copied().collect()).filter(|_| !stroke.has_head);
                let branch = from(path.clone()).or_else(backwards);
                branch.map(|branch| self.add(shape, stroke.ink, branch)).is_none()
            });
            if paths.len() == count {
                return paths;
            }
        }
    }

    fn marker_at(&self, cell: Cell, fits: impl Fn(&Blot) -> bool) -> Option<usize> {
        let mut markers = self
            .markers
            .iter()
            .filter(|(blot, cells)| *cells == [cell] && (blot.is_round || blot.size[0] < 0.97));
        markers.find(|(blot, _)| fits(blot)).map(|(blot, _)| blot.part)
    }

    fn lines(&mut self) {
        let paths = self.paths(false);
        let is_alike = |a: &Stroke, b: &Stroke| a.ink == b.ink && (a.width - b.width).abs() < 0.02;
        let has_two_ends = |(stroke, path): &Path| {
            let is_end = |blot: &Blot| blot.is_hollow() || blot.ink() != stroke.ink || stroke.width < 0.1;
            [path[0], path[path.len() - 1]].iter().all(|&end| self.marker_at(end, is_end).is_some())
        };
        let loose: Vec<&Stroke> =
            paths.iter().filter(|path| !has_two_ends(path)).map(|path| path.0).collect();
        let (mut plain, arrow_parts) = (Vec::new(), self.used.clone());
        for (stroke, path) in paths {
            let is_dumbbell = !loose.iter().any(|other| is_alike(stroke, other));
            let is_bulb = |blot: &Blot| {
                blot.is_round
                    && blot.size[0] >= 0.5
                    && blot.ink().name() == stroke.ink.name()
                    && !arrow_parts.contains(&blot.part)
            };
            let last = path.len() - 1;
            let marker = |at: usize| match is_dumbbell {
                true => self.marker_at(path[at], |blot| at == 0 || at == last || blot.is_hollow()),
                false => self.marker_at(path[at], |blot| is_bulb(blot) && !blot.is_hollow()),
            };
            let stops: Vec<(usize, usize)> = (0..=last).filter_map(|at| Some((at, marker(at)?))).collect();
            if is_dumbbell {
                for pair in stops.windows(2) {
                    let figure =
                        Figure::new(path[pair[0].0..=pair[1].0].into(), [stroke.part, pair[0].1, pair[1].1]);
                    self.add(Shape::Dumbbell, stroke.ink, figure);
                }
            } else if let Some(&(at, bulb)) = stops.iter().min_by_key(|&&(at, _)| at != 0 && at != last) {
                let arms: [Vec<Cell>; 2] = [path[at..].into(), path[..=at].iter().rev().copied().collect()];
                for arm in arms.into_iter().filter(|arm| arm.len() > 1) {
                    self.add(Shape::Bulb, stroke.ink, Figure::new(arm, [stroke.part, bulb]));
                }
            } else {
                plain.push((stroke, path));
            }
        }
        for (stroke, path) in self.graft(Shape::Bulb, plain) {
            self.add(Shape::Line, stroke.ink, Figure::new(path, [stroke.part]));
        }
    }

    fn diagonal(&mut self, stroke: &Stroke) -> Option<()> {
        let (&first, &last, side) =
            (stroke.points.first()?, stroke.points.last()?, f64::from(self.board.rows()));
        let runs = |from, to| distance(first, from) < 0.2 && distance(last, to) < 0.2;
        let corners = [([0.0, 0.0], [side, side]), ([0.0, side], [side, 0.0])];
        let which = corners.iter().position(|&(from, to)| runs(from, to) || runs(to, from))?;
        let cells = patterns::diagonals(self.board.digits())[which].clone();
        self.used
            .insert(stroke.part)
            .then(|| self.add(Shape::Diagonal, stroke.ink, Figure::new(cells, [stroke.part])))
    }

    fn slanted(&mut self, stroke: &Stroke) -> Option<()> {
        // Some editors draw the head as more of the same line.
        let (tail, tip) =
            (stroke.points[0], if stroke.has_head { *stroke.points.last()? } else { stroke.points[1] });
        let way = [tip[0] - tail[0], tip[1] - tail[1]];
        let is_slanted = way[0].abs() > 0.05 && (way[0].abs() - way[1].abs()).abs() < 0.15;
        if distance(tail, tip) > 2.0 || !is_slanted || cell_at(tail, self.board).is_some() {
            return None;
        }
        let along = |steps: f64| [0, 1].map(|axis| tip[axis].round() + steps * way[axis].signum());
        let (steps, first) =
            [0.5, 1.5].into_iter().find_map(|steps| Some((steps, cell_at(along(steps), self.board)?)))?;
        let origin = along(steps - 1.0);
        let apart = |label: &&Label| distance(label.center, origin);
        let labels = self
            .marks
            .labels
            .iter()
            .filter(|label| apart(label) < 0.75 && cell_at(label.center, self.board).is_none());
        let label = labels.min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        let cells = patterns::ray(self.board, first, (way[0].signum() as i32, way[1].signum() as i32));
        let (numbers, side) = (vec![label.number()?], Some(self.side_of(origin)?));
        self.add(
            Shape::Slanted,
            stroke.ink,
            Figure { numbers, side, ..Figure::new(cells, [stroke.part, label.part]) },
        );
        Some(())
    }

    fn side_of(&self, [down, across]: [f64; 2]) -> Option<Side> {
        let (rows, cols) = (f64::from(self.board.rows()), f64::from(self.board.cols()));
        let sides = [
            (-down, Side::Top),
            (down - rows, Side::Bottom),
            (-across, Side::Left),
            (across - cols, Side::Right),
        ];
        sides.into_iter().find(|(out, _)| (0.0..1.1).contains(out)).map(|(_, side)| side)
    }

    /// An inequality sign that is drawn as a bent line.
    fn chevron(&mut self, stroke: &Stroke) -> Option<()> {
        let &[one, apex, other] = stroke.points.as_slice() else { return None };
        let middle = [0, 1].map(|axis| (one[axis] + other[axis]) / 4.0 + apex[axis] / 2.0);
        let mut cells =
            cells_around(middle, self.board).filter(|cells| cells.len() == 2 && distance(one, apex) < 0.5)?;
        cells.sort_by(|&a, &b| distance(center(a), apex).total_cmp(&distance(center(b), apex)));
        self.add(Shape::Sign, stroke.ink, Figure::new(cells, [stroke.part]));
        Some(())
    }

    /// A dot or a quadruple, with the numbers that are written on it.
    fn on_grid_lines(&mut self, blot: &Blot) -> Option<()> {
        let cells = cells_around(blot.center, self.board)
            .filter(|_| blot.is_round && !self.used.contains(&blot.part))?;
        let reach = if cells.len() == 4 { 0.35 } else { 0.15 };
        let labels: Vec<&Label> =
            self.free_labels().filter(|label| distance(label.center, blot.center) < reach).collect();
        let symbols = labels
            .iter()
            .flat_map(|label| label.text.chars())
            .filter(|&symbol| !symbol.is_whitespace() && symbol != ',');
        let numbers: Vec<u64> =
            symbols.map(|symbol| symbol.to_digit(10).map(u64::from)).collect::<Option<_>>()?;
        let shape = match (cells.len(), numbers.len()) {
            (2, 0..=1) if blot.size[0].max(blot.size[1]) <= 0.55 && blot.ink() != Ink::WHITE => Shape::Dot,
            (4, 1..=4) => Shape::Corner,
            _ => return None,
        };
        let parts = labels.iter().map(|label| label.part).chain([blot.part]);
        self.add(shape, blot.fill.unwrap_or(Ink::WHITE), Figure { numbers, ..Figure::new(cells, parts) });
        Some(())
    }

    fn on_edge(&mut self, label: &Label) -> Option<()> {
        let cells = cells_around(label.center, self.board).filter(|cells| cells.len() == 2)?;
        let has_signs = self.marks.labels.iter().any(|label| ["<", ">", "^"].contains(&label.text.as_str()));
        let is_upright = cells[0].col() == cells[1].col();
        let backing = self
            .marks
            .blots
            .iter()
            .filter(|blot| blot.ink() == Ink::WHITE && distance(blot.center, label.center) < 0.1);
        let mut figure = Figure::new(cells, backing.map(|blot| blot.part).chain([label.part]));
        match (label.text.as_str(), is_upright) {
            ("<", false) | ("^" | "∧" | "˄", true) => {}
            (">", false) | ("∨" | "˅", true) => figure.cells.reverse(),
            ("v", true) if has_signs => figure.cells.reverse(),
            ("X" | "x", _) => figure.numbers.push(10),
            ("V" | "v", _) => figure.numbers.push(5),
            _ => return None,
        }
        self.add(if figure.numbers.is_empty() { Shape::Sign } else { Shape::Letter }, label.ink, figure);
        Some(())
    }

    fn outside(&mut self, label: &Label) -> Option<()> {
        let side = self.side_of(label.center).filter(|_| !self.used.contains(&label.part))?;
        let place = label.center[usize::from(matches!(side, Side::Top | Side::Bottom))];
        if !(0.0..f64::from(self.board.rows())).contains(&place) || (place.fract() - 0.5).abs() > 0.25 {
            return None;
        }
        let cells = patterns::seen_from(self.board, side, place as u16 + 1);
        let figure =
            Figure { numbers: vec![label.number()?], side: Some(side), ..Figure::new(cells, [label.part]) };
        self.add(Shape::Outside, label.ink, figure);
        Some(())
    }

    fn in_cells(&mut self) {
        for (blot, cells) in std::mem::take(&mut self.markers) {
            let shape = match (blot.is_round, cells.len()) {
                _ if self.used.contains(&blot.part) || blot.ink() == Ink::WHITE => continue,
                (true, 1) => Shape::Circle,
                (false, 1) if blot.size[0] < 0.95 => Shape::Square,
                (false, _) if !blot.is_hollow() => Shape::Tint,
                _ => continue,
            };
            let is_white = blot.is_hollow() && ["black", "grey"].contains(&blot.ink().name());
            let ink = if is_white { Ink::WHITE } else { blot.ink() };
            self.add(shape, ink, Figure::new(cells, [blot.part]));
        }
    }
}
