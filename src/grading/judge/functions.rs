//! Judging one function: its convention, and then each call that is not seen to be right in it.

use super::cause::Cause;
use super::conventions;
use super::mistake::{Evidence, Example, Mistake, Price, Scope, SpoiledCalls};
use super::slips::{self, Explained, Reply};
use crate::board::{Color, Outcome::Winner};
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::calls::{self, CallCase};
use crate::grading::cases::convention::{Convention, Habit, Returned};
use crate::grading::cases::geometry::Way;
use crate::grading::cases::spelling;
use crate::grading::cases::tags::Tags;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::outcome::{Failure, FailureKind, Outcome};
use crate::grading::run::stand_ins::StandIn;

/// All the cases of a function, asked in one way.
pub struct Asking {
    pub function: Function,
    pub convention: Convention,
    pub stand_ins: Vec<StandIn>,
    pub outcomes: Vec<Outcome>,
}

impl Asking {
    fn cases(&self) -> &'static [CallCase] {
        calls::of(self.function)
    }

    pub fn results(&self) -> Vec<(&CallCase, &Returned)> {
        let pairs = self.cases().iter().zip(&self.outcomes);
        pairs
            .filter_map(|(case, outcome)| Some((case, outcome.returned()?)))
            .collect()
    }

    pub fn has(&self, kind: FailureKind) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is(kind))
    }

    fn is_right(&self, index: usize, convention: &Convention) -> bool {
        let CallCase { call, right, .. } = &self.cases()[index];
        self.outcomes[index]
            .returned()
            .is_some_and(|returned| convention.read(call, returned) == *right)
    }

    /// The cases that pass the test, with the fewest discs first.
    fn select(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut chosen: Vec<_> = (0..self.outcomes.len())
            .filter(|&index| test(index))
            .collect();
        chosen.sort_by_cached_key(|&index| self.cases()[index].size());
        chosen
    }

    pub fn wrong(&self, convention: &Convention) -> Vec<usize> {
        self.select(|index| !self.is_right(index, convention))
    }

    /// The function's convention and its mistakes. None if no call bears out the way of asking.
    pub fn judge(&self) -> Option<(Convention, Vec<Mistake>)> {
        let (asked, results) = (&self.convention, self.results());
        if self.wrong(asked).is_empty() || self.is_stub() {
            return Some((asked.clone(), self.mistakes(asked)?));
        }
        let (usual, optional) = conventions::sort(spelling::infer(asked, &results));
        let judged = |convention: Convention| Some((self.mistakes(&convention)?, convention));
        let (mut mistakes, mut own) =
            judged(asked.with_all(&usual)).or_else(|| judged(asked.clone()))?;
        for habits in optional {
            if let Some(cheaper) =
                judged(own.with_all(&habits)).filter(|(other, _)| cost(other) < cost(&mistakes))
            {
                (mistakes, own) = cheaper;
            }
        }
        Some((own, mistakes))
    }

    /// Whether every call gave one value, and changed nothing.
    fn is_stub(&self) -> bool {
        let results = self.results();
        let is_idle = |(case, returned): &(&CallCase, &Returned)| {
            let is_unchanged = returned.board.is_null()
                || self.convention.board(&returned.board) == Some(case.call.board());
            returned.value == results[0].1.value && is_unchanged
        };
        results.len() == self.outcomes.len() && results.iter().all(is_idle)
    }

    /// Each pays for what it adds to the price of those before it.
    fn mistakes(&self, own: &Convention) -> Option<Vec<Mistake>> {
        let (function, wrong) = (self.function, self.wrong(own));
        if self.is_stub() {
            let evidence = Evidence::Call(self.example(wrong[0], own, own), Vec::new());
            let calls = SpoiledCalls::costing(function, 4);
            return Some(vec![self.mistake(
                Cause::Stub,
                "gives one answer to every call",
                evidence,
                calls,
                &[],
            )]);
        }
        // The cells are charged to the function that fills them.
        let charged = own.only(|habit| !matches!(habit, Habit::Holds(disc, _) if disc.is_none() || function != Function::DropDisc));
        let mut mistakes = Vec::new();
        for habits in conventions::by_cause(charged.habits) {
            mistakes.push(self.habit(own, &habits, &mistakes)?);
        }
        let mut paid = Vec::new();
        for (
            Explained {
                cause,
                claim,
                cases,
            },
            also,
        ) in self.explain(own, wrong)
        {
            let with_these = [&paid[..], &cases].concat();
            let price = |&item: &Item| Price {
                item,
                added: slips::price(function, item, &with_these)
                    - slips::price(function, item, &paid),
                alone: slips::price(function, item, &cases),
            };
            let (prices, convention) = (function.items().iter().map(price).collect(), own.clone());
            let evidence = Evidence::Call(self.example(cases[0], own, own), also);
            let calls = SpoiledCalls {
                cases,
                prices,
                convention,
                ..SpoiledCalls::costing(function, 0)
            };
            mistakes.push(self.mistake(cause, &claim, evidence, calls, &mistakes));
            paid = with_these;
        }
        Some(mistakes)
    }

    /// None if no call shows these habits of one cause.
    fn habit(&self, own: &Convention, habits: &[Habit], earlier: &[Mistake]) -> Option<Mistake> {
        let due = own.only(|habit| !habits.contains(habit));
        let is_about_arguments = habits.iter().any(Habit::is_about_arguments);
        let cases = self.select(|index| {
            let is_telling = if is_about_arguments {
                self.cases()[index].tags().contains(Tags::LANDS_OR_WINS)
            } else {
                !self.is_right(index, &due)
            };
            is_telling && self.is_right(index, own)
        });
        let example = self.example(*cases.first()?, own, &due);
        let evidence = if is_about_arguments {
            Evidence::Arguments(example)
        } else {
            Evidence::Call(example, Vec::new())
        };
        let calls = SpoiledCalls {
            cases,
            convention: due,
            ..SpoiledCalls::costing(self.function, 1)
        };
        Some(self.mistake(
            conventions::cause(&habits[0]),
            &conventions::claim(habits),
            evidence,
            calls,
            earlier,
        ))
    }

    /// Every wrong case under one cause, each with what else the function does wrong there.
    fn explain(&self, own: &Convention, wrong: Vec<usize>) -> Vec<(Explained, Vec<String>)> {
        if wrong.is_empty() {
            return Vec::new();
        }
        let reply = |(case, outcome): (&CallCase, &Outcome)| {
            let answer = outcome
                .returned()
                .map(|returned| own.read(&case.call, returned));
            let answer = answer.or(outcome.is(FailureKind::Crash).then_some(Answer::Nonsense));
            Reply {
                tags: case.tags(),
                right: case.right,
                answer,
            }
        };
        let replies: Vec<_> = self.cases().iter().zip(&self.outcomes).map(reply).collect();
        let shown = slips::shown(self.function, &replies);

        let (mut answers, mut failures) = (Vec::new(), Vec::<(&Failure, Vec<usize>)>::new());
        let (not_run, run): (Vec<_>, Vec<_>) = wrong
            .into_iter()
            .partition(|&index| self.outcomes[index].is(FailureKind::NotRun));
        for index in run {
            let Some(failure) = &self.outcomes[index].failure else {
                answers.push(index);
                continue;
            };
            match failures
                .iter_mut()
                .find(|(other, _)| (other.kind, &other.place) == (failure.kind, &failure.place))
            {
                Some((_, cases)) => cases.push(index),
                None => failures.push((failure, vec![index])),
            }
        }
        let stopped = failures
            .iter()
            .position(|(_, cases)| self.outcomes[cases[0]].is_dear());
        stopped
            .map_or(&mut answers, |at| &mut failures[at].1)
            .extend(not_run);
        // An exception is part of a slip if it comes only where that slip can raise one.
        let is_of_a_slip = |&index: &usize| shown.iter().any(|slip| replies[index].fits(slip));
        let (of_slips, apart): (Vec<_>, Vec<_>) = failures
            .into_iter()
            .partition(|(_, cases)| cases.iter().all(is_of_a_slip));
        answers.extend(of_slips.into_iter().flat_map(|(_, cases)| cases));

        let mut explained = match slips::explain(&shown, &replies, &answers) {
            Some(slips) => slips.into_iter().map(|slip| (slip, Vec::new())).collect(),
            None => vec![self.unexplained(answers)],
        };
        for (failure, cases) in apart {
            let (cause, does) = Cause::of_failure(failure);
            explained.push((
                Explained {
                    cause,
                    claim: does.into(),
                    cases,
                },
                Vec::new(),
            ));
        }
        explained
    }

    fn unexplained(&self, cases: Vec<usize>) -> (Explained, Vec<String>) {
        let mut failings = Vec::new();
        for failing in cases
            .iter()
            .map(|&index| failing(self.function, &self.cases()[index]))
        {
            if !failings.contains(&failing) {
                failings.push(failing);
            }
        }
        let (cause, claim) = (Cause::Unexplained, failings.remove(0));
        (
            Explained {
                cause,
                claim,
                cases,
            },
            failings,
        )
    }

    fn mistake(
        &self,
        cause: Cause,
        does: &str,
        evidence: Evidence,
        mut calls: SpoiledCalls,
        earlier: &[Mistake],
    ) -> Mistake {
        for Price { item, added, .. } in &mut calls.prices {
            let spent = earlier
                .iter()
                .flat_map(Mistake::prices)
                .filter(|price| price.item == *item);
            *added = (*added).min(item.handout_points() - spent.map(|price| price.added).sum());
        }
        calls.stand_ins.clone_from(&self.stand_ins);
        Mistake::new(
            cause,
            format!("{} {does}", self.function),
            evidence,
            Scope::Function(calls),
        )
    }

    pub fn example(&self, index: usize, own: &Convention, due: &Convention) -> Box<Example> {
        Box::new(Example {
            function: self.function,
            call: self.cases()[index].call,
            outcome: self.outcomes[index].clone(),
            own: own.clone(),
            due: due.clone(),
        })
    }
}

