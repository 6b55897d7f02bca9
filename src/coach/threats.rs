//! The threats that a move meets or makes, in words.

use super::either;
use crate::board::Color;
use crate::game::grid::{Cell, Grid};

/// What a disc of `me` in `cell` does. Each phrase can follow "it".
pub fn effects(before: &Grid, cell: Cell, me: Color) -> Vec<String> {
    let after = with_disc(before, cell, me);
    let effects = [
        met(before, &after, cell, me.other()),
        made(before, &after, me),
    ];
    effects.into_iter().flatten().collect()
}

fn met(before: &Grid, after: &Grid, cell: Cell, rival: Color) -> Option<String> {
    let others = after.winning_columns(rival);
    if let Some(line) = before.fours_through(cell, rival).first() {
        let direction = match (line[0], line[1]) {
            ((row, _), (next, _)) if row == next => "horizontally",
            ((_, column), (_, next)) if column == next => "vertically",
            _ => "diagonally",
        };
        let mut block = format!("blocks four in a row {direction}");
        if !others.is_empty() {
            block += &format!(
                ", but your opponent can still win in column {}",
                either(&others)
            );
        }
        return Some(block);
    }
    let forks = fork_columns(before, rival);
    if forks.is_empty() || !others.is_empty() || !fork_columns(after, rival).is_empty() {
        return None;
    }
    let is_three = |&cell: &Cell| {
        forks.contains(&cell.1) && is_open_three(&with_disc(before, cell, rival), cell, rival)
    };
    let trap = if before.playable().iter().any(is_three) {
        "an open three"
    } else {
        "a double threat"
    };
    let forks = either(&forks);
    Some(format!(
        "stops {trap} (column {forks} would give your opponent two ways to win)"
    ))
}

fn made(before: &Grid, after: &Grid, me: Color) -> Option<String> {
    let wins = after.winning_columns(me);
    if !wins.is_empty() {
        return Some(format!("threatens to win in column {}", either(&wins)));
    }
    let later = after.columns_where(&|(top, column)| {
        let is_new = |cell| after.makes_four(cell, me) && !before.makes_four(cell, me);
        (1..top).any(|row| is_new((row, column)))
    });
    (!later.is_empty()).then(|| format!("sets up a threat higher in column {}", either(&later)))
}

/// The columns that would give `color` two ways to win.
fn fork_columns(board: &Grid, color: Color) -> Vec<usize> {
    board.columns_where(&|cell| with_disc(board, cell, color).winning_columns(color).len() > 1)
}

/// Whether this disc is one of three side by side, with a playable cell at each end.
fn is_open_three(board: &Grid, (row, column): Cell, color: Color) -> bool {
    (column.saturating_sub(3)..column).any(|left| {
        [left, left + 4]
            .iter()
            .all(|&end| board.landing_row(end) == Ok(row))
            && (left + 1..left + 4).all(|inside| board.get(row, inside) == Some(color))
    })
}

fn with_disc(board: &Grid, (row, column): Cell, color: Color) -> Grid {
    let mut board = board.clone();
    board.set(row, column, Some(color));
    board
}
