//! A game in progress: a board, the turn order and the moves so far.

use crate::board::{Cell, Color, DropError, Grid, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<G> {
    board: G,
    turn: Color,
    moves: Vec<Cell>,
}

impl<G: Grid> Game<G> {
    /// Starts a game on an empty board.
    pub fn new(board: G, first: Color) -> Self {
        Game {
            board,
            turn: first,
            moves: Vec::new(),
        }
    }

    pub fn board(&self) -> &G {
        &self.board
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Drops the next disc. A refused move costs no turn.
    pub fn play(&mut self, column: usize) -> Result<(), DropError> {
        let row = self.board.drop_disc(column, self.turn)?;
        self.moves.push((row, column));
        self.turn = self.turn.other();
        Ok(())
    }

    /// Only the last disc can have won, so this is quick on any size of board.
    pub fn outcome(&self) -> Option<Outcome> {
        let &(row, column) = self.moves.last()?;
        if self.board.check_disc(row, column) == Some(true) {
            return Some(Outcome::Winner(self.turn.other()));
        }
        (self.moves.len() == self.board.rows() * self.board.columns()).then_some(Outcome::Draw)
    }
}
