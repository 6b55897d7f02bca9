//! Judging `drop_disc`, `check_disc` and `is_game_over`: their conventions, slips and failures.

use super::diagnosis::{self, Observed};
use super::finding::{Cause, Evidence, Example, Finding, Scope, name_failure};
use super::sight::Sight;
use super::variations::Variation;
use crate::grading::cases::call::Answer;
use crate::grading::cases::convention::{Convention, Habit};
use crate::grading::cases::probes::Probe;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::facts::{Attempt, Failure, FailureKind, Place, Reply, Tried};
use crate::system::english::listed;
use crate::system::sort::sort_by_key;

/// Judges a function in each convention that it was tried in, and returns the best of those
/// attempts with its findings.
pub fn judge<'a>(tried: &'a Tried, probes: &[Probe]) -> (Vec<Finding>, &'a Attempt) {
    if let Some(attempt) = tried.attempts.iter().find(|it| it.is_faultless(probes)) {
        return (Vec::new(), attempt);
    }
    let sights = &Vec::from_iter(probes.iter().map(|it| Sight::new(it.call, it.way)));
    let is_stub = tried.attempts.iter().all(|it| is_constant(it, probes));
    let mut judged = Vec::new();
    for attempt in &tried.attempts {
        for reading in &readings(attempt, probes) {
            let (paid, findings) = (Vec::new(), Vec::new());
            let mut bill = Bill {
                tried,
                attempt: reading,
                probes,
                sights,
                paid,
                findings,
            };
            if is_stub {
                bill.add_stub();
            } else {
                bill.add_habits();
                bill.add_wrong_calls();
            }
            judged.push((bill.rank(), bill.findings, attempt));
        }
    }
    sort_by_key(&mut judged, |it| it.0);
    let (_, findings, attempt) = judged.swap_remove(0);
    (findings, attempt)
}

/// The attempt, and the same in each further spelling that mends a call. So a habit that shows in
/// only some calls never costs more than one that shows in all.
fn readings(attempt: &Attempt, probes: &[Probe]) -> Vec<Attempt> {
    let wrong = attempt.wrong(probes).len();
    let mut readings = vec![attempt.clone()];
    for convention in attempt.convention.with_other_spellings() {
        let reading = Attempt {
            convention,
            ..attempt.clone()
        };
        readings.extend(Some(reading).filter(|it| it.wrong(probes).len() < wrong));
    }
    readings
}

/// Whether every call gave one value, and changed nothing.
fn is_constant(attempt: &Attempt, probes: &[Probe]) -> bool {
    let Reply::Returned(first, _) = &attempt.replies[0] else {
        return false;
    };
    attempt
        .replies
        .iter()
        .zip(probes)
        .all(|(reply, probe)| match reply {
            Reply::Returned(it, _) => {
                it.value == first.value
                    && (it.board.is_null()
                        || attempt.convention.board(&it.board) == Some(probe.call.board()))
            }
            _ => false,
        })
}

/// The findings of one attempt. Each pays for what its calls add to the price of those before it.
struct Bill<'a> {
    tried: &'a Tried,
    attempt: &'a Attempt,
    probes: &'a [Probe],
    sights: &'a [Sight],
    paid: Vec<usize>,
    findings: Vec<Finding>,
}

