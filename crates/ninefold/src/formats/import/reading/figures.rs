//! Finds the clues that drawings depict, such as a line with a bulb, and groups them by shape and colour.

use std::collections::BTreeSet;

use super::{
    group::{Figure, Group, Shape},
    marks::{Blot, Label, Marks, Stroke, cell_at, cells_around, distance},
};
use crate::{
    formats::{
        import::{
            builder::{Drawn, Import},
            drawing::center,
            ink::Ink,
        },
        patterns,
    },
    grid::{Board, Cell},
    rules::Side,
};

/// A file with more drawings is a picture, and none of them is read.
const MAX_DRAWINGS: usize = 1000;

pub(super) fn groups(import: &Import) -> Vec<Group> {
    let (drawn, board) =
        (if import.drawn.len() > MAX_DRAWINGS { &[] } else { &import.drawn[..] }, &import.board);
    let marks = Marks::of(drawn);
    let markers = marks.blots.iter().filter(|blot| !blot.has_label).map(|blot| (blot, blot.cells(board)));
    let markers = markers.filter(|(_, cells)| !cells.is_empty()).collect();
    let mut finder = Finder { board, marks: &marks, markers, groups: Vec::new(), used: BTreeSet::new() };
    finder.cages(drawn);
    finder.typed_cages(import);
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
    finder.backings();
    finder.middles();
    finder.all_circles();
    finder.in_cells();
    finder.groups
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
        let mut labels: Vec<&str> = Vec::new();
        for (part, drawn) in drawn.iter().enumerate() {
            let Some((cells, written)) = &drawn.cage else { continue };
            let corner = center(cells[0]).map(|at| at - 0.3);
            let label =
                self.free_labels().find(|label| written.is_empty() && distance(label.center, corner) < 0.2);
            let mut figure =
                Figure::new(cells.clone(), label.map(|label| label.part).into_iter().chain([part]));
            let (shape, number) = match label.map_or(written, |label| &label.text).as_str() {
                "" | "0" | "?" => (Shape::BareCage, None),
                text => match text.parse() {
                    Ok(total) => (Shape::NumberedCage, Some(total)),
                    Err(_) => {
                        labels.push(text);
                        (
                            Shape::LetteredCage,
                            labels.iter().position(|&known| known == text).map(|at| at as u64),
                        )
                    }
                },
            };
            figure.numbers.extend(number);
            figure.ink = Ink::of(&drawn.pictures[0]["style"], "color").filter(|ink| ink.name() != "black");
            self.add(shape, Ink::BLACK, figure);
        }
    }

    /// A typed cage without a total may have a rule in the words besides.
    fn typed_cages(&mut self, import: &Import) {
        let bare = import.rules.iter().filter(|rule| rule["type"] == "cage" && rule["sum"].is_null());
        for rule in bare.take(MAX_DRAWINGS) {
            let names = rule["cells"].as_array().into_iter().flatten();
            let cells = names.filter_map(|name| name.as_str()?.parse().ok()).collect();
            self.add(Shape::BareCage, Ink::BLACK, Figure::new(cells, []));
        }
    }

    /// White lines that only outline or hollow out other lines become parts of those.
    fn backings(&mut self) {
        let is_line = |group: &Group| {
            matches!(group.shape, Shape::Line | Shape::Dumbbell | Shape::Bulb | Shape::Headed)
        };
        let is_white = |group: &Group| group.ink.is_some_and(|ink| ink.name() == "white");
        let white: Vec<Group> =
            self.groups.extract_if(.., |group| is_line(group) && is_white(group)).collect();
        for mut group in white {
            group.figures.retain(|backing| {
                let lines = self.groups.iter_mut().filter(|other| is_line(other) && !is_white(other));
                let mut lines = lines.flat_map(|other| &mut other.figures);
                let line = lines.find(|line| backing.cells.iter().all(|cell| line.cells.contains(cell)));
                line.map(|line| line.parts.extend(&backing.parts)).is_none()
            });
            self.groups.extend(Some(group).filter(|group| !group.figures.is_empty()));
        }
    }

    /// A spot of a line's own colour on its middle cell is part of the line.
    fn middles(&mut self) {
        for group in self.groups.iter_mut().filter(|group| group.shape == Shape::Line) {
            let colour = group.ink.map(Ink::name);
            for line in group.figures.iter_mut().filter(|line| line.cells.len() % 2 == 1) {
                let middle = center(line.cells[line.cells.len() / 2]);
                let is_spot = |blot: &&Blot| {
                    blot.is_round
                        && blot.size[0] < 0.5
                        && Some(blot.ink().name()) == colour
                        && distance(blot.center, middle) < 0.1
                };
                line.parts.extend(self.marks.blots.iter().filter(is_spot).map(|blot| blot.part));
                self.used.extend(&line.parts);
            }
        }
    }

    /// Where circles are of several sorts, a rule may yet be about all of them.
    fn all_circles(&mut self) {
        let is_circle = |(blot, cells): &&(&Blot, Vec<Cell>)| {
            blot.is_round && cells.len() == 1 && blot.ink() != Ink::WHITE
        };
        let is_free = |blot: &Blot| !self.used.contains(&blot.part);
        let circles =
            self.markers.iter().filter(is_circle).filter(|(blot, _)| blot.is_hollow() || is_free(blot));
        let sorts = BTreeSet::from_iter(circles.clone().map(|(blot, _)| is_free(blot).then(|| blot.ink())));
        if sorts.len() > 1 || sorts.contains(&None) {
            let figure = |(blot, cells): &(&Blot, Vec<Cell>)| {
                Figure::new(cells.clone(), is_free(blot).then_some(blot.part))
            };
            let figures = circles.map(figure).collect();
            self.groups.push(Group { figures, ..Group::new(Shape::AllCircles, None) });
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

    /// The first marker on the cell that fits, with its copies: lines that share a bulb or a ring may each draw it.
    fn marker_at(&self, cell: Cell, fits: impl Fn(&Blot) -> bool) -> Option<Vec<usize>> {
        let markers = self
            .markers
            .iter()
            .filter(|(blot, cells)| *cells == [cell] && (blot.is_round || blot.size[0] < 0.97))
            .map(|&(blot, _)| blot);
        let first = markers.clone().find(|blot| fits(blot))?;
        Some(markers.filter(|blot| blot.looks_like(first)).map(|blot| blot.part).collect())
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
            let stops: Vec<(usize, Vec<usize>)> =
                (0..=last).filter_map(|at| Some((at, marker(at)?))).collect();
            if is_dumbbell {
                for pair in stops.windows(2) {
                    let parts = [&[stroke.part][..], &pair[0].1, &pair[1].1].concat();
                    let figure = Figure::new(path[pair[0].0..=pair[1].0].into(), parts);
                    self.add(Shape::Dumbbell, stroke.ink, figure);
                }
            } else if let Some(&(at, ref bulb)) = stops.iter().min_by_key(|&&(at, _)| at != 0 && at != last) {
                let arms: [Vec<Cell>; 2] = [path[at..].into(), path[..=at].iter().rev().copied().collect()];
                for arm in arms.into_iter().filter(|arm| arm.len() > 1) {
                    self.add(Shape::Bulb, stroke.ink, Figure::new(arm, [&[stroke.part][..], bulb].concat()));
                }
            } else {
                plain.push((stroke, path));
            }
        }
        for (stroke, mut path) in self.graft(Shape::Bulb, plain) {
            let [first, last] =
                [path[0], path[path.len() - 1]].map(|end| self.marker_at(end, |blot| blot.is_diamond));
            if first.is_none() && last.is_some() {
                path.reverse();
            }
            let diamond = first.xor(last);
            let shape = if diamond.is_some() { Shape::Headed } else { Shape::Line };
            self.add(
                shape,
                stroke.ink,
                Figure::new(path, diamond.into_iter().flatten().chain([stroke.part])),
            );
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
            (4, 0) if blot.ink() != Ink::WHITE => Shape::CornerDot,
            (4, 1..=4) => Shape::Corner,
            _ => return None,
        };
        let parts = labels.iter().map(|label| label.part).chain([blot.part]);
        self.add(shape, blot.fill.unwrap_or(Ink::WHITE), Figure { numbers, ..Figure::new(cells, parts) });
        Some(())
    }

    fn on_edge(&mut self, label: &Label) -> Option<()> {
        let cells = cells_around(label.center, self.board).filter(|cells| cells.len() == 2)?;
        let has_signs = self.marks.labels.iter().any(|label| ["<", ">", "^"].contains(&label.upright()));
        let is_upright = cells[0].col() == cells[1].col();
        let backing = self
            .marks
            .blots
            .iter()
            .filter(|blot| blot.ink().name() == "white" && distance(blot.center, label.center) < 0.1);
        let mut figure = Figure::new(cells, backing.map(|blot| blot.part).chain([label.part]));
        match (label.upright(), is_upright) {
            ("<" | "＜" | "〈", false) | ("^" | "∧" | "˄", true) => {}
            (">" | "＞" | "〉", false) | ("∨" | "˅", true) => figure.cells.reverse(),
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
