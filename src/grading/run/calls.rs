//! Calling one of the student's functions.
//!
//! A function that answers every probe rightly is asked nothing more. Any other is also asked in
//! the way that seems to be its own.

use std::io;

use super::protocol::{Job, Request, Task};
use super::session::Session;
use super::stand_ins::StandIn;
use super::survey::Definition;
use super::trial::{Failure, Trial};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::convention::{Convention, Habit, Returned};
use crate::grading::cases::probes::Probe;
use crate::grading::cases::spelling;

/// About this many probes tell in which convention a function takes its arguments.
const SAMPLE: usize = 100;

/// All the probes of a function, asked in one way.
pub struct Series {
    pub function: Function,
    pub asked_in: Convention,
    pub stand_ins: Vec<StandIn>,
    /// One for each probe, unless it was not waited for.
    pub trials: Vec<Option<Trial>>,
}

impl Series {
    /// The probes that did not get their right answer, if they are read in this convention. One that
    /// was left out counts only if others had to be stopped.
    pub fn wrong(&self, probes: &[Probe], convention: &Convention) -> Vec<usize> {
        let had_to_be_stopped = self.had_to_be_stopped();
        let is_wrong = |&index: &usize| match self.trials[index].as_ref().map(Trial::returned) {
            Some(Some(returned)) => !convention.is_right(&probes[index].call, returned),
            Some(None) => true,
            None => had_to_be_stopped,
        };
        (0..probes.len()).filter(is_wrong).collect()
    }

    pub fn had_to_be_stopped(&self) -> bool {
        let mut failures = self
            .trials
            .iter()
            .flatten()
            .flat_map(|trial| &trial.failure);
        failures.any(Failure::cuts_short)
    }

    /// Whether calls were left out for want of time alone.
    fn is_unfinished(&self) -> bool {
        self.trials.iter().any(Option::is_none) && !self.had_to_be_stopped()
    }

    pub fn results(&self, probes: &[Probe]) -> Vec<(Call, &Returned)> {
        let pairs = probes.iter().zip(&self.trials);
        Vec::from_iter(pairs.filter_map(|(probe, it)| Some((probe.call, it.as_ref()?.returned()?))))
    }
}

/// The first series is as the course's tests ask. `earlier` are the file's faulty functions so far,
/// in their own conventions.
pub fn ask(
    session: &mut Session,
    definition: &Definition,
    probes: &[Probe],
    earlier: &[StandIn],
) -> io::Result<Vec<Series>> {
    session.add_time();
    if !matches!(definition, Definition::At(_)) {
        return Ok(Vec::new());
    }
    let function = probes[0].call.function();
    let usual = Convention::default();
    let mut all = vec![series(session, probes, &usual, &[])?];
    if function == Function::Initialize {
        // Its lines tell a stub from a forgotten `return`.
        if all[0].results(probes).iter().any(|it| it.1.value.is_null()) {
            let request = Request::new(Task::Call(function, &usual), &[]);
            all[0].trials[0] =
                Some(session.watch(request, &Job::call(&probes[0].call, &usual, 0))?);
        }
        return Ok(all);
    }
    if all[0].wrong(probes, &usual).is_empty() {
        return Ok(all);
    }

    let mut conventions = vec![usual];
    if all[0].trials.iter().all(Option::is_some) {
        let habits = earlier.iter().flat_map(|it| &it.convention.habits);
        let cells = habits.filter(|habit| matches!(habit, Habit::Holds(..)));
        let own_cells = cells.fold(Convention::default(), |own, habit| own.with(habit));
        let likeliest = likeliest_convention(session, probes, &own_cells)?;
        if likeliest != conventions[0] {
            all.push(series(session, probes, &likeliest, &[])?);
            conventions.push(likeliest);
        }
    }
    if function == Function::IsGameOver {
        // The faults of `check_disc` must not be charged twice.
        let own = earlier.iter().find(|it| it.function == Function::CheckDisc);
        let own = own
            .map(|it| &it.convention)
            .filter(|it| !it.habits.is_empty());
        for convention in &conventions {
            for spelled_in in [convention].into_iter().chain(own) {
                let stand_in = StandIn::new(Function::CheckDisc, spelled_in.clone());
                all.push(series(session, probes, convention, &[stand_in])?);
            }
        }
    }
    // Calls that were never made must not outweigh those that were seen to go wrong.
    let others = all.split_off(1);
    all.extend(others.into_iter().filter(|it| !it.is_unfinished()));
    Ok(all)
}

/// How to ask, so that the fewest answers are wrong.
fn likeliest_convention(
    session: &mut Session,
    probes: &[Probe],
    own_cells: &Convention,
) -> io::Result<Convention> {
    let sample = probes.iter().step_by((probes.len() / SAMPLE) | 1);
    let sample = Vec::from_iter(sample.map(|&probe| Probe { family: 0, ..probe }));
    let mut tried = Vec::new();
    for asked_in in own_cells.with_other_arguments(probes[0].call.function()) {
        let series = series(session, &sample, &asked_in, &[])?;
        if series.is_unfinished() {
            break;
        }
        let own = spelling::usual(&asked_in, &series.results(&sample));
        let to_ask = own.only(&|it| it.is_about_arguments() || matches!(it, Habit::Holds(..)));
        tried.push((series.wrong(&sample, &own).len(), to_ask));
    }
    let likeliest = tried.into_iter().min_by_key(|(wrong, _)| *wrong);
    Ok(likeliest.unwrap_or_default().1)
}

fn series(
    session: &mut Session,
    probes: &[Probe],
    convention: &Convention,
    stand_ins: &[StandIn],
) -> io::Result<Series> {
    let function = probes[0].call.function();
    let request = Request::new(Task::Call(function, convention), stand_ins);
    let jobs = Vec::from_iter(
        probes
            .iter()
            .map(|it| Job::call(&it.call, convention, it.family)),
    );
    // The second call of `initialize` is there to see what it shares with the first.
    let is_right = |index: usize, trial: &Trial| {
        let is_right = |returned| convention.is_right(&probes[index].call, returned);
        function == Function::Initialize || trial.returned().is_some_and(is_right)
    };
    Ok(Series {
        function,
        asked_in: convention.clone(),
        stand_ins: stand_ins.to_vec(),
        trials: session.run(request, &jobs, &is_right)?,
    })
}
