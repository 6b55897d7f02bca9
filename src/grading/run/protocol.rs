//! The requests to the harness, and its messages. `harness/wire.py` is the other end.

use serde_json::{Value, json};

use super::stand_ins::StandIn;
use super::submission::Submission;
use super::trial::{Failure, FailureKind, Place, Step};
use crate::board::Color;
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, Returned};

/// On stdout, this comes before each message. All else is what the student's code has printed.
pub const MARK: &[u8] = b"\0connect4\0";

/// What all the jobs of a request have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Request<'a> {
    pub task: Task<'a>,
    pub stand_ins: &'a [StandIn],
    pub trace: Trace,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task<'a> {
    /// Loads the file, and tells which functions it has.
    Survey,
    Call(Function, &'a Convention),
    ChooseColor,
    Play,
    ListEdits,
}

/// A step is one line that is run. The limits are for one call, or between two answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trace {
    Off,
    CountSteps(usize),
    SendLines(usize),
}

#[derive(Clone)]
pub struct Job {
    /// What to change in the student's code first, as the harness names it.
    pub edits: Vec<Value>,
    pub input: Value,
    /// Once a job has had to be stopped, the rest of its family are left out.
    pub family: usize,
}

pub enum Message {
    /// The survey is about to run this top-level statement.
    Loading(usize),
    Ask,
    Line(Option<Step>),
    NegativeIndex([i64; 2]),
    /// A stand-in has been given this board.
    NeedsAnswers(String, Value),
    BadStatus(String),
    Failed(Failure),
    /// The job is over, after this many steps.
    Done(Returned, usize),
    /// The worker has ended, with this status or the negative of a signal.
    Exited(i64),
}

impl<'a> Request<'a> {
    pub fn new(task: Task<'a>, stand_ins: &'a [StandIn]) -> Request<'a> {
        let trace = Trace::Off;
        Request {
            task,
            stand_ins,
            trace,
        }
    }

    pub fn to_json(self, jobs: &[&Job]) -> Value {
        let usual = &Convention::default();
        let (task, function, convention) = match self.task {
            Task::Survey => ("survey", None, usual),
            Task::Call(function, convention) => ("call", Some(function.to_string()), convention),
            Task::ChooseColor => ("choose_color", None, usual),
            Task::Play => ("play", None, usual),
            Task::ListEdits => ("list_edits", None, usual),
        };
        let most_steps = match self.trace {
            Trace::Off => None,
            Trace::CountSteps(most) | Trace::SendLines(most) => Some(most),
        };
        let discs = [None, Some(Color::Black), Some(Color::White)];
        let mut json = json!({
            "task": task,
            "function": function,
            "cells": Value::from_iter(discs.map(|disc| convention.cell(disc))),
            "stand_ins": Value::from_iter(self.stand_ins.iter().map(|it| it.function.to_string())),
            "sends_lines": matches!(self.trace, Trace::SendLines(_)),
            "most_steps": most_steps,
        });
        let job = |job: &&Job| Value::from(vec![job.edits.clone().into(), job.input.clone()]);
        json["jobs"] = jobs.iter().map(job).collect();
        json
    }
}

impl Job {
    pub fn new(input: impl Into<Value>, family: usize) -> Job {
        Job {
            edits: Vec::new(),
            input: input.into(),
            family,
        }
    }

    /// The board goes as 42 letters, top row first, with `.` for an empty cell.
    pub fn call(call: &Call, convention: &Convention, family: usize) -> Job {
        let letter = |disc: &Option<Color>| match disc {
            Some(Color::Black) => 'b',
            Some(Color::White) => 'w',
            None => '.',
        };
        let mut input = convention.arguments(call);
        if call.function() != Function::Initialize {
            let board = String::from_iter(call.board().as_flattened().iter().map(letter));
            input.insert(0, board.into());
        }
        Job::new(input, family)
    }
}

impl Message {
    /// `offset` is the length of the output so far.
    pub fn parse(line: &[u8], submission: &Submission, offset: usize) -> Option<Message> {
        let mut json: Vec<Value> = serde_json::from_slice(line).ok()?;
        let count = |value: &Value| Some(value.as_u64()? as usize);
        let (Value::String(kind), fields) = json.split_first_mut()? else {
            return None;
        };
        Some(match (kind.as_str(), fields) {
            ("loading", [statement]) => Message::Loading(count(statement)?),
            ("compiled", []) => Message::Done(Returned::default(), 0),
            ("ask", []) => Message::Ask,
            ("line", [line, Value::String(function), depth]) => {
                let depth = count(depth)?;
                Message::Line(place(line, submission).map(|line| Step {
                    line,
                    function: function.clone(),
                    depth,
                    offset,
                    negative_index: None,
                }))
            }
            ("negative_index", [row, column]) => {
                Message::NegativeIndex([row.as_i64()?, column.as_i64()?])
            }
            ("needs_answers", [Value::String(name), board]) => {
                Message::NeedsAnswers(name.clone(), board.take())
            }
            ("bad_status", [status]) => Message::BadStatus(format!("exit({status})")),
            ("failed", [json]) => Message::Failed(failure(json, submission)?),
            ("done", [result, steps]) => {
                let returned = Returned {
                    repeats_a_row: result["repeats_a_row"] == true,
                    reuses_a_list: result["reuses_a_list"] == true,
                    value: result["value"].take(),
                    board: result["board"].take(),
                };
                Message::Done(returned, count(steps)?)
            }
            ("exited", [status]) => Message::Exited(status.as_i64()?),
            _ => return None,
        })
    }
}

pub fn failure(json: &Value, submission: &Submission) -> Option<Failure> {
    let kind = match json["kind"].as_str()? {
        "syntax" => FailureKind::Syntax,
        "parameters" => FailureKind::WrongParameters,
        "machine" => FailureKind::CrashOnThisMachine,
        "memory" => FailureKind::OutOfMemory,
        "input" => FailureKind::AskedForInput,
        "loop" => FailureKind::EndlessLoop,
        "steps" => FailureKind::OutOfSteps,
        _ => FailureKind::Crash,
    };
    Some(Failure {
        kind,
        place: place(&json["place"], submission),
        message: json["message"].as_str()?.to_owned(),
    })
}

pub fn place(json: &Value, submission: &Submission) -> Place {
    submission.line(json[0].as_str()?, json[1].as_u64()? as usize)
}

pub fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}
