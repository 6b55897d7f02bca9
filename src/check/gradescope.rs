//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde::Serialize;

use crate::files;

pub struct Grade<'a> {
    pub name: &'a str,
    pub status: Status,
    pub output: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
}

#[derive(Serialize)]
struct Results<'a> {
    score: f64,
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    score: f64,
    max_score: f64,
    status: Status,
    output: &'a str,
    output_format: &'static str,
}

/// Shares `points` evenly among the grades, in hundredths that add up exactly.
pub fn write(path: &Path, points: f64, grades: &[Grade]) -> anyhow::Result<()> {
    let hundredths_before =
        |index: usize| (100.0 * points * index as f64 / grades.len() as f64).round();
    let (mut earned, mut tests) = (0.0, Vec::new());
    for (
        index,
        Grade {
            name,
            status,
            output,
        },
    ) in grades.iter().enumerate()
    {
        let share = hundredths_before(index + 1) - hundredths_before(index);
        let score = if *status == Status::Passed {
            share
        } else {
            0.0
        };
        earned += score;
        tests.push(Test {
            name,
            score: score / 100.0,
            max_score: share / 100.0,
            status: *status,
            output,
            output_format: "text",
        });
    }
    let json = serde_json::to_string_pretty(&Results {
        score: earned / 100.0,
        tests,
    })? + "\n";
    files::write_atomically(path, json.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
