//! PNG, PDF, pages and books, read back from their bytes.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
};

use ninefold::{
    DrawOptions, Limits, Puzzle,
    print::{Book, BookOptions, Fonts, Format},
};
use serde_json::json;

use crate::drawing::{MARKUP, elements, tiny};

const EXAMPLES: [&str; 4] = [
    include_str!("../../../../examples/killer.json"),
    include_str!("../../../../examples/classic.json"),
    include_str!("../../../../examples/samurai.json"),
    include_str!("../../../../examples/mini-4x4.json"),
];

fn printed(puzzle: &Puzzle, format: Format) -> Vec<u8> {
    puzzle.print(format, &DrawOptions::new(), &Fonts::new()).unwrap().bytes
}

pub fn book(options: BookOptions) -> Result<Vec<u8>, ninefold::Error> {
    let mut book = Book::new(options);
    EXAMPLES.iter().for_each(|text| book.add(text.parse::<Puzzle>().unwrap().prove(&Limits::new()).unwrap()));
    Ok(book.to_pdf(&Fonts::new())?.bytes)
}

/// The streams of a PDF, unpacked, in order: its pages, and then each font and its map to Unicode.
fn streams(pdf: &[u8]) -> Vec<Vec<u8>> {
    let unpacked = |start: usize| {
        let mut bytes = Vec::new();
        flate2::read::ZlibDecoder::new(&pdf[start + 8..]).read_to_end(&mut bytes).unwrap();
        bytes
    };
    memchr::memmem::find_iter(pdf, b"\nstream\n").map(unpacked).collect()
}

pub fn page_operators(pdf: &[u8]) -> Vec<String> {
    let count = memchr::memmem::find_iter(pdf, b"/MediaBox").count();
    streams(pdf)[..count].iter().map(|page| String::from_utf8_lossy(page).into_owned()).collect()
}

#[test]
fn a_png_has_the_size_and_the_ink_of_the_drawing() {
    let puzzle = tiny(json!([{"type": "region", "kind": "window", "cells": ["r1c1"]}]), json!({}));
    let bytes = printed(&puzzle, Format::Png { dpi: 192 });
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    // A margin of 24 pixels, and cells of 120.
    assert_eq!((width, reader.info().pixel_dims.unwrap().xppu), (528, 7559));
    assert_eq!([10, 24, 84, 204, 264].map(|x| pixels[(84 * width + x) * 3]), [255, 0, 0xe2, 255, 0]);
    let too_large =
        puzzle.print(Format::Png { dpi: 100_000 }, &DrawOptions::new(), &Fonts::new()).unwrap_err();
    assert!(too_large.fix().unwrap().contains("dpi"));
}

#[test]
fn a_png_with_too_much_to_paint_is_refused() {
    let sheet = json!({"kind": "rect", "center": [2, 2], "size": [14, 14], "style": {"fill": "#f00"}});
    let zigzag: Vec<_> = (0..20_000).map(|at| [at % 2, at % 3]).collect();
    let png = |decorations: Vec<_>| {
        let puzzle = tiny(json!([]), json!({"decorations": decorations}));
        puzzle.print(Format::Png { dpi: 96 }, &DrawOptions::new(), &Fonts::new())
    };
    assert!(png(vec![sheet.clone(); 3]).is_ok());
    for decorations in [vec![sheet; 3000], vec![json!({"kind": "line", "points": zigzag})]] {
        assert!(png(decorations).unwrap_err().to_string().contains("the limit for a PNG is 2 billion"));
    }
}

#[test]
fn only_characters_that_no_font_has_are_reported() {
    let missing = |title: &str, format| {
        let puzzle = tiny(json!([]), json!({"meta": {"title": title}}));
        puzzle.print(format, &DrawOptions::new(), &Fonts::new()).unwrap().missing
    };
    for format in [Format::Svg, Format::Png { dpi: 20 }, Format::Pdf] {
        assert_eq!(missing("Žofie Łódź Tiếng e\u{301} Σουντόκου Судоку ґї\u{200d}", format), []);
        assert_eq!(missing("a 数独 א", format), ['א', '数', '独']);
    }
}

#[test]
fn an_svg_file_holds_every_outline_that_it_uses() {
    let svg = String::from_utf8(printed(&EXAMPLES[0].parse().unwrap(), Format::Svg)).unwrap();
    let elements = elements(&svg);
    let with_id = elements.iter().filter_map(|each| Some((format!("#{}", each.attributes.get("id")?), each)));
    let outlines: BTreeMap<_, _> = with_id.collect();
    let uses: Vec<_> = elements.iter().filter(|element| element.name == "use").collect();
    assert!(uses.len() > 30 && uses.iter().all(|each| outlines.contains_key(&each.attributes["xlink:href"])));
}

