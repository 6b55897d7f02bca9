//! The transposition table: what earlier searches proved about each position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits::{self, Bits};
use super::position::{MAX_SCORE, Position, Score};

/// The range that a score is known to lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Score,
    pub high: Score,
}

/// An entry is one word that holds its whole key. So positions are never confused, however small
/// the table is, and threads share it without locks: a race can lose a fact, but not make one up.
///
/// ```text
/// | key: 49 bits | effort: 3 | low + 21: 6 | 21 - high: 6 |
/// ```
///
/// No position has the key 0, and zeroed bounds say nothing.
pub struct Table {
    lines: Vec<Line>,
}

/// One cache line. The mover's discs choose it, and all the children of a position have the same
/// ones, so looking them all up takes one trip to memory.
#[derive(Default)]
#[repr(align(64))]
struct Line([Bucket; 4]);

/// The entry that cost the most to prove, and the newest.
type Bucket = [AtomicU64; 2];

const KEY_SHIFT: u32 = 15;
const EFFORT_SHIFT: u32 = 12;
const MAX_EFFORT: u64 = 7;
const BOUND_BITS: u32 = 6;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;

impl Table {
    pub fn new(bytes: usize) -> Table {
        let mut lines = Vec::new();
        lines.resize_with(bytes.div_ceil(size_of::<Line>()), Line::default);
        Table { lines }
    }

    #[inline(always)]
    fn line(&self, mover: Bits) -> &Line {
        &self.lines[((u128::from(bits::hash(mover)) * self.lines.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn bucket(&self, position: Position) -> &Bucket {
        &self.line(position.mover).0[(bits::hash(position.key()) >> 62) as usize]
    }

    /// Where to prefetch from, ahead of looking up the children of `position`.
    #[inline(always)]
    pub fn children_address(&self, position: Position) -> *const i8 {
        std::ptr::from_ref(self.line(position.waiter)).cast()
    }

    #[inline(always)]
    pub fn get(&self, position: Position) -> Bounds {
        let [costly, newest] = self.bucket(position);
        let (costly, newest) = (costly.load(Relaxed), newest.load(Relaxed));
        // A race can leave the key in both entries. Either is true, but a mix of their bits is not.
        let is_ours = |entry| entry >> KEY_SHIFT == position.key();
        let entry = if is_ours(costly) {
            costly
        } else if is_ours(newest) {
            newest
        } else {
            0
        };
        Bounds {
            low: (entry >> BOUND_BITS & BOUND_MASK) as Score - MAX_SCORE,
            high: MAX_SCORE - (entry & BOUND_MASK) as Score,
        }
    }

    /// Adds what a search of `nodes` nodes proved to what is known.
    #[inline(always)]
    pub fn put(&self, position: Position, proved: Bounds, nodes: u64) {
        let (key, known) = (position.key(), self.get(position));
        let effort = u64::from((nodes | 1).ilog2() / 2).min(MAX_EFFORT);
        let entry = key << KEY_SHIFT
            | effort << EFFORT_SHIFT
            | ((known.low.max(proved.low) + MAX_SCORE) as u64) << BOUND_BITS
            | (MAX_SCORE - known.high.min(proved.high)) as u64;

        let [costly, newest] = self.bucket(position);
        let rival = costly.load(Relaxed);
        if rival >> KEY_SHIFT == key {
            costly.store(entry, Relaxed);
        } else {
            let prevails = effort >= rival >> EFFORT_SHIFT & MAX_EFFORT;
            costly.store(if prevails { entry } else { rival }, Relaxed);
            newest.store(if prevails { rival } else { entry }, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_a_race_left_in_both_entries_reads_as_one_of_them() {
        let (table, position) = (Table::new(1), Position::default());
        let [costly, newest] = table.bucket(position);
        table.put(position, Bounds { low: 0, high: 21 }, 1);
        newest.store(costly.load(Relaxed), Relaxed);
        table.put(position, Bounds { low: 1, high: 21 }, 1);
        assert_eq!(table.get(position), Bounds { low: 1, high: 21 });
    }
}
