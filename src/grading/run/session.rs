//! Running cases against one Python file.

use std::io;
use std::time::Duration;

use serde_json::{Value, json};

use super::interpreter::{Interpreter, State};
use super::outcome::{Failure, FailureKind, Outcome, Survey};
use super::python::{Python, START_TIME};
use super::runner::{self, Runner};
use super::stand_ins::StandIn;
use super::submission::Submission;
use crate::board::Board;
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::call::Function;
use crate::grading::cases::calls::CallCase;
use crate::grading::cases::convention::{Convention, DISCS};
use crate::grading::cases::game::GameCase;

/// A file's time for all its cases, but those that hang, unless nine timeouts are more.
const ALLOWANCE: Duration = Duration::from_secs(45);

/// So many top-level statements may keep a file from loading.
const MOST_SKIPPED: usize = 3;

pub struct Session<'a> {
    python: &'a Python,
    submission: &'a Submission,
    interpreter: Option<Interpreter>,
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

/// Jobs of one kind, as `harness/wire.py` describes them.
struct Jobs<'a, 'b> {
    session: &'a mut Session<'b>,
    request: Value,
    stand_ins: &'a [StandIn],
    inputs: Vec<Value>,
}

impl<'a> Session<'a> {
    pub fn new(python: &'a Python, submission: &'a Submission) -> Session<'a> {
        Session {
            python,
            submission,
            interpreter: None,
            skipped_statements: Vec::new(),
            endless_loops: Vec::new(),
            patience: python.timeout() / 5,
            time_left: ALLOWANCE.max(9 * python.timeout()),
            refusal: None,
        }
    }

    /// Loads the file, without any top-level statement that keeps it from loading.
    pub fn survey(&mut self) -> io::Result<Result<Survey, Failure>> {
        let names = json!(Function::ALL.map(|function| function.to_string()));
        loop {
            let outcome = self.run_one("survey", names.clone())?;
            let loading = self.interpreter.as_mut().and_then(|own| own.loading.take());
            match (outcome.failure, loading) {
                (Some(_), Some(statement)) if self.skipped_statements.len() < MOST_SKIPPED => {
                    self.skipped_statements.push(statement);
                }
                (Some(failure), _) => return Ok(Err(failure)),
                (None, _) => {
                    let survey = serde_json::from_value(outcome.returned.value);
                    return Ok(
                        survey.map_err(|error| Failure::new(FailureKind::Died, error.to_string()))
                    );
                }
            }
        }
    }

    pub fn run_one(&mut self, task: &str, input: Value) -> io::Result<Outcome> {
        let mut jobs = self.jobs(json!({ "task": task }), &[], vec![input]);
        Ok(runner::run_all(&mut jobs, &[0], |_, outcome| outcome.failure.is_none())?.remove(0))
    }

    pub fn call(
        &mut self,
        function: Function,
        cases: &[&CallCase],
        convention: &Convention,
        stand_ins: &[StandIn],
    ) -> io::Result<Vec<Outcome>> {
        let mut request = setting(function, convention);
        request["task"] = "call".into();
        let input = |case: &&CallCase| {
            json!([
                letters(&case.call.board()),
                convention.arguments(&case.call)
            ])
        };
        let families: Vec<_> = cases.iter().map(|case| case.family).collect();
        // By itself, the second call of `initialize` would not show what it shares with the first.
        let is_right = |index: usize, outcome: &Outcome| {
            let is_right = |returned| convention.is_right(&cases[index].call, returned);
            outcome
                .returned()
                .is_some_and(|returned| function == Function::Initialize || is_right(returned))
        };
        let mut jobs = self.jobs(request, stand_ins, cases.iter().map(input).collect());
        runner::run_all(&mut jobs, &families, is_right)
    }

    pub fn play(
        &mut self,
        cases: &[&GameCase],
        stand_ins: &[StandIn],
        spacing: Spacing,
    ) -> io::Result<Vec<Outcome>> {
        let scripts = cases.iter().map(|case| case.script().into()).collect();
        let families: Vec<_> = cases.iter().map(|case| case.group).collect();
        let mut jobs = self.jobs(json!({ "task": "play" }), stand_ins, scripts);
        runner::run_all(&mut jobs, &families, |index, outcome| {
            outcome.is_right(cases[index], spacing)
        })
    }

    /// The replies to the first of `count` goals. The search counts its own work, so its clock is generous.
    pub fn search(
        &mut self,
        request: Value,
        stand_ins: &[StandIn],
        count: usize,
    ) -> io::Result<Vec<Outcome>> {
        let limit = ALLOWANCE / 2;
        self.time_left = self.time_left.max(ALLOWANCE);
        let mut jobs = self.jobs(request, stand_ins, (0..count).map(Value::from).collect());
        jobs.serve(&(0..count).collect::<Vec<_>>(), limit)
    }

    fn jobs<'b>(
        &'b mut self,
        mut request: Value,
        stand_ins: &'b [StandIn],
        inputs: Vec<Value>,
    ) -> Jobs<'b, 'a> {
        request["stand_ins"] = StandIn::to_json(stand_ins);
        request["skipped_statements"] = self.skipped_statements.clone().into();
        Jobs {
            session: self,
            request,
            stand_ins,
            inputs,
        }
    }

    /// An interpreter that waits for a request. Failing to start one is no fault of the student's.
    fn interpreter(&mut self) -> io::Result<&mut Interpreter> {
        let no_start = |cause: &str| io::Error::other(format!("Python did not start: {cause}"));
        if let Some(idle) = self
            .interpreter
            .take()
            .filter(|old| old.state == State::Idle)
        {
            return Ok(self.interpreter.insert(idle));
        }
        let process = self
            .python
            .start(self.submission)
            .map_err(|error| no_start(&error.to_string()))?;
        let interpreter = self.interpreter.insert(Interpreter::new(process));
        if interpreter.next(&[], START_TIME)?.0.failure.is_some() {
            let stderr = interpreter.process.stderr_tail();
            return Err(no_start(
                stderr.trim().lines().last().unwrap_or("it says nothing"),
            ));
        }
        Ok(interpreter)
    }
}

