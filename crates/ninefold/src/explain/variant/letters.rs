//! Words for colouring the grid with a letter for each digit of one house.

use crate::{
    explain::{
        Role, StepWriter,
        writer::{capitalised, clauses},
    },
    grid::Digits,
    logic::{
        CellSet, ConstraintKind, State,
        reason::{Ground, Lettered, Lettering, Loss, Shown},
        variant::letters::equal_cells,
    },
};

struct Colour {
    /// None if its cell in the first house is filled, so that its digit is its name.
    letter: Option<char>,
    cells: CellSet,
    /// Those that all its cells allow.
    digits: Digits,
}

impl Colour {
    fn name(&self, writer: &StepWriter) -> String {
        self.letter.map_or_else(|| writer.any_of(self.digits), String::from)
    }
}

pub(super) fn letters(writer: &mut StepWriter, lettering: &Lettering) -> String {
    let (state, targets) = (writer.state, CellSet::from_iter(writer.targets()));
    // A solve may need only some of what the step first showed.
    let all = state.topology.board.all_digits();
    let whole = lettering.shown(state, all);
    let shown =
        lettering.shown(state, all.iter().filter(|&it| whole.colour(state, it).0.meets(&targets)).collect());
    let colours = colours(state, lettering.house, &shown);
    let narrowed = Vec::from_iter(colours.iter().filter(|colour| colour.cells.meets(&targets)));
    if let Some(reminder) = reminder(writer, &narrowed) {
        return format!("{reminder} So {}.", writer.conclusion());
    }
    writer.letters =
        colours.iter().filter_map(|colour| Some((colour.letter?, colour.cells.clone()))).collect();
    writer.remember_letters();
    let opening = opening(writer, lettering, &shown, &colours);
    let moves = Vec::from_iter(shown.moves.iter().filter_map(|made| clause(writer, made, &colours)));
    let value = |colour: &&Colour| Some(format!("{} is {}", colour.letter?, writer.any_of(colour.digits)));
    let values = aside(" Cells with one letter are equal, so ", narrowed.iter().filter_map(value), ".");
    if !shown.is_long {
        return format!("{opening} Then {}.{values} So {}.", clauses(moves), writer.conclusion());
    }
    writer.lemmas.extend(moves.iter().map(|clause| capitalised(format!("{clause}."))));
    let places = |colour: &Colour| {
        let cells = (&colour.cells & state.open()) - &state.topology.houses[lettering.house].set;
        (!cells.is_empty()).then(|| format!("{} in {}", colour.name(writer), writer.all(cells.iter())))
    };
    let places = clauses(colours.iter().filter_map(places).collect());
    format!("{opening} Place the letters as if they were digits: singles and pointing put {places}.{values}")
}

/// Nothing, if there are no clauses.
fn aside(before: &str, parts: impl Iterator<Item = String>, after: &str) -> String {
    let parts = Vec::from_iter(parts);
    if parts.is_empty() { String::new() } else { format!("{before}{}{after}", clauses(parts)) }
}

fn colours(state: &State, house: usize, shown: &Shown) -> Vec<Colour> {
    let empty = &state.topology.houses[house].set & state.open();
    let colour = |letter| {
        let (cells, digits) = shown.colour(state, letter);
        let letter = ('A'..).zip(empty.iter()).find(|&(_, cell)| cells.contains(cell));
        Colour { letter: letter.map(|(letter, _)| letter), cells, digits }
    };
    state.topology.board.all_digits().iter().map(colour).collect()
}

/// What these colours are, if an earlier step gave them their letters.
fn reminder(writer: &mut StepWriter, colours: &[&Colour]) -> Option<String> {
    let (step, letters) = writer.earlier_letters().iter().find_map(|(step, known)| {
        let letter_of = |colour: &&Colour| known.iter().find(|(_, cells)| colour.cells.is_within(cells));
        let letters =
            colours.iter().map(letter_of).map(|known| known.map(|(&letter, cells)| (letter, cells.clone())));
        Some((*step, letters.collect::<Option<Vec<_>>>()?))
    })?;
    let value = |(colour, (letter, _)): (&&Colour, &(char, _))| {
        format!("{} for {letter}", writer.any_of(colour.digits))
    };
    let values = clauses(colours.iter().zip(&letters).map(value).collect());
    writer.letters.extend(letters);
    Some(format!("Cells with one letter in step {step} are equal, which now leaves {values}."))
}

/// Notes the rules by which cells see each other, or are equal. Returns whether any are equal.
fn note_rules(writer: &mut StepWriter, lettering: &Lettering, shown: &Shown) -> bool {
    let (topology, equal) = (writer.topology, equal_cells(writer.topology));
    let mut twinned: CellSet =
        shown.moves[topology.digits()..].iter().flat_map(|made| equal[made.cells[0]].iter()).collect();
    for Loss { cell, by, .. } in shown.losses() {
        for &other in by.iter().flat_map(|&earlier| &lettering.moves[earlier].cells) {
            if topology.sees(cell, other) {
                writer.note_sight([cell], [other]);
            } else if cell != other {
                writer.note_sight(equal[cell].iter(), equal[other].iter());
                twinned |= &(&equal[cell] | &equal[other]);
            }
        }
    }
    let twins = topology.of_kind(ConstraintKind::Twins).map(|id| &topology.constraints[id]);
    let used = Vec::from_iter(twins.filter(|twins| twinned.contains(twins.cells[0])));
    used.iter().for_each(|twins| writer.note_rule(twins.rule));
    !used.is_empty()
}

fn opening(writer: &mut StepWriter, lettering: &Lettering, shown: &Shown, colours: &[Colour]) -> String {
    let has_twins = note_rules(writer, lettering, shown);
    let moved: Digits = shown.moves[colours.len()..].iter().map(|made| made.letter).collect();
    let home = |letter: u8| {
        let name = colours[usize::from(letter - 1)].letter.filter(|_| !shown.is_long)?;
        Some(format!("{} is {name}", writer.cell(lettering.first(letter))))
    };
    let homes = aside(", so that ", moved.iter().filter_map(home), "");
    format!(
        "Let A to {} stand for the digits in the empty cells of {}, in reading order{homes}.{}",
        colours.iter().filter_map(|colour| colour.letter).max().unwrap_or('A'),
        writer.house(lettering.house, Role::Pattern),
        if has_twins { " Cells that a clue makes equal share a letter, and all that they see." } else { "" }
    )
}

fn clause(writer: &mut StepWriter, made: &Lettered, colours: &[Colour]) -> Option<String> {
    let (name, cells) = (colours[usize::from(made.letter - 1)].name(writer), made.cells.iter().copied());
    let twins = (cells.len() > 1).then(|| format!(", like {}", writer.all(cells.clone().skip(1))));
    let (cell, twins) = (writer.cell(made.cells[0]), twins.unwrap_or_default());
    Some(match made.ground {
        Ground::First => return None,
        Ground::OnlyLetter => format!("{cell} can only be {name}{twins}"),
        Ground::OnlyPlace(house) => format!("{} has {name} in {cell}{twins}", writer.house_name(house)),
        Ground::Locked(house) => format!("{} has {name} in {}", writer.house_name(house), writer.any(cells)),
    })
}
