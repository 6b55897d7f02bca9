//! Cells, directions, and the runs of equal discs along them.

use crate::board::{Board, COLUMNS, Color, ROWS};

pub const LAST_ROW: isize = ROWS as isize;
pub const LAST_COLUMN: isize = COLUMNS as isize;

/// Rows and columns count from 1. A student's function is also asked about cells off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: isize,
    pub column: isize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Row,
    Column,
    Rising,
    Falling,
}

/// Equal cells that follow each other. Their lane is the whole row, column or diagonal.
pub struct Run {
    pub way: Way,
    pub cells: Vec<Cell>,
    /// How many such cells the lane has, with or without gaps.
    pub in_lane: usize,
    /// The run's length if it could leave the board and come back in at the other edge.
    pub around_edges: usize,
}

impl Way {
    pub const ALL: [Way; 4] = [Way::Row, Way::Column, Way::Rising, Way::Falling];

    pub fn noun(self) -> &'static str {
        match self {
            Way::Row => "four in a row",
            Way::Column => "four in a column",
            Way::Rising => "a rising diagonal",
            Way::Falling => "a falling diagonal",
        }
    }
}

impl Cell {
    pub fn at(row: isize, column: isize) -> Cell {
        Cell { row, column }
    }

    /// Bottom row first.
    pub fn all() -> impl Iterator<Item = Cell> {
        let row = |row| (1..=LAST_COLUMN).map(move |column| Cell { row, column });
        (1..=LAST_ROW).rev().flat_map(row)
    }

    pub fn is_on_board(self) -> bool {
        (1..=LAST_ROW).contains(&self.row) && (1..=LAST_COLUMN).contains(&self.column)
    }

    pub fn step(self, way: Way, steps: isize) -> Cell {
        let (down, right) = [(0, 1), (-1, 0), (-1, 1), (-1, -1)][way as usize];
        Cell::at(self.row + down * steps, self.column + right * steps)
    }

    /// Where it would be if lines came back in at the opposite edge.
    pub fn wrapped(self) -> Cell {
        let row = (self.row - 1).rem_euclid(LAST_ROW) + 1;
        let column = (self.column - 1).rem_euclid(LAST_COLUMN) + 1;
        Cell { row, column }
    }

    pub fn get(self, board: &Board) -> Option<Color> {
        board[self.row as usize - 1][self.column as usize - 1]
    }

    pub fn set(self, board: &mut Board, disc: Option<Color>) {
        board[self.row as usize - 1][self.column as usize - 1] = disc;
    }
}

impl Run {
    pub fn through(board: &Board, cell: Cell, way: Way) -> Run {
        let is_like = |other: &Cell| other.is_on_board() && other.get(board) == cell.get(board);
        let like = |steps| Some(cell.step(way, steps)).filter(is_like);
        let around = |sign: isize| {
            let cells = (1..4).map(|steps| cell.step(way, sign * steps).wrapped());
            cells.take_while(is_like).count()
        };
        let behind = (1..).map_while(|steps| like(-steps)).count() as isize;
        Run {
            way,
            cells: (-behind..).map_while(like).collect(),
            in_lane: (-6..=6).filter_map(like).count(),
            around_edges: around(-1) + 1 + around(1),
        }
    }

    /// Each run of discs on the board.
    pub fn all(board: &Board) -> Vec<Run> {
        let mut runs = Vec::new();
        for cell in discs(board) {
            let through = Way::ALL.map(|way| Run::through(board, cell, way));
            runs.extend(through.into_iter().filter(|run| run.cells[0] == cell));
        }
        runs
    }

    pub fn is_line(&self) -> bool {
        self.cells.len() >= 4
    }
}

pub fn discs(board: &Board) -> impl Iterator<Item = Cell> {
    Cell::all().filter(|cell| cell.get(board).is_some())
}

/// A board as the harness takes it: 42 letters, top row first.
pub fn to_letters(board: &Board) -> String {
    board.as_flattened().iter().map(letter).collect()
}

pub fn letter(disc: &Option<Color>) -> char {
    disc.map_or('.', |color| ['b', 'w'][color as usize])
}
