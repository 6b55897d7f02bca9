//! The command line: arguments, dispatch and exit statuses.

mod analyze;
mod book;
mod check;
mod check_and_grade;
mod grade;
mod play;
mod positions;
mod solve;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::error::ErrorKind::ArgumentConflict;
use clap::{Args, Parser, Subcommand};

use crate::repl;
use crate::system::console::Echo;
use crate::system::errors::complain;
use crate::system::escape::escape;

const EXAMPLES: &str = "\
For students:
  connect4                                  Play the CSE 231 game
  connect4 play                             Play a friend or the computer
  connect4 analyze 4453                     See who wins from here, and what went wrong
  connect4 grade proj07.py                  See your points, and what to fix
  connect4 check -- python3 proj07.py       Test the dialogue of a program in any language

For graders:
  connect4 < test1.in | diff - test1.out    Compare with a course transcript
  connect4 --no-echo < test1.in             Print what a piped Python program prints
  connect4 grade submissions --out graded   Write a gradebook, and feedback for each student";

const PLAY_NOTES: &str = "\
At your move, type a column, hint (h), review, undo (u), save [NAME] (s), help or quit (q).
After a game, review says what went wrong and why, retry gives a second try at each mistake, and
undo takes back the ending. swap lets the other player start, and level NAME changes the computer.
A flag answers its question. --name, --computer, --computer-first, --size and --moves each mean a new game.

Examples:
  connect4 play --name Ann --computer casual --size 6x7
  connect4 play --load connect4-games/game-0001.txt";

const ANALYZE_NOTES: &str = "\
Moves and boards are written as for solve. The answers count columns from 1.
A file is a save, a history, a transcript of the CSE 231 game, a drawing of a board, or one position.
A pipe, such as /dev/stdin, may hold 16 MiB.
A review covers the last 200 moves. It is exact on 6x7 and up to 5x5. On other sizes that solve takes,
the verdicts and the review may each search 15 million positions, and say where that leaves a guess.

Examples:
  connect4 analyze 4141414
  connect4 analyze --size 5x6 3344
  connect4 analyze ......./......./......./......./...w.../..wbb..
  connect4 analyze connect4-games/game-0001.txt";

const SOLVE_NOTES: &str = "\
A score is for the player to move: 0 for a draw; for a win, one more than the discs that the winner
has left at the end; the negative of that for a loss. The status is 1 if any line gets an error.

Moves are 4453, 4 4 5 3, [4, 4, 5, 3], or a web address that ends in ?pos=4453.
A board is its rows, top first, joined by '/' or as a list of lists, in one of three sets of symbols:
. or O or 0 with b and w or r; . with x and o; or 0 with 1 and 2, which may also be one flat list.
The color with fewer discs moves, and b, x or 1 when they are level.

Later fields, blank lines and lines that start with # are ignored, and a finished game is an error.
A second field that could be more moves, and is not the score, gets a warning.
A line over 64 KiB is an error, and ends the input.

With --json, a line is only a position, and a blank one gets an error. The reply has position,
and then score and best (and columns and line, if asked for); or winner, which is first, second or
draw; or error. With --from-zero, the columns in a reply count from 0 too.

Examples:
  echo 4453 | connect4 solve
  echo - | connect4 solve --size 4x5 --columns
  echo '[3, 3, 4, 2]' | connect4 solve --json --from-zero";

const CHECK_NOTES: &str = "\
This is no sandbox: the program runs as you, with your files and your network.
The status is 0 if every group passes, 1 if any fails, and 2 if the check could not be run.

Example:
  connect4 check -- python3 proj07.py";

const GRADE_NOTES: &str = "\
The items are initialize (4), drop_disc (9), check_disc_straight (7), check_disc_diagonal (7),
is_game_over (5), test1 (6), test2 (7) and game_logic (0).

Each mistake is charged once, under the name of its cause:
  Another convention costs a quarter of its function, which is then judged in that convention:
    counts-from-0, swapped-arguments, colour-letter, string-answer, no-return, wrong-row, empty-cell
  A slip costs 1 in each item that shows it, and missing-direction half of the item for each:
    wraps-around, exactly-four, other-disc, end-only, skips-gaps, missed-edge, empty-line,
    no-range-check, shared-rows, same-board, draw-before-win, early-draw
  The others cost the behaviours, transcripts and games that they spoil:
    syntax-error, missing-function, stub, no-main, crashes, hangs, wording, extra-output,
    extra-input, turn-lost, plays-on, unexplained

This is no sandbox: the programs run as you, with your files and your network.
For one student, the status is 0 for full points and 1 for fewer. For a class, it is 0 once the
gradebook is written. It is 2 if grading could not be done.
With --gradescope, a folder or a zip is one student's upload.

A class is the download from Canvas, D2L, Moodle, Blackboard or Gradescope, zipped or not, or else
a folder with a folder, .py file or zip for each student. A download may unpack to 2048 MiB and
200,000 entries. A student may have 4 zips, each of up to 256 MiB and 50,000 entries.

Examples:
  connect4 grade --starter > proj07.py
  connect4 grade proj07.py
  connect4 grade submissions.zip --out graded
  connect4 grade late.zip --out graded --update";

/// Connect Four in the terminal. With no command, it is the game of CSE 231 Project 07.
#[derive(Parser)]
#[command(name = "connect4", bin_name = "connect4", version)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    echo: EchoFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play the CSC111 game: names, a computer opponent, any size, history and saves
    #[command(after_help = PLAY_NOTES)]
    Play {
        #[command(flatten)]
        options: play::Options,
        #[command(flatten)]
        echo: EchoFlags,
    },
    /// Print the exact score of each position in a list
    #[command(after_help = SOLVE_NOTES)]
    Solve(solve::Options),
    /// Review a game's mistakes, and give each column's verdict
    #[command(after_help = ANALYZE_NOTES)]
    Analyze(analyze::Options),
    /// Test a student's CSE 231 program, and explain what is wrong
    #[command(after_help = CHECK_NOTES)]
    Check(check::Options),
    /// Give a student's proj07.py the handout's points, or grade a whole class
    #[command(after_help = GRADE_NOTES)]
    Grade(grade::Options),
    /// Work out the opening book again (for maintainers)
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
            // Their status 1 means that the student's program failed.
            Some(Command::Check(_) | Command::Grade(_)) => ExitCode::from(2),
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
        Some(Command::Solve(options)) => return solve::run(options),
        Some(Command::Analyze(options)) => analyze::run(options)?,
        Some(Command::Check(options)) => return check::run(options),
        Some(Command::Grade(options)) => return grade::run(options),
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
