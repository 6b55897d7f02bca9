//! From what happened to what went wrong. Nothing here runs a program or reads a clock.

mod deviations;
mod diagnosis;
pub mod finding;
mod functions;
mod games;
mod initialize;
mod inspection;
mod lines;
mod logic;
mod sight;
pub mod text;
mod variations;

use serde_json::Value;

use super::cases::accepted::Spacing;
use super::cases::call::Function;
use super::cases::game::Group;
use super::cases::probes::Probes;
use super::run::calls::COLOR_ANSWERS;
use super::run::facts::{Failure, FailureKind, Games, Reply, Seen, Tried};
use finding::{Cause, Evidence, Finding, Scope, name_failure};

#[derive(Default)]
pub struct Judgement {
    pub findings: Vec<Finding>,
    /// What the student should know, though it is no fault.
    pub remarks: Vec<String>,
    /// Why the student needs a person.
    pub doubts: Vec<String>,
}

/// Judges a program by its games alone.
pub fn command(groups: &[Group], games: &Games, spacing: Spacing) -> Judgement {
    let mut judgement = Judgement::default();
    games::judge(&mut judgement, groups, games, &None, spacing);
    judgement
}

pub fn python_file(
    seen: &Result<Seen, Failure>,
    probes: &Probes,
    groups: &[Group],
    spacing: Spacing,
) -> Judgement {
    let mut judgement = Judgement::default();
    let seen = match seen {
        Ok(seen) => seen,
        Err(failure) => {
            let line = failure
                .place
                .as_ref()
                .map(|it| format!(", line {}", it.number));
            judgement.doubt(&format!(
                "it does not compile: {}{}",
                failure.message,
                line.unwrap_or_default()
            ));
            judgement
                .findings
                .push(failure_of_the_file(failure, Scope::File));
            return judgement;
        }
    };
    for tried in &seen.functions {
        judgement.add_function(tried, probes);
    }
    games::judge(&mut judgement, groups, &seen.games, &seen.main, spacing);
    judgement.add_choose_color(seen.choose_color.as_ref());
    judgement.add_doubts_about_crashes();
    if let Some(line) = &seen.class {
        judgement.doubt(&format!(
            "the handout bans classes, and {} has one at line {}",
            line.file, line.number
        ));
    }
    judgement
}

impl Judgement {
    fn add_function(&mut self, tried: &Tried, probes: &Probes) {
        let function = tried.function;
        let Some(first) = tried.attempts.first() else {
            let prices = function.items().iter().map(|&it| (it, it.handout_points()));
            let scope = Scope::Function(function, prices.collect());
            return self.findings.push(match &tried.load_failure {
                Some(failure) => failure_of_the_file(failure, scope),
                None => Finding {
                    cause: Cause::MissingFunction,
                    claim: format!("The file has no function named {function}"),
                    place: None,
                    evidence: Evidence::None,
                    scope,
                },
            });
        };
        if function == Function::Initialize {
            return self
                .findings
                .extend(initialize::judge(&first.replies, &tried.definition));
        }
        let (findings, best) = functions::judge(tried, probes.of(function));
        self.findings.extend(findings);
        if best.replies.iter().any(|it| matches!(it, Reply::NotTried)) {
            self.doubt(&format!(
                "{function} had to be stopped, so some calls were not made and count as wrong"
            ));
        }
        if !best.stand_ins.is_empty() && !self.is_faulty(Function::CheckDisc) {
            self.doubt(
                "check_disc answers our calls rightly, but is_game_over does better without it",
            );
        }
    }

    fn add_choose_color(&mut self, reply: Option<&Reply>) {
        let [wrong, right] = COLOR_ANSWERS;
        let does = match reply {
            Some(Reply::Returned(it, _)) if it.value == Value::from(vec!["white", "black"]) => {
                return;
            }
            None => "is not in the file".to_owned(),
            Some(_) => {
                format!("does not return ('white', 'black') after the answers {wrong} and {right}")
            }
        };
        self.remark(format!(
            "choose_color {does}. The handout asks for it, but gives it no points."
        ));
    }

    fn add_doubts_about_crashes(&mut self) {
        use FailureKind::{CrashOnThisMachine, Encoding, Syntax};
        let mut failures = self.findings.iter().filter_map(Finding::failure);
        if let Some(failure) =
            failures.find(|it| matches!(it.kind, CrashOnThisMachine | Syntax | Encoding))
        {
            self.doubt(&format!(
                "it might not fail on another machine: {}",
                failure.message
            ));
        }
        // As when the file sets its constants under `if __name__ == "__main__":`.
        let always_crashes = |it: &Finding| {
            it.cause == Cause::Crashes
                && it
                    .function()
                    .is_some_and(|function| it.total_price() == function.points())
        };
        if self.findings.iter().any(always_crashes)
            && self.findings.iter().all(|it| it.game().is_none())
        {
            self.doubt("its games work, but a function crashes when the file is imported");
        }
    }

    /// Whether something is wrong with this function.
    fn is_faulty(&self, function: Function) -> bool {
        self.findings
            .iter()
            .any(|it| it.function() == Some(function))
    }

    fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    fn doubt(&mut self, doubt: &str) {
        if !self.doubts.iter().any(|it| it == doubt) {
            self.doubts.push(doubt.to_owned());
        }
    }
}

fn failure_of_the_file(failure: &Failure, scope: Scope) -> Finding {
    let (cause, claim) = name_failure("The file", failure);
    Finding {
        cause,
        claim,
        place: failure.place.clone(),
        evidence: Evidence::Failure(failure.clone()),
        scope,
    }
}

#[cfg(test)]
mod tests;
