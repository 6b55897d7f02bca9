//! `connect4 solve`: the exact score of each position in a list.

mod answer;
mod watching;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::positions::{NumberingFlag, parse_shape};
use crate::solver::{self, Book, Engine, Precision, Shape, Team};
use crate::system::console::cannot_write;
use crate::system::english::counted;
use crate::system::files;
use crate::system::lines::Lines;
use crate::system::progress::Progress;
use crate::system::threads::{self, Threads};
use answer::{Answerer, Printout};

#[derive(clap::Args)]
pub struct Options {
    /// One position a line: moves (4453), '-' for the empty board, or a board [default: stdin]
    file: Option<PathBuf>,
    /// Rows and columns: up to 9 columns, where (rows + 1) x columns is at most 64
    #[arg(long, value_name = "RxC", default_value = "6x7", value_parser = parse_shape)]
    size: Shape,
    #[command(flatten)]
    numbering: NumberingFlag,
    /// Print a score for each column, or '-' if it is full
    #[arg(long)]
    columns: bool,
    /// Add the moves of a best game, to its end (not with --weak)
    #[arg(long, conflicts_with = "weak")]
    line: bool,
    /// Print only who wins, as 1, 0 or -1, which is quicker
    #[arg(long)]
    weak: bool,
    /// Reply to every line with one line of JSON
    #[arg(long)]
    json: bool,
    /// Search every position, even those in the opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print the nodes searched and the time taken on stderr
    #[arg(long)]
    stats: bool,
}

impl Options {
    fn precision(&self) -> Precision {
        if self.weak {
            Precision::Sign
        } else {
            Precision::Exact
        }
    }
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let book = if options.no_book {
        Book::EMPTY
    } else {
        Book::embedded()
    };
    let is_skipped = |line: &str| !options.json && solver::is_blank_or_comment(line);
    let lines = (1_u64..)
        .zip(Lines::new(open(options)?))
        .filter(|(_, line)| !line.as_deref().is_ok_and(is_skipped));
    let (start, progress) = (Instant::now(), &Progress::new());
    let (mut status, mut positions, mut nodes) = (ExitCode::SUCCESS, 0, 0);

    let thread_count = options.threads.count();
    let team = Arc::new(Team::new(options.size, thread_count));
    let make_worker = || {
        let engine = Engine::in_team(book, Arc::clone(&team));
        let mut answerer = Answerer { options, engine };
        move |(number, line)| {
            let before = answerer.engine.nodes();
            let label = format!("Thinking about line {number}...");
            let printout = progress.during(label, |task| answerer.reply(number, line, task));
            (number, printout, answerer.engine.nodes() - before)
        }
    };
    threads::map_in_order(
        thread_count,
        lines,
        make_worker,
        |(number, printout, searched)| {
            if printout.is_error {
                status = ExitCode::FAILURE;
            }
            (positions, nodes) = (
                positions + usize::from(!printout.is_error),
                nodes + searched,
            );
            progress.aside(|| print(number, &printout))
        },
    )?;

    if options.stats {
        let (positions, seconds) = (
            counted(positions, "position"),
            start.elapsed().as_secs_f64(),
        );
        let _ = writeln!(io::stderr(), "{positions}, {nodes} nodes, {seconds:.3} s");
    }
    Ok(status)
}

/// Fails once nobody reads either stream, so that endless input ends too. Stdout flushes each line.
fn print(number: u64, printout: &Printout) -> io::Result<()> {
    if let Some(output) = &printout.output {
        writeln!(io::stdout(), "{output}").map_err(cannot_write)?;
    }
    match printout
        .complaint
        .as_ref()
        .map(|it| writeln!(io::stderr(), "connect4: line {number}: {it}"))
    {
        Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(()),
    }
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
    let name = path.to_string_lossy();
    ensure!(
        path.exists() || !name.bytes().all(|it| it.is_ascii_digit()),
        "{cannot_read}: there is no such file. For a position, use: echo {name} | connect4 solve"
    );
    Ok(Box::new(File::open(path).context(cannot_read)?))
}
