//! How each level chooses its move.

use super::oracle::Oracle;
use super::search::{self, Strength};
use crate::board::COLUMNS;
use crate::game::Game;
use crate::game::grid::Cell;
use crate::game::level::Level;
use crate::system::dice::Dice;

/// It follows forced moves and nothing else, so it walks into traps.
const CASUAL: Strength = Strength {
    nodes: 0,
    noise: 900,
};
/// Enough to see the opponent's next move, and so the simplest traps. Otherwise chance has much to say.
const MEDIUM: Strength = Strength {
    nodes: 60,
    noise: 2000,
};
/// On up to seven columns. A node costs more on a wider board, which gets fewer.
const HARD_NODES: u64 = 100_000;

pub struct Choice {
    pub column: usize,
    /// Whether `perfect` ran out of nodes, and played as `hard`.
    pub is_guess: bool,
}

/// The move to play, unless the board is full.
pub fn choose(level: Level, game: &Game, dice: &mut Dice) -> Option<Choice> {
    let column = match level {
        Level::Easy => easy(game, dice),
        Level::Casual => casual(game, dice),
        Level::Medium => search::choose(game, MEDIUM, dice),
        Level::Hard => hard(game, dice),
        Level::Perfect => return perfect(game, dice),
    }?;
    Some(Choice {
        column,
        is_guess: false,
    })
}

fn hard(game: &Game, dice: &mut Dice) -> Option<usize> {
    let nodes = HARD_NODES * COLUMNS as u64 / game.board().columns().max(COLUMNS) as u64;
    search::choose(game, Strength { nodes, noise: 120 }, dice)
}

fn perfect(game: &Game, dice: &mut Dice) -> Option<Choice> {
    let forced = game.winning_column(game.turn().other());
    let best = Oracle::for_reply(game).best_column(game);
    Some(Choice {
        column: best.or_else(|| hard(game, dice))?,
        is_guess: best.or(forced).is_none() && game.position().is_some(),
    })
}

/// Takes a win, notices half the threats, and otherwise wanders.
fn easy(game: &Game, dice: &mut Dice) -> Option<usize> {
    let block = game.winning_column(game.turn().other());
    let block = block.filter(|_| dice.below(2) == 0);
    game.winning_column(game.turn())
        .or(block)
        .or_else(|| wander(game, dice))
}

/// Takes a win and blocks a threat. Otherwise it thinks a little half the time, or wanders.
fn casual(game: &Game, dice: &mut Dice) -> Option<usize> {
    let win = game.winning_column(game.turn());
    let forced = win.or(game.winning_column(game.turn().other()));
    if forced.is_none() && dice.below(2) == 0 {
        return wander(game, dice);
    }
    search::choose(game, CASUAL, dice)
}

/// Any column near the last disc.
fn wander(game: &Game, dice: &mut Dice) -> Option<usize> {
    let last = game.played_columns().last();
    let is_near = |Cell { column, .. }| last.is_none_or(|last| last.abs_diff(column) <= 3);
    let near = game.board().columns_where(is_near);
    dice.pick(&near)
        .or_else(|| dice.pick(&game.board().open_columns()))
}
