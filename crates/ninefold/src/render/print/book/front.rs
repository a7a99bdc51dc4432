//! The front matter: the title page and its back, the contents, and the rules of every variant in the book.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    options::{WORDS, key_of},
    page::PageDesign,
    plan::Plan,
};
use crate::{
    error::{Error, Result},
    grid::Cell,
    json::reading::quoted,
    logic::Band,
    render::{
        draw::{
            Captions, Drawing, caption,
            caption::{Caption, LEADING},
        },
        print::Pdf,
        scene::{Anchor, Color, Layer, Path, Scene, Stroke, Text, Weight, plain, point, wrap},
    },
};

/// The title page, its back and the contents.
const OPENING_PAGES: usize = 3;

pub(super) struct Front {
    rule_pages: Vec<Scene>,
}

impl Front {
    pub fn new(plan: &Plan, design: &PageDesign) -> Result<Self> {
        let rules = rules(plan, design);
        check_headings(plan, &rules, design)?;
        let (size, mut rule_pages, mut y) = (design.size, vec![Scene::default()], 0.0);
        for (line, height) in
            caption::lines(told_apart(rules, design), design.body.x / size, design.typesetter)
        {
            if y + LEADING * size > design.body.y {
                rule_pages.push(Scene::default());
                y = 0.0;
            }
            let last = rule_pages.len() - 1;
            rule_pages[last].place(line, size, point(0.0, y));
            y += (LEADING + 2.0 * (height - LEADING)) * size;
        }
        Ok(Self { rule_pages })
    }

    pub fn page_count(&self) -> usize {
        OPENING_PAGES + self.rule_pages.len()
    }

    pub fn print(self, plan: &Plan, design: &PageDesign, pdf: &mut Pdf) {
        let options = design.options;
        pdf.page(&title_page(plan, design), options.paper.0);
        pdf.page(&notice(design), options.paper.0);
        pdf.bookmark(options.word("Contents"));
        design.page(options.word("Contents"), contents(plan, design), pdf);
        pdf.bookmark(options.word("Rules"));
        self.rule_pages.into_iter().for_each(|page| design.page(options.word("Rules"), page, pdf));
    }
}

/// Each different rule in English, with the numbers of the puzzles that have it, by the order in which the
/// headings first occur.
fn rules(plan: &Plan, design: &PageDesign) -> Vec<(Caption, Vec<usize>)> {
    let (mut ranks, mut rules) = (BTreeMap::new(), BTreeMap::new());
    let options = design.draw_options().captions(Captions::All);
    for (index, entry) in plan.entries.iter().enumerate() {
        let captions = caption::captions(&entry.proved.document, &options, design.typesetter);
        for (position, mut caption) in captions.into_iter().enumerate() {
            if caption.heading == caption::SETTERS_RULES {
                caption.text = "A puzzle that has its setter's words under it follows those words.".into();
            }
            let next_rank = (position > 0 || caption.heading == caption::SETTERS_RULES, ranks.len());
            let rank = *ranks.entry(caption.heading.clone()).or_insert(next_rank);
            rules.entry((rank, caption.text.clone())).or_insert((caption, Vec::new())).1.push(index + 1);
        }
    }
    let mut rules = Vec::from_iter(rules);
    rules.sort_by_key(|((rank, _), (_, numbers))| (*rank, numbers[0]));
    rules.into_iter().map(|(_, rule)| rule).collect()
}

fn names_cells(text: &str) -> bool {
    text.split(|character: char| !character.is_alphanumeric()).any(|word| word.parse::<Cell>().is_ok())
}

/// The rules to print: those that name cells stay under their puzzle. Where one heading has several texts, each names
/// its puzzles.
fn told_apart(rules: Vec<(Caption, Vec<usize>)>, design: &PageDesign) -> Vec<Caption> {
    let rules: Vec<_> =
        rules.into_iter().map(|(caption, numbers)| (design.translated(caption), numbers)).collect();
    let mut captions = Vec::new();
    for variant in rules.chunk_by(|a, b| a.0.heading == b.0.heading) {
        let general =
            variant.iter().filter(|(caption, _)| !(caption.is_needed && names_cells(&caption.text)));
        if variant.iter().all(|(caption, _)| caption.text == variant[0].0.text) {
            captions.extend(general.take(1).map(|(caption, _)| caption.clone()));
            continue;
        }
        for (mut caption, numbers) in general.cloned() {
            let word = design.options.word(if numbers.len() == 1 { "Puzzle" } else { "Puzzles" });
            caption.text += &format!(" ({word} {})", ranges(&numbers));
            captions.push(caption);
        }
    }
    captions
}

/// Such as "1–4, 7".
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}