impl Bill<'_> {
    /// The lowest is the best. A function that loses all its points anyway is best explained as
    /// the handout calls it, which is the first attempt.
    fn rank(&self) -> (Points, usize) {
        let total = self.findings.iter().map(Finding::total_price).sum();
        let is_lost = total == self.tried.function.points();
        let things_to_mend = self.attempt.convention.habits.len() + self.findings.len();
        (total, if is_lost { 0 } else { things_to_mend })
    }

    fn add_stub(&mut self) {
        let wrong = self.attempt.wrong(self.probes);
        let claim = format!("{} gives one answer to every call", self.tried.function);
        let evidence = Evidence::Call(
            self.example(
                self.smallest(&wrong),
                self.attempt.convention.without_spelling(),
            ),
            Vec::new(),
        );
        self.add(Cause::Stub, claim, None, evidence, &|_, item| {
            item.handout_points()
        });
    }

    fn add_habits(&mut self) {
        let own = &self.attempt.convention;
        for cause in [
            Cause::CountsFrom0,
            Cause::SwappedArguments,
            Cause::ColourLetter,
            Cause::StringAnswer,
            Cause::NoReturn,
            Cause::WrongRow,
        ] {
            let habits = Vec::from_iter(
                own.habits
                    .iter()
                    .copied()
                    .filter(|&it| describe(it).0 == cause),
            );
            let Some(&habit) = habits.first() else {
                continue;
            };
            let without = own.without(habit);
            let is_about_arguments = without.without_spelling() != own.without_spelling();
            let shows_it =
                |&index: &usize| match (&self.attempt.replies[index], &self.sights[index]) {
                    (Reply::Returned(it, _), sight) if own.is_right(&sight.call, it) => {
                        match is_about_arguments {
                            true => matches!(sight.right, Answer::Landed(_) | Answer::InLine(true)),
                            false => !without.is_right(&sight.call, it),
                        }
                    }
                    _ => false,
                };
            let index = self.smallest(&Vec::from_iter((0..self.probes.len()).filter(shows_it)));
            let (place, evidence) = match is_about_arguments {
                true => (None, Evidence::Arguments(self.example(index, own.clone()))),
                false => (
                    self.place(index, cause),
                    Evidence::Call(self.example(index, without), Vec::new()),
                ),
            };
            let does = match habits[..] {
                [Habit::RowsFrom0, Habit::ColumnsFrom0] => "counts rows and columns from 0".into(),
                _ => listed(
                    &Vec::from_iter(habits.iter().map(|&it| describe(it).1)),
                    "and",
                ),
            };
            let claim = format!("{} {does}", self.tried.function);
            self.add(cause, claim, place, evidence, &|_, item| {
                item.handout_points().share(1, 4)
            });
        }
    }

    fn add_wrong_calls(&mut self) {
        let (function, replies) = (self.tried.function, &self.attempt.replies);
        let observed =
            Vec::from_iter(
                replies
                    .iter()
                    .zip(self.sights)
                    .map(|(reply, sight)| match reply {
                        Reply::Returned(it, _) => {
                            Observed::Answer(self.attempt.convention.read(&sight.call, it))
                        }
                        Reply::Failed(failure) if failure.kind == FailureKind::Crash => {
                            Observed::Exception
                        }
                        Reply::Failed(_) | Reply::NotTried => Observed::Unknown,
                    }),
            );
        let (mut answers, mut failures) = (Vec::new(), Vec::<(&Failure, Vec<usize>)>::new());
        let mut not_tried = Vec::new();
        for index in self.attempt.wrong(self.probes) {
            match &replies[index] {
                Reply::Returned(..) => answers.push(index),
                Reply::NotTried => not_tried.push(index),
                Reply::Failed(failure) => match failures
                    .iter_mut()
                    .find(|it| (it.0.kind, &it.0.place) == (failure.kind, &failure.place))
                {
                    Some((_, calls)) => calls.push(index),
                    None => failures.push((failure, vec![index])),
                },
            }
        }
        // An exception is part of a slip if it comes only where that slip can raise one.
        let shown = diagnosis::shown(function, self.sights, &observed);
        let is_of_a_slip = |&index: &usize| {
            shown.iter().any(|&variation| {
                diagnosis::fitting(variation, &self.sights[index], observed[index]).is_some()
            })
        };
        failures.retain(|(_, calls)| {
            let is_apart = !calls.iter().all(is_of_a_slip);
            answers.extend(calls.iter().filter(|_| !is_apart));
            is_apart
        });

        match diagnosis::slips(function, self.sights, &observed, &answers) {
            None => self.add_unexplained(&answers),
            Some(slips) => slips.iter().for_each(|slip| {
                let claim = format!("{function} {}", Variation::claim(&slip.variations));
                self.add_calls(
                    slip.variations[0].cause(),
                    claim,
                    slip.calls[0],
                    &slip.calls,
                    Vec::new(),
                );
            }),
        }
        for (failure, mut calls) in failures {
            let (cause, claim) = name_failure(function, failure);
            let example = self.smallest(&calls);
            if failure.was_stopped() || failure.kind == FailureKind::CrashOnThisMachine {
                calls.append(&mut not_tried);
            }
            self.add_calls(cause, claim, example, &calls, Vec::new());
        }
    }

    fn add_unexplained(&mut self, calls: &[usize]) {
        let example = self.smallest(calls);
        let mut failing = vec![self.sights[example].behaviour.failing()];
        for &index in calls {
            let behaviour = self.sights[index].behaviour.failing();
            failing.extend(Some(behaviour).filter(|it| !failing.contains(it)));
        }
        let claim = format!("{} {}", self.tried.function, failing.remove(0));
        self.add_calls(Cause::Unexplained, claim, example, calls, failing);
    }

    fn add_calls(
        &mut self,
        cause: Cause,
        claim: String,
        example: usize,
        calls: &[usize],
        also: Vec<String>,
    ) {
        let (place, before) = (self.place(example, cause), self.paid.clone());
        let evidence = Evidence::Call(self.example(example, self.attempt.convention.clone()), also);
        self.paid.extend(calls);
        self.add(cause, claim, place, evidence, &|bill, item| {
            bill.price(&bill.paid, item) - bill.price(&before, item)
        });
    }

    fn add(
        &mut self,
        cause: Cause,
        claim: String,
        place: Place,
        evidence: Evidence,
        price: &dyn Fn(&Self, Item) -> Points,
    ) {
        let function = self.tried.function;
        let share = |&item: &Item| {
            (
                item,
                price(self, item).min(item.handout_points() - self.spent(item)),
            )
        };
        let scope = Scope::Function(function, function.items().iter().map(share).collect());
        let place = place.or(self.tried.definition.clone());
        self.findings.push(Finding {
            cause,
            claim,
            place,
            evidence,
            scope,
        });
    }

    fn price(&self, wrong: &[usize], item: Item) -> Points {
        let mut is_wrong = vec![false; self.probes.len()];
        wrong.iter().for_each(|&index| is_wrong[index] = true);
        let [mut right, mut wrong] = [Vec::new(), Vec::new()];
        for index in (0..self.probes.len()).filter(|&it| self.probes[it].item() == item) {
            if is_wrong[index] {
                &mut wrong
            } else {
                &mut right
            }
            .push(&self.sights[index]);
        }
        diagnosis::price(self.tried.function, item, &wrong, &right)
    }

    fn spent(&self, item: Item) -> Points {
        self.findings
            .iter()
            .map(|finding| finding.price(item))
            .sum()
    }

    fn smallest(&self, calls: &[usize]) -> usize {
        let smallest = calls.iter().min_by_key(|&&index| self.sights[index].size());
        smallest.copied().unwrap_or_default()
    }

    fn example(&self, index: usize, convention: Convention) -> Box<Example> {
        let (call, reply) = (self.probes[index].call, self.attempt.replies[index].clone());
        Box::new(Example {
            call,
            convention,
            reply,
        })
    }

    /// The line to blame for a reply. `None` stands for the `def`.
    fn place(&self, index: usize, cause: Cause) -> Place {
        match &self.attempt.replies[index] {
            _ if cause.is_omission() => None,
            // The answer is right, and it is the board that is left wrong.
            Reply::Returned(it, _)
                if it.value == self.attempt.convention.spell(self.sights[index].right)
                    && !it.board.is_null()
                    && cause == Cause::Unexplained =>
            {
                None
            }
            Reply::Returned(_, watched) => match &watched.negative {
                Some((place, _)) if cause == Cause::WrapsAround => place.clone(),
                _ => watched.place.clone(),
            },
            Reply::Failed(failure) => failure.place.clone(),
            Reply::NotTried => None,
        }
    }
}

fn describe(habit: Habit) -> (Cause, &'static str) {
    match habit {
        Habit::RowsFrom0 => (Cause::CountsFrom0, "counts rows from 0"),
        Habit::ColumnsFrom0 => (Cause::CountsFrom0, "counts columns from 0"),
        Habit::ReturnsRowFrom0 => (Cause::CountsFrom0, "returns a row that counts from 0"),
        Habit::TakesColumnFirst => (Cause::SwappedArguments, "takes the column before the row"),
        Habit::TakesLetter => (Cause::ColourLetter, "takes a letter for the colour"),
        Habit::ReturnsLetter => (Cause::ColourLetter, "returns a letter for the colour"),
        Habit::ReturnsStrings => (Cause::StringAnswer, "returns its answer as a string"),
        Habit::ReturnsNoneForFalse => (Cause::NoReturn, "returns None where False is due"),
        Habit::ReturnsNoRow => (
            Cause::WrongRow,
            "drops the disc, but does not return its row",
        ),
    }
}
