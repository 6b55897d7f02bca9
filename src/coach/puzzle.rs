//! A position in which some columns meet a goal and the rest do not, for a person to try.

use super::oracle::Oracle;
use super::reason::{Reason, Theme};
use super::verdict::Goal;
use super::win::Win;
use crate::game::Game;

#[derive(Clone)]
pub struct Puzzle {
    pub game: Game,
    pub goal: Goal,
    /// The columns that are known to meet the goal. Never empty.
    pub answers: Vec<usize>,
    /// The win to find or to prevent, if a person could see it.
    pub win: Option<Win>,
}

impl Puzzle {
    /// None unless a column meets the goal.
    pub(super) fn new(
        game: &Game,
        goal: Goal,
        win: Option<Win>,
        oracle: &mut Oracle,
    ) -> Option<Puzzle> {
        let mut answers = game.board().open_columns();
        answers.retain(|&column| oracle.meets(game, column, goal) == Some(true));
        (!answers.is_empty()).then(|| Puzzle {
            game: game.clone(),
            goal,
            answers,
            win,
        })
    }

    /// To win as quickly as this, which is the quickest way.
    pub(super) fn to_win(game: &Game, win: Win, oracle: &mut Oracle) -> Option<Puzzle> {
        Puzzle::new(game, Goal::WinWithin(win.moves()), Some(win), oracle)
    }

    pub fn theme(&self) -> Option<Theme> {
        let win = self.win.as_ref()?;
        match win.reason? {
            // To keep from playing under a threat is no block.
            Reason::Four if win.winner != self.game.turn() => {
                (self.answers == [win.line[0].column]).then_some(Theme::Block)
            }
            reason => Some(reason.theme()),
        }
    }

    /// After a right column in a puzzle to win: the best defence, and what is then left to do.
    pub fn defend(&self, column: usize, oracle: &mut Oracle) -> Option<(usize, Puzzle)> {
        let Goal::WinWithin(_) = self.goal else {
            return None;
        };
        let next = self.game.after(column);
        let defence = oracle.best_column(&next)?;
        let game = next.after(defence);
        let win = Win::in_sight(&game, oracle)?;
        Some((defence, Puzzle::to_win(&game, win, oracle)?))
    }

    /// How many moves the player makes.
    pub fn length(&self) -> usize {
        match self.goal {
            Goal::WinWithin(moves) => moves,
            _ => 1,
        }
    }
}
