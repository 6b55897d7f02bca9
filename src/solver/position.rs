//! A 6x7 position on bitboards, and what its score means.

use super::bits::{self, BOARD, BOTTOM, Bits};

/// The value of a position for the player to move: 0 for a draw; for a win, 22 minus the discs
/// that the winner has played at the end; the negative of that for a loss.
pub type Score = i32;

/// No score is above this, or below its negative.
pub const MAX_SCORE: Score = 21;

const CELLS: i32 = 42;

/// A 6x7 board on which nobody has won yet, and whose turn it is. The default is the empty board.
///
/// It comes from text, or [from a board](Self::from_board).
///
/// ```
/// use connect4::solver::Position;
///
/// let position: Position = "4453".parse()?;
/// assert_eq!(position, "5344".parse()?); // the same discs in another order
/// assert_eq!(Position::default(), "-".parse()?);
/// # Ok::<(), connect4::solver::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the player to move.
    pub(super) mover: Bits,
    /// The discs of the player who has just moved.
    pub(super) waiter: Bits,
}

/// What comes of choosing a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Illegal,
    Wins,
    To(Position),
}

impl Position {
    /// Plays in a column from 1 to 7.
    pub(crate) fn play(self, column: usize) -> Step {
        if !(1..=7).contains(&column) {
            return Step::Illegal;
        }
        match bits::playable(self.filled()) & bits::column(column) {
            0 => Step::Illegal,
            cell if bits::fours(self.mover | cell) != 0 => Step::Wins,
            cell => Step::To(self.after(cell)),
        }
    }

    #[inline(always)]
    pub(crate) fn moves_played(self) -> i32 {
        self.filled().count_ones() as i32
    }

    /// The score of winning with the very next disc.
    #[inline(always)]
    pub(crate) fn quickest_win(self) -> Score {
        (CELLS + 1 - self.moves_played()) / 2
    }

    /// The score of losing to the opponent's next disc.
    #[inline(always)]
    pub(crate) fn quickest_loss(self) -> Score {
        -(CELLS - self.moves_played()) / 2
    }

    /// A 49-bit number that no other position has. In each column it holds the mover's discs,
    /// and a 1 just above the top disc.
    #[inline(always)]
    pub(crate) fn key(self) -> u64 {
        self.mover + self.filled() + BOTTOM
    }

    /// The position that has this [`Self::key`].
    pub(super) fn from_key(key: u64) -> Position {
        // Each step spreads the top 1 of every column one cell further down.
        let filled = (0..6).fold(0, |below, _| (key | below) >> 1 & BOARD);
        Position {
            mover: key & filled,
            waiter: !key & filled,
        }
    }

    /// Whichever of this position and its mirror image has the smaller key.
    #[cold]
    pub(crate) fn canonical(self) -> Position {
        let mirrored = Position {
            mover: bits::mirror(self.mover),
            waiter: bits::mirror(self.waiter),
        };
        if mirrored.key() < self.key() {
            mirrored
        } else {
            self
        }
    }

    #[inline(always)]
    pub(super) fn after(self, cell: Bits) -> Position {
        Position {
            mover: self.waiter,
            waiter: self.mover | cell,
        }
    }

    #[inline(always)]
    pub(super) fn filled(self) -> Bits {
        self.mover | self.waiter
    }

    #[inline(always)]
    pub(super) fn empty(self) -> Bits {
        BOARD & !self.filled()
    }
}
