//! Talking to the harness, and replacing its interpreter when the student's code has ended it.

use std::collections::VecDeque;
use std::io;
use std::sync::RwLock;
use std::time::Duration;

use serde_json::Value;

use super::facts::{Failure, FailureKind, Place};
use super::process::{Ending, Process};
use super::program::frames;
use super::python::{Python, START_TIME};
use super::submission::Submission;

/// On stdout, this separates what the student's code prints from the harness's reply.
const MARK: &[u8] = b"\0connect4\0";

/// The harness stops a loop by itself, and names it. This gives it the time to.
const GRACE: Duration = Duration::from_secs(1);

/// After this many jobs of a batch have run out of time or memory, the rest are not waited for.
const MOST_STOPS: usize = 3;

/// Sessions hold this for reading while they work. One that must run alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

/// A call or a game.
pub struct Job {
    pub json: Value,
    /// Once a job has had to be stopped, the rest of its family are left out.
    pub family: usize,
}

pub struct Done {
    pub printed: Vec<u8>,
    pub facts: Value,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Batch {
    Calls,
    Games,
}

pub struct Session<'a> {
    python: &'a Python,
    submission: &'a Submission,
    process: Option<Process>,
    /// Whether an interpreter was lost. That may be the machine's doing, so the rest of the
    /// batch runs alone.
    is_alone: bool,
    /// The loops that have run out of time, and the top-level statements that lost an interpreter.
    endless: Vec<Value>,
    skipped: Vec<Value>,
    /// Each function's place, once the file has been loaded.
    pub defined: Value,
    /// Each top-level statement that failed, with the names that it would have defined.
    load_failures: Vec<(Value, Failure)>,
}

