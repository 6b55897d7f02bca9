//! All that is found out about one program.

use serde_json::json;

use super::cause::Cause;
use super::functions::{Asking, cost};
use super::initialize;
use super::mistake::{Evidence, Mistake, Scope, SpoiledCalls};
use crate::grading::cases::call::Function;
use crate::grading::cases::calls;
use crate::grading::cases::convention::Convention;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::run::outcome::{Definition, Failure, FailureKind, Outcome, Play, Survey};

/// What `choose_color` is told.
pub const COLOR_ANSWERS: &str = "red\nWhite\n";

#[derive(Default)]
pub struct Judgement {
    pub mistakes: Vec<Mistake>,
    /// What the student should know, though it is no fault.
    pub remarks: Vec<String>,
    /// Why the student needs a person.
    pub doubts: Vec<String>,
    /// The items that a limit of ours cut short. They have no points, not even 0.
    pub unfinished: Vec<Item>,
    /// That of each function so far.
    pub conventions: Vec<Convention>,
    /// The version of Python that ran the file.
    pub python: String,
}

impl Judgement {
    pub fn add_unloadable(&mut self, failure: &Failure) {
        if failure.kind != FailureKind::Syntax {
            self.unfinished.extend(Item::ALL);
            return self.doubt("Python hangs or dies while it loads the file");
        }
        let line = failure
            .place
            .as_ref()
            .map(|line| format!(", line {}", line.number));
        self.doubt(&format!(
            "it does not compile on Python {}: {}{}",
            self.python,
            failure.message,
            line.unwrap_or_default()
        ));
        self.mistakes
            .push(failure_of_the_file(failure, Scope::File));
    }

    /// `askings` start with the course's own, if the function is defined. The one that costs least counts.
    pub fn add_function(&mut self, function: Function, survey: &Survey, askings: &[Asking]) {
        let all_lost = Scope::Function(SpoiledCalls::costing(function, 4));
        let (convention, mistakes) = match &survey.functions[function as usize] {
            Definition::Failed(failure) => (
                Convention::default(),
                vec![failure_of_the_file(failure, all_lost)],
            ),
            Definition::Missing(near) => {
                let (name, place) = near.clone().unzip();
                let hint =
                    name.map(|name| format!("Is {name} meant to be it? It needs that very name."));
                let (claim, evidence) = (
                    format!("The file has no function named {function}"),
                    Evidence::Said(hint.into_iter().collect()),
                );
                let mistake = Mistake::new(Cause::MissingFunction, claim, evidence, all_lost);
                (
                    Convention::default(),
                    vec![Mistake {
                        place: place.flatten(),
                        ..mistake
                    }],
                )
            }
            Definition::At(place) => {
                let (convention, mut mistakes) = self.judge(askings, survey);
                for mistake in &mut mistakes {
                    let raised_at = mistake
                        .place
                        .take()
                        .filter(|_| mistake.cause != Cause::NoRangeCheck);
                    mistake.place = raised_at.or(place.clone());
                }
                (convention, mistakes)
            }
        };
        self.conventions.push(convention);
        self.mistakes.extend(mistakes);
    }

