//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde::Serialize;

use super::case::Group;
use super::program::Program;
use super::report::{Explanation, GroupResult};
use crate::system::english::counted;
use crate::system::files;

pub struct Grade<'a> {
    group: &'a Group,
    status: Status,
    output: String,
}

impl<'a> Grade<'a> {
    pub fn of(GroupResult { group, failure }: &GroupResult<'a>, program: &Program) -> Self {
        match failure {
            Some(failure) => Grade::failed(group, Explanation { failure, program }),
            None => Grade {
                group,
                status: Status::Passed,
                output: format!("{} passed.", counted(group.cases.len(), "case")),
            },
        }
    }

    pub fn failed(group: &'a Group, cause: impl ToString) -> Self {
        Grade {
            group,
            status: Status::Failed,
            output: cause.to_string(),
        }
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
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
    for (index, grade) in grades.iter().enumerate() {
        let share = hundredths_before(index + 1) - hundredths_before(index);
        let score = match grade.status {
            Status::Passed => share,
            Status::Failed => 0.0,
        };
        earned += score;
        tests.push(Test {
            name: &grade.group.name,
            score: score / 100.0,
            max_score: share / 100.0,
            status: grade.status,
            output: &grade.output,
            output_format: "text",
        });
    }
    let score = earned / 100.0;
    let json = serde_json::to_string_pretty(&Results { score, tests })? + "\n";
    files::write_atomically(path, json.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
