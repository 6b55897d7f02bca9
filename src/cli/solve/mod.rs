//! `connect4 solve`: the exact score of each position in a list.

mod answer;
mod status;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::positions::{NumberingFlag, parse_shape};
use crate::solver::{self, Book, Engine, Notation, Precision, Shape, Team};
use crate::system::console::cannot_write;
use crate::system::english::counted;
use crate::system::files;
use crate::system::lines::Lines;
use crate::system::progress;
use crate::system::threads::{self, Threads, lock};
use answer::{Answerer, Printout};
use status::Status;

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
    fn notation(&self) -> Notation {
        Notation::new(self.size, self.numbering.get())
    }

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
    // The numbers of the lines that have been read, but not yet answered.
    let pending = Mutex::new(VecDeque::new());
    let is_skipped = |line: &str| !options.json && solver::is_blank_or_comment(line);
    let lines = (1..)
        .zip(Lines::new(open(options)?))
        .filter(|(_, line)| !line.as_deref().is_ok_and(is_skipped))
        .inspect(|&(number, _)| lock(&pending).push_back(number));

    let (start, thread_count) = (Instant::now(), options.threads.count());
    let team = Arc::new(Team::new(options.size, thread_count));
    let make_worker = || {
        let engine = Engine::in_team(book, Arc::clone(&team));
        let mut answerer = Answerer { options, engine };
        move |(number, line)| {
            let before = answerer.engine.nodes();
            (
                number,
                answerer.reply(line),
                answerer.engine.nodes() - before,
            )
        }
    };
    let mut status = Status::new(&team, options.size);
    let show_status = |progress: &ProgressBar| {
        if let Some(&number) = lock(&pending).front() {
            status.tick(progress, number);
        }
    };
    let (mut exit_code, mut positions, mut nodes) = (ExitCode::SUCCESS, 0, 0);
    progress::watch(show_status, |progress| {
        threads::map_in_order(thread_count, lines, make_worker, |answer| {
            let (number, printout, searched) = answer;
            match printout {
                Printout::Answer(_) => positions += 1,
                _ => exit_code = ExitCode::FAILURE,
            }
            nodes += searched;
            lock(&pending).pop_front();
            if lock(&pending).is_empty() {
                progress.set_message("");
            }
            progress.suspend(|| print(number, &printout))
        })
    })?;

    if options.stats {
        let (positions, seconds) = (
            counted(positions, "position"),
            start.elapsed().as_secs_f64(),
        );
        let _ = writeln!(io::stderr(), "{positions}, {nodes} nodes, {seconds:.3} s");
    }
    Ok(exit_code)
}

/// Fails once nobody reads either stream, so that endless input ends too. Stdout flushes each line.
fn print(number: u64, printout: &Printout) -> io::Result<()> {
    let complaint = match printout {
        Printout::Answer(line) | Printout::JsonError(line) => {
            return writeln!(io::stdout(), "{line}").map_err(cannot_write);
        }
        Printout::Error(complaint) => complaint,
    };
    match writeln!(io::stderr(), "connect4: line {number}: {complaint}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error),
        _ => Ok(()),
    }
}

fn open(options: &Options) -> anyhow::Result<Box<dyn Read + Send>> {
    let Some(path) = options.file.as_ref().filter(|path| path.as_os_str() != "-") else {
        return Ok(Box::new(io::stdin()));
    };
    let (name, path) = (path.to_string_lossy(), files::expand_home(path));
    let cannot_read = format!("cannot read {name}");
    ensure!(!path.is_dir(), "{cannot_read}: it is a folder");
    ensure!(
        path.exists() || !name.bytes().all(|byte| byte.is_ascii_digit()),
        "{cannot_read}: there is no such file. For a position, use: echo {name} | connect4 solve"
    );
    Ok(Box::new(File::open(path).context(cannot_read)?))
}
