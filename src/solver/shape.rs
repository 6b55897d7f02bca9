//! The size of a board that the solver takes, and the masks that follow from it.

use std::error::Error;
use std::fmt;

use super::bits::Bits;

/// A move is written as one digit.
pub const MOST_COLUMNS: usize = 9;

/// How much of a key a table entry has room for. On 6x7, that is all of it.
pub const KEY_BITS: usize = 49;

/// A size of board that fits one word: up to 9 columns, where (rows + 1) × columns is at most 64.
///
/// ```
/// use connect4::solver::Shape;
///
/// assert_eq!(Shape::new(6, 7), Ok(Shape::STANDARD));
/// assert!(Shape::new(7, 8).is_ok());
/// assert!(Shape::new(8, 8).is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    columns: usize,
    /// The shifts that step along a falling diagonal, a row and a rising diagonal.
    pub(super) sideways: [usize; 3],
    pub(super) bottom: Bits,
    pub(super) board: Bits,
    /// The bit above each column.
    pub(super) spare: Bits,
    /// The top row, and every second row down from it.
    pub(super) even_rows: Bits,
    /// The columns whose part of a key is stored whole in a table entry.
    pub(super) low_columns: Bits,
}

/// A size of board is beyond the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeError;

impl Shape {
    /// Six rows and seven columns.
    pub const STANDARD: Shape = Shape::fitting(6, 7);

    /// The shape with this many rows and columns.
    ///
    /// # Errors
    ///
    /// If the board has no cells, or is too large.
    pub fn new(rows: usize, columns: usize) -> Result<Shape, ShapeError> {
        let fits = (1..=MOST_COLUMNS).contains(&columns) && (1..64 / columns).contains(&rows);
        fits.then(|| Shape::fitting(rows, columns))
            .ok_or(ShapeError)
    }

    pub(super) const fn fitting(rows: usize, columns: usize) -> Shape {
        let stride = rows + 1;
        let bottom = (((1_u128 << (stride * columns)) - 1) / ((1 << stride) - 1)) as Bits;
        Shape {
            rows,
            columns,
            // A narrow board has vertical lines only, and can be so tall that a shift would overflow.
            sideways: if columns < 4 {
                [1; 3]
            } else {
                [stride - 1, stride, stride + 1]
            },
            bottom,
            board: bottom * ((1 << rows) - 1),
            spare: bottom << rows,
            even_rows: bottom * (0xAAAA_AAAA_AAAA_AAAA >> (64 - rows)),
            low_columns: if stride * columns > KEY_BITS {
                (1 << (KEY_BITS / stride * stride)) - 1
            } else {
                Bits::MAX
            },
        }
    }

    /// How many rows it has.
    #[inline(always)]
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns it has.
    #[inline(always)]
    pub const fn columns(&self) -> usize {
        self.columns
    }

    /// From a cell's bit to that of the cell on its right.
    #[inline(always)]
    pub(super) const fn stride(&self) -> usize {
        self.rows + 1
    }

    #[inline(always)]
    pub(crate) const fn cells(&self) -> i32 {
        (self.rows * self.columns) as i32
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the solver takes 1 to {MOST_COLUMNS} columns, where (rows + 1) x columns is at most 64"
        )
    }
}

impl Error for ShapeError {}
