//! The cells' lines, the thick borders of boxes and of the board, and the numbers of rows and columns.

use super::{
    canvas::Canvas,
    outline::{is_scattered, outline},
};
use crate::{
    document::Document,
    grid::{Board, Cell},
    model::HouseKind,
    render::scene::{Color, Layer, Path, Point, Stroke, Text, point},
    rules::{
        Count, CountKind, HouseGrid, Rule,
        shape::{rectangle, sorted},
    },
};

pub(super) fn draw(canvas: &mut Canvas) {
    let document = canvas.document;
    let (thin, thick) = if canvas.options.is_large { (0.02, 0.07) } else { (0.014, 0.055) };
    let thick = Stroke::sharp(Color::Ink, thick);
    let has_odd_boxes =
        document.rules.iter().any(|rule| matches!(rule, Rule::House(house) if house.kind == HouseKind::Box));
    let has_repeats = repeats_in_houses(document).is_some();
    for (index, rule) in document.rules.iter().enumerate() {
        canvas.start(Some(index));
        let path = match rule {
            // The edge of a grid without boxes of its own may run through a jigsaw's boxes.
            Rule::Grid(grid) if grid.box_shape.is_some() || !has_odd_boxes => {
                box_lines(*grid, document.board.digits())
            }
            Rule::House(house) if house.kind == HouseKind::Box => {
                if is_scattered(&house.cells) {
                    canvas.tag(&house.cells);
                }
                outline(&house.cells, 0.0)
            }
            Rule::Chaos(chaos) => box_lines(chaos.grid, document.board.digits()),
            Rule::Count(count) if has_repeats && is_box(count, &document.board) => outline(&count.cells, 0.0),
            Rule::Grid(_)
            | Rule::House(_)
            | Rule::Region(_)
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
            | Rule::Clones(_)
            | Rule::Isomorphic(_)
            | Rule::Count(_)
            | Rule::DistinctCount(_)
            | Rule::GlobalEntropy(_)
            | Rule::EqualSum(_)
            | Rule::Vudoku(_)
            | Rule::Named(_)
            | Rule::General(_)
            | Rule::Table(_)
            | Rule::Negative(_) => continue,
        };
        canvas.add(Layer::Boxes, path.stroked(canvas.look.stroke(thick)));
    }
    canvas.start(None);
    let cells: Vec<_> = document.board.cells().collect();
    canvas.add(Layer::Grid, inner_lines(&document.board).stroked(Stroke::sharp(Color::Ink, thin)));
    canvas.add(Layer::Boxes, outline(&cells, 0.0).stroked(thick));
    for hole in lone_holes(&document.board) {
        canvas.add(Layer::Shading, outline(&[hole], 0.0).filled(Color::Wire));
    }
}

/// Holes with a cell on every side. Left white, they would look like cells.
fn lone_holes(board: &Board) -> impl Iterator<Item = Cell> {
    let holes = (0..board.positions()).filter(|&at| board.is_hole(at)).map(|at| board.cell_at(at));
    holes.filter(|&hole| {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().all(|&step| board.step(hole, step).is_some())
    })
}

/// How often each digit occurs in every house, if the puzzle's `count` rules of that kind are the rows, the
/// columns and a set of boxes, as in a Double Sudoku.
pub(super) fn repeats_in_houses(document: &Document) -> Option<u64> {
    let counts: Vec<_> = document
        .rules
        .iter()
        .filter_map(|rule| {
            let Rule::Count(count @ Count { kind: CountKind::Each(times), .. }) = rule else { return None };
            Some((count, *times))
        })
        .collect();
    let (board, &(_, times)) = (&document.board, counts.first()?);
    let covers = |is_part: &dyn Fn(&Count) -> bool| {
        let parts = counts.iter().filter(|(count, _)| is_part(count));
        sorted(&Vec::from_iter(parts.flat_map(|(count, _)| count.cells.clone())))
            .into_iter()
            .eq(board.cells())
    };
    let is_regular = counts.iter().all(|&(_, other)| other == times)
        && covers(&|count| is_row(count, board))
        && covers(&|count| is_column(count, board))
        && covers(&|count| is_box(count, board))
        && counts.iter().all(|(count, _)| !is_scattered(&count.cells));
    is_regular.then_some(times)
}

fn is_row(count: &Count, board: &Board) -> bool {
    count.cells.len() == usize::from(board.cols())
        && count.cells.iter().all(|cell| cell.row() == count.cells[0].row())
}

fn is_column(count: &Count, board: &Board) -> bool {
    count.cells.len() == usize::from(board.rows())
        && count.cells.iter().all(|cell| cell.col() == count.cells[0].col())
}

fn is_box(count: &Count, board: &Board) -> bool {
    matches!(count.kind, CountKind::Each(_)) && !is_row(count, board) && !is_column(count, board)
}

fn box_lines(grid: HouseGrid, digits: u8) -> Path {
    let (height, width) = grid.box_shape.unwrap_or((digits, digits));
    let corner = point(f32::from(grid.origin.col() - 1), f32::from(grid.origin.row() - 1));
    let line = |from: Point, way: Point| [corner + from, corner + from + way * f32::from(digits)];
    let across = (height..digits).step_by(height.into()).map(|y| line(point(0.0, y.into()), point(1.0, 0.0)));
    let down = (width..digits).step_by(width.into()).map(|x| line(point(x.into(), 0.0), point(0.0, 1.0)));
    across.chain(down).fold(outline(&rectangle(grid.origin, digits, digits), 0.0), Path::and_through)
}

/// The sides that two cells share, joined into the longest lines.
fn inner_lines(board: &Board) -> Path {
    let mut path = Path::default();
    for is_across in [true, false] {
        let (lines, length) =
            if is_across { (board.rows(), board.cols()) } else { (board.cols(), board.rows()) };
        let has =
            |line, along| board.has(if is_across { Cell::new(line, along) } else { Cell::new(along, line) });
        for line in 1..lines {
            let at = |along: u16| {
                if is_across { point(along.into(), line.into()) } else { point(line.into(), along.into()) }
            };
            let shared: Vec<_> =
                (1..=length).filter(|&along| has(line, along) && has(line + 1, along)).collect();
            for run in shared.chunk_by(|a, b| a + 1 == *b) {
                path = path.and_through([at(run[0] - 1), at(run[run.len() - 1])]);
            }
        }
    }
    path
}

/// Numbers the rows and columns, beyond any outside clues.
pub(super) fn draw_coordinates(canvas: &mut Canvas) {
    let (board, corner) = (&canvas.document.board, canvas.bounds().min);
    let rows =
        (1..=board.rows()).map(|row| (format!("r{row}"), point(corner.x - 0.34, f32::from(row) - 0.5)));
    let cols =
        (1..=board.cols()).map(|col| (format!("c{col}"), point(f32::from(col) - 0.5, corner.y - 0.26)));
    for (name, at) in rows.chain(cols) {
        canvas.add(Layer::Caption, Text::centred(name, at, 0.26).colored(Color::Pencil));
    }
}
