//! Cells, directions, and the runs of equal discs along them.

use crate::board::{Board, COLUMNS, Color, ROWS};

/// A row and a column.
pub type Cell = (usize, usize);

/// One step: so many rows down, and so many columns to the right.
pub type Direction = (isize, isize);

pub const ROW: Direction = (0, 1);
pub const COLUMN: Direction = (-1, 0);
pub const RISING: Direction = (-1, 1);
pub const FALLING: Direction = (-1, -1);
pub const STRAIGHT: [Direction; 2] = [ROW, COLUMN];
pub const DIAGONAL: [Direction; 2] = [RISING, FALLING];
pub const WAYS: [Direction; 4] = [ROW, COLUMN, RISING, FALLING];

/// Equal cells that follow each other. Their lane is the whole row, column or diagonal.
pub struct Run {
    pub way: Direction,
    pub cells: Vec<Cell>,
    /// How many such cells the lane has, with or without gaps.
    pub in_lane: usize,
    /// The run's length if it could leave the board and come back in at the other edge.
    pub around_edges: usize,
}

impl Run {
    pub fn through(board: &Board, cell: Cell, way @ (down, right): Direction) -> Run {
        let step = |steps: isize| {
            let row = cell.0.wrapping_add_signed(down * steps);
            let column = cell.1.wrapping_add_signed(right * steps);
            let is_inside = (1..=ROWS).contains(&row) && (1..=COLUMNS).contains(&column);
            (is_inside && at(board, (row, column)) == at(board, cell)).then_some((row, column))
        };
        let behind = (1..).map_while(|steps| step(-steps)).count() as isize;
        Run {
            way,
            cells: (-behind..).map_while(step).collect(),
            in_lane: (-6..=6).filter_map(step).count(),
            around_edges: length_around_edges(board, cell, way),
        }
    }

    /// Each run of discs on the board.
    pub fn all(board: &Board) -> Vec<Run> {
        let mut runs = Vec::new();
        for cell in discs(board) {
            let through = WAYS.map(|way| Run::through(board, cell, way));
            runs.extend(through.into_iter().filter(|run| run.cells[0] == cell));
        }
        runs
    }

    pub fn is_line(&self) -> bool {
        self.cells.len() >= 4
    }
}

pub fn length_around_edges(board: &Board, cell: Cell, way: Direction) -> usize {
    let count = |sign: isize| {
        let cells = (1..4).map(|steps| step_around(cell, way, sign * steps));
        cells
            .take_while(|&it| at(board, it) == at(board, cell))
            .count()
    };
    count(-1) + 1 + count(1)
}

/// The cell that is `steps` away, if lines came back in at the opposite edge.
pub fn step_around((row, column): Cell, (down, right): Direction, steps: isize) -> Cell {
    let wrap = |start: usize, by: isize, size: usize| {
        (start as isize - 1 + by).rem_euclid(size as isize) as usize + 1
    };
    (
        wrap(row, down * steps, ROWS),
        wrap(column, right * steps, COLUMNS),
    )
}

pub fn at(board: &Board, (row, column): Cell) -> Option<Color> {
    board[row - 1][column - 1]
}

/// Bottom row first.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS * COLUMNS).map(|index| (ROWS - index / COLUMNS, 1 + index % COLUMNS))
}

pub fn discs(board: &Board) -> impl Iterator<Item = Cell> {
    cells().filter(|&cell| at(board, cell).is_some())
}

pub fn count_discs(board: &Board) -> usize {
    discs(board).count()
}
