//! Judging one function: its convention, and then each call that is not seen to be right in it.

use super::cause::Cause;
use super::conventions;
use super::mistake::{Evidence, Example, Mistake};
use super::slips::{self, Explained, Reply};
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::calls::{self, CallCase};
use crate::grading::cases::convention::{Convention, Habit, Returned};
use crate::grading::cases::geometry::discs;
use crate::grading::cases::spelling;
use crate::grading::cases::tags::Tags;
use crate::grading::distinct::distinct;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::run::outcome::{FailureKind, Outcome};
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
        results(self.cases(), &self.outcomes)
    }

    pub fn has(&self, kind: FailureKind) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is(kind))
    }

    fn answer(&self, index: usize, convention: &Convention) -> Option<Answer> {
        Some(convention.read(&self.cases()[index].call, self.outcomes[index].returned()?))
    }

    fn is_right(&self, index: usize, convention: &Convention) -> bool {
        self.answer(index, convention) == Some(self.cases()[index].right)
    }

    /// The cases that pass the test, with the fewest discs first, as those are the best evidence.
    fn select(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut chosen: Vec<_> = (0..self.outcomes.len()).filter(|&at| test(at)).collect();
        chosen.sort_by_cached_key(|&index| discs(&self.cases()[index].call.board()).count());
        chosen
    }

    pub fn wrong(&self, convention: &Convention) -> Vec<usize> {
        self.select(|index| !self.is_right(index, convention))
    }

    /// The function's convention and its mistakes. None if no call bears out the way of asking.
    pub fn judge(&self) -> Option<(Convention, Vec<Mistake>)> {
        let asked = self.convention.clone();
        let judged = |own: Convention| self.mistakes(&own).map(|mistakes| (own, mistakes));
        let wrong = self.wrong(&asked);
        if wrong.is_empty() {
            return judged(asked);
        } else if self.is_stub() {
            let mut stub = self.mistake(Cause::Stub, "gives one answer to every call", 4);
            stub.evidence = Evidence::Call(self.example(wrong[0], &asked), Vec::new());
            stub.convention = asked.clone();
            return Some((asked, vec![stub]));
        }
        let (usual, optional) = conventions::sort(spelling::infer(&asked, &self.results()));
        let mut best = judged(asked.with(&usual)).or_else(|| judged(asked))?;
        for habits in optional {
            let cheaper = judged(best.0.with(&habits)).filter(|new| cost(&new.1) < cost(&best.1));
            best = cheaper.unwrap_or(best);
        }
        Some(best)
    }

    /// Whether every call gave one value, and changed nothing.
    fn is_stub(&self) -> bool {
        let results = self.results();
        let is_idle = |(case, Returned { value, board, .. }): &(&CallCase, &Returned)| {
            let is_same = self.convention.board(board) == Some(case.call.board());
            *value == results[0].1.value && (board.is_null() || is_same)
        };
        results.len() == self.outcomes.len() && results.iter().all(is_idle)
    }

    fn mistakes(&self, own: &Convention) -> Option<Vec<Mistake>> {
        // The cells are charged to the function that fills them.
        let charged = own.only(|habit| match habit {
            Habit::Holds(disc, _) => disc.is_some() && self.function == Function::DropDisc,
            _ => true,
        });
        let (mut mistakes, mut paid) = (Vec::new(), Vec::new());
        for habits in conventions::by_cause(charged.habits) {
            mistakes.push(self.habit(own, &habits)?);
        }
        for Explained(cause, mut claims, cases) in self.explain(own) {
            let mut mistake = self.mistake(cause, &claims.remove(0), 0);
            mistake.evidence = Evidence::Call(self.example(cases[0], own), claims);
            // Each pays for what it adds to the price of those before it.
            let with_these = [&paid[..], &cases].concat();
            for (item, price) in &mut mistake.prices {
                let price_of = |cases| slips::price(self.function, *item, cases);
                *price = price_of(&with_these) - price_of(&paid);
            }
            (mistake.calls, mistake.convention, paid) = (cases, own.clone(), with_these);
            mistakes.push(mistake);
        }
        Some(mistakes)
    }

    /// None if no call shows these habits of one cause.
    fn habit(&self, own: &Convention, habits: &[Habit]) -> Option<Mistake> {
        let claim = conventions::claim(habits);
        let mut mistake = self.mistake(conventions::cause(&habits[0]), &claim, 1);
        mistake.convention = own.without(habits);
        if habits.iter().any(Habit::is_about_arguments) {
            let is_telling = |at: usize| self.cases()[at].tags().contains(Tags::LANDS_OR_WINS);
            mistake.calls = self.select(|at| is_telling(at) && self.is_right(at, own));
            mistake.evidence = Evidence::Arguments(self.example(*mistake.calls.first()?, own));
        } else {
            mistake.calls = self.wrong(&mistake.convention);
            mistake.calls.retain(|&index| self.is_right(index, own));
            let example = self.example(*mistake.calls.first()?, own);
            mistake.evidence = Evidence::Call(example, Vec::new());
        }
        Some(mistake)
    }

    /// Every wrong case under one cause.
    fn explain(&self, own: &Convention) -> Vec<Explained> {
        let wrong = self.wrong(own);
        if wrong.is_empty() {
            return Vec::new();
        }
        let reply = |(index, outcome): (usize, &Outcome)| {
            let crash = outcome.is(FailureKind::Crash).then_some(Answer::Nonsense);
            let case = &self.cases()[index];
            Reply::new(case.tags(), case.right, self.answer(index, own).or(crash))
        };
        let replies: Vec<_> = self.outcomes.iter().enumerate().map(reply).collect();
        let shown = slips::shown(self.function, &replies);

        // A case that was not run goes with the one that had to be stopped.
        let stop = wrong
            .iter()
            .find(|&&index| self.outcomes[index].was_stopped());
        let failure_of = |&index: &usize| {
            let stop = stop.filter(|_| self.outcomes[index].is(FailureKind::NotRun));
            let failure = self.outcomes[*stop.unwrap_or(&index)].failure.as_ref();
            failure.map(|failure| (failure.kind, &failure.place))
        };
        let (mut answers, mut failures) = (Vec::new(), Vec::new());
        for failure in distinct(wrong.iter().map(failure_of)) {
            let mut cases = wrong.clone();
            cases.retain(|index| failure_of(index) == failure);
            cases.sort_by_key(|&index| self.outcomes[index].is(FailureKind::NotRun));
            // An exception is part of a slip if it comes only where that slip can raise one.
            let is_of_a_slip = |&index: &usize| shown.iter().any(|slip| replies[index].fits(slip));
            match failure.filter(|_| !cases.iter().all(is_of_a_slip)) {
                Some((kind, _)) => {
                    let (cause, does) = Cause::of_failure(kind);
                    failures.push(Explained(cause, vec![does.into()], cases));
                }
                None => answers.extend(cases),
            }
        }
        answers.sort_by_key(|&index| self.outcomes[index].failure.is_some());
        let mut explained = slips::explain(&shown, &replies, &answers).unwrap_or_else(|| {
            let claims = answers.iter().map(|&at| replies[at].claim(self.function));
            vec![Explained(Cause::Unexplained, distinct(claims), answers)]
        });
        explained.extend(failures);
        explained
    }

    pub fn mistake(&self, cause: Cause, does: &str, quarters: usize) -> Mistake {
        let mut mistake = Mistake::new(cause, format!("{} {does}", self.function), Evidence::Plain);
        mistake.stand_ins.clone_from(&self.stand_ins);
        mistake.in_function(self.function, quarters)
    }

    pub fn example(&self, index: usize, own: &Convention) -> Box<Example> {
        let (call, outcome) = (self.cases()[index].call, self.outcomes[index].clone());
        let own = own.clone();
        Box::new(Example { call, outcome, own })
    }
}

/// The cases that returned, with what they returned.
pub fn results<'a>(
    cases: impl IntoIterator<Item = &'a CallCase>,
    outcomes: &'a [Outcome],
) -> Vec<(&'a CallCase, &'a Returned)> {
    let result = |(case, outcome): (_, &'a Outcome)| Some((case, outcome.returned()?));
    cases.into_iter().zip(outcomes).filter_map(result).collect()
}

/// In the handout's points.
pub fn cost(mistakes: &[Mistake]) -> Points {
    let price = |item| mistakes.iter().map(|each| each.price(item)).sum::<Points>();
    let cost = |item: Item| price(item).min(item.handout_points());
    Item::ALL.into_iter().map(cost).sum()
}
