//! A position as the search holds it: two words, whose shape is kept elsewhere.

use super::bits::Bits;
use super::shape::Shape;

/// The value of a position for the player to move: 0 for a draw; for a win, one more than the discs
/// that the winner has left at the end; the negative of that for a loss.
pub type Score = i32;

/// On any shape, no score is above this or below its negative.
pub const MAX_SCORE: Score = 31;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Discs {
    /// Those of the player to move.
    pub mover: Bits,
    /// Those of the player who has just moved.
    pub waiter: Bits,
}

impl Discs {
    #[inline(always)]
    pub fn after(self, cell: Bits) -> Discs {
        Discs {
            mover: self.waiter,
            waiter: self.mover | cell,
        }
    }

    /// The same board with the other player to move.
    #[inline(always)]
    pub fn passed(self) -> Discs {
        self.after(0)
    }

    #[inline(always)]
    pub fn filled(self) -> Bits {
        self.mover | self.waiter
    }

    #[inline(always)]
    pub fn empty(self, shape: &Shape) -> Bits {
        shape.board & !self.filled()
    }

    #[inline(always)]
    pub fn played(self) -> i32 {
        self.filled().count_ones() as i32
    }

    /// How many cells are empty.
    #[inline(always)]
    pub fn left(self, shape: &Shape) -> i32 {
        shape.cells() - self.played()
    }

    /// The score of winning with the very next disc.
    #[inline(always)]
    pub fn quickest_win(self, shape: &Shape) -> Score {
        (self.left(shape) + 1) >> 1
    }

    /// The score of losing to the opponent's next disc.
    #[inline(always)]
    pub fn quickest_loss(self, shape: &Shape) -> Score {
        -(self.left(shape) >> 1)
    }

    /// A number that no other position of this shape has. In each column it holds the mover's
    /// discs, and a 1 just above the top disc.
    #[inline(always)]
    pub fn key(self, shape: &Shape) -> u64 {
        self.mover + self.filled() + shape.bottom
    }

    /// The same with left and right flipped.
    #[inline(always)]
    pub fn mirrored(self, shape: &Shape) -> Discs {
        Discs {
            mover: shape.mirror(self.mover),
            waiter: shape.mirror(self.waiter),
        }
    }

    /// Whichever of these and their mirror image has the smaller key.
    #[cold]
    pub fn canonical(self, shape: &Shape) -> Discs {
        let mirrored = self.mirrored(shape);
        if mirrored.key(shape) < self.key(shape) {
            mirrored
        } else {
            self
        }
    }
}
