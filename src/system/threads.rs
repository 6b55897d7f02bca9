//! Work spread over threads, with results in the order of the input.

use std::collections::VecDeque;
use std::hint::black_box;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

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
        let wanted = self
            .threads
            .and_then(|count| NonZeroUsize::new(count.into()));
        wanted.map_or_else(all_cores, affordable)
    }
}

pub fn all_cores() -> NonZeroUsize {
    affordable(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
}

/// As many of the `wanted` threads as a memory limit leaves room for.
///
/// Starting threads until one is refused would leave nothing for the next allocation, which aborts.
fn affordable(wanted: NonZeroUsize) -> NonZeroUsize {
    let fits = |threads: usize| {
        let mut room = Vec::<u8>::new();
        let reserved = room.try_reserve_exact(threads.saturating_mul(THREAD_BYTES));
        // An allocation that nothing uses could be optimised away.
        black_box(room);
        reserved.is_ok()
    };
    let most = (2..=wanted.get()).rev().find(|&threads| fits(threads));
    most.and_then(NonZeroUsize::new)
        .unwrap_or(NonZeroUsize::MIN)
}

/// Locks a mutex. A panic in another thread surfaces when that thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread that nobody waits for.
pub fn detach(work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Runs `work` on each of the threads, this one included, and waits for them all.
fn on_each(threads: NonZeroUsize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system refuses a thread, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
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
        early: VecDeque::new(),
        status: Ok(()),
    });
    let backlog_moved = Condvar::new();
    let may_go_on = || {
        let outbox = backlog_moved.wait_while(lock(&outbox), |outbox| outbox.is_full());
        outbox.is_ok_and(|outbox| outbox.status.is_ok())
    };
    let work = || {
        let mut worker = make_worker();
        while may_go_on() {
            let Some((index, item)) = lock(&items).next() else {
                break;
            };
            let output = worker(item);
            let mut outbox = lock(&outbox);
            if outbox.is_full() {
                backlog_moved.notify_all();
            }
            outbox.post(index, output);
        }
    };
    on_each(threads, &work);
    outbox
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .status
}

struct Outbox<Output, Deliver> {
    deliver: Deliver,
    next: usize,
    /// The results from `next` on, with gaps for those that are not finished.
    early: VecDeque<Option<Output>>,
    status: io::Result<()>,
}

impl<Output, Deliver: FnMut(Output) -> io::Result<()>> Outbox<Output, Deliver> {
    fn is_full(&self) -> bool {
        self.status.is_ok() && self.early.len() > BACKLOG
    }

    fn post(&mut self, index: usize, output: Output) {
        let place = index - self.next;
        while self.early.len() <= place {
            self.early.push_back(None);
        }
        self.early[place] = Some(output);
        while self.status.is_ok() {
            let Some(output) = self.early.front_mut().and_then(Option::take) else {
                break;
            };
            self.early.pop_front();
            self.status = (self.deliver)(output);
            self.next += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Runs numbers through three threads, and holds up the first until the backlog is full.
    /// Returns how many were started. `deliver` also learns how many had been by then.
    fn run_behind_a_slow_item(
        count: usize,
        deliver: &mut (dyn FnMut(usize, usize) -> io::Result<()> + Send),
    ) -> usize {
        let started = AtomicUsize::new(0);
        let work = |number| {
            started.fetch_add(1, SeqCst);
            while number == 0 && started.load(SeqCst) <= BACKLOG {
                thread::yield_now();
            }
            number
        };
        let threads = NonZeroUsize::new(3).unwrap();
        let _ = map_in_order(
            threads,
            0..count,
            || work,
            |number| deliver(number, started.load(SeqCst)),
        );
        started.into_inner()
    }

    #[test]
    fn work_keeps_its_order_and_runs_only_so_far_ahead() {
        let mut delivered = Vec::new();
        run_behind_a_slow_item(5 * BACKLOG, &mut |number, started| {
            delivered.push((number, started <= number + BACKLOG + 4));
            Ok(())
        });
        assert!(
            delivered
                .into_iter()
                .eq((0..5 * BACKLOG).map(|number| (number, true)))
        );
    }

    #[test]
    fn a_failed_delivery_ends_the_threads_that_wait() {
        let started =
            run_behind_a_slow_item(usize::MAX, &mut |_, _| Err(io::Error::other("closed")));
        assert!(started <= BACKLOG + 4);
    }
}
