//! A position, and the moves from it.

use super::discs::{Discs, Score};
use super::shape::Shape;

/// A board on which nobody has won yet, and whose turn it is. The default is the empty 6x7 board.
///
/// It comes from text, or [from a board](Self::from_board). For other sizes, see [`Self::read`].
///
/// ```
/// use connect4::solver::Position;
///
/// let position: Position = "4453".parse()?;
/// assert_eq!(position, "5344".parse()?); // the same discs in another order
/// assert_eq!(Position::default(), "-".parse()?);
/// # Ok::<(), connect4::solver::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) discs: Discs,
    pub(super) shape: Shape,
}

/// What comes of choosing a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Successor {
    Illegal,
    Wins,
    To(Position),
}

impl Position {
    /// The size of its board.
    pub fn shape(self) -> Shape {
        self.shape
    }

    pub(crate) fn empty(shape: Shape) -> Position {
        let discs = Discs::default();
        Position { discs, shape }
    }

    /// Plays in a column, counted from 1.
    pub(crate) fn play(self, column: usize) -> Successor {
        let Position { discs, shape } = self;
        if !(1..=shape.columns()).contains(&column) {
            return Successor::Illegal;
        }
        match shape.playable(discs.filled()) & shape.column(column) {
            0 => Successor::Illegal,
            cell if shape.fours(discs.mover | cell) != 0 => Successor::Wins,
            cell => Successor::To(self.with(discs.after(cell))),
        }
    }

    pub(crate) fn moves_played(self) -> i32 {
        self.discs.played()
    }

    /// See [`Discs::quickest_win`].
    pub(crate) fn quickest_win(self) -> Score {
        self.discs.quickest_win(&self.shape)
    }

    /// See [`Discs::quickest_loss`].
    pub(crate) fn quickest_loss(self) -> Score {
        self.discs.quickest_loss(&self.shape)
    }

    /// The [key](Discs::key) that this position shares with its mirror image.
    pub(crate) fn canonical_key(self) -> u64 {
        self.discs.canonical(&self.shape).key(&self.shape)
    }

    pub(super) fn with(self, discs: Discs) -> Position {
        Position { discs, ..self }
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::empty(Shape::STANDARD)
    }
}
