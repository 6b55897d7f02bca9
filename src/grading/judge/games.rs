//! Judging all the games: what each fault is, and whether a faulty function is to blame for it.

use super::Judgement;
use super::diagnosis::{self, Observed};
use super::finding::{Cause, Detail, Evidence, Finding, Scene, Scope, SpoiledGame, name_failure};
use super::review::{Fault, Review, review};
use super::sight::Sight;
use super::variations::Variation;
use crate::grading::cases::accepted::{Redraw, Spacing, compare};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::game::{Case, Group};
use crate::grading::run::facts::{Failure, FailureKind, Game, Games, Place, Played};

/// A game that was played, with each of its faults and the functions to blame for that.
struct Judged<'a> {
    group: usize,
    case: usize,
    asked: &'a Case,
    script: Case,
    faults: Vec<(Fault, Vec<Function>)>,
}

/// Adds the games' findings to those of the functions. `main` is the line for what is left out.
pub fn judge(
    judgement: &mut Judgement,
    groups: &[Group],
    games: &Games,
    main: &Place,
    spacing: Spacing,
) {
    let mut all = Vec::new();
    for (group, (cases, games)) in groups.iter().zip(games).enumerate() {
        for (case, (asked, game)) in cases.cases.iter().zip(games).enumerate() {
            if let Some(game) = game {
                let (script, faults) = judge_game(judgement, asked, game, spacing);
                all.push(Judged {
                    group,
                    case,
                    asked,
                    script,
                    faults,
                });
            }
        }
    }
    name_slips(&mut all);
    spread_extra_input(&mut all);

    for Judged {
        group,
        case,
        asked,
        script,
        faults,
    } in all
    {
        for (
            Fault {
                cause,
                claim,
                place,
                answers_read,
                shows,
                ..
            },
            through,
        ) in faults
        {
            let (purpose, input) = (asked.purpose.clone(), script.input());
            let scene = shows.map(|shows| {
                Box::new(Scene {
                    purpose,
                    input,
                    answers_read,
                    shows,
                })
            });
            let is_left_out = scene
                .as_ref()
                .is_none_or(|it| matches!(&it.shows, Detail::Text(text) if text.actual.is_none()));
            judgement.findings.push(Finding {
                cause,
                claim,
                place: place.or(main.clone().filter(|_| is_left_out)),
                evidence: scene.map_or(Evidence::None, Evidence::Game),
                scope: Scope::Game(SpoiledGame {
                    group,
                    case: Some(case),
                    through,
                }),
            });
        }
    }
    // What made us give up is charged with the groups that were never played.
    let is_stop =
        |it: &&Finding| matches!(it.cause, Cause::Hangs | Cause::Crashes) && it.game().is_some();
    let last_stop = judgement.findings.iter().rfind(is_stop).cloned();
    for group in (0..games.len()).filter(|&it| games[it].iter().all(Option::is_none)) {
        let Some(mut finding) = last_stop.clone() else {
            break;
        };
        if let Scope::Game(game) = &mut finding.scope {
            (game.group, game.case) = (group, None);
        }
        judgement.findings.push(finding);
        judgement.doubt("some games were not played, as the program had to be stopped too often");
    }
}

/// The case whose run was judged, and the faults. Adds any remark or doubt.
fn judge_game(
    judgement: &mut Judgement,
    case: &Case,
    game: &Game,
    spacing: Spacing,
) -> (Case, Vec<(Fault, Vec<Function>)>) {
    let first = &game.first;
    if is_allowed(judgement, case, first, spacing) {
        return (case.clone(), Vec::new());
    }
    let extended = case.extended();
    let longer = game
        .extended
        .as_ref()
        .map(|played| review(case, &extended, played, spacing));
    let (script, Review { faults, doubt }) = match longer.filter(|it| !it.faults.is_empty()) {
        Some(review) => (extended.clone(), review),
        None => review_first(case, first, spacing),
    };

    let mut blamed = Vec::from_iter(faults.into_iter().map(|fault| (fault, Vec::new())));
    let real = Vec::from_iter(blamed.iter().map(|it| it.0.clone()));
    for (functions, played) in &game.with_stand_ins {
        let culprits = Vec::from_iter(
            functions
                .iter()
                .copied()
                .filter(|&it| judgement.is_faulty(it)),
        );
        let mended = review(case, &extended, played, spacing).faults;
        for (fault, through) in blamed.iter_mut().filter(|it| it.1.is_empty()) {
            if goes_away(fault, &real, &mended) && !(was_stopped(first) && was_stopped(played)) {
                through.clone_from(&culprits);
            }
        }
    }
    let is_unread = first
        .failure
        .as_ref()
        .is_some_and(|it| it.kind == FailureKind::EndedAfterTooMuch);
    let doubt =
        doubt.or(is_unread.then_some("it prints so much that some games could not be followed"));
    if let Some(doubt) = doubt.filter(|_| blamed.iter().any(|it| it.1.is_empty())) {
        judgement.doubt(doubt);
    }
    (script, blamed)
}

