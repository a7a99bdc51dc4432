//! The library as its users see it, in one binary.

mod analyze;
mod api;
#[cfg(feature = "print")]
mod books;
mod check;
mod conformance;
mod corpus;
mod drawing;
mod drawn_rules;
mod exchange;
mod fog;
mod format;
mod generate;
mod hints;
mod limits;
mod more_rules;
mod open_rules;
mod other_digits;
mod other_formats;
mod penpa;
#[cfg(feature = "print")]
mod printing;
mod read;
mod read_pasted;
mod released;
mod setters;
mod setting;
mod sudokumaker;
mod unread;
mod unread_sources;
mod variant_logic;
mod variant_words;
mod write;
