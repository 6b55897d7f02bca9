//! All that is found out about one program.

use serde_json::json;

use super::cause::Cause::{self, NoRangeCheck};
use super::functions::{Asking, cost};
use super::initialize;
use super::mistake::{Evidence, Mistake};
use crate::grading::cases::call::Function;
use crate::grading::cases::calls;
use crate::grading::cases::convention::Convention;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::run::outcome::{
    Definition, Failure, FailureKind, Outcome, Play, SourceLine, Survey,
};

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
        let (python, mut said) = (&self.python, failure.message.clone());
        if let Some(line) = &failure.place {
            said += &format!(", line {}", line.number);
        }
        self.doubt(&format!("it does not compile on Python {python}: {said}"));
        self.mistakes.push(file_failure(failure));
    }

    /// `askings` start with the course's own, if the function is defined.
    pub fn add_function(&mut self, function: Function, survey: &Survey, askings: &[Asking]) {
        self.conventions.push(Convention::default());
        let is_out_of_time = |asking: &Asking| asking.has(FailureKind::OutOfTime);
        let mut lose_all = |mistake: Mistake| self.mistakes.push(mistake.in_function(function, 4));
        match &survey.functions[function as usize] {
            Definition::Failed(failure) => lose_all(file_failure(failure)),
            Definition::Missing(near) => {
                let claim = format!("The file has no function named {function}");
                let mut mistake = Mistake::new(Cause::MissingFunction, claim, Evidence::Plain);
                if let Some((name, place)) = near.clone() {
                    let hint = format!("Is {name} meant to be it? It needs that very name.");
                    (mistake.evidence, mistake.place) = (Evidence::Said(hint), place);
                }
                lose_all(mistake);
            }
            Definition::At(_) if askings.iter().any(is_out_of_time) => {
                self.unfinished.extend(function.items());
            }
            Definition::At(place) => {
                let (asking, convention, mistakes) = cheapest(askings, survey);
                self.add_doubts_about(asking);
                self.conventions[function as usize] = convention;
                for mut mistake in mistakes {
                    let failure = mistake.failure().filter(|_| mistake.cause != NoRangeCheck);
                    mistake.place = failure
                        .and_then(|seen| seen.place.clone())
                        .or(place.clone());
                    self.mistakes.push(mistake);
                }
            }
        }
    }

    fn add_doubts_about(&mut self, asking: &Asking) {
        let function = asking.function;
        if asking.has(FailureKind::NotRun) {
            let so = "so some calls were not made and count as wrong";
            self.doubt(&format!("{function} had to be stopped, {so}"));
        }
        let mut faulty = self.mistakes.iter().filter_map(|mistake| mistake.function);
        if !asking.stand_ins.is_empty() && !faulty.any(|name| name == Function::CheckDisc) {
            self.doubt("check_disc is right on our calls, but is_game_over does better without it");
        }
        if asking.has(FailureKind::Crash) {
            let mut telling: Vec<_> = asking.outcomes.iter().zip(calls::of(function)).collect();
            telling.retain(|(_, case)| !case.tags().intersects(Tags::OFF_BOARD | Tags::EMPTY_CELL));
            let outcomes = telling.into_iter().map(|(outcome, _)| outcome).collect();
            self.doubt_if_all_crash(&format!("{function} crashes on every call"), outcomes);
        }
    }

    /// Nobody hands in what never ran for them.
    fn doubt_if_all_crash(&mut self, crashes: &str, outcomes: Vec<&Outcome>) {
        let all_crash = outcomes.iter().all(|run| run.is(FailureKind::Crash));
        if let Some(failure) = outcomes[0].failure.as_ref().filter(|_| all_crash) {
            let (python, said) = (&self.python, &failure.message);
            let doubt = format!("{crashes} on Python {python}, and might not on another: {said}");
            self.doubt(&doubt);
        }
    }

    /// Adds what concerns the whole file, once its functions and its games are judged.
    pub fn add_file(&mut self, survey: &Survey, plays: &[Play], choose_color: Option<Outcome>) {
        use FailureKind::{CrashHere, Died, OutOfTime, Syntax};
        let is_right = |outcome: &Outcome| outcome.returned.value == json!(["white", "black"]);
        let why = "The handout asks for it, but gives it no points of its own.";
        match choose_color {
            None => self.remarks.push(format!("choose_color is not in the file. {why}")),
            Some(outcome) if is_right(&outcome) || outcome.is(OutOfTime) => {}
            Some(_) => self.remarks.push(format!(
                "choose_color does not return ('white', 'black') after the answers red and White. {why}"
            )),
        }
        let mut failures = self.mistakes.iter().filter_map(Mistake::failure);
        let is_local = |failure: &&Failure| matches!(failure.kind, CrashHere | Died | Syntax);
        if let Some(Failure { message, .. }) = failures.find(is_local) {
            self.doubt(&format!("it might not fail on another machine: {message}"));
        }
        self.doubt_if_all_crash(
            "it crashes in every game",
            plays.iter().map(Play::last).collect(),
        );
        if let Some(SourceLine { file, number, .. }) = &survey.first_class {
            let place = format!("{file} has one at line {number}");
            self.doubt(&format!("the handout bans classes, and {place}"));
        }
        if !self.unfinished.is_empty() {
            self.doubt("it is so slow that not all of its cases were run");
        }
    }

    pub fn doubt(&mut self, doubt: &str) {
        self.doubts.push(doubt.to_owned());
    }
}

/// The way of asking that costs the function least, with its convention and its mistakes.
fn cheapest<'a>(askings: &'a [Asking], survey: &Survey) -> (&'a Asking, Convention, Vec<Mistake>) {
    let mut judged = Vec::new();
    for asking in askings {
        let found = match asking.function {
            Function::Initialize => Some(initialize::judge(asking, survey.initialize_has_return)),
            _ => asking.judge(),
        };
        judged.extend(found.map(|(convention, mistakes)| (asking, convention, mistakes)));
    }
    // A function that loses all its points anyway is best explained as the course's tests call it.
    judged.sort_by_key(|(asking, _, mistakes)| {
        let habits = mistakes.iter().filter(|each| each.cause.is_convention());
        let (cost, to_mend) = (cost(mistakes), mistakes.len() + habits.count());
        (cost, (cost < asking.function.points()).then_some(to_mend))
    });
    judged.swap_remove(0)
}

fn file_failure(failure: &Failure) -> Mistake {
    let (cause, does) = Cause::of_failure(failure.kind);
    let evidence = Evidence::Failure(failure.clone());
    Mistake::new(cause, format!("The file {does}"), evidence)
}
