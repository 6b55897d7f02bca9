//! What came of calling one of the student's functions.

use serde_json::Value;

#[derive(Clone)]
pub enum Reply {
    Missing,
    Returned(Returned),
    /// The exception with the student's line, and the checks up to it.
    Raised(String, Vec<Check>),
    Stopped(Stop),
}

#[derive(Clone)]
pub struct Returned {
    pub value: Value,
    /// The board after `drop_disc`.
    pub board: Value,
    /// Where in memory `initialize`'s list and its rows are.
    pub addresses: Vec<u64>,
    pub checks: Vec<Check>,
}

/// A call that `is_game_over` made to the student's `check_disc`.
#[derive(Clone, Copy)]
pub struct Check {
    pub row: isize,
    pub column: isize,
    /// What an `if` makes of the answer, unless it raised an exception.
    pub answer: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    AskedForInput,
    RanTooManyLines,
    TimedOut,
    Crashed,
    /// Python did not get to the end of the file.
    NotLoaded,
}

impl Reply {
    /// Reads the harness's JSON.
    pub fn new(json: &Value) -> Reply {
        let list = |field| json[field].as_array().map_or(&[][..], Vec::as_slice);
        let mut checks = Vec::new();
        for check in list("checks") {
            checks.push(Check {
                row: check[0].as_i64().unwrap_or(0) as isize,
                column: check[1].as_i64().unwrap_or(0) as isize,
                answer: check[2].as_bool(),
            });
        }
        match (
            json.get("value"),
            json["raised"].as_str(),
            json["stopped"].as_str(),
        ) {
            (Some(value), ..) => Reply::Returned(Returned {
                value: value.clone(),
                board: json["board"].clone(),
                addresses: list("addresses").iter().filter_map(Value::as_u64).collect(),
                checks,
            }),
            (_, Some(exception), _) => Reply::Raised(exception.to_owned(), checks),
            (.., Some("input")) => Reply::Stopped(Stop::AskedForInput),
            (.., Some(_)) => Reply::Stopped(Stop::RanTooManyLines),
            _ => Reply::Missing,
        }
    }
}
