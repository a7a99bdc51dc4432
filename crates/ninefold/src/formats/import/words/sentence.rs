//! Cuts a rules text into sentences, and a sentence into the words that phrases are matched on.

/// Words that never change what a rule means.
const FILLERS: [&str; 5] = ["a", "an", "the", "must", "also"];
#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 31] = [
    ("one", "1"), ("two", "2"), ("three", "3"), ("four", "4"), ("five", "5"), ("six", "6"), ("seven", "7"),
    ("eight", "8"), ("nine", "9"), ("ten", "10"), ("are", "is"), ("be", "is"), ("has", "have"), ("does", "do"),
    ("applies", "apply"), ("boxes", "box"), ("xs", "x"), ("vs", "v"), ("gray", "grey"), ("center", "centre"),
    ("neighboring", "neighbouring"), ("neighbor", "neighbour"), ("cannot", "not"), ("can't", "not"),
    ("don't", "not"), ("doesn't", "not"), ("mustn't", "not"), ("never", "not"), ("within", "in"),
    ("inside", "in"), ("&", "and"),
];
/// Signs that say something, as punctuation and pictographs do not.
const SIGNS: &str = "<>=+≠≤≥±÷^%&";

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).flat_map(|line| {
        let mut rest = without_numbering(line.trim());
        std::iter::from_fn(move || {
            let (sentence, later) = rest.split_at(sentence_end(rest));
            rest = later.trim_start();
            (!sentence.is_empty()).then_some(sentence)
        })
    })
}

fn without_numbering(line: &str) -> &str {
    let rest = line.strip_prefix(|first: char| first.is_ascii_digit());
    rest.and_then(|rest| rest.strip_prefix(". ").or_else(|| rest.strip_prefix(") "))).unwrap_or(line)
}

fn sentence_end(text: &str) -> usize {
    let ends = text.match_indices(' ').map(|(at, _)| at).find(|&at| {
        let word = text[..at].rsplit([' ', '(']).next().unwrap_or_default();
        word.trim_end_matches([')', '"', '”']).ends_with(['.', '!', '?'])
            && !["i.e.", "e.g.", "ie.", "eg."].iter().any(|short| word.eq_ignore_ascii_case(short))
    });
    ends.unwrap_or(text.len())
}

/// The words in lower case, singular, and one spelling. A web address is the word `url`.
pub(super) fn words(sentence: &str) -> Vec<String> {
    let mut spaced = String::new();
    for part in sentence.chars().map(unstyled).collect::<String>().to_lowercase().split_whitespace() {
        let is_address = ["://", "www.", ".com"].iter().any(|mark| part.contains(mark));
        for character in if is_address { "url" } else { part }.chars() {
            match character {
                '\'' | '’' | '‘' | '`' | '´' => spaced.push('\''),
                '×' => spaced.push('x'),
                _ if character.is_alphanumeric() => spaced.push(character),
                _ if SIGNS.contains(character) => spaced.extend([' ', character, ' ']),
                _ => spaced.push(' '),
            }
        }
        spaced.push(' ');
    }
    spaced.split(' ').filter_map(plain_word).collect()
}

/// Setters make words bold or italic with the alphabets of mathematics, which follow each other from A to z.
fn unstyled(character: char) -> char {
    match character {
        '𝐀'..='𝚣' => char::from(b'a' + ((u32::from(character) - u32::from('𝐀')) % 26) as u8),
        _ => character,
    }
}

fn plain_word(word: &str) -> Option<String> {
    let word = word.strip_suffix("'s").unwrap_or(word).trim_matches('\'');
    let respelled =
        |word: &str| SPELLINGS.iter().find(|(spelling, _)| *spelling == word).map(|&(_, usual)| usual);
    let singular =
        word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word);
    // The "one" of "ones" is no number.
    let usual =
        respelled(word).or_else(|| respelled(singular).filter(|usual| usual.len() > 2)).unwrap_or(singular);
    (!word.is_empty() && !FILLERS.contains(&word)).then(|| usual.to_owned())
}
