//! A child process that cannot be trusted to end, to keep quiet or to clean up after itself.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::clock::{Stopwatch, TICK};
use super::facts::FailureKind;
use super::process_group::{Folder, ProcessGroup};
use crate::system::threads::{detach, lock};

const STDERR_TAIL_BYTES: usize = 4000;

/// Lets small writes pile up in the pipe, as waking for each of thousands costs system time.
const READ_PAUSE: Duration = Duration::from_micros(500);

pub enum Ending {
    Exited(ExitStatus),
    Stopped(FailureKind),
}

/// Dropping it kills the process and all that it started.
pub struct Process {
    group: ProcessGroup,
    input: Option<Sender<String>>,
    output: Arc<(Mutex<Output>, Condvar)>,
    output_limit: usize,
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr_tail: Vec<u8>,
    closed_pipes: usize,
    is_abandoned: bool,
}

impl Drop for Process {
    fn drop(&mut self) {
        lock(&self.output.0).is_abandoned = true;
    }
}

impl Process {
    /// `output_limit` is for the bytes of stdout that have not been received yet.
    pub fn start(mut command: Command, folder: Folder, output_limit: usize) -> io::Result<Process> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut process = Process {
            group: ProcessGroup::spawn(&mut command, folder)?,
            input: None,
            output: Arc::default(),
            output_limit,
        };
        let child = &mut process.group.leader;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        if let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes {
            let (sender, texts) = mpsc::channel::<String>();
            process.input = Some(sender);
            // If it has died, its ending says how.
            detach(Box::new(move || {
                texts
                    .iter()
                    .for_each(|it| drop(stdin.write_all(it.as_bytes())))
            }))?;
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

    pub fn send(&self, text: String) {
        self.input
            .iter()
            .for_each(|input| drop(input.send(text.clone())));
    }

    /// Ends its input, and waits for its end.
    pub fn finish(&mut self, timeout: Duration) -> io::Result<Ending> {
        self.input = None;
        Ok(match self.receive(timeout, &mut |_| None)? {
            Err(ending) => ending,
            Ok(_) => unreachable!("no length is ever enough"),
        })
    }

    /// Waits until `length` finds a whole message at the start of stdout and takes it, or until the end.
    pub fn receive(
        &mut self,
        timeout: Duration,
        length: &mut dyn FnMut(&[u8]) -> Option<usize>,
    ) -> io::Result<Result<Vec<u8>, Ending>> {
        let (mut stopwatch, mut status) = (Stopwatch::start(self.group.leader.id()), None);
        loop {
            let mut output = lock(&self.output.0);
            if let Some(length) = length(&output.stdout) {
                return Ok(Ok(output.stdout.drain(..length).collect()));
            }
            let (is_closed, is_late) = (output.closed_pipes == 2, stopwatch.read() > timeout);
            return Ok(Err(match status {
                _ if output.stdout.len() > self.output_limit => {
                    Ending::Stopped(FailureKind::PrintedTooMuch)
                }
                Some(status) if is_closed => Ending::Exited(status),
                Some(_) if is_late => Ending::Stopped(FailureKind::LeftOutputOpen),
                None if is_late => Ending::Stopped(FailureKind::TimedOut(timeout)),
                _ => {
                    // Once the pipes are closed, the end is near and nothing will announce it.
                    drop(
                        self.output
                            .1
                            .wait_timeout(output, if is_closed { TICK / 40 } else { TICK }),
                    );
                    status = self.group.try_wait()?;
                    continue;
                }
            }));
        }
    }

    /// What it has printed and nobody has received, up to the limit.
    pub fn take_stdout(&mut self) -> Vec<u8> {
        let mut stdout = std::mem::take(&mut lock(&self.output.0).stdout);
        stdout.truncate(self.output_limit);
        stdout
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
        let (shared, limit) = (Arc::clone(&self.output), self.output_limit);
        detach(Box::new(move || {
            let mut buffer = [0; 64 * 1024];
            while !lock(&shared.0).is_abandoned {
                if lock(&shared.0).stdout.len() <= limit {
                    let length = pipe.read(&mut buffer).unwrap_or(0);
                    let mut output = lock(&shared.0);
                    keep(&mut output, &buffer[..length]);
                    output.closed_pipes += usize::from(length == 0);
                    shared.1.notify_one();
                    if length == 0 {
                        break;
                    }
                }
                std::thread::sleep(READ_PAUSE);
            }
        }))
    }
}
