//! What is wrong in one run of one game.

use super::finding::{Cause, Detail, name_failure};
use super::lines::{self, asker, printer};
use super::logic::{self, Course, How, Parting, Phrase};
use super::text::{self, Located};
use crate::board::{Board, Outcome};
use crate::grading::cases::accepted::Spacing;
use crate::grading::cases::call::Answer;
use crate::grading::cases::drawing::last_board;
use crate::grading::cases::game::{Case, Extent};
use crate::grading::cases::geometry::{at, count_discs, discs};
use crate::grading::run::facts::{Failure, FailureKind, Place, Played};

#[derive(Clone)]
pub struct Fault {
    pub cause: Cause,
    pub claim: String,
    pub place: Place,
    pub answers_read: usize,
    /// `None` where the claim says it all.
    pub shows: Option<Detail>,
    /// The board, if the program is wrong about whether it ends the game, and what it makes of it.
    pub misjudged: Option<(Board, Answer)>,
}

#[derive(Default)]
pub struct Review {
    /// One fault of the game, or else each difference in its text.
    pub faults: Vec<Fault>,
    pub doubt: Option<&'static str>,
}

const PROGRAM: &str = "The program";

/// `script` is the case whose answers the program got, which starts with those of `case`.
pub fn review(case: &Case, script: &Case, played: &Played, spacing: Spacing) -> Review {
    let only = |fault| Review {
        faults: vec![fault],
        doubt: None,
    };
    if let Some(fault) = idle(played) {
        return only(fault);
    }
    let output = lines::of_output(played, script);
    let mut differences = text::differences(script, &output, spacing);
    differences.retain(|it| it.answers_read <= case.answers.len());
    let mut course = logic::follow(case, script, &output);
    // Judging ends where the program goes its own way after an answer that the handout leaves open.
    let is_open = |it: &Located| {
        it.answers_read
            .checked_sub(1)
            .is_some_and(|it| case.is_open(it))
    };
    if let Some(index) = differences.iter().position(is_open) {
        if course.parts_at() >= differences[index].offset {
            course = Course::Right;
        }
        differences.truncate(index);
    }
    let is_cut_short = differences
        .last()
        .is_some_and(|it| it.is_last && it.difference.expected.is_some());
    let failure = played.failure.clone().or(played
        .bad_status
        .clone()
        .filter(|_| is_cut_short)
        .map(|message| Failure {
            message,
            ..Failure::new(FailureKind::Crash)
        }));
    let wants_more = failure
        .as_ref()
        .is_some_and(|it| it.kind == FailureKind::AskedForInput);
    let failed = |failure: &Failure| {
        let answers_read = match differences.last() {
            _ if !played.asks.is_empty() => played.asks.len(),
            Some(last) if is_cut_short => last.answers_read,
            _ => script.responses.len() - 1,
        };
        let (cause, claim) = name_failure(PROGRAM, failure);
        let shows = Some(Detail::Failure(failure.clone()));
        Fault {
            cause,
            claim,
            place: failure.place.clone(),
            answers_read,
            shows,
            misjudged: None,
        }
    };

    // An added prompt swallows an answer, and all that goes wrong afterwards is its effect.
    let is_derailed = wants_more || matches!(course, Course::Wrong(_));
    let extra_prompt = differences
        .iter()
        .find(|it| it.extra_ask.is_some() && it.offset < course.parts_at());
    if let Some(located) = extra_prompt.filter(|_| is_derailed || !played.asks.is_empty()) {
        return only(Fault {
            cause: Cause::ExtraInput,
            claim: name_failure(PROGRAM, &Failure::new(FailureKind::AskedForInput)).1,
            place: located.extra_ask.and_then(|offset| asker(played, offset)),
            ..text_fault(located, played)
        });
    }
    match (&course, &failure) {
        (Course::Wrong(parting), Some(failure))
            if matches!(parting.how, How::DrawsNoMore) && !wants_more =>
        {
            only(failed(failure))
        }
        (Course::Wrong(_), _) if last_board(&played.output).is_none() && played.asks.len() != 1 => {
            Review {
                faults: Vec::from_iter(differences.first().map(|first| Fault {
                    cause: Cause::Unexplained,
                    claim: format!("{PROGRAM} draws no board like the handout's"),
                    ..text_fault(first, played)
                })),
                doubt: Some(
                    "its games cannot be followed, as it draws no board like the handout's",
                ),
            }
        }
        (Course::Wrong(parting), _) => only(game_fault(parting, played)),
        (_, Some(failure))
            if played.ends_badly(case) && case.extent == Extent::Whole
                || (is_cut_short && !wants_more) =>
        {
            only(failed(failure))
        }
        _ => {
            let unsure = matches!(course, Course::EndsInOtherWords);
            Review {
                faults: differences
                    .iter()
                    .map(|it| text_fault(it, played))
                    .collect(),
                doubt: unsure.then_some(
                    "it ends a game in its own words, so check that it names the right winner",
                ),
            }
        }
    }
}

