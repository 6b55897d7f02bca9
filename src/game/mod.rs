//! A game in progress: a board, the turn order and the moves so far.
//!
#![doc = include_str!("README.md")]

pub mod drawing;
pub mod files;
pub mod grid;
pub mod level;
pub mod palette;
pub mod players;
pub mod sitting;

use crate::board::{Color, DropError, Outcome};
use crate::solver::{Notation, Numbering, ParseError, Position, Size};
use grid::{Cell, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Grid,
    turn: Color,
    moves: Vec<Cell>,
}

impl Game {
    /// An empty board, with black to move.
    pub fn of_size(size: Size) -> Game {
        Game::starting_from(Grid::new(size), Color::Black)
    }

    /// A game with no moves yet.
    pub fn starting_from(board: Grid, turn: Color) -> Game {
        let moves = Vec::new();
        Game { board, turn, moves }
    }

    /// Plays the moves that the [`Notation`] of this size has read.
    pub fn of_moves(moves: &[usize], size: Size, numbering: Numbering) -> Result<Game, ParseError> {
        let mut game = Game::of_size(size);
        let mut play = |column| game.play(column).map(|()| game.outcome().is_some());
        Notation::new(size, numbering).replay(moves, &mut play)?;
        Ok(game)
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Where each disc landed, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The column of each move, in order.
    pub fn played_columns(&self) -> impl Iterator<Item = usize> {
        self.moves.iter().map(|cell| cell.column)
    }

    /// A column in which a disc of `color` would win now.
    pub fn winning_column(&self, color: Color) -> Option<usize> {
        self.board.winning_columns(color).first().copied()
    }

    /// Drops the next disc. A refused move costs no turn.
    pub fn play(&mut self, column: usize) -> Result<(), DropError> {
        let cell = self.board.landing(column)?;
        self.board.set(cell, Some(self.turn));
        self.moves.push(cell);
        self.turn = self.turn.other();
        Ok(())
    }

    /// Where the next disc would land in a column that is open.
    pub fn landing(&self, column: usize) -> Cell {
        self.board.landing(column).expect("the column is open")
    }

    /// The game after a move in a column that is open.
    pub fn after(&self, column: usize) -> Game {
        let mut next = self.clone();
        next.play(column).expect("the column is open");
        next
    }

    /// The game as it was after `count` moves.
    pub fn up_to(&self, count: usize) -> Game {
        let mut earlier = self.clone();
        earlier.rewind(count);
        earlier
    }

    /// The same board with the other player to move, which shows what that player threatens.
    pub fn passed(&self) -> Game {
        Game::starting_from(self.board.clone(), self.turn.other())
    }

    /// Takes moves back until `count` are left.
    pub fn rewind(&mut self, count: usize) {
        for cell in self.moves.drain(count.min(self.moves.len())..) {
            self.board.set(cell, None);
            self.turn = self.turn.other();
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let draw = self.board.is_full().then_some(Outcome::Draw);
        self.winner().map(Outcome::Winner).or(draw)
    }

    /// Only the last disc can have won, so this is quick on any size of board.
    pub fn winner(&self) -> Option<Color> {
        let last_mover = self.turn.other();
        self.board
            .makes_four(*self.moves.last()?, last_mover)
            .then_some(last_mover)
    }

    /// The solver's view of the game, if it takes this size and the game is not over.
    pub fn position(&self) -> Option<Position> {
        let shape = self.board.size().shape().ok()?;
        let disc = |row, column| self.board.get(Cell { row, column });
        Position::from_cells(shape, &disc, self.turn).ok()
    }

    /// Each line that the last disc completed.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let through = |&last| self.board.fours_through(last, self.turn.other());
        self.moves.last().map(through).unwrap_or_default()
    }

    /// Plays a move that was read from somewhere, and says which move it is if the rules refuse it.
    pub fn replay(&mut self, column: usize) -> Result<(), ParseError> {
        let number = self.moves.len() + 1;
        if self.outcome().is_some() {
            return Err(ParseError::AfterTheEnd { number });
        }
        self.play(column).map_err(|cause| ParseError::Illegal {
            number,
            column,
            cause,
        })
    }
}

#[cfg(test)]
pub mod tests;
