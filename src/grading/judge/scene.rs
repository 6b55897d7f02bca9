//! The moments at which one play of one game goes wrong, and their names.

use super::finding::{Cause, name_failure};
use crate::board::Board;
use crate::grading::cases::call::Answer;
use crate::grading::cases::game::Case;
use crate::grading::cases::geometry::discs;
use crate::grading::reading::events::{Announcement, Kind, Question};
use crate::grading::reading::text::Difference;
use crate::grading::reading::{Deviation, Ending, Reader};
use crate::grading::run::trial::{Failure, FailureKind, Place, Trial};

#[derive(Clone)]
pub struct Scene {
    pub case: Case,
    pub answers_read: usize,
    pub detail: Detail,
}

#[derive(Clone)]
pub enum Detail {
    Text(Difference),
    Deviation(Deviation),
    Failure(Failure),
}

/// One fault of the game, or else each difference in its text.
pub fn scenes(case: &Case, trial: &Trial, reader: &Reader) -> Vec<Scene> {
    if trial.is_right(case, reader.spacing) {
        return Vec::new();
    }
    let comparison = reader.compare(case, &trial.output, &trial.asks);
    let scene = |answers_read, detail| Scene {
        case: case.clone(),
        answers_read,
        detail,
    };
    // A bad exit status is a crash only if it cuts the output short.
    let bad_status = trial.bad_status.clone().filter(|_| comparison.is_cut_short);
    let failure = trial.failure.clone().or(bad_status.map(|message| Failure {
        message,
        ..Failure::new(FailureKind::Crash)
    }));
    let is_judged =
        comparison.is_cut_short || (case.is_whole() && comparison.open_answer.is_none());
    let deviation = comparison.deviation.as_ref();
    match (
        deviation,
        failure.filter(|it| is_judged || it.was_stopped()),
    ) {
        (None | Some(Deviation { got: Kind::End, .. }), Some(failure)) => {
            let all = case.responses.len() - usize::from(case.is_whole());
            let answers_read = deviation.map_or(all, |it| it.answers_read);
            vec![scene(answers_read, Detail::Failure(failure))]
        }
        (Some(deviation), _) => {
            let ending = deviation.ignored_ending();
            let answers_read = ending.map_or(deviation.answers_read, |it| it.answers_read);
            vec![scene(answers_read, Detail::Deviation(deviation.clone()))]
        }
        (None, None) => {
            let differences = comparison.differences.iter();
            Vec::from_iter(differences.map(|it| scene(it.answers_read, Detail::Text(it.clone()))))
        }
    }
}

impl Detail {
    /// The cause, and a sentence about the program.
    pub fn name(&self) -> (Cause, String) {
        let (cause, does) = match self {
            Detail::Failure(failure) => name_failure(failure),
            Detail::Deviation(deviation) => deviation.name(),
            Detail::Text(difference) => match (&difference.expected, &difference.actual) {
                (None, _) => (Cause::ExtraOutput, "prints a line too many"),
                (_, None) => (Cause::Wording, "leaves out a line"),
                _ => (Cause::Wording, "prints a line that is not the course's"),
            },
        };
        (cause, format!("The program {does}"))
    }

    pub fn difference(&self) -> Option<&Difference> {
        match self {
            Detail::Text(difference) => Some(difference),
            Detail::Deviation(_) | Detail::Failure(_) => None,
        }
    }

    pub fn place(&self) -> Place {
        match self {
            Detail::Failure(failure) => failure.place.clone(),
            Detail::Text(_) | Detail::Deviation(_) => None,
        }
    }

    /// The board, if the program is wrong about whether or how it ends the game, and what it takes it for.
    pub fn misjudged(&self) -> Option<(Board, Answer)> {
        let Detail::Deviation(deviation) = self else {
            return None;
        };
        match (deviation.ignored_ending(), deviation.due, deviation.got) {
            (Some(ending), ..) if ending.was_announced => None,
            (Some(ending), ..) => matches!(ending.result, Announcement::Over(_))
                .then_some((ending.board, Answer::Nothing)),
            (_, Kind::Board(_) | Kind::Result(Announcement::GaveUp(_)), _) => None,
            (.., Kind::Result(Announcement::Over(outcome))) => {
                Some((deviation.board, Answer::Over(outcome)))
            }
            _ => None,
        }
    }

