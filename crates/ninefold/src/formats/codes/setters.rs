//! Links and bare payloads that carry a whole puzzle with its rules. The thread that parses unpacks them.

use super::{link::Link, sites};
use crate::{
    error::Error,
    formats::{iss::read, link::payload::GZIP_MARK, stream::record::Content},
};

/// How lz-string packs the brace that starts an object.
const LZ_MARK: &str = "N4";
/// What SudokuPad puts before a payload of lz-string.
const PAD_PREFIXES: [&str; 4] = ["fpuzzles", "fpuz", "scl", "ctc"];
/// What SudokuPad puts before a packed classic.
const CLASSIC_PREFIX: &str = "scf";
/// No payload of lz-string is shorter, and few names of puzzles on a server are longer.
const LEAST_PAYLOAD: usize = 30;

/// The record of a link; `None` if the link is of another sort.
pub(super) fn read_link(link: &Link) -> Option<Content> {
    if let Some(payload) = link.parameter("pm") {
        return Some(Content::Packed(decoded(payload)));
    }
    if let Some(content) = read_penpa(link) {
        return Some(content);
    }
    if link.is_at("f-puzzles.com") {
        let packed = link.parameter("load").map(|payload| Content::Packed(decoded(payload)));
        packed.or_else(|| link.parameter("id").map(|_| short_link()))
    } else if link.is_at("sudokupad.app") || link.is_at("app.crackingthecryptic.com") {
        let path = link.path();
        let path = ["sudoku/", "puzzle/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path);
        let id = link.parameter("puzzleid").unwrap_or(path);
        (!id.trim_end_matches('.').is_empty()).then(|| read_pad_id(id))
    } else if link.is_at("sigh.github.io") || link.path().contains("Interactive-Sudoku-Solver") {
        link.parameter("q").map(|text| Content::Iss(decoded(text)))
    } else if link.is_at("sudokumaker.app") {
        link.parameter("puzzle").map(|payload| Content::Packed(decoded(payload)))
    } else {
        hosted_payload(link).or_else(|| link.is_at("tinyurl.com").then(short_link))
    }
}

/// Penpa+ has copies on many sites, so it is known by its parameters.
fn read_penpa(link: &Link) -> Option<Content> {
    let puzzle =
        link.parameter("m").filter(|mode| ["solve", "edit"].contains(mode)).and(link.parameter("p"))?;
    Some(Content::Penpa(decoded(&format!("{puzzle}\n{}", link.parameter("a").unwrap_or_default()))))
}

/// A payload in the path or the query of any other site, such as a Sudocle or a copy of SudokuPad.
fn hosted_payload(link: &Link) -> Option<Content> {
    let path = link.path();
    let folders = std::iter::once(path).chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]));
    let mut ids = folders.chain(["puzzleid", "id"].into_iter().filter_map(|name| link.parameter(name)));
    let bare = ["load", "fpuzzles", "ctc"].into_iter().filter_map(|name| link.parameter(name));
    let payload =
        ids.find_map(prefixed_payload).into_iter().chain(bare).find(|text| text.starts_with(LZ_MARK));
    payload.filter(|payload| payload.len() >= LEAST_PAYLOAD).map(|payload| Content::Packed(decoded(payload)))
}

fn prefixed_payload(id: &str) -> Option<&str> {
    PAD_PREFIXES
        .iter()
        .find_map(|prefix| id.strip_prefix(prefix))
        .filter(|payload| payload.starts_with(LZ_MARK))
}

/// A packed classic. One that does not decode and is as short as a name on the server is taken for such a name.
fn read_classic(id: &str) -> Option<Content> {
    let draft =
        sites::read_exchange("SudokuPad link", id.strip_prefix(CLASSIC_PREFIX)?.trim_end_matches('.'));
    (draft.is_ok() || id.len() >= LEAST_PAYLOAD).then(|| draft.into())
}

fn read_pad_id(id: &str) -> Content {
    match PAD_PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix)) {
        Some(payload) if id.len() >= LEAST_PAYLOAD || payload.starts_with(LZ_MARK) => {
            Content::Packed(decoded(payload))
        }
        _ => read_classic(id).unwrap_or_else(short_link),
    }
}

fn short_link() -> Content {
    Content::Failed(
        Error::unsupported("this is a short link: its puzzle is on a server, and ninefold works offline")
            .with_fix("open it in a browser, and copy the full link that holds the puzzle"),
    )
}

/// The records of a line whose fields hold payloads without their links, or ISS text.
pub(super) fn read_bare(text: &str) -> Vec<Content> {
    if text.starts_with(CLASSIC_PREFIX) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return read_classic(text).into_iter().collect();
    }
    if memchr::memchr3(b'N', b'H', b'~', text.as_bytes()).is_none() {
        return Vec::new();
    }
    let fields = || text.split([',', ';', '\t', '"', '`']).map(str::trim);
    let is_cut_off = |field: &str| {
        let is_cell = matches!(field.as_bytes(), [b'R' | b'r', _, b'C' | b'c', ..]) && !field.contains(' ');
        !read::has_arguments(field) && (field.contains('~') || is_cell && field.contains(char::is_numeric))
    };
    if fields().any(read::has_arguments) && fields().any(is_cut_off) {
        let error = Error::invalid("a comma, semicolon, tab or quote stands inside this ISS text");
        return vec![Content::Failed(error.with_fix("put ~ between a constraint's arguments"))];
    }
    fields().filter_map(read_field).collect()
}

fn read_field(field: &str) -> Option<Content> {
    if read::has_arguments(field) {
        return Some(Content::Iss(field.to_owned()));
    }
    // Spaces in a payload were once `+`, so it runs from its mark to the end of the field.
    let starts = std::iter::once(0).chain(field.match_indices(' ').map(|(at, _)| at + 1));
    let payload = starts.map(|at| &field[at..]).find_map(|rest| {
        let is_bare = rest.starts_with("N4Ig") || rest.starts_with(GZIP_MARK);
        prefixed_payload(rest).or(is_bare.then_some(rest))
    })?;
    Some(Content::Packed(decoded(payload)))
}

fn decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
