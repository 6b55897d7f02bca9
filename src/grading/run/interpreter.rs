//! One Python that runs the harness, and the reading of what it sends. `harness/wire.py` is the other end.

use std::io;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::clock::Stopwatch;
use super::outcome::{Failure, FailureKind, Outcome, Place, readable};
use super::process::{Exit, KEPT_BYTES, PAUSE, Process};
use super::python::{Python, START_TIME};
use super::scratch::Scratch;
use super::stand_ins::StandIn;
use super::submission::Submission;
use crate::grading::cases::call::Function;
use crate::grading::cases::convention::Returned;

/// On stdout, this comes before each message. All else is what the student's code has printed.
const MARK: &[u8] = b"\0connect4\0";

/// A game that prints its board at each call of `check_disc` needs a tenth of this.
const OUTPUT_LIMIT_MIB: usize = 4;

#[derive(Deserialize)]
enum Message {
    /// The survey is about to run this top-level statement.
    Loading(usize),
    Ask,
    /// The line that is running, in case the job has to be stopped.
    At(Place),
    /// A stand-in has been given this board.
    NeedsAnswers(Function, Value),
    Corrected(Function),
    BadStatus(Value),
    Failed(Failure),
    Done(Returned),
    /// The worker has ended, with this status or the negative of a signal.
    Exited(i32),
}

pub struct Interpreter {
    pub process: Process,
    pub copy: Scratch,
    /// What has come from stdout, and how much of it has been used.
    stdout: Vec<u8>,
    used: usize,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Idle,
    Working,
    /// It has ended, or must be killed.
    Lost,
}

impl Interpreter {
    /// A failure is no fault of the student's.
    pub fn start(python: &Python, submission: &Submission) -> io::Result<Interpreter> {
        let (process, copy) = python.start(submission)?;
        let mut interpreter = Interpreter {
            process,
            copy,
            stdout: Vec::new(),
            used: 0,
            state: State::Idle,
        };
        if interpreter.next(&[], START_TIME)?.0.failure.is_some() {
            let cause = interpreter.process.stderr().pop().unwrap_or_default();
            return Err(io::Error::other(format!("Python did not start: {cause}")));
        }
        Ok(interpreter)
    }

    pub fn send(&mut self, json: &Value) {
        self.process.send(format!("{json}\n"));
        self.state = State::Working;
    }

    /// What comes of the next job within this much time, and how long it took.
    pub fn next(&mut self, helps: &[StandIn], limit: Duration) -> io::Result<(Outcome, Duration)> {
        // A stand-in waits for each of our answers.
        let pause = PAUSE * u32::from(helps.is_empty());
        let stopwatch = &mut self.process.stopwatch(limit);
        let (mut outcome, mut asks, mut place) = (Outcome::default(), Vec::new(), None);
        let end = loop {
            match self.receive(&mut outcome.output, stopwatch, pause)? {
                Ok(Message::Loading(statement)) => outcome.loading = Some(statement),
                Ok(Message::Ask) => asks.push(outcome.output.len()),
                Ok(Message::At(line)) => place = line,
                Ok(Message::NeedsAnswers(function, board)) => {
                    let stand_in = helps.iter().find(|help| help.function == function);
                    self.send(&stand_in.map_or(Value::Null, |help| help.answers(&board)));
                }
                Ok(Message::Corrected(name)) => outcome.corrections.push((asks.len(), name)),
                Ok(Message::BadStatus(code)) => outcome.bad_status = Some(format!("exit({code})")),
                Ok(Message::Failed(failure)) => drop(outcome.failure.get_or_insert(failure)),
                Ok(Message::Done(returned)) => {
                    (outcome.loading, outcome.returned) = (None, returned);
                    break None;
                }
                Ok(Message::Exited(status)) => {
                    self.state = State::Idle;
                    break death(&outcome, status);
                }
                Err(exit) => {
                    self.state = State::Lost;
                    break match exit {
                        Ok(status) => death(&outcome, status.code().unwrap_or(-1)),
                        Err(failure) => Some(Failure { place, ..failure }),
                    };
                }
            }
        };
        (outcome.failure, outcome.asks) = (outcome.failure.or(end), Some(asks));
        Ok((outcome, stopwatch.read()))
    }

    /// The next message. What is printed before it is added to `output`.
    fn receive(
        &mut self,
        output: &mut String,
        stopwatch: &mut Stopwatch,
        pause: Duration,
    ) -> io::Result<Result<Message, Exit>> {
        let (mut exit, mut searched) = (None, 0);
        loop {
            let unused = &self.stdout[self.used..];
            let mark = (searched..unused.len())
                .find(|&at| unused[at] == 0 && unused[at..].starts_with(MARK));
            let (printed, rest) = unused.split_at(mark.unwrap_or(unused.len()));
            searched = printed.len().saturating_sub(MARK.len());
            if output.len() + printed.len() > OUTPUT_LIMIT_MIB << 20 {
                let limit = format!("{OUTPUT_LIMIT_MIB} MiB");
                exit = Some(Err(Failure::new(FailureKind::Flooded, limit)));
            }
            if let Some(exit) = exit {
                *output += &readable(&printed[..printed.len().min(KEPT_BYTES)]);
                return Ok(Err(exit));
            }
            if let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
                *output += &readable(printed);
                let message = serde_json::from_slice(&rest[MARK.len()..end]);
                self.used += printed.len() + end + 1;
                let garbled = Failure::new(FailureKind::Died, "output that the grader cannot read");
                return Ok(message.or(Err(Err(garbled))));
            }
            self.stdout.drain(..std::mem::take(&mut self.used));
            std::thread::sleep(pause);
            exit = self.process.read(&mut self.stdout, stopwatch)?;
        }
    }
}

/// A game may end its process, as by `os._exit`. Any other such end is a failure.
fn death(outcome: &Outcome, status: i32) -> Option<Failure> {
    let message = format!("the death of Python (status {status})");
    (status < 0 || outcome.output.is_empty()).then(|| Failure::new(FailureKind::Died, message))
}
