//! Other programs' files: tables, saved games, XML, JSON lists, samurai layouts, codes and links.

use ninefold::{Limits, Puzzle, Reader};
use serde_json::{Value, json};

use crate::{
    corpus::shared_path,
    read::{OTHER, PUZZLE, SOLUTION, assert_reads, read, rows},
};

fn sheet(line: &str, separator: &str) -> String {
    rows(line, separator).concat().replace('.', "")
}

fn digits(line: &str) -> Vec<u32> {
    line.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect()
}

fn rules(text: &str) -> Value {
    json!(text.parse::<Puzzle>().unwrap())["rules"].take()
}

fn progress(text: &str) -> String {
    Reader::new(text.as_bytes()).entries().next().unwrap().progress.unwrap().to_string()
}

#[test]
fn a_sheet_may_have_any_separator_titles_headers_and_labels() {
    let plain = sheet(PUZZLE, ",");
    let labelled: String = plain
        .lines()
        .enumerate()
        .map(|(index, row)| format!("{index},{}\n", row.replace('4', "4.0")))
        .collect();
    for text in [
        sheet(PUZZLE, "\t"),
        format!("sep=;\nRätsel 1;;;;;;;;\n;;;;;;;;\n{};;;;;;;;\n", sheet(PUZZLE, ";")),
        format!("A,B,C,D,E,F,G,H,I\n{plain}"),
        format!("0,1,2,3,4,5,6,7,8\n{plain}"),
        format!(",0,1,2,3,4,5,6,7,8\n{labelled}"),
        plain.replace('\n', ",\n"),
        plain.replace('4', "4.00").replace('5', "5.0E+00"),
        format!(",0.0,1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0,\n{}", labelled.replace('\n', ",\n")),
        rows(PUZZLE, ",").concat().replace('.', "0").replace('\n', ","),
        format!("solution,puzzle\n{SOLUTION},{PUZZLE}"),
        format!("Monday,{},easy", plain.trim_end().replace('\n', ",")),
        rows(PUZZLE, "").concat().replace('\n', ",,,\n"),
    ] {
        assert_reads(text, &[PUZZLE]);
    }
    assert_reads(plain.replacen('4', "12", 1), &["!12 in r1c4"]);
    assert_reads(plain.replacen('1', "#DIV/0!", 1), &["!the text in r1c1"]);
    assert_reads(plain.replacen(",,", ",", 1), &["!row 1 has 8 cells"]);
}

#[test]
fn bare_separators_are_a_row_only_where_nothing_else_is_possible() {
    let unfilled = format!("{}{}", ".".repeat(9), &PUZZLE[9..]);
    assert_reads(sheet(&unfilled, ","), &[&unfilled]);
    assert_reads(format!("Title,,,,,,,,\n{}", sheet(&unfilled, ",")), &["!only 8 rows"]);
}

#[test]
fn a_saved_game_gives_its_givens_and_keeps_the_rest_as_progress() {
    let played = PUZZLE.replacen('.', "2", 1);
    let sdx = rows(PUZZLE, " ").concat().replacen('.', "u2", 1).replace('.', "258");
    let cells: String = digits(&played)
        .iter()
        .zip(digits(PUZZLE))
        .map(|(digit, given)| format!("{digit}|-|{}|", u8::from(given == 0)))
        .collect();
    let xml = format!(
        "<opensudoku version='2'><folder><game data='version: 1&#10;{cells}'/></folder></opensudoku>"
    );
    let packed = PUZZLE
        .chars()
        .map(|cell| if cell == '.' { "ep".to_owned() } else { format!("0{cell}") })
        .collect::<String>()
        .replacen("ep", "0b", 1);
    for text in
        [sdx, xml, format!("S9B{packed}"), format!(":0003-1:5:{}:436::529:", PUZZLE.replacen('.', "+2", 1))]
    {
        assert_reads(&text, &[PUZZLE]);
        assert_eq!(progress(&text), played);
    }
    let sdk = format!(
        "#AAda\n#DTuesday\n[Puzzle]\n{}[State]\n{}",
        rows(PUZZLE, "").concat(),
        rows(&played, "").concat()
    );
    assert_eq!(json!(sdk.parse::<Puzzle>().unwrap())["meta"], json!({"author": "Ada", "title": "Tuesday"}));
}

