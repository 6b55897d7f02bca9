//! `connect4 book`: works out the opening book.

mod checkpoint;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;

use crate::solver::{Book, Position, Score, Solver, Step};
use crate::system::files;
use crate::system::threads::{self, Threads};
use checkpoint::{Checkpoint, Record, Reply};

/// What goes into a book.
struct Plan {
    root: Position,
    /// Every position up to this many moves.
    all_moves: i32,
    /// Up to this many moves, each slow position that `perfect` can reach, with its children.
    reachable_moves: i32,
    /// A reply is slow if it takes more nodes than this.
    slow_nodes: u64,
}

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the book. Finished work is kept in FILE.checkpoint, and a new run goes on from there
    file: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (path, threads) = (&files::expand_home(&options.file), options.threads.count());
    let plan = Plan {
        root: Position::default(),
        all_moves: 8,
        reachable_moves: 14,
        slow_nodes: 2_000_000,
    };
    let checkpoint_path = path.with_added_extension("checkpoint");
    let build = |checkpoint| {
        let log = &mut io::stderr();
        Builder {
            checkpoint,
            threads,
            log,
        }
        .build(&plan)
    };
    let bytes = Checkpoint::open(&checkpoint_path)
        .and_then(build)
        .with_context(|| format!("cannot keep a checkpoint in {}", checkpoint_path.display()))?;
    files::write_atomically(path, &bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

struct Builder<'a> {
    checkpoint: Checkpoint,
    threads: NonZeroUsize,
    log: &'a mut (dyn Write + Send),
}

impl Builder<'_> {
    fn build(&mut self, plan: &Plan) -> io::Result<Vec<u8>> {
        let mut scores = self.score_opening(plan)?;
        let slow = self.find_slow_positions(plan, Book::new(Book::encode(&scores).leak()))?;
        let mut wanted = distinct(
            slow.iter()
                .flat_map(|&position| position.children().chain([position])),
        );
        wanted.retain(|position| !scores.contains_key(&position.key()));
        scores.extend(self.score("slow positions", &wanted)?);
        Ok(Book::encode(&scores))
    }

    /// Searches the deepest layer. Each shallower one follows from the layer below it.
    fn score_opening(&mut self, plan: &Plan) -> io::Result<BTreeMap<u64, Score>> {
        let mut layers = Vec::new();
        let mut deepest = distinct([plan.root]);
        for _ in plan.root.moves_played()..plan.all_moves {
            let next = distinct(deepest.iter().flat_map(|position| position.children()));
            layers.push(std::mem::replace(&mut deepest, next));
        }
        let stage = format!("positions of {} moves", plan.all_moves);
        let mut scores = self.score(&stage, &deepest)?;
        for layer in layers.iter().rev() {
            let deeper = Book::encode(&scores);
            let mut solver = Solver::with_book(Book::new(deeper.leak()));
            for &position in layer {
                let best = (1..=7)
                    .filter_map(|column| solver.column_score(position, column))
                    .max();
                scores.extend(best.map(|score| (position.key(), score)));
            }
        }
        Ok(scores)
    }

    /// Plays `perfect`, as each player, against every possible opponent.
    fn find_slow_positions(
        &mut self,
        plan: &Plan,
        book: Book<'static>,
    ) -> io::Result<Vec<Position>> {
        let reply = |position: Position| {
            // With a new table, the cost does not depend on what the thread did before.
            let mut solver = Solver::with_book(book);
            let (column, nodes) = (solver.best_column(position), solver.nodes());
            Record::Reply(position.key(), Reply { column, nodes })
        };
        let mut slow = Vec::new();
        let (mut layer, mut other_layer) = (distinct([plan.root]), distinct(plan.root.children()));
        for moves in plan.root.moves_played()..=plan.reachable_moves {
            let mut missing = layer.clone();
            missing.retain(|position| !self.checkpoint.replies.contains_key(&position.key()));
            let stage = format!("replies after {moves} moves");
            self.work(&stage, &missing, layer.len(), || reply)?;

            let mut next = Vec::new();
            for position in layer {
                let Reply { column, nodes } = self.checkpoint.replies[&position.key()];
                slow.extend((nodes > plan.slow_nodes).then_some(position));
                if let Some(Step::To(child)) = column.map(|column| position.play(column)) {
                    next.extend(child.children());
                }
            }
            (layer, other_layer) = (other_layer, distinct(next));
        }
        Ok(slow)
    }

    fn score(&mut self, stage: &str, positions: &[Position]) -> io::Result<BTreeMap<u64, Score>> {
        let mut missing = positions.to_vec();
        missing.retain(|position| !self.checkpoint.scores.contains_key(&position.key()));
        self.work(stage, &missing, positions.len(), || {
            let mut solver = Solver::with_book(Book::EMPTY);
            move |position: Position| Record::Score(position.key(), solver.score(position))
        })?;
        Ok(positions
            .iter()
            .map(|position| (position.key(), self.checkpoint.scores[&position.key()]))
            .collect())
    }

    /// Adds a record for each `missing` position, and logs each percent of the stage's `total`.
    fn work<Worker: FnMut(Position) -> Record>(
        &mut self,
        stage: &str,
        missing: &[Position],
        total: usize,
        make_worker: impl Fn() -> Worker + Sync,
    ) -> io::Result<()> {
        let mut done = total - missing.len();
        let keep = |record| {
            done += 1;
            if done.is_multiple_of((total / 100).max(100)) || done == total {
                // Long work should not end because the terminal closed.
                let _ = writeln!(self.log, "{stage}: {done} of {total}");
            }
            self.checkpoint.add(record)
        };
        threads::map_in_order(self.threads, missing.iter().copied(), make_worker, keep)
    }
}

/// The canonical forms, each once. Their order is kept, because neighbours share table entries.
fn distinct(positions: impl IntoIterator<Item = Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions
        .into_iter()
        .map(Position::canonical)
        .filter(|&position| seen.insert(position))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::verdict;
    use crate::game::Game;

    /// A small book, and the log of making it.
    fn build(plan: &Plan, checkpoint: &std::path::Path) -> (Vec<u8>, String) {
        let (checkpoint, mut log) = (Checkpoint::open(checkpoint).unwrap(), Vec::new());
        let book = Builder {
            checkpoint,
            threads: threads::all_cores(),
            log: &mut log,
        }
        .build(plan)
        .unwrap();
        (book, String::from_utf8(log).unwrap())
    }

    #[test]
    fn a_book_is_exact_and_resumes_from_a_cut_off_checkpoint() {
        let root = verdict::position(&Game::from_digits("4444441266226622").unwrap()).unwrap();
        let plan = Plan {
            root,
            all_moves: 18,
            reachable_moves: 19,
            slow_nodes: 100,
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        let (book, log) = build(&plan, &path);
        assert!(log.contains("slow positions: "), "{log}");

        let (mut solver, mut layer, mut deep_entries) =
            (Solver::with_book(Book::EMPTY), vec![root], 0);
        for moves in 16..=20 {
            for &position in &layer {
                let entry = Book::new(&book).get(position);
                assert!(entry.map_or(moves > 18, |score| score == solver.score(position)));
                deep_entries += usize::from(moves > 18 && entry.is_some());
            }
            layer = distinct(layer.iter().flat_map(|position| position.children()));
        }
        assert!(deep_entries > 0);

        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        assert_eq!(build(&plan, &path).0, book);
        assert_eq!(
            build(&plan, &path),
            (book, String::new()),
            "nothing should be left to do"
        );
    }
}
