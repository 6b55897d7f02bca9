//! A puzzle in words: its task, its hints, its answer, and what is wrong with another column.

use super::columns::either;
use super::hint::{describe, effects, where_it_leads};
use super::narrator::Narrator;
use super::oracle::Oracle;
use super::puzzle::Puzzle;
use super::reason::{Reason, Theme};
use super::verdict::Goal;
use super::win::Win;

impl Narrator<'_> {
    /// Whose move it is, and the goal.
    pub fn task(self, puzzle: &Puzzle) -> String {
        let rival = self.name(puzzle.game.turn().other());
        let goal = match puzzle.goal {
            Goal::WinWithin(moves) => format!("win in {moves}"),
            _ if puzzle.theme() == Some(Theme::Block) => format!("block {rival}'s threat"),
            Goal::Escape => format!("give {rival} no quick win"),
            Goal::Keep(fate) if puzzle.win.is_some() => {
                format!("keep the {fate}, and give {rival} no quick win")
            }
            Goal::Keep(fate) => format!("keep the {fate}, though no short line shows how"),
        };
        format!("It is {}: {goal}.", self.turn(&puzzle.game))
    }

    /// The theme if there is one, and last the column.
    pub fn hints(self, puzzle: &Puzzle) -> Vec<String> {
        let look = match puzzle.goal {
            Goal::WinWithin(_) => "Look for",
            _ => "Look out for",
        };
        let theme = (puzzle.theme()).map(|theme| format!("{look} {}.", theme.in_words()));
        let column = format!("Try column {}.", puzzle.answers[0]);
        theme.into_iter().chain([column]).collect()
    }

    /// The answer, with a win's line on the board.
    pub fn solution(self, puzzle: &Puzzle) -> String {
        let Some(win) = puzzle
            .win
            .as_ref()
            .filter(|win| win.winner == puzzle.game.turn())
        else {
            return format!("The answer is column {}.", either(&puzzle.answers));
        };
        let (board, key) = self.marked_board(puzzle, None);
        let how = match win.reason {
            Some(Reason::Four) => "at once".into(),
            Some(reason) => format!("by {}: {}", reason.explained(), self.line(win)),
            None => format!("in {} moves: {}", win.moves(), self.line(win)),
        };
        format!("{board}\nColumn {} wins {how}.\n{key}", win.line[0].column)
    }

    /// Why a column that is among the answers is right.
    pub fn praise(self, puzzle: &Puzzle, column: usize, oracle: &mut Oracle) -> String {
        let Puzzle { game, goal, .. } = puzzle;
        if *goal != Goal::Escape {
            return format!(
                "Column {column} is right: {}.",
                describe(game, column, oracle)
            );
        }
        let effects = effects(game, column).map(|effects| format!(": {effects}"));
        format!("Column {column} escapes{}.", effects.unwrap_or_default())
    }

    /// Where any other column leads. The player's own win is left out, as it would give the answer away.
    pub fn refute(self, puzzle: &Puzzle, column: usize, oracle: &mut Oracle) -> String {
        let why = where_it_leads(&puzzle.game, column, oracle);
        let line = match Win::in_sight(&puzzle.game.after(column), oracle) {
            Some(win) if win.moves() > 1 => format!(": {}", self.line(&win)),
            _ => String::new(),
        };
        match oracle.meets(&puzzle.game, column, puzzle.goal) {
            Some(false) => format!("Column {column} is not the answer: {why}{line}."),
            _ => format!("Column {column} is too deep for me to judge. Try another."),
        }
    }
}
