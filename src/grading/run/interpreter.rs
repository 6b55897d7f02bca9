//! One Python that runs the harness, and the reading of what it sends.

use std::io;
use std::time::Duration;

use serde_json::Value;

use super::clock::Stopwatch;
use super::process::{Exit, PAUSE, Process};
use super::program::KEPT_BYTES;
use super::protocol::{MARK, Message};
use super::python::{Python, START_TIME};
use super::stand_ins::StandIn;
use super::submission::Submission;
use super::trial::{Failure, FailureKind, Trial, readable};

pub struct Interpreter<'a> {
    pub process: Process,
    submission: &'a Submission,
    /// What has come from stdout, and how much of it has been used.
    stdout: Vec<u8>,
    used: usize,
    pub state: State,
    /// The top-level statement that the survey is running.
    pub loading: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// There is no worker, so the next request gets a new one.
    Fresh,
    /// A worker has had a request.
    Used,
    /// It has ended, or must be killed.
    Lost,
}

impl<'a> Interpreter<'a> {
    /// The interpreter, or why the file does not compile.
    pub fn start(
        python: &Python,
        submission: &'a Submission,
    ) -> io::Result<Result<Interpreter<'a>, Failure>> {
        let no_start = |cause: &str| io::Error::other(format!("Python did not start: {cause}"));
        let process = python.start(submission);
        let mut interpreter = Interpreter {
            process: process.map_err(|error| no_start(&error.to_string()))?,
            submission,
            stdout: Vec::new(),
            used: 0,
            state: State::Fresh,
            loading: None,
        };
        // Compiling the file is its first job.
        let failure = interpreter.next_trial(&[], START_TIME, KEPT_BYTES)?.failure;
        match failure {
            None => Ok(Ok(interpreter)),
            Some(failure) if failure.kind == FailureKind::Syntax => Ok(Err(failure)),
            // None of the student's code has run yet, so this must not be graded.
            Some(_) => {
                let stderr = interpreter.process.stderr_tail();
                let cause = stderr.trim().lines().last();
                Err(no_start(cause.unwrap_or("it says nothing")))
            }
        }
    }

    pub fn has_clean_folder(&self) -> bool {
        self.process
            .group
            .scratch()
            .is_some_and(|it| it.is_untouched())
    }

    pub fn send(&mut self, json: &Value) {
        self.process.send(format!("{json}\n"));
        self.state = State::Used;
    }

    /// What comes of the next job, within these limits on its time and its output.
    pub fn next_trial(
        &mut self,
        stand_ins: &[StandIn],
        time: Duration,
        bytes: usize,
    ) -> io::Result<Trial> {
        // A stand-in waits for each of our answers.
        let pause = PAUSE * u32::from(stand_ins.is_empty());
        let stopwatch = &mut self.process.stopwatch(time);
        let mut trial = Trial::default();
        let exit = loop {
            match self.receive(&mut trial.output, bytes, stopwatch, pause)? {
                Ok(Message::Loading(statement)) => self.loading = Some(statement),
                Ok(Message::Ask) => trial.asks.push(trial.output.len()),
                Ok(Message::Line(step)) => trial.steps.extend(step),
                Ok(Message::NegativeIndex(indices)) => {
                    if let Some(step) = trial.steps.last_mut() {
                        step.negative_index.get_or_insert(indices);
                    }
                }
                Ok(Message::NeedsAnswers(name, board)) => {
                    let stand_in = stand_ins.iter().find(|it| it.function.to_string() == name);
                    self.send(&stand_in.ok_or_else(garbled)?.answers(&board));
                }
                Ok(Message::BadStatus(status)) => trial.bad_status = Some(status),
                Ok(Message::Failed(failure)) => drop(trial.failure.get_or_insert(failure)),
                Ok(Message::Done(returned, steps)) => {
                    self.loading = None;
                    trial.returned = returned;
                    trial.step_count = steps;
                    break None;
                }
                Ok(Message::Exited(status)) => break death(&trial, status),
                Err(Exit::Status(status)) => {
                    break death(&trial, status.code().unwrap_or(-1).into());
                }
                Err(Exit::Stopped(kind)) => break Some(Failure::new(kind)),
            }
        };
        trial.failure = trial.failure.or(exit);
        trial.time = stopwatch.read();
        Ok(trial)
    }

    pub fn end_worker(&mut self) -> io::Result<()> {
        if self.state == State::Used {
            self.send(&Value::Null);
            self.next_trial(&[], START_TIME, KEPT_BYTES)?;
        }
        Ok(())
    }

    /// The next message. What is printed before it is added to `output`.
    fn receive(
        &mut self,
        output: &mut String,
        limit: usize,
        stopwatch: &mut Stopwatch,
        pause: Duration,
    ) -> io::Result<Result<Message, Exit>> {
        let mut exit = None;
        loop {
            let unused = &self.stdout[self.used..];
            let mark =
                (0..unused.len()).find(|&at| unused[at] == 0 && unused[at..].starts_with(MARK));
            let (printed, rest) = unused.split_at(mark.unwrap_or(unused.len()));
            let room = limit.saturating_sub(output.len());
            if printed.len() > room {
                exit = Some(Exit::Stopped(FailureKind::PrintedTooMuch));
            }
            if let Some(exit) = exit {
                *output += &readable(&printed[..printed.len().min(KEPT_BYTES)]);
                self.state = State::Lost;
                return Ok(Err(exit));
            }
            if let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
                *output += &readable(printed);
                let message = Message::parse(&rest[MARK.len()..end], self.submission, output.len());
                self.used += printed.len() + end + 1;
                if let Some(Message::Exited(_)) = message {
                    self.state = State::Fresh;
                }
                return message.map(Ok).ok_or_else(garbled);
            }
            self.stdout.drain(..std::mem::take(&mut self.used));
            std::thread::sleep(pause);
            exit = self.process.read(&mut self.stdout, stopwatch)?;
        }
    }
}

/// A game may end its process, as by `os._exit`. Any other such end is a failure.
fn death(trial: &Trial, status: i64) -> Option<Failure> {
    (status < 0 || trial.output.is_empty()).then(|| Failure {
        message: format!("the death of Python (status {status})"),
        ..Failure::new(FailureKind::Died)
    })
}

fn garbled() -> io::Error {
    io::Error::other("the harness's reply is garbled")
}
