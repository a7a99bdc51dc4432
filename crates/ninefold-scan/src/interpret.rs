//! Reads a rectified grid stage by stage (orientation, boxes, digits, cages, markings), and collects the unsure
//! cells.

use crate::{
    Error, borders,
    cages::cages,
    digits,
    glyphs::glyphs,
    markings,
    network::{EMPTY, NOTES, Network, Prediction, ZERO},
    reading::{Content, Reading, cell_name},
    rectified::RectifiedGrid,
    settle::{Givens, Rules},
    square::CELL,
    styles,
};

/// A player's digit or pencil mark with a lower chance is unsure.
const SURE: f32 = 0.9;
/// Markings in this many cells are taken for a variant's, and in fewer for smudges that leave the rules as they are.
const VARIANT_CELLS: usize = 4;
/// The log odds of a marking that no crease reaches.
const PLAINLY_MARKED: f32 = 5.0;

pub(crate) fn interpret(
    mut grid: RectifiedGrid,
    network: &Network,
    other_grids: usize,
) -> Result<Reading, Error> {
    let size = grid.size;
    let is_surely_upright = digits::stand_upright(&mut grid, network);
    let picture = grid.rgba();
    let (boxes, are_borders_read) = borders::boxes(&grid);
    let houses = boxes.cells();
    let mut predictions = digits::classify(&grid, network);

    // Before the cages are erased, which cuts them.
    let broad_lines = markings::broad_lines(&grid);
    let mut killer = Vec::new();
    if let Some((cages, cleared)) =
        (marked(&grid, &predictions).len() > 1).then(|| cages(&grid, network)).flatten()
    {
        // A misread sum nearly always leaves no solution. Then the cages stay unread.
        if Rules::new(size, &houses, &cages).solutions(&vec![0; size * size]) != Some(0) {
            (killer, predictions, grid) = (cages, digits::classify(&cleared, network), cleared);
        }
    }
    for (cell, darkness) in broad_lines {
        predictions[cell].marked = PLAINLY_MARKED;
        // Nothing in the cell is darker than the line, so it holds no digit.
        if grid.tones[cell].contrast.abs() < 1.4 * darkness {
            predictions[cell].reweigh(|class| f32::from(class == EMPTY));
        }
    }
    let mut unsure = reclassify_entries(&grid, &mut predictions);

    let (mut marked, mut shaded) = (marked(&grid, &predictions), markings::shaded(&grid, &houses));
    let clues = markings::outside_clues(&grid);
    let mut givens = Givens::as_seen(&predictions, size);
    // In a photo they may be creases and captions, which must not keep the rules from mending a given.
    let is_variant = grid.is_clean() && marked.len().max(clues) >= VARIANT_CELLS;
    let is_proper = if are_borders_read && !is_variant {
        givens.settle(&mut Rules::new(size, &houses, &killer))
    } else {
        givens.doubt_unaided();
        false
    };
    // A variant's givens hardly ever have one solution without its markings, so then a photo's must be plain to count.
    let is_plain_photo = is_proper && !grid.is_clean();
    if is_plain_photo && marked.iter().all(|&cell| predictions[cell].marked < PLAINLY_MARKED) {
        marked.clear();
    }
    // Shading of the givens as a whole is an app's style, and no rule.
    let given_count = givens.digits.iter().filter(|&&given| given != 0).count();
    if 2 * shaded.len() > given_count && shaded.iter().all(|&cell| givens.digits[cell] != 0) {
        shaded.clear();
    }
    let least_clues = if is_plain_photo {
        size
    } else if is_proper {
        VARIANT_CELLS
    } else {
        1
    };
    let is_blank = givens.digits.iter().all(|&given| given == 0) && killer.is_empty() && marked.is_empty();
    let vague =
        predictions.iter().filter(|prediction| prediction.chances.iter().all(|&chance| chance < 0.6)).count();
    if is_blank && clues < VARIANT_CELLS || !is_proper && 3 * vague > predictions.len() {
        return Err(Error::Illegible);
    }

    let mut cells = Vec::new();
    for (cell, &given) in givens.digits.iter().enumerate() {
        let (content, is_sure) = match given {
            0 => players_work(&grid, cell, &predictions[cell], network),
            _ => (Content::Given(given), true),
        };
        unsure.extend((!is_sure || !is_surely_upright && content != Content::Empty).then_some(cell));
        cells.push(content);
    }
    unsure.extend(givens.unsure);
    unsure.sort_unstable();
    unsure.dedup();

    let unread = [
        (!are_borders_read).then(|| "irregular borders".to_owned()),
        in_cells("lines, dots, cages or other markings", &marked, size),
        in_cells("shading", &shaded, size),
        (clues >= least_clues).then(|| "marks outside the grid".to_owned()),
    ];
    let unread = unread.into_iter().flatten().collect();
    Ok(Reading { size, boxes, cages: killer, cells, unsure, unread, other_grids, picture })
}