impl<'a> Session<'a> {
    /// The session, or why the file does not compile.
    pub fn open(
        python: &'a Python,
        submission: &'a Submission,
    ) -> io::Result<Result<Session<'a>, Failure>> {
        let mut session = Session {
            python,
            submission,
            process: None,
            is_alone: false,
            endless: Vec::new(),
            skipped: Vec::new(),
            defined: Value::Null,
            load_failures: Vec::new(),
        };
        let _turn = MACHINE.read();
        Ok(session.start()?.map_or(Ok(session), Err))
    }

    /// The next job gets a new interpreter, in a new copy of the folder.
    pub fn restart(&mut self) {
        self.process = None;
    }

    /// Does the jobs in order, and gives `keep` each one's index and result.
    /// `settings` are the request's other fields.
    pub fn run(
        &mut self,
        batch: Batch,
        settings: &Value,
        jobs: &[Job],
        keep: &mut dyn FnMut(&Session, usize, Done),
    ) -> io::Result<()> {
        let (mut waiting, mut stops) = (VecDeque::from_iter(0..jobs.len()), 0);
        while !waiting.is_empty() && stops < MOST_STOPS {
            let _whole_machine = self.is_alone.then(|| MACHINE.write());
            let _share_of_it = (!self.is_alone).then(|| MACHINE.read());
            self.send(
                settings,
                waiting
                    .iter()
                    .map(|&index| jobs[index].json.clone())
                    .collect(),
            )?;
            while let Some(&index) = waiting.front().filter(|_| self.process.is_some()) {
                let Some(done) = self.next_reply()? else {
                    break;
                };
                waiting.pop_front();
                if let Some(failure) = &done.failure {
                    let is_out_of_memory = done.facts["failure"]["kind"] == "memory";
                    let is_lost = done.facts.is_null();
                    stops += usize::from(is_out_of_memory || (is_lost && failure.was_stopped()));
                    if is_lost
                        || is_out_of_memory
                        || (batch == Batch::Games && failure.was_stopped())
                    {
                        waiting.retain(|&other| jobs[other].family != jobs[index].family);
                        self.restart();
                    }
                }
                keep(self, index, done);
            }
        }
        self.is_alone = false;
        Ok(())
    }

    pub fn load_failure(&self, name: &str) -> Option<Failure> {
        let binds = |names: &Value| {
            names
                .as_array()
                .into_iter()
                .flatten()
                .any(|it| it == name || it == "*")
        };
        self.load_failures
            .iter()
            .find(|it| binds(&it.0))
            .map(|it| it.1.clone())
    }

    /// Reads a place as the harness writes it.
    pub fn place(&self, json: &Value) -> Place {
        let (file, number) = json.as_str()?.rsplit_once(':')?;
        self.submission.line(file, number.parse().ok()?)
    }

    fn start(&mut self) -> io::Result<Option<Failure>> {
        let no_start = |cause: &str| io::Error::other(format!("Python did not start: {cause}"));
        let started = self.python.start(self.submission);
        let mut process = started.map_err(|error| no_start(&error.to_string()))?;
        // None of the student's code has run yet, so silence must not be graded.
        let Ok((_, facts)) = receive(&mut process, START_TIME)? else {
            let stderr = process.stderr_tail();
            let cause = stderr.trim().lines().last().unwrap_or("it says nothing");
            return Err(no_start(cause));
        };
        self.process = Some(process);
        Ok(self.failure(&facts))
    }

    fn send(&mut self, settings: &Value, jobs: Value) -> io::Result<()> {
        if self.process.is_none() && self.start()?.is_some() {
            return Err(io::Error::other("the file changed while it was graded"));
        }
        let mut request = settings.clone();
        request["endless"] = self.endless.clone().into();
        request["skipped"] = self.skipped.clone().into();
        request["alone"] = self.is_alone.into();
        request["jobs"] = jobs;
        self.process
            .iter()
            .for_each(|it| it.send(format!("{request}\n")));
        Ok(())
    }

    /// The next job's result, or `None` if the job must be sent again to a new interpreter.
    fn next_reply(&mut self) -> io::Result<Option<Done>> {
        let mut loading = Value::Null;
        while let Some(process) = &mut self.process {
            let (printed, facts) = match receive(process, self.python.timeout() + GRACE)? {
                Ok(reply) => reply,
                Err(ending) => return self.lose(ending, loading),
            };
            let (failure, place) = (self.failure(&facts), &facts["failure"]["place"]);
            if facts["failure"]["kind"] == "loop" && !self.endless.contains(place) {
                self.endless.push(place.clone());
                self.restart();
            }
            loading = facts["loading"].clone();
            if facts["binds"].is_array() {
                self.load_failures
                    .extend(failure.map(|it| (facts["binds"].clone(), it)));
            } else if facts["defined"].is_object() {
                self.defined = facts["defined"].clone();
            } else if loading.is_null() {
                return Ok(Some(Done {
                    printed,
                    facts,
                    failure,
                }));
            }
        }
        Ok(None)
    }

    /// Deals with an interpreter that has died or stopped answering, in a job or while `loading`.
    fn lose(&mut self, ending: Ending, loading: Value) -> io::Result<Option<Done>> {
        let lost = self.process.take().filter(|_| self.is_alone);
        self.is_alone = true;
        let Some(mut process) = lost else {
            return Ok(None);
        };
        if !loading.is_null() {
            self.skipped.push(loading);
            if self.skipped.len() > MOST_STOPS {
                return Err(io::Error::other(
                    "Python hangs or dies while it loads the file",
                ));
            }
            return Ok(None);
        }
        let stderr = process.stderr_tail();
        let last_dump = stderr.rsplit("Timeout (").next().unwrap_or_default();
        let place = frames(last_dump).find_map(|(file, number)| self.submission.line(file, number));
        let (kind, message) = match ending {
            Ending::Stopped(FailureKind::TimedOut(_)) => {
                (FailureKind::TimedOut(self.python.timeout()), String::new())
            }
            Ending::Stopped(kind) => (kind, String::new()),
            Ending::Exited(status) => (
                FailureKind::CrashOnThisMachine,
                format!("Python died ({status})"),
            ),
        };
        Ok(Some(Done {
            printed: process.take_stdout(),
            facts: Value::Null,
            failure: Some(Failure {
                kind,
                place,
                message,
            }),
        }))
    }

    fn failure(&self, facts: &Value) -> Option<Failure> {
        let (failure, has_flooded) = (&facts["failure"], facts["flood"] == true);
        let kind = match failure["kind"].as_str() {
            Some("loop") if has_flooded => FailureKind::PrintedTooMuch,
            _ if has_flooded => FailureKind::EndedAfterTooMuch,
            None => return None,
            Some("syntax") => FailureKind::Syntax,
            Some("encoding") => FailureKind::Encoding,
            Some("input") => FailureKind::AskedForInput,
            Some("loop") => FailureKind::TimedOut(self.python.timeout()),
            Some("memory" | "machine") => FailureKind::CrashOnThisMachine,
            Some(_) => FailureKind::Crash,
        };
        Some(Failure {
            kind,
            place: self.place(&failure["place"]),
            message: failure["message"].as_str().unwrap_or_default().to_owned(),
        })
    }
}

/// What was printed before the next reply, and the reply.
fn receive(
    process: &mut Process,
    timeout: Duration,
) -> io::Result<Result<(Vec<u8>, Value), Ending>> {
    let mut mark = 0;
    let message = process.receive(timeout, &mut |stdout| {
        // What has been searched is not searched again.
        while !MARK.starts_with(&stdout[mark..stdout.len().min(mark + MARK.len())]) {
            mark += 1;
        }
        let end = stdout[mark..].iter().position(|&byte| byte == b'\n')?;
        Some(mark + end + 1)
    })?;
    let Ok(mut printed) = message else {
        return Ok(message.map(|_| Default::default()));
    };
    let facts = String::from_utf8_lossy(&printed[mark + MARK.len()..]).parse();
    printed.truncate(mark);
    Ok(Ok((
        printed,
        facts.map_err(|_| io::Error::other("the harness's reply is garbled"))?,
    )))
}
