//! The mistakes of a game.

use std::fmt;

use super::verdict::positions;
use crate::board::Color;
use crate::game::Game;
use crate::solver::{Score, Solver};

/// Who wins, without how soon. Its number is the least score that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestResult {
    Win = 1,
    Draw = 0,
    Loss = -21,
}

impl BestResult {
    fn best(mut reaches: impl FnMut(Score) -> bool) -> BestResult {
        [BestResult::Win, BestResult::Draw]
            .into_iter()
            .find(|&result| reaches(result as Score))
            .unwrap_or(BestResult::Loss)
    }
}

impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            BestResult::Win => "win",
            BestResult::Draw => "draw",
            BestResult::Loss => "loss",
        })
    }
}

/// A move that threw away a win or a draw.
pub struct Mistake {
    /// Moves count from 1.
    pub number: usize,
    pub player: Color,
    pub column: usize,
    pub before: BestResult,
    pub after: BestResult,
    /// The columns that would have kept what there was.
    pub better: Vec<usize>,
}

/// The mistakes of a 6x7 game, in order.
pub fn review(game: &Game, solver: &mut Solver) -> Vec<Mistake> {
    let moves: Vec<_> = positions(game).zip(game.played_columns()).collect();
    let mut mistakes = Vec::new();
    // Working back from the end, each search finds the line that was played already in the table.
    for (index, &(position, column)) in moves.iter().enumerate().rev() {
        let after = BestResult::best(|score| solver.column_reaches(position, column, score));
        let before =
            BestResult::best(|score| score <= after as Score || solver.reaches(position, score));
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
