//! Judging all the games: what each fault is, and whether a faulty function is to blame for it.

use std::cmp::Ordering;

use super::Judgement;
use super::diagnosis::{self, Observed};
use super::finding::{Blame, Cause, Evidence, Finding, Scope, SpoiledGame};
use super::scene::{Detail, Scene, scenes};
use super::sight::Sight;
use super::variations::Variation;
use crate::grading::cases::accepted::{Redraw, Spacing, form_of};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::drawing::last_board;
use crate::grading::reading::Reader;
use crate::grading::reading::events::Kind;
use crate::grading::run::games::{Games, Main, Play};
use crate::grading::run::stand_ins::StandIn;
use crate::grading::run::trial::{Failure, FailureKind, Trial};

/// A game that was played, and its faults.
struct Game<'a> {
    group: usize,
    index: usize,
    own: Option<&'a Play>,
    faults: Vec<(Scene, Blame)>,
}

/// A reader that knows the prompts which some of the games show to be extra.
pub fn reader(games: &Games, spacing: Spacing) -> Reader {
    let mut reader = Reader::new(spacing);
    let plays = games.iter().flatten().flatten();
    for play in plays.filter(|play| !play.is_right(spacing)) {
        let deviation = play.compare(&reader).deviation;
        let prompt = deviation
            .filter(|it| it.is_extra_prompt && it.due != Kind::End)
            .and_then(|mut it| it.printed.pop());
        reader.extra_prompts.extend(prompt);
    }
    reader
}

impl Judgement {
    pub fn add_games(
        &mut self,
        games: &Games,
        reader: &Reader,
        stand_ins: &[StandIn],
        main: &Main,
    ) {
        let mut judged = Vec::new();
        for (group, games) in games.iter().enumerate() {
            for (index, plays) in games.iter().enumerate() {
                let own = plays.first().filter(|play| play.stand_in_count == 0);
                let mended = &plays[usize::from(own.is_some())..];
                let faults = self.faults(own, mended, reader, stand_ins);
                judged.push(Game {
                    group,
                    index,
                    own,
                    faults,
                });
            }
        }
        let is_faultless = judged.iter().all(|game| game.faults.is_empty());
        for game in &judged {
            self.add_notes(game, reader, is_faultless);
        }
        let idleness = judged[0].own.and_then(|play| idleness(&play.trial, main));
        for (game, slip) in judged.iter().zip(slips(&judged)) {
            for (scene, blame) in &game.faults {
                let slip = slip.clone().filter(|_| *blame == Blame::Program);
                let (cause, claim) = idleness
                    .clone()
                    .or(slip)
                    .unwrap_or_else(|| scene.detail.name());
                let (place, evidence) = match (&idleness, &scene.detail) {
                    (Some(_), _) => (main.place.clone(), Evidence::None),
                    (None, detail) => (detail.place(), Evidence::Game(Box::new(scene.clone()))),
                };
                let scope = Scope::Game(SpoiledGame {
                    group: game.group,
                    case: Some(game.index),
                    blame: *blame,
                });
                self.findings.push(Finding {
                    cause,
                    claim,
                    place,
                    evidence,
                    scope,
                });
            }
        }
        self.add_unplayed(&judged);
    }

