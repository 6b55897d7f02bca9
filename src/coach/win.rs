//! A proved win, and the reason for it.
//!
//! Every reason is read off a line of play in which the winner's moves are known to win. So hints,
//! reviews and the story of a finished game all have the same reasons, and none is a guess.

use super::forcing;
use super::oracle::Oracle;
use super::reason::Reason;
use super::trap::{forced_block, loses_even_by_passing, trap};
use super::verdict::{Goal, SIGHT, Verdict};
use crate::board::Color;
use crate::game::Game;
use crate::game::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub winner: Color,
    /// Where each disc lands, the winner's first. The last makes four.
    pub line: Vec<Cell>,
    pub reason: Option<Reason>,
}

impl Win {
    /// The quickest win for the player to move, if it is in sight. One by forced moves comes first,
    /// as a person can follow it.
    pub fn in_sight(game: &Game, oracle: &mut Oracle) -> Option<Win> {
        let line = match oracle.can_meet(game, Goal::WinWithin(SIGHT)) {
            Some(false) => return None,
            Some(true) => {
                let best = oracle.best_line(game);
                forcing::win(game, best.len().div_ceil(2)).unwrap_or(best)
            }
            None => forcing::win(game, SIGHT)?,
        };
        Win::along(game, &line)
    }

    /// The win behind a column's verdict, if it is in sight: the mover's own, or the opponent's.
    pub fn behind(
        verdict: Verdict,
        game: &Game,
        column: usize,
        oracle: &mut Oracle,
    ) -> Option<Win> {
        let next = game.after(column);
        match verdict {
            Verdict::Wins(moves @ ..=SIGHT) | Verdict::WinsWithin(moves) => {
                let best = || [vec![column], oracle.best_line(&next)].concat();
                Win::along(
                    game,
                    &forcing::win_by(game, column, moves).unwrap_or_else(best),
                )
            }
            Verdict::Loses(..=SIGHT) | Verdict::LosesWithin(_) => Win::in_sight(&next, oracle),
            _ => None,
        }
    }

    /// None unless the line ends in a win for the player who starts it.
    pub fn along(game: &Game, columns: &[usize]) -> Option<Win> {
        let (mut played, mut faced) = (game.clone(), Vec::new());
        for &column in columns {
            if played.turn() != game.turn() {
                faced.push(played.clone());
            }
            played = played.after(column);
        }
        let line = played.moves()[game.moves().len()..].to_vec();
        Some(Win {
            winner: played.winner().filter(|&winner| winner == game.turn())?,
            reason: reason(&faced, *line.last()?),
            line,
        })
    }

    /// The winner's.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }
}

/// `faced` has the game at each of the loser's turns, and `four` is the cell that wins.
fn reason(faced: &[Game], four: Cell) -> Option<Reason> {
    let Some((last, earlier)) = faced.split_last() else {
        return Some(Reason::Four);
    };
    let (board, winner) = (last.board(), last.turn().other());
    let (mut trap, mut threats) = trap(last)?;
    if trap == Reason::Zugzwang {
        threats = vec![four];
        // With another threat on top, its owner could play under it too.
        if board.wins_on_top(four, winner) && !board.makes_four(four, last.turn()) {
            trap = Reason::Stack;
            threats.push(four.above());
        }
    }
    if earlier.is_empty() {
        return Some(trap);
    } else if earlier.iter().all(|game| forced_block(game).is_some()) {
        return Some(Reason::ForcedRun);
    }
    // These two may stand from the first move on, until the board fills up to them.
    let stands = |&cell: &Cell| faced[0].board().makes_four(cell, winner);
    let can_wait = || match trap {
        Reason::Zugzwang => !loses_even_by_passing(&faced[0], faced.len()),
        _ => trap == Reason::Stack,
    };
    (threats.iter().all(stands) && can_wait()).then_some(trap)
}
