//! Exact scores on the 6x7 board.
//!
//! A score is for the player to move: 0 for a draw; for a win, 22 minus the discs that the winner
//! has played at the end; the negative of that for a loss.
//!
//! ```
//! use connect4::solver::{Position, Solver};
//!
//! let position: Position = "4453".parse()?;
//! assert_eq!(Solver::new().score(position), -2); // the opponent wins with a 20th disc
//! # Ok::<(), connect4::solver::ParseError>(())
//! ```

// The rules here share no code with `board`, so tests hold each against the other.
mod bits;
mod boards;
mod book;
mod claims;
mod error;
mod follow_up;
mod history;
mod memory;
mod merit;
mod moves;
mod notation;
mod position;
mod search;
mod table;
mod team;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

pub(crate) use boards::turn;
pub(crate) use book::Book;
pub use error::{BoardError, ParseError};
pub(crate) use notation::{is_blank_or_comment, read_board, read_line};
pub use position::Position;
pub(crate) use position::{MAX_SCORE, Score, Step};
use team::Member;
pub(crate) use team::Team;

/// Wins and losses within this many discs of the winner's are cheap to find or rule out.
const QUICK: Score = 7;

/// How much of a score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Exact,
    /// Only who wins: 1, 0 or -1.
    Sign,
}

impl Precision {
    pub(crate) fn round(self, score: Score) -> Score {
        match self {
            Precision::Exact => score,
            Precision::Sign => score.signum(),
        }
    }
}

/// Scores positions, on the calling thread. It remembers what it proves, so keep one for many
/// questions: that makes the answers quicker, and never changes them.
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
pub struct Solver {
    book: Book,
    team: Arc<Team>,
    member: Member,
}

impl Solver {
    /// A solver with the opening book, which holds every game of up to 8 moves.
    ///
    /// ```
    /// use connect4::solver::{Position, Solver};
    ///
    /// assert_eq!(Solver::new().score(Position::default()), 1); // at once
    /// ```
    pub fn new() -> Solver {
        Solver::with_book(Book::embedded())
    }

    pub(crate) fn with_book(book: Book) -> Solver {
        Solver::in_team(book, Arc::new(Team::new(NonZeroUsize::MIN)))
    }

    /// A solver for one of the team's threads.
    pub(crate) fn in_team(book: Book, team: Arc<Team>) -> Solver {
        Solver {
            book,
            team,
            member: Member::new(),
        }
    }

    /// How many positions it has searched so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.member.nodes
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
        self.score_to(Precision::Exact, position)
    }

    /// What each column, from the left, scores for the player to move. A full one is `None`.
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
        std::array::from_fn(|index| self.column_score(position, index + 1))
    }

    /// Narrows the range that the score can lie in, until all of it rounds alike.
    pub(crate) fn score_to(&mut self, precision: Precision, position: Position) -> Score {
        if let Some(score) = self.book.get(position) {
            return precision.round(score);
        }
        let (mut low, mut high) = (position.quickest_loss(), position.quickest_win());
        let (no_quick_loss, quick_win) = (low + QUICK, high - QUICK + 1);
        // Does the first player win? That is a target of 1 for that player, and of 0 for the other.
        let who_wins = 1 - position.moves_played() % 2;
        while precision.round(low) < precision.round(high) {
            // A proof costs most near the true score, which is seldom far from 0. So after the two
            // cheap questions, step outward from there: each step reuses most of the last one.
            let open = low + 1..=high;
            let target = if quick_win > 2 && open.contains(&quick_win) {
                quick_win
            } else if no_quick_loss < -1 && open.contains(&no_quick_loss) {
                no_quick_loss
            } else {
                who_wins.clamp(low + 1, high)
            };
            match self.team.bound(&mut self.member, position, target) {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
        }
        precision.round(low)
    }

    /// What playing in `column` scores for the player who does it, if that is legal.
    pub(crate) fn column_score_to(
        &mut self,
        precision: Precision,
        position: Position,
        column: usize,
    ) -> Option<Score> {
        match position.play(column) {
            Step::Illegal => None,
            Step::Wins => Some(precision.round(position.quickest_win())),
            Step::To(child) => Some(-self.score_to(precision, child)),
        }
    }

    pub(crate) fn column_score(&mut self, position: Position, column: usize) -> Option<Score> {
        self.column_score_to(Precision::Exact, position, column)
    }

    /// Whether the score is `target` or more, which is quicker to settle than the score itself.
    pub(crate) fn reaches(&mut self, position: Position, target: Score) -> bool {
        let known = self.book.get(position);
        known.unwrap_or_else(|| self.team.bound(&mut self.member, position, target)) >= target
    }

    /// Whether playing in `column` is legal and scores `target` or more.
    pub(crate) fn column_reaches(
        &mut self,
        position: Position,
        column: usize,
        target: Score,
    ) -> bool {
        match position.play(column) {
            Step::Illegal => false,
            Step::Wins => position.quickest_win() >= target,
            Step::To(child) => !self.reaches(child, 1 - target),
        }
    }

    /// A column from 1 to 7 with the best score, or `None` if there is no move. The choice among
    /// equals depends on the position alone.
    ///
    /// ```
    /// use connect4::solver::{Position, Solver};
    ///
    /// assert_eq!(Solver::new().best_column(Position::default()), Some(4));
    /// ```
    pub fn best_column(&mut self, position: Position) -> Option<usize> {
        // A choice that mirrors with the position leads to few enough games for the book to cover
        // their slow positions.
        let mut columns = [4, 3, 5, 2, 6, 1, 7];
        if position != position.canonical() {
            columns = columns.map(|column| 8 - column);
        }
        // Facing two threats, every move loses alike, but a block is what people expect.
        let passed = Position {
            mover: position.waiter,
            waiter: position.mover,
        };
        let blocks = columns
            .into_iter()
            .filter(|&column| passed.play(column) == Step::Wins);

        let score = self.score(position);
        blocks
            .chain(columns)
            .find(|&column| self.column_reaches(position, column, score))
    }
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
