//! The one comparison of a game: turn by turn with the port's, up to the first that is played wrongly.
//!
//! A program must ask the port's questions in the port's order, draw its boards, and announce no
//! other result. Whatever else differs is only text.

use std::cmp::Reverse;

use super::cause::Cause;
use super::reading::{self, Announcement, Question, Turn, letters};
use super::text::{self, Difference};
use crate::board::{Board, Outcome as Ending, ROWS};
use crate::grading::cases::accepted::{Form, Spacing, echo_of, forms};
use crate::grading::cases::call::Answer;
use crate::grading::cases::game::GameCase;
use crate::grading::cases::geometry::discs;
use crate::grading::run::outcome::{Failure, FailureKind, Outcome};

/// How many lines of text a wrong turn quotes.
const QUOTED_LINES: usize = 3;

#[derive(Clone)]
pub struct Fault {
    /// How many answers had been read.
    pub turn: usize,
    pub cause: Cause,
    /// What the program does.
    pub claim: String,
    pub symptom: Symptom,
}

#[derive(Clone)]
pub enum Symptom {
    Text(Difference),
    /// The same, where it stands in the place of a game's result.
    OwnEnding(Difference),
    Failure(Failure),
    Play(WrongPlay),
}

#[derive(Clone)]
pub struct WrongPlay {
    /// What was due, and what came.
    pub sentence: String,
    /// The board that should stand, if it is about that.
    pub board: Option<Board>,
    /// The last lines that it printed.
    pub printed: Vec<String>,
    /// What it takes the board for, if it is wrong about whether or how the game ends.
    pub taken_for: Option<Answer>,
}

/// One fault of play, or else each difference in the text.
pub fn faults(case: &GameCase, outcome: &Outcome, spacing: Spacing) -> Vec<Fault> {
    if outcome.is_right(case, spacing) {
        return Vec::new();
    }
    let asks = outcome
        .asks
        .clone()
        .unwrap_or_else(|| reading::guess_asks(&outcome.output, case));
    let got = reading::turns(&outcome.output, &asks);
    let compare = |form: Form| {
        let mut due: Vec<_> = form
            .responses
            .iter()
            .map(|text| Turn::read(text, Question::InOtherWords))
            .collect();
        if case.is_whole() {
            due[form.responses.len() - 1].question = Question::None;
        }
        Comparison {
            case,
            due: &due,
            got: &got,
        }
        .faults(outcome, spacing)
    };
    let rank = |faults: &Vec<Fault>| {
        (
            faults
                .iter()
                .find(|fault| !fault.cause.is_only_text())
                .map(|fault| Reverse(fault.turn)),
            faults.len(),
        )
    };
    let echo = echo_of(case, &outcome.output);
    forms(case)
        .filter(|form| form.echo == echo)
        .map(compare)
        .min_by_key(rank)
        .unwrap_or_default()
}

struct Comparison<'a> {
    case: &'a GameCase,
    due: &'a [Turn<'a>],
    got: &'a [Turn<'a>],
}

