//! What a printer demands of a book, its cover, its languages and its recipe.

use std::io;

use ninefold::{
    BookRecipe, Error, Limits, Puzzle,
    print::{Book, BookOptions, Fonts, Language},
};
use serde_json::json;

use crate::{
    drawing::tiny,
    printing::{book, page_operators},
};

fn on(paper: &str) -> BookOptions {
    BookOptions::new().paper(paper.parse().unwrap())
}

fn book_of(puzzles: &[Puzzle], options: BookOptions) -> Book {
    let mut book = Book::new(options);
    puzzles.iter().for_each(|puzzle| book.add(puzzle.prove(&Limits::new()).unwrap()));
    book
}

/// The least last operand of an operator, on any page.
fn least(pdf: &[u8], operator: &str) -> f32 {
    let operand = |line: &str| line.strip_suffix(operator)?.rsplit(' ').next()?.parse::<f32>().ok();
    page_operators(pdf).join("\n").lines().filter_map(operand).reduce(f32::min).unwrap()
}

fn recipe(text: &str) -> Result<BookRecipe, Error> {
    BookRecipe::read(text, &|_| Err(io::ErrorKind::NotFound.into()))
}

fn made(recipe: &BookRecipe, threads: usize) -> (Vec<u8>, Vec<Puzzle>) {
    let (book, puzzles) = recipe.make(threads, &Limits::new(), &|_, _| {}).unwrap();
    (book.to_pdf(&Fonts::new()).unwrap().bytes, puzzles)
}

#[test]
fn type_lines_and_margins_are_never_below_what_printers_ask() {
    for (options, width, least_type) in [
        (on("6x9in").per_page(6).hints(true), 432.0, 7.0),
        (on("letter").language("de".parse().unwrap()).title(&"A long title ".repeat(15)), 612.0, 7.0),
        (on("letter").large_print(true).hints(true), 612.0, 16.0),
    ] {
        let pdf = book(options).unwrap();
        assert!(least(&pdf, " Tf") >= least_type && least(&pdf, " w") >= 0.75);
        let pages = page_operators(&pdf).join("\n");
        let placed =
            pages.lines().filter(|line| [" m", " l", " Td"].iter().any(|operator| line.ends_with(operator)));
        let xs = Vec::from_iter(placed.map(|line| line.split(' ').next().unwrap().parse::<f32>().unwrap()));
        assert!(xs.len() > 1000 && xs.iter().all(|x| (36.0..=width - 36.0).contains(x)));
    }
}

#[test]
fn a_layout_with_small_type_is_refused_with_one_that_works() {
    for options in [on("a6"), on("6x9in").large_print(true)] {
        let error = book(options.clone()).unwrap_err();
        assert!(error.cause().contains("points"), "{error}");
        let paper = error.fix().unwrap().rsplit(' ').next().unwrap();
        assert!(book(options.paper(paper.parse().unwrap())).is_ok());
    }
}

#[test]
fn the_cover_has_the_spine_of_the_page_count() {
    let puzzles = vec!["1.3..4.22..3.3.1".parse().unwrap(); 100];
    let cover_of = |puzzles, spine: &str| {
        let options = on("6x9in").per_page(1).spine(spine.parse().unwrap());
        let (inside, cover) = book_of(puzzles, options).to_pdf_with_cover(&Fonts::new()).unwrap();
        let text = String::from_utf8_lossy(&cover.bytes).into_owned();
        let size = text.split("/MediaBox [0 0 ").nth(1).unwrap().split(' ').next().unwrap();
        let has_spine_text = page_operators(&cover.bytes)[0].split(" cm").nth(1).unwrap().contains("Tf");
        (
            size.parse::<f32>().unwrap() / 72.0 - 12.25,
            page_operators(&inside.bytes).len() as f32,
            has_spine_text,
        )
    };
    let (spine, pages, has_text) = cover_of(&puzzles, "cream");
    assert!((spine - pages * 0.0025).abs() < 0.001 && pages > 80.0 && has_text);
    let (spine, _, has_text) = cover_of(&puzzles[..2], "0.5in");
    assert!((spine - 0.5).abs() < 0.001 && !has_text);
}

#[test]
fn every_language_prints_a_mixed_book_with_the_built_in_font() {
    let puzzles = [
        include_str!("../../../../examples/jigsaw.json"),
        include_str!("../../../../examples/mini-6x6.json"),
    ];
    let puzzles = puzzles.map(|text| text.parse().unwrap());
    for (code, contents) in
        [("de", "Inhalt"), ("fr", "Sommaire"), ("es", "Soluciones"), ("it", "Regole"), ("nl", "Inhoud")]
    {
        let options = BookOptions::new().hints(true).language(code.parse().unwrap());
        let printed = book_of(&puzzles, options).to_pdf(&Fonts::new()).unwrap();
        assert!(
            printed.missing.is_empty() && String::from_utf8_lossy(&printed.bytes).contains(contents),
            "{code}"
        );
    }
}

