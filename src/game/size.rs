//! The size of a board, validated.

use std::fmt;
use std::str::FromStr;

use crate::board::{COLUMNS, ROWS};
use crate::solver::{Diagram, Notation, Numbering, Shape, ShapeError};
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

    /// The same size for the solver, if it takes it.
    pub fn shape(self) -> Result<Shape, ShapeError> {
        Shape::new(self.rows, self.columns)
    }

    pub fn notation(self, numbering: Numbering) -> Notation {
        let Size { rows, columns } = self;
        Notation {
            rows,
            columns,
            numbering,
        }
    }
}

impl From<Shape> for Size {
    fn from(shape: Shape) -> Size {
        Size {
            rows: shape.rows(),
            columns: shape.columns(),
        }
    }
}

impl From<&Diagram> for Size {
    fn from(Diagram { cells, .. }: &Diagram) -> Size {
        Size {
            rows: cells.len(),
            columns: cells[0].len(),
        }
    }
}

/// The rows and columns in text such as `6x7`, however large.
pub fn read_sides(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text
        .split_once(['x', 'X', '×', ','])
        .or_else(|| text.trim().split_once(char::is_whitespace));
    let number = |side: &str| parse_number(side.trim());
    sides
        .and_then(|(rows, columns)| number(rows).zip(number(columns)))
        .ok_or("a size is the rows, then the columns, like 6x7")
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let (rows, columns) = read_sides(text)?;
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
