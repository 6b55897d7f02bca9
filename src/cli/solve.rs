//! `connect4 solve`: the exact score of each position in a list.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};

use crate::board::Outcome;
use crate::coach::verdict;
use crate::game::Game;
use crate::solver::{Book, Score, Solver};
use crate::system::console::cannot_write;
use crate::system::english::counted;
use crate::system::errors::complain;
use crate::system::files;
use crate::system::lines::Lines;
use crate::system::progress::Progress;
use crate::system::threads::{self, Threads};

#[derive(clap::Args)]
pub struct Options {
    /// One position a line: one digit a move, or '-' for the empty board [default: stdin]
    file: Option<PathBuf>,
    /// Search every position, even those in the opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print the nodes searched and the time taken on stderr
    #[arg(long)]
    stats: bool,
}

struct Solved {
    moves: String,
    score: Score,
    nodes: u64,
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let book = if options.no_book {
        Book::EMPTY
    } else {
        Book::embedded()
    };
    let lines = numbered_lines(open(options)?);
    let (start, progress) = (Instant::now(), &Progress::new());
    let (mut status, mut positions, mut nodes) = (ExitCode::SUCCESS, 0, 0);

    let make_worker = || {
        let mut solver = Solver::with_book(book);
        move |(number, line): (u64, io::Result<String>)| {
            progress
                .during(&format!("Thinking about line {number}..."), || {
                    solve(&line?, &mut solver)
                })
                .with_context(|| format!("line {number}"))
        }
    };
    threads::map_in_order(options.threads.count(), lines, make_worker, |result| {
        progress.aside(|| match result {
            Ok(solved) => {
                (positions, nodes) = (positions + 1, nodes + solved.nodes);
                writeln!(io::stdout(), "{} {}", solved.moves, solved.score).map_err(cannot_write)
            }
            Err(error) => {
                status = ExitCode::FAILURE;
                complain(&error);
                Ok(())
            }
        })
    })?;

    if options.stats {
        let seconds = start.elapsed().as_secs_f64();
        let _ = writeln!(
            io::stderr(),
            "{}, {nodes} nodes, {seconds:.3} s",
            counted(positions, "position")
        );
    }
    Ok(status)
}

fn open(options: &Options) -> anyhow::Result<Box<dyn Read + Send>> {
    let Some(path) = options.file.as_ref().filter(|path| path.as_os_str() != "-") else {
        return Ok(Box::new(io::stdin()));
    };
    let (path, cannot_read) = (
        files::expand_home(path),
        format!("cannot read {}", path.display()),
    );
    ensure!(!path.is_dir(), "{cannot_read}: it is a folder");
    Ok(Box::new(File::open(path).context(cannot_read)?))
}

/// The lines that are not blank.
fn numbered_lines(input: impl Read) -> impl Iterator<Item = (u64, io::Result<String>)> {
    (1..)
        .zip(Lines::new(input))
        .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
}

fn solve(line: &str, solver: &mut Solver) -> anyhow::Result<Solved> {
    let moves = line.split_whitespace().next().unwrap_or_default();
    let game = Game::from_digits(moves)?;
    let position = verdict::position(&game).ok_or_else(|| match game.outcome() {
        Some(Outcome::Winner(_)) => anyhow!("the game is over: move {} won it", game.moves().len()),
        _ => anyhow!("the game is over: the board is full"),
    })?;
    let nodes_before = solver.nodes();
    let score = solver.score(position);
    Ok(Solved {
        moves: moves.to_owned(),
        score,
        nodes: solver.nodes() - nodes_before,
    })
}