    pub fn is_only_text(&self) -> bool {
        self.name().0.is_only_text()
    }

    /// Whether both show one mistake, as far as can be told from outside.
    pub fn is_like(&self, other: &Detail) -> bool {
        match (self, other) {
            (Detail::Text(a), Detail::Text(b)) => {
                a.actual.is_some() == b.actual.is_some() && pattern(a) == pattern(b)
            }
            (Detail::Failure(a), Detail::Failure(b)) => {
                a.place == b.place && (a.place.is_some() || a == b)
            }
            (Detail::Deviation(a), Detail::Deviation(b)) => a.name() == b.name(),
            _ => false,
        }
    }
}

/// The same mistake shows for either colour, in each row of a board, and with any values in an extra line.
fn pattern(difference: &Difference) -> String {
    let line = match (&difference.expected, &difference.actual) {
        (Some(row), _) if row.contains('|') => "|",
        (Some(line), _) => line,
        (None, extra) => extra
            .iter()
            .flat_map(|it| it.split(|c: char| !c.is_alphabetic()))
            .next()
            .unwrap_or_default(),
    };
    line.replace("white", "black").replace(char::is_numeric, "")
}

impl Deviation {
    /// The end of the game, if the program plays on after it.
    pub fn ignored_ending(&self) -> Option<Ending> {
        self.ending.filter(|ending| match self.got {
            Kind::Question(Question::Move(_)) => true,
            Kind::Board(drawn) => adds_one_disc(&ending.board, &drawn),
            _ => false,
        })
    }

    pub fn lacks_a_board(&self) -> bool {
        matches!(self.due, Kind::Board(_)) && self.got != Kind::End && !self.is_extra_prompt
    }

    fn name(&self) -> (Cause, &'static str) {
        use Question::{Again, Color, Move};
        if self.ignored_ending().is_some() {
            return (Cause::PlaysOn, "plays on after the game is over");
        }
        let does = match (self.due, self.got) {
            _ if self.is_extra_prompt => {
                return (Cause::ExtraInput, "asks for an answer when none is due");
            }
            (Kind::End, Kind::Question(_)) => {
                return (Cause::ExtraInput, "asks for input when it should end");
            }
            (Kind::Question(Move(_)), Kind::Question(Move(_))) if self.asked == Some(Color) => {
                "lets the wrong player start"
            }
            (Kind::Question(Move(_)), Kind::Question(Move(_))) => {
                return (Cause::TurnLost, "gives the turn to the wrong player");
            }
            (Kind::Board(due), Kind::Board(drawn)) if discs(&due).eq(discs(&drawn)) => {
                return (Cause::TurnLost, "drops the wrong player's disc");
            }
            (_, Kind::Board(_)) => "draws a wrong board",
            (_, Kind::End) => "ends too early",
            (Kind::Board(due), _) if due == Board::default() => "does not draw a new, empty board",
            (Kind::Board(_), _) => "does not show the move on the board",
            (Kind::Result(_), _) => "announces the wrong result",
            (Kind::Question(Move(_)), Kind::Result(_) | Kind::Question(Again)) => {
                "ends a game that should go on"
            }
            (_, Kind::Result(_)) => "announces a result when none is due",
            _ => "asks the wrong question",
        };
        (Cause::Unexplained, does)
    }
}

fn adds_one_disc(before: &Board, after: &Board) -> bool {
    let cells = before.as_flattened().iter().zip(after.as_flattened());
    let changes = Vec::from_iter(cells.filter(|(old, new)| old != new));
    matches!(changes[..], [(None, Some(_))])
}