/// The fault of a program that ends without a question or a board.
fn idle(played: &Played) -> Option<Fault> {
    let is_quiet =
        played.failure.is_none() && played.bad_status.is_none() && played.asks.is_empty();
    let (cause, claim) = match played.reached_main {
        _ if !is_quiet || last_board(&played.output).is_some() => return None,
        Some(true) => (Cause::Stub, "main ends without asking anything"),
        Some(false) => (
            Cause::NoMain,
            "Running the file starts no game, as main() is never called",
        ),
        None if played.output.is_empty() => {
            (Cause::NoMain, "The program ends without printing anything")
        }
        None => return None,
    };
    Some(Fault {
        cause,
        claim: claim.into(),
        place: None,
        answers_read: 0,
        shows: None,
        misjudged: None,
    })
}

fn text_fault(located: &Located, played: &Played) -> Fault {
    let difference = &located.difference;
    let (cause, does) = match (&difference.expected, &difference.actual) {
        (None, _) => (Cause::ExtraOutput, "prints a line too many"),
        (_, None) => (Cause::Wording, "leaves out a line"),
        _ => (Cause::Wording, "prints a line that is not the handout's"),
    };
    Fault {
        cause,
        claim: format!("{PROGRAM} {does}"),
        place: difference
            .actual
            .as_ref()
            .and_then(|_| printer(played, located.offset)),
        answers_read: located.answers_read,
        shows: Some(Detail::Text(difference.clone())),
        misjudged: None,
    }
}

