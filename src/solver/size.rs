//! The size of any board that can be played on. One that the solver takes is also a [`Shape`].

use std::fmt;
use std::str::FromStr;

use super::shape::{Shape, ShapeError};
use crate::board::{COLUMNS, ROWS};
use crate::system::console::parse_number;

const LONGEST_SIDE: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    pub const STANDARD: Size = Size {
        rows: ROWS,
        columns: COLUMNS,
    };

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn columns(self) -> usize {
        self.columns
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The same size for the solver, if it takes it.
    pub fn shape(self) -> Result<Shape, ShapeError> {
        Shape::new(self.rows, self.columns)
    }
}

impl From<Shape> for Size {
    fn from(shape: Shape) -> Size {
        let (rows, columns) = (shape.rows(), shape.columns());
        Size { rows, columns }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let sides = text
            .split_once(['x', 'X', '×', ','])
            .or_else(|| text.trim().split_once(char::is_whitespace));
        let number = |side: &str| parse_number(side.trim());
        let (rows, columns): (usize, usize) = sides
            .and_then(|(rows, columns)| number(rows).zip(number(columns)))
            .ok_or("a size is the rows, then the columns, like 6x7")?;
        if rows.min(columns) < 1 || rows.max(columns) > LONGEST_SIDE {
            return Err(format!(
                "a board has from 1 to {LONGEST_SIDE} rows, and from 1 to {LONGEST_SIDE} columns"
            ));
        }
        Ok(Size { rows, columns })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