impl Comparison<'_> {
    fn faults(&self, outcome: &Outcome, spacing: Spacing) -> Vec<Fault> {
        let (mut faults, last) = (Vec::new(), self.got.len() - 1);
        for (turn, (due, got)) in self.due.iter().zip(self.got).enumerate() {
            let differences = text::differences(&due.lines, &got.lines, spacing);
            // A bad exit status is a crash only if it cuts the output short.
            let is_cut_short = differences
                .last()
                .is_some_and(|last| !last.expected.is_empty());
            let status = outcome
                .bad_status
                .iter()
                .filter(|_| is_cut_short)
                .map(|status| Failure::new(FailureKind::Crash, status));
            if let Some(failure) = outcome
                .failure
                .iter()
                .cloned()
                .chain(status)
                .next()
                .filter(|_| turn == last)
            {
                return vec![Fault::of_failure(turn, failure)];
            }
            let is_own_ending = due.result.is_some() && got.result.is_none();
            faults.extend(
                differences
                    .into_iter()
                    .map(|difference| Fault::of_text(turn, difference, is_own_ending)),
            );
            match self.wrong_play(turn) {
                // Its own question may hide among its lines, so the turns may be out of step.
                Some(_) if outcome.asks.is_none() && self.has_foreign_lines(turn) => {
                    return vec![faults.swap_remove(0)];
                }
                Some(fault) => return vec![fault],
                None => {}
            }
        }
        match outcome.failure.clone().filter(|_| outcome.hangs()) {
            Some(failure) => vec![Fault::of_failure(last, failure)],
            None => faults,
        }
    }

    fn has_foreign_lines(&self, up_to: usize) -> bool {
        let ports = letters(&self.case.responses.concat());
        let is_foreign = |line: &&str| {
            !line.contains('|') && !ports.contains(&letters(line)) && !is_result(line)
        };
        let mut turns = self.due.iter().zip(self.got).take(up_to + 1);
        turns.any(|(due, got)| {
            got.lines.len() > due.lines.len() && got.lines.iter().rev().skip(1).any(is_foreign)
        })
    }

    fn wrong_play(&self, turn: usize) -> Option<Fault> {
        let (due, got, asks) = (&self.due[turn], &self.got[turn], self.question(turn));
        let board = self.case.board_after(turn);
        let fault = |cause, claim: &str, sentence: String, shown: Option<Board>, taken_for| {
            let (board, printed) = (
                shown.filter(|&board| board != Board::default()),
                quoted(got, sentence.contains("draws")),
            );
            let symptom = Symptom::Play(WrongPlay {
                sentence,
                board,
                printed,
                taken_for,
            });
            Some(Fault {
                turn,
                cause,
                claim: claim.into(),
                symptom,
            })
        };
        let instead = |should: &str, does: &str| format!("it should next {should}, but it {does}");
        let (should_ask, does_ask) = (ask(due.question).0, ask(asks).1);
        if self.is_extra_question(turn) {
            let claim = if due.question == Question::None {
                "asks for input when it should end"
            } else {
                "asks for an answer when none is due"
            };
            return fault(
                Cause::ExtraInput,
                claim,
                format!("no such question is due, but it {does_ask}"),
                None,
                None,
            );
        }

        let is_new = board == Board::default();
        let is_settled = |drawn: &Board| *drawn == board || *drawn == Board::default();
        let needs_board =
            !self.case.responses[turn].contains(crate::repl::FULL_COLUMN) && !due.boards.is_empty();
        match got.boards.last() {
            Some(drawn) if !got.boards.contains(&board) && (needs_board || !is_settled(drawn)) => {
                let (cause, claim) = match discs(drawn).eq(discs(&board)) {
                    true => (Cause::TurnLost, "drops the wrong player's disc"),
                    false if is_new => (Cause::Unexplained, "does not draw a new, empty board"),
                    false => (Cause::Unexplained, "draws a wrong board"),
                };
                let should = if is_new {
                    "have an empty board"
                } else {
                    "have the board below"
                };
                return fault(
                    cause,
                    claim,
                    format!("it should {should}, but it draws another"),
                    Some(board),
                    None,
                );
            }
            None if needs_board && !is_new && asks != Question::None => {
                return fault(
                    Cause::Unexplained,
                    "does not show the move on the board",
                    instead("draw the board below", &does_ask),
                    Some(board),
                    None,
                );
            }
            _ => {}
        }

        if let Some(said) = got.result.filter(|&said| {
            Some(said) != due.result
                && !self.due[..turn]
                    .iter()
                    .rev()
                    .take(1)
                    .any(|before| before.result == Some(said))
        }) {
            let (claim, should) = match (due.result, due.question) {
                (Some(result), _) => (
                    "announces the wrong result",
                    format!("say that {}", in_words(result)),
                ),
                (None, Question::Move(_)) => ("ends a game that should go on", should_ask),
                (None, _) => ("announces a result when none is due", should_ask),
            };
            let taken_for = match (said, due.result) {
                (Announcement::Over(ending), None | Some(Announcement::Over(_))) => {
                    Some(Answer::Over(ending))
                }
                _ => None,
            };
            return fault(
                Cause::Unexplained,
                claim,
                instead(&should, &format!("says that {}", in_words(said))),
                Some(board),
                taken_for,
            );
        }

        let (cause, claim) = match (due.question, asks, due.result) {
            _ if asks == due.question => return None,
            (_, Question::Move(_) | Question::AnyMove, Some(result)) => {
                let claim = "plays on after the game is over";
                if got.result.is_some() {
                    return fault(
                        Cause::PlaysOn,
                        claim,
                        format!("it says that {}, and then {does_ask}", in_words(result)),
                        None,
                        None,
                    );
                }
                let taken_for = matches!(result, Announcement::Over(_)).then_some(Answer::Nothing);
                return fault(
                    Cause::PlaysOn,
                    claim,
                    format!(
                        "the game is over, as {}, but it {does_ask}",
                        in_words(result)
                    ),
                    Some(board),
                    taken_for,
                );
            }
            (Question::Move(_), Question::Move(_), _) if is_new && needs_board => {
                (Cause::Unexplained, "lets the wrong player start")
            }
            (Question::Move(_), Question::Move(_), _) => {
                (Cause::TurnLost, "gives the turn to the wrong player")
            }
            (_, Question::None, _) => (Cause::Unexplained, "ends too early"),
            (Question::Move(_), Question::Again, _) => {
                (Cause::Unexplained, "ends a game that should go on")
            }
            _ => (Cause::Unexplained, "asks the wrong question"),
        };
        fault(cause, claim, instead(&should_ask, &does_ask), None, None)
    }

    /// Whether it puts off what is due with a question of its own.
    fn is_extra_question(&self, turn: usize) -> bool {
        let (due, got) = (self.due[turn].question, self.got[turn].question);
        let is_due = |turn: Option<&Turn>| turn.is_some_and(|turn| turn.question == due);
        // Where the port asks the same three times, it could be the second in other words.
        let is_certain = !is_due(self.due.get(turn + 1)) || !is_due(self.due[..turn].last());
        let comes_next = is_due(self.got.get(turn + 1)) && is_certain;
        got != Question::None
            && (due == Question::None || (got == Question::InOtherWords && comes_next))
    }

    /// A question in other words is taken for the one that is due, unless the program's own way to
    /// ask for a move shows that it is not.
    fn question(&self, turn: usize) -> Question {
        let (due, got) = (self.due[turn].question, &self.got[turn]);
        if got.question != Question::InOtherWords {
            return got.question;
        }
        let words = |turn: &Turn| {
            let prompt = letters(turn.lines.last().unwrap_or(&""));
            prompt
                .replace("black", "")
                .replace("white", "")
                .replace(char::is_numeric, "")
        };
        let earlier = self.due.iter().zip(self.got).take(turn);
        let (moves, others): (Vec<_>, Vec<_>) =
            earlier.partition(|(due, _)| matches!(due.question, Question::Move(_)));
        let is_alike = |(_, before): &(&Turn, &Turn)| words(before) == words(got);
        let is_telling = words(got).len() > 3 && !others.iter().any(is_alike);
        let has_one_way = moves.len() > 2
            && moves
                .iter()
                .all(|(_, before)| words(before) == words(moves[0].1));
        match (due, moves.iter().any(is_alike)) {
            (Question::Move(_), false) if has_one_way && !got.boards.is_empty() => {
                Question::InOtherWords
            }
            (Question::Color | Question::Again, true) if is_telling => Question::AnyMove,
            _ => due,
        }
    }
}

