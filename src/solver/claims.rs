//! The positions that threads are searching now, so that others can start on something else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits;
use super::position::Position;

const INDEX_BITS: u32 = 10;

/// Claims only change the order of work, so one that is lost to a race or a clash does no harm.
pub struct Claims([AtomicU64; 1 << INDEX_BITS]);

impl Claims {
    pub fn new() -> Claims {
        Claims([const { AtomicU64::new(0) }; 1 << INDEX_BITS])
    }

    fn place(&self, position: Position) -> &AtomicU64 {
        &self.0[(bits::hash(position.key()) >> (u64::BITS - INDEX_BITS)) as usize]
    }

    pub fn has(&self, position: Position) -> bool {
        self.place(position).load(Relaxed) == position.key()
    }

    pub fn add(&self, position: Position) {
        self.place(position).store(position.key(), Relaxed);
    }

    pub fn remove(&self, position: Position) {
        self.place(position).store(0, Relaxed);
    }
}
