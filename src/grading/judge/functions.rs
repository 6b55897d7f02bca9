//! Judging `drop_disc`, `check_disc` and `is_game_over`: their conventions, slips and failures.

use super::conventions;
use super::diagnosis::{self, Observed};
use super::finding::{Cause, Evidence, Example, Finding, Price, Scope, SpoiledCalls, name_failure};
use super::sight::Sight;
use super::variations::Variation;
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::convention::{Convention, Habit};
use crate::grading::cases::probes::Probe;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::calls::Series;
use crate::grading::run::trial::{Failure, FailureKind, Place, Trial};

/// The findings of one series, read in one convention. Each pays for what its calls add to the
/// price of those before it.
pub struct Bill<'a, 'b> {
    pub series: &'a Series,
    pub convention: Convention,
    pub findings: Vec<Finding>,
    definition: &'b Place,
    probes: &'b [Probe],
    sights: &'b [Sight],
    paid: Vec<usize>,
}

/// Reads each series in each convention that may be the function's, and returns the cheapest bill.
pub fn cheapest_bill<'a, 'b>(
    all: &'a [Series],
    definition: &'b Place,
    probes: &'b [Probe],
    sights: &'b [Sight],
) -> Option<Bill<'a, 'b>> {
    let is_stub = all.iter().all(|series| is_constant(series, probes));
    let mut bills = Vec::new();
    for series in all {
        for convention in conventions::readings(&series.asked_in, &series.results(probes)) {
            let mut bill = Bill {
                series,
                convention,
                findings: Vec::new(),
                definition,
                probes,
                sights,
                paid: Vec::new(),
            };
            if is_stub {
                bill.add_stub();
            } else if bill.add_habits().is_some() {
                bill.add_wrong_calls();
            } else {
                continue;
            }
            bills.push(bill);
        }
    }
    bills.into_iter().min_by_key(Bill::rank)
}

/// Whether every call gave one value, and changed nothing.
fn is_constant(series: &Series, probes: &[Probe]) -> bool {
    let results = series.results(probes);
    results.len() == probes.len()
        && results.iter().all(|(call, returned)| {
            let board = &returned.board;
            let is_unchanged =
                board.is_null() || series.asked_in.board(board) == Some(call.board());
            returned.value == results[0].1.value && is_unchanged
        })
}

impl Bill<'_, '_> {
    /// The lowest is the best. A function that loses all its points anyway is best explained as
    /// the course's tests call it, which is the first series.
    fn rank(&self) -> (Points, usize) {
        let total = self
            .series
            .function
            .items()
            .iter()
            .map(|&item| self.spent(item))
            .sum();
        let is_lost = total == self.series.function.points();
        let habits = self.findings.iter().filter(|it| it.cause.is_convention());
        let things_to_mend = habits.count() + self.findings.len();
        (total, if is_lost { 0 } else { things_to_mend })
    }

    fn add_stub(&mut self) {
        self.convention = self.series.asked_in.clone();
        let wrong = self.smallest_first(self.series.wrong(self.probes, &self.convention));
        let evidence = Evidence::Call(self.example(wrong[0], &self.convention), Vec::new());
        let calls = SpoiledCalls::priced(self.series.function, |all| all);
        self.add(
            Cause::Stub,
            "gives one answer to every call",
            evidence,
            calls,
        );
    }

    /// `None` if no call shows one of them.
    fn add_habits(&mut self) -> Option<()> {
        // The cells are charged to the function that fills them.
        let is_charged = |habit: &Habit| match habit {
            Habit::Holds(disc, _) => disc.is_some() && self.series.function == Function::DropDisc,
            _ => true,
        };
        for habits in conventions::by_cause(&self.convention.only(&is_charged)) {
            let own = &self.convention;
            let without = own.only(&|habit| !habits.contains(habit));
            let is_about_arguments = habits.iter().any(Habit::is_about_arguments);
            let shows_it = |&index: &usize| {
                let Sight { call, right, .. } = &self.sights[index];
                let returned = self.series.trials[index].as_ref().and_then(Trial::returned);
                let is_right_in =
                    |it: &Convention| returned.is_some_and(|value| it.is_right(call, value));
                is_right_in(own)
                    && match is_about_arguments {
                        true => matches!(right, Answer::Landed(_) | Answer::InLine(true)),
                        false => !is_right_in(&without),
                    }
            };
            let probes =
                self.smallest_first(Vec::from_iter((0..self.probes.len()).filter(shows_it)));
            let first = *probes.first()?;
            let evidence = match is_about_arguments {
                true => Evidence::Arguments(self.example(first, own)),
                false => Evidence::Call(self.example(first, &without), Vec::new()),
            };
            let calls = SpoiledCalls {
                probes,
                convention: without,
                ..SpoiledCalls::priced(self.series.function, |all| all.share(1, 4))
            };
            self.add(
                conventions::cause(&habits[0]),
                &conventions::claim(&habits),
                evidence,
                calls,
            );
        }
        Some(())
    }

