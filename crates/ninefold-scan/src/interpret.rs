//! The order in which the parts of a sheet are read, and what is doubted.

use crate::{
    Error, borders,
    cages::cages,
    digits,
    glyphs::glyphs,
    markings,
    network::{EMPTY, HANDWRITTEN, NOTES, Network, Verdict, ZERO},
    reading::{Content, Reading, cell_name},
    settle::{Givens, Rules},
    sheet::Sheet,
    square::CELL,
    styles,
};

/// A player's digit or pencil mark with a lower chance is unsure.
const SURE: f32 = 0.9;
/// Markings in this many cells are taken for a variant's, and in fewer for smudges that leave the rules as they are.
const VARIANT_CELLS: usize = 4;

pub(crate) fn interpret(mut sheet: Sheet, network: &Network, other_grids: usize) -> Result<Reading, Error> {
    let size = sheet.size;
    let is_surely_upright = digits::stand_upright(&mut sheet, network);
    let (boxes, are_borders_read) = borders::boxes(&sheet);
    let houses = boxes.cells();
    let mut verdicts = digits::classify(&sheet, network);

    let mut killer = Vec::new();
    if let Some((cages, cleared)) =
        (marked(&sheet, &verdicts).len() > 1).then(|| cages(&sheet, network)).flatten()
    {
        // A misread sum nearly always leaves no solution. Then the cages stay unread.
        if Rules::new(size, &houses, &cages).solutions(&vec![0; size * size]) != Some(0) {
            (killer, verdicts, sheet) = (cages, digits::classify(&cleared, network), cleared);
        }
    }
    let mut unsure = hand_over_entries(&sheet, &mut verdicts);

    let (marked, shaded) = (marked(&sheet, &verdicts), markings::shaded(&sheet, &houses));
    let clues = markings::outside_clues(&sheet);
    let mut givens = Givens::as_seen(&verdicts, size);
    let is_proper = if are_borders_read && marked.len().max(clues) < VARIANT_CELLS {
        givens.settle(&mut Rules::new(size, &houses, &killer))
    } else {
        givens.doubt_unaided();
        false
    };
    let is_blank = givens.digits.iter().all(|&given| given == 0) && killer.is_empty() && marked.is_empty();
    let vague = verdicts.iter().filter(|verdict| verdict.chances.iter().all(|&chance| chance < 0.6)).count();
    if is_blank && clues < VARIANT_CELLS || !is_proper && 3 * vague > verdicts.len() {
        return Err(Error::Illegible);
    }

    let mut cells = Vec::new();
    for (cell, &given) in givens.digits.iter().enumerate() {
        let (content, is_sure) = match given {
            0 => players_work(&sheet, cell, &verdicts[cell], network),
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
        (clues >= if is_proper { VARIANT_CELLS } else { 1 }).then(|| "marks outside the grid".to_owned()),
    ];
    let unread = unread.into_iter().flatten().collect();
    Ok(Reading { size, boxes, cages: killer, cells, unsure, unread, other_grids })
}

fn marked(sheet: &Sheet, verdicts: &[Verdict]) -> Vec<usize> {
    // Creases and stray strokes look a little like markings.
    let least = if sheet.is_clean() { 1.0 } else { 2.5 };
    (0..verdicts.len()).filter(|&cell| verdicts[cell].marked > least).collect()
}

fn in_cells(what: &str, cells: &[usize], size: usize) -> Option<String> {
    let names: Vec<_> = cells.iter().map(|&cell| cell_name(cell, size)).collect();
    (!cells.is_empty()).then(|| format!("{what} at {}", names.join(", ")))
}

/// Counts the digits that an app prints for its player as handwritten, and returns the cells where that is in doubt.
fn hand_over_entries(sheet: &Sheet, verdicts: &mut [Verdict]) -> Vec<usize> {
    let printed = sheet.cells().filter(|&cell| verdicts[cell].printed() > 0.5);
    // Light ink on a highlight hides a digit's own style.
    let (mut unsure, plain): (Vec<_>, Vec<_>) = printed.partition(|&cell| sheet.tones[cell].contrast < 0.0);
    let entries = styles::entries(sheet, &plain);
    for &cell in &entries {
        let chances = &mut verdicts[cell].chances;
        for digit in 1..=9 {
            chances[HANDWRITTEN + digit] += std::mem::replace(&mut chances[digit], 1e-20);
        }
    }
    if !sheet.is_clean() {
        unsure.extend(entries);
    }
    unsure
}

/// What is in a cell that has no given, and whether that is sure. The rules have no say here.
fn players_work(sheet: &Sheet, cell: usize, verdict: &Verdict, network: &Network) -> (Content, bool) {
    let digit = (1..=sheet.size).max_by(|&a, &b| verdict.digit(a).total_cmp(&verdict.digit(b))).unwrap_or(1);
    let other = verdict.best([EMPTY, NOTES, ZERO]);
    if verdict.digit(digit) > verdict.chances[other] {
        return (Content::Entry(digit as u8), verdict.digit(digit) > SURE);
    }
    if other != NOTES || !sheet.is_clean() {
        return (Content::Empty, verdict.chances[EMPTY] > SURE);
    }
    let marks = glyphs(sheet, cell, (CELL, CELL), network);
    let mut notes: Vec<_> = marks.iter().map(|mark| mark.digit).collect();
    notes.retain(|&note| (1..=sheet.size).contains(&note.into()));
    notes.sort_unstable();
    notes.dedup();
    if notes.is_empty() || notes.len() < marks.len() {
        return (Content::Empty, false);
    }
    (Content::Notes(notes), marks.iter().all(|mark| mark.chance > SURE))
}
