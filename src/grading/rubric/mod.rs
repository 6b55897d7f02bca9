//! The handout's rubric, applied to one submission.

mod behaviours;
mod boards;
mod call;
mod feedback;
mod grade;
mod item;
mod probe;

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use super::case::{Case, Group};
use super::points::Points;
use super::program::Recipe;
use super::python::{Python, Session, Submission};
use super::verdict::Verdict;
use super::wording::Spacing;
use super::{cases, explain, report, trial};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::lock::lock;
pub use grade::Grade;
use grade::Loss;
pub use item::{Item, Weight};
use probe::{Behaviour, Caller, CheckDisc};

/// After this many calls have run out of time, the rest of their item is not waited for.
const TIMEOUTS_PER_ITEM: usize = 2;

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
            self.try_functions(&mut |call| session.call(call.function(), call.arguments()))?;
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

        let alone = |case: &Case| Ok(Verdict::new(case, &python.run(file, case)?, self.spacing));
        self.try_transcripts(&alone, recipe, &mut grade)?;
        let session = Mutex::new(Session::new(python, file));
        let shared = |case: &Case| {
            Ok(Verdict::new(
                case,
                &lock(&session).play(case)?,
                self.spacing,
            ))
        };
        self.try_games(&shared, &alone, recipe, &mut grade)?;
        Ok(grade)
    }

    fn weight(&self, item: Item) -> Points {
        self.weights[item as usize].points
    }

    fn try_functions(&self, caller: Caller) -> io::Result<Vec<Loss>> {
        let (mut losses, mut check_disc) = (Vec::new(), CheckDisc::Trusted);
        for behaviours in self.behaviours.chunk_by(|a, b| a.item == b.item) {
            let item = behaviours[0].item;
            let all_shares = behaviours.iter().map(|behaviour| behaviour.shares).sum();
            let (mut lost_shares, mut timeouts) = (0, 0);
            let mut patient = |call: &call::Call| {
                if timeouts == TIMEOUTS_PER_ITEM {
                    return Ok(serde_json::json!({ "stopped": "time" }));
                }
                let reply = caller(call)?;
                timeouts += usize::from(reply["stopped"] == "time");
                Ok(reply)
            };
            for behaviour in behaviours {
                let Some(failure) = behaviour.judge(&mut patient, check_disc)? else {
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
                if let call::Call::CheckDisc(..) = failure.call {
                    check_disc = CheckDisc::Faulty;
                }
            }
        }
        Ok(losses)
    }

    fn try_transcripts(
        &self,
        run: trial::Runner,
        recipe: &Recipe,
        grade: &mut Grade,
    ) -> io::Result<()> {
        for (item, group) in [Item::Test1, Item::Test2].into_iter().zip(&self.games) {
            let case = &group.cases[0];
            if let Some(fault) = run(case)?.fault() {
                let what = format!("should print the handout's {} exactly", group.name);
                let mut loss = Loss::new(
                    item,
                    &what,
                    self.weight(item),
                    explain::fault(case, fault, recipe),
                );
                loss.cause = fault.cause();
                grade.losses.push(loss);
            }
        }
        Ok(())
    }

    /// The groups share the points of `game_logic`.
    fn try_games(
        &self,
        quick: trial::Runner,
        plain: trial::Runner,
        recipe: &Recipe,
        grade: &mut Grade,
    ) -> io::Result<()> {
        let results = trial::try_groups(
            &self.games,
            NonZeroUsize::MIN,
            &|case| quick(case).map(Verdict::whatever_the_wording),
            &|case| plain(case).map(Verdict::whatever_the_wording),
        )?;
        let share = |groups| self.weight(Item::GameLogic).share(groups, results.len());
        for (lost, result) in results.iter().filter(|it| !it.passed()).enumerate() {
            let what = format!("should pass \"{}\"", result.group.name);
            let cost = share(lost + 1) - share(lost);
            // A group that was not run has the cause of the first, which hung.
            let first = result.faults().chain(results[0].faults()).next();
            let Some((case, fault)) = first else { continue };
            let explanation = format!(
                "{}.\n{}",
                report::tally(result),
                explain::fault(case, fault, recipe)
            );
            let mut loss = Loss::new(Item::GameLogic, &what, cost, explanation);
            loss.cause = fault.cause();
            grade.losses.push(loss);
        }
        grade.remarks.extend(report::remarks(&results));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
