//! The handout's rubric, applied to one submission.

mod behaviours;
mod feedback;
mod grade;
mod probe;

use std::io;
use std::num::NonZeroUsize;
use std::ptr;
use std::sync::Mutex;

use super::cases::call::Call;
pub use super::item::{Item, Weight};
use super::points::Points;
use super::{cases, report, report::explain, run::trial};
use crate::grading::cases::game::{Case, Group};
use crate::grading::judge::verdict::Verdict;
use crate::grading::judge::wording::Spacing;
use crate::grading::run::program::Recipe;
use crate::grading::run::python::{Python, Reply, Session, Stop, Submission};
use crate::grading::run::trial::GroupResult;
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::lock::lock;
pub use grade::Grade;
use grade::Loss;
use probe::{Behaviour, Caller};

/// After this many calls have run out of time, the rest of their item is not waited for.
const TIMEOUTS_PER_ITEM: usize = 2;

/// Most faults in a game are faults in a function, which is explained already.
const SHOWN_GAMES: usize = 3;

pub struct Rubric {
    pub weights: [Weight; 8],
    spacing: Spacing,
    games: Vec<Group>,
    behaviours: Vec<Behaviour>,
}

impl Rubric {
    pub fn new(weights: [Weight; 8], spacing: Spacing) -> Rubric {
        let games = cases::built_in();
        Rubric {
            weights,
            spacing,
            behaviours: behaviours::all(&games),
            games,
        }
    }

    /// Fails only for a cause that is not the student's.
    pub fn grade(&self, python: &Python, file: &Submission, recipe: &Recipe) -> io::Result<Grade> {
        let mut grade = Grade {
            weights: self.weights,
            losses: Vec::new(),
            remarks: Vec::new(),
            note: None,
        };
        let mut session = Session::new(python, file);
        if let Some(error) = session.syntax_error()? {
            let explanation = feedback::python_says(&error, 2);
            for Weight { item, points } in self.weights {
                let what = "needs a file that compiles";
                grade
                    .losses
                    .push(Loss::new(item, what, points, explanation.clone()));
            }
            grade.note = Some(format!(
                "it does not compile: {}",
                explanation.replace("\n ", ",")
            ));
            return Ok(grade);
        }
        grade.losses =
            self.try_functions(&mut |call| session.call(call.function(), &call.arguments()))?;
        if !session.lacking.is_empty() {
            let modules = escape(&listed(&session.lacking, "and"));
            grade.note = Some(format!(
                "it imports {modules}, which this Python does not have"
            ));
            grade.remarks.push(format!(
                "The file imports {modules}, which this Python does not have."
            ));
        }
        drop(session);

        let alone = |case: &Case| {
            io::Result::Ok(Verdict::new(case, &python.run(file, case)?, self.spacing))
        };
        let tests = [
            alone(&self.games[0].cases[0])?,
            alone(&self.games[1].cases[0])?,
        ];
        grade.losses.extend(self.transcript_losses(&tests, recipe));

        let session = Mutex::new(Session::new(python, file));
        let quick = |case: &Case| {
            let run = lock(&session).play(case)?;
            Ok(Verdict::new(case, &run, self.spacing).whatever_the_wording())
        };
        let plain = |case: &Case| {
            // A hang is not waited for twice.
            let known = tests
                .iter()
                .zip(&self.games)
                .find(|(_, test)| ptr::eq(&test.cases[0], case));
            let verdict = known.map_or_else(|| alone(case), |(verdict, _)| Ok(verdict.clone()));
            verdict.map(Verdict::whatever_the_wording)
        };
        let results = trial::try_groups(&self.games, NonZeroUsize::MIN, &quick, &plain)?;
        grade.losses.extend(self.logic_loss(&results, recipe));
        grade.remarks.extend(report::remarks(&results));
        Ok(grade)
    }

    fn weight(&self, item: Item) -> Points {
        self.weights[item as usize].points
    }

    fn try_functions(&self, caller: Caller) -> io::Result<Vec<Loss>> {
        let (mut losses, mut charged) = (Vec::new(), Vec::new());
        for behaviours in self.behaviours.chunk_by(|a, b| a.item == b.item) {
            let item = behaviours[0].item;
            let all_shares = behaviours.iter().map(|behaviour| behaviour.shares).sum();
            let (mut lost_shares, mut timeouts) = (0, 0);
            let mut patient = |call: &Call| {
                if timeouts == TIMEOUTS_PER_ITEM {
                    return Ok(Reply::Stopped(Stop::TimedOut));
                }
                let reply = caller(call)?;
                timeouts += usize::from(matches!(reply, Reply::Stopped(Stop::TimedOut)));
                Ok(reply)
            };
            for behaviour in behaviours {
                let Some(failure) = behaviour.judge(&mut patient, &charged)? else {
                    continue;
                };
                let before = self.weight(item).share(lost_shares, all_shares);
                lost_shares += behaviour.shares;
                losses.push(Loss {
                    item,
                    what: format!("should {}", behaviour.name),
                    cost: self.weight(item).share(lost_shares, all_shares) - before,
                    explanation: feedback::explain(&failure),
                    cause: feedback::cause(&failure),
                });
                charged.push((item, failure));
            }
        }
        Ok(losses)
    }

    fn transcript_losses(&self, tests: &[Verdict; 2], recipe: &Recipe) -> Vec<Loss> {
        let mut losses = Vec::new();
        for (index, item) in [Item::Test1, Item::Test2].into_iter().enumerate() {
            let Group { name, cases } = &self.games[index];
            losses.extend(tests[index].fault().map(|fault| Loss {
                item,
                what: format!("should print the handout's {name} exactly"),
                cost: self.weight(item),
                explanation: explain::fault(&cases[0], fault, recipe),
                cause: fault.cause(),
            }));
        }
        losses
    }

    /// The groups share the points of `game_logic`.
    fn logic_loss(&self, results: &[GroupResult], recipe: &Recipe) -> Option<Loss> {
        let failed = Vec::from_iter(results.iter().filter(|result| !result.passed()));
        let mut explanation = String::new();
        for result in &failed {
            explanation += &format!("{} ({})\n", result.group.name, report::tally(result));
        }
        for finding in report::findings(results).iter().take(SHOWN_GAMES) {
            explanation += &format!("\n{}", finding.explain(recipe));
        }
        let cost = self
            .weight(Item::GameLogic)
            .share(failed.len(), results.len());
        let what = "should play every game right, whatever the wording";
        (!failed.is_empty()).then(|| Loss::new(Item::GameLogic, what, cost, explanation))
    }
}

#[cfg(test)]
mod tests;