    /// The faults of the program as it is, and then those that its faulty functions hide.
    fn faults(
        &self,
        own: Option<&Play>,
        mended: &[Play],
        reader: &Reader,
        stand_ins: &[StandIn],
    ) -> Vec<(Scene, Blame)> {
        let mended = Vec::from_iter(
            mended
                .iter()
                .map(|play| (play, scenes(&play.case, &play.trial, reader))),
        );
        let real = own.map_or(Vec::new(), |own| scenes(&own.case, &own.trial, reader));
        let mut faults = Vec::new();
        for scene in &real {
            let cure = mended
                .iter()
                .find(|(_, left)| goes_away(scene, &real, left));
            let mut replaced = stand_ins[..cure.map_or(0, |(play, _)| play.stand_in_count)].iter();
            let culprit = replaced.rfind(|stand_in| self.is_faulty(stand_in.function));
            let blame = culprit.map_or(Blame::Program, |it| Blame::Function(it.function));
            faults.push((scene.clone(), blame));
        }
        let hides_the_rest = |(scene, blame): &(Scene, Blame)| {
            *blame != Blame::Program && !scene.detail.is_only_text()
        };
        if own.is_none() || faults.iter().any(hides_the_rest) {
            let last = mended
                .into_iter()
                .rfind(|(play, _)| play.stand_in_count == stand_ins.len());
            for scene in last.map_or(Vec::new(), |(_, scenes)| scenes) {
                // The student's function may print that line, and its stand-in prints nothing.
                if !matches!(&scene.detail, Detail::Text(text) if text.actual.is_none()) {
                    faults.push((scene, Blame::Hidden));
                }
            }
        }
        faults
    }

    /// Adds the remarks on what the handout leaves open, and the doubts.
    fn add_notes(&mut self, game: &Game, reader: &Reader, is_faultless: bool) {
        let Some(play @ Play { case, trial, .. }) = game.own else {
            return;
        };
        let mut allow = |does: &str| {
            self.remark(format!(
                "The program {does}. The handout leaves that open, so it costs nothing."
            ));
        };
        if let Some(form) = form_of(case, &trial.output, reader.spacing) {
            if form.redraw != Redraw::Never {
                allow("draws the board again after a full column");
            }
            if trial.bad_status.is_some() {
                allow("ends with an exit status other than 0");
            }
            return;
        }
        let comparison = play.compare(reader);
        if let Some(index) = comparison.open_answer.filter(|_| game.faults.is_empty()) {
            let answer = match case.answers[index].as_str() {
                "" => "an empty line".to_owned(),
                answer => format!("the answer {answer}"),
            };
            if trial.failure.is_some() || trial.bad_status.is_some() {
                allow(&format!("crashes after {answer}"));
            } else if is_faultless {
                // Or else it is likely to be one of the faults again.
                allow(&format!("goes its own way after {answer}"));
            }
        }
        for (scene, _) in game.faults.iter().filter(|it| it.1 == Blame::Program) {
            self.doubt(match &scene.detail {
                Detail::Text(_) if comparison.has_result_in_other_words => {
                    "it ends a game in its own words, so check that it names the right winner"
                }
                Detail::Deviation(it)
                    if it.lacks_a_board() && last_board(&trial.output).is_none() =>
                {
                    "its games cannot be followed, as it draws no board like the course's"
                }
                Detail::Failure(failure) if failure.kind == FailureKind::EndedAfterTooMuch => {
                    "it prints so much that some games could not be followed"
                }
                _ => continue,
            });
        }
    }

    /// After too many hangs the remaining groups are not played. This charges them to the last hang.
    fn add_unplayed(&mut self, games: &[Game]) {
        let was_cut_short = |game: &&Game| {
            game.own
                .iter()
                .any(|play| play.trial.failure.iter().any(Failure::cuts_short))
        };
        let last_stop = games.iter().rfind(was_cut_short).and_then(|game| {
            let is_its = |spoiled: SpoiledGame| {
                (spoiled.group, spoiled.case) == (game.group, Some(game.index))
            };
            self.findings
                .iter()
                .find(|it| it.game().is_some_and(is_its))
                .cloned()
        });
        for group in games.chunk_by(|a, b| a.group == b.group) {
            let unplayed = group.iter().filter(|game| game.own.is_none()).count();
            match last_stop.clone() {
                Some(mut stop) if unplayed == group.len() => {
                    if let Scope::Game(game) = &mut stop.scope {
                        game.group = group[0].group;
                        game.case = None;
                    }
                    self.findings.push(stop);
                    self.doubt(
                        "some games were not played, as the program had to be stopped too often",
                    );
                }
                None if unplayed > 0 => {
                    self.doubt("it is so slow that some games were not played, and count as right")
                }
                _ => {}
            }
        }
    }
}

