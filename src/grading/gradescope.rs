//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde::Serialize;

use super::points::Points;
use super::report::Mark;
use crate::system::errors::describe;
use crate::system::files;

#[derive(Serialize)]
pub struct Test {
    name: String,
    score: Points,
    max_score: Points,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

impl Test {
    pub fn new(name: String, mark: Mark, score: Points, max_score: Points, output: String) -> Test {
        let status = match mark {
            Mark::Pass => "passed",
            Mark::Fail => "failed",
        };
        Test {
            name,
            score,
            max_score,
            status,
            output,
            output_format: "text",
        }
    }
}

#[derive(Serialize)]
struct Results<'a> {
    score: Points,
    tests: &'a [Test],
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

pub fn fail_all(
    path: Option<&Path>,
    tests: &[(String, Points)],
    cause: &str,
) -> anyhow::Result<()> {
    let failed = |(name, most): &(String, Points)| {
        Test::new(
            name.clone(),
            Mark::Fail,
            Points::ZERO,
            *most,
            cause.to_owned(),
        )
    };
    write(path, &Vec::from_iter(tests.iter().map(failed)))
}

pub fn write(path: Option<&Path>, tests: &[Test]) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let score = tests.iter().map(|test| test.score).sum();
    let json = serde_json::to_string_pretty(&Results { score, tests })? + "\n";
    files::write_atomically(&files::expand_home(path), json.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