fn marked(grid: &RectifiedGrid, predictions: &[Prediction]) -> Vec<usize> {
    // Creases and stray strokes look a little like markings.
    let least = if grid.is_clean() { 1.0 } else { 2.5 };
    (0..predictions.len()).filter(|&cell| predictions[cell].marked > least).collect()
}

fn in_cells(what: &str, cells: &[usize], size: usize) -> Option<String> {
    let names: Vec<_> = cells.iter().map(|&cell| cell_name(cell, size)).collect();
    (!cells.is_empty()).then(|| format!("{what} at {}", names.join(", ")))
}

/// Moves the digits that an app prints in its player's style to the handwritten classes, and returns the cells
/// where that is in doubt.
fn reclassify_entries(grid: &RectifiedGrid, predictions: &mut [Prediction]) -> Vec<usize> {
    let printed = grid.cells().filter(|&cell| predictions[cell].printed() > 0.5);
    // Light ink on a highlight hides a digit's own style.
    let (mut unsure, plain): (Vec<_>, Vec<_>) = printed.partition(|&cell| grid.tones[cell].contrast < 0.0);
    let mut entries = styles::entries(grid, &plain);
    if entries.is_empty()
        && grid.is_clean()
        && let Some((unshaded, hidden)) = styles::entries_by_shade(grid, &plain)
    {
        entries = unshaded;
        unsure.extend(hidden);
    }
    // The rules decide if they can. Otherwise it is the player's, if anything else is.
    let share = if entries.is_empty() { 0.3 } else { 0.7 };
    unsure.iter().for_each(|&cell| predictions[cell].cede_to_player(share));
    entries.iter().for_each(|&cell| predictions[cell].cede_to_player(1.0));
    if !grid.is_clean() {
        unsure.extend(entries);
    }
    unsure
}

/// What is in a cell that has no given, and whether that is sure. The rules are not consulted, since a player may
/// be wrong.
fn players_work(
    grid: &RectifiedGrid,
    cell: usize,
    prediction: &Prediction,
    network: &Network,
) -> (Content, bool) {
    let digit =
        (1..=grid.size).max_by(|&a, &b| prediction.digit(a).total_cmp(&prediction.digit(b))).unwrap_or(1);
    let other = prediction.best([EMPTY, NOTES, ZERO]);
    if prediction.digit(digit) > prediction.chances[other] {
        return (Content::Entry(digit as u8), prediction.digit(digit) > SURE);
    }
    if other != NOTES || !grid.is_clean() {
        return (Content::Empty, prediction.chances[EMPTY] > SURE);
    }
    let marks = glyphs(grid, cell, (CELL, CELL), network);
    let mut notes: Vec<_> = marks.iter().map(|mark| mark.digit).collect();
    notes.retain(|&note| (1..=grid.size).contains(&note.into()));
    notes.sort_unstable();
    notes.dedup();
    if notes.is_empty() || notes.len() < marks.len() {
        return (Content::Empty, false);
    }
    (Content::Notes(notes), marks.iter().all(|mark| mark.chance > SURE))
}
