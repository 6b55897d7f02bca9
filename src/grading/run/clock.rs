//! A stopwatch that counts only a process's own time.

use std::time::{Duration, Instant};

/// How often the stopwatch must be read. A much longer gap means that we were suspended, as by Ctrl-Z.
pub const TICK: Duration = Duration::from_millis(20);

pub struct Stopwatch {
    pub limit: Duration,
    process: u32,
    last_read: Instant,
    passed: Duration,
    /// How long the process had waited for a core when we began to count. Asking the system is
    /// slow, so it is not read until a reply has taken a tick.
    queued_at_start: Option<Duration>,
}

impl Stopwatch {
    pub fn start(process: u32, limit: Duration) -> Stopwatch {
        Stopwatch {
            limit,
            process,
            last_read: Instant::now(),
            passed: Duration::ZERO,
            queued_at_start: None,
        }
    }

    /// The time that the process has worked or slept, without that which it has waited for a core.
    pub fn read(&mut self) -> Duration {
        let last_read = std::mem::replace(&mut self.last_read, Instant::now());
        self.passed += (self.last_read - last_read).min(4 * TICK);
        if self.passed < TICK {
            return self.passed;
        }
        let queued = time_queued(self.process).unwrap_or_default();
        let start = *self.queued_at_start.get_or_insert(queued);
        self.passed.saturating_sub(queued.saturating_sub(start))
    }
}

/// The harness waits while its child does the work, so a child's figure counts if there is one.
#[cfg(target_os = "linux")]
fn time_queued(process: u32) -> Option<Duration> {
    use std::fs::read_to_string;

    let children = read_to_string(format!("/proc/{process}/task/{process}/children")).ok();
    let child = children.and_then(|numbers| numbers.split(' ').next()?.parse().ok());
    let figures = read_to_string(format!("/proc/{}/schedstat", child.unwrap_or(process))).ok()?;
    let nanoseconds = figures.split(' ').nth(1)?.parse().ok()?;
    Some(Duration::from_nanos(nanoseconds))
}

#[cfg(not(target_os = "linux"))]
fn time_queued(_process: u32) -> Option<Duration> {
    None
}