/// Refuses a misspelt key, which would leave English in the book unnoticed.
fn check_headings(plan: &Plan, rules: &[(Caption, Vec<usize>)], design: &PageDesign) -> Result<()> {
    if design.options.headings.is_empty() {
        return Ok(());
    }
    let mut keys: BTreeSet<_> = WORDS.into_iter().chain(Band::ALL.map(Band::name)).map(key_of).collect();
    keys.extend(
        rules
            .iter()
            .map(|(caption, _)| key_of(&caption.heading))
            .flat_map(|key| [format!("{key}.rule"), key]),
    );
    keys.extend(plan.entries.iter().map(|entry| key_of(entry.proved.document.describe().name())));
    match design.options.headings.keys().find(|key| !keys.contains(*key)) {
        Some(key) => Err(Error::invalid(format!("this book has no heading {}", quoted(key)))
            .with_fix(format!("its headings are {}", Vec::from_iter(keys).join(", ")))),
        None => Ok(()),
    }
}

fn title_page(plan: &Plan, design: &PageDesign) -> Scene {
    let (options, frame, mut page) = (design.options, design.frame(1), Scene::default());
    let (middle, short_side) = (frame.min.midway(frame.max).x, frame.width().min(frame.height() * 0.7));
    let mut write = |text: &str, weight, mut size: f32, top: f32, most_lines: f32| {
        let lines = |size: f32| wrap(text, weight, 0.0, frame.width() * 0.9 / size, design.typesetter);
        let (most_height, longest) =
            (most_lines * size, text.split(' ').map(|word| word.chars().count().min(16)).max());
        size = size.min(frame.width() * 1.3 / longest.unwrap_or(1).max(1) as f32);
        while lines(size).len() as f32 * size > most_height {
            size *= 0.9;
        }
        lines(size).into_iter().fold(top, |top, line| {
            let text = Text::new(line, point(middle, top + size), size).anchored(Anchor::Middle);
            page.push(Layer::Caption, Text { weight, ..text });
            top + size * 1.2
        })
    };
    let (size, y) = (short_side / 11.0, |share: f32| frame.min.y + frame.height() * share);
    let below = write(&options.title, Weight::Bold, size, y(0.13), 3.0);
    options
        .subtitle
        .iter()
        .for_each(|subtitle| _ = write(subtitle, Weight::Regular, size * 0.42, below + size * 0.4, 3.0));
    options.author.iter().for_each(|author| _ = write(author, Weight::Regular, size * 0.42, y(0.88), 3.0));
    let drawing = Drawing::board(&plan.entries[0].proved.document, &design.draw_options(), design.typesetter);
    let scale = drawing.scale_within(point(short_side * 0.5, frame.height() * 0.33));
    page.place(
        drawing.scene,
        scale,
        point(middle, y(0.65)) - drawing.bounds.min.midway(drawing.bounds.max) * scale,
    );
    page
}

/// The small print, at the foot of the title page's back.
fn notice(design: &PageDesign) -> Scene {
    let (frame, mut page) = (design.frame(2), Scene::default());
    let paragraphs = || design.options.notice.iter().flat_map(|notice| notice.lines());
    let lines = |size: f32| -> Vec<_> {
        let wrapped = |text| {
            wrap(&plain(text, usize::MAX), Weight::Regular, 0.0, frame.width() / size, design.typesetter)
        };
        paragraphs().flat_map(wrapped).collect()
    };
    let mut size = design.small();
    while lines(size).len() as f32 * size * LEADING > frame.height() {
        size *= 0.85;
    }
    for (from_foot, line) in lines(size).into_iter().rev().enumerate().rev() {
        let at = point(frame.min.x, frame.max.y - from_foot as f32 * size * LEADING);
        page.push(Layer::Caption, Text::new(line, at, size));
    }
    page
}

fn contents(plan: &Plan, design: &PageDesign) -> Scene {
    let (options, mut first) = (design.options, 1);
    let mut rows = vec![(options.word("Rules"), String::new(), OPENING_PAGES + 1)];
    for section in plan.entries.chunk_by(|a, b| options.keeps_order || a.proved.band == b.proved.band) {
        let numbers = ranges(&Vec::from_iter(first..first + section.len()));
        rows.push((design.section(section[0].proved.band), numbers, section[0].puzzle.page));
        first += section.len();
    }
    rows.push((options.word("Solutions"), String::new(), plan.entries[0].solution.page));
    let pitch = (design.size * 2.8).min(design.body.y / rows.len() as f32);
    let (size, width, mut page) = ((design.size * 1.15).min(pitch * 0.8), design.body.x, Scene::default());
    for (row, (heading, numbers, number)) in rows.into_iter().enumerate() {
        let y = pitch * (row as f32 + 0.75);
        let heading = Text::new(heading, point(0.0, y), size).bold().within(width * 0.5, design.typesetter);
        let numbers =
            Text::new(numbers, point(heading.bounds(design.typesetter).max.x + size * 0.7, y), size);
        let number = Text::new(number.to_string(), point(width, y), size).anchored(Anchor::End);
        let ends = [width - 2.4 * size, numbers.bounds(design.typesetter).max.x + size * 0.5];
        let leader = Stroke::round(Color::Ink, size * 0.08).dashed(0.01, size * 0.4);
        page.push(Layer::Caption, Path::through(ends.map(|x| point(x, y))).stroked(leader));
        [heading, numbers, number].into_iter().for_each(|text| page.push(Layer::Caption, text));
    }
    page
}
