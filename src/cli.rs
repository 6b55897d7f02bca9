//! The command line: arguments, dispatch and exit statuses.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::console::Echo;
use crate::{repl, text};

const EXAMPLES: &str = "\
For students:
  connect4                                     Play the CSE 231 game

For graders:
  connect4 < test1.in | diff - test1.out       Compare with a course transcript
  connect4 --no-echo < test1.in                Print what a piped Python program prints";

/// Connect Four in the terminal. With no command, it is the game of CSE 231 Project 07.
#[derive(Parser)]
#[command(name = "connect4", bin_name = "connect4", version, after_help = EXAMPLES)]
struct Cli {
    /// Print each answer after its prompt [default when stdin is not a terminal]
    #[arg(long, conflicts_with = "no_echo")]
    echo: bool,
    /// Never print the answers [default on a terminal]
    #[arg(long)]
    no_echo: bool,
}

/// Runs the `connect4` command with this process's arguments and streams.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let echo = if cli.echo || !(cli.no_echo || io::stdin().is_terminal()) {
        Echo::On
    } else {
        Echo::Off
    };
    match repl::run(io::stdin().lock(), io::stdout().lock(), io::stderr(), echo) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(
                io::stderr(),
                "connect4: {}",
                text::escape(&error.to_string())
            );
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
