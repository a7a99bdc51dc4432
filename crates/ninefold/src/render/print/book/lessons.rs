//! The pages of rules. Each variant has its rule, a drawn example, and the first steps.

use std::{collections::BTreeSet, sync::LazyLock};

use serde_json::{Value, json};

use super::{
    entry::{Entry, heading_in},
    flow::{self, Article, Strip},
    page::PageDesign,
    slots,
    words::{identify, sentences, without_places},
};
use crate::{
    document::Document,
    render::{
        draw::{Drawing, caption::SETTERS_RULES},
        scene::{Scene, Weight, point},
    },
    rules::{CUSTOM, Rule, words::names_cells},
};

/// Pieces of solved puzzles. For one rule, those with more digits come first.
static EXAMPLES: LazyLock<Vec<Document>> = LazyLock::new(|| {
    let read = |line: &str| {
        let (digits, rows, rules): (u8, Vec<String>, Value) =
            serde_json::from_str(line).expect("an example is JSON");
        let givens = Vec::from_iter(rows.concat().chars().map(|cell| cell.to_digit(10).unwrap_or(0)));
        Document::read(&json!({
            "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": rows.len(), "cols": rows[0].len()},
            "digits": digits, "givens": givens, "rules": rules,
        }))
        .expect("an example is a puzzle")
    };
    include_str!("examples.jsonl").lines().map(read).collect()
});

/// What the puzzles say under one heading.
struct Lesson<'a> {
    heading: &'a str,
    entries: Vec<&'a Entry<'a>>,
    sentences: Vec<Sentence>,
}

struct Sentence {
    english: String,
    /// The puzzles that have it.
    numbers: Vec<usize>,
    /// Whether a reader could not tell from a puzzle's clues that it applies.
    is_hidden: bool,
}

pub(super) fn article(entries: &[&Entry], design: &PageDesign) -> Article {
    let mut tips_given = BTreeSet::new();
    let mut blocks =
        Vec::from_iter(lessons(entries).iter().filter_map(|lesson| lesson.set(&mut tips_given, design)));
    if entries.iter().flat_map(|entry| &entry.captions).any(|caption| names_cells(&caption.text)) {
        blocks.push(flow::prose(
            &design.words.word("cell-names"),
            design.size,
            design.body.x,
            design.typesetter,
        ));
    }
    Article::new(design.words.word("rules"), blocks, 1, design)
}

/// The boards first, and then the variants as they first occur.
fn lessons<'a>(entries: &[&'a Entry]) -> Vec<Lesson<'a>> {
    let mut lessons: Vec<Lesson> = Vec::new();
    for (&entry, number) in entries.iter().zip(1..) {
        for rule in &entry.rules {
            let index =
                lessons.iter().position(|lesson| lesson.heading == rule.heading).unwrap_or_else(|| {
                    lessons.push(Lesson {
                        heading: &rule.heading,
                        entries: Vec::new(),
                        sentences: Vec::new(),
                    });
                    lessons.len() - 1
                });
            let Lesson { entries, sentences: known, .. } = &mut lessons[index];
            entries.push(entry);
            for (english, _) in sentences(&rule.text).map(without_places) {
                // What names a puzzle's own cells, or a setter invented, is written under that puzzle.
                let has_setters = entry.proved.document.setters_words().is_some();
                if rule.heading == SETTERS_RULES
                    || has_setters && rule.heading == CUSTOM.heading
                    || (has_setters || rule.is_needed) && names_cells(&english)
                {
                    continue;
                }
                let is_hidden = rule.is_needed || rule.heading == entry.board_heading;
                match known.iter_mut().find(|sentence| sentence.english == english) {
                    Some(sentence) => {
                        sentence.numbers.push(number);
                        sentence.numbers.dedup();
                        sentence.is_hidden &= is_hidden;
                    }
                    None => known.push(Sentence { english, numbers: vec![number], is_hidden }),
                }
            }
        }
    }
    lessons.sort_by_key(|lesson| !lesson.is_about_board());
    lessons
}

