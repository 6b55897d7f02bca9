//! The transposition table: what earlier searches proved about each position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits;
use super::discs::{Discs, MAX_SCORE, Score};
use super::shape::{KEY_BITS, Shape};

/// The range that a score is known to lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Score,
    pub high: Score,
}

/// An entry is one word. It holds the low 49 bits of its key, which on 6x7 is all of it, and its
/// place in the table tells the rest. So positions are never confused, however small the table is,
/// and threads share it without locks: a race can lose a fact, but not make one up.
///
/// ```text
/// | key: 49 bits | effort: 3 | low + 31: 6 | 31 - high: 6 |
/// ```
///
/// Zeroed bounds say nothing, so it does no harm if an empty entry is taken for a key's.
pub struct Table(Vec<CacheLine>);

/// One cache line. The mover's discs choose it, and all the children of a position have the same
/// ones, so looking them all up takes one trip to memory.
#[derive(Default)]
#[repr(align(64))]
struct CacheLine([Bucket; BUCKETS]);

/// The entry that cost the most to prove, and the newest.
type Bucket = [AtomicU64; 2];

const BUCKETS: usize = 4;

const KEY_SHIFT: usize = 64 - KEY_BITS;
const EFFORT_SHIFT: u32 = 12;
const MAX_EFFORT: u64 = 7;
const BOUND_BITS: u32 = 6;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;

impl Table {
    pub fn new(bytes: usize, shape: &Shape) -> Table {
        // Flipping the low bits of a bucket's number must lead to another bucket.
        let high_bits = (shape.stride() * shape.columns()).saturating_sub(KEY_BITS);
        let block = (1_usize << high_bits).div_ceil(BUCKETS);
        let count = bytes.div_ceil(size_of::<CacheLine>());
        let lines = (0..count.next_multiple_of(block)).map(|_| CacheLine::default());
        Table(lines.collect())
    }

    /// The low bits of the key pick a bucket, and the high bits then flip bits of its number. So
    /// keys that have the same low bits never have the same bucket.
    #[inline(always)]
    fn place(&self, discs: Discs, shape: &Shape) -> (usize, usize) {
        let (high, low) = split_key(discs, shape);
        let hash = bits::hash(discs.mover & shape.low_columns);
        let line = ((u128::from(hash) * self.0.len() as u128) >> 64) as usize;
        let bucket = (bits::hash(low) >> 62) as usize;
        (line ^ (high / BUCKETS), bucket ^ (high % BUCKETS))
    }

    #[inline(always)]
    fn bucket(&self, discs: Discs, shape: &Shape) -> &Bucket {
        let (line, bucket) = self.place(discs, shape);
        &self.0[line].0[bucket]
    }

    /// Where to prefetch from, ahead of looking up the children of `discs`.
    #[inline(always)]
    pub fn children_address(&self, discs: Discs, shape: &Shape) -> *const i8 {
        let (line, _) = self.place(discs.passed(), shape);
        self.0.as_ptr().wrapping_add(line).cast()
    }

    #[inline(always)]
    pub fn get(&self, discs: Discs, shape: &Shape) -> Bounds {
        let [costly, newest] = self.bucket(discs, shape);
        let (costly, newest) = (costly.load(Relaxed), newest.load(Relaxed));
        // A race can leave the key in both entries. Either is true, but a mix of their bits is not.
        let is_ours = |entry| entry >> KEY_SHIFT == split_key(discs, shape).1;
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
    pub fn put(&self, discs: Discs, proved: Bounds, nodes: u64, shape: &Shape) {
        let ((_, key), known) = (split_key(discs, shape), self.get(discs, shape));
        let effort = u64::from((nodes | 1).ilog2() / 2).min(MAX_EFFORT);
        let entry = key << KEY_SHIFT
            | effort << EFFORT_SHIFT
            | ((known.low.max(proved.low) + MAX_SCORE) as u64) << BOUND_BITS
            | (MAX_SCORE - known.high.min(proved.high)) as u64;

        let [costly, newest] = self.bucket(discs, shape);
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

/// The bits of a key that an entry has no room for, and those that it holds.
#[inline(always)]
fn split_key(discs: Discs, shape: &Shape) -> (usize, u64) {
    let key = discs.key(shape);
    if shape.stride() * shape.columns() > KEY_BITS {
        ((key >> KEY_BITS) as usize, key % (1 << KEY_BITS))
    } else {
        (0, key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_only_beyond_an_entry_are_not_confused() {
        let shape = &Shape::new(7, 8).unwrap();
        let table = Table::new(1, shape);
        let colorings = |filled: u64| (0..=filled).map(move |own| (own, filled - own));
        let stacks: Vec<_> = (0..=7).flat_map(|top| colorings((1 << top) - 1)).collect();
        // Every way to fill the last two columns, with the others empty.
        for (low, left) in (-20..=0).cycle().zip(&stacks) {
            for (high, right) in (0..20).cycle().zip(&stacks) {
                let (mover, waiter) = (left.0 << 48 | right.0 << 56, left.1 << 48 | right.1 << 56);
                let discs = Discs { mover, waiter };
                let known = table.get(discs, shape);
                assert_eq!((known.low, known.high), (-MAX_SCORE, MAX_SCORE));
                table.put(discs, Bounds { low, high }, 1, shape);
                assert_eq!(table.get(discs, shape), Bounds { low, high });
            }
        }
    }

    #[test]
    fn a_key_that_a_race_left_in_both_entries_reads_as_one_of_them() {
        let shape = &Shape::STANDARD;
        let (table, discs) = (Table::new(1, shape), Discs::default());
        let [costly, newest] = table.bucket(discs, shape);
        table.put(discs, Bounds { low: 0, high: 21 }, 1, shape);
        newest.store(costly.load(Relaxed), Relaxed);
        table.put(discs, Bounds { low: 1, high: 21 }, 1, shape);
        assert_eq!(table.get(discs, shape), Bounds { low: 1, high: 21 });
    }
}
