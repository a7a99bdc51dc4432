//! Lines of text: their place, their width and how paragraphs break into them.

use super::{Color, Point, Rect, point};

/// The height of a digit or a capital, in font sizes.
const CAP_HEIGHT: f32 = 0.727;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// The part of a line that lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub content: String,
    /// On the baseline.
    pub at: Point,
    pub size: f32,
    pub weight: Weight,
    pub anchor: Anchor,
    pub color: Color,
    /// How far it is turned clockwise about `at`.
    pub degrees: f32,
}

impl Text {
    pub fn new(content: impl Into<String>, at: Point, size: f32) -> Self {
        let content = content.into();
        Self {
            content,
            at,
            size,
            weight: Weight::Regular,
            anchor: Anchor::Start,
            color: Color::Ink,
            degrees: 0.0,
        }
    }

    /// Text whose digits and capitals have their middle at `centre`.
    pub fn centred(content: impl Into<String>, centre: Point, size: f32) -> Self {
        Self::new(content, centre + point(0.0, size * CAP_HEIGHT / 2.0), size).anchored(Anchor::Middle)
    }

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn turned(self, degrees: f32, about: Point) -> Self {
        if degrees == 0.0 {
            self
        } else {
            Self { at: about + (self.at - about).turned(degrees), degrees, ..self }
        }
    }

    pub fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Shrinks about its middle height until it is no wider than `width`.
    pub fn within(mut self, width: f32, measure: &dyn Measure) -> Self {
        let size = self.size.min(width / measure.width(&self.content, self.weight).max(1e-6));
        self.at.y -= (self.size - size) * CAP_HEIGHT / 2.0;
        Self { size, ..self }
    }

    /// From the baseline to the top of a capital.
    pub fn bounds(&self, measure: &dyn Measure) -> Rect {
        let (width, height) = (measure.width(&self.content, self.weight) * self.size, self.size * CAP_HEIGHT);
        let before = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => width / 2.0,
            Anchor::End => width,
        };
        Rect::new(self.at - point(before, height), width, height)
    }
}

pub(crate) trait Measure {
    /// In font sizes.
    fn width(&self, text: &str, weight: Weight) -> f32;
}

/// For text that someone else will set: a little wider than the usual sans-serif fonts.
pub(crate) struct Estimate;

impl Measure for Estimate {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        let width_of = |character| match character {
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '!' => 0.3,
            'f' | 'r' | 't' | '(' | ')' | '-' => 0.4,
            'm' | 'w' | 'M' | 'W' => 0.92,
            '\u{2e80}'.. => 1.0,
            _ if char::is_uppercase(character) => 0.72,
            _ => 0.62,
        };
        text.chars().map(width_of).sum::<f32>() * if weight == Weight::Bold { 1.06 } else { 1.0 }
    }
}

/// A stranger's text as one line of at most `most` characters, without any that XML forbids.
pub(crate) fn plain(text: &str, most: usize) -> String {
    let is_gap =
        |c: char| c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let mut line: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// Breaks text into lines of at most `width` font sizes, of which the first has `indent` less.
pub(crate) fn wrap(
    text: &str,
    weight: Weight,
    indent: f32,
    width: f32,
    measure: &dyn Measure,
) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), indent);
    for word in text.split(' ') {
        let pieces = if measure.width(word, weight) > width {
            word.split_inclusive(|_| true).collect()
        } else {
            vec![word]
        };
        for (index, piece) in pieces.into_iter().enumerate() {
            let gap = if index == 0 && !line.is_empty() { " " } else { "" };
            let (gap_width, piece_width) = (measure.width(gap, weight), measure.width(piece, weight));
            if used > 0.0 && used + gap_width + piece_width > width {
                lines.push(std::mem::replace(&mut line, piece.to_owned()));
                used = piece_width;
            } else {
                line.extend([gap, piece]);
                used += gap_width + piece_width;
            }
        }
    }
    // A last line with nothing but a number gets the word before it for company.
    if let Some(before) = lines.last_mut().filter(|_| line.len() <= 3 && width > 14.0)
        && let Some(gap) = before.rfind(' ').filter(|gap| before.len() - gap < 10)
    {
        line = format!("{} {line}", before.split_off(gap).trim_start());
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_is_one_short_line() {
        assert_eq!(plain(" a\n\tb\0c\u{ffff} ", 10), "a b c");
        assert_eq!(plain("abcdef", 4), "abc…");
    }

    #[test]
    fn wrapping_keeps_every_character_and_the_width() {
        let text = format!("some short words and {} after", "数".repeat(25));
        let lines = wrap(&text, Weight::Regular, 6.0, 10.0, &Estimate);
        assert_eq!(lines[0], "some");
        assert!(lines.iter().all(|line| Estimate.width(line, Weight::Regular) <= 10.01));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
