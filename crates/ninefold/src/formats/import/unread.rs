//! The list of what a source has and no rule accounts for. A stranger's file must not make it long.

/// The most sorts of things, and the most sentences, that are listed one by one.
const MAX_LISTED: usize = 20;
/// The most characters of the source that one entry quotes.
const MAX_QUOTED: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Unread {
    /// A noun phrase whose last word takes the plural, and how many there are.
    counted: Vec<(String, usize)>,
    uncounted: usize,
    remarks: Vec<String>,
}

impl Unread {
    /// Counts one more of a sort, such as "grey line".
    pub fn count(&mut self, sort: &str) {
        match self.counted.iter().position(|(known, _)| known == sort) {
            Some(at) => self.counted[at].1 += 1,
            None if self.counted.len() < MAX_LISTED => self.counted.push((sort.to_owned(), 1)),
            None => self.uncounted += 1,
        }
    }

    pub fn remark(&mut self, remark: String) {
        if self.remarks.len() < MAX_LISTED && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// The sentences come first, as they tell most.
    pub fn list(self, sentences: &[String]) -> Vec<String> {
        let counted = |sort: &str, count| format!("{count} {sort}{}", if count == 1 { "" } else { "s" });
        let more = |sort, count| (count > 0).then(|| counted(sort, count));
        let quotes =
            sentences.iter().take(MAX_LISTED).map(|sentence| format!("the words {}", quote(sentence)));
        quotes
            .chain(more("more sentence", sentences.len().saturating_sub(MAX_LISTED)))
            .chain(self.counted.iter().map(|(sort, count)| counted(sort, *count)))
            .chain(more("other drawing", self.uncounted))
            .chain(self.remarks)
            .collect()
    }
}

/// The source's text in quotes, cut short and without what could steer a terminal.
pub(crate) fn quote(text: &str) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(MAX_QUOTED).collect();
    format!("“{start}{}”", if characters.next().is_some() { "…" } else { "" })
}
