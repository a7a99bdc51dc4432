//! Reading streams: lines, grids and JSON, their encodings, and what is refused.

use std::io::{self, Read};

use ninefold::{Alphabet, ErrorKind, Item, Puzzle, Reader};
use serde_json::json;

pub const PUZZLE: &str = "1..4..7...5..8..2...9..3..62..5..8...6..9..3...1..4..73..6..9...7..1..4...2..5..8";
pub const SOLUTION: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
pub const OTHER: &str = "..3..6..94..7..1...8..2..5...4..7..15..8..2...9..3..6...5..8..26..9..3...1..4..7.";

/// Each record as its givens, or as `!` and its error.
pub fn read_from(input: impl Read) -> Vec<String> {
    let shown = |puzzle: Result<Puzzle, _>| {
        puzzle.map_or_else(|error| format!("!{error}"), |puzzle| puzzle.givens().to_string())
    };
    Reader::new(input).entries().map(|entry| shown(entry.puzzle)).collect()
}

pub fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_from(input.as_ref())
}

/// Asserts the records: puzzles exactly, and for `!words` an error that holds the words.
#[track_caller]
pub fn assert_reads(input: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(&input);
    let fits = |(found, expected): (&String, &&str)| {
        expected
            .strip_prefix('!')
            .map_or(found == expected, |words| found.starts_with('!') && found.contains(words))
    };
    let shown: String = String::from_utf8_lossy(input.as_ref()).chars().take(900).collect();
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{shown}\ngave {found:#?}"
    );
}

/// The rows of a classic, each with its cells joined by `separator` and its line end.
pub fn rows(line: &str, separator: &str) -> Vec<String> {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

fn document(line: &str) -> String {
    line.parse::<Puzzle>().unwrap().to_json_line()
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap_or(0x96)).collect()
}

/// Gives one piece at each read, and panics where a pipe would wait for more.
struct Pipe<'a>(std::slice::Iter<'a, &'a [u8]>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.0.next().expect("the reader waited for input that it did not need");
        buffer[..piece.len()].copy_from_slice(piece);
        Ok(piece.len())
    }
}

#[test]
fn lines_may_have_any_blank_and_any_labels() {
    for blank in ["0", "_", "*", "x", "X", "-", "·", "□"] {
        assert_reads(PUZZLE.replace('.', blank), &[PUZZLE]);
    }
    let text = format!(
        "Week 14\n\n# easy\n1. {PUZZLE} ED=1.2/1.2\n2026-03-01\n3f9a0c51be72 {OTHER};4.2\nPuzzle:\"{PUZZLE}\"\n"
    );
    assert_reads(text, &[PUZZLE, OTHER, PUZZLE]);
}

#[test]
fn every_encoding_and_line_ending_reads_alike_however_the_bytes_arrive() {
    let text =
        format!("Rätsel – März\n{PUZZLE}\n{}\n{}[1, 2\n{OTHER}", document(OTHER), rows(PUZZLE, " ").concat());
    let expected = read(&text);
    assert_reads(&text, &[PUZZLE, OTHER, PUZZLE, "!line 13: the JSON is cut short", OTHER]);
    for ending in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', ending);
        let marked = format!("\u{FEFF}{text}");
        let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
        let windows = windows_1252(&text);
        for bytes in [little(&marked), big(&marked), windows, marked.into_bytes()] {
            assert_eq!(read(&bytes), expected);
            let pieces: Vec<&[u8]> = bytes.chunks(1).chain([&[][..]; 2]).collect();
            assert_eq!(read_from(Pipe(pieces.iter())), expected);
        }
    }
}

#[test]
fn a_complete_record_comes_out_without_waiting_for_more() {
    let comes_out = |text: &str, is_interactive| {
        let pieces = [text.as_bytes()];
        let reader = Reader::new(io::BufReader::new(Pipe(pieces.iter()))).interactive(is_interactive);
        assert!(reader.entries().next().unwrap().puzzle.is_ok(), "{text}");
    };
    let pretty = PUZZLE.parse::<Puzzle>().unwrap().to_json();
    let before_json = format!("{PUZZLE}\n{{\"format\":\n");
    for text in [format!("{PUZZLE}\n"), format!("{PUZZLE}\r"), before_json, document(PUZZLE), pretty] {
        comes_out(&text, false);
    }
    for text in [rows(PUZZLE, "").concat(), "3...2.1.1.2.....\n".to_owned()] {
        comes_out(&text, true);
        comes_out(&format!("{text}end\n"), false);
    }
}

