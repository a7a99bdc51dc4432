//! Runs the program as a user would, and holds the puzzles that tests share.

use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

pub const CLASSIC: &str = "...6...97.7....48.6...7.2..31....6..96.1.3.48..8....35..1.2...4.36....7.45...8...";
pub const SOLUTION: &str =
    "123684597579231486684579213315847629962153748748962135891726354236495871457318962";
pub const EMPTY: &str = ".................................................................................";
pub const CLASHING: &str =
    "7...7............................................................................";

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }

    /// The only record.
    pub fn record(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not one record: {}{}", self.out, self.err))
    }
}

/// The program, in the repository's root, with all three streams piped.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(args).current_dir(root()).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

pub fn ninefold(args: &[&str]) -> Run {
    piped("", args)
}

pub fn piped(input: &str, args: &[&str]) -> Run {
    let mut child = command(args).spawn().expect("the program starts");
    let mut stdin = child.stdin.take().expect("standard input is piped");
    std::thread::scope(|scope| {
        // The program may rightly stop before it has read everything.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        finish(child)
    })
}

/// Waits for the program. The code is -1 if a signal ended it.
pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().expect("the program ends");
    let text = |bytes| String::from_utf8(bytes).expect("the program writes UTF-8");
    Run { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

/// The line with each digit raised by `shift`, wrapping round after 9.
pub fn relabelled(line: &str, shift: usize) -> String {
    let raise = |digit: u32| char::from(b'1' + ((digit as usize - 1 + shift) % 9) as u8);
    line.chars().map(|cell| cell.to_digit(10).map_or(cell, raise)).collect()
}
