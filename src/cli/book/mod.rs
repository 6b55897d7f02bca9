//! `connect4 book`: works out the opening book from nothing.

mod checkpoint;

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use crate::solver::{Book, Engine, OutOfNodes, Position, Precision, Score, Shape, Team};
use crate::system::threads::{self, Threads};
use crate::system::{files, progress};
use checkpoint::Checkpoint;

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the book. Finished work is kept in FILE.checkpoint, and a new run goes on from there
    file: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let path = &files::expand_home(&options.file);
    let cannot_write = || format!("cannot write {}", path.display());
    if let Ok(old) = fs::metadata(path) {
        files::require_ordinary(&old).with_context(cannot_write)?;
    }

    let mut checkpoint_path = path.clone();
    checkpoint_path.as_mut_os_string().push(".checkpoint");
    let scores = Checkpoint::open(&checkpoint_path)
        .and_then(|checkpoint| search(checkpoint, options.threads.count()))
        .with_context(|| format!("cannot keep a checkpoint in {}", checkpoint_path.display()))?;
    files::write_atomically(path, &Book::encode(&scores)).with_context(cannot_write)
}

/// The book's deepest positions with their scores. It searches those that the checkpoint lacks.
fn search(mut checkpoint: Checkpoint, threads: NonZeroUsize) -> io::Result<Vec<(Position, Score)>> {
    let mut scores = Vec::new();
    let mut missing = Vec::new();
    for position in Book::positions(Book::MOVES) {
        match checkpoint.earlier.get(&position.canonical_key()) {
            Some(&score) => scores.push((position, score)),
            None => missing.push(position),
        }
    }
    let (done, total) = (scores.len(), scores.len() + missing.len());
    // Long work should not end because the terminal closed.
    let _ = writeln!(
        io::stderr(),
        "The checkpoint has {done} of {total} positions. Stopping loses none."
    );
    let bar = progress::bar(total, "positions").with_position(done as u64);
    bar.reset_eta();

    let team = Arc::new(Team::new(Shape::STANDARD, threads));
    let make_worker = || {
        let mut engine = Engine::in_team(Book::EMPTY, Arc::clone(&team));
        move |position| (position, engine.score(position, Precision::Exact))
    };
    let keep = |(position, score): (Position, Result<Score, OutOfNodes>)| {
        let score = score.map_err(io::Error::other)?;
        scores.push((position, score));
        bar.inc(1);
        checkpoint.add(position.canonical_key(), score)
    };
    threads::map_in_order(threads, missing.into_iter(), make_worker, keep)?;
    Ok(scores)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Cli, run};

    /// So every shallower entry follows from the deepest, and some of those are searched again.
    #[test]
    #[ignore = "takes a quarter of a minute"]
    fn full_run_from_a_cut_off_checkpoint_leads_to_the_embedded_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let (path, kept) = (
            folder.path().join("book"),
            folder.path().join("book.checkpoint"),
        );
        let mut checkpoint = Checkpoint::open(&kept).unwrap();
        for (index, position) in Book::positions(Book::MOVES).into_iter().enumerate() {
            if index % 5_000 != 2_500 {
                let score = Book::embedded().get(position).unwrap();
                checkpoint.add(position.canonical_key(), score).unwrap();
            }
        }
        let whole = fs::read(&kept).unwrap();
        fs::write(kept, &whole[..whole.len() - 3]).unwrap();
        let cli = Cli::parse_from(["connect4", "book", path.to_str().unwrap()]);
        run(&cli).unwrap();
        assert!(fs::read(path).unwrap() == include_bytes!("../../solver/book.bin"));
    }
}