#[test]
fn pencil_marks_are_constraints_unless_blanks_show_them_to_be_a_slip() {
    let grid = rows(PUZZLE, " ").concat().replacen('.', "28", 1);
    let puzzle: Puzzle = grid.replace('.', "123456789").parse().unwrap();
    assert_eq!(json!(puzzle)["candidates"], json!({"r1c2": [2, 8]}));
    assert_eq!(
        (puzzle.to_line().unwrap().parse(), puzzle.to_grid().unwrap().parse()),
        (Ok(puzzle.clone()), Ok(puzzle))
    );
    assert_reads(grid, &["!28 in r1c2"]);
}

#[test]
fn each_game_of_an_xml_file_is_a_record() {
    let game = |data: &str| format!("<game\n note=\"a > b\" data=\"{}\"/>", data.replace('.', "0"));
    let text = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku><!-- {} -->{}{}{}{}",
        game(SOLUTION),
        game(PUZZLE),
        game("123"),
        game("version: 6 1|"),
        game(OTHER)
    );
    assert_reads(
        format!("{text}</opensudoku>\n{PUZZLE}"),
        &[PUZZLE, "!3 cells", "!version 6", OTHER, PUZZLE],
    );
    assert_reads(&text[..text.len() - 20], &[PUZZLE, "!3 cells", "!version 6", "!cut short"]);
    assert_reads("<?xml version=\"1.0\"?><svg/>", &["!not an OpenSudoku"]);
}

#[test]
fn json_lists_hold_grids_lines_or_several_puzzles() {
    let nested = |line| json!(digits(line).chunks(9).collect::<Vec<_>>());
    let strings: Vec<String> = PUZZLE.chars().map(String::from).collect();
    for value in [
        nested(PUZZLE),
        json!(digits(PUZZLE)),
        json!(strings),
        json!(rows(PUZZLE, "")),
        json!({"solution": nested(SOLUTION), "board": nested(PUZZLE)}),
    ] {
        assert_reads(value.to_string(), &[PUZZLE]);
        assert_reads(format!("{value:#}"), &[PUZZLE]);
        assert_reads(json!({"puzzles": [value, {"quiz": OTHER}]}).to_string(), &[PUZZLE, OTHER]);
    }
    assert_reads(nested(PUZZLE).to_string().replacen('4', "12", 1), &["!12 in r1c4"]);
    assert_reads(json!({"grid": nested(PUZZLE), "cages": [[0, 1]]}).to_string(), &["!\"cages\""]);
    assert_reads(json!({"solution": SOLUTION}).to_string(), &["!not a puzzle"]);
}

#[test]
fn a_json_list_may_be_longer_than_any_record() {
    let element = json!({"puzzle": PUZZLE, "note": "x".repeat(20_000)});
    assert_eq!(read(json!(vec![element; 500]).to_string()), [PUZZLE; 500]);
    let list = format!("{:#}", json!(vec![PUZZLE; 1000]));
    assert_reads(&list[..list.len() - 1], &[[PUZZLE; 1000].as_slice(), &["!cut short"]].concat());
}

#[test]
fn every_layout_of_a_samurai_reads_alike() {
    let empty = format!("{}\n", ".".repeat(81));
    let five =
        |text: String| Reader::new(text.as_bytes()).file_name("A.Samurai").entries().next().unwrap().puzzle;
    let samurai = five(format!("{PUZZLE}\n{OTHER}\n{empty}{OTHER}\n{PUZZLE}\n")).unwrap();
    let square: String =
        samurai.givens().entries().iter().map(|entry| entry.unwrap_or(0).to_string()).collect();
    let picture: Vec<&str> = (0..21).map(|row| &square[row * 21..][..21]).collect();
    for text in [samurai.to_line().unwrap(), samurai.to_grid().unwrap(), picture.join("\n"), square.clone()] {
        assert_eq!(text.parse().as_ref(), Ok(&samurai), "{text}");
        assert_eq!(samurai.parse_grid(&text).as_ref(), Ok(samurai.givens()));
    }
    assert!(five(format!("{PUZZLE}\n").repeat(5)).unwrap_err().cause().contains("r7c7"));
    assert!(five(empty.repeat(4)).unwrap_err().cause().contains("4 of its 5"));
}

