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

// Defining the flags of every command would take a fifth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles and prove each solution unique
    Solve(solve::Solve),
    /// Count the solutions, or estimate how many there are
    Count(count::Count),
    /// Check that puzzles have exactly one solution, or check an answer to one
    Check(check::Check),
    /// The setter's view: true candidates, spare clues, or a minimal conflict
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    /// Give the easiest next step, or point out a wrong entry or note
    Hint(hint::Hint),
    /// Solve by logic, and say why each step holds
    Explain(explain::Explain),
    /// Measure how hard puzzles are, and check that they are fit to publish
    Grade(grade::Grade),
    /// List the solving techniques, or show one on a worked example
    Techniques(techniques::Techniques),
    /// Make new puzzles, each with exactly one solution
    Generate(generate::Generate),
    /// Make the puzzle of a date, which is the same on every machine
    Daily(daily::Daily),
    /// Name the variant and put its rules in words
    Describe(describe::Describe),
    /// Print a hash that identifies the puzzle, whatever its title, style and order of rules
    Fingerprint(fingerprint::Fingerprint),
    /// Write puzzles in another format; a rule that it cannot hold is refused, never dropped
    Convert(convert::Convert),
    /// Read the puzzle in a photo or a screenshot
    Scan(scan::Scan),
    /// Draw a puzzle as SVG, PNG, PDF, or a page with the drawing beside its JSON
    Draw(draw::Draw),
    /// Make a print-ready PDF from puzzles or from a recipe, with solutions at the back
    Book(Box<book::Book>),
    /// Search for classics with 17 givens, the fewest possible
    Mine(mine::Mine),
    /// Run the web app on this computer
    Serve(serve::Serve),
    /// Print the script that completes commands and flags in a shell
    Completions(completions::Completions),
    /// Write a manual page for the program and for each command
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Cli;

    #[test]
    fn a_command_s_own_help_opens_with_its_line_in_the_list() {
        let (listed, mut built) = (Cli::command(), Cli::command());
        built.build();
        for (listed, own) in listed.get_subcommands().zip(built.get_subcommands()) {
            assert!(listed.get_about().is_some() && own.get_long_about().is_none(), "{}", own.get_name());
            assert_eq!(own.get_about(), listed.get_about());
        }
    }
}
