//! A child process that cannot be trusted to end, to keep quiet or to clean up after itself.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use super::process_group::{Place, ProcessGroup};
use crate::system::lock::lock;
use crate::system::threads::detach;

const STDERR_TAIL_BYTES: usize = 4000;
const TICK: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    /// With its exit status or signal, in words.
    Crash(String),
    TimedOut(Duration),
    PrintedTooMuch,
    /// It ended, but a process outside its group kept the output open until the timeout.
    LeftOutputOpen,
}

impl Ending {
    pub fn was_stopped(&self) -> bool {
        !matches!(self, Ending::Success | Ending::Crash(_))
    }
}

pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr_tail: String,
    pub ending: Ending,
}

/// Dropping it kills the process and all that it started.
pub struct Process {
    group: ProcessGroup,
    output: Arc<(Mutex<Output>, Condvar)>,
    output_limit: usize,
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr_tail: Vec<u8>,
    closed_pipes: usize,
}

impl Process {
    /// `output_limit` is for the bytes of stdout that have not been received yet.
    pub fn start(mut command: Command, place: Place, output_limit: usize) -> io::Result<Process> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = Process {
            group: ProcessGroup::spawn(&mut command, place)?,
            output: Arc::default(),
            output_limit,
        };
        let child = &mut process.group.leader;
        if let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) {
            process.collect(Box::new(stdout), |output, bytes| {
                output.stdout.extend(bytes)
            })?;
            process.collect(Box::new(stderr), |Output { stderr_tail, .. }, bytes| {
                stderr_tail.extend(bytes);
                stderr_tail.drain(..stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
            })?;
        }
        Ok(process)
    }

    /// Feeds it all of `input`, and waits for its end.
    pub fn finish(mut self, input: String, timeout: Duration) -> io::Result<Run> {
        if let Some(mut stdin) = self.group.leader.stdin.take() {
            detach(Box::new(move || drop(stdin.write_all(input.as_bytes()))))?;
        }
        let ending = self.wait(timeout, |_| false)?.unwrap_or(Ending::Success);
        let mut stdout = std::mem::take(&mut lock(&self.output.0).stdout);
        stdout.truncate(self.output_limit);
        Ok(Run {
            stdout,
            stderr_tail: self.stderr_tail(),
            ending,
        })
    }

    /// Sends a line that is short enough for the pipe to hold.
    pub fn send(&mut self, line: &str) {
        if let Some(stdin) = &mut self.group.leader.stdin {
            // If it has died, `receive` says how.
            let _ = stdin.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// The next line, or why none will come.
    pub fn receive(&mut self, timeout: Duration) -> io::Result<Result<Vec<u8>, Ending>> {
        let ending = self.wait(timeout, |stdout| stdout.ends_with(b"\n"))?;
        Ok(ending.map_or_else(|| Ok(std::mem::take(&mut lock(&self.output.0).stdout)), Err))
    }

    /// The end of stderr, without the scratch folder's name, which differs on every run.
    pub fn stderr_tail(&self) -> String {
        let tail = String::from_utf8_lossy(&lock(&self.output.0).stderr_tail).into_owned();
        match self.group.scratch_folder() {
            Some(folder) => tail.replace(&*folder.join("").to_string_lossy(), ""),
            None => tail,
        }
    }

    /// A pipe may block for ever, so it gets a thread that nobody waits for.
    fn collect(
        &self,
        mut pipe: Box<dyn Read + Send>,
        keep: fn(&mut Output, &[u8]),
    ) -> io::Result<()> {
        let (shared, limit) = (Arc::downgrade(&self.output), self.output_limit);
        detach(Box::new(move || {
            let mut buffer = [0; 16 * 1024];
            loop {
                let length = pipe.read(&mut buffer).unwrap_or(0);
                let Some(shared) = shared.upgrade() else {
                    break;
                };
                let mut output = lock(&shared.0);
                keep(&mut output, &buffer[..length]);
                output.closed_pipes += usize::from(length == 0);
                shared.1.notify_one();
                if length == 0 || output.stdout.len() > limit {
                    break;
                }
            }
        }))
    }

    /// How the process ends, or `None` if its stdout `is_enough` before that.
    fn wait(
        &mut self,
        timeout: Duration,
        is_enough: fn(&[u8]) -> bool,
    ) -> io::Result<Option<Ending>> {
        let mut waited = Duration::ZERO;
        loop {
            let (start, status) = (Instant::now(), self.group.try_wait()?);
            let output = lock(&self.output.0);
            let is_closed = output.closed_pipes == 2;
            match status {
                _ if output.stdout.len() > self.output_limit => {
                    return Ok(Some(Ending::PrintedTooMuch));
                }
                _ if is_enough(&output.stdout) => return Ok(None),
                Some(status) if is_closed && status.success() => return Ok(Some(Ending::Success)),
                Some(status) if is_closed => return Ok(Some(Ending::Crash(status.to_string()))),
                Some(_) if waited > timeout => return Ok(Some(Ending::LeftOutputOpen)),
                None if waited > timeout => return Ok(Some(Ending::TimedOut(timeout))),
                _ => {}
            }
            // Once the pipes are closed, the end is near and nothing will announce it.
            let pause = if is_closed { TICK / 40 } else { TICK };
            drop(self.output.1.wait_timeout(output, pause));
            // A long gap means that we were suspended, as by Ctrl-Z, which is not the child's fault.
            waited += start.elapsed().min(4 * TICK);
        }
    }
}