fn game_fault(parting: &Parting, played: &Played) -> Fault {
    let Parting {
        expected,
        actual,
        next,
        how,
    } = parting;
    let (board, ending) = (expected.board, expected.ending());
    let answers_read = ending.map_or(
        expected.phrases.last().map_or(expected.at, |it| it.1),
        |it| it.1,
    );
    let should = match ending {
        Some((Phrase::GaveUp(color), _)) => format!("{color} should give up"),
        Some((Phrase::Over(Outcome::Winner(color)), _)) => format!("{color} should win"),
        Some(_) => "the game should end in a draw".into(),
        None => "the game should go on".into(),
    };
    let fault = |cause, does: &str, place, seen: String| Fault {
        cause,
        claim: format!("{PROGRAM} {does}"),
        place,
        answers_read,
        shows: Some(Detail::Position(seen, board, None)),
        misjudged: None,
    };
    let gave_up = matches!(ending, Some((Phrase::GaveUp(_), _)));
    let plays_on = |offset| Fault {
        misjudged: (!gave_up && actual.ending().is_none()).then_some((board, Answer::Nothing)),
        ..fault(
            Cause::PlaysOn,
            "plays on after the game is over",
            asker(played, offset),
            format!("{should}, but the program asks for another move"),
        )
    };
    let next_board = |cause, does: &str, place, drawn| match next {
        Some(next) => Fault {
            answers_read: next.at,
            shows: Some(Detail::Position(
                "the program should draw this board".into(),
                next.board,
                drawn,
            )),
            ..fault(cause, does, place, String::new())
        },
        None => fault(
            Cause::PlaysOn,
            "draws another board when it should end",
            place,
            "the program should say goodbye".into(),
        ),
    };
    let should_be_over = ending.is_some() && !actual.says(Phrase::Again);
    match *how {
        How::Says(Phrase::Turn(color), offset) => {
            let asked = actual.turns().filter(|&at| at < offset).count();
            let due = expected.turns().nth(asked);
            let is_over = ending.is_some_and(|(_, end)| due.is_none_or(|due| due >= end));
            let before = actual.phrases.iter().rfind(|it| it.1 < offset);
            let is_first = before.map_or(count_discs(&board) == 0, |it| it.0 == Phrase::Again);
            let (cause, does) = match is_first {
                _ if is_over && should_be_over => return plays_on(offset),
                true => (Cause::Unexplained, "lets the wrong player start"),
                false => (Cause::TurnLost, "gives the turn to the wrong player"),
            };
            let seen = format!(
                "it should be {}'s turn, but the program asks {color}",
                color.other()
            );
            Fault {
                answers_read: due.unwrap_or(answers_read),
                ..fault(cause, does, asker(played, offset), seen)
            }
        }
        How::Says(Phrase::Again, offset)
            if next.is_none() && actual.phrases.len() > expected.phrases.len() =>
        {
            Fault {
                answers_read: answers_read + 1,
                ..fault(
                    Cause::ExtraInput,
                    "asks to play again after exit",
                    asker(played, offset),
                    "the program should say goodbye".into(),
                )
            }
        }
        How::Says(phrase, offset)
            if next
                .as_ref()
                .and_then(|it| it.ending())
                .is_some_and(|it| it.0 == phrase)
                && actual.phrases[0].0 != phrase =>
        {
            next_board(
                Cause::Unexplained,
                "ends the game before it draws the last board",
                printer(played, offset),
                None,
            )
        }
        How::Says(phrase, offset) => {
            let (says, answer) = match phrase {
                Phrase::Over(it @ Outcome::Winner(color)) => {
                    (format!("says that {color} wins"), Answer::Over(it))
                }
                Phrase::Over(it) => ("calls it a draw".into(), Answer::Over(it)),
                Phrase::GaveUp(color) => (format!("says that {color} gave up"), Answer::Nonsense),
                _ => ("asks to play again".into(), Answer::Nonsense),
            };
            let does = if ending.is_some() {
                "announces the wrong result"
            } else {
                "ends a game that should go on"
            };
            Fault {
                answers_read: ending.map_or(expected.at, |it| it.1),
                misjudged: (!gave_up).then_some((board, answer)),
                ..fault(
                    Cause::Unexplained,
                    does,
                    printer(played, offset),
                    format!("{should}, but the program {says}"),
                )
            }
        }
        How::Draws(ref drawn) if should_be_over && adds_one_disc(&board, &drawn.board) => {
            plays_on(actual.at)
        }
        How::Draws(ref drawn) => {
            let is_other_color = next
                .as_ref()
                .is_some_and(|next| discs(&next.board).eq(discs(&drawn.board)));
            let (cause, does) = match is_other_color && adds_one_disc(&board, &drawn.board) {
                true => (Cause::TurnLost, "drops the wrong player's disc"),
                false => (Cause::Unexplained, "draws a wrong board"),
            };
            next_board(cause, does, None, Some(drawn.board))
        }
        How::DrawsNoMore if should_be_over && played.failure.is_some() => plays_on(actual.at),
        How::DrawsNoMore => next_board(
            Cause::Unexplained,
            "does not draw the next board",
            None,
            None,
        ),
    }
}

fn adds_one_disc(before: &Board, after: &Board) -> bool {
    count_discs(after) == count_discs(before) + 1
        && discs(before).all(|cell| at(before, cell) == at(after, cell))
}