impl Lesson<'_> {
    fn is_about_board(&self) -> bool {
        self.heading == self.entries[0].board_heading
    }

    /// The tips and examples for clues count from 1.
    fn has_usual_digits(&self) -> bool {
        self.entries.iter().all(|entry| entry.proved.document.board.range().is_usual())
    }

    /// Some headings share a tip, as boards of several sizes do. It is given once.
    fn set(&self, tips_given: &mut BTreeSet<String>, design: &PageDesign) -> Option<Vec<Strip>> {
        let (words, size) = (design.words, design.size);
        let set =
            |text: &str, weight, size| flow::paragraph(text, weight, size, design.body.x, design.typesetter);
        let mut rules = Vec::from_iter(self.sentences.iter().map(|sentence| self.told(sentence, design)));
        if self.heading == SETTERS_RULES {
            rules.push(words.word("setters-note"));
        }
        let (grid, heading) =
            (self.finished_grid(), heading_in(words, self.heading, &self.entries[0].proved.document));
        let key = self.sentences.first().map(|sentence| identify(&sentence.english).0).unwrap_or_default();
        let tip = key
            .split_once('.')
            .filter(|(_, part)| !part.is_empty() && (self.is_about_board() || self.has_usual_digits()))
            .and_then(|(variant, _)| words.usual(&format!("{variant}.tip")));
        let tip = match tip {
            Some(tip) => tips_given.insert(tip.clone()).then_some(tip),
            None => (grid.is_some() && !self.is_about_board()).then(|| words.word("regions.tip")),
        };
        let mut strips = set(&heading, Weight::Bold, size * 1.25);
        strips.extend(rules.iter().flat_map(|rule| set(rule, Weight::Regular, size)));
        strips.extend(
            grid.as_ref()
                .or_else(|| self.example().filter(|_| self.has_usual_digits()))
                .and_then(|example| picture(example, design)),
        );
        if let Some(tip) = tip {
            strips.extend(set(&words.word("first-steps"), Weight::Bold, size));
            strips.extend(set(&tip, Weight::Regular, size));
        }
        strips.push(flow::gap(size * 2.0));
        (!rules.is_empty()).then_some(strips)
    }

    /// The sentence, with its puzzles if only some have it.
    fn told(&self, sentence: &Sentence, design: &PageDesign) -> String {
        let (text, numbers) = (design.words.sentence(&sentence.english), &sentence.numbers);
        if !sentence.is_hidden || numbers.len() >= self.entries.len() {
            return text;
        }
        let word = design.words.word(if numbers.len() == 1 { "puzzle" } else { "puzzles" });
        format!("{text} ({word} {})", ranges(numbers))
    }

    /// For a rule about houses or regions, a full grid of them. It is a solution with its digits renamed.
    fn finished_grid(&self) -> Option<Document> {
        let proved =
            self.entries.iter().map(|entry| entry.proved).min_by_key(|proved| proved.document.rules.len())?;
        let (board, mut bare) = (&proved.document.board, slots::bare(&proved.document));
        if self.is_about_board() {
            bare.rules.retain(|rule| !matches!(rule, Rule::Region(_)));
        }
        bare.givens = board.fill(|position| {
            proved.solution.entries()[position].map_or(0, |digit| digit % board.digits() + 1)
        });
        let has_houses = bare.rules.iter().any(|rule| !matches!(rule, Rule::Region(_)));
        (has_houses && bare.describe().rules().any(|(heading, _)| heading == self.heading)).then_some(bare)
    }

    /// The first example that shows these very rules, with no digit that the puzzles lack.
    fn example(&self) -> Option<&'static Document> {
        let digits = self.entries.iter().map(|entry| entry.proved.document.board.digits()).max()?;
        let known = BTreeSet::from_iter(self.sentences.iter().map(|sentence| sentence.english.clone()));
        let shows = |(heading, text): (&str, &str)| {
            heading == self.heading && sentences(text).all(|each| known.contains(&without_places(each).0))
        };
        EXAMPLES
            .iter()
            .find(|example| example.board.digits() <= digits && example.describe().rules().any(shows))
    }
}

/// Nothing, if the page is too small for it.
fn picture(example: &Document, design: &PageDesign) -> Option<Strip> {
    let (drawing, size) = (Drawing::board(example, &design.draw_options(), design.typesetter), design.size);
    let (least, most) =
        (design.least_scale(&drawing), drawing.scale_within(design.body - point(size, 2.0 * size)));
    let scale = drawing.scale_within(point(24.0, 12.0) * size).min(2.6 * size).min(most).max(least);
    let (bounds, mut strip) = (drawing.bounds, Scene::default());
    let corner = point((design.body.x - bounds.width() * scale) / 2.0, size * 0.8);
    strip.place(drawing.scene, scale, corner - bounds.min * scale);
    (least <= most).then_some((strip, bounds.height() * scale + size * 1.5))
}

