//! Work spread over threads, with results in the order of the input.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::lock::lock;

/// The `--threads` option.
#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// Work on this many positions at once, up to 256 [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> NonZeroUsize {
        self.threads
            .and_then(|count| NonZeroUsize::new(count.into()))
            .unwrap_or_else(all_cores)
    }
}

pub fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Passes each item through a worker, and each result to `deliver` once all earlier ones are in.
///
/// Each thread makes its own worker. After `deliver` fails, no more work starts.
pub fn map_in_order<Item, Output: Send, Worker: FnMut(Item) -> Output>(
    threads: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    make_worker: impl Fn() -> Worker + Sync,
    deliver: impl FnMut(Output) -> io::Result<()> + Send,
) -> io::Result<()> {
    let items = Mutex::new(items.fuse().enumerate());
    let outbox = Mutex::new(Outbox {
        deliver,
        next: 0,
        early: BTreeMap::new(),
        status: Ok(()),
    });
    let work = || {
        let mut worker = make_worker();
        while lock(&outbox).status.is_ok() {
            let Some((index, item)) = lock(&items).next() else {
                break;
            };
            let output = worker(item);
            lock(&outbox).post(index, output);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system refuses a thread, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    outbox
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .status
}

struct Outbox<Output, Deliver> {
    deliver: Deliver,
    next: usize,
    early: BTreeMap<usize, Output>,
    status: io::Result<()>,
}

impl<Output, Deliver: FnMut(Output) -> io::Result<()>> Outbox<Output, Deliver> {
    fn post(&mut self, index: usize, output: Output) {
        self.early.insert(index, output);
        while self.status.is_ok()
            && let Some(output) = self.early.remove(&self.next)
        {
            self.status = (self.deliver)(output);
            self.next += 1;
        }
    }
}
