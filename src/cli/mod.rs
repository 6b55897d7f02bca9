//! The command line: arguments, dispatch and exit statuses.
//!
#![doc = include_str!("README.md")]
#![doc = include_str!("../../fixtures/README.md")]

mod analyze;
mod book;
mod check;
mod check_and_grade;
mod grade;
mod hand_back;
mod help;
mod play;
mod positions;
mod puzzles;
mod questions;
mod quiz;
mod signals;
mod solve;
mod step;
mod stored_games;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::error::ErrorKind::ArgumentConflict;
use clap::{Args, Parser, Subcommand};

use crate::repl;
use crate::system::console::Echo;
use crate::system::errors::complain;
use crate::system::escape::escape;

/// Connect Four in the terminal. With no command, it is CSE 231's Project 07.
#[derive(Parser)]
#[command(name = "connect4", bin_name = "connect4", version, term_width = 80)]
#[command(after_help = help::PORT, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    echo: EchoFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play the CSC111 game: names, a computer opponent, any size, history and saves
    #[command(after_help = help::PLAY)]
    Play {
        #[command(flatten)]
        options: play::Options,
        #[command(flatten)]
        echo: EchoFlags,
    },
    /// Solve puzzles by theme, or from the mistakes in your own games
    #[command(after_help = help::PUZZLES)]
    Puzzles {
        #[command(flatten)]
        options: puzzles::Options,
        #[command(flatten)]
        echo: EchoFlags,
    },
    /// Print the exact score of each position in a list
    #[command(after_help = help::SOLVE)]
    Solve(solve::Options),
    /// Review a game and give each column's verdict, or sum up many games
    #[command(after_help = help::ANALYZE)]
    Analyze {
        #[command(flatten)]
        options: analyze::Options,
        #[command(flatten)]
        echo: EchoFlags,
    },
    /// Test a student's CSE 231 program, and explain what is wrong
    #[command(after_help = help::CHECK)]
    Check(check::Options),
    /// Give a student's proj07.py the handout's points, or grade a whole class
    #[command(after_help = help::GRADE)]
    Grade(grade::Options),
    /// Fill in a course system's export with the gradebook's marks and feedback
    #[command(after_help = help::HAND_BACK)]
    HandBack(hand_back::Options),
    /// Work out the opening book again, in about two hours of one core (for maintainers)
    #[command(hide = true)]
    Book(book::Options),
}

#[derive(Args)]
struct EchoFlags {
    /// Print each answer after its prompt [default when stdin is not a terminal]
    #[arg(long, conflicts_with = "no_echo")]
    echo: bool,
    /// Never print the answers [default on a terminal]
    #[arg(long)]
    no_echo: bool,
}

impl EchoFlags {
    fn resolve(&self) -> Echo {
        if self.echo || !(self.no_echo || io::stdin().is_terminal()) {
            Echo::On
        } else {
            Echo::Off
        }
    }
}

/// Runs the `connect4` command with this process's arguments and streams.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with(&error));
    run(&cli).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        complain(&error);
        match cli.command {
            // Their status 1 means that a student's program failed, or a mark is held back.
            Some(Command::Check(_) | Command::Grade(_) | Command::HandBack(_)) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    })
}

fn run(cli: &Cli) -> anyhow::Result<ExitCode> {
    match &cli.command {
        None => repl::run(io::stdin(), io::stdout(), io::stderr(), cli.echo.resolve())?,
        Some(Command::Play { options, echo }) => {
            if let Err(cause) = options.validate() {
                exit_with(&clap::Error::raw(ArgumentConflict, cause));
            }
            play::run(options, echo.resolve())?;
        }
        Some(Command::Puzzles { options, echo }) => puzzles::run(options, echo.resolve())?,
        Some(Command::Solve(options)) => return solve::run(options),
        Some(Command::Analyze { options, echo }) => analyze::run(options, echo.resolve())?,
        Some(Command::Check(options)) => return check::run(options),
        Some(Command::Grade(options)) => return grade::run(options),
        Some(Command::HandBack(options)) => return hand_back::run(options),
        Some(Command::Book(options)) => book::run(options)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints help, or a usage error with status 2. An error quotes the arguments, so it is escaped.
fn exit_with(error: &clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    check_and_grade::void_results(&error.to_string());
    for line in error.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", escape(line));
    }
    std::process::exit(error.exit_code())
}
