//! The program from end to end, in one binary.

mod analyze;
mod batches;
mod books;
mod camera;
mod commands;
mod convert;
mod drawing;
mod files;
mod generate;
mod logic;
mod mine;
mod program;
mod scan;
mod serve;
#[cfg(unix)]
mod signals;
mod unread;
