//! Wins that leave the defender no choice: threats that must be blocked, and then a trap.
//!
//! A person can follow these, and they are cheap to find on a board of any size.

use super::reason::Reason;
use super::trap::{forced_block, trap};
use crate::game::Game;

/// How many moves one search may try, times the columns, as each costs more on a wide board.
/// Wins in two moves never need this many.
const EFFORT: usize = 50_000;

/// The columns of the shortest such win for the player to move, in at most `moves` of their own.
pub fn win(game: &Game, moves: usize) -> Option<Vec<usize>> {
    shortest(game, &game.board().open_columns(), moves)
}

/// The same, for wins that start in `column`.
pub fn win_by(game: &Game, column: usize, moves: usize) -> Option<Vec<usize>> {
    shortest(game, &[column], moves)
}

fn shortest(game: &Game, first_moves: &[usize], moves: usize) -> Option<Vec<usize>> {
    let mut search = Forcing {
        game: game.clone(),
        tries_left: EFFORT / game.board().columns(),
    };
    let is_live = game.outcome().is_none();
    (1..=moves).find_map(|moves| is_live.then(|| search.attack(first_moves, moves))?)
}

struct Forcing {
    game: Game,
    tries_left: usize,
}

impl Forcing {
    fn attack(&mut self, columns: &[usize], moves: usize) -> Option<Vec<usize>> {
        columns.iter().find_map(|&column| {
            self.tries_left = self.tries_left.checked_sub(1)?;
            self.after(column, &|search| search.defend(moves - 1))
        })
    }

    /// The rest of the line, in which the attacker has `moves` more.
    fn defend(&mut self, moves: usize) -> Option<Vec<usize>> {
        let game = &self.game;
        if game.winner().is_some() {
            return Some(Vec::new());
        }
        match moves {
            0 => None,
            // The defender blocks or plays under the first threat, and loses on the last.
            1 => trap(game).map(|(trap, threats)| match trap {
                Reason::Zugzwang => vec![threats[0].column; 2],
                _ => vec![threats[0].column, threats[1].column],
            }),
            _ => self.after(forced_block(game)?, &|search| {
                search.attack(&search.game.board().open_columns(), moves)
            }),
        }
    }

    /// Plays `column`, and puts it before the line that `rest` finds from there.
    fn after(
        &mut self,
        column: usize,
        rest: &dyn Fn(&mut Forcing) -> Option<Vec<usize>>,
    ) -> Option<Vec<usize>> {
        self.game.play(column).ok()?;
        let line = rest(self);
        self.game.rewind(self.game.moves().len() - 1);
        Some([vec![column], line?].concat())
    }
}
