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
use super::judge::judgement::Judgement;
use super::judge::{conventions, turns};
use super::run::outcome::{Definition, FailureKind, Outcome, Play, Survey};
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

/// One for each faulty function, in the convention that the rest of the file expects of it. That
/// may be its own, the course's, or its own without one cause, as when `main` allows for `'None'`
/// but prints `w wins!`. The shortest games of each group tell.
pub fn stand_ins(
    session: &mut Session,
    judgement: &Judgement,
    games: &Games,
    spacing: Spacing,
) -> io::Result<Vec<StandIn>> {
    let mut chosen = Vec::new();
    for (function, convention) in Function::ALL.into_iter().zip(judgement.conventions.clone()) {
        let own: Vec<_> = judgement
            .mistakes
            .iter()
            .filter(|mistake| mistake.function() == Some(function))
            .collect();
        let is_safe = own.iter().all(|mistake| {
            let crashes = mistake
                .failure()
                .is_none_or(|failure| failure.kind == FailureKind::Crash);
            crashes && mistake.cause != Cause::MissingFunction && function != Function::Initialize
        });
        let manner = if is_safe {
            Manner::Corrects
        } else {
            Manner::Replaces
        };
        chosen.extend((!own.is_empty()).then_some(StandIn {
            function,
            convention,
            manner,
        }));
    }
    let sample: Vec<_> = (0..games.groups.len())
        .flat_map(|group| games.in_group(group).take(2))
        .collect();
    for index in 0..chosen.len() {
        let own = chosen[index].convention.clone();
        let mut options = vec![own.clone(), Convention::default()];
        for habits in conventions::by_cause(own.habits.clone()) {
            options.push(own.only(|habit| !habits.contains(habit)));
        }
        options.dedup();
        let mut tried = Vec::new();
        for option in options.iter().filter(|_| options.len() > 1) {
            chosen[index].convention.clone_from(option);
            let outcomes = session.play(&sample, &chosen, spacing)?;
            let faults = sample
                .iter()
                .zip(&outcomes)
                .flat_map(|(case, outcome)| turns::faults(case, outcome, spacing));
            let (of_text, of_play): (Vec<_>, Vec<_>) =
                faults.partition(|fault| fault.cause.is_only_text());
            tried.push(((of_play.len(), of_text.len()), option));
        }
        chosen[index].convention = tried
            .into_iter()
            .min_by_key(|(faults, _)| *faults)
            .map_or(own, |(_, best)| best.clone());
    }
    Ok(chosen)
}

/// A game is played at most twice: as it is, and if that goes wrong, with the stand-ins.
pub fn games(
    session: &mut Session,
    cases: &[GameCase],
    stand_ins: &[StandIn],
    spacing: Spacing,
) -> io::Result<Vec<Play>> {
    let outcomes = session.play(&cases.iter().collect::<Vec<_>>(), &[], spacing)?;
    let mut plays: Vec<_> = outcomes
        .into_iter()
        .map(|plain| Play {
            plain,
            corrected: None,
        })
        .collect();
    let is_wrong = |(case, play): &(&GameCase, &mut Play)| {
        !stand_ins.is_empty() && !play.plain.is_right(case, spacing)
    };
    let (wrong, again): (Vec<_>, Vec<_>) = cases.iter().zip(&mut plays).filter(is_wrong).unzip();
    for (play, outcome) in again
        .into_iter()
        .zip(session.play(&wrong, stand_ins, spacing)?)
    {
        play.corrected = Some(outcome);
    }
    Ok(plays)
}
