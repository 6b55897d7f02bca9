//! What to run of a Python file, given what has come of it so far. What is right is asked nothing more.

use std::io;

use super::cases::accepted::Spacing;
use super::cases::call::Function::{self, CheckDisc, Initialize, IsGameOver};
use super::cases::convention::{Convention, Habit};
use super::cases::game::GameCase;
use super::cases::games::Games;
use super::cases::{calls, spelling};
use super::distinct::distinct;
use super::judge::cause::Cause;
use super::judge::functions::{Asking, results};
use super::judge::games::Played;
use super::judge::judgement::Judgement;
use super::judge::mistake::Mistake;
use super::judge::{conventions, turns};
use super::run::outcome::{FailureKind, Outcome};
use super::run::session::Session;
use super::run::stand_ins::{Manner, StandIn};

/// About this many calls tell in which convention a function takes its arguments.
const SAMPLE: usize = 100;

/// Asks as the course's tests do, and if that goes wrong, in the way that seems to be the function's own.
pub fn function(run: &mut Session, name: Function, known: &Judgement) -> io::Result<Vec<Asking>> {
    let course = Convention::default();
    let mut askings = vec![ask(run, name, &course)?];
    if name == Initialize || askings[0].wrong(&course).is_empty() {
        return Ok(askings);
    }
    if !askings[0].outcomes.iter().any(Outcome::was_stopped) {
        let earlier = known.conventions.iter();
        let earlier = earlier.fold(course.clone(), |all, own| all.with(&own.habits));
        let cells = earlier.only(|habit| matches!(habit, Habit::Holds(..)));
        let own = likeliest(run, name, &cells)?;
        if own != course {
            askings.push(ask(run, name, &own)?);
        }
    }
    // The faults of `check_disc` must not be charged twice.
    for index in (0..askings.len()).filter(|_| name == IsGameOver) {
        let asked_in = askings[index].convention.clone();
        for convention in distinct([&asked_in, &known.conventions[CheckDisc as usize]]) {
            run.stand_ins = vec![StandIn::new(CheckDisc, convention, Manner::Replaces)];
            askings.push(ask(run, name, &asked_in)?);
        }
    }
    run.stand_ins.clear();
    Ok(askings)
}

fn ask(run: &mut Session, function: Function, convention: &Convention) -> io::Result<Asking> {
    let cases: Vec<_> = calls::of(function).iter().collect();
    Ok(Asking {
        function,
        convention: convention.clone(),
        stand_ins: run.stand_ins.clone(),
        outcomes: run.call(&cases, convention)?,
    })
}

/// How to ask, so that the most answers are right.
fn likeliest(run: &mut Session, function: Function, cells: &Convention) -> io::Result<Convention> {
    let all = calls::of(function);
    let sample: Vec<_> = all.iter().step_by((all.len() / SAMPLE) | 1).collect();
    let is_asked = |habit: &Habit| habit.is_about_arguments() || matches!(habit, Habit::Holds(..));
    let mut best = (None, Convention::default());
    for asked_in in cells.with_other_arguments(function) {
        let outcomes = run.call(&sample, &asked_in)?;
        let mut right = results(sample.iter().copied(), &outcomes);
        let own = asked_in.with(&spelling::infer(&asked_in, &right).usual);
        right.retain(|(case, returned)| own.is_right(&case.call, returned));
        if Some(right.len()) > best.0 {
            best = (Some(right.len()), own.only(is_asked));
        }
    }
    Ok(best.1)
}

/// A game is played as it is, and if that goes wrong, once more with the faulty functions corrected.
pub fn games<'a>(
    run: &mut Session,
    known: &Judgement,
    games: &'a Games,
    spacing: Spacing,
) -> io::Result<Played<'a>> {
    let cases: Vec<_> = games.cases.iter().collect();
    let mut played = Played::new(&games.cases, run.play(&cases, spacing)?, spacing);
    let stand_ins = Function::ALL.map(|function| stand_in(function, known));
    run.stand_ins = stand_ins.into_iter().flatten().collect();
    let shortest = (0..games.groups.len()).flat_map(|group| games.in_group(group).take(2));
    let shortest: Vec<_> = shortest.collect();
    for index in 0..run.stand_ins.len() {
        suit(run, index, &shortest, spacing)?;
    }
    let mut again: Vec<_> = cases.into_iter().zip(&mut played.plays).collect();
    again.retain(|(case, play)| !run.stand_ins.is_empty() && !play.plain.is_right(case, spacing));
    let (wrong, plays): (Vec<_>, Vec<_>) = again.into_iter().unzip();
    for (play, outcome) in plays.into_iter().zip(run.play(&wrong, spacing)?) {
        play.corrected = Some(outcome);
    }
    played.stand_ins = std::mem::take(&mut run.stand_ins);
    Ok(played)
}

/// None if the function is right, and in the course's convention.
fn stand_in(function: Function, known: &Judgement) -> Option<StandIn> {
    let convention = &known.conventions[function as usize];
    let mut mistakes: Vec<_> = known.mistakes.iter().collect();
    mistakes.retain(|mistake| mistake.function == Some(function));
    let can_run = |mistake: &&Mistake| {
        let is_safe = (mistake.failure()).is_none_or(|seen| seen.kind == FailureKind::Crash);
        is_safe && mistake.cause != Cause::MissingFunction && function != Initialize
    };
    let manner = if mistakes.iter().all(can_run) {
        Manner::Corrects
    } else {
        Manner::Replaces
    };
    let is_needed = !mistakes.is_empty() || !convention.habits.is_empty();
    is_needed.then(|| StandIn::new(function, convention, manner))
}

/// Gives a stand-in the convention that the rest of the file expects, as a few games show it. That
/// may be its own, the course's, or its own without one cause, as when `main` allows for `'None'`
/// but prints `w wins!`.
fn suit(run: &mut Session, index: usize, cases: &[&GameCase], spacing: Spacing) -> io::Result<()> {
    let own = run.stand_ins[index].convention.clone();
    let mut options = vec![own.clone(), Convention::default()];
    let causes = conventions::by_cause(own.habits.clone());
    options.extend(causes.iter().map(|habits| own.without(habits)));
    let mut tried = Vec::new();
    for option in distinct(options).into_iter().filter(|_| !causes.is_empty()) {
        run.stand_ins[index].convention.clone_from(&option);
        let mut counts = [0, 0];
        for (case, outcome) in cases.iter().zip(run.play(cases, spacing)?) {
            for fault in turns::faults(case, &outcome, spacing) {
                counts[usize::from(fault.cause.is_only_text())] += 1;
            }
        }
        tried.push((counts, option));
    }
    let best = tried.into_iter().min_by_key(|(counts, _)| *counts);
    run.stand_ins[index].convention = best.map_or(own, |(_, option)| option);
    Ok(())
}
