//! Scores turned into words, for `hint` and `analyze`.

use std::fmt;

use crate::board::Color;
use crate::game::Game;
use crate::game::size::Size;
use crate::solver::{Position, Score, Solver, Step};
use crate::system::english::counted;

/// The solver's view of a game, if it is on the 6x7 board and not over.
pub fn position(game: &Game) -> Option<Position> {
    let solvable = game.board().size() == Size::STANDARD && game.outcome().is_none();
    solvable.then(|| positions(game).last()).flatten()
}

/// The empty board, then the position after each move of a 6x7 game but a winning one.
fn positions(game: &Game) -> impl Iterator<Item = Position> {
    let mut columns = game.played_columns();
    std::iter::successors(Some(Position::default()), move |position| {
        match position.play(columns.next()?) {
            Step::To(next) => Some(next),
            Step::Wins | Step::Illegal => None,
        }
    })
}

/// What perfect play on both sides leads to, for the player to move. The counts are the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins(usize),
    Draws,
    Loses(usize),
}

impl Verdict {
    pub fn new(position: Position, score: Score) -> Verdict {
        match score {
            1.. => Verdict::Wins(score.abs_diff(position.quickest_win()) as usize + 1),
            0 => Verdict::Draws,
            _ => Verdict::Loses(score.abs_diff(position.quickest_loss()) as usize + 1),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Verdict::Wins(moves) => write!(f, "wins in {}", counted(moves, "move")),
            Verdict::Draws => write!(f, "draws"),
            Verdict::Loses(moves) => write!(f, "loses in {}", counted(moves, "move")),
        }
    }
}

/// Who wins, without how soon. Its number is the least score that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Win = 1,
    Draw = 0,
    Loss = -21,
}

impl Fate {
    fn best(mut reaches: impl FnMut(Score) -> bool) -> Fate {
        [Fate::Win, Fate::Draw]
            .into_iter()
            .find(|&fate| reaches(fate as Score))
            .unwrap_or(Fate::Loss)
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fate::Win => "win",
            Fate::Draw => "draw",
            Fate::Loss => "loss",
        })
    }
}

/// A move that threw away a win or a draw.
pub struct Mistake {
    /// Moves count from 1.
    pub number: usize,
    pub player: Color,
    pub column: usize,
    pub before: Fate,
    pub after: Fate,
    /// The columns that would have kept what there was.
    pub better: Vec<usize>,
}

/// The mistakes of a 6x7 game, in order.
pub fn review(game: &Game, solver: &mut Solver) -> Vec<Mistake> {
    let moves: Vec<_> = positions(game).zip(game.played_columns()).collect();
    let mut mistakes = Vec::new();
    // Working back from the end, each search finds the line that was played already in the table.
    for (index, &(position, column)) in moves.iter().enumerate().rev() {
        let after = Fate::best(|score| solver.column_reaches(position, column, score));
        let before = Fate::best(|score| score <= after as Score || solver.reaches(position, score));
        if before != after {
            let better = (1..=7)
                .filter(|&column| solver.column_reaches(position, column, before as Score))
                .collect();
            mistakes.push(Mistake {
                number: index + 1,
                player: [Color::Black, Color::White][index % 2],
                column,
                before,
                after,
                better,
            });
        }
    }
    mistakes.reverse();
    mistakes
}
