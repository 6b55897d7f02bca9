//! A validated size, and a board of that size.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{COLUMNS, Color, Grid, ROWS};
use crate::system::text;

const LONGEST_SIDE: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    pub const STANDARD: Size = Size {
        rows: ROWS,
        columns: COLUMNS,
    };
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let sides = text
            .split_once(['x', 'X', '×', ','])
            .or_else(|| text.trim().split_once(char::is_whitespace));
        let number = |side: &str| text::parse_number(side.trim());
        let (rows, columns) = sides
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

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Size, String> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> String {
        size.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyBoard {
    size: Size,
    cells: Vec<Vec<Option<Color>>>,
}

impl AnyBoard {
    pub fn new(size: Size) -> AnyBoard {
        AnyBoard {
            size,
            cells: vec![vec![None; size.columns]; size.rows],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, top first, with a [`letter`] for each cell.
    pub fn letters(&self) -> Vec<String> {
        self.cells
            .iter()
            .map(|row| row.iter().copied().map(letter).collect())
            .collect()
    }
}

/// The CSC111 handout's letter for a cell. That game calls the second colour red.
pub fn letter(cell: Option<Color>) -> char {
    match cell {
        None => 'O',
        Some(Color::Black) => 'b',
        Some(Color::White) => 'r',
    }
}

impl Grid for AnyBoard {
    fn rows(&self) -> usize {
        self.size.rows
    }

    fn columns(&self) -> usize {
        self.size.columns
    }

    fn get(&self, row: usize, column: usize) -> Option<Color> {
        self.cells[row - 1][column - 1]
    }

    fn set(&mut self, row: usize, column: usize, disc: Option<Color>) {
        self.cells[row - 1][column - 1] = disc;
    }
}
