//! Judging all the games: what each fault is, and whether a faulty function is to blame for it.

use super::Judgement;
use super::diagnosis::{self, Observed};
use super::finding::{Cause, Finding, Scope, SpoiledGame};
use super::inspection::{Inspection, Inspector};
use super::sight::Sight;
use super::variations::Variation;
use crate::grading::cases::accepted::{Redraw, Spacing, compare};
use crate::grading::cases::call::{Call, Function};
use crate::grading::cases::game::{Case, Group};
use crate::grading::run::facts::{FailureKind, Games, Place, Played, Runs};
use crate::system::sort::sort_by_key;

/// A game that was played, and its findings.
type Judged<'a> = (&'a Case, Vec<Finding>);

/// Adds the games' findings to those of the functions. `main` is the line for what is left out.
pub fn judge(
    judgement: &mut Judgement,
    groups: &[Group],
    games: &Games,
    main: &Place,
    spacing: Spacing,
) {
    let mut all = Vec::<Judged>::new();
    for (group, (Group { cases, .. }, games)) in groups.iter().zip(games).enumerate() {
        for (index, (case, game)) in cases.iter().zip(games).enumerate() {
            let Some(game) = game else { continue };
            if is_allowed(judgement, case, &game.first, spacing) {
                all.push((case, Vec::new()));
                continue;
            }
            let inspector = Inspector {
                case,
                longer: &case.extended(),
                played: &game.first,
                game: &SpoiledGame {
                    group,
                    case: Some(index),
                    through: Vec::new(),
                },
                main,
                spacing,
            };
            all.push((case, judge_game(judgement, inspector, game)));
        }
    }
    name_slips(&mut all);
    spread_extra_prompts(&mut all);
    judgement
        .findings
        .extend(all.into_iter().flat_map(|it| it.1));
    charge_unplayed_groups(judgement, games);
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
            let Some(index) = open.filter(|_| !played.was_stopped()) else {
                return false;
            };
            let has_crashed = played.failure.is_some() || played.bad_status.is_some();
            let does = if has_crashed {
                "crashes"
            } else {
                "differs from the port"
            };
            remark(&match case.answers[index].as_str() {
                "" => format!("{does} after an empty line"),
                answer => format!("{does} after the answer {answer}"),
            });
        }
    }
    true
}

/// The findings of a game that went wrong: at least one. Any doubt is added to `judgement`.
fn judge_game(judgement: &mut Judgement, inspector: Inspector, game: &Runs) -> Vec<Finding> {
    let inspect = |played| {
        Inspector {
            played,
            ..inspector
        }
        .inspect()
    };
    let extended = game.extended.as_ref().map(inspect);
    let Inspection {
        mut findings,
        doubt,
    } = extended
        .filter(|it| !it.findings.is_empty())
        .unwrap_or_else(|| inspect_first(inspector));

    let real = findings.clone();
    for (functions, played) in &game.with_stand_ins {
        if game.first.was_stopped() && played.was_stopped() {
            continue;
        }
        let (mended, mut culprits) = (inspect(played).findings, functions.clone());
        culprits.retain(|&function| judgement.is_faulty(function));
        for finding in findings
            .iter_mut()
            .filter(|it| it.is_told() && goes_away(it, &real, &mended))
        {
            if let Scope::Game(game) = &mut finding.scope {
                game.through.clone_from(&culprits);
            }
        }
    }
    let is_unread = game
        .first
        .failure
        .as_ref()
        .is_some_and(|it| it.kind == FailureKind::EndedAfterTooMuch);
    let doubt =
        doubt.or(is_unread.then_some("it prints so much that some games could not be followed"));
    if let Some(doubt) = doubt.filter(|_| findings.iter().any(Finding::is_told)) {
        judgement.doubt(doubt);
    }
    findings
}

fn inspect_first(inspector: Inspector) -> Inspection {
    let longer = &Case::new(inspector.case.purpose.clone(), inspector.case.input());
    let inspector = Inspector {
        longer,
        ..inspector
    };
    let inspection = inspector.inspect();
    let is_only_text = inspection.findings.iter().all(|it| it.cause.is_only_text());
    if inspection.findings.is_empty()
        || (is_only_text && inspector.played.ends_badly(inspector.case))
    {
        return Inspection::of(inspector.last_resort());
    }
    inspection
}

