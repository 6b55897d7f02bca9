//! Threads that share a table, and gang up on one position when there are too few to go round.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::claims::Claims;
use super::position::{Position, Score};
use super::search::Search;
use super::table::Table;

/// Small enough to stay in the processor's cache. Larger tables save few nodes and slow every one.
const TABLE_BYTES_PER_THREAD: usize = 4 << 20;

/// The most threads on one position, and the most that the table grows for.
const LARGEST_CREW: usize = 16;

/// How many nodes a crew searches between looks at its share of the threads. Quicker questions
/// never pay for starting one.
const SHIFT: u64 = 1 << 14;

pub struct Team {
    table: Table,
    claims: Claims,
    threads: NonZeroUsize,
    /// How many questions are being worked on.
    questions: AtomicUsize,
}

impl Team {
    pub fn new(threads: NonZeroUsize) -> Team {
        Team {
            table: Table::new(TABLE_BYTES_PER_THREAD * threads.get().min(LARGEST_CREW)),
            claims: Claims::new(),
            threads,
            questions: AtomicUsize::new(0),
        }
    }

    /// Does [`Search::bound`] with as many threads as can be spared, and adds to `nodes`.
    pub fn bound(&self, position: Position, target: Score, nodes: &mut u64) -> Score {
        self.questions.fetch_add(1, Relaxed);
        let mut crew = 1;
        let bound = loop {
            // Starting again loses little, because the table keeps what was proved.
            match self.attempt(crew, position, target, nodes) {
                Some(bound) => break bound,
                None => crew = self.share(),
            }
        };
        self.questions.fetch_sub(1, Relaxed);
        bound
    }

    /// How many threads each question may have.
    fn share(&self) -> usize {
        (self.threads.get() / self.questions.load(Relaxed).max(1)).clamp(1, LARGEST_CREW)
    }

    /// Has `crew` threads search until one has the answer, or the crew should be of another size.
    fn attempt(
        &self,
        crew: usize,
        position: Position,
        target: Score,
        nodes: &mut u64,
    ) -> Option<Score> {
        let over = AtomicBool::new(false);
        let give_up = |nodes| over.load(Relaxed) || nodes % SHIFT == 0 && self.share() != crew;
        let work = || {
            let claims = (crew > 1).then_some(&self.claims);
            let mut search = Search::new(&self.table, claims, &give_up);
            let bound = search.bound(position, target);
            over.store(true, Relaxed);
            (bound, search.nodes())
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            let helpers = Vec::from_iter(
                (1..crew).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)),
            );
            let (mut bound, own_nodes) = work();
            *nodes += own_nodes;
            for helper in helpers {
                let (found, its_nodes) = helper.join().expect("a search does not panic");
                bound = bound.or(found);
                *nodes += its_nodes;
            }
            bound
        })
    }
}
