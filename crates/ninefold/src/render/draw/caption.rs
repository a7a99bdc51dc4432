//! The rules in words, each beside a sample of its picture where that helps.

use std::collections::BTreeMap;

use super::{
    Captions, DrawOptions, Symbols,
    areas::{is_styled, regions},
    canvas::Canvas,
    digits,
    grid::repeats_in_houses,
    rules::Painter,
};
use crate::{
    document::{Document, exact_heading, has_all_disjoint_groups},
    model::HouseKind,
    render::scene::{Item, Layer, Measure, Point, Rect, Scene, Text, Weight, plain, point, wrap},
    rules::{RegionStyle, Rule, words::names_cells},
    words,
};

/// The distance between baselines, in font sizes.
pub(crate) const LEADING: f32 = 1.4;

/// The heading of the setter's own words.
pub(crate) const SETTERS_RULES: &str = "Setter's rules";

/// A heading of the puzzle's description and its text.
#[derive(Clone)]
pub(crate) struct Caption {
    pub heading: String,
    pub text: String,
    /// Whether the picture leaves a player in the dark without it.
    pub is_needed: bool,
    /// The first rule that it is about.
    rule: Option<usize>,
    /// About the origin, in cell sides.
    sample: Scene,
}

impl Caption {
    /// Words that are about no rule.
    pub(super) fn plain(heading: &str, text: String) -> Self {
        Self { heading: heading.into(), text, is_needed: true, rule: None, sample: Scene::default() }
    }
}

pub(crate) fn captions(document: &Document, options: &DrawOptions, measure: &dyn Measure) -> Vec<Caption> {
    if options.captions == Captions::None {
        return Vec::new();
    }
    following(setters_words(document).or_else(|| unread(document)), document, options, measure)
}

/// Those of a puzzle that its rules as read are known to settle, so that a solver needs no list of what is unread.
#[cfg(feature = "print")]
pub(crate) fn of_proved(document: &Document, options: &DrawOptions, measure: &dyn Measure) -> Vec<Caption> {
    following(setters_words(document), document, options, measure)
}

fn following(
    setters: Option<Caption>,
    document: &Document,
    options: &DrawOptions,
    measure: &dyn Measure,
) -> Vec<Caption> {
    let mut captions = Vec::from_iter(setters);
    let is_plain = matches!(document.rules[..], [Rule::Grid(_)]);
    if is_plain && (options.captions == Captions::Needed || !captions.is_empty()) {
        return captions;
    }
    let (painter, has_setters) = (Painter::new(document), !captions.is_empty());
    let has_words = document.setters_words().is_some();
    let families = families(document, has_words);
    let has_unmarked = regions(document)
        .any(|region| is_styled(region, RegionStyle::Unmarked) || is_styled(region, RegionStyle::ByPattern));
    for (position, (heading, text)) in sections(document).into_iter().enumerate() {
        let family = families.get(heading.as_str());
        let is_needed = match family {
            Some(&(_, is_needed)) => is_needed,
            None if position == 0 => !houses_show(document, &heading),
            None if has_words && names_cells(&text) => false,
            None => has_unmarked && !matches!(heading.as_str(), "Jigsaw" | "Sukaku"),
        };
        // With no house read, even the range of the digits is a guess.
        let is_house = |rule: &Rule| matches!(rule, Rule::Grid(_) | Rule::House(_));
        if has_setters && position == 0 && !(is_needed && document.rules.iter().any(is_house)) {
            continue;
        }
        let (mut canvas, rule) = (Canvas::new(document, options, measure), family.map(|&(first, _)| first));
        canvas.start(rule);
        rule.inspect(|&index| painter.sample(&mut canvas, &document.rules[index]));
        captions.push(Caption { heading, text, is_needed, rule, sample: canvas.finish() });
    }
    captions.retain(|caption| caption.is_needed || options.captions == Captions::All);
    captions
}

/// The setter's words in full, if they are needed.
fn setters_words(document: &Document) -> Option<Caption> {
    let lines = document.setters_words()?.lines().map(|line| plain(line, usize::MAX));
    let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    (!text.is_empty()).then(|| Caption::plain(SETTERS_RULES, text))
}

fn unread(document: &Document) -> Option<Caption> {
    let unread = Some(document.unread()).filter(|unread| !unread.is_empty())?;
    let text = format!("They are not stated, and this was not read: {}", unread.join("; "));
    Some(Caption::plain(SETTERS_RULES, plain(&text, usize::MAX)))
}

