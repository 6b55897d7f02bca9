//! Gradescope's `results.json`.

use std::path::Path;

use anyhow::Context;
use serde_json::{Value, json};

use super::contents::{Report, Tool};
use crate::grading::judge::mistake::{Due, Mistake};
use crate::grading::points::Points;
use crate::grading::rubric::{Mark, Score};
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
    let tests = report
        .scores
        .iter()
        .enumerate()
        .map(|(index, score)| test(score, &output(&report, index)));
    write(
        path,
        report.scores.iter().map(|score| score.earned).sum(),
        tests.collect(),
    )?;
    Ok(report)
}

pub fn fail(path: Option<&Path>, most: Points, cause: &str) -> anyhow::Result<()> {
    let (name, tally) = ("Set-up".into(), String::new());
    let score = Score {
        name,
        mark: Mark::Fail,
        earned: Points::ZERO,
        most,
        tally,
    };
    write(path, Points::ZERO, vec![test(&score, cause)])
}

/// The last test also has all that belongs to none.
fn output(report: &Report, index: usize) -> String {
    let (score, is_last) = (&report.scores[index], index + 1 == report.scores.len());
    let is_its = |mistake: &&Mistake| {
        let mut losses = mistake.losses.iter().filter(|loss| loss.due != Due::Later);
        (is_last && losses.clone().next().is_none()) || losses.any(|loss| loss.score == index)
    };
    let tell = |mistake| {
        format!(
            "{}\n{}",
            report.heading(mistake, Some(index)),
            report.body(mistake)
        )
    };
    let mut parts: Vec<_> = report.mistakes.iter().filter(is_its).map(tell).collect();
    if let Tool::Check = report.tool {
        let ending = if score.mark == Mark::Pass {
            " passed."
        } else {
            "."
        };
        parts.insert(0, format!("{}{ending}", score.tally));
    }
    if is_last {
        parts.extend(
            report
                .remarks
                .iter()
                .map(|remark| escape(remark))
                .chain(report.ending()),
        );
    }
    parts.join("\n")
}

fn test(score: &Score, output: &str) -> Value {
    let has_passed = matches!(score.mark, Mark::Pass | Mark::WorthNothing);
    json!({
        "name": score.name,
        "score": f64::from(score.earned),
        "max_score": f64::from(score.most),
        "status": if has_passed { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
    })
}

fn write(path: Option<&Path>, score: Points, tests: Vec<Value>) -> anyhow::Result<()> {
    let Some(path) = path.map(files::expand_home) else {
        return Ok(());
    };
    let json = format!(
        "{:#}\n",
        json!({ "score": f64::from(score), "tests": tests })
    );
    files::write_atomically(&path, json.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
