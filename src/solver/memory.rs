//! Which table a position belongs in, and in what form.

use super::discs::{Discs, Score};
use super::shape::Shape;
use super::table::{Bounds, Table};

/// Up to this many moves, mirror images share an entry. Later they meet too seldom to pay.
const MIRROR_LIMIT: i32 = 10;

/// The tables that one thread uses. Callers pass the moves `played`, which they know already.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub shared: &'a Table,
    /// For late positions. It stays in one core's cache, where no other core asks for it.
    pub own: &'a Table,
}

impl Memory<'_> {
    pub fn own_table(shape: &Shape) -> Table {
        Table::new(512 << 10, shape)
    }

    #[inline(always)]
    fn table(&self, played: i32, shape: &Shape) -> &Table {
        // With this many cells left or fewer, positions are many, cheap, and seldom met again for long.
        let late = (shape.cells() * 3 / 8).min(15);
        if shape.cells() - played > late {
            self.shared
        } else {
            self.own
        }
    }

    /// Where to prefetch from, ahead of looking up the children of `discs`.
    #[inline(always)]
    pub fn children_address(self, discs: Discs, played: i32, shape: &Shape) -> *const i8 {
        self.table(played + 1, shape).children_address(discs, shape)
    }

    #[inline(always)]
    pub fn get(self, discs: Discs, played: i32, shape: &Shape) -> Bounds {
        self.table(played, shape)
            .get(form(discs, played, shape), shape)
    }

    #[inline(always)]
    pub fn put(self, discs: Discs, played: i32, proved: Bounds, nodes: u64, shape: &Shape) {
        self.table(played, shape)
            .put(form(discs, played, shape), proved, nodes, shape);
    }

    /// A known bound that settles whether the score reaches `target`.
    #[cold]
    pub fn answer(self, discs: Discs, target: Score, shape: &Shape) -> Option<Score> {
        let Bounds { low, high } = self.get(discs, discs.played(), shape);
        let ceiling = (high < target).then_some(high);
        (low >= target).then_some(low).or(ceiling)
    }
}

#[inline(always)]
fn form(discs: Discs, played: i32, shape: &Shape) -> Discs {
    if played <= MIRROR_LIMIT {
        discs.canonical(shape)
    } else {
        discs
    }
}
