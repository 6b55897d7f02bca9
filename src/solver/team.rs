//! Threads that share a table, and gang up on one position when there are too few to go round.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{fmt, thread};

use super::claims::Claims;
use super::discs::{Discs, Score};
use super::memory::Memory;
use super::move_order::Merits;
use super::search::Search;
use super::shape::Shape;
use super::table::Table;
use crate::system::threads::lock;

/// For every two threads. It stays in the processor's cache, and is soon cleared. Larger tables
/// save few nodes and slow every one.
const TABLE_BYTES: usize = 4 << 20;

/// The most threads on one position, and the most that the table grows for.
const LARGEST_CREW: usize = 16;

/// How many nodes a crew searches between looks at its share of the threads. A run of quicker
/// questions never pays for starting one.
const SHIFT: u64 = 1 << 13;

pub struct Team {
    pub(super) shape: Shape,
    merits: [Merits; 2],
    table: Table,
    claims: Claims,
    /// The own tables of threads that have helped. Making one takes as long as a short question.
    spare_tables: Mutex<Vec<Table>>,
    threads: NonZeroUsize,
    /// How many questions are being worked on.
    questions: AtomicUsize,
    shifts_worked: AtomicU64,
}

/// What a thread that asks questions keeps between them.
pub struct Member {
    table: Table,
    /// How many positions its last question took.
    last_cost: u64,
    /// How many positions its questions have taken, on all threads.
    pub nodes: u64,
    /// Its questions are given up once `nodes` comes to this.
    pub limit: u64,
}

/// A question was given up at the limit on nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfNodes;

impl fmt::Display for OutOfNodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search ran out of nodes")
    }
}

impl std::error::Error for OutOfNodes {}

impl Member {
    pub fn new(shape: &Shape) -> Member {
        Member {
            table: Memory::own_table(shape),
            last_cost: 0,
            nodes: 0,
            limit: u64::MAX,
        }
    }
}

impl Team {
    pub fn new(shape: Shape, threads: NonZeroUsize) -> Team {
        let bytes = TABLE_BYTES * threads.get().min(LARGEST_CREW).div_ceil(2);
        Team {
            shape,
            merits: Merits::pair(&shape),
            table: Table::new(bytes, &shape),
            claims: Claims::new(),
            spare_tables: Mutex::default(),
            threads,
            questions: AtomicUsize::new(0),
            shifts_worked: AtomicU64::new(0),
        }
    }

    /// About how many positions its threads have searched so far.
    pub fn nodes(&self) -> u64 {
        self.shifts_worked.load(Relaxed) * SHIFT
    }

    /// Does [`Search::bound`] with as many threads as can be spared.
    pub(super) fn bound(
        &self,
        asker: &mut Member,
        discs: Discs,
        target: Score,
    ) -> Result<Score, OutOfNodes> {
        self.questions.fetch_add(1, Relaxed);
        // After a long question comes another, as a rule, so help is called at once.
        let is_long = asker.last_cost >= SHIFT;
        let mut crew = if is_long { self.share() } else { 1 };
        let nodes_before = asker.nodes;
        let bound = loop {
            // Starting again loses little, because the table keeps what was proved.
            match self.attempt(asker, crew, discs, target) {
                Some(bound) => break Ok(bound),
                None if asker.nodes >= asker.limit => break Err(OutOfNodes),
                None => crew = self.share(),
            }
        };
        asker.last_cost = asker.nodes - nodes_before;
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
        asker: &mut Member,
        crew: usize,
        discs: Discs,
        target: Score,
    ) -> Option<Score> {
        let over = AtomicBool::new(false);
        let allowed = asker.limit.saturating_sub(asker.nodes);
        let give_up = |nodes| {
            let ends_shift = nodes % SHIFT == 0;
            if ends_shift {
                self.shifts_worked.fetch_add(1, Relaxed);
            }
            over.load(Relaxed) || nodes >= allowed || ends_shift && self.share() != crew
        };
        let (shared, claims) = (&self.table, (crew > 1).then_some(&self.claims));
        let work = |own: &Table| {
            let memory = Memory { shared, own };
            let mut search = Search::new(&self.shape, &self.merits, memory, claims, &give_up);
            let bound = search.bound(discs, target);
            over.store(true, Relaxed);
            (bound, search.nodes())
        };
        let help = || {
            let spare = lock(&self.spare_tables).pop();
            let table = spare.unwrap_or_else(|| Memory::own_table(&self.shape));
            let result = work(&table);
            lock(&self.spare_tables).push(table);
            result
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            let hire = |_| thread::Builder::new().spawn_scoped(scope, help);
            let helpers: Vec<_> = (1..crew).flat_map(hire).collect();
            let (mut bound, nodes) = work(&asker.table);
            asker.nodes += nodes;
            for helper in helpers {
                let (found, nodes) = helper.join().expect("a search does not panic");
                bound = bound.or(found);
                asker.nodes += nodes;
            }
            bound
        })
    }
}
