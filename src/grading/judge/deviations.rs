//! The cause of each way in which a game can go wrong, and the words for it.

use super::finding::{Cause, Detail};
use super::lines::{asker, printer};
use super::logic::{Announcement, Deviation, Does, Question};
use crate::board::{Board, Outcome};
use crate::grading::cases::call::Answer;
use crate::grading::cases::geometry::discs;
use crate::grading::run::facts::{Place, Played};

impl Deviation {
    /// The cause, and what the program does.
    pub fn name(&self) -> (Cause, &'static str) {
        let step = &self.step;
        match (self.does, step.question) {
            (Does::PlaysOn { .. }, _) => (Cause::PlaysOn, "plays on after the game is over"),
            (Does::Asks(_), None) => (Cause::ExtraInput, "asks for input when it should end"),
            (Does::Asks(Question::Move(_)), Some(Question::Move(_))) => {
                (Cause::TurnLost, "gives the turn to the wrong player")
            }
            (Does::Draws(drawn), _) if discs(&drawn).eq(discs(&step.board)) => {
                (Cause::TurnLost, "drops the wrong player's disc")
            }
            (Does::Announces(_), _) if step.announcement.is_some() => {
                (Cause::Unexplained, "announces the wrong result")
            }
            (Does::Announces(_), _) | (Does::Asks(Question::Again), Some(Question::Move(_))) => {
                (Cause::Unexplained, "ends a game that should go on")
            }
            (Does::Asks(_), _) => (Cause::Unexplained, "asks the wrong question"),
            (Does::LetsStart(_), _) => (Cause::Unexplained, "lets the wrong player start"),
            (Does::Draws(_), _) => (Cause::Unexplained, "draws a wrong board"),
            (Does::SkipsBoard, _) if step.board == Board::default() => {
                (Cause::Unexplained, "does not draw a new, empty board")
            }
            (Does::SkipsBoard, _) => (Cause::Unexplained, "does not draw the board after a move"),
            (Does::Ends, _) => (Cause::Unexplained, "ends too early"),
        }
    }

    pub fn detail(&self) -> Detail {
        let step = &self.step;
        let should = match (self.does, step.announcement, step.question) {
            (Does::Draws(drawn), ..) => {
                return Detail::Position("the board is wrong".into(), step.board, Some(drawn));
            }
            (Does::SkipsBoard, ..) => {
                return Detail::Position("it should draw this board".into(), step.board, None);
            }
            (Does::PlaysOn { .. } | Does::Announces(_), Some(result), _) => {
                format!("say that {}", result_in_words(result))
            }
            (Does::Announces(_), ..) => "go on with the game".into(),
            (.., Some(question)) => format!("ask {}", question_in_words(question)),
            (.., None) => "say goodbye".into(),
        };
        let does = match self.does {
            Does::Asks(question) => format!("asks {}", question_in_words(question)),
            Does::LetsStart(color) => format!("asks {color}"),
            Does::PlaysOn { .. } => "asks for another move".into(),
            Does::Announces(result) => format!("says that {}", result_in_words(result)),
            Does::Ends | Does::Draws(_) | Does::SkipsBoard => "ends".into(),
        };
        Detail::Position(
            format!("it should {should}, but it {does}"),
            step.board,
            None,
        )
    }

    pub fn place(&self, played: &Played) -> Place {
        match self.does {
            Does::Asks(_) | Does::LetsStart(_) | Does::PlaysOn { .. } => {
                asker(played, self.offset + 1)
            }
            Does::Announces(_) => printer(played, self.offset),
            Does::Draws(_) | Does::SkipsBoard | Does::Ends => None,
        }
    }

    /// What the program takes the board for, if it is wrong about whether or how that ends the game.
    pub fn misjudges(&self) -> Option<Answer> {
        match (self.does, self.step.announcement) {
            (_, Some(Announcement::GaveUp(_))) => None,
            (
                Does::PlaysOn {
                    has_announced: false,
                },
                _,
            ) => Some(Answer::Nothing),
            (Does::Announces(Announcement::Over(outcome)), _) => Some(Answer::Over(outcome)),
            _ => None,
        }
    }
}

fn question_in_words(question: Question) -> String {
    match question {
        Question::Color => "for a color".into(),
        Question::Move(color) => format!("{color} for a move"),
        Question::Again => "whether to play again".into(),
    }
}

fn result_in_words(result: Announcement) -> String {
    match result {
        Announcement::Over(Outcome::Winner(color)) => format!("{color} wins"),
        Announcement::Over(Outcome::Draw) => "the game is a draw".into(),
        Announcement::GaveUp(color) => format!("{color} gave up"),
    }
}
