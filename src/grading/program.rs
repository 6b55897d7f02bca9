//! Running a student's program once, whatever it does.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::system::process::ProcessGroup;

/// How much more than the expected output a program may print.
pub const EXTRA_OUTPUT_KIB: usize = 256;
const STDERR_TAIL_BYTES: usize = 2000;
const POLL: Duration = Duration::from_millis(1);

pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
}

pub struct Run {
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
    pub ending: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    PrintedTooMuch,
    /// It ended, but a process outside its group kept the output open until the timeout.
    LeftOutputOpen,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Program {
    /// Fails only if the program cannot be started or watched.
    pub fn run(&self, input: String, expected_bytes: usize) -> io::Result<Run> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).env("PYTHONUNBUFFERED", "1");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)?;

        // Any of the pipes may block for ever, so each gets a thread that nobody waits for.
        let (sender, chunks) = mpsc::sync_channel(8);
        let stdin = group.leader.stdin.take();
        let feed = move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes()));
        thread::Builder::new().spawn(feed)?;
        forward(group.leader.stdout.take(), Chunk::Stdout, sender.clone())?;
        forward(group.leader.stderr.take(), Chunk::Stderr, sender)?;
        self.watch(group, &chunks, expected_bytes + EXTRA_OUTPUT_KIB * 1024)
    }

    fn watch(
        &self,
        mut group: ProcessGroup,
        chunks: &Receiver<Chunk>,
        limit: usize,
    ) -> io::Result<Run> {
        let start = Instant::now();
        let (mut stdout, mut stderr_tail) = (Vec::new(), Vec::new());
        let ending = loop {
            match (chunks.recv_timeout(POLL), group.try_wait()?) {
                (Ok(Chunk::Stdout(bytes)), _) => stdout.extend(bytes),
                (Ok(Chunk::Stderr(bytes)), _) => {
                    stderr_tail.extend(bytes);
                    stderr_tail.drain(..stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
                }
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    break Ending::Exited(status);
                }
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if stdout.len() > limit {
                stdout.truncate(limit);
                break Ending::PrintedTooMuch;
            }
            if start.elapsed() > self.timeout {
                break group
                    .try_wait()?
                    .map_or(Ending::TimedOut(self.timeout), |_| Ending::LeftOutputOpen);
            }
        };
        Ok(Run {
            stdout,
            stderr_tail,
            ending,
        })
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(())
}
