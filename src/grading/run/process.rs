//! A child process that cannot be trusted to end, to keep quiet or to clean up after itself.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::clock::{Stopwatch, TICK};
use super::outcome::{Failure, FailureKind};
use super::process_group::{Folder, ProcessGroup};

const STDERR_TAIL_BYTES: usize = 4000;

/// So much of a stopped program's output shows all that there is to see.
pub const KEPT_BYTES: usize = 32 * 1024;

/// Lets small writes pile up in the pipe, as waking for each of thousands costs system time.
pub const PAUSE: Duration = Duration::from_micros(500);

pub enum Exit {
    Status(ExitStatus),
    Stopped(Failure),
}

impl Exit {
    pub fn is_success(&self) -> bool {
        matches!(self, Exit::Status(status) if status.success())
    }
}

/// Dropping it kills the process and all that it started.
pub struct Process {
    pub group: ProcessGroup,
    input: Option<Sender<String>>,
    output: Receiver<Output>,
    stderr_tail: Vec<u8>,
    /// The first line on stderr that tells of something refused.
    pub refusal: Option<String>,
}

enum Output {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Process {
    pub fn start(mut command: Command, folder: Folder) -> io::Result<Process> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command, folder)?;
        let (input, texts) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(0);
        let child = &mut group.leader;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        if let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes {
            thread::Builder::new().spawn(move || {
                for text in texts {
                    // If it has died, its ending says how.
                    let _ = stdin.write_all(text.as_bytes());
                }
            })?;
            forward(stdout, Output::Stdout, sender.clone())?;
            forward(stderr, Output::Stderr, sender)?;
        }
        Ok(Process {
            group,
            input: Some(input),
            output,
            stderr_tail: Vec::new(),
            refusal: None,
        })
    }

    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    pub fn stopwatch(&self, limit: Duration) -> Stopwatch {
        Stopwatch::start(self.group.leader.id(), limit)
    }

    /// Ends its input, and waits for its end. Returns that, and up to `limit` bytes of its stdout.
    pub fn finish(&mut self, timeout: Duration, limit: usize) -> io::Result<(Exit, Vec<u8>)> {
        self.input = None;
        let mut stopwatch = self.stopwatch(timeout);
        let mut stdout = Vec::new();
        while stdout.len() <= limit {
            if let Some(exit) = self.read(&mut stdout, &mut stopwatch)? {
                return Ok((exit, stdout));
            }
            std::thread::sleep(PAUSE);
        }
        Ok((
            Exit::Stopped(Failure::new(FailureKind::Flooded, "")),
            stdout,
        ))
    }

    /// Waits until it can add to `stdout`, or else until the end.
    pub fn read(
        &mut self,
        stdout: &mut Vec<u8>,
        stopwatch: &mut Stopwatch,
    ) -> io::Result<Option<Exit>> {
        loop {
            let received = self.output.recv_timeout(TICK);
            let status = self.group.try_wait()?;
            let is_late = stopwatch.read() > stopwatch.limit;
            match (received, status) {
                (Ok(Output::Stdout(bytes)), _) => {
                    stdout.extend(bytes);
                    if !is_late {
                        return Ok(None);
                    }
                }
                (Ok(Output::Stderr(bytes)), _) => {
                    self.stderr_tail.extend(bytes);
                    if self.refusal.is_none() {
                        let tail = self.stderr_tail();
                        let line = tail
                            .lines()
                            .find(|line| line.ends_with("Permission denied"));
                        self.refusal = line.map(|line| line.chars().take(200).collect());
                    }
                    let excess = self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES);
                    self.stderr_tail.drain(..excess);
                }
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    return Ok(Some(Exit::Status(status)));
                }
                // The pipes are closed, so the end is near and nothing will announce it.
                (Err(RecvTimeoutError::Disconnected), None) => std::thread::sleep(PAUSE),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if is_late {
                let limit = format!("{} s", stopwatch.limit.as_secs_f64());
                return Ok(Some(Exit::Stopped(Failure::new(
                    FailureKind::TimedOut,
                    limit,
                ))));
            }
        }
    }

    /// The end of stderr, without the scratch folder's name, which differs on every run.
    pub fn stderr_tail(&self) -> String {
        let tail = String::from_utf8_lossy(&self.stderr_tail).into_owned();
        tail.replace(&*self.group.folder.join("").to_string_lossy(), "")
    }
}

/// A pipe may block for ever, so it gets a thread that nobody waits for.
fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Output,
    sender: SyncSender<Output>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 64 * 1024];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}
