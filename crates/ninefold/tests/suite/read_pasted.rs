//! Grids pasted from source code, a program's output or a forum.

use ninefold::Puzzle;

use crate::read::{PUZZLE, assert_reads};

#[track_caller]
fn assert_is_a_position(text: &str) {
    let grid = PUZZLE.parse::<Puzzle>().unwrap().parse_grid(text);
    assert_eq!(
        grid.map(|grid| grid.to_string()).map_err(|error| error.to_string()).as_deref(),
        Ok(PUZZLE),
        "{text}"
    );
}

#[test]
fn a_grid_of_floats_is_read_as_numpy_prints_and_saves_it() {
    let grid = |fraction: &str, blank: &str, separator: &str, between: &str| {
        let cell = |cell: char| if cell == '.' { blank.to_owned() } else { format!("{cell}{fraction}") };
        let cells = Vec::from_iter(PUZZLE.chars().map(cell));
        Vec::from_iter(cells.chunks(9).map(|row| row.join(separator))).join(between)
    };
    for text in [
        format!("[[{}]]", grid(".", "0.", " ", "]\n [")),
        format!("[[ {}]]", grid(".", "nan", "  ", "]\n [ ")),
        format!("array([[{}]])", grid(".", "0.", ", ", "],\n       [")),
        grid(".0", "0.0", " ", "\r\n"),
        grid(".000000000000000000e+00", "0.000000000000000000e+00", " ", "\n"),
        grid(".0", "nan", ",", "\n"),
    ] {
        assert_reads(text, &[PUZZLE]);
    }
    let pairs = format!("1. 2. 3. 4.\n{}", ".. .. .. ..\n".repeat(7));
    assert_reads(pairs, &[&format!("{:.<64}", "1.2.3.4.")]);
}

/// [`PUZZLE`] with a label before each row. `frame` stands before each band, and `bar` around each box.
fn with_coordinates(labels: &str, blank: &str, frame: &str, bar: &str) -> String {
    let cells = Vec::from_iter(PUZZLE.chars().map(|cell| cell.to_string().replace('.', blank)));
    let rows = cells.chunks(9).zip(labels.chars()).enumerate().map(|(index, (row, label))| {
        let boxes = Vec::from_iter(row.chunks(3).map(|cells| cells.join(" "))).join(bar);
        format!("{}{label}{bar}{boxes}{bar}\n", if index % 3 == 0 { frame } else { "" })
    });
    rows.collect()
}

#[test]
fn a_grid_may_be_drawn_with_its_coordinates() {
    for names in ["", "1 2 3   4 5 6   7 8 9\n", " 0 1 2 3 4 5 6 7 8\n", "| a b c | d e f | g h j |\n"] {
        for labels in ["123456789", "012345678", "ABCDEFGHI", "abcdefghj"] {
            for (blank, frame, bar) in [
                (".", "  +-------+-------+-------+\n", " | "),
                (".", "\n", "  "),
                ("0", "", " "),
                ("NaN", "", " "),
                ("<NA>", "", " "),
            ] {
                let grid = format!("{names}{}", with_coordinates(labels, blank, frame, bar));
                assert_reads(format!("{grid}\n{PUZZLE}\n{grid}"), &[PUZZLE; 3]);
                assert_is_a_position(&format!("My position:\n{grid}"));
                assert!(PUZZLE.parse::<Puzzle>().unwrap().parse_grid(&grid.repeat(2)).is_err());
            }
        }
    }
}

/// The rows of [`PUZZLE`], with `{}` in `cell` for each cell.
fn rows_of(cell: &str, blank: &str, separator: &str) -> Vec<String> {
    let write = |symbol: char| cell.replace("{}", &symbol.to_string().replace('.', blank));
    Vec::from_iter(PUZZLE.chars().map(write)).chunks(9).map(|row| row.join(separator)).collect()
}