    fn add_wrong_calls(&mut self) {
        let trials = &self.series.trials;
        let observe = |(trial, sight): (&Option<Trial>, &Sight)| match trial {
            Some(trial) if trial.failure.is_none() => {
                Observed::Answer(self.convention.read(&sight.call, &trial.returned))
            }
            Some(trial) if trial.failure_kind() == Some(FailureKind::Crash) => Observed::Exception,
            _ => Observed::Unknown,
        };
        let observed = Vec::from_iter(trials.iter().zip(self.sights).map(observe));
        let mut answers = Vec::new();
        let mut failures = Vec::<(&Failure, Vec<usize>)>::new();
        let mut left_out = Vec::new();
        for index in self.series.wrong(self.probes, &self.convention) {
            match trials[index].as_ref().map(|trial| &trial.failure) {
                None => left_out.push(index),
                Some(None) => answers.push(index),
                Some(Some(failure)) => {
                    let is_same = |other: &Failure| {
                        (other.kind, &other.place) == (failure.kind, &failure.place)
                    };
                    match failures.iter_mut().find(|(other, _)| is_same(other)) {
                        Some((_, calls)) => calls.push(index),
                        None => failures.push((failure, vec![index])),
                    }
                }
            }
        }
        // An exception is part of a slip if it comes only where that slip can raise one.
        let shown = diagnosis::shown(self.series.function, self.sights, &observed);
        let is_of_a_slip = |&index: &usize| {
            let fits = |&variation| {
                diagnosis::fitting(variation, &self.sights[index], observed[index]).is_some()
            };
            shown.iter().any(fits)
        };
        let (of_slips, apart): (Vec<_>, Vec<_>) = failures
            .into_iter()
            .partition(|(_, calls)| calls.iter().all(is_of_a_slip));
        answers.extend(of_slips.into_iter().flat_map(|(_, calls)| calls));

        match diagnosis::slips(self.series.function, self.sights, &observed, &answers) {
            None => self.add_unexplained(self.smallest_first(answers)),
            Some(slips) => {
                for slip in slips {
                    let does = Variation::claim(&slip.variations);
                    self.add_calls(slip.variations[0].cause(), &does, slip.calls, Vec::new());
                }
            }
        }
        for (failure, calls) in apart {
            let mut calls = self.smallest_first(calls);
            if failure.cuts_short() {
                calls.append(&mut left_out);
            }
            let (cause, does) = name_failure(failure);
            self.add_calls(cause, does, calls, Vec::new());
        }
    }

    fn add_unexplained(&mut self, calls: Vec<usize>) {
        let mut failings = Vec::new();
        for &index in &calls {
            let failing = self.sights[index].behaviour.failing();
            if !failings.contains(&failing) {
                failings.push(failing);
            }
        }
        let does = failings.remove(0);
        self.add_calls(Cause::Unexplained, &does, calls, failings);
    }

    fn add_calls(&mut self, cause: Cause, does: &str, probes: Vec<usize>, also: Vec<String>) {
        let with_these = [&self.paid[..], &probes].concat();
        let price = |&item: &Item| Price {
            item,
            added: self.price(&with_these, item) - self.price(&self.paid, item),
            alone: self.price(&probes, item),
        };
        let evidence = Evidence::Call(self.example(probes[0], &self.convention), also);
        let calls = SpoiledCalls {
            function: self.series.function,
            prices: self.series.function.items().iter().map(price).collect(),
            probes,
            convention: self.convention.clone(),
            stand_ins: Vec::new(),
        };
        self.paid = with_these;
        self.add(cause, does, evidence, calls);
    }

    fn add(&mut self, cause: Cause, does: &str, evidence: Evidence, mut calls: SpoiledCalls) {
        for price in &mut calls.prices {
            price.added = price
                .added
                .min(price.item.handout_points() - self.spent(price.item));
        }
        calls.stand_ins.clone_from(&self.series.stand_ins);
        let raised_at = match &evidence {
            Evidence::Call(example, _) if !cause.is_omission() => example.trial.failure.as_ref(),
            _ => None,
        };
        self.findings.push(Finding {
            cause,
            claim: format!("{} {does}", self.series.function),
            place: raised_at
                .and_then(|it| it.place.clone())
                .or(self.definition.clone()),
            evidence,
            scope: Scope::Function(calls),
        });
    }

    fn price(&self, wrong: &[usize], item: Item) -> Points {
        let mut is_wrong = vec![false; self.probes.len()];
        for &index in wrong {
            is_wrong[index] = true;
        }
        let sights = |are_wrong: bool| {
            let is_wanted =
                |&index: &usize| self.probes[index].item() == item && is_wrong[index] == are_wrong;
            Vec::from_iter(
                (0..self.probes.len())
                    .filter(is_wanted)
                    .map(|index| &self.sights[index]),
            )
        };
        diagnosis::price(self.series.function, item, &sights(true), &sights(false))
    }

    fn spent(&self, item: Item) -> Points {
        let prices = self.findings.iter().flat_map(Finding::prices);
        prices
            .filter(|price| price.item == item)
            .map(|price| price.added)
            .sum()
    }

    /// A report shows the call that has the fewest discs.
    fn smallest_first(&self, mut probes: Vec<usize>) -> Vec<usize> {
        let smallest = (0..probes.len()).min_by_key(|&at| self.sights[probes[at]].size());
        probes[..smallest.map_or(0, |at| at + 1)].reverse();
        probes
    }

    fn example(&self, index: usize, convention: &Convention) -> Box<Example> {
        Box::new(Example {
            call: self.probes[index].call,
            convention: convention.clone(),
            trial: self.series.trials[index].clone().unwrap_or_default(),
        })
    }
}
