//! Hints from a player's notes, and positions for practice.

use ninefold::{Band, Example, Hint, Limits, Position, Puzzle, Technique};
use serde_json::{Value, json};

const KILLER: &str = include_str!("../../../../examples/killer.json");
const SMALL: &str = "1.3..4.22..3.3.1";

fn hint(puzzle: &Puzzle, position: &Position) -> Hint {
    puzzle.progress(position).unwrap().hint(&Limits::new()).unwrap()
}

fn call(request: Value) -> Value {
    serde_json::from_str(&ninefold::api::call(&request.to_string())).unwrap()
}

/// Follows hints to the end as a player with notes does, and gives them all.
fn follow(puzzle: &Puzzle, mut cells: Vec<Value>) -> Vec<Hint> {
    let (mut hints, cols) = (Vec::new(), usize::from(puzzle.givens().cols()));
    let at = |cell: ninefold::Cell| usize::from(cell.row() - 1) * cols + usize::from(cell.col() - 1);
    loop {
        let hint = hint(puzzle, &puzzle.parse_position(&json!(cells).to_string()).unwrap());
        assert_eq!(hint.mistakes, []);
        for step in &hint.steps {
            for removed in &step.eliminations {
                let notes = cells[at(removed.cell)].as_array_mut().unwrap();
                let noted = notes.iter().position(|digit| *digit == json!(removed.digit));
                notes.remove(noted.unwrap_or_else(|| panic!("{removed} is repeated")));
            }
            step.placements.iter().for_each(|placed| cells[at(placed.cell)] = json!(placed.digit));
        }
        if hint.steps.is_empty() {
            assert!(cells.iter().all(Value::is_number));
            return hints;
        }
        hints.push(hint);
    }
}

#[test]
fn hints_go_on_from_the_notes_in_a_few_steps_and_point_at_the_hardest() {
    let puzzle: Puzzle = KILLER.parse().unwrap();
    let hints = follow(&puzzle, vec![json!([1, 2, 3, 4, 5, 6, 7, 8, 9]); 81]);
    assert!(hints.iter().any(|hint| hint.steps.len() > 1));
    for Hint { steps, obstacle, nudge, goal, .. } in hints {
        let technique = steps[obstacle.unwrap()].technique;
        assert!(steps.len() <= 6 && steps.iter().all(|step| step.technique.band() <= technique.band()));
        assert!(nudge.contains(technique.name()));
        assert_eq!(goal.is_some(), steps.iter().all(|step| step.placements.is_empty()));
    }
}

#[test]
fn a_struck_digit_and_a_wrong_entry_are_pointed_out() {
    let puzzle: Puzzle = SMALL.parse().unwrap();
    let rows = "[[1,4,3,0], [0,4,[1],2], [2,[3,4],[],3], [0,3,0,1]]";
    let found = json!(hint(&puzzle, &puzzle.parse_position(rows).unwrap()));
    assert_eq!((&found["mistakes"], &found["struck"]), (&json!(["r1c2", "r3c2"]), &json!(["r3c2=1"])));
    assert_eq!(found["nudge"], "r1c2 is wrong. The notes in r3c2 leave out the true digit.");
}

#[test]
fn notes_that_are_no_digits_are_refused_by_their_cell() {
    for notes in [json!([2, 5]), json!([2, "x"]), json!([[2]])] {
        let progress = json!([1, notes, 3, 0, 0, 4, 0, 2, 2, 0, 0, 3, 0, 3, 0, 1]);
        let reply = call(json!({"op": "hint", "puzzle": SMALL, "progress": progress}));
        assert!(reply["error"]["message"].as_str().unwrap().contains("the notes in r1c2"), "{reply}");
    }
}

#[test]
fn a_grid_of_pencil_marks_is_a_position() {
    let (puzzle, Example { grid, candidates, step, .. }) = Puzzle::example("XWG".parse().unwrap()).unwrap();
    let cell = |(entry, marks): (&Option<u8>, &Vec<u8>)| {
        entry.iter().filter(|&&digit| digit > 0).chain(marks).map(u8::to_string).collect::<String>()
    };
    let cells: Vec<_> = grid.entries().iter().zip(&candidates).map(cell).collect();
    let text = cells.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n");
    let position = puzzle.parse_position(&text).unwrap();
    assert_eq!(puzzle.progress(&position).unwrap().instances("PPR".parse().unwrap(), &Limits::new()), []);
    assert!(hint(&puzzle, &position).steps.iter().any(|found| found.technique == step.technique));
}

#[test]
fn the_api_lists_a_technique_and_draws_its_step_on_the_notes() {
    let progress = json!([1, [2], 3, 0, 0, 4, 0, 2, 2, 0, 0, 3, 0, 3, 0, 1]);
    let listed =
        &call(json!({"op": "hint", "puzzle": SMALL, "progress": progress, "technique": "NSI"}))["ok"];
    assert_eq!((&listed["status"], &listed["steps"][0]["placements"]), (&json!("ok"), &json!(["r1c2=2"])));
    let svg = |more: Value| {
        let mut request = json!({"op": "draw", "puzzle": SMALL});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        call(request)["ok"]["svg"].as_str().unwrap().to_owned()
    };
    let texts = |svg: &str| svg.matches("</text>").count();
    assert_eq!(texts(&svg(json!({"notes": [[], [2, 4]]}))), texts(&svg(json!({}))) + 2);
    assert!(svg(json!({"step": listed["steps"][0]})).contains("nf-step-marks"));
}

#[test]
fn practice_stops_at_every_technique_and_needs_nothing_harder() {
    for technique in Technique::all() {
        let practice = Puzzle::stored_practice(technique, &Limits::new()).unwrap();
        let (puzzle, Example { grid, candidates, step, .. }) =
            practice.unwrap_or_else(|| panic!("{technique}"));
        let position = Position::new(grid.clone()).with_notes(candidates.clone());
        let progress = puzzle.progress(&position).unwrap();
        assert_eq!(step.technique, technique);
        // A position holds no shading or borders, so those are worked out afresh on the way to these two.
        let is_at_hand = !["CON", "CHA"].contains(&technique.code());
        let is_easier = |other: &Technique| is_at_hand && other.band() < technique.band().min(Band::Medium);
        for easier in Technique::all().filter(is_easier) {
            assert_eq!(progress.instances(easier, &Limits::new()), [], "{technique}");
        }
        if technique.band() <= Band::Medium {
            assert!(!is_at_hand || !progress.instances(technique, &Limits::new()).is_empty(), "{technique}");
            let cell = |(entry, marks): (&Option<u8>, Vec<u8>)| {
                if marks.is_empty() { json!(entry) } else { json!(marks) }
            };
            let hints = follow(&puzzle, grid.entries().iter().zip(candidates).map(cell).collect());
            let hardest = hints.iter().flat_map(|hint| &hint.steps).map(|step| step.technique.band()).max();
            assert_eq!(hardest, Some(technique.band()), "{technique}");
        }
    }
}
