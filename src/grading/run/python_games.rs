//! Playing the games against a Python file, in one interpreter.
//!
//! A game that goes right is played once. Any other is played further and watched, and then with
//! right functions in place of the faulty ones.

use std::io;

use serde_json::Value;

use super::calls::stand_ins_json;
use super::facts::{Failure, Game, Games, Played, Spot, StandIns, readable};
use super::program::{KEPT_BYTES, output_limit};
use super::session::{Batch, Done, Job, Session};
use crate::grading::cases::TRANSCRIPTS;
use crate::grading::cases::accepted::{Spacing, compare};
use crate::grading::cases::game::{Case, Group};

const ASK_MARK: &str = "\0ask\0";

/// A case, with the number of its group.
type Entry<'a> = (usize, &'a Case);

pub fn play(
    session: &mut Session,
    groups: &[Group],
    stand_ins: &StandIns,
    spacing: Spacing,
) -> io::Result<Games> {
    let mut cases = Vec::<Entry>::new();
    for (number, group) in groups.iter().enumerate() {
        cases.extend(group.cases.iter().map(|case| (number, case)));
    }
    let is_right = |case: &Case, played: &Played| {
        compare(case, &played.output, spacing).is_ok() && !played.ends_badly(case)
    };
    let was_stopped = |played: &Played| played.failure.as_ref().is_some_and(Failure::was_stopped);

    let mut games = Vec::from_iter(
        play_each(session, &cases, None)?
            .into_iter()
            .map(|it| it.map(Game::new)),
    );
    for index in 0..TRANSCRIPTS {
        // No trace of an earlier call or game may cost a transcript.
        if games[index]
            .as_ref()
            .is_some_and(|it| !is_right(cases[index].1, &it.first) && !was_stopped(&it.first))
        {
            session.restart();
            games[index] = play_each(session, &cases[index..=index], None)?
                .remove(0)
                .map(Game::new);
        }
    }

    let mut wrong = Vec::new();
    for (&(group, case), game) in cases.iter().zip(&mut games) {
        if let Some(game) = game.as_mut().filter(|game| !is_right(case, &game.first)) {
            wrong.push((group, case, case.extended(), game));
        }
    }
    let no_stand_ins = StandIns::new();
    let choices = choices(stand_ins);
    let most = choices.last().map_or(0, Vec::len);
    for choice in [&no_stand_ins].into_iter().chain(&choices) {
        let mut chosen = Vec::from_iter(wrong.iter_mut().filter(|(group, case, _, game)| {
            let is_mended = game
                .with_stand_ins
                .last()
                .is_some_and(|it| is_right(case, &it.1));
            match choice.len() {
                0 => !was_stopped(&game.first),
                // Only for a transcript is it worth the time to find the fewest functions to blame.
                count => !is_mended && (count == most || *group < TRANSCRIPTS),
            }
        }));
        let entries = Vec::from_iter(chosen.iter().map(|it| (it.0, &it.2)));
        let runs = play_each(session, &entries, Some(choice))?;
        for ((.., game), played) in chosen.iter_mut().zip(runs) {
            let functions = Vec::from_iter(choice.iter().map(|it| it.0));
            match played {
                Some(played) if !choice.is_empty() => game.with_stand_ins.push((functions, played)),
                played => game.extended = game.extended.take().or(played),
            }
        }
    }
    let mut games = games.into_iter();
    Ok(groups
        .iter()
        .map(|group| games.by_ref().take(group.cases.len()).collect())
        .collect())
}

/// Each way to take at most one stand-in for each function, the fewest first.
fn choices(stand_ins: &StandIns) -> Vec<StandIns> {
    let mut choices = vec![StandIns::new()];
    for stand_in in stand_ins {
        let open = choices
            .iter()
            .filter(|choice| choice.iter().all(|it| it.0 != stand_in.0));
        choices.extend(Vec::from_iter(
            open.map(|choice| [&choice[..], std::slice::from_ref(stand_in)].concat()),
        ));
    }
    choices.remove(0);
    crate::system::sort::sort_by_key(&mut choices, Vec::len);
    choices
}

/// A second look, which has `stand_ins`, is watched if they are none.
fn play_each(
    session: &mut Session,
    cases: &[Entry],
    stand_ins: Option<&StandIns>,
) -> io::Result<Vec<Option<Played>>> {
    let settings = format!(
        r#""stand_ins":{},"watch":{},"output_limit":{}"#,
        stand_ins_json(stand_ins.map_or(&[], Vec::as_slice)),
        stand_ins.is_some_and(Vec::is_empty),
        cases
            .iter()
            .map(|it| output_limit(it.1))
            .max()
            .unwrap_or_default(),
    );
    let job = |&(family, case): &Entry| Job {
        json: Value::from(case.script()).to_string(),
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
