//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use super::contents::{Report, Tool};
use crate::grading::judge::mistake::When;
use crate::grading::points::Points;
use crate::grading::rubric::{Score, Status};
use crate::system::errors::describe;
use crate::system::escape::escape;
use crate::system::files;

/// Runs `work`, and writes its results if there is a `path`. Until then, and if it fails, the
/// results are a score of 0 with the cause, so that old ones never stay behind.
pub fn with_results(
    path: Option<&Path>,
    most: Points,
    work: impl FnOnce() -> anyhow::Result<Report>,
) -> anyhow::Result<Report> {
    fail(path, most, "Grading did not finish.")?;
    let report = work().or_else(|error| fail(path, most, &describe(&error)).and(Err(error)))?;
    let earned = report.scores.iter().map(|score| score.earned).sum();
    let tests = (0..report.scores.len()).map(|at| test(&report.scores[at], &output(&report, at)));
    write(path, earned, tests.collect()).and(Ok(report))
}

pub fn fail(path: Option<&Path>, most: Points, cause: &str) -> anyhow::Result<()> {
    let score = Score::new("Set-up", Status::Fail, Points::ZERO, most);
    write(path, Points::ZERO, vec![test(&score, cause)])
}

/// The last test also has all that belongs to none.
fn output(report: &Report, index: usize) -> String {
    let (score, is_last) = (&report.scores[index], index + 1 == report.scores.len());
    let mut parts = Vec::new();
    if let Tool::Check = report.tool {
        let verdict = if score.is_full() { " passed" } else { "" };
        parts.push(format!("{}{verdict}.", score.tally));
    }
    for mistake in &report.mistakes {
        let mut losses = mistake.losses.keys().filter(|(due, _)| *due != When::Later);
        if (is_last && losses.clone().count() == 0) || losses.any(|&(_, own)| own == index) {
            parts.extend([report.heading(mistake, Some(index)), report.body(mistake)]);
        }
    }
    if is_last {
        parts.extend(report.remarks.iter().map(|remark| escape(remark)));
        parts.extend(report.ending());
    }
    parts.join("\n")
}

fn test(score: &Score, output: &str) -> Value {
    json!({
        "name": score.name,
        "score": f64::from(score.earned),
        "max_score": f64::from(score.most),
        "status": if score.is_full() { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
    })
}

fn write(path: Option<&Path>, score: Points, tests: Vec<Value>) -> anyhow::Result<()> {
    let Some(path) = path.map(files::expand_home) else {
        return Ok(());
    };
    let results = json!({ "score": f64::from(score), "tests": tests });
    files::write_atomically(&path, format!("{results:#}\n").as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
