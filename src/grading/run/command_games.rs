//! Playing the games against any command, with a process for each.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::games::{Games, Play};
use super::process_group::Folder;
use super::program::Program;
use super::scratch::Workspace;
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::game::{Case, Group};
use crate::grading::reading::Reader;
use crate::system::{progress, threads};

/// A program that times out in the first game of this many groups, and ends none, hangs on all.
const ALWAYS_HANGS: usize = 4;

/// Games run side by side, each in a copy of the current folder. That may be unfair to a slow or an
/// unusual program, so a group fails only on a game that goes no better alone, in a full copy.
pub fn play(
    program: &Program,
    groups: &[Group],
    spacing: Spacing,
    threads: NonZeroUsize,
) -> io::Result<Games> {
    let surroundings = program.surroundings();
    let in_a_copy = Folder::CopyOf(&surroundings);
    let runner = Runner { program, spacing };
    let cases = groups.iter().flat_map(|group| &group.cases);
    let progress = progress::bar(cases.clone().count(), "cases");

    // Timeouts are dear, so after one the remaining games wait for their turn alone.
    let (has_timed_out, mut early) = (AtomicBool::new(false), Vec::new());
    let side_by_side = |case| {
        let game = (!has_timed_out.load(Relaxed)).then(|| runner.game(case, in_a_copy));
        let game = game
            .and_then(Result::ok)
            .filter(|game| !game.trial.timed_out());
        has_timed_out.fetch_or(game.is_none(), Relaxed);
        game.inspect(|_| progress.inc(1))
    };
    threads::map_in_order(
        threads,
        cases,
        || side_by_side,
        |game| {
            early.push(game);
            Ok(())
        },
    )?;

    let (workspace, mut full_copy) = (Workspace::new()?, None);
    let (mut early, mut games) = (early.into_iter(), Games::new());
    for group in groups {
        let hung_at_once = |games: &Vec<Vec<Play>>| games[0].iter().any(|it| it.trial.timed_out());
        let mut goes_on = !games
            .get(..ALWAYS_HANGS)
            .is_some_and(|it| it.iter().all(hung_at_once));
        let (mut played, mut has_failed) = (Vec::new(), false);
        for (case, early) in group.cases.iter().zip(&mut early) {
            if !goes_on {
                played.push(Vec::new());
                continue;
            }
            let mut game = early.map_or_else(
                || runner.game(case, in_a_copy).inspect(|_| progress.inc(1)),
                Ok,
            )?;
            if !has_failed && !game.trial.timed_out() && runner.reach(&game) != Reach::End {
                let folder = match &full_copy {
                    Some(folder) => folder,
                    None => full_copy.insert(workspace.copy_of(Path::new("."))?),
                };
                let again = runner.game(case, Folder::At(folder))?;
                if runner.reach(&again) > runner.reach(&game) {
                    game = again;
                } else {
                    has_failed = case.is_settled();
                }
            }
            goes_on = !game.trial.is_dear();
            played.push(vec![game]);
        }
        games.push(played);
    }
    Ok(games)
}

struct Runner<'a> {
    program: &'a Program,
    spacing: Spacing,
}

/// How far an output is right.
#[derive(PartialEq, PartialOrd)]
enum Reach {
    Byte(usize),
    EndButFails,
    End,
}

impl Runner<'_> {
    fn game(&self, case: &Case, folder: Folder) -> io::Result<Play> {
        let mut play = Play {
            case: case.clone(),
            stand_in_count: 0,
            trial: self.program.play(case, folder)?,
        };
        if play.is_inconclusive(self.spacing) {
            play.case = case.extended();
            play.trial = self.program.play(&play.case, folder)?;
        }
        Ok(play)
    }

    fn reach(&self, play: &Play) -> Reach {
        if play.is_right(self.spacing) {
            return Reach::End;
        }
        let first_wrong = play.compare(&Reader::new(self.spacing)).first_offset();
        first_wrong.map_or(Reach::EndButFails, Reach::Byte)
    }
}