/// Whether one of the `real` findings is gone from the game with stand-ins.
///
/// A stand-in prints nothing. So a debugging `print` in a faulty function would vanish too, and
/// its misworded message would turn into a missing one. Neither is the effect of a wrong answer.
fn goes_away(finding: &Finding, real: &[Finding], mended: &[Finding]) -> bool {
    let answers_read = |it: &Finding| it.scene().map_or(0, |scene| scene.answers_read);
    if !finding.cause.is_only_text() {
        return mended
            .iter()
            .all(|it| it.cause.is_only_text() || answers_read(it) > answers_read(finding));
    }
    let is_another_real_one = |it: &Finding| {
        it.difference() != finding.difference()
            && real.iter().any(|old| old.difference() == it.difference())
    };
    finding.cause == Cause::Wording && mended.iter().all(is_another_real_one)
}

/// Names a program's slips as a function's are named. Each game stands for one call of
/// `is_game_over`: on the board that the program misjudged, or else on the last.
fn name_slips(games: &mut [Judged]) {
    let misjudged = |(_, findings): &Judged| {
        findings
            .first()
            .filter(|it| it.is_told())?
            .scene()?
            .misjudged
    };
    let wrong =
        Vec::from_iter((0..games.len()).filter(|&index| misjudged(&games[index]).is_some()));
    if wrong.is_empty() {
        return;
    }
    let (mut sights, mut observed, mut finds_a_win) = (Vec::new(), Vec::new(), false);
    for game @ (case, findings) in games.iter() {
        let board = misjudged(game).map_or_else(|| case.last_board(), |it| it.0);
        let sight = Sight::new(Call::IsGameOver(board), None);
        let is_right = findings.iter().all(|it| it.cause.is_only_text());
        let answer = misjudged(game)
            .map(|it| it.1)
            .or(is_right.then_some(sight.right));
        finds_a_win |= is_right && sight.lines().next().is_some();
        observed.push(answer.map_or(Observed::Unknown, Observed::Answer));
        sights.push(sight);
    }
    // A program that never ends a game has no slip about lines. It just plays on.
    let slips =
        diagnosis::slips(Function::IsGameOver, &sights, &observed, &wrong).filter(|_| finds_a_win);
    for mut slip in slips.unwrap_or_default() {
        for index in slip.calls {
            sort_by_key(&mut slip.variations, |&it| {
                diagnosis::fitting(it, &sights[index], observed[index]).is_none()
            });
            let finding = &mut games[index].1[0];
            (finding.cause, finding.place) = (slip.variations[0].cause(), None);
            finding.claim = format!("The program {}", Variation::claim(&slip.variations));
        }
    }
}

/// An extra prompt swallows an answer in some games, and only looks like extra text in others. This
/// gives it the same cause in all of them.
fn spread_extra_prompts(games: &mut [Judged]) {
    let is_prompt = |it: &&Finding| it.cause == Cause::ExtraInput && it.difference().is_some();
    let prompts = Vec::from_iter(
        games
            .iter()
            .flat_map(|game| &game.1)
            .filter(is_prompt)
            .cloned(),
    );
    for (_, findings) in games {
        let as_prompt = |text: &Finding| {
            let prompt = prompts
                .iter()
                .find(|it| text.cause.is_only_text() && it.difference() == text.difference())?;
            Some(Finding {
                cause: prompt.cause,
                claim: prompt.claim.clone(),
                ..text.clone()
            })
        };
        if let Some(finding) = findings.iter().find_map(as_prompt) {
            *findings = vec![finding];
        }
    }
}

/// After too many hangs the remaining groups are not played. This charges them to the last hang.
fn charge_unplayed_groups(judgement: &mut Judgement, games: &Games) {
    let is_stop = |it: &&Finding| it.game().is_some() && it.failure().is_some();
    let Some(mut stop) = judgement.findings.iter().rfind(is_stop).cloned() else {
        return;
    };
    for group in (0..games.len()).filter(|&it| games[it].iter().all(Option::is_none)) {
        if let Scope::Game(game) = &mut stop.scope {
            (game.group, game.case) = (group, None);
        }
        judgement.findings.push(stop.clone());
        judgement.doubt("some games were not played, as the program had to be stopped too often");
    }
}