#[test]
fn what_depends_on_later_lines_reads_alike_however_the_bytes_arrive() {
    let jigsaw = "1...\n....\n....\n...2\n\nRegions\nAAAB\nCABB\nCCDB\nCDDD\n".to_owned();
    let sixteen = format!("12..............\n{}...............G\n", "................\n".repeat(14));
    let numbered_columns = format!("1,2,3,4,5,6,7,8,9\n{}", rows(PUZZLE, ",").concat());
    let documents =
        |input: &mut dyn Read| -> Vec<_> { Reader::new(input).entries().map(|entry| entry.puzzle).collect() };
    assert_eq!(json!(jigsaw.parse::<Puzzle>().unwrap())["rules"][1]["type"], "box");
    for text in [jigsaw, sixteen, numbered_columns] {
        let whole = [text.parse::<Puzzle>()];
        assert!(whole[0].is_ok(), "{text}");
        for cut in 1..text.len() {
            let (first, rest) = text.as_bytes().split_at(cut);
            assert_eq!(documents(&mut first.chain(rest)), whole, "cut at {cut} of {text}");
        }
    }
}

#[test]
fn classics_come_in_bounded_runs_with_their_line_numbers() {
    let text = format!("title\n{}", format!("{PUZZLE}\n\n{OTHER} rated\n").repeat(5000));
    let runs: Vec<_> = Reader::new(text.as_bytes())
        .map(|item| if let Item::Classics(run) = item { run } else { panic!("{item:?}") })
        .collect();
    assert!(runs.len() < 10 && runs.iter().all(|run| (1..=4096).contains(&run.len())));
    let numbers: Vec<u64> =
        runs.iter().flat_map(|run| (0..run.len()).map(|index| run.line_number(index))).collect();
    assert_eq!(numbers, (0..5000).flat_map(|pair| [3 * pair + 2, 3 * pair + 4]).collect::<Vec<_>>());
    assert_eq!(runs[0].puzzle(1), OTHER.parse().unwrap());
}

#[test]
fn a_stated_solution_is_not_another_puzzle() {
    let unrelated = SOLUTION.chars().rev().collect::<String>();
    assert_reads(
        format!("{PUZZLE}\n{SOLUTION}\n{OTHER}\nSolution:\n{}", rows(SOLUTION, " ").concat()),
        &[PUZZLE, OTHER],
    );
    assert_reads(format!("{PUZZLE}\n{unrelated}\n{unrelated}\n"), &[PUZZLE, &unrelated, &unrelated]);
    for separator in [",", " ; "] {
        let puzzle: Puzzle = format!("quizzes,solutions\n{PUZZLE}{separator}{SOLUTION}\n").parse().unwrap();
        assert_eq!(puzzle.stored_solution().unwrap().to_string(), SOLUTION);
    }
}

#[test]
fn a_damaged_line_is_an_error_in_its_place() {
    let damaged = [
        (PUZZLE[..80].to_owned(), "!line 2: this puzzle has 80 cells"),
        (PUZZLE[..64].to_owned(), "!64 cells"),
        (PUZZLE[..30].to_owned(), "!30 cells"),
        (PUZZLE[..12].to_owned(), "!1 row"),
        (format!("1. {}", &PUZZLE[..79]), "!79 cells"),
        (PUZZLE.replacen('.', "O", 1), "!'O' at position 2 (r1c2)"),
        (PUZZLE.replace('.', "?"), "!'?' at position 2"),
        ("7,4.30021E+78".to_owned(), "!spreadsheet"),
        (document(PUZZLE)[..200].to_owned(), "!line 2: the JSON is cut short"),
        (document(PUZZLE)[..12].to_owned(), "!line 2"),
        (document(PUZZLE)[40..].to_owned(), "!line 2"),
        (document(PUZZLE).replace("box_grid", "sparkle"), "!line 2: rules[0]"),
    ];
    for (line, error) in damaged {
        for around in [OTHER.to_owned(), document(OTHER)] {
            assert_reads(format!("{around}\n{line}\n{around}\n{around}"), &[OTHER, error, OTHER, OTHER]);
        }
    }
}