#[test]
fn pages_keep_a_title_as_text_and_mark_each_rule_on_both_sides() {
    let rules = json!([{"type": "neighbours", "kind": "antiking", "label": MARKUP}]);
    let page =
        String::from_utf8(printed(&tiny(rules, json!({"meta": {"title": MARKUP}})), Format::Html)).unwrap();
    assert!(
        !page.contains("<img")
            && page.matches("</script>").count() == 1
            && page.contains("default-src 'none'")
    );
    let line = page.lines().find(|line| line.contains(r#"<span data-rule="1""#)).unwrap();
    assert!(line.contains("antiking") && page.contains(r#"<g data-rule="1""#));
}

#[test]
fn a_walkthrough_tells_every_step() {
    let puzzle: Puzzle = EXAMPLES[0].parse().unwrap();
    let walkthrough = puzzle.walkthrough(&Limits::new()).unwrap();
    let page = String::from_utf8(walkthrough.to_html(&Fonts::new()).bytes).unwrap();
    for step in puzzle.explain(&Limits::new()).unwrap() {
        assert!(page.contains(&format!("<p>{}</p>", quick_xml::escape::escape(&step.text))), "{}", step.text);
    }
    let pdf = walkthrough.to_pdf("a5".parse().unwrap(), &Fonts::new()).unwrap();
    assert!(pdf.missing.is_empty() && page_operators(&pdf.bytes).len() > 2);
}

#[test]
fn a_book_is_even_repeatable_and_in_black_ink() {
    let (grey, coloured) = (book(BookOptions::new()).unwrap(), book(BookOptions::new().color(true)).unwrap());
    let uses_color =
        |pdf| page_operators(pdf).iter().any(|page| page.contains(" rg\n") || page.contains(" RG\n"));
    assert_eq!((uses_color(&grey), uses_color(&coloured), page_operators(&grey).len() % 2), (false, true, 0));
    assert!(grey == book(BookOptions::new()).unwrap());
}

#[test]
fn margins_are_mirrored_about_the_gutter() {
    let options = BookOptions::new().paper("8x10in".parse().unwrap()).gutter("0.5in".parse().unwrap());
    let pages = page_operators(&book(options).unwrap());
    // The first line of a page is the rule under its heading.
    let ends = |page: &str| {
        [" m", " l"].map(|operator| {
            let line = page.lines().find(|line| line.ends_with(operator)).unwrap();
            line.split(' ').next().unwrap().parse::<f32>().unwrap().round()
        })
    };
    assert_eq!((ends(&pages[2]), ends(&pages[3])), ([76.0, 536.0], [40.0, 500.0]));
}

#[test]
fn a_book_refuses_what_it_cannot_do() {
    let misspelt =
        book(BookOptions::new().heading("Very Easy", "Sehr leicht").heading("solutons", "x")).unwrap_err();
    assert!(misspelt.cause().contains("solutons") && misspelt.fix().unwrap().contains("solutions"));
    assert!(book(BookOptions::new().per_page(0)).is_err());
    assert!(Book::new(BookOptions::new()).to_pdf(&Fonts::new()).is_err());
    for paper in ["", "6x9", "1x1in", "nanxnanin", "6x-9in"] {
        assert!(paper.parse::<ninefold::print::Paper>().is_err(), "{paper}");
    }
}

#[test]
fn papers_have_their_usual_names() {
    let paper = |name: &str| name.parse::<ninefold::print::Paper>().unwrap();
    assert_eq!([paper("Legal"), paper("tabloid")], [paper("8.5x14in"), paper("11x17in")]);
}

#[test]
fn a_book_refuses_rules_that_do_not_fit_their_page() {
    let book_of = |sentences: usize, paper: &str| {
        let meta = json!({"title": "Moths", "unread": ["a sentence"], "rules_text": "Moths fly. ".repeat(sentences)});
        let givens = [0, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
        let mut book = Book::new(BookOptions::new().paper(paper.parse().unwrap()));
        book.add(tiny(json!([]), json!({"givens": givens, "meta": meta})).prove(&Limits::new()).unwrap());
        book.to_pdf(&Fonts::new())
    };
    let error = book_of(400, "a6").unwrap_err().to_string();
    assert!(
        error.contains("Moths") && error.contains("Setter's rules") && error.contains("larger paper"),
        "{error}"
    );
    let length = |sentences| page_operators(&book_of(sentences, "a4").unwrap().bytes).concat().len();
    assert!(length(400) > length(1) + 4000);
}
