//! `connect4 solve`: the exact score of each position in a list.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, ensure};

use crate::solver::{self, Book, Engine, OutOfNodes, Position, Precision, Team};
use crate::system::console::cannot_write;
use crate::system::english::counted;
use crate::system::errors::complain;
use crate::system::files;
use crate::system::lines::Lines;
use crate::system::progress::Progress;
use crate::system::threads::{self, Threads};

#[derive(clap::Args)]
pub struct Options {
    /// One position a line: moves (4453), '-' for the empty board, or six rows joined by '/' [default: stdin]
    file: Option<PathBuf>,
    /// Print a score for each of the seven columns, or '-' if it is full
    #[arg(long)]
    columns: bool,
    /// Print only who wins, as 1, 0 or -1, which is quicker
    #[arg(long)]
    weak: bool,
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
    position: String,
    scores: String,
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

    let thread_count = options.threads.count();
    let team = Arc::new(Team::new(thread_count));
    let make_worker = || {
        let mut engine = Engine::in_team(book, Arc::clone(&team));
        move |(number, line): (u64, io::Result<String>)| {
            progress
                .during(&format!("Thinking about line {number}..."), || {
                    solve(&line?, options, &mut engine)
                })
                .with_context(|| format!("line {number}"))
        }
    };
    threads::map_in_order(thread_count, lines, make_worker, |result| {
        progress.aside(|| match result {
            Ok(solved) => {
                (positions, nodes) = (positions + 1, nodes + solved.nodes);
                writeln!(io::stdout(), "{} {}", solved.position, solved.scores)
                    .map_err(cannot_write)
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

/// The lines that are neither blank nor comments.
fn numbered_lines(input: impl Read) -> impl Iterator<Item = (u64, io::Result<String>)> {
    (1..)
        .zip(Lines::new(input))
        .filter(|(_, line)| !line.as_deref().is_ok_and(solver::is_blank_or_comment))
}

fn solve(line: &str, options: &Options, engine: &mut Engine) -> anyhow::Result<Solved> {
    let (word, position) = solver::read_line(line)?;
    let nodes_before = engine.nodes();
    Ok(Solved {
        position: word,
        scores: scores(position, options, engine)?,
        nodes: engine.nodes() - nodes_before,
    })
}

fn scores(
    position: Position,
    options: &Options,
    engine: &mut Engine,
) -> Result<String, OutOfNodes> {
    let precision = if options.weak {
        Precision::Sign
    } else {
        Precision::Exact
    };
    if !options.columns {
        return Ok(engine.score(position, precision)?.to_string());
    }
    let mut scores = Vec::new();
    for column in 1..=7 {
        let score = engine.column_score(position, column, precision)?;
        scores.push(score.map_or("-".into(), |score| score.to_string()));
    }
    Ok(scores.join(" "))
}