#[test]
fn a_rule_with_no_translation_is_refused_by_name() {
    let rules = json!([{"type": "cage", "cells": ["r1c1"], "sum": 1}]);
    let killer = [tiny(rules, json!({"givens": [0, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]}))];
    let lines = Language::source("it").unwrap().lines().filter(|line| !line.starts_with("killer.rule"));
    let language = Language::from_toml(Vec::from_iter(lines).join("\n").as_bytes()).unwrap();
    let options = BookOptions::new().language(language);
    let error = book_of(&killer, options.clone()).to_pdf(&Fonts::new()).unwrap_err();
    assert!(error.fix().unwrap().contains(r#""killer.rule" = "The digits in"#), "{error}");
    assert!(book_of(&killer, options.heading("killer.rule", "Somme.")).to_pdf(&Fonts::new()).is_ok());
}

#[test]
fn one_text_cannot_stand_for_two_sizes() {
    let error = book(BookOptions::new().heading("sudoku.rule", "Use 1 to 9.")).unwrap_err();
    assert!(error.cause().contains("sudoku.rule"), "{error}");
}

#[test]
fn a_recipe_gives_one_book_on_any_threads_and_keeps_out_earlier_volumes() {
    let chapter = "[[chapter]]\nsize = 6\nlevel = 'very-easy'\ncount = 5\n";
    let mut recipe = recipe(&format!("seed = 3\n{chapter}{chapter}")).unwrap();
    let (pdf, first) = made(&recipe, 1);
    assert!(made(&recipe, 3).0 == pdf);
    recipe.exclude(Vec::from_iter(first.iter().map(Puzzle::to_json_line)).join("\n").as_bytes()).unwrap();
    let both = [first, made(&recipe, 2).1].concat();
    assert_eq!(std::collections::BTreeSet::from_iter(both.iter().map(Puzzle::fingerprint)).len(), 20);
}

#[test]
fn a_mistake_in_a_recipe_is_named_by_its_line() {
    for (text, line, cause) in [
        ("seed = 1\ntitel = 'A'", 2, "\"title\""),
        ("seed = 1\n\ntitle = A", 3, "TOML"),
        ("seed = 1\npaper = 'a9'", 2, "paper"),
        ("seed = 1\nper-page = 3", 2, "1, 2, 4 or 6"),
        ("seed = 1\nlanguage = 'xx'", 2, "en, de"),
        ("seed = 1\nexclude = [\n'gone.txt']", 3, "gone.txt"),
        ("seed = 1\n[[page]]\ntitle = 'A'", 2, "no text"),
        ("seed = 1\n[[chapter]]\nlevel = 'easy'", 2, "no count"),
        ("seed = 1\n[[chapter]]\ncount = 0", 3, "count"),
        ("seed = 1\n[[chapter]]\ncount = 20000", 2, "at most"),
        ("seed = 1\n[[chapter]]\ncount = 2\nvariant = 'kiler'", 4, "killer"),
        ("seed = 1\n[[chapter]]\ncount = 2\nlevel = [\n'easy',\n'tough']", 6, "tough"),
        ("seed = 1\n[[chapter]]\ncount = 2\npaper = 'a5'", 4, "move it"),
        ("seed = 1\n[[chapter]]\ncount = 2\n[[chapter]]\ncount = 2\ngivens = 9", 4, "17"),
        ("[[chapter]]\ncount = 2", 1, "no seed"),
    ] {
        let error = recipe(text).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_chapter_that_does_not_fit_is_named_before_the_others_are_made() {
    let text = "seed = 1\npaper = '80x150mm'\n[[chapter]]\ncount = 9000\n[[chapter]]\nsize = 16\nlevel = 'very-easy'\ncount = 1";
    let error = recipe(text).unwrap().make(1, &Limits::new(), &|_, _| panic!("work began")).unwrap_err();
    assert!(error.line() == Some(5) && error.fix().unwrap().contains("larger paper"), "{error}");
}

#[test]
fn fog_is_refused_since_paper_cannot_lift_it() {
    let recipe = recipe("seed = 1\n\n[[chapter]]\nvariant = \"fog\"\nsize = 6\ncount = 1").unwrap();
    let error = recipe.make(1, &Limits::new(), &|_, _| {}).unwrap_err();
    assert!(error.line() == Some(3) && error.to_string().contains("fog never lifts"), "{error}");
}