impl Fault {
    fn of_failure(turn: usize, failure: Failure) -> Fault {
        let (cause, claim) = Cause::of_failure(&failure);
        Fault {
            turn,
            cause,
            claim: claim.into(),
            symptom: Symptom::Failure(failure),
        }
    }

    fn of_text(turn: usize, difference: Difference, lacks_the_result: bool) -> Fault {
        let (cause, claim) = match difference.best_pair() {
            (None, _) => (Cause::ExtraOutput, "prints a line too many"),
            (_, None) => (Cause::Wording, "leaves out a line"),
            _ => (Cause::Wording, "prints a line that is not the course's"),
        };
        // One of its lines may be the next question.
        let has_words = difference
            .actual
            .iter()
            .any(|line| line.ends_with('\n') && line.contains(char::is_alphabetic));
        let is_own_ending =
            lacks_the_result && has_words && difference.expected.iter().any(|line| is_result(line));
        let symptom = if is_own_ending {
            Symptom::OwnEnding(difference)
        } else {
            Symptom::Text(difference)
        };
        Fault {
            turn,
            cause,
            claim: claim.into(),
            symptom,
        }
    }

    pub fn difference(&self) -> Option<&Difference> {
        match &self.symptom {
            Symptom::Text(difference) | Symptom::OwnEnding(difference) => Some(difference),
            Symptom::Failure(_) | Symptom::Play(_) => None,
        }
    }

    /// Whether both show one mistake, as far as can be told from outside.
    pub fn is_like(&self, other: &Fault) -> bool {
        match (&self.symptom, &other.symptom) {
            (Symptom::Failure(a), Symptom::Failure(b)) => {
                a.place == b.place && (a.place.is_some() || a == b)
            }
            _ => {
                self.claim == other.claim
                    && self.difference().map(Difference::pattern)
                        == other.difference().map(Difference::pattern)
            }
        }
    }
}

fn is_result(line: &str) -> bool {
    Turn::read(line, Question::None).result.is_some()
}

/// A turn's last lines of text, or else the rows of its last board that hold a disc.
fn quoted(turn: &Turn, wants_board: bool) -> Vec<String> {
    let is_wanted = |line: &&&str| {
        reading::row(line).is_some() == wants_board
            && (wants_board
                || line.contains(char::is_alphabetic) && **line != crate::repl::BOARD_TITLE)
    };
    let lines: Vec<_> = turn.lines.iter().filter(is_wanted).collect();
    let last = &lines[lines
        .len()
        .saturating_sub(if wants_board { ROWS } else { QUOTED_LINES })..];
    let blank = last
        .iter()
        .take_while(|line| !line.contains(char::is_alphabetic))
        .count();
    last[blank.min(last.len().saturating_sub(1))..]
        .iter()
        .map(|line| line.trim_end().into())
        .collect()
}

/// What a program should do to ask it, and what one does that asks it.
fn ask(question: Question) -> (String, String) {
    let (verb, rest) = match question {
        Question::Color => ("ask", " for a color".into()),
        Question::Move(color) => ("ask", format!(" {color} for a move")),
        Question::AnyMove => ("ask", " for a move".into()),
        Question::Again => ("ask", " whether to play again".into()),
        Question::InOtherWords => ("wait", " for another answer".into()),
        Question::None => ("end", String::new()),
    };
    (format!("{verb}{rest}"), format!("{verb}s{rest}"))
}

fn in_words(result: Announcement) -> String {
    match result {
        Announcement::Over(Ending::Winner(color)) => format!("{color} wins"),
        Announcement::Over(Ending::Draw) => "the game is a draw".into(),
        Announcement::GaveUp(color) => format!("{color} gave up and {} wins", color.other()),
    }
}
