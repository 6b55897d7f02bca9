//! Positions in which every move loses at once. A threat is an empty cell that would make four.

use std::fmt;

use crate::game::Game;
use crate::game::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A fork made by three in a line, with a playable cell at each end.
    OpenThree,
    /// Two playable threats.
    Fork,
    /// One playable threat, with another on top of it.
    Stack,
    /// Nothing to block, but a threat above every playable cell.
    Zugzwang,
}

impl Trap {
    /// The trap that the player to move is in, and the opponent's threats that make it.
    pub fn holding(game: &Game) -> Option<(Trap, Vec<Cell>)> {
        let (board, owner) = (game.board(), game.turn().other());
        if game.outcome().is_some() || game.winning_column(game.turn()).is_some() {
            return None;
        }
        let mut threats = board.playable();
        threats.retain(|&cell| board.makes_four(cell, owner));
        match threats[..] {
            [] => {
                let playable = board.playable();
                let is_stuck = playable.iter().all(|&cell| board.wins_on_top(cell, owner));
                is_stuck.then(|| {
                    (
                        Trap::Zugzwang,
                        playable.into_iter().map(Cell::above).collect(),
                    )
                })
            }
            [threat] => board
                .wins_on_top(threat, owner)
                .then(|| (Trap::Stack, vec![threat, threat.above()])),
            [left, right] if is_open_three(game, left, right) => Some((Trap::OpenThree, threats)),
            _ => Some((Trap::Fork, threats)),
        }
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

/// Whether the player to move has nothing to block, and yet can only play under a threat: directly,
/// or so that the opponent's disc on top springs a stack.
pub fn is_out_of_safe_columns(game: &Game) -> bool {
    let (board, owner) = (game.board(), game.turn().other());
    let springs_stack = |column| {
        let trap = Trap::holding(&game.after(column).after(column));
        matches!(trap, Some((Trap::Stack, threats)) if threats[0].column == column)
    };
    let is_unsafe =
        |cell: Cell| board.wins_on_top(cell, owner) || cell.row > 1 && springs_stack(cell.column);
    let is_quiet = [owner, game.turn()].map(|it| game.winning_column(it)) == [None; 2];
    is_quiet && board.playable().into_iter().all(is_unsafe)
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

/// Whether this threat is on a row that suits the player who has just moved: if all the other
/// columns fill up first, the opponent is the one who has to play under it.
pub fn suits_last_mover(game: &Game, Cell { row, .. }: Cell) -> bool {
    // The cells above the threat are the only ones that stay empty.
    let moves_before_it = game.board().empty_cells() - row;
    moves_before_it % 2 == 1
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Trap::OpenThree => "an open three",
            Trap::Fork => "a fork",
            Trap::Stack => "two threats on top of each other",
            Trap::Zugzwang => "zugzwang",
        })
    }
}