#[test]
fn a_damaged_grid_does_not_shift_the_next_one() {
    let next = rows(OTHER, "").concat();
    for row in 0..9 {
        let mut short = rows(PUZZLE, "");
        short[row].remove(0);
        assert_reads(short.concat() + &next, &[&format!("!line {0}: row {0} has 8 cells", row + 1), OTHER]);
        short[row].insert(0, 'l');
        assert_reads(short.concat() + &next, &[&format!("!'l' in r{}c1", row + 1), OTHER]);
        short.remove(row);
        for gap in ["\n", "Grid 2\n"] {
            assert_reads(short.concat() + gap + &next, &["!only 8 rows", OTHER]);
        }
    }
}

#[test]
fn grids_may_have_frames_titles_and_the_brackets_of_code() {
    let spaced = rows(PUZZLE, " ");
    let boxed: String = rows(PUZZLE, " │ ")
        .iter()
        .map(|row| format!("║ {} ║\n╟───╢\n", row.trim_end().replace('.', " ")))
        .collect();
    let listed: String = rows(&PUZZLE.replace('.', "0"), ", ")
        .iter()
        .map(|row| format!("  [{}],\n", row.trim_end()))
        .collect();
    let printed: String =
        rows(&PUZZLE.replace('.', "0"), " ").iter().map(|row| format!(" [{}]\n", row.trim_end())).collect();
    for text in [
        format!("1024\n{}\n{}", spaced[..3].concat(), spaced[3..].concat()),
        format!("[Easy]\n3.12.2026\n```\n{}```\nThanks!", spaced.concat()),
        format!("Here is the puzzle for Monday\n{}", rows(PUZZLE, "").join("\n")),
        boxed,
        format!("board = [\n{listed}]"),
        format!("[{}]", printed.trim()),
        spaced.concat().replace('\n', " "),
    ] {
        assert_reads(text, &[PUZZLE]);
    }
}

#[test]
fn large_puzzles_keep_their_alphabet() {
    let digits: Vec<usize> =
        (0..256).map(|at| if at % 3 == 1 { 0 } else { (at % 16 + at / 16 * 4 + at / 64) % 16 + 1 }).collect();
    let puzzle: Puzzle = json!(digits).to_string().parse().unwrap();
    for alphabet in [Alphabet::Numbers, Alphabet::DigitsThenLetters, Alphabet::Letters, Alphabet::Hexadecimal]
    {
        let (line, framed) = (
            puzzle.givens().to_line(alphabet),
            puzzle.framed(puzzle.givens()).alphabet(alphabet).to_string(),
        );
        for text in [
            line.to_lowercase(),
            line,
            framed.replace(' ', if alphabet == Alphabet::Numbers { " " } else { "" }),
            framed,
        ] {
            let entry = Reader::new(text.as_bytes()).entries().next().unwrap();
            assert_eq!((entry.puzzle.as_ref(), entry.alphabet), (Ok(&puzzle), Some(alphabet)), "{text}");
            assert_eq!(puzzle.parse_grid(&text).as_ref(), Ok(puzzle.givens()), "{text}");
        }
    }
    assert_reads(&puzzle.givens().to_string()[1..], &["!255 cells"]);
}

#[test]
fn sixteen_cells_are_a_small_puzzle_unless_a_large_grid_goes_on() {
    let (small, large) = ("3...2.1.1.2.....", "....5.G.........");
    assert_reads(format!("{small}\n").repeat(16), &[small; 16]);
    let grid = [small, &large.repeat(15)].concat();
    assert_reads(format!("{small}\n{}", format!("{large}\n").repeat(15)), &[&grid]);
}

#[test]
fn a_json_grid_may_be_of_floats() {
    let cells = Vec::from_iter(PUZZLE.chars().map(|cell| f64::from(cell.to_digit(10).unwrap_or(0))));
    assert_reads(json!(cells).to_string(), &[PUZZLE]);
    assert_reads(json!(Vec::from_iter(cells.chunks(9))).to_string().replace(".0", ".0E+00"), &[PUZZLE]);
    assert_reads(json!(cells).to_string().replace("0.0", "NaN"), &[PUZZLE]);
    assert_reads(json!(cells).to_string().replacen("1.0", "Infinity", 1), &["!(r1c1) is not a digit"]);
}

