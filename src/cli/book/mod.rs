//! `connect4 book`: works out the opening book's scores again.
//!
//! Only the list of positions comes from the embedded book. Which of them count as slow depends on
//! how the search is tuned, so choosing them anew would change the bytes with every improvement.

mod checkpoint;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use crate::solver::{Book, Engine, Position, Precision, Score, Shape, Successor, Team};
use crate::system::files;
use crate::system::threads::{self, Threads};
use checkpoint::Checkpoint;

/// The book holds every position up to this many moves, so shorter games need no search.
const COMPLETE_MOVES: i32 = 8;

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
    let (early, late): (Vec<_>, Vec<_>) = Book::embedded()
        .positions()
        .partition(|position| position.moves_played() < COMPLETE_MOVES);
    let mut scores = Checkpoint::open(&checkpoint_path)
        .and_then(|checkpoint| search(&late, checkpoint, options.threads.count()))
        .with_context(|| format!("cannot keep a checkpoint in {}", checkpoint_path.display()))?;

    for moves in (0..COMPLETE_MOVES).rev() {
        for &position in early.iter().filter(|it| it.moves_played() == moves) {
            scores.extend(
                best_of_children(position, &scores).map(|best| (position.canonical_key(), best)),
            );
        }
    }
    files::write_atomically(path, &Book::encode(&scores)).with_context(cannot_write)
}

/// The score of each position by its key. It searches those that the checkpoint lacks.
fn search(
    positions: &[Position],
    mut checkpoint: Checkpoint,
    threads: NonZeroUsize,
) -> io::Result<BTreeMap<u64, Score>> {
    let mut missing = positions.to_vec();
    missing.retain(|position| !checkpoint.scores.contains_key(&position.canonical_key()));
    let (mut done, total) = (positions.len() - missing.len(), positions.len());

    let team = Arc::new(Team::new(Shape::STANDARD, threads));
    let make_worker = || {
        let mut engine = Engine::in_team(Book::EMPTY, Arc::clone(&team));
        move |position: Position| {
            (
                position.canonical_key(),
                engine.score(position, Precision::Exact),
            )
        }
    };
    threads::map_in_order(threads, missing.into_iter(), make_worker, |(key, score)| {
        done += 1;
        if done % total.div_ceil(100) == 0 || done == total {
            // Long work should not end because the terminal closed.
            let _ = writeln!(io::stderr(), "{done} of {total} positions");
        }
        checkpoint.add(key, score.map_err(io::Error::other)?)
    })?;

    let mut scores = BTreeMap::new();
    scores.extend(
        positions
            .iter()
            .map(|it| (it.canonical_key(), checkpoint.scores[&it.canonical_key()])),
    );
    Ok(scores)
}

fn best_of_children(position: Position, scores: &BTreeMap<u64, Score>) -> Option<Score> {
    let score = |column| match position.play(column) {
        Successor::Illegal => None,
        Successor::Wins => Some(position.quickest_win()),
        Successor::To(child) => Some(-scores[&child.canonical_key()]),
    };
    (1..=7).filter_map(score).max()
}