    fn judge(&mut self, askings: &[Asking], survey: &Survey) -> (Convention, Vec<Mistake>) {
        let function = askings[0].function;
        if askings
            .iter()
            .flat_map(|asking| &asking.outcomes)
            .any(|outcome| outcome.is(FailureKind::OutOfTime))
        {
            self.unfinished.extend(function.items());
            return Default::default();
        }
        let judge = |asking| match function {
            Function::Initialize => Some((
                asking,
                initialize::judge(asking, survey.initialize_has_return),
            )),
            _ => Some((asking, Asking::judge(asking)?)),
        };
        // A function that loses all its points anyway is best explained as the course's tests call it.
        let rank = |(_, (_, mistakes)): &(_, (_, Vec<Mistake>))| {
            let to_mend = mistakes.len()
                + mistakes
                    .iter()
                    .filter(|mistake| mistake.cause.is_convention())
                    .count();
            (
                cost(mistakes),
                if cost(mistakes) == function.points() {
                    0
                } else {
                    to_mend
                },
            )
        };
        let (asking, judged) = askings
            .iter()
            .filter_map(judge)
            .min_by_key(rank)
            .expect("the course's own way needs no call to bear it out");
        if asking
            .outcomes
            .iter()
            .any(|outcome| outcome.is(FailureKind::NotRun))
        {
            self.doubt(&format!(
                "{function} had to be stopped, so some calls were not made and count as wrong"
            ));
        }
        if !asking.stand_ins.is_empty()
            && self
                .mistakes
                .iter()
                .all(|mistake| mistake.function() != Some(Function::CheckDisc))
        {
            self.doubt(
                "check_disc answers our calls rightly, but is_game_over does better without it",
            );
        }
        if asking
            .outcomes
            .iter()
            .any(|outcome| outcome.is(FailureKind::Crash))
        {
            let guards = if function == Function::Initialize {
                Tags::empty()
            } else {
                Tags::OFF_BOARD | Tags::EMPTY_CELL
            };
            let telling = asking
                .outcomes
                .iter()
                .zip(calls::of(function))
                .filter(|(_, case)| !case.tags().intersects(guards));
            self.doubt_if_all_crash(
                &format!("{function} crashes on every call"),
                telling.map(|(outcome, _)| outcome),
            );
        }
        judged
    }

    /// Nobody hands in what never ran for them.
    fn doubt_if_all_crash<'a>(
        &mut self,
        crashes: &str,
        mut outcomes: impl Iterator<Item = &'a Outcome>,
    ) {
        let is_crash = |outcome: &&Outcome| outcome.is(FailureKind::Crash);
        let first = outcomes
            .next()
            .filter(is_crash)
            .and_then(|outcome| outcome.failure.as_ref());
        if let Some(Failure { message, .. }) =
            first.filter(|_| outcomes.all(|outcome| is_crash(&outcome)))
        {
            self.doubt(&format!(
                "{crashes} on Python {}, and might not on another: {message}",
                self.python
            ));
        }
    }

    /// Adds what concerns the whole file, once its functions and its games are judged.
    pub fn add_file(&mut self, survey: &Survey, plays: &[Play], choose_color: Option<Outcome>) {
        let does = match choose_color {
            None => Some("is not in the file"),
            Some(outcome)
                if outcome.returned.value == json!(["white", "black"])
                    || outcome.is(FailureKind::OutOfTime) =>
            {
                None
            }
            Some(_) => Some("does not return ('white', 'black') after the answers red and White"),
        };
        if let Some(does) = does {
            self.remark(format!(
                "choose_color {does}. The handout asks for it, but gives it no points of its own."
            ));
        }
        use FailureKind::{CrashHere, Died, Syntax};
        let mut failures = self.mistakes.iter().filter_map(Mistake::failure);
        if let Some(failure) =
            failures.find(|failure| matches!(failure.kind, CrashHere | Died | Syntax))
        {
            self.doubt(&format!(
                "it might not fail on another machine: {}",
                failure.message
            ));
        }
        let last_plays = plays
            .iter()
            .map(|play| play.corrected.as_ref().unwrap_or(&play.plain));
        self.doubt_if_all_crash("it crashes in every game", last_plays);
        if let Some(line) = &survey.first_class {
            self.doubt(&format!(
                "the handout bans classes, and {} has one at line {}",
                line.file, line.number
            ));
        }
        if !self.unfinished.is_empty() {
            self.doubt("it is so slow that not all of its cases were run");
        }
    }

    pub fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn doubt(&mut self, doubt: &str) {
        if !self.doubts.iter().any(|known| known == doubt) {
            self.doubts.push(doubt.to_owned());
        }
    }
}

fn failure_of_the_file(failure: &Failure, scope: Scope) -> Mistake {
    let (cause, does) = Cause::of_failure(failure);
    Mistake::new(
        cause,
        format!("The file {does}"),
        Evidence::Failure(failure.clone()),
        scope,
    )
}