#[test]
fn json_records_may_wrap_their_puzzle_and_name_it() {
    let text = format!(
        "{{\"name\":\"a\",\"puzzle\":{},\"grade\":{{}}}}\n{}\n{}",
        document(PUZZLE),
        json!({"puzzle": OTHER, "name": "b"}),
        json!({"name": "c", "puzzle": "12"})
    );
    assert_reads(&text, &[PUZZLE, OTHER, "!line 3"]);
    let names: Vec<_> = Reader::new(text.as_bytes()).entries().map(|entry| entry.name).collect();
    assert_eq!(names, ["a", "b", "c"].map(|name| Some(name.to_owned())));
}

#[test]
fn a_broken_document_of_many_lines_is_one_error_at_its_line() {
    let pretty = PUZZLE.parse::<Puzzle>().unwrap().to_json();
    for (good, bad) in [("\"digits\": 9,", "\"digits\": 9"), ("\"cols\": 9}", "\"cols\": 9")] {
        assert_reads(format!("\n{}{pretty}", pretty.replace(good, bad)), &["!line ", PUZZLE]);
    }
    assert_reads(format!("\n{}", pretty.replace("\"digits\": 9,", "\"digits\": x,")), &["!line 5"]);
    assert_reads(pretty + "sparkle", &[PUZZLE, "!trailing text"]);
}

#[test]
fn a_stray_character_before_a_document_is_named_in_one_error() {
    let pretty = PUZZLE.parse::<Puzzle>().unwrap().to_json();
    for stray in ["x", "1", "é"] {
        assert_reads(format!("{stray}{pretty}\n{pretty}"), &[&format!("!\"{stray}\" comes before"), PUZZLE]);
    }
    assert_reads(format!("# {{\n{pretty}"), &[PUZZLE]);
}

#[test]
fn input_without_a_puzzle_is_one_error() {
    assert_reads("", &["!empty"]);
    assert_reads("Dear editor,\n\n2026\nKind regards\n", &["!no puzzle"]);
    assert_reads((0..=255).collect::<Vec<u8>>().repeat(40), &["!binary"]);
    assert_reads(b"PK\x03\x04rest", &["!CSV"]);
    assert_reads(format!("{{\"meta\": {}", "[".repeat(200_000)), &["!nested"]);
}

#[test]
fn an_endless_record_is_refused_before_it_ends_and_the_rest_go_on() {
    let error = Reader::new(io::repeat(b'1')).entries().next().unwrap().puzzle.unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Unsupported, Some(1)));
    for start in ["", "{\"title\": \""] {
        let found = read_from(
            start.as_bytes().chain(io::repeat(b'1').take(9 << 20)).chain(format!("\n{PUZZLE}").as_bytes()),
        );
        assert!(found[0].contains("8 MiB") && found[1..] == [PUZZLE], "{found:?}");
    }
}

#[test]
fn from_str_wants_exactly_one_puzzle() {
    assert_eq!(format!("{PUZZLE}\n{OTHER}").parse::<Puzzle>().unwrap_err().line(), Some(2));
}

