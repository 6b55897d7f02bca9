//! One thing that goes wrong in one game, and its name.

use super::cause::Cause;
use super::reading::{Announcement, Question, Turn, is_result};
use super::text::Difference;
use crate::board::Board;
use crate::grading::cases::call::Answer;
use crate::grading::cases::geometry::discs;
use crate::grading::run::outcome::Failure;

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
    Failure(Failure),
    Play(WrongPlay),
}

#[derive(Clone)]
pub struct WrongPlay {
    pub due: Event,
    pub got: Event,
    /// The board that should stand.
    pub board: Board,
    /// Whether the answer before was a choice of colour.
    pub follows_color: bool,
    /// The last lines of the turn, or the rows of a wrong board.
    pub printed: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Event {
    Draw(Board),
    Say(Announcement),
    Ask(Question),
}

impl Fault {
    pub fn new(turn: usize, symptom: Symptom) -> Fault {
        let (cause, claim) = match &symptom {
            Symptom::Failure(failure) => Cause::of_failure(failure.kind),
            Symptom::Play(wrong) => wrong.name(),
            Symptom::Text(difference) => match difference.best_pair() {
                (None, _) => (Cause::ExtraOutput, "prints a line too many"),
                (_, None) => (Cause::Wording, "leaves out a line"),
                _ => (Cause::Wording, "prints a line that is not the course's"),
            },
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
            Symptom::Text(difference) => Some(difference),
            Symptom::Failure(_) | Symptom::Play(_) => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.symptom {
            Symptom::Failure(failure) => Some(failure),
            Symptom::Text(_) | Symptom::Play(_) => None,
        }
    }

    /// Whether other words stand in the place of a game's result. A line with no end is the next question.
    pub fn is_own_ending(&self) -> bool {
        let is_words = |line: &String| {
            let is_known = Turn::read(line).question != Question::InOtherWords;
            line.ends_with('\n') && line.contains(char::is_alphabetic) && !is_known
        };
        let has_result = |lines: &[String]| lines.iter().any(|line| is_result(line));
        self.difference().is_some_and(|own| {
            has_result(&own.expected) && !has_result(&own.actual) && own.actual.iter().any(is_words)
        })
    }

    pub fn lacks_a_board(&self) -> bool {
        matches!(&self.symptom, Symptom::Play(wrong) if matches!(wrong.due, Event::Draw(_)))
    }

    /// The board and what the program takes it for, if it is wrong about whether or how the game ends.
    pub fn misjudged(&self) -> Option<(Board, Answer)> {
        use {Announcement::Over, Event::*};
        let Symptom::Play(wrong) = &self.symptom else {
            return None;
        };
        match (wrong.due, wrong.got) {
            (Say(Over(_)), Ask(_)) => Some((wrong.board, Answer::Nothing)),
            (Say(Over(_)) | Ask(_), Say(Over(said))) => Some((wrong.board, Answer::Over(said))),
            _ => None,
        }
    }

    /// Whether both show one mistake, as far as can be told from outside.
    pub fn is_like(&self, other: &Fault) -> bool {
        if let (Some(a), Some(b)) = (self.failure(), other.failure()) {
            return a.place == b.place && (a.place.is_some() || a == b);
        }
        let pattern = |fault: &Fault| fault.difference().map(Difference::pattern);
        self.claim == other.claim && pattern(self) == pattern(other)
    }
}

impl WrongPlay {
    fn name(&self) -> (Cause, &'static str) {
        use {Cause::*, Event::*, Question::*};
        let is_new = self.board == Board::default();
        let is_alike = |due, drawn| discs(&due).eq(discs(&drawn));
        match (self.due, self.got) {
            (Ask(End), Ask(_)) => (ExtraInput, "asks for input when it should end"),
            (_, Ask(Extra)) => (ExtraInput, "asks for an answer when none is due"),
            (Say(_) | Ask(Again), Ask(Move(_) | AnyMove)) => (PlaysOn, "plays on after the end"),
            (Draw(a), Draw(b)) if is_alike(a, b) => (TurnLost, "drops the wrong player's disc"),
            (Ask(Move(_)), Ask(Move(_))) if self.follows_color => {
                (Unexplained, "lets the wrong player start")
            }
            (Ask(Move(_)), Ask(Move(_))) => (TurnLost, "gives the turn to the wrong player"),
            (_, Draw(_)) if is_new => (Unexplained, "does not draw a new, empty board"),
            (_, Draw(_)) => (Unexplained, "draws a wrong board"),
            (_, Ask(End)) => (Unexplained, "ends too early"),
            (Draw(_), _) => (Unexplained, "does not show the move on the board"),
            (Say(_), _) => (Unexplained, "announces the wrong result"),
            (Ask(Move(_)), Say(_) | Ask(Again)) => (Unexplained, "ends a game that should go on"),
            _ => (Unexplained, "asks the wrong question"),
        }
    }
}
