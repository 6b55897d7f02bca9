//! A child process that cannot be trusted to end, to keep quiet or to clean up after itself.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::clock::{Stopwatch, TICK};
use super::outcome::{Failure, FailureKind};
use super::process_group::ProcessGroup;

const STDERR_TAIL_BYTES: usize = 4000;

/// So much of a stopped program's output shows all that there is to see.
pub const KEPT_BYTES: usize = 32 * 1024;

/// Lets small writes pile up in the pipe, as waking for each of thousands costs system time.
pub const PAUSE: Duration = Duration::from_micros(500);

/// How a process ended, or why it must be stopped.
pub type Exit = Result<ExitStatus, Failure>;

/// Dropping it kills the process and all that it started.
pub struct Process {
    group: ProcessGroup,
    folder: PathBuf,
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
    pub fn start(mut command: Command, folder: PathBuf) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(Stdio::piped()).env("PWD", &folder);
        let mut group = ProcessGroup::spawn(command.current_dir(&folder))?;
        let (input, texts) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(0);
        let child = &mut group.leader;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        if let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes {
            // If it has died, its ending says how.
            let write = move |text: String| drop(stdin.write_all(text.as_bytes()));
            thread::Builder::new().spawn(|| texts.into_iter().for_each(write))?;
            forward(stdout, Output::Stdout, sender.clone())?;
            forward(stderr, Output::Stderr, sender)?;
        }
        Ok(Process {
            group,
            folder,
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
        let (mut stopwatch, mut stdout) = (self.stopwatch(timeout), Vec::new());
        while stdout.len() <= limit {
            if let Some(exit) = self.read(&mut stdout, &mut stopwatch)? {
                return Ok((exit, stdout));
            }
            thread::sleep(PAUSE);
        }
        Ok((Err(Failure::new(FailureKind::Flooded, "")), stdout))
    }

    /// Waits until it can add to `stdout`, or else until the end.
    pub fn read(&mut self, stdout: &mut Vec<u8>, time: &mut Stopwatch) -> io::Result<Option<Exit>> {
        let length = stdout.len();
        while stdout.len() == length {
            match (self.output.recv_timeout(TICK), self.group.try_wait()?) {
                (Ok(Output::Stdout(bytes)), _) => stdout.extend(bytes),
                (Ok(Output::Stderr(bytes)), _) => self.add_to_stderr(bytes),
                (Err(RecvTimeoutError::Disconnected), Some(status)) => return Ok(Some(Ok(status))),
                // The pipes are closed, so the end is near and nothing will announce it.
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(PAUSE),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if time.read() > time.limit {
                let limit = format!("{} s", time.limit.as_secs_f64());
                return Ok(Some(Err(Failure::new(FailureKind::TimedOut, limit))));
            }
        }
        Ok(None)
    }

    fn add_to_stderr(&mut self, bytes: Vec<u8>) {
        self.stderr_tail.extend(bytes);
        let lines = self.stderr().into_iter();
        let mut refusals = lines.filter(|line| line.ends_with("Permission denied"));
        self.refusal = self.refusal.take().or(refusals.next());
        let excess = self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES);
        self.stderr_tail.drain(..excess);
    }

    /// The starts of its last lines, without the scratch folder's name, which differs on every run.
    pub fn stderr(&self) -> Vec<String> {
        let tail = String::from_utf8_lossy(&self.stderr_tail);
        let tail = tail.replace(&*self.folder.join("").to_string_lossy(), "");
        let start = |line: &str| line.chars().take(400).collect();
        tail.trim_end().lines().map(start).collect()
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
