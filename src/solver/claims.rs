//! The positions that threads are searching now, so that others can start on something else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits;

const INDEX_BITS: u32 = 10;

/// Claims only change the order of work, so one that is lost to a race or a clash does no harm.
pub struct Claims([AtomicU64; 1 << INDEX_BITS]);

impl Claims {
    pub fn new() -> Claims {
        Claims([const { AtomicU64::new(0) }; 1 << INDEX_BITS])
    }

    fn place(&self, key: u64) -> &AtomicU64 {
        &self.0[(bits::hash(key) >> (u64::BITS - INDEX_BITS)) as usize]
    }

    pub fn has(&self, key: u64) -> bool {
        self.place(key).load(Relaxed) == key
    }

    pub fn add(&self, key: u64) {
        self.place(key).store(key, Relaxed);
    }

    pub fn remove(&self, key: u64) {
        self.place(key).store(0, Relaxed);
    }
}