#[test]
fn the_three_killer_codes_give_the_same_cages() {
    let code = |entry: fn(usize) -> String| (0..81).map(entry).collect::<String>();
    let colon = format!("3x3::k:{}", code(|at| format!("{}:", 15 * 256 + at / 3)));
    let sumocue = format!(
        "SumoCueV1{}",
        code(|at| if at % 3 == 0 { "=15".into() } else { format!("+{}", at / 3 * 3) })
    );
    let arrows = ">F<".repeat(27);
    assert_eq!(rules(&colon)[27], json!({"type": "cage", "sum": 15, "cells": ["r9c7", "r9c8", "r9c9"]}));
    assert_eq!([rules(&sumocue), rules(&arrows)], [rules(&colon), rules(&colon)]);
    assert_eq!(rules(&colon.replace("::k", ":d:k"))[2]["kind"], "diagonal");
    assert_reads(arrows.replacen('F', "<", 1), &["!r1c1 leads off the board or round a loop"]);
    let no_total = json!({"type": "cage", "cells": ["r1c1", "r1c2", "r1c3"]});
    assert_eq!(rules(&arrows.replacen('F', "0", 1))[1], no_total);
    assert_eq!(rules(&sumocue.replacen("=15", "=0", 1))[1], no_total);
    assert_eq!(rules(&arrows.replacen(">F<", "000", 1))[1], rules(&arrows)[2]);
    let slanted = format!("{}<{}{}", "F".repeat(8), "F````````".repeat(7), "F".repeat(9));
    assert_eq!(rules(&slanted)[1]["cells"][1], "r2c2");
    assert_reads(&arrows[1..], &["!80 cells"]);
    assert_reads(&colon[..colon.len() - 5], &["!80 cells"]);
}

#[test]
fn solo_game_ids_give_boxes_pieces_and_cages() {
    assert_reads("2x2:4_2b3f3b2_4", &["42..3......3..24"]);
    assert_reads("See https://example.org/solo.html#2x2%3A4_2b3f3b2_4.", &["42..3......3..24"]);
    let rows_as_groups = format!("l{}", "_".repeat(12));
    assert_eq!(rules(&format!("4j:p,{rows_as_groups}"))[1]["cells"], json!(["r1c1", "r1c2", "r1c3", "r1c4"]));
    assert_eq!(rules(&format!("2x2xk:p,{rows_as_groups},10c10c10c10c"))[6]["sum"], 10);
    assert_reads("2x2:4_2b3", &["!5 cells"]);
    assert_reads("3x3db#5296191", &["!seed"]);
}

#[test]
fn links_to_classic_sites_are_read_and_others_skipped() {
    let zeros = PUZZLE.replace('.', "0");
    let text = format!(
        "https://example.org/a?s=1\n(https://sudokuexchange.com/play/?s={zeros}&d=2), or https://www.sudokuwiki.org/sudoku.htm?bd={OTHER}"
    );
    assert_reads(text, &[PUZZLE, OTHER]);
    assert_reads(format!("https://sudokuexchange.com/play/?s=k7{}BB1", "o".repeat(12)), &["!83 cells"]);
    assert_reads(
        format!("https://sudokuexchange.com/play/?s=k7{}B1", "o".repeat(12)),
        &[&format!("6....7{}1.1", ".".repeat(72))],
    );
}

