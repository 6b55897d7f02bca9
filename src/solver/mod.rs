//! Exact scores on the 6x7 board, and on any other [`Shape`] that fits a word.
//!
//! A score is for the player to move: 0 for a draw; for a win, one more than the discs that the
//! winner has left at the end; the negative of that for a loss. On 6x7, a win with the 21st disc is 1.
//!
//! ```
//! use connect4::solver::{Position, Solver};
//!
//! let position: Position = "4453".parse()?;
//! assert_eq!(Solver::new().score(position), -2); // the opponent wins with a 20th disc
//! # Ok::<(), connect4::solver::ParseError>(())
//! ```
//!
#![doc = include_str!("README.md")]

// The rules here share no code with `board`, so tests hold each against the other.
mod bits;
mod boards;
mod book;
mod claims;
mod discs;
mod engine;
mod error;
mod follow_up;
mod masks;
mod memory;
mod move_history;
mod move_order;
mod moves;
mod notation;
mod position;
mod search;
mod shape;
mod size;
mod table;
mod team;

use std::fmt;

pub(crate) use book::Book;
pub(crate) use discs::{MAX_SCORE, Score};
pub(crate) use engine::{Engine, Precision};
pub use error::{BoardError, ParseError};
pub(crate) use notation::{
    Diagram, Notation, Numbering, Symbols, TableLine, Written, is_blank_or_comment,
    is_unfinished_list, words,
};
pub use position::Position;
pub use shape::{Shape, ShapeError};
pub(crate) use size::Size;
pub(crate) use team::{OutOfNodes, Team};

/// Scores positions, on the calling thread. It remembers what it proves, so keep one for many
/// questions: that makes the answers quicker, and never changes them. It remembers one shape at a time.
///
/// ```
/// use connect4::solver::Solver;
///
/// let mut solver = Solver::new();
/// for (moves, score) in [("4", -1), ("44", 1), ("3", 0)] {
///     assert_eq!(solver.score(moves.parse()?), score);
/// }
/// # Ok::<(), connect4::solver::ParseError>(())
/// ```
pub struct Solver(Engine);

impl Solver {
    /// A solver with the opening book, which holds every 6x7 game of up to 11 moves.
    ///
    /// ```
    /// use connect4::solver::{Position, Solver};
    ///
    /// assert_eq!(Solver::new().score(Position::default()), 1); // at once
    /// ```
    pub fn new() -> Solver {
        Solver(Engine::new(Shape::STANDARD, Book::embedded()))
    }

    /// The [score](self) for the player to move.
    ///
    /// ```
    /// use connect4::solver::Solver;
    ///
    /// assert_eq!(Solver::new().score("121212".parse()?), 18); // a win with the 4th disc
    /// # Ok::<(), connect4::solver::ParseError>(())
    /// ```
    pub fn score(&mut self, position: Position) -> i32 {
        unlimited(self.engine(position).score(position, Precision::Exact))
    }

    /// What each column, from the left, scores for the player to move. A full one is `None`.
    /// It is for seven columns: on other shapes, use [`Self::all_column_scores`].
    ///
    /// ```
    /// use connect4::solver::{Position, Solver};
    ///
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.column_scores(Position::default()), [-2, -1, 0, 1, 0, -1, -2].map(Some));
    /// assert_eq!(solver.column_scores("444444".parse()?)[3], None);
    /// # Ok::<(), connect4::solver::ParseError>(())
    /// ```
    pub fn column_scores(&mut self, position: Position) -> [Option<i32>; 7] {
        let scores = self.all_column_scores(position);
        std::array::from_fn(|index| *scores.get(index)?)
    }

    /// The same, for as many columns as the position has.
    ///
    /// ```
    /// use connect4::solver::{Position, Shape, Solver};
    ///
    /// let empty = Position::read("-", Shape::new(4, 5)?)?;
    /// assert_eq!(Solver::new().all_column_scores(empty), [-1, 0, 0, 0, -1].map(Some));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_column_scores(&mut self, position: Position) -> Vec<Option<i32>> {
        let engine = self.engine(position);
        unlimited(engine.column_scores(position, Precision::Exact))
    }

    /// A column, counted from 1, with the best score, or `None` if there is no move. The choice among
    /// equals depends on the position alone.
    ///
    /// ```
    /// use connect4::solver::{Position, Solver};
    ///
    /// assert_eq!(Solver::new().best_column(Position::default()), Some(4));
    /// ```
    pub fn best_column(&mut self, position: Position) -> Option<usize> {
        let engine = self.engine(position);
        unlimited(engine.best_column(position, Precision::Exact))
    }

    fn engine(&mut self, position: Position) -> &mut Engine {
        if self.0.shape() != position.shape {
            self.0 = Engine::new(position.shape, Book::embedded());
        }
        &mut self.0
    }
}

fn unlimited<T>(answer: Result<T, OutOfNodes>) -> T {
    answer.expect("a solver sets no limit on nodes")
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
