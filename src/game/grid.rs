//! A board of any size, under the port's win rule.

use super::palette::Palette;
use crate::board::{self, Color, DIRECTIONS, DropError};
use crate::solver::{Diagram, Size};

/// A place on the board. Rows and columns count from 1, with row 1 on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// The cell on top of this one, which must not be in row 1.
    pub fn above(self) -> Cell {
        let row = self.row - 1;
        Cell { row, ..self }
    }
}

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

    pub fn get(&self, Cell { row, column }: Cell) -> Option<Color> {
        self.cells[row - 1][column - 1]
    }

    pub fn set(&mut self, Cell { row, column }: Cell, disc: Option<Color>) {
        self.cells[row - 1][column - 1] = disc;
    }

    /// Where a disc would land.
    pub fn landing(&self, column: usize) -> Result<Cell, DropError> {
        if !(1..=self.columns()).contains(&column) {
            return Err(DropError::OutOfRange);
        }
        let mut cells = (1..=self.rows()).map(|row| Cell { row, column });
        cells
            .rfind(|&cell| self.get(cell).is_none())
            .ok_or(DropError::Full)
    }

    /// The cells that the next disc can land in, from the left.
    pub fn playable(&self) -> Vec<Cell> {
        (1..=self.columns())
            .flat_map(|column| self.landing(column))
            .collect()
    }

    pub fn open_columns(&self) -> Vec<usize> {
        self.columns_where(|_| true)
    }

    pub fn is_full(&self) -> bool {
        self.cells[0].iter().all(Option::is_some)
    }

    pub fn empty_cells(&self) -> usize {
        self.cells_with(None).count()
    }

    /// The cells that hold `disc`, column by column from the left, and each from the top.
    fn cells_with(&self, disc: Option<Color>) -> impl Iterator<Item = Cell> {
        (1..=self.columns())
            .flat_map(|column| (1..=self.rows()).map(move |row| Cell { row, column }))
            .filter(move |&cell| self.get(cell) == disc)
    }

    /// The colour that has four in a line, if just one has.
    pub fn sole_winner(&self) -> Option<Color> {
        let has_four = |color| {
            self.cells_with(Some(color))
                .any(|cell| self.makes_four(cell, color))
        };
        Color::BOTH
            .into_iter()
            .find(|&color| has_four(color) && !has_four(color.other()))
    }

    /// The columns whose playable cell passes `test`.
    pub fn columns_where(&self, test: impl Fn(Cell) -> bool) -> Vec<usize> {
        let passed = self.playable().into_iter().filter(|&cell| test(cell));
        passed.map(|cell| cell.column).collect()
    }

    /// The columns in which a disc of `color` would win now.
    pub fn winning_columns(&self, color: Color) -> Vec<usize> {
        self.columns_where(|cell| self.makes_four(cell, color))
    }

    /// The empty cells, playable or not, in which a disc of `color` would make four.
    pub fn threats(&self, color: Color) -> Vec<Cell> {
        let empty = self.cells_with(None);
        empty.filter(|&cell| self.makes_four(cell, color)).collect()
    }

    /// Whether a disc of `color` would win just above this cell.
    pub fn wins_on_top(&self, cell: Cell, color: Color) -> bool {
        cell.row > 1 && self.makes_four(cell.above(), color)
    }

    /// Whether a disc of `color` in this cell is, or would be, one of four in a line.
    pub fn makes_four(&self, cell: Cell, color: Color) -> bool {
        board::makes_four(&self.cells, cell.row, cell.column, color)
    }

    /// The cells of each such line.
    pub fn fours_through(&self, Cell { row, column }: Cell, color: Color) -> Vec<Vec<Cell>> {
        let count = |step| board::count_discs(&self.cells, row, column, step, color) as isize;
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        for (down, right) in DIRECTIONS {
            let line = (-count((-down, -right))..=count((down, right))).map(|steps| Cell {
                row: row.wrapping_add_signed(steps * down),
                column: column.wrapping_add_signed(steps * right),
            });
            lines.push(line.collect());
        }
        lines.retain(|line| line.len() >= 4);
        lines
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
            size: diagram.size,
            cells: diagram.cells.clone(),
        }
    }
}
