//! One interpreter that makes many calls or plays many games, and is replaced when it is lost.

use std::io;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Python, Submission, starting};
use crate::grading::case::Case;
use crate::system::process::{Ending, Limits, Place, Process, Run};

/// A game's whole output fits, even if JSON needs six bytes for each.
const REPLY_BYTES: usize = 2 << 20;

/// A wait is cut to this part of the timeout where a wrong guess at a hang can do no harm.
const SHORT_WAIT: u32 = 10;

pub struct Session<'a> {
    python: &'a Python,
    submission: &'a Submission,
    process: Option<Process>,
    wait: Duration,
    /// The modules that the file imports and this Python does not have.
    pub lacking: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(python: &'a Python, submission: &'a Submission) -> Session<'a> {
        Session {
            python,
            submission,
            process: None,
            wait: python.timeout(),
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

    /// The harness's reply. A call that gets none has `stopped`, by `time` or a `crash`.
    pub fn call(&mut self, function: &str, arguments: Value) -> io::Result<Value> {
        if self.process.is_none() {
            self.syntax_error()?;
        }
        Ok(
            match self.ask(&json!(["call", function, arguments]), self.wait)? {
                Ok(reply) => reply,
                Err(Ending::TimedOut(_)) => json!({ "stopped": "time" }),
                Err(_) => json!({ "stopped": "crash" }),
            },
        )
    }

    /// Plays a case in the shared interpreter, where only a pass is to be trusted.
    pub fn play(&mut self, case: &Case) -> io::Result<Run> {
        if self.process.is_none() {
            self.start()?;
        }
        let limit = self.python.0.limits(case).output_bytes;
        let reply = self.ask(
            &json!(["play", case.script(), limit]),
            self.wait / SHORT_WAIT,
        )?;
        let text = |field| Some(reply.as_ref().ok()?.get(field)?.as_str()?.to_owned());
        let ending = match &reply {
            Err(ending) => ending.clone(),
            Ok(_) if text("stopped").is_some() => Ending::PrintedTooMuch,
            Ok(_) if text("raised").is_some() => Ending::Crash("exit code 1".into()),
            Ok(_) => Ending::Success,
        };
        self.wait = self.python.timeout();
        Ok(Run {
            stdout: text("output").unwrap_or_default().into(),
            stderr_tail: text("raised").unwrap_or_default(),
            ending,
        })
    }

    fn start(&mut self) -> io::Result<Option<String>> {
        let command = self.python.harness("serve", self.submission);
        let mut process = Process::start(command, Place::CopyOf(&self.submission.folder))?;
        // None of the student's code has run yet, so silence must not be graded.
        let Ok(line) = process.receive(starting())? else {
            let stderr = process.stderr_tail();
            let cause = stderr.lines().last().unwrap_or("it says nothing");
            return Err(io::Error::other(format!("Python did not start: {cause}")));
        };
        self.process = Some(process);
        Ok(serde_json::from_slice::<Value>(&line)?
            .as_str()
            .map(String::from))
    }

    fn load(&mut self) -> io::Result<()> {
        // The harness gives up on a slow statement by itself, and there may be several.
        if let Ok(Value::Array(modules)) = self.ask(&json!(["load"]), self.wait * 2)? {
            self.lacking = modules
                .iter()
                .flat_map(Value::as_str)
                .map(String::from)
                .collect();
        }
        Ok(())
    }

    fn ask(&mut self, request: &Value, time: Duration) -> io::Result<Result<Value, Ending>> {
        let lost = || Ending::Crash("no reply".into());
        let Some(process) = &mut self.process else {
            return Ok(Err(lost()));
        };
        process.send(&request.to_string());
        let output_bytes = REPLY_BYTES;
        let reply = process.receive(Limits { time, output_bytes })?;
        let reply =
            reply.and_then(|line| serde_json::from_slice::<Value>(&line).map_err(|_| lost()));
        if reply.as_ref().is_ok_and(|it| it.get("stopped").is_none()) {
            return Ok(reply);
        }
        self.process = None;
        if let Err(Ending::TimedOut(_)) = reply {
            self.wait = self.python.timeout() / SHORT_WAIT;
        }
        Ok(reply)
    }
}