/// Whether the run is right, or differs only where the handout is silent. Adds any remark.
fn is_allowed(judgement: &mut Judgement, case: &Case, played: &Played, spacing: Spacing) -> bool {
    let mut remark = |does: &str| {
        judgement.remark(format!(
            "The program {does}. The handout does not settle that, so it costs nothing."
        ));
    };
    match compare(case, &played.output, spacing) {
        Ok(_) if played.ends_badly(case) => return false,
        Ok(redraw) => {
            if redraw != Redraw::Never {
                remark("draws the board again after a full column");
            }
            if played.bad_status.is_some() {
                remark("ends with an exit status other than 0");
            }
        }
        Err(parting) => {
            let open = parting
                .answers_read
                .checked_sub(1)
                .filter(|&it| case.is_open(it));
            let Some(index) = open.filter(|_| !was_stopped(played)) else {
                return false;
            };
            let has_crashed = played.failure.is_some() || played.bad_status.is_some();
            let does = if has_crashed {
                "crashes"
            } else {
                "is unlike ours"
            };
            remark(&match case.answers[index].as_str() {
                "" => format!("{does} after an empty line"),
                answer => format!("{does} after the answer {answer}"),
            });
        }
    }
    true
}

/// The review of a first run that is not allowed, which always has a fault.
fn review_first(case: &Case, played: &Played, spacing: Spacing) -> (Case, Review) {
    let script = Case::new(case.purpose.clone(), case.input());
    let mut review = review(case, &script, played, spacing);
    let stop = played.failure.as_ref().filter(|_| played.ends_badly(case));
    if review.faults.iter().all(|it| it.cause.is_only_text())
        && (stop.is_some() || review.faults.is_empty())
    {
        let other_text = (
            Cause::Wording,
            "The program's text is not the handout's".to_owned(),
        );
        let (cause, claim) = stop.map_or(other_text, |it| name_failure("The program", it));
        review.faults = vec![Fault {
            cause,
            claim,
            place: stop.and_then(|it| it.place.clone()),
            answers_read: script.responses.len() - 1,
            shows: stop.cloned().map(Detail::Failure),
            misjudged: None,
        }];
    }
    (script, review)
}

/// Whether a fault, which is among the `real` ones, is gone from the game with stand-ins.
///
/// A stand-in prints nothing. So it is no proof about an added line, or if it makes another differ.
fn goes_away(fault: &Fault, real: &[Fault], mended: &[Fault]) -> bool {
    if !fault.cause.is_only_text() {
        return mended
            .iter()
            .all(|it| it.cause.is_only_text() || it.answers_read > fault.answers_read);
    }
    let is_same = |a: &Fault, b: &Fault| matches!((&a.shows, &b.shows), (Some(Detail::Text(a)), Some(Detail::Text(b))) if a == b);
    let is_old = |it: &Fault| !is_same(it, fault) && real.iter().any(|old| is_same(old, it));
    fault.cause == Cause::Wording && mended.iter().all(is_old)
}

fn was_stopped(played: &Played) -> bool {
    played.failure.as_ref().is_some_and(Failure::was_stopped)
}

/// Takes the games for calls of `is_game_over`, so that a program's slips get a function's names.
fn name_slips(games: &mut [Judged]) {
    let own = |game: &Judged| {
        game.faults
            .first()
            .filter(|it| it.1.is_empty())
            .and_then(|it| it.0.misjudged)
    };
    let wrong = Vec::from_iter((0..games.len()).filter(|&index| own(&games[index]).is_some()));
    if wrong.is_empty() {
        return;
    }
    let (mut sights, mut observed) = (Vec::new(), Vec::new());
    for game in games.iter() {
        let board = own(game).map_or_else(|| game.asked.last_board(), |it| it.0);
        let sight = Sight::new(Call::IsGameOver(board), None);
        observed.push(match own(game) {
            Some((_, answer)) => Observed::Answer(answer),
            None if game.faults.iter().all(|it| it.0.cause.is_only_text()) => {
                Observed::Answer(sight.right)
            }
            None => Observed::Unknown,
        });
        sights.push(sight);
    }
    let wins_some = |index: usize| {
        sights[index].lines().next().is_some()
            && observed[index] == Observed::Answer(sights[index].right)
    };
    if !(0..games.len()).any(wins_some) {
        return;
    }
    for slip in
        diagnosis::slips(Function::IsGameOver, &sights, &observed, &wrong).unwrap_or_default()
    {
        for index in slip.calls {
            let fault = &mut games[index].faults[0].0;
            let is_its = |&variation: &Variation| {
                diagnosis::fitting(variation, &sights[index], observed[index]).is_some()
            };
            let mut variations = slip.variations.clone();
            crate::system::sort::sort_by_key(&mut variations, |variation| !is_its(variation));
            (fault.cause, fault.place) = (variations[0].cause(), None);
            fault.claim = format!("The program {}", Variation::claim(&variations));
        }
    }
}

/// A prompt that derails one game is no mere text in the others.
fn spread_extra_input(games: &mut [Judged]) {
    let text = |fault: &Fault| match &fault.shows {
        Some(Detail::Text(difference)) => Some(difference.clone()),
        _ => None,
    };
    let faults = games.iter().flat_map(|game| &game.faults).map(|it| &it.0);
    let prompts = Vec::from_iter(
        faults
            .filter(|it| it.cause == Cause::ExtraInput && text(it).is_some())
            .cloned(),
    );
    for game in games {
        let has = |prompt: &&Fault| {
            game.faults
                .iter()
                .any(|it| it.0.cause.is_only_text() && text(&it.0) == text(prompt))
        };
        if let Some(prompt) = prompts.iter().find(has) {
            game.faults = vec![(prompt.clone(), Vec::new())];
        }
    }
}
