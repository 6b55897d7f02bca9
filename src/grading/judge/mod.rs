//! From what happened to what went wrong. Nothing here runs a program or reads a clock, and a
//! finding is never changed once it is made.

mod conventions;
mod diagnosis;
pub mod finding;
mod functions;
pub mod games;
mod initialize;
pub mod scene;
mod sight;
mod variations;

use serde_json::Value;

use super::cases::call::Function;
use super::cases::convention::Convention;
use super::cases::probes::Probe;
use super::run::calls::Series;
use super::run::games::Games;
use super::run::stand_ins::StandIn;
use super::run::survey::{COLOR_ANSWERS, Definition, Survey};
use super::run::trial::{Failure, FailureKind, Place, Trial};
use finding::{Cause, Evidence, Finding, Scope, SpoiledCalls, name_failure};
use sight::Sight;

#[derive(Default)]
pub struct Judgement {
    pub findings: Vec<Finding>,
    /// What the student should know, though it is no fault.
    pub remarks: Vec<String>,
    /// Why the student needs a person.
    pub doubts: Vec<String>,
    /// Each function that is not as the course's tests want it, in its own convention.
    pub odd_functions: Vec<StandIn>,
    /// The version of Python that ran the file.
    python: String,
}

impl Judgement {
    pub fn new(python: &str) -> Judgement {
        Judgement {
            python: python.to_owned(),
            ..Judgement::default()
        }
    }

    pub fn add_syntax_error(&mut self, failure: &Failure) {
        let line = failure
            .place
            .as_ref()
            .map(|it| format!(", line {}", it.number));
        let message = format!("{}{}", failure.message, line.unwrap_or_default());
        self.doubt(&format!(
            "it does not compile on Python {}: {message}",
            self.python
        ));
        self.findings
            .push(failure_of_the_file(failure, Scope::File));
    }

    /// `all` is empty unless the function is defined.
    pub fn add_function(&mut self, definition: &Definition, probes: &[Probe], all: &[Series]) {
        let function = probes[0].call.function();
        let all_lost = Scope::Function(SpoiledCalls::priced(function, |all| all));
        let mut convention = Convention::default();
        let mut series = all.first();
        match definition {
            Definition::Failed(failure) => {
                self.findings.push(failure_of_the_file(failure, all_lost))
            }
            Definition::Missing(near) => self.findings.push(missing(function, near, all_lost)),
            Definition::At(place) if function == Function::Initialize => {
                convention = initialize::judge(&all[0], place, &mut self.findings);
            }
            Definition::At(_) if all[0].wrong(probes, &convention).is_empty() => {}
            Definition::At(place) => {
                let sights = Vec::from_iter(probes.iter().map(|it| Sight::new(it.call, it.way)));
                if let Some(bill) = functions::cheapest_bill(all, place, probes, &sights) {
                    self.findings.extend(bill.findings);
                    convention = bill.convention;
                    series = Some(bill.series);
                }
            }
        }
        if let Some(series) = series {
            self.add_doubts_about(series, probes);
        }
        if self.is_faulty(function) || convention != Convention::default() {
            self.odd_functions.push(StandIn::new(function, convention));
        }
    }

    fn add_doubts_about(&mut self, series: &Series, probes: &[Probe]) {
        let function = series.function;
        if series.trials.iter().any(Option::is_none) {
            let (reason, count) = if series.had_to_be_stopped() {
                ("had to be stopped", "wrong")
            } else {
                ("is very slow", "right")
            };
            self.doubt(&format!(
                "{function} {reason}, so some calls were not made and count as {count}"
            ));
        }
        if !series.stand_ins.is_empty() && !self.is_faulty(Function::CheckDisc) {
            self.doubt(
                "check_disc answers our calls rightly, but is_game_over does better without it",
            );
        }
        let trials = series.trials.iter().map(Option::as_ref).zip(probes);
        let telling = trials.filter(|(_, probe)| probe.gets_past_guards());
        let crashes = Vec::from_iter(telling.map(|(trial, _)| trial));
        self.doubt_if_all_crash(&format!("{function} crashes on every call"), &crashes);
    }

