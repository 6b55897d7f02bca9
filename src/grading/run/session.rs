//! Running cases against one Python file.

use std::io;
use std::time::Duration;

use serde_json::{Value, json};

use super::interpreter::{Interpreter, State};
use super::outcome::{Failure, FailureKind, Outcome, Survey};
use super::python::Python;
use super::runner::{self, Runner};
use super::stand_ins::StandIn;
use super::submission::Submission;
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::calls::CallCase;
use crate::grading::cases::convention::{Convention, DISCS};
use crate::grading::cases::game::GameCase;
use crate::grading::cases::geometry::to_letters;

/// A file's time for all its cases, but those that hang, unless nine timeouts are more.
const ALLOWANCE: Duration = Duration::from_secs(45);

/// So many top-level statements may keep a file from loading.
const MOST_SKIPPED: usize = 3;

pub struct Session<'a> {
    python: &'a Python,
    submission: &'a Submission,
    interpreter: Option<Interpreter>,
    /// What is being run. `harness/worker.py` is the other end.
    request: Value,
    jobs: Vec<Value>,
    /// The right functions to run with, in the place of the student's.
    pub stand_ins: Vec<StandIn>,
    /// The top-level statements that never end, or that end Python. Calls do without them.
    skipped_statements: Vec<usize>,
    /// The lines of the loops that have passed a limit. They are stopped as soon as they are stuck again.
    endless_loops: Vec<usize>,
    /// The limit for a case that is run with others. It is short until that proves unfair.
    patience: Duration,
    time_left: Duration,
    /// The first thing that confinement refused.
    pub refusal: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(python: &'a Python, submission: &'a Submission) -> Session<'a> {
        Session {
            python,
            submission,
            interpreter: None,
            request: Value::Null,
            jobs: Vec::new(),
            stand_ins: Vec::new(),
            skipped_statements: Vec::new(),
            endless_loops: Vec::new(),
            patience: python.program.timeout / 5,
            time_left: ALLOWANCE.max(9 * python.program.timeout),
            refusal: None,
        }
    }

    /// Loads the file, without any top-level statement that keeps it from loading.
    pub fn survey(&mut self) -> io::Result<Result<Survey, Failure>> {
        let names = json!(Function::ALL.map(|function| function.to_string()));
        let outcome = self.run_one("survey", names)?;
        let unreadable = |_| Failure::new(FailureKind::Died, "");
        match (outcome.failure, outcome.loading) {
            (Some(_), Some(statement)) if self.skipped_statements.len() < MOST_SKIPPED => {
                self.skipped_statements.push(statement);
                self.survey()
            }
            (Some(failure), _) => Ok(Err(failure)),
            (None, _) => Ok(serde_json::from_value(outcome.returned.value).map_err(unreadable)),
        }
    }

    pub fn run_one(&mut self, task: &str, job: Value) -> io::Result<Outcome> {
        (self.request, self.jobs) = (json!({ "task": task }), vec![job]);
        Ok(runner::run_all(self, &[0], |_, outcome| outcome.failure.is_none())?.remove(0))
    }

    /// The cases are of one function.
    pub fn call(&mut self, cases: &[&CallCase], own: &Convention) -> io::Result<Vec<Outcome>> {
        (self.request, self.jobs) = calls_request(cases, own);
        let families: Vec<_> = cases.iter().map(|case| case.family).collect();
        runner::run_all(self, &families, |index, outcome| {
            let is_right = |returned| own.is_right(&cases[index].call, returned);
            outcome.returned().is_some_and(is_right)
        })
    }

    pub fn play(&mut self, cases: &[&GameCase], spacing: Spacing) -> io::Result<Vec<Outcome>> {
        self.request = json!({ "task": "play" });
        self.jobs = cases.iter().map(|case| case.script().into()).collect();
        let families: Vec<_> = cases.iter().map(|case| case.group).collect();
        let is_right = |index: usize, outcome: &Outcome| outcome.is_right(cases[index], spacing);
        runner::run_all(self, &families, is_right)
    }

    /// The replies to the first of the goals. The search counts its own work, so its clock is generous.
    pub fn search(&mut self, request: Value, goals: usize) -> io::Result<Vec<Outcome>> {
        (self.request, self.time_left) = (request, ALLOWANCE);
        self.jobs = (0..goals).map(Value::from).collect();
        self.serve(&(0..goals).collect::<Vec<_>>(), ALLOWANCE / 2)
    }

    /// Does some of the jobs in a new worker, for as long as that lives and the file has time.
    fn serve(&mut self, jobs: &[usize], limit: Duration) -> io::Result<Vec<Outcome>> {
        if self.time_left.is_zero() {
            return Ok(vec![Outcome::failed(FailureKind::OutOfTime); jobs.len()]);
        }
        let mut request = self.request.clone();
        request["jobs"] = jobs.iter().map(|&job| self.jobs[job].clone()).collect();
        request["stand_ins"] = StandIn::to_json(&self.stand_ins);
        request["skipped_statements"] = json!(self.skipped_statements);
        request["endless_loops"] = json!(self.endless_loops);
        let mut interpreter = match self.interpreter.take() {
            Some(idle) => idle,
            None => Interpreter::start(self.python, self.submission)?,
        };
        interpreter.send(&request);
        let mut outcomes = Vec::new();
        // After its last job, the worker ends by itself.
        while outcomes.len() <= jobs.len() && interpreter.state == State::Working {
            let (outcome, time) = interpreter.next(&self.stand_ins, limit)?;
            if !outcome.hangs() {
                self.time_left = self.time_left.saturating_sub(time);
            }
            let must_stop = self.time_left.is_zero() || outcome.was_stopped();
            if must_stop && interpreter.state == State::Working {
                interpreter.state = State::Lost;
            }
            outcomes.push(outcome);
        }
        outcomes.truncate(jobs.len());
        self.refusal = self.refusal.take().or(interpreter.process.refusal.take());
        self.interpreter = Some(interpreter).filter(|used| used.state == State::Idle);
        Ok(outcomes)
    }
}

