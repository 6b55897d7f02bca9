//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use crate::grading::points::Points;
use crate::grading::report::Mark;
use crate::system::errors::describe;
use crate::system::files;

pub struct Test {
    pub name: String,
    pub mark: Mark,
    pub score: Points,
    pub max_score: Points,
    pub output: String,
}

impl Test {
    fn to_json(&self) -> Value {
        let status = match self.mark {
            Mark::Pass | Mark::Remark => "passed",
            Mark::Fail => "failed",
        };
        json!({
            "name": self.name,
            "score": f64::from(self.score),
            "max_score": f64::from(self.max_score),
            "status": status,
            "output": self.output,
            "output_format": "text",
        })
    }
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
    let failed = |(name, most): &(String, Points)| Test {
        name: name.clone(),
        mark: Mark::Fail,
        score: Points::ZERO,
        max_score: *most,
        output: cause.to_owned(),
    };
    write(path, &Vec::from_iter(tests.iter().map(failed)))
}

pub fn write(path: Option<&Path>, tests: &[Test]) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    let score = f64::from(tests.iter().map(|test| test.score).sum::<Points>());
    let tests: Value = tests.iter().map(Test::to_json).collect();
    let json = format!("{:#}\n", json!({ "score": score, "tests": tests }));
    files::write_atomically(&files::expand_home(path), json.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
