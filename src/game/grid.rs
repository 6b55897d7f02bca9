//! A board of any size, under the port's win rule.

use super::palette::Palette;
use super::size::Size;
use crate::board::{self, Color, DIRECTIONS, DropError};
use crate::solver::Diagram;

/// A row and a column, each counted from 1, with row 1 on top.
pub type Cell = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    cells: Vec<Vec<Option<Color>>>,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        Grid {
            size,
            cells: vec![vec![None; size.columns()]; size.rows()],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rows(&self) -> usize {
        self.size.rows()
    }

    pub fn columns(&self) -> usize {
        self.size.columns()
    }

    pub fn get(&self, row: usize, column: usize) -> Option<Color> {
        self.cells[row - 1][column - 1]
    }

    pub fn set(&mut self, row: usize, column: usize, disc: Option<Color>) {
        self.cells[row - 1][column - 1] = disc;
    }

    pub fn landing_row(&self, column: usize) -> Result<usize, DropError> {
        if !(1..=self.columns()).contains(&column) {
            return Err(DropError::OutOfRange);
        }
        let is_empty = |&row: &usize| self.get(row, column).is_none();
        (1..=self.rows()).rfind(is_empty).ok_or(DropError::Full)
    }

    /// The cells that the next disc can land in, from the left.
    pub fn playable(&self) -> Vec<Cell> {
        let landing = |column| Some((self.landing_row(column).ok()?, column));
        (1..=self.columns()).filter_map(landing).collect()
    }

    pub fn open_columns(&self) -> Vec<usize> {
        Vec::from_iter((1..=self.columns()).filter(|&column| self.get(1, column).is_none()))
    }

    pub fn is_full(&self) -> bool {
        self.cells[0].iter().all(Option::is_some)
    }

    pub fn empty_cells(&self) -> usize {
        self.cells
            .iter()
            .flatten()
            .filter(|cell| cell.is_none())
            .count()
    }

    /// The colour that has four in a line, if just one has.
    pub fn sole_winner(&self) -> Option<Color> {
        let has_four = |color| {
            let is_in_one = |cell: Cell| {
                self.get(cell.0, cell.1) == Some(color) && self.makes_four(cell, color)
            };
            (1..=self.rows()).any(|row| (1..=self.columns()).any(|column| is_in_one((row, column))))
        };
        Color::BOTH
            .into_iter()
            .find(|&color| has_four(color) && !has_four(color.other()))
    }

    /// The columns whose playable cell passes `test`.
    pub fn columns_where(&self, test: &dyn Fn(Cell) -> bool) -> Vec<usize> {
        let passed = self.playable().into_iter().filter(|&cell| test(cell));
        passed.map(|(_, column)| column).collect()
    }

    /// The columns in which a disc of `color` would win now.
    pub fn winning_columns(&self, color: Color) -> Vec<usize> {
        self.columns_where(&|cell| self.makes_four(cell, color))
    }

    /// The empty cells, playable or not, in which a disc of `color` would make four.
    pub fn threats(&self, color: Color) -> Vec<Cell> {
        let empty = |(top, column): Cell| (1..=top).map(move |row| (row, column));
        let cells = self.playable().into_iter().flat_map(empty);
        cells.filter(|&cell| self.makes_four(cell, color)).collect()
    }

    /// Whether a disc of `color` would win just above this cell.
    pub fn wins_on_top(&self, (row, column): Cell, color: Color) -> bool {
        row > 1 && self.makes_four((row - 1, column), color)
    }

    /// Whether a disc of `color` in this cell is, or would be, one of four in a line.
    pub fn makes_four(&self, (row, column): Cell, color: Color) -> bool {
        board::makes_four(&self.cells, row, column, color)
    }

    /// The cells of each such line.
    pub fn fours_through(&self, (row, column): Cell, color: Color) -> Vec<Vec<Cell>> {
        let count = |step| board::count_discs(&self.cells, row, column, step, color) as isize;
        let lines = DIRECTIONS.map(|(down, right)| {
            Vec::from_iter(
                (-count((-down, -right))..=count((down, right))).map(|steps| {
                    (
                        row.wrapping_add_signed(steps * down),
                        column.wrapping_add_signed(steps * right),
                    )
                }),
            )
        });
        lines.into_iter().filter(|line| line.len() >= 4).collect()
    }

    /// The rows, top first, with a letter for each cell.
    pub fn letters(&self, palette: Palette) -> Vec<String> {
        let spell = |row: &Vec<_>| row.iter().map(|&cell| palette.letter(cell)).collect();
        self.cells.iter().map(spell).collect()
    }
}

impl From<&Diagram> for Grid {
    fn from(diagram: &Diagram) -> Grid {
        Grid {
            size: diagram.into(),
            cells: diagram.cells.clone(),
        }
    }
}