/// For each heading, its first rule and whether any of its rules needs words. The setter's words do for the setter's
/// own drawings.
fn families(document: &Document, has_setters_words: bool) -> BTreeMap<&'static str, (usize, bool)> {
    let mut families = BTreeMap::new();
    for (index, rule) in document.rules.iter().enumerate() {
        if let Some(wording) = rule.wording(document.board.range()) {
            let is_plain =
                rule.is_self_evident() || has_setters_words && document.is_left_to_decorations(index);
            families.entry(wording.heading).or_insert((index, false)).1 |= !is_plain;
        }
    }
    families.into_iter().map(|(heading, family)| (exact_heading(heading, &document.rules), family)).collect()
}

/// The description, without the centre dots among disjoint groups, and with one sentence for all double houses.
fn sections(document: &Document) -> Vec<(String, String)> {
    let mut sections: Vec<_> =
        document.describe().rules().map(|(heading, text)| (heading.to_owned(), text.to_owned())).collect();
    if has_all_disjoint_groups(document) {
        sections.retain(|(heading, _)| heading != "Centre-dot");
    }
    if let Some(times) = repeats_in_houses(document)
        && let Some((_, text)) = sections.iter_mut().find(|(heading, _)| heading == "Double")
    {
        *text = format!("Every digit occurs exactly {} in each row, column and box.", words::times(times));
    }

    sections
}

/// Whether the thick lines tell which rows and columns hold no repeats.
fn houses_show(document: &Document, heading: &str) -> bool {
    let grids = document.rules.iter().filter(|rule| matches!(rule, Rule::Grid(_))).count();
    let is_line = |rule: &Rule| matches!(rule, Rule::House(house) if house.kind != HouseKind::Box);
    let board = &document.board;
    let is_one_grid = grids == 1 && board.cells().count() == usize::from(board.digits()).pow(2);
    is_one_grid && !document.rules.iter().any(is_line) || heading == "Samurai"
}

/// Sets captions in a column `width` font sizes wide. Returns each line, with its top at the origin, in font
/// sizes, and its height.
pub(crate) fn lines(captions: Vec<Caption>, width: f32, measure: &dyn Measure) -> Vec<(Scene, f32)> {
    let indent = if captions.iter().any(|caption| !caption.sample.items.is_empty()) { 4.2 } else { 0.0 };
    let mut lines = Vec::new();
    for Caption { heading, text, rule, sample, .. } in captions {
        let mut line = Scene::default();
        let bounds = sample.bounds(Rect::around(Point::default(), 0.35, 0.35), measure);
        line.place(sample, (3.3 / bounds.width()).min(1.25 / bounds.height()), point(1.75, 0.64));
        let mut start = measure.width(&heading, Weight::Bold) + 0.55;
        line.push(Layer::Caption, Text::new(heading, point(indent, 1.0), 1.0).bold());
        let mut first = start;
        let wrapped =
            |paragraph| wrap(paragraph, Weight::Regular, std::mem::take(&mut first), width - indent, measure);
        for part in text.split('\n').flat_map(wrapped) {
            line.push(Layer::Caption, Text::new(part, point(indent + std::mem::take(&mut start), 1.0), 1.0));
            let items = line.items.drain(..).map(|item| Item { layer: Layer::Caption, rule, ..item });
            lines.push((Scene { items: items.collect() }, LEADING));
        }
        lines.last_mut().into_iter().for_each(|(_, height)| *height += 0.35);
    }
    lines
}

/// Each symbol over its value, for a puzzle whose clues count. It is at most a cell wide for each digit.
pub(super) fn draw_symbol_key(canvas: &mut Canvas) {
    let document = canvas.document;
    if canvas.options.symbols == Symbols::Digits || document.rules.iter().all(Rule::is_house_or_region) {
        return;
    }
    let (count, width) = (document.board.digits(), f32::from(document.board.cols()));
    let (pitch, y) = ((width / f32::from(count)).clamp(0.7, 1.0), canvas.bounds().max.y + 0.5);
    for (index, digit) in (1..=count).zip(document.board.range().iter()) {
        let at: Point = point(width / 2.0 + pitch * (f32::from(index) - f32::from(count + 1) / 2.0), y);
        digits::symbol(canvas, digit, at, 0.42, Text::bold);
        canvas.add(Layer::Caption, Text::centred(digit.to_string(), at + point(0.0, 0.42), 0.26));
    }
}
