//! What to run of a Python file, given what has come of it so far. What is right is asked nothing more.

use std::io;

use super::cases::accepted::Spacing;
use super::cases::call::Function;
use super::cases::calls;
use super::cases::convention::{Convention, Habit};
use super::cases::game::GameCase;
use super::cases::games::Games;
use super::cases::spelling;
use super::judge::cause::Cause;
use super::judge::functions::Asking;
use super::judge::games::Played;
use super::judge::judgement::Judgement;
use super::judge::{conventions, turns};
use super::run::outcome::{Definition, FailureKind, Outcome, Survey};
use super::run::session::Session;
use super::run::stand_ins::{Manner, StandIn};

/// About this many calls tell in which convention a function takes its arguments.
const SAMPLE: usize = 100;

/// Asks as the course's tests do, and if that goes wrong, in the way that seems to be the function's own.
pub fn function(
    session: &mut Session,
    function: Function,
    survey: &Survey,
    so_far: &Judgement,
) -> io::Result<Vec<Asking>> {
    if !matches!(survey.functions[function as usize], Definition::At(_)) {
        return Ok(Vec::new());
    }
    let course = Convention::default();
    let mut askings = vec![ask(session, function, &course, Vec::new())?];
    if function == Function::Initialize || askings[0].wrong(&course).is_empty() {
        return Ok(askings);
    }
    if !askings[0].outcomes.iter().any(Outcome::is_dear) {
        let habits = so_far
            .conventions
            .iter()
            .flat_map(|earlier| earlier.habits.clone());
        let cells = course.with_all(
            &habits
                .filter(|habit| matches!(habit, Habit::Holds(..)))
                .collect::<Vec<_>>(),
        );
        let own = likeliest(session, function, &cells)?;
        if own != course {
            askings.push(ask(session, function, &own, Vec::new())?);
        }
    }
    if function == Function::IsGameOver {
        // The faults of `check_disc` must not be charged twice.
        let own = &so_far.conventions[Function::CheckDisc as usize];
        for index in 0..askings.len() {
            let asked_in = askings[index].convention.clone();
            for convention in [&asked_in]
                .into_iter()
                .chain(Some(own).filter(|&own| *own != asked_in))
            {
                let (convention, manner) = (convention.clone(), Manner::Replaces);
                let right = StandIn {
                    function: Function::CheckDisc,
                    convention,
                    manner,
                };
                askings.push(ask(session, function, &asked_in, vec![right])?);
            }
        }
    }
    Ok(askings)
}

fn ask(
    session: &mut Session,
    function: Function,
    convention: &Convention,
    stand_ins: Vec<StandIn>,
) -> io::Result<Asking> {
    let cases: Vec<_> = calls::of(function).iter().collect();
    let outcomes = session.call(function, &cases, convention, &stand_ins)?;
    Ok(Asking {
        function,
        convention: convention.clone(),
        stand_ins,
        outcomes,
    })
}

/// How to ask, so that the most answers are right.
fn likeliest(
    session: &mut Session,
    function: Function,
    cells: &Convention,
) -> io::Result<Convention> {
    let all = calls::of(function);
    let sample: Vec<_> = all.iter().step_by((all.len() / SAMPLE) | 1).collect();
    let mut tried = Vec::new();
    for asked_in in cells.with_other_arguments(function) {
        let outcomes = session.call(function, &sample, &asked_in, &[])?;
        let results = sample
            .iter()
            .zip(&outcomes)
            .filter_map(|(&case, outcome)| Some((case, outcome.returned()?)));
        let results: Vec<_> = results.collect();
        let own = asked_in.with_all(&spelling::infer(&asked_in, &results).usual);
        let right = results
            .iter()
            .filter(|(case, returned)| own.is_right(&case.call, returned));
        let to_ask =
            own.only(|habit| habit.is_about_arguments() || matches!(habit, Habit::Holds(..)));
        tried.push((sample.len() - right.count(), to_ask));
    }
    Ok(tried
        .into_iter()
        .min_by_key(|(wrong, _)| *wrong)
        .unwrap_or_default()
        .1)
}

/// A game is played at most twice: as it is, and if that goes wrong, with the faulty functions corrected.
pub fn games<'a>(
    session: &mut Session,
    judgement: &Judgement,
    games: &'a Games,
    spacing: Spacing,
) -> io::Result<Played<'a>> {
    let cases: Vec<_> = games.cases.iter().collect();
    let mut played = Played::new(&games.cases, session.play(&cases, &[], spacing)?, spacing);
    let mut stand_ins: Vec<_> = Function::ALL
        .iter()
        .filter_map(|&own| stand_in(own, judgement))
        .collect();
    let shortest = (0..games.groups.len()).flat_map(|group| games.in_group(group).take(2));
    let shortest: Vec<_> = shortest.collect();
    for index in 0..stand_ins.len() {
        suit(session, &mut stand_ins, index, &shortest, spacing)?;
    }
    let mut again: Vec<_> = cases.into_iter().zip(&mut played.plays).collect();
    again.retain(|(case, play)| !stand_ins.is_empty() && !play.plain.is_right(case, spacing));
    let (wrong, plays): (Vec<_>, Vec<_>) = again.into_iter().unzip();
    let outcomes = session.play(&wrong, &stand_ins, spacing)?;
    for (play, outcome) in plays.into_iter().zip(outcomes) {
        play.corrected = Some(outcome);
    }
    played.stand_ins = stand_ins;
    Ok(played)
}

/// None if the function is right.
fn stand_in(function: Function, judgement: &Judgement) -> Option<StandIn> {
    let mut manner = None;
    for mistake in &judgement.mistakes {
        let is_safe = mistake
            .failure()
            .is_none_or(|own| own.kind == FailureKind::Crash);
        let can_run = is_safe && mistake.cause != Cause::MissingFunction;
        if mistake.function() == Some(function) && manner != Some(Manner::Replaces) {
            let corrects = can_run && function != Function::Initialize;
            manner = Some(if corrects {
                Manner::Corrects
            } else {
                Manner::Replaces
            });
        }
    }
    let convention = judgement.conventions[function as usize].clone();
    Some(StandIn {
        function,
        convention,
        manner: manner?,
    })
}

/// Gives a stand-in the convention that the rest of the file expects, as a few games show it. That
/// may be its own, the course's, or its own without one cause, as when `main` allows for `'None'`
/// but prints `w wins!`.
fn suit(
    session: &mut Session,
    stand_ins: &mut [StandIn],
    index: usize,
    cases: &[&GameCase],
    spacing: Spacing,
) -> io::Result<()> {
    let own = stand_ins[index].convention.clone();
    if own.habits.is_empty() {
        return Ok(());
    }
    let mut options = vec![own.clone(), Convention::default()];
    for habits in conventions::by_cause(own.habits.clone()) {
        options.push(own.only(|habit| !habits.contains(habit)));
    }
    options.dedup();
    let mut tried = Vec::new();
    for option in options {
        stand_ins[index].convention.clone_from(&option);
        let mut counts = [0, 0];
        for (case, outcome) in cases.iter().zip(session.play(cases, stand_ins, spacing)?) {
            for fault in turns::faults(case, &outcome, spacing) {
                counts[usize::from(fault.cause.is_only_text())] += 1;
            }
        }
        tried.push((counts, option));
    }
    let best = tried.into_iter().min_by_key(|(counts, _)| *counts);
    stand_ins[index].convention = best.map_or(own, |(_, option)| option);
    Ok(())
}