impl Jobs<'_, '_> {
    /// Does the jobs in a new worker, for as long as that lives and the file has time.
    fn serve(&mut self, jobs: &[usize], limit: Duration) -> io::Result<Vec<Outcome>> {
        let (session, mut outcomes) = (&mut *self.session, Vec::new());
        let mut time_left = session.time_left;
        if time_left.is_zero() {
            return Ok(vec![Outcome::failed(FailureKind::OutOfTime); jobs.len()]);
        }
        self.request["jobs"] = jobs.iter().map(|&job| self.inputs[job].clone()).collect();
        self.request["endless_loops"] = session.endless_loops.clone().into();
        let interpreter = session.interpreter()?;
        interpreter.send(&self.request);
        while outcomes.len() < jobs.len() && interpreter.state == State::Working {
            let (outcome, time) = interpreter.next(self.stand_ins, limit)?;
            if !outcome.hangs() {
                time_left = time_left.saturating_sub(time);
            }
            if interpreter.state == State::Working && (time_left.is_zero() || outcome.is_dear()) {
                interpreter.state = State::Lost;
            }
            outcomes.push(outcome);
        }
        if interpreter.state == State::Working {
            // The worker ends by itself after its last job.
            interpreter.next(&[], limit)?;
        }
        let refusal = interpreter.process.refusal.take();
        (session.time_left, session.refusal) = (time_left, session.refusal.take().or(refusal));
        Ok(outcomes)
    }
}

impl Runner for Jobs<'_, '_> {
    fn together(&mut self, jobs: &[usize]) -> io::Result<Vec<Outcome>> {
        self.serve(jobs, self.session.patience)
    }

    /// In a clean folder. If it has to be stopped, a second run looks for the loop that it is stuck in.
    fn by_itself(&mut self, job: usize) -> io::Result<Outcome> {
        let (timeout, time_left) = (self.session.python.timeout(), self.session.time_left);
        self.session
            .interpreter
            .take_if(|old| !old.process.group.is_untouched());
        let outcome = self.serve(&[job], timeout)?.remove(0);
        if time_left - self.session.time_left > self.session.patience {
            self.session.patience = timeout;
        }
        if !outcome.is_dear() || self.request["task"] == "survey" {
            return Ok(outcome);
        }
        self.request["finds_loop"] = true.into();
        let again = self.serve(&[job], self.session.patience)?.remove(0);
        self.request["finds_loop"] = false.into();
        match &again.failure {
            Some(Failure {
                kind: FailureKind::EndlessLoop,
                place: Some(line),
                ..
            }) if again.asks == outcome.asks => {
                self.session.endless_loops.push(line.number);
                Ok(again)
            }
            _ => Ok(outcome),
        }
    }
}

/// How a function is called: its name, and what a board holds for no disc, for black and for white.
pub fn setting(function: Function, convention: &Convention) -> Value {
    json!({ "function": function.to_string(), "cells": DISCS.map(|disc| convention.cell(disc)) })
}

/// A board as the harness takes it: 42 letters, top row first, with `.` for an empty cell.
pub fn letters(board: &Board) -> String {
    let letter = |disc| {
        DISCS
            .iter()
            .zip(['.', 'b', 'w'])
            .find(|(own, _)| *own == disc)
    };
    board
        .as_flattened()
        .iter()
        .filter_map(letter)
        .map(|(_, letter)| letter)
        .collect()
}