impl Runner for Session<'_> {
    fn together(&mut self, jobs: &[usize]) -> io::Result<Vec<Outcome>> {
        self.serve(jobs, self.patience)
    }

    /// In a clean folder. If it has to be stopped, a second run looks for the loop that it is stuck in.
    fn by_itself(&mut self, job: usize) -> io::Result<Outcome> {
        let (timeout, time_left) = (self.python.program.timeout, self.time_left);
        self.interpreter.take_if(|old| !old.copy.is_untouched());
        let outcome = self.serve(&[job], timeout)?.remove(0);
        if time_left - self.time_left > self.patience {
            self.patience = timeout;
        }
        if !outcome.was_stopped() || self.request["task"] == "survey" {
            return Ok(outcome);
        }
        self.request["finds_loop"] = true.into();
        let again = self.serve(&[job], self.patience)?.remove(0);
        self.request["finds_loop"] = false.into();
        if !again.is(FailureKind::EndlessLoop) || again.asks != outcome.asks {
            return Ok(outcome);
        }
        let lines = again.failure.iter().flat_map(|failure| &failure.place);
        self.endless_loops.extend(lines.map(|line| line.number));
        Ok(again)
    }
}

/// The request for these calls of one function, and its jobs.
pub fn calls_request(cases: &[&CallCase], convention: &Convention) -> (Value, Vec<Value>) {
    let job = |call: Call| json!([to_letters(&call.board()), convention.arguments(&call)]);
    let cells = DISCS.map(|disc| convention.cell(disc));
    let function = cases[0].call.function().to_string();
    let request = json!({ "task": "call", "function": function, "cells": cells });
    (request, cases.iter().map(|case| job(case.call)).collect())
}
