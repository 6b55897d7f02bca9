//! Finding the mistakes of a game.

use std::fmt;

use super::verdict;
use crate::board::Color;
use crate::game::Game;
use crate::game::grid::{Cell, Grid};
use crate::game::size::Size;
use crate::solver::{Score, Solver};
use crate::system::sort::sort_by_key;

pub struct Mistake {
    /// Moves count from 1.
    pub number: usize,
    pub player: Color,
    pub column: usize,
    pub slips: Slips,
    pub swing: Option<Swing>,
}

/// What a look one move ahead would have shown, on any size of board.
pub struct Slips {
    pub missed_wins: Vec<usize>,
    pub missed_blocks: Vec<usize>,
    pub let_win_on_top: bool,
    /// The columns that left the opponent no win at once, nearest to the move first.
    pub safe: Vec<usize>,
}

/// A change in who wins with perfect play, which is known on the 6x7 board.
pub struct Swing {
    pub before: BestResult,
    pub after: BestResult,
    /// The columns that would have kept what there was.
    pub better: Vec<usize>,
}

/// Who wins, without how soon. Its number is the least score that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestResult {
    Win = 1,
    Draw = 0,
    Loss = -21,
}

/// The mistakes of both players, in order.
pub fn find(game: &Game, solver: &mut Solver) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    let mut before = game.clone();
    // Working back from the end, each search finds the line that was played already in the table.
    for (index, &cell) in game.moves().iter().enumerate().rev() {
        before.rewind(index);
        let (player, column) = (before.turn(), cell.1);
        let slips = Slips::of(before.board(), cell, player);
        let swing = Swing::of(&before, column, solver);
        if slips.any() || swing.is_some() {
            mistakes.push(Mistake {
                number: index + 1,
                player,
                column,
                slips,
                swing,
            });
        }
    }
    mistakes.reverse();
    mistakes
}

impl Mistake {
    /// Whether another move would have done better.
    pub fn was_avoidable(&self) -> bool {
        !self.slips.missed_wins.is_empty() || !self.slips.safe.is_empty()
    }
}

impl Slips {
    fn of(board: &Grid, cell: Cell, me: Color) -> Slips {
        let (rival, won) = (me.other(), board.makes_four(cell, me));
        let threats = board.winning_columns(rival);
        let mut safe = board.columns_where(&|other| {
            threats.iter().all(|&threat| threat == other.1) && !board.wins_on_top(other, rival)
        });
        sort_by_key(&mut safe, |column| column.abs_diff(cell.1));
        Slips {
            missed_wins: if won {
                Vec::new()
            } else {
                board.winning_columns(me)
            },
            missed_blocks: if won || threats.contains(&cell.1) {
                Vec::new()
            } else {
                threats
            },
            let_win_on_top: !won && board.wins_on_top(cell, rival),
            safe,
        }
    }

    fn any(&self) -> bool {
        self.let_win_on_top || !self.missed_wins.is_empty() || !self.missed_blocks.is_empty()
    }
}

impl Swing {
    fn of(game: &Game, column: usize, solver: &mut Solver) -> Option<Swing> {
        let position = verdict::position(game)?;
        let after = BestResult::of(&mut |score| solver.column_reaches(position, column, score));
        let before =
            BestResult::of(&mut |score| score <= after as Score || solver.reaches(position, score));
        if before == after {
            return None;
        }
        let keeps = |&column: &usize| solver.column_reaches(position, column, before as Score);
        let better = (1..=Size::STANDARD.columns()).filter(keeps).collect();
        Some(Swing {
            before,
            after,
            better,
        })
    }
}

impl BestResult {
    fn of(reaches: &mut dyn FnMut(Score) -> bool) -> BestResult {
        let mut good = [BestResult::Win, BestResult::Draw].into_iter();
        good.find(|&result| reaches(result as Score))
            .unwrap_or(BestResult::Loss)
    }
}

impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            BestResult::Win => "win",
            BestResult::Draw => "draw",
            BestResult::Loss => "loss",
        })
    }
}