#[test]
fn bytes_that_are_not_utf8_are_refused_where_they_matter() {
    let titled = document(PUZZLE).replacen('{', r#"{"meta":{"title":"Rätsel"},"#, 1);
    let dotted = |separator| rows(PUZZLE, separator).concat().replace('.', "·");
    for text in [PUZZLE.replace('.', "·"), dotted(""), dotted(" "), dotted(";"), titled] {
        assert_reads(&text, &[PUZZLE]);
        assert_reads(windows_1252(&format!("{OTHER}\n{text}\n{OTHER}")), &[OTHER, "!not UTF-8", OTHER]);
    }
    let cyrillic_title = b"\xD1\xF3\xE4\xEE\xEA\xF3 1\n";
    for text in [PUZZLE.to_owned(), rows(PUZZLE, "").concat()] {
        assert_reads([cyrillic_title, text.as_bytes()].concat(), &[PUZZLE]);
    }
    assert_reads(PUZZLE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &["!byte-order mark"]);
}

#[test]
fn placed_digits_in_a_line_are_progress() {
    let line = PUZZLE.replacen("..", "+2+3", 1);
    for text in [line.clone(), format!("{line}:515 916"), format!("Stuck here: {line} #4")] {
        assert_reads(&text, &[PUZZLE]);
        let entry = Reader::new(text.as_bytes()).entries().next().unwrap();
        assert_eq!(entry.progress.unwrap().to_string(), PUZZLE.replacen("..", "23", 1));
    }
    assert_reads(line[1..].replace("4..7", "4.+7"), &["!cells"]);
}

#[test]
fn a_forums_signs_leave_pencil_marks_as_they_are() {
    let grid = rows(PUZZLE, " ").concat().replace('.', "2358");
    let expected = grid.parse::<Puzzle>().unwrap().to_json_line();
    for marked in ["*2358", "#2358", "-2358", "238-5", "a2358", "2358*", "23(58)", "235+8"] {
        for count in [1, 20] {
            let text = grid.replacen("2358", marked, count);
            assert_eq!(text.parse::<Puzzle>().unwrap().to_json_line(), expected, "{text}");
        }
    }
}

#[test]
fn a_line_with_the_size_is_a_title() {
    let grid: String = (0..16).map(|row| format!("{}{}\n", row + 1, " -".repeat(15))).collect();
    let grid = grid.replacen("1 -", "1 12", 1);
    let expected = read(&grid);
    assert!(expected.len() == 1 && !expected[0].starts_with('!'), "{expected:?}");
    for size in ["16", "16 16", "16x16", "16 x 16", "16 4 4", "16 16 4 4"] {
        assert_eq!(read(format!("{size}\n{grid}")), expected, "{size}");
    }
    assert_reads(format!("9 9\n{}", rows(PUZZLE, " ").concat()), &[PUZZLE]);
}

#[test]
fn a_grid_of_regions_makes_the_grid_before_it_a_jigsaw() {
    let (givens, regions) =
        ("1 - - - -\n- - 2 - -\n- - - - -\n- 3 - - -\n- - - - 4\n", "11122\n11222\n33344\n35444\n35555\n");
    let one_line = format!("{} {}", givens.replace([' ', '\n'], ""), regions.replace('\n', ""));
    let expected = one_line.parse::<Puzzle>().unwrap().to_json_line();
    let lettered = regions.replace('1', "A ").replace('2', "B ");
    for after in [regions.to_owned(), format!("\nRegions:\n{lettered}"), regions.replace('5', "0")] {
        let text = format!("5 5\n{givens}{after}{PUZZLE}\n");
        let puzzles: Vec<_> =
            Reader::new(text.as_bytes()).entries().map(|entry| entry.puzzle.unwrap()).collect();
        assert_eq!((puzzles.len(), puzzles[0].to_json_line()), (2, expected.clone()), "{text}");
    }
    assert_reads(format!("{givens}{}", regions.replacen('1', "2", 1)), &["!the region of r1c1 has 6 cells"]);
    assert_reads("111222\n111222\n333444\n333444\n555666\n555666\n", &["!regions of a jigsaw"]);
}

#[test]
fn a_row_of_dashed_blanks_is_no_frame() {
    let rows =
        |line: &str| -> Vec<String> { (0..9).map(|row| line[9 * row..][..9].replace('.', "-")).collect() };
    let other = rows(OTHER).join("\n");
    for empty in [0, 3, 8] {
        let mut gapped = PUZZLE.to_owned();
        gapped.replace_range(9 * empty..9 * empty + 9, ".........");
        let first = rows(&gapped).join("\n");
        assert_reads(format!("{first}\n{other}\n"), &[&gapped, OTHER]);
        assert_reads(format!("{other}\n\n{first}\n"), &[OTHER, &gapped]);
    }
    let banded: Vec<String> = rows(PUZZLE).chunks(3).map(|band| band.join("\n")).collect();
    assert_reads(banded.join("\n---------\n"), &[PUZZLE]);
    assert_reads(format!("{other}\n---------\n{other}\n"), &[OTHER, OTHER]);
    let gapped = rows(&format!("{}.........", &PUZZLE[..72])).join("\n");
    assert!(read(format!("---------\n{gapped}\n"))[0].contains("may be a row of blanks"));
}
