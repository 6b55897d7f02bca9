//! Playing the games against a Python file, in one interpreter.
//!
//! A game that goes right is played once. Any other is played further and watched, and then with
//! right functions in place of the faulty ones.

use std::io;

use serde_json::{Value, json};

use super::calls::stand_ins_json;
use super::facts::{Failure, Games, Played, Runs, Spot, StandIns, readable};
use super::program::{KEPT_BYTES, output_limit};
use super::session::{Batch, Done, Job, Session};
use crate::grading::cases::TRANSCRIPTS;
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::game::{Case, Group};
use crate::system::sort::sort_by_key;

const ASK_MARK: &str = "\0ask\0";

#[derive(Clone, Copy)]
enum Mode<'a> {
    Plain,
    /// Notes which line prints what.
    Watched,
    With(&'a StandIns),
}

/// A game that did not go right.
struct Replay<'a> {
    group: usize,
    case: &'a Case,
    extended: Case,
    game: &'a mut Runs,
}

pub fn play(
    session: &mut Session,
    groups: &[Group],
    stand_ins: &StandIns,
    spacing: Spacing,
) -> io::Result<Games> {
    let mut cases = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        cases.extend(group.cases.iter().map(|case| (number, case)));
    }
    let mut runs = play_each(session, &cases, Mode::Plain)?;
    // A failed transcript is played again in a new interpreter, in case an earlier call or game
    // left something behind that spoiled it.
    for (run, transcript) in runs.iter_mut().zip(&cases[..TRANSCRIPTS]) {
        if run
            .as_ref()
            .is_some_and(|it| !it.is_right(transcript.1, spacing) && !it.was_stopped())
        {
            session.restart();
            *run = play_each(session, &[*transcript], Mode::Plain)?.remove(0);
        }
    }

    let mut games = Vec::from_iter(runs.into_iter().map(|run| run.map(Runs::new)));
    let mut replays = Vec::new();
    for (&(group, case), game) in cases.iter().zip(&mut games) {
        if let Some(game) = game.as_mut().filter(|it| !it.first.is_right(case, spacing)) {
            replays.push(Replay {
                group,
                case,
                extended: case.extended(),
                game,
            });
        }
    }
    for (game, played) in replay(session, &mut replays, Mode::Watched, &|it| {
        !it.game.first.was_stopped()
    })? {
        game.extended = Some(played);
    }
    replay_with_stand_ins(session, &mut replays, stand_ins, spacing)?;

    let mut games = games.into_iter();
    let of_group = |group: &Group| games.by_ref().take(group.cases.len()).collect();
    Ok(groups.iter().map(of_group).collect())
}

fn replay_with_stand_ins(
    session: &mut Session,
    replays: &mut [Replay],
    stand_ins: &StandIns,
    spacing: Spacing,
) -> io::Result<()> {
    let choices = choices(stand_ins);
    let most = choices.last().map_or(0, Vec::len);
    for choice in &choices {
        let is_wanted = |Replay {
                             group, case, game, ..
                         }: &Replay| {
            let is_mended = game
                .with_stand_ins
                .last()
                .is_some_and(|it| it.1.is_right(case, spacing));
            // Transcripts try every choice of stand-ins, to find the fewest functions to blame. To
            // save time, other games only replace all the faulty ones at once.
            !is_mended && (choice.len() == most || *group < TRANSCRIPTS)
        };
        for (game, played) in replay(session, replays, Mode::With(choice), &is_wanted)? {
            game.with_stand_ins
                .push((choice.iter().map(|it| it.0).collect(), played));
        }
    }
    Ok(())
}

/// Each way to take at most one stand-in for each function, the fewest first.
fn choices(stand_ins: &StandIns) -> Vec<StandIns> {
    let mut choices = vec![StandIns::new()];
    for stand_in in stand_ins {
        for mut choice in choices.clone() {
            if choice.iter().all(|it| it.0 != stand_in.0) {
                choice.push(stand_in.clone());
                choices.push(choice);
            }
        }
    }
    sort_by_key(&mut choices, Vec::len);
    choices.split_off(1)
}

fn replay<'a>(
    session: &mut Session,
    replays: &'a mut [Replay],
    mode: Mode,
    is_wanted: &dyn Fn(&Replay) -> bool,
) -> io::Result<Vec<(&'a mut Runs, Played)>> {
    let chosen = Vec::from_iter(replays.iter_mut().filter(|it| is_wanted(it)));
    let cases = Vec::from_iter(chosen.iter().map(|it| (it.group, &it.extended)));
    let runs = play_each(session, &cases, mode)?;
    Ok(chosen
        .into_iter()
        .zip(runs)
        .filter_map(|(it, run)| Some((&mut *it.game, run?)))
        .collect())
}

/// Each case comes with the number of its group.
fn play_each(
    session: &mut Session,
    cases: &[(usize, &Case)],
    mode: Mode,
) -> io::Result<Vec<Option<Played>>> {
    let stand_ins: &[_] = if let Mode::With(stand_ins) = mode {
        stand_ins
    } else {
        &[]
    };
    let settings = json!({
        "stand_ins": stand_ins_json(stand_ins),
        "watch": matches!(mode, Mode::Watched),
        "output_limit": cases.iter().map(|it| output_limit(it.1)).max().unwrap_or_default(),
    });
    let job = |&(family, case): &(usize, &Case)| Job {
        json: case.script().into(),
        family,
    };
    let mut runs = Vec::from_iter(cases.iter().map(|_| None));
    let keep =
        &mut |session: &Session, index: usize, done| runs[index] = Some(played(session, done));
    session.run(
        Batch::Games,
        &settings,
        &Vec::from_iter(cases.iter().map(job)),
        keep,
    )?;
    Ok(runs)
}

fn played(
    session: &Session,
    Done {
        mut printed,
        facts,
        failure,
    }: Done,
) -> Played {
    if failure.as_ref().is_some_and(Failure::was_stopped) {
        printed.truncate(KEPT_BYTES);
    }
    let (mut output, mut asks) = (String::new(), Vec::new());
    for (index, response) in readable(&printed).split(ASK_MARK).enumerate() {
        if let Some(ask) = index.checked_sub(1) {
            asks.push(Spot {
                offset: output.len(),
                place: session.place(&facts["asks"][ask]),
            });
        }
        output += response;
    }
    // The harness counts only what goes through `sys.stdout`, so any other output would shift these.
    let prints = facts["prints"]
        .as_array()
        .filter(|_| facts["written"] == output.len());
    let spot = |it: &Value| Spot {
        offset: it[0].as_u64().unwrap_or_default() as usize,
        place: session.place(&it[1]),
    };
    Played {
        prints: prints.into_iter().flatten().map(spot).collect(),
        reached_main: Some(facts["main"] == true),
        bad_status: facts.get("status").map(|status| format!("exit({status})")),
        output,
        asks,
        failure,
    }
}
