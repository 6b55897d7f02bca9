//! A proved win, and the reason for it in the words that players use.
//!
//! Every reason is read off a line of play in which the winner's moves are known to win. So hints,
//! reviews and the story of a finished game all have the same reasons, and none is a guess.

use std::fmt;

use super::forcing;
use super::oracle::Oracle;
use super::trap::{
    Trap, forced_block, is_out_of_safe_columns, loses_even_by_passing, suits_last_mover,
};
use super::verdict::{Goal, Outlook, Verdict};
use crate::board::Color;
use crate::game::Game;
use crate::game::grid::Cell;

/// A person can see a win of this many moves coming, if it is of a familiar kind.
pub const SIGHT: usize = 5;
/// And any win of this many.
const SHORT_SIGHT: usize = 4;

const DEEP_MOVES_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The first move makes four.
    Four,
    /// The first move springs this trap.
    Trap(Trap),
    /// Each move forces a block, until one springs this trap.
    ForcedRun(Trap),
    /// This trap's threats stand after the first move, and spring once the board fills up to them.
    Waiting(Trap),
}

#[derive(Clone, Debug)]
pub struct Win {
    pub winner: Color,
    /// Where each disc lands, the winner's first. The line of a deep win may stop short.
    pub line: Vec<Cell>,
    /// The winner's moves, if the line goes to the end.
    pub moves: Option<usize>,
    pub reason: Option<Reason>,
    /// The cells in which the winner makes four, or threatens to at the end.
    pub threats: Vec<Cell>,
    /// In a zugzwang on a threat whose row suits the winner, that row, counted from the bottom.
    pub suited_height: Option<usize>,
    /// Whether it is forced, or waits on a threat that a person would notice. This decides which
    /// mistakes `retry` asks about, so unlike the reason it must not change.
    is_familiar: bool,
}

impl Win {
    /// A win for the player to move that a person could see.
    pub fn in_sight(game: &Game, oracle: &mut Oracle) -> Option<Win> {
        match oracle.can_meet(game, Goal::WinWithin(SIGHT)) {
            Some(true) => Win::of_won_game(game, oracle).filter(Win::is_in_sight),
            Some(false) => None,
            None => forcing::win(game, SIGHT).map(|line| Win::along(game, &line)),
        }
    }

    /// The quickest win in a game that the oracle has found to be won, or else as much of any win
    /// as is cheap to find.
    pub fn of_won_game(game: &Game, oracle: &mut Oracle) -> Option<Win> {
        let mut line = oracle.best_line(game);
        if line.is_empty() {
            let column = oracle.easiest_winning_start(game)?;
            line = [vec![column], oracle.best_line(&game.after(column))].concat();
        }
        let best = Win::along(game, &line);
        let forced = best.moves.and_then(|moves| forcing::win(game, moves));
        Some(forced.map_or(best, |line| Win::along(game, &line)))
    }

    /// The win behind a column's outlook: the mover's own, or the opponent's after it.
    pub fn behind(
        outlook: Outlook,
        game: &Game,
        column: usize,
        oracle: &mut Oracle,
    ) -> Option<Win> {
        let (Outlook::Exact(verdict) | Outlook::Forced(verdict)) = outlook else {
            return None;
        };
        let next = game.after(column);
        let (start, first_move, forced) = match verdict {
            Verdict::Wins(moves) => (game, vec![column], forcing::win_by(game, column, moves)),
            Verdict::Loses(moves) => (&next, vec![], forcing::win(&next, moves)),
            Verdict::Draws => return None,
        };
        let line = forced.unwrap_or_else(|| [first_move, oracle.best_line(&next)].concat());
        (!line.is_empty()).then(|| Win::along(start, &line))
    }

    /// Reads the reason off a line of play that starts with a move by its winner.
    pub fn along(game: &Game, columns: &[usize]) -> Win {
        let mut played = game.clone();
        // What the loser faces at each turn, and at last the end of the line.
        let mut faced = Vec::new();
        for &column in columns {
            played = played.after(column);
            if played.turn() != game.turn() {
                faced.push(played.clone());
            }
        }
        let line = played.moves()[game.moves().len()..].to_vec();
        let mut win = Win {
            winner: game.turn(),
            moves: played.winner().map(|_| faced.len()),
            reason: None,
            threats: Vec::new(),
            suited_height: None,
            is_familiar: false,
            line,
        };
        if win.moves.is_some() {
            win.find_reason(&faced[..faced.len() - 1]);
        }
        win
    }

    fn find_reason(&mut self, faced: &[Game]) {
        let four = self.line[self.line.len() - 1];
        self.threats = vec![four];
        let Some((last, earlier)) = faced.split_last() else {
            self.reason = Some(Reason::Four);
            return;
        };
        let Some((mut trap, threats)) = Trap::holding(last) else {
            return;
        };
        let stands = |&cell: &Cell| faced[0].board().makes_four(cell, self.winner);
        let is_forced = earlier.iter().all(|game| forced_block(game).is_some());
        let suits = suits_last_mover(last, four);
        self.is_familiar = is_forced
            || match trap {
                Trap::Zugzwang => suits && stands(&four),
                Trap::Stack if suits && earlier.last().is_some_and(is_out_of_safe_columns) => {
                    stands(&four)
                }
                Trap::Stack => threats.iter().all(stands),
                Trap::OpenThree | Trap::Fork => false,
            };
        let board = last.board();
        if trap != Trap::Zugzwang {
            self.threats = threats;
        } else if board.wins_on_top(four, self.winner) && !board.makes_four(four, last.turn()) {
            // Its owner could play under it too, so it needs no zugzwang.
            trap = Trap::Stack;
            self.threats.push(four.above());
        } else if suits && !loses_even_by_passing(last, SIGHT) {
            self.suited_height = Some(board.rows() + 1 - four.row);
        }
        let can_wait = trap == Trap::Stack || self.suited_height.is_some();
        self.reason = if earlier.is_empty() {
            Some(Reason::Trap(trap))
        } else if is_forced {
            Some(Reason::ForcedRun(trap))
        } else {
            (can_wait && self.threats.iter().all(stands)).then_some(Reason::Waiting(trap))
        };
    }

    /// The whole line, or the start of a deep one.
    pub fn shown_line(&self) -> &[Cell] {
        let most = if self.is_short() {
            usize::MAX
        } else {
            DEEP_MOVES_SHOWN
        };
        &self.line[..self.line.len().min(most)]
    }

    /// Whether its whole line is worth showing.
    pub fn is_short(&self) -> bool {
        self.moves.is_some_and(|moves| moves <= SIGHT)
    }

    /// Whether there is more to say of it than that it wins.
    pub fn has_lesson(&self) -> bool {
        self.is_short() || self.reason.is_some()
    }

    pub fn is_in_sight(&self) -> bool {
        let sight = if self.is_familiar { SIGHT } else { SHORT_SIGHT };
        self.moves.is_some_and(|moves| moves <= sight)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Four => write!(f, "four in a row"),
            Reason::Trap(trap) | Reason::Waiting(trap) => write!(f, "{trap}"),
            Reason::ForcedRun(_) => write!(f, "a run of forced moves"),
        }
    }
}
