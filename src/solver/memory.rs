//! Which table a position belongs in, and in what form.

use super::position::{Position, Score};
use super::table::{Bounds, Table};

/// Up to this many moves, mirror images share an entry. Later they meet too seldom to pay.
const MIRROR_LIMIT: i32 = 10;

/// From this many moves on, positions are many, cheap, and seldom met again for long.
const LATE: i32 = 27;

/// The tables that one thread uses. Callers pass the moves `played`, which they know already.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub shared: &'a Table,
    /// For late positions. It stays in one core's cache, where no other core asks for it.
    pub own: &'a Table,
}

impl Memory<'_> {
    pub fn own_table() -> Table {
        Table::new(512 << 10)
    }

    #[inline(always)]
    fn table(&self, played: i32) -> &Table {
        if played < LATE { self.shared } else { self.own }
    }

    /// Where to prefetch from, ahead of looking up the children of `position`.
    #[inline(always)]
    pub fn children_address(self, position: Position, played: i32) -> *const i8 {
        self.table(played + 1).children_address(position)
    }

    #[inline(always)]
    pub fn get(self, position: Position, played: i32) -> Bounds {
        self.table(played).get(form(position, played))
    }

    #[inline(always)]
    pub fn put(self, position: Position, played: i32, proved: Bounds, nodes: u64) {
        self.table(played)
            .put(form(position, played), proved, nodes);
    }

    /// A known bound that settles whether the score reaches `target`.
    #[cold]
    pub fn answer(self, position: Position, target: Score) -> Option<Score> {
        let Bounds { low, high } = self.get(position, position.moves_played());
        (low >= target)
            .then_some(low)
            .or((high < target).then_some(high))
    }
}

#[inline(always)]
fn form(position: Position, played: i32) -> Position {
    if played <= MIRROR_LIMIT {
        position.canonical()
    } else {
        position
    }
}
