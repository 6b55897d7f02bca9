//! A child process that cannot be trusted to end, to keep quiet or to clean up after itself.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use subprocess::{Communicator, Exec, Job, Redirection};

use super::lock::lock;
use super::scratch::{Scratch, Template};

const STDERR_TAIL_BYTES: usize = 4000;
/// The limits are checked this often, in time and in output.
const TICK: Duration = Duration::from_millis(20);
const READ_BYTES: usize = 64 * 1024;

/// The leader and the scratch folder of each process group that is still in use.
static LIVE: Mutex<Vec<(u32, Option<PathBuf>)>> = Mutex::new(Vec::new());

/// The working folder of a process.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Here,
    CopyOf(&'a Template),
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    /// With its exit code or signal, in words.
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
    stdin: Option<File>,
    pipes: Communicator,
    job: Job,
    stderr_tail: Vec<u8>,
    scratch: Option<Scratch>,
}

impl Process {
    /// Feeds `input` to the command, and waits for its end.
    pub fn run(command: Exec, place: Place, input: String, limits: Limits) -> io::Result<Run> {
        let mut process = Process::spawn(command.stdin(input), place, |_| None)?;
        let mut stdout = Output::until(None);
        let ending = process.watch(&mut stdout, limits)?;
        Ok(Run {
            stdout: stdout.bytes,
            stderr_tail: process.stderr_tail(),
            ending: ending.unwrap_or(Ending::Success),
        })
    }

    /// Starts a command that talks a line at a time.
    pub fn start(command: Exec, place: Place) -> io::Result<Process> {
        let command = command.stdin(Redirection::Pipe);
        Process::spawn(command, place, |job| job.stdin.take())
    }

    /// Sends a line that is short enough for the pipe to hold.
    pub fn send(&mut self, line: &str) {
        if let Some(stdin) = &mut self.stdin {
            // If it has died, `receive` says how.
            let _ = stdin.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// The next line, or why none will come.
    pub fn receive(&mut self, limits: Limits) -> io::Result<Result<Vec<u8>, Ending>> {
        let mut line = Output::until(Some(b'\n'));
        let ending = self.watch(&mut line, limits)?;
        Ok(ending.map_or(Ok(line.bytes), Err))
    }

    /// The end of stderr, without the scratch folder's name, which differs on every run.
    pub fn stderr_tail(&self) -> String {
        let tail = String::from_utf8_lossy(&self.stderr_tail);
        match &self.scratch {
            Some(scratch) => tail.replace(&*scratch.folder().join("").to_string_lossy(), ""),
            None => tail.into_owned(),
        }
    }

    fn spawn(
        command: Exec,
        place: Place,
        keep_stdin: fn(&mut Job) -> Option<File>,
    ) -> io::Result<Process> {
        // Under the lock, Ctrl-C can miss neither the folder nor the process.
        let mut live = lock(&LIVE);
        let mut command = command.stdout(Redirection::Pipe).stderr(Redirection::Pipe);
        let mut scratch = None;
        if let Place::CopyOf(template) = place {
            command = command.cwd(scratch.insert(template.copy()?).folder());
        }
        #[cfg(unix)]
        let command = subprocess::ExecExt::setpgid(command);
        let mut job = command.start()?;
        let stdin = keep_stdin(&mut job);
        let pipes = job.communicate()?.limit_time(TICK).limit_size(READ_BYTES);
        live.push((job.pid(), scratch.as_ref().map(|it| it.root().to_owned())));
        Ok(Process {
            stdin,
            pipes,
            job,
            stderr_tail: Vec::new(),
            scratch,
        })
    }

    /// Reads until the process ends, or until `stdout` is complete, which gives `None`.
    fn watch(&mut self, stdout: &mut Output, limits: Limits) -> io::Result<Option<Ending>> {
        let mut waited = Duration::ZERO;
        loop {
            let (start, before) = (Instant::now(), stdout.bytes.len() + self.stderr_tail.len());
            let closed = match self.pipes.read_to(&mut *stdout, &mut self.stderr_tail) {
                Ok(()) => stdout.bytes.len() + self.stderr_tail.len() < before + READ_BYTES,
                Err(error) if error.kind() == ErrorKind::TimedOut => false,
                Err(error) => return Err(error),
            };
            let excess = self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES);
            self.stderr_tail.drain(..excess);
            if stdout.is_complete() {
                return Ok(None);
            }
            if stdout.bytes.len() > limits.output_bytes {
                stdout.bytes.truncate(limits.output_bytes);
                return Ok(Some(Ending::PrintedTooMuch));
            }

            let patience = if closed { TICK } else { Duration::ZERO };
            let status = self.job.wait_timeout(patience)?;
            match status {
                Some(status) if closed && status.success() => return Ok(Some(Ending::Success)),
                Some(status) if closed => return Ok(Some(Ending::Crash(status.to_string()))),
                // What it left behind must let go of the pipes.
                Some(_) => self.kill_group(),
                None => {}
            }
            if waited > limits.time {
                let ending =
                    status.map_or(Ending::TimedOut(limits.time), |_| Ending::LeftOutputOpen);
                return Ok(Some(ending));
            }
            // A long gap means that we were suspended, as by Ctrl-Z, which is not the child's fault.
            waited += start.elapsed().min(4 * TICK);
        }
    }

    fn kill_group(&self) {
        // Only on Unix does a group outlast its leader. Elsewhere the number may be another's by now.
        if cfg!(unix) || self.job.poll().is_none() {
            kill_group(self.job.pid());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
        // The leader may have moved itself to another group.
        let _ = self.job.kill();
        let _ = self.job.wait();
        self.scratch = None;
        lock(&LIVE).retain(|(leader, _)| *leader != self.job.pid());
    }
}

/// Ends every process, for a program that is about to end. It keeps the lock, so no more can start.
pub fn kill_all() {
    let live = lock(&LIVE);
    for (leader, _) in live.iter() {
        kill_group(*leader);
    }
    for folder in live.iter().flat_map(|(_, folder)| folder) {
        let _ = fs::remove_dir_all(folder);
    }
    std::mem::forget(live);
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let _ = std::process::Command::new("taskkill")
        .args(["/F", "/T", "/PID", &leader.to_string()])
        .output();
}

/// Collects stdout, and cuts the wait short once it ends with `last`.
struct Output {
    bytes: Vec<u8>,
    last: Option<u8>,
}

impl Output {
    fn until(last: Option<u8>) -> Output {
        let bytes = Vec::new();
        Output { bytes, last }
    }

    fn is_complete(&self) -> bool {
        self.last.is_some() && self.bytes.last() == self.last.as_ref()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.is_complete() {
            return Err(ErrorKind::TimedOut.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