#[test]
fn the_sample_files_give_their_solutions_or_their_refusals() {
    let Some(folder) = shared_path("interop") else { return };
    let expected = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    let mut faults = Vec::new();
    for case in expected.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let name = case["file"].as_str().unwrap();
        let file = std::fs::File::open(folder.join("cases").join(name)).unwrap();
        let puzzles: Result<Vec<Puzzle>, _> =
            Reader::new(file).file_name(name).entries().map(|entry| entry.puzzle).collect();
        let solve = |puzzle: &Puzzle| {
            let solution = puzzle.solve(&Limits::default()).solution().cloned()?;
            Some(if puzzle.digits() > 9 { json!(solution) } else { json!(solution.to_string()) })
        };
        let is_right = match (&puzzles, case["refuse"].as_array()) {
            (Ok(puzzles), None) => puzzles.iter().map(solve).collect::<Value>() == case["solutions"],
            (Ok(puzzles), Some(_)) => puzzles.iter().any(|puzzle| solve(puzzle).is_none()),
            (Err(error), words) => {
                let message = error.to_string().to_lowercase();
                words
                    .into_iter()
                    .flatten()
                    .any(|word| message.contains(&word.as_str().unwrap().to_lowercase()))
            }
        };
        faults.extend((!is_right).then(|| format!("{name}: {:?}", puzzles.err())));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn givens_and_a_layout_on_one_line_are_one_jigsaw() {
    for side in [4, 5, 6, 7, 9, 12, 16, 25] {
        // Rows, but the first cell of each belongs to the region above.
        let label = |at: usize| char::from(b'A' + ((at + side * side - 1) / side % side) as u8);
        let layout: String = (0..side * side).map(label).collect();
        let givens = format!("{}{}", if side > 9 { "B" } else { "2" }, ".".repeat(side * side - 1));
        for gap in ["", " ", ","] {
            let puzzle: Puzzle = format!("Monday {givens}{gap}{layout}").parse().unwrap();
            let rules = &json!(puzzle)["rules"];
            assert_eq!(puzzle.givens().entries()[..2], [Some(2), Some(0)]);
            assert_eq!(
                (rules[0]["type"].as_str(), rules.as_array().unwrap().len()),
                (Some("grid"), side + 1)
            );
            assert!(rules[1]["cells"].as_array().unwrap().contains(&json!(format!("r{side}c2"))));
        }
    }
    let layout: String = (0..81).map(|at| (at / 9).to_string()).collect();
    assert_reads(format!("{PUZZLE} {layout}"), &[PUZZLE]);
    assert_reads(format!("{PUZZLE} {}", &layout[1..]), &["!its layout has 80 cells"]);
    assert_reads(format!("{PUZZLE} 1{}", &layout[1..]), &["!the region of r1c1 has 10 cells"]);
    assert_reads(format!("{PUZZLE} {layout} {OTHER}"), &["!another grid"]);
    assert_reads(format!("{PUZZLE} {OTHER}"), &[PUZZLE, OTHER]);
    assert_reads(format!("{PUZZLE}{SOLUTION}"), &["!162 cells"]);
}

#[test]
fn a_sheet_is_refused_if_either_of_two_empty_rows_could_be_its_own() {
    let (bare, line) = (",,,,,,,,\n", format!(".........{}", &PUZZLE[9..]));
    assert_reads(sheet(&line, ","), &[&line]);
    assert_reads(sheet(&line, ",") + bare, &["!line 2: this grid has empty rows above and below"]);
    assert_reads(format!("0{}{bare}", sheet(&line, ",")), &[&line]);
    assert_reads(format!("{bare}{}{bare}", sheet(PUZZLE, ",")), &[PUZZLE]);
}

#[test]
fn colour_codes_and_scientific_notation_change_nothing() {
    assert_reads(format!("\x1b[1;32m{}\x1b[0m{}", &PUZZLE[..9], &PUZZLE[9..]), &[PUZZLE]);
    let large = |first: &str| read(format!("{first},3{}\n", ",0".repeat(10)).repeat(12));
    assert!(large("1.2E+01") == large("12") && !large("12")[0].starts_with('!'));
    assert!(large("1.25E+01")[0].starts_with('!'));
}

#[test]
fn later_opensudoku_versions_have_more_fields_in_a_cell() {
    for (version, notes) in [(4, "6|0"), (5, "6|0|3")] {
        let cell =
            |&given: &_| if given == 0 { format!("2|{notes}|1|") } else { format!("{given}|{notes}|0|") };
        let cells: String = digits(PUZZLE).iter().map(cell).collect();
        assert_reads(
            format!("<opensudoku><game data='version: {version}&#10;{cells}'/></opensudoku>"),
            &[PUZZLE],
        );
    }
}

#[test]
fn a_position_may_have_comments_a_fence_or_the_margins_of_a_sheet() {
    let puzzle: Puzzle = "1.3..4.22..3.3.1".parse().unwrap();
    let noted =
        puzzle.parse_position("```json\n// Monday\n[1,2,3,0, 0,4,0,2, 2,[1,4],0,3, 0,3,0,1]\n```").unwrap();
    assert_eq!((noted.grid().to_string().as_str(), &noted.notes()[9][..]), ("123..4.22..3.3.1", &[1, 4][..]));
    for sheet in
        ["1,2,3,,\n,4,,2,\n2,,,3,\n,3,,1,", "Monday,,,,\n,,,,\n,1,2,3,\n,,4,,2\n,2,,,3\n,,3,,1\n,,,,"]
    {
        assert_eq!(puzzle.parse_grid(sheet).as_ref(), Ok(noted.grid()), "{sheet}");
    }
    assert!(puzzle.parse_grid("1,2,3,,4\n,4,,2,\n2,,,3,\n,3,,1,").is_err());
    let empty: Puzzle = "................".parse().unwrap();
    assert!(empty.parse_grid(",,,\n1,,,\n,,,\n,,,\n,,,").is_err());
}