    /// Nobody hands in what never ran for them.
    fn doubt_if_all_crash(&mut self, crashes: &str, trials: &[Option<&Trial>]) {
        let crash = |trial: &Option<&Trial>| {
            trial
                .and_then(|it| it.failure.clone())
                .filter(|it| it.kind == FailureKind::Crash)
        };
        if let Some([first, ..]) = trials
            .iter()
            .map(crash)
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            let python = &self.python;
            self.doubt(&format!(
                "{crashes} on Python {python}, and might not on another: {}",
                first.message
            ));
        }
    }

    /// For each odd function, what the rest of the file may expect of it: its own convention, the
    /// course's, or its own without one cause, as when `main` allows for `'None'` but prints `w wins!`.
    pub fn stand_in_choices(&self) -> Vec<Vec<StandIn>> {
        let mut all = Vec::new();
        for StandIn {
            function,
            convention: own,
        } in &self.odd_functions
        {
            let mut choices = vec![own.clone(), Convention::default()];
            for habits in conventions::by_cause(own) {
                choices.push(own.only(&|habit| !habits.contains(habit)));
            }
            choices.dedup();
            all.push(
                choices
                    .into_iter()
                    .map(|it| StandIn::new(*function, it))
                    .collect(),
            );
        }
        all
    }

    /// Adds what concerns the whole file, once its functions and its games are judged.
    pub fn add_file(&mut self, survey: &Survey, games: &Games) {
        let [wrong, right] = COLOR_ANSWERS;
        let returned = survey.choose_color.as_ref().map(Trial::returned);
        let does = match returned {
            Some(Some(it)) if it.value == Value::from(vec!["white", "black"]) => None,
            Some(_) => Some(format!(
                "does not return ('white', 'black') after the answers {wrong} and {right}"
            )),
            None => Some("is not in the file".to_owned()),
        };
        if let Some(does) = does {
            self.remark(format!(
                "choose_color {does}. The handout asks for it, but gives it no points of its own."
            ));
        }

        use FailureKind::{CrashOnThisMachine, Died, OutOfMemory, Syntax};
        let mut failures = self.findings.iter().filter_map(Finding::failure);
        if let Some(failure) =
            failures.find(|it| matches!(it.kind, CrashOnThisMachine | Died | OutOfMemory | Syntax))
        {
            self.doubt(&format!(
                "it might not fail on another machine: {}",
                failure.message
            ));
        }
        let last_plays = games.iter().flatten().map(|plays| plays.last());
        let trials = Vec::from_iter(last_plays.map(|play| play.map(|it| &it.trial)));
        self.doubt_if_all_crash("it crashes in every game", &trials);
        if let Some(line) = &survey.class {
            self.doubt(&format!(
                "the handout bans classes, and {} has one at line {}",
                line.file, line.number
            ));
        }
    }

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

fn missing(function: Function, near: &Option<(String, Place)>, scope: Scope) -> Finding {
    let (name, place) = near.clone().unzip();
    let hint = name.map(|name| format!("Is {name} meant to be it? It needs that very name."));
    Finding {
        cause: Cause::MissingFunction,
        claim: format!("The file has no function named {function}"),
        place: place.flatten(),
        evidence: hint.map_or(Evidence::None, Evidence::Said),
        scope,
    }
}

fn failure_of_the_file(failure: &Failure, scope: Scope) -> Finding {
    let (cause, does) = name_failure(failure);
    Finding {
        cause,
        claim: format!("The file {does}"),
        place: failure.place.clone(),
        evidence: Evidence::Failure(failure.clone()),
        scope,
    }
}

#[cfg(test)]
mod tests;
