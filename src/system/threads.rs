//! Work spread over threads, with results in the order of the input.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::{io, iter};

/// How many finished results may wait behind a slow one before work pauses.
const BACKLOG: usize = 4096;

/// Address space to allow for each thread: its stacks, its share of a table, and above all the
/// 64 MiB arena that glibc reserves for it.
const THREAD_BYTES: usize = 96 << 20;

/// The `--threads` option.
#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// Use this many threads, up to 256 [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> NonZeroUsize {
        let wanted = match self.threads {
            Some(count) => count.into(),
            None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        };
        let most = (2..=wanted).rev().find(|&count| has_room_for(count));
        most.and_then(NonZeroUsize::new)
            .unwrap_or(NonZeroUsize::MIN)
    }
}

/// Under a memory limit, starting threads until one is refused would leave nothing for the next
/// allocation, which aborts.
fn has_room_for(threads: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(threads.saturating_mul(THREAD_BYTES));
    // An allocation that nothing uses could be optimised away.
    black_box(room);
    reserved.is_ok()
}

/// Locks a mutex. A panic in another thread surfaces when that thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes each item through a worker, and each result to `deliver` once all earlier ones are in.
///
/// Each thread makes its own worker. After `deliver` fails, no more work starts.
pub fn map_in_order<Item, Output: Send, Worker: FnMut(Item) -> Output>(
    threads: NonZeroUsize,
    items: impl Iterator<Item = Item> + Send,
    make_worker: impl Fn() -> Worker + Sync,
    mut deliver: impl FnMut(Output) -> io::Result<()>,
) -> io::Result<()> {
    if threads.get() == 1 {
        return items.map(make_worker()).try_for_each(deliver);
    }
    // Each item gets a channel for its result, and those queue up in the order of the items.
    let items = Mutex::new(items.fuse());
    let (queue, results) = mpsc::sync_channel(BACKLOG);
    let next_item = |queue: &SyncSender<_>| {
        let mut items = lock(&items);
        let item = items.next()?;
        let (sender, result) = mpsc::sync_channel(1);
        queue.send(result).ok()?;
        Some((item, sender))
    };
    let work = |queue| {
        let mut worker = make_worker();
        while let Some((item, sender)) = next_item(&queue) {
            let _ = sender.send(worker(item));
        }
    };
    thread::scope(|scope| {
        for (index, queue) in iter::repeat_n(queue, threads.get()).enumerate() {
            let started = thread::Builder::new().spawn_scoped(scope, || work(queue));
            // If the system refuses a later thread, the others take its share.
            if index == 0 {
                started?;
            }
        }
        let mut outputs = results.into_iter().map_while(|result| result.recv().ok());
        outputs.try_for_each(&mut deliver)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn work_keeps_its_order_runs_only_so_far_ahead_and_ends_at_a_failure() {
        let (started, mut delivered) = (AtomicUsize::new(0), 0);
        let work = |number| {
            started.fetch_add(1, SeqCst);
            // The first is held up until the backlog is full.
            while number == 0 && started.load(SeqCst) <= BACKLOG {
                thread::yield_now();
            }
            number
        };
        let deliver = |number| {
            assert_eq!(number, delivered);
            assert!(started.load(SeqCst) <= number + BACKLOG + 1);
            delivered += 1;
            if delivered == 3 * BACKLOG {
                return Err(io::Error::other("closed"));
            }
            Ok(())
        };
        let threads = NonZeroUsize::new(3).unwrap();
        assert!(map_in_order(threads, 0.., || work, deliver).is_err());
        assert_eq!(delivered, 3 * BACKLOG);
    }
}