pub fn cost(mistakes: &[Mistake]) -> Points {
    mistakes
        .iter()
        .flat_map(Mistake::prices)
        .map(|price| price.added)
        .sum()
}

/// How a wrong answer to this case is worded when no cause is known.
fn failing(function: Function, case: &CallCase) -> String {
    let tags = case.tags();
    let way = Way::ALL
        .into_iter()
        .find(|&way| tags.contains(Tags::way(way)));
    let due = match (function, case.right, way) {
        (_, Answer::Landed(6), _) => return "goes wrong on an empty column".into(),
        (_, Answer::Landed(_), _) => return "goes wrong on a column that holds discs".into(),
        (_, Answer::Full, _) => return "goes wrong on a full column".into(),
        (Function::IsGameOver, Answer::Nothing, _) => "None while the game goes on",
        (_, Answer::Nothing, _) => return "goes wrong off the board".into(),
        (_, Answer::Over(Winner(Color::Black)), _) => "'black' when black has won",
        (_, Answer::Over(Winner(Color::White)), _) => "'white' when white has won",
        (_, Answer::Over(_), _) => "'draw' for a full board with no line",
        (.., Some(way)) => &format!("True for {}", way.noun()),
        _ if tags.contains(Tags::EMPTY_CELL) => "False for an empty cell",
        _ => "False for a disc that is in no line",
    };
    format!("does not return {due}")
}
