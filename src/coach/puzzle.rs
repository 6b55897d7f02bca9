//! A position in which some columns meet a goal and the rest do not, for a person to try.

use super::mistakes::{Mistake, meets};
use super::oracle::Oracle;
use super::theme::Theme;
use super::trap::forced_block;
use super::verdict::{Fate, Goal};
use super::win::Win;
use crate::game::Game;

#[derive(Clone)]
pub struct Puzzle {
    pub game: Game,
    pub goal: Goal,
    /// Columns that are known to meet the goal. Never empty.
    pub answers: Vec<usize>,
    /// The win to find, or to prevent.
    pub win: Win,
    pub theme: Option<Theme>,
    /// The column that was played here, if that was a mistake.
    pub played: Option<usize>,
    /// The player's fate before it, if that is known.
    pub(super) fate: Option<Fate>,
}

impl Puzzle {
    pub fn of_mistake(mistake: &Mistake) -> Puzzle {
        Puzzle {
            game: mistake.before.clone(),
            goal: mistake.goal,
            answers: mistake.better.clone(),
            win: mistake.win.clone(),
            theme: mistake.theme(),
            played: Some(mistake.column),
            fate: mistake.fates.map(|[before, _]| before),
        }
    }

    /// To win as quickly as this, which is the quickest way.
    pub(super) fn to_win(game: &Game, win: Win, oracle: &mut Oracle) -> Option<Puzzle> {
        let goal = Goal::WinWithin(win.moves?);
        let mut answers = game.board().open_columns();
        answers.retain(|&column| oracle.meets(game, column, goal) == Some(true));
        Some(Puzzle {
            game: game.clone(),
            goal,
            answers,
            theme: win.reason.map(Theme::of_win),
            win,
            played: None,
            fate: Some(Fate::Win),
        })
    }

    /// To block a four, if that saves the game.
    pub(super) fn to_block(game: &Game, oracle: &mut Oracle) -> Option<Puzzle> {
        let column = forced_block(game)?;
        let goal = Goal::Keep(Fate::Draw);
        oracle.meets(game, column, goal)?.then(|| Puzzle {
            game: game.clone(),
            goal,
            answers: vec![column],
            win: Win::along(&game.passed(), &[column]),
            theme: Some(Theme::Block),
            played: None,
            fate: None,
        })
    }

    /// `None` if the oracle runs out of nodes.
    pub fn is_solved_by(&self, column: usize, oracle: &mut Oracle) -> Option<bool> {
        if self.answers.contains(&column) || self.played == Some(column) {
            return Some(self.played != Some(column));
        }
        meets(&self.game, column, self.goal, self.fate, oracle)
    }

    /// After a right column in a puzzle to win: the best defence, and what is then left to do.
    pub fn defend(&self, column: usize, oracle: &mut Oracle) -> Option<(usize, Puzzle)> {
        let Goal::WinWithin(_) = self.goal else {
            return None;
        };
        let next = self.game.after(column);
        let defence = oracle.best_column(&next)?;
        let game = next.after(defence);
        let win = Win::of_won_game(&game, oracle)?;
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