/// Whether one of the `real` faults is gone from those that are `left` with stand-ins.
///
/// A stand-in prints nothing. So a debugging `print` in a faulty function would vanish too, and
/// its misworded message would turn into a missing one. Neither is the effect of a wrong answer.
fn goes_away(fault: &Scene, real: &[Scene], left: &[Scene]) -> bool {
    if !fault.detail.is_only_text() {
        let is_another = |scene: &Scene| match scene.answers_read.cmp(&fault.answers_read) {
            Ordering::Less => scene.detail.is_only_text(),
            Ordering::Equal => !scene.detail.is_like(&fault.detail),
            Ordering::Greater => true,
        };
        return left.iter().all(is_another);
    }
    let is_another_real_one = |scene: &Scene| {
        !scene.detail.is_like(&fault.detail)
            && real.iter().any(|it| it.detail.is_like(&scene.detail))
    };
    fault.detail.name().0 == Cause::Wording && left.iter().all(is_another_real_one)
}

/// The cause and the claim, for a program that ends without a question or a board.
fn idleness(trial: &Trial, main: &Main) -> Option<(Cause, String)> {
    let has_played = !trial.asks.is_empty() || last_board(&trial.output).is_some();
    let (cause, claim) = match main.is_called {
        _ if has_played || trial.failure.is_some() || trial.bad_status.is_some() => return None,
        Some(true) => (Cause::Stub, "main ends without asking anything"),
        Some(false) if main.place.is_some() => (Cause::NoMain, "The file never calls main()"),
        Some(false) => (Cause::NoMain, "The file starts no game, and has no main"),
        None if trial.output.is_empty() => (Cause::NoMain, "The program prints nothing"),
        None => return None,
    };
    Some((cause, claim.to_owned()))
}

/// The name of each game's slip, found as a function's are. A game stands for one call of
/// `is_game_over`: on the board that the program misjudged, or else on the last.
fn slips(games: &[Game]) -> Vec<Option<(Cause, String)>> {
    let mut names = vec![None; games.len()];
    let misjudged = |game: &Game| {
        let (scene, _) = game.faults.first().filter(|it| it.1 == Blame::Program)?;
        scene.detail.misjudged()
    };
    let wrong =
        Vec::from_iter((0..games.len()).filter(|&index| misjudged(&games[index]).is_some()));
    if wrong.is_empty() {
        return names;
    }
    let mut sights = Vec::new();
    let mut observed = Vec::new();
    let mut finds_a_win = false;
    for game in games {
        let last_board = game.own.map(|play| play.case.last_board());
        let (board, answer) = misjudged(game).unzip();
        let sight = Sight::new(
            Call::IsGameOver(board.or(last_board).unwrap_or_default()),
            None,
        );
        let is_right =
            game.own.is_some() && game.faults.iter().all(|it| it.0.detail.is_only_text());
        let answer = answer.or(is_right.then_some(sight.right));
        finds_a_win |= is_right && sight.lines().next().is_some();
        observed.push(answer.map_or(Observed::Unknown, Observed::Answer));
        sights.push(sight);
    }
    // A program that never ends a game has no slip about lines. It just plays on.
    let slips =
        diagnosis::slips(Function::IsGameOver, &sights, &observed, &wrong).filter(|_| finds_a_win);
    for mut slip in slips.unwrap_or_default() {
        for index in slip.calls {
            slip.variations.sort_by_key(|&it| {
                diagnosis::fitting(it, &sights[index], observed[index]).is_none()
            });
            let claim = format!("The program {}", Variation::claim(&slip.variations));
            names[index] = Some((slip.variations[0].cause(), claim));
        }
    }
    names
}