#[test]
fn a_grid_is_read_from_source_code() {
    let (numbers, spaced) = (rows_of("{}", "0", ", "), rows_of("{}", "0", " "));
    let (boxed, strings) = (rows_of("{}", " ", "|"), rows_of("{}", ".", ""));
    for text in [
        format!("board = [[{}]]", numbers.join("], [")),
        format!("board = [[{}]]", rows_of("{}", "None", ", ").join("], [")),
        format!("Input: board = [[{}]]", rows_of("\"{}\"", ".", ",").join("],[")),
        format!("(({}))", numbers.join("),\n (")),
        format!("int grid[9][9] = {{ {{ {} }} }};", numbers.join(" },\n    { ")),
        format!("char[][] board = {{\n  {{{}}}\n}};", rows_of("'{}'", ".", ",").join("},\n  {")),
        format!("{{{{{}}}}}", numbers.join("},{")),
        format!("A = [{}];", spaced.join("; ")),
        format!("A = [{}];", spaced.join(";\n     ")),
        format!("'(({}))", spaced.join(")\n  (")),
        format!("\\begin{{sudoku}}\n|{}|.\n\\end{{sudoku}}", boxed.join("|.\n|")),
        format!("|{}|\n|{}\n|{}|", boxed[0], ":-:|".repeat(9), boxed[1..].join("|\n|")),
        format!("|{}", rows_of("{}", ".", "|").join("\n|")),
        format!("> {}", spaced.join("\n> ")),
        strings.join("/"),
        format!("[[{}]]", rows_of("{}", "None", ", ").join("],\n [")),
        format!("[\n    [{}],\n]", numbers.join("],\n    [")),
        format!("[\n    [{}],  # 9\n]", numbers.join("],  # row 1\n    [")),
        format!("int grid[9][9] = {{\n  {{{}}}\n}};", numbers.join("}, // row 1\n  {")),
        format!("['{}']", strings.join("', '")),
        format!("[\n  \"{}\",\n]", strings.join("\",\n  \"")),
        format!("String grid = \"{}\";", strings.join("\" +\n  \"")),
        format!("grid:\n  - \"{}\"", strings.join("\"\n  - \"")),
        format!("[code]{}[/CODE]", spaced.join("\n")),
        rows_of("{}", "nan", ",").join("\n"),
    ] {
        assert_reads(format!("{text}\n{text}"), &[PUZZLE; 2]);
        assert_is_a_position(&text);
    }
    for clues in [
        "killer([[{}]], [(3, 1, 2)])",
        "sandwich([[{}]], top=35)",
        "p = {'grid': [[{}]], 'rule': 'antiknight'}",
    ] {
        assert_reads(clues.replace("{}", &numbers.join("], [")), &["!"]);
    }
    assert_reads(format!("sandwich(['{}'], top=35)", strings.join("', '")), &["!"]);
    assert_reads(String::from_iter(strings.iter().map(|row| format!("('{row}', '123456789')\n"))), &["!"]);
    assert_reads(format!("{PUZZLE}\nIt has a naked quad (1, 2, 3, 4) early on.\n{PUZZLE}"), &[PUZZLE; 2]);
    let mut short = numbers;
    short[4] = short[4][3..].to_owned();
    assert_reads(format!("board = [[{}]]", short.join("], [")), &["!row 5 has 8 cells"]);
    assert_reads(format!("[[{}],]", short.join("], [")), &["!row 5 has 8 cells"]);
}

#[test]
fn a_blank_written_as_minus_one_is_not_taken_for_a_1() {
    assert_reads(rows_of("{}", "-1", " ").join("\n"), &["!write a blank as . or 0"]);
}

#[test]
fn a_label_may_be_a_word_or_end_in_a_sign() {
    for label in ["Row {}: ", "R{}:", "{}. ", "{}) ", " [{},] "] {
        for rows in [rows_of("{}", "_", " "), rows_of("{}", "0", ", ")] {
            let label = |(row, number): (&String, u8)| label.replace("{}", &number.to_string()) + row + "\n";
            let text = String::from_iter(rows.iter().zip(1..).map(label));
            assert_reads(&text, &[PUZZLE]);
            assert_is_a_position(&text);
        }
    }
}

#[test]
fn a_first_column_that_counts_up_is_no_label() {
    let rows = Vec::from_iter((1..=9).map(|digit| format!("{digit} . . . . . . . .")));
    assert_reads(rows.join("\n"), &[&rows.concat().replace(' ', "")]);
}

#[test]
fn a_short_row_among_labelled_ones_is_named() {
    let grid = with_coordinates("ABCDEFGHI", ".", "", " ");
    let at = grid.find("E ").unwrap();
    assert_reads(format!("{}E{}", &grid[..at], &grid[at + 3..]), &["!row 5 has 8 cells"]);
}

#[test]
fn a_list_is_read_across_the_lines_that_numpy_wraps_it_into() {
    let cells = Vec::from_iter(PUZZLE.chars().map(|cell| cell.to_string().replace('.', "0")));
    let wrapped = |cells: &[String], separator: &str, width: usize| {
        let lines = Vec::from_iter(cells.chunks(width).map(|line| line.join(&format!("{separator} "))));
        format!("[{}]", lines.join(&format!("{separator}\n  ")))
    };
    let rows = |separator: &str| {
        let rows = Vec::from_iter(cells.chunks(9).map(|row| wrapped(row, separator, 7)));
        format!("[{}]", rows.join(&format!("{separator}\n ")))
    };
    for text in [
        wrapped(&cells, "", 37),
        format!("array({})", wrapped(&cells, ",", 22)),
        rows(""),
        format!("array({})", rows(",")),
    ] {
        assert_reads(format!("{text}\n{PUZZLE}"), &[PUZZLE; 2]);
    }
    assert_reads("[1 0 0 0\n 0 2 0 0\n 0 0 3 0\n 0 0 0 4]", &["1....2....3....4"]);
}