/// Such as "1–4, 7".
pub(super) fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] if first != last => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 >= *b).map(range).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::{
        super::{BookOptions, Fonts, Typesetter, page::text_of, words::Words},
        *,
    };
    use crate::{Limits, Puzzle};

    /// The words on the pages of rules, for 4×4 puzzles with these rules and `meta`.
    fn told_of(puzzles: &[(Value, Value)]) -> String {
        let proved = Vec::from_iter(puzzles.iter().map(|(rules, meta)| {
            let mut document = json!(".234341221434321".parse::<Puzzle>().unwrap());
            document["rules"].as_array_mut().unwrap().extend(rules.as_array().unwrap().clone());
            (document["format_version"], document["meta"]) = (json!(2), meta.clone());
            Puzzle::from_json(&document.to_string()).unwrap().prove(&Limits::new()).unwrap()
        }));
        let (options, fonts) = (BookOptions::new(), Fonts::new());
        let (typesetter, words) = (Typesetter::new(&fonts), Words::new(&options));
        let design = PageDesign::new(&options, 2, &typesetter, &words);
        let entries = Vec::from_iter(proved.iter().map(|proved| Entry::new(proved, &design)));
        let pages = article(&Vec::from_iter(&entries), &design).pages;
        let lines = pages.iter().flat_map(|page| &page.items).filter_map(text_of);
        Vec::from_iter(lines.map(|line| line.content.as_str())).join(" ")
    }

    #[test]
    fn a_tip_that_two_headings_share_is_given_once() {
        let dot =
            |color| json!([{"type": "edge", "kind": "kropki", "color": color, "cells": ["r1c1", "r1c2"]}]);
        let told = told_of(&[(dot("white"), json!({})), (dot("black"), json!({}))]);
        assert!(told.contains("Consecutive") && told.contains("Kropki"), "{told}");
        assert_eq!(told.matches("Start where dots form a chain").count(), 1, "{told}");
    }

    #[test]
    fn a_puzzle_that_has_a_sentence_twice_is_named_once() {
        let rule = |label: &str, cells| json!({"type": "custom", "label": label, "cells": {"L": cells}, "holds": "L[1] < L[2]", "draw": "line"});
        let twice = [
            rule("Lines rise. None is flat", ["r1c1", "r1c2"]),
            rule("Lines rise. None falls", ["r1c3", "r1c4"]),
        ];
        let told = told_of(&[(json!(twice), json!({})), (json!([rule("Up", ["r1c1", "r1c2"])]), json!({}))]);
        assert!(told.contains("Lines rise. (Puzzle 1)"), "{told}");
    }

    #[test]
    fn an_invented_rule_is_left_to_its_setters_words() {
        let rule = json!([{"type": "custom", "label": "Grey lines rise", "cells": {"L": ["r1c1", "r1c2"]},
            "holds": "L[1] < L[2]", "draw": "line"}]);
        let has_label = |meta| told_of(&[(rule.clone(), meta)]).contains("Grey lines rise");
        assert!(has_label(json!({})));
        assert!(!has_label(json!({"unread": ["a red line"], "rules_text": "Digits go up along a line."})));
    }

    #[test]
    fn unread_drawings_without_words_change_no_rule() {
        let told = |meta| told_of(&[(json!([]), meta)]);
        assert_eq!(told(json!({"unread": ["4 grey rectangles"]})), told(json!({})));
    }

    #[test]
    fn every_example_obeys_its_rule_and_that_rule_is_translated() {
        let options = BookOptions::new().language("fr".parse().unwrap());
        let words = Words::new(&options);
        for example in EXAMPLES.iter() {
            assert_eq!(crate::check::conflicts(example, &example.givens), [], "{}", example.describe());
            // Windows only shade the cells that an example points out.
            for (heading, text) in example.describe().rules().skip(1).filter(|rule| rule.0 != "Windows") {
                words.word(heading);
                sentences(text).for_each(|sentence| _ = words.sentence(sentence));
            }
        }
        assert_eq!(words.check(), Ok(()));
    }
}
