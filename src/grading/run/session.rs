//! One interpreter that makes many calls or plays many games, and is replaced when it is lost.

use std::io;
use std::time::Duration;

use serde_json::Value;

use super::python::{Python, Reply, START_TIME, Stop, Submission};
use crate::grading::cases::game::Case;
use crate::grading::run::process::{Ending, Process, Run};
use crate::grading::run::program::output_limit;

/// A game's whole output fits, even if JSON needs six bytes for each.
const REPLY_BYTES: usize = 2 << 20;

/// A wait is cut to this part of the timeout for a game, which gets a second chance, and for the
/// calls after one that has hung.
const SHORT_WAIT: u32 = 10;

/// The harness gives up on a slow statement by itself, so this only ends a load that blocks Python.
const LOAD_TIME: Duration = Duration::from_secs(10);

pub struct Session<'a> {
    python: &'a Python,
    submission: &'a Submission,
    process: Option<Process>,
    call_time: Duration,
    /// Whether loading the file has failed, which it would do again.
    is_unloadable: bool,
    /// The modules that the file imports and this Python does not have.
    pub lacking: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(python: &'a Python, submission: &'a Submission) -> Session<'a> {
        Session {
            python,
            submission,
            process: None,
            call_time: python.timeout(),
            is_unloadable: false,
            lacking: Vec::new(),
        }
    }

    /// Python's message and the line, if the file does not compile.
    pub fn syntax_error(&mut self) -> io::Result<Option<String>> {
        let error = self.start()?;
        if error.is_none() {
            self.load()?;
        }
        Ok(error)
    }

    pub fn call(&mut self, function: &str, arguments: &Value) -> io::Result<Reply> {
        if self.process.is_none() && !self.is_unloadable {
            self.syntax_error()?;
        }
        if self.is_unloadable {
            return Ok(Reply::Stopped(Stop::NotLoaded));
        }
        let request = format!(r#"["call", "{function}", {arguments}]"#);
        Ok(match self.ask(&request, self.call_time)? {
            Ok(json) => Reply::new(&json),
            Err(Ending::TimedOut(_)) => {
                self.call_time = self.python.timeout() / SHORT_WAIT;
                Reply::Stopped(Stop::TimedOut)
            }
            Err(_) => Reply::Stopped(Stop::Crashed),
        })
    }

    /// Plays a case in the shared interpreter, where only a pass is to be trusted.
    pub fn play(&mut self, case: &Case) -> io::Result<Run> {
        if self.process.is_none() {
            self.start()?;
        }
        let limit = output_limit(case);
        let request = format!(r#"["play", {}, {limit}]"#, Value::from(case.script()));
        let reply = self.ask(&request, self.python.timeout() / SHORT_WAIT)?;
        let text = |field| Some(reply.as_ref().ok()?.get(field)?.as_str()?.to_owned());
        let ending = match &reply {
            Err(ending) => ending.clone(),
            Ok(_) if text("stopped").is_some() => Ending::PrintedTooMuch,
            Ok(_) if text("raised").is_some() => Ending::Crash("exit status: 1".into()),
            Ok(_) => Ending::Success,
        };
        Ok(Run {
            stdout: text("output").unwrap_or_default().into(),
            stderr_tail: text("raised").unwrap_or_default(),
            ending,
        })
    }

    fn start(&mut self) -> io::Result<Option<String>> {
        let mut process = self.python.start("serve", self.submission, REPLY_BYTES)?;
        // None of the student's code has run yet, so silence must not be graded.
        let Ok(line) = process.receive(START_TIME)? else {
            let stderr = process.stderr_tail();
            let cause = stderr.lines().last().unwrap_or("it says nothing");
            return Err(io::Error::other(format!("Python did not start: {cause}")));
        };
        self.process = Some(process);
        Ok(parse(&line)?.as_str().map(String::from))
    }

    fn load(&mut self) -> io::Result<()> {
        match self.ask(r#"["load"]"#, LOAD_TIME)? {
            Ok(Value::Array(modules)) => {
                self.lacking = modules
                    .iter()
                    .filter_map(Value::as_str)
                    .map(String::from)
                    .collect();
            }
            _ => self.is_unloadable = true,
        }
        Ok(())
    }

    fn ask(&mut self, request: &str, time: Duration) -> io::Result<Result<Value, Ending>> {
        let lost = || Ending::Crash("no reply".into());
        let Some(process) = &mut self.process else {
            return Ok(Err(lost()));
        };
        process.send(request);
        let reply = process.receive(time)?;
        let reply = reply.and_then(|line| parse(&line).map_err(|_| lost()));
        if !reply.as_ref().is_ok_and(|it| it.get("stopped").is_none()) {
            self.process = None;
        }
        Ok(reply)
    }
}

fn parse(line: &[u8]) -> serde_json::Result<Value> {
    String::from_utf8_lossy(line).parse()
}
