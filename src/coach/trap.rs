//! Positions in which every move loses at once. A threat is an empty cell that would make four.

use super::reason::Reason;
use crate::game::Game;
use crate::game::grid::Cell;

/// The trap that the player to move is in, and the opponent's threats that make it.
pub fn trap(game: &Game) -> Option<(Reason, Vec<Cell>)> {
    let (board, owner) = (game.board(), game.turn().other());
    if game.outcome().is_some() || game.winning_column(game.turn()).is_some() {
        return None;
    }
    let (playable, mut threats) = (board.playable(), board.playable());
    threats.retain(|&cell| board.makes_four(cell, owner));
    match threats[..] {
        [] => {
            let is_stuck = playable.iter().all(|&cell| board.wins_on_top(cell, owner));
            let threats = playable.into_iter().map(Cell::above);
            is_stuck.then(|| (Reason::Zugzwang, threats.collect()))
        }
        [threat] => board
            .wins_on_top(threat, owner)
            .then(|| (Reason::Stack, vec![threat, threat.above()])),
        [left, right] if is_open_three(game, left, right) => Some((Reason::OpenThree, threats)),
        _ => Some((Reason::Fork, threats)),
    }
}

fn is_open_three(game: &Game, Cell { row, column }: Cell, end: Cell) -> bool {
    let is_owned = |step| {
        let row = (row * (4 - step) + end.row * step) / 4;
        let column = column + step;
        game.board().get(Cell { row, column }) == Some(game.turn().other())
    };
    end.column == column + 4 && [0, 4].contains(&row.abs_diff(end.row)) && (1..4).all(is_owned)
}

/// Whether the player to move loses within `moves` of the opponent's, even if they may pass.
pub fn loses_even_by_passing(game: &Game, moves: usize) -> bool {
    if moves == 0 || game.outcome().is_some() {
        return game.winner().is_some();
    }
    let is_lost = |next: Game| {
        let wins = |column| loses_even_by_passing(&next.after(column), moves - 1);
        next.outcome().is_none() && next.board().open_columns().into_iter().any(wins)
    };
    let mut columns = game.board().open_columns().into_iter();
    is_lost(game.passed()) && columns.all(|column| is_lost(game.after(column)))
}

/// The column that the player to move has to block, if that is the one way not to lose at once.
pub fn forced_block(game: &Game) -> Option<usize> {
    let (board, rival) = (game.board(), game.turn().other());
    let [column] = board.winning_columns(rival)[..] else {
        return None;
    };
    let is_stacked = board.wins_on_top(game.landing(column), rival);
    (!is_stacked && game.winning_column(game.turn()).is_none()).then_some(column)
}
