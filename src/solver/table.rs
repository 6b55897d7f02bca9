//! The transposition table: what earlier searches proved about each position.

use super::position::{MAX_SCORE, Score};

/// The range that a score is known to lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Score,
    pub high: Score,
}

/// Each bucket has one entry that cost the most to prove, and one that is the newest.
///
/// An entry holds its whole key, so positions are never confused, however small the table is:
///
/// ```text
/// | key: 49 bits | effort: 3 | low + 21: 6 | 21 - high: 6 |
/// ```
///
/// No position has the key 0, and zeroed bounds say nothing. So zeroed memory is an empty table,
/// and the system need not supply a page until it is used.
pub struct Table {
    buckets: Vec<[u64; 2]>,
}

const KEY_SHIFT: u32 = 15;
const EFFORT_SHIFT: u32 = 12;
const MAX_EFFORT: u64 = 7;
const BOUND_BITS: u32 = 6;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table {
            buckets: vec![[0; 2]; bytes.div_ceil(size_of::<[u64; 2]>())],
        }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Where to prefetch from, ahead of [`Self::get`].
    #[inline(always)]
    pub fn address(&self, key: u64) -> *const i8 {
        self.buckets.as_ptr().wrapping_add(self.index(key)).cast()
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Bounds {
        let [costly, newest] = self.buckets[self.index(key)];
        let matching =
            |entry: u64| std::hint::select_unpredictable(entry >> KEY_SHIFT == key, entry, 0);
        let entry = matching(costly) | matching(newest);
        Bounds {
            low: (entry >> BOUND_BITS & BOUND_MASK) as Score - MAX_SCORE,
            high: MAX_SCORE - (entry & BOUND_MASK) as Score,
        }
    }

    /// Adds what a search of `nodes` nodes proved to what is known.
    #[inline(always)]
    pub fn put(&mut self, key: u64, proved: Bounds, nodes: u64) {
        let known = self.get(key);
        let effort = u64::from((nodes | 1).ilog2() / 2).min(MAX_EFFORT);
        let entry = key << KEY_SHIFT
            | effort << EFFORT_SHIFT
            | ((known.low.max(proved.low) + MAX_SCORE) as u64) << BOUND_BITS
            | (MAX_SCORE - known.high.min(proved.high)) as u64;

        let index = self.index(key);
        let [costly, newest] = self.buckets[index];
        self.buckets[index] = if costly >> KEY_SHIFT == key {
            [entry, newest]
        } else if effort >= costly >> EFFORT_SHIFT & MAX_EFFORT {
            [entry, costly]
        } else {
            [costly, entry]
        };
    }
}
