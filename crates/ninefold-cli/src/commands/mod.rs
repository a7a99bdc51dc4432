//! The commands. Each has a file with its flags and its work, and an arm here.

mod analyze;
mod book;
mod check;
mod completions;
mod convert;
mod count;
mod daily;
mod describe;
mod draw;
mod explain;
mod fingerprint;
mod generate;
mod grade;
mod hint;
mod man;
mod mine;
mod outcome;
mod reasoned;
mod scan;
mod serve;
mod solve;
mod techniques;

pub use book::book_options;
use clap::{Parser, Subcommand};

use crate::exit::{Exit, Failure};

const AFTER_HELP: &str = "\
Examples:
  ninefold solve examples/samurai.json
  ninefold solve puzzles.txt -o solutions.txt
  ninefold check --answer attempt.txt examples/killer.json

An INPUT is a file, `-`, or a puzzle typed in place. Its format is recognised from its content.

Exit codes:
  0  every puzzle gave the good answer
  1  some puzzle has no solution or several, timed out, or failed its check
  2  wrong usage, or some input could not be read";

/// Classic and variant sudoku
#[derive(Parser)]
#[command(name = "ninefold", bin_name = "ninefold", version, after_help = AFTER_HELP, max_term_width = 110)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Analyze(analyze::Analyze),
    Hint(hint::Hint),
    Explain(explain::Explain),
    Grade(grade::Grade),
    Techniques(techniques::Techniques),
    Generate(generate::Generate),
    Daily(daily::Daily),
    Describe(describe::Describe),
    Fingerprint(fingerprint::Fingerprint),
    Convert(convert::Convert),
    Scan(scan::Scan),
    Draw(draw::Draw),
    Book(Box<book::Book>),
    Mine(mine::Mine),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Cli {
    pub fn run(self) -> Result<Exit, Failure> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Analyze(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Techniques(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Daily(command) => command.run(),
            Command::Describe(command) => command.run(),
            Command::Fingerprint(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Scan(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Book(command) => command.run(),
            Command::Mine(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
