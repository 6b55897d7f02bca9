//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use super::points::Points;
use super::report::Mark;
use crate::system::errors::describe;
use crate::system::files;

pub struct Test {
    pub name: String,
    pub score: Points,
    pub max_score: Points,
    pub mark: Mark,
    pub output: String,
}

/// Runs `work`, which must [`write()`] the results if there is a `path`. Until it does, and if it
/// fails, the results are a score of 0 with the cause, so that old ones never stay behind.
pub fn guard<T>(
    path: Option<&Path>,
    tests: &[(String, Points)],
    work: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    fail_all(path, tests, "Grading did not finish.")?;
    work().or_else(|error| fail_all(path, tests, &describe(&error)).and(Err(error)))
}

fn fail_all(path: Option<&Path>, tests: &[(String, Points)], cause: &str) -> anyhow::Result<()> {
    let failed = |(name, max_score): &(String, Points)| Test {
        name: name.clone(),
        score: Points::ZERO,
        max_score: *max_score,
        mark: Mark::Fail,
        output: cause.to_owned(),
    };
    write(path, &Vec::from_iter(tests.iter().map(failed)))
}

pub fn write(path: Option<&Path>, tests: &[Test]) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let entry = |test: &Test| {
        json!({
            "name": test.name,
            "score": test.score.as_f64(),
            "max_score": test.max_score.as_f64(),
            "status": if test.mark == Mark::Pass { "passed" } else { "failed" },
            "output": test.output,
            "output_format": "text",
        })
    };
    let score: Points = tests.iter().map(|test| test.score).sum();
    let mut results = json!({ "score": score.as_f64() });
    results["tests"] = Value::Array(tests.iter().map(entry).collect());
    files::write_atomically(
        &files::expand_home(path),
        format!("{results:#}\n").as_bytes(),
    )
    .with_context(|| format!("cannot write {}", path.display()))
}
