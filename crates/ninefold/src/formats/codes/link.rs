//! Finds the links in a line of text, and takes them apart.

/// A link, less the punctuation around it. A full stop stays, since some payloads end in one.
pub(super) struct Link<'a> {
    pub text: &'a str,
}

/// Each link of a line. It ends at white space or where the next one starts.
pub(super) fn links(line: &str) -> Vec<Link<'_>> {
    let mut links = Vec::new();
    for word in line.split_whitespace().filter(|word| word.contains("://")) {
        // A Markdown link often has its address for its text too.
        let word = word.rfind("](http").map_or(word, |at| &word[at..]);
        let is_start = |&at: &usize| !word[..at].ends_with(['=', '/']) && after_scheme(&word[at..]).is_some();
        let starts: Vec<usize> = word.match_indices(['h', 'H']).map(|(at, _)| at).filter(is_start).collect();
        let ends = starts.iter().copied().skip(1).chain([word.len()]);
        links.extend(starts.iter().zip(ends).map(|(&start, end)| Link::new(&word[start..end])));
    }
    links
}

fn after_scheme(text: &str) -> Option<&str> {
    ["http://", "https://"].iter().find_map(|scheme| {
        text.split_at_checked(scheme.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(scheme))
            .map(|(_, rest)| rest)
    })
}

impl<'a> Link<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.split(['"', '<', '>', '|', '`']).next().unwrap_or(text);
        let closed = text.strip_suffix('.').filter(|rest| rest.ends_with([')', ']', '\''])).unwrap_or(text);
        Self { text: closed.trim_end_matches([',', ';', '\'', ')', ']', '!']) }
    }

    /// Whether the link leads to this host or to one below it.
    pub fn is_at(&self, host: &str) -> bool {
        let own = after_scheme(self.text).and_then(|rest| rest.split(['/', '?', '#', ':']).next());
        own.unwrap_or_default()
            .to_ascii_lowercase()
            .strip_suffix(host)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// All between the host's slash and the query. A payload there has slashes of its own.
    pub fn path(&self) -> &'a str {
        let address = after_scheme(self.text).and_then(|rest| rest.split(['?', '#', ',', ';']).next());
        address.and_then(|address| address.split_once('/')).map_or("", |(_, path)| path)
    }

    /// A parameter of the query or the fragment, still percent-encoded. The next field of a CSV row ends it.
    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        let pairs = self.text.split(['?', '&', '#']).skip(1);
        let mut values =
            pairs.filter_map(|pair| pair.trim_start_matches("amp;").strip_prefix(name)?.strip_prefix('='));
        values.next()?.split([',', ';']).next()
    }
}
