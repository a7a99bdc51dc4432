//! The second stage of reading: a record goes to the reader of its format.

use super::{dialect, json};
use crate::{
    error::Result,
    formats::{
        alphabet::Alphabet,
        import::Imported,
        iss, penpa,
        stream::record::{Content, Record, moved_down},
    },
};

/// A record's document or its refusal, and what the input said around it.
pub(crate) struct Parsed {
    pub name: Option<String>,
    pub alphabet: Option<Alphabet>,
    pub imported: Result<Imported>,
}

pub(crate) fn parse(Record { line, name, content }: Record) -> Parsed {
    let (mut inner_name, mut alphabet) = (None, None);
    let imported = match content {
        Content::Json(text) => json::parse_record(&text, line, &mut inner_name),
        Content::Packed(payload) => dialect::read_packed(&payload).map_err(|error| error.at_line(line)),
        Content::Penpa(payloads) => penpa::read(&payloads).map_err(|error| error.at_line(line)),
        Content::Iss(text) => iss::read::read(&text).map_err(|error| moved_down(error, line)),
        Content::Draft(draft) => {
            alphabet = draft.alphabet;
            draft.import().map_err(|error| error.at_line(line))
        }
        Content::Failed(error) => Err(error),
    };
    Parsed { name: inner_name.or(name), alphabet, imported }
}
