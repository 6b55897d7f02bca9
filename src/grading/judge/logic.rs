//! Following a game through a program's output, whatever its wording.
//!
//! The port's output and the program's are read in the same way: as a row of different boards,
//! each with what is said while it stands. Only a line that is the port's own, give or take case,
//! spacing and punctuation, says anything. Other words are never guessed at.

use super::lines::{self, Line};
use crate::board::{Board, Color, Outcome};
use crate::grading::cases::accepted::SHORT_DRAW;
use crate::grading::cases::drawing::BoardReader;
use crate::grading::cases::game::{Case, Extent};
use crate::repl::{self, AGAIN_PROMPT, DRAW, MOVE_PROMPT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    Turn(Color),
    Over(Outcome),
    GaveUp(Color),
    Again,
}

/// A board, and what is said until the next.
#[derive(Clone, Default)]
pub struct Stage {
    pub board: Board,
    /// Where the board ends: in the port's output as a number of answers, in a program's as a byte.
    pub at: usize,
    pub phrases: Vec<(Phrase, usize)>,
}

pub enum Course {
    Right,
    /// The game is right, but an ending is not in the port's words.
    EndsInOtherWords,
    Wrong(Box<Parting>),
}

/// The last stage that the port and the program share, as each has it, and what differs next.
pub struct Parting {
    pub expected: Stage,
    pub actual: Stage,
    /// The port's next stage.
    pub next: Option<Stage>,
    pub how: How,
}

pub enum How {
    Says(Phrase, usize),
    Draws(Stage),
    DrawsNoMore,
}

/// `played` is the longer case whose answers the program got. Only `case` is judged.
pub fn follow(case: &Case, played: &Case, output: &[Line]) -> Course {
    let output = Vec::from_iter(output.iter().map(|line| (line.offset, line.text)));
    // A program need not draw the empty board to play a right game.
    let mut reader = BoardReader::default();
    let draws_empty = output
        .iter()
        .any(|it| reader.read(it.1) == Some(Board::default()));
    let counts = |board: &Board| draws_empty || *board != Board::default();
    let port = |case: &Case| stages(&lines::of_responses(&case.responses), &counts);
    let (judged, expected, actual) = (port(case), port(played), stages(&output, &counts));
    let mut course = Course::Right;
    for (index, (want, got)) in expected.iter().zip(&actual).enumerate() {
        let next = expected.get(index + 1);
        let wrong = |how| {
            Course::Wrong(Box::new(Parting {
                expected: want.clone(),
                actual: got.clone(),
                next: next.cloned(),
                how,
            }))
        };
        if let Some(judged_stage) = judged.get(index) {
            if let Some(&(phrase, at)) = got.phrases.iter().find(|it| !want.says(it.0)) {
                return wrong(How::Says(phrase, at));
            }
            if judged_stage.ending().is_some() && got.ending().is_none() {
                course = Course::EndsInOtherWords;
            }
            let asks_rightly = judged_stage.phrases.last().is_some_and(|it| got.says(it.0));
            if index + 1 == judged.len() && case.extent == Extent::UpToPrompt && asks_rightly {
                break;
            }
        }
        match (next, actual.get(index + 1)) {
            (None, Some(_)) if case.extent == Extent::UpToPrompt => {}
            (Some(_), None) => return wrong(How::DrawsNoMore),
            (next, Some(drawn)) if next.map(|it| it.board) != Some(drawn.board) => {
                return wrong(How::Draws(drawn.clone()));
            }
            _ => {}
        }
    }
    course
}

impl Course {
    /// The byte of the program's output from which it is another game.
    pub fn parts_at(&self) -> usize {
        let Course::Wrong(parting) = self else {
            return usize::MAX;
        };
        match &parting.how {
            How::Says(_, offset) => *offset,
            _ if parting.expected.ending().is_some() => parting.actual.at,
            How::Draws(stage) => stage.at,
            How::DrawsNoMore => usize::MAX,
        }
    }
}

impl Stage {
    /// Where each move is asked for.
    pub fn turns(&self) -> impl Iterator<Item = usize> {
        let is_turn = |it: &&(Phrase, _)| matches!(it.0, Phrase::Turn(_));
        self.phrases.iter().filter(is_turn).map(|it| it.1)
    }

    pub fn says(&self, phrase: Phrase) -> bool {
        self.phrases.iter().any(|it| it.0 == phrase)
    }

    pub fn ending(&self) -> Option<(Phrase, usize)> {
        let is_ending = |it: &(Phrase, _)| matches!(it.0, Phrase::Over(_) | Phrase::GaveUp(_));
        self.phrases.iter().copied().find(is_ending)
    }
}

/// The first stage has an empty board, drawn or not. Each other has a drawn one that `counts`.
fn stages(lines: &[(usize, &str)], counts: &dyn Fn(&Board) -> bool) -> Vec<Stage> {
    let (mut stages, mut stage) = (Vec::new(), Stage::default());
    let (mut reader, known) = (BoardReader::default(), phrases());
    for &(at, line) in lines {
        if let Some(board) = reader
            .read(line)
            .filter(|it| *it != stage.board && counts(it))
        {
            let phrases = Vec::new();
            stages.push(std::mem::replace(&mut stage, Stage { board, at, phrases }));
        }
        let letters = letters(line);
        stage
            .phrases
            .extend(known.iter().find(|it| it.0 == letters).map(|it| (it.1, at)));
    }
    stages.push(stage);
    stages
}

fn phrases() -> Vec<(String, Phrase)> {
    let draw = Phrase::Over(Outcome::Draw);
    let mut phrases = vec![
        (letters(AGAIN_PROMPT), Phrase::Again),
        (letters(DRAW), draw),
        (letters(SHORT_DRAW), draw),
    ];
    for color in [Color::Black, Color::White] {
        phrases.extend([
            (
                letters(&format!("{color}{MOVE_PROMPT}")),
                Phrase::Turn(color),
            ),
            (
                letters(&repl::wins(color)),
                Phrase::Over(Outcome::Winner(color)),
            ),
            (letters(&repl::gave_up(color)), Phrase::GaveUp(color)),
        ]);
    }
    phrases
}

fn letters(text: &str) -> String {
    text.chars()
        .filter(|it| it.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
