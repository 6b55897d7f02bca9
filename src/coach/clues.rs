//! A puzzle in words: its task, its hints, its answer, and what is wrong with another column.

use super::hint::{describe, either, prospect};
use super::narrator::{Narrator, with_glossary};
use super::oracle::Oracle;
use super::puzzle::Puzzle;
use super::verdict::{Fate, Goal};
use super::win::{Reason, Win};
use crate::game::Game;

impl Narrator<'_> {
    /// Whose move it is, and the goal.
    pub fn task(self, puzzle: &Puzzle) -> String {
        let which = if puzzle.answers.len() == 1 {
            "the only move"
        } else {
            "a move"
        };
        let goal = match (puzzle.goal, puzzle.fate) {
            (Goal::WinWithin(moves), _) => format!("win in {moves}"),
            (Goal::Keep(Fate::Win), _) => format!("find {which} that keeps the win"),
            (Goal::Outlast(_), Some(Fate::Loss)) => format!("find {which} that holds out longer"),
            _ => format!("find {which} that holds"),
        };
        format!("It is {}: {goal}.", self.turn(&puzzle.game))
    }

    /// The theme if there is one, and last the column.
    pub fn hints(self, puzzle: &Puzzle) -> Vec<String> {
        let mut hints = Vec::new();
        if let Some(theme) = puzzle.theme {
            let look = if puzzle.win.winner == puzzle.game.turn() {
                "Look for"
            } else {
                "Look out for"
            };
            hints.push(with_glossary(&format!("{look} {}.", theme.in_words())));
        }
        hints.push(format!("Try column {}.", puzzle.answers[0]));
        hints
    }

    /// The answer, with a win's line on the board.
    pub fn solution(self, puzzle: &Puzzle, oracle: &mut Oracle) -> String {
        let Puzzle { game, win, .. } = puzzle;
        if win.winner != game.turn() {
            let why = describe(game, puzzle.answers[0], oracle);
            let first = match puzzle.answers[..] {
                [first, _, ..] => format!(". As for column {first}"),
                _ => String::new(),
            };
            return with_glossary(&format!(
                "The answer is column {}{first}: {why}.",
                either(&puzzle.answers)
            ));
        }
        let (board, key) = self.marked_board(game, None, win);
        let column = win.line[0].column;
        let how = match win.reason {
            Some(Reason::Four) => "at once".into(),
            Some(reason) => format!("by {}", self.reason(win, reason)),
            None => format!("in {} moves", puzzle.length()),
        };
        let line = self.line(win);
        with_glossary(&format!(
            "{board}\nColumn {column} wins {how}.{line}\n{key}"
        ))
    }

    /// Whether `column` solves a puzzle, and why. A wrong one gets the reply that refutes it.
    pub fn judge(self, puzzle: &Puzzle, column: usize, oracle: &mut Oracle) -> (bool, String) {
        let game = &puzzle.game;
        let is_right = puzzle.is_solved_by(column, oracle);
        if is_right != Some(true) {
            let result = if is_right.is_some() {
                "is not the answer"
            } else {
                "is too deep for me to judge"
            };
            let why = prospect(game, column, oracle);
            let refutation = self.refutation(&game.after(column), oracle);
            return (
                false,
                with_glossary(&format!("Column {column} {result}: {why}.{refutation}")),
            );
        }
        let result = match puzzle.goal {
            Goal::WinWithin(_) => "wins",
            Goal::Keep(Fate::Win) => "keeps the win",
            Goal::Keep(_) => "holds",
            Goal::Outlast(_) if puzzle.fate == Some(Fate::Loss) => "holds out longer",
            Goal::Outlast(_) => "avoids that",
        };
        let why = describe(game, column, oracle);
        (true, format!("Column {column} {result}: {why}."))
    }

    /// A sentence after a space. The player's own win is left out, as it would give the answer away.
    fn refutation(self, next: &Game, oracle: &mut Oracle) -> String {
        match Win::in_sight(next, oracle) {
            Some(win) => self.line(&win),
            None => oracle
                .best_column(next)
                .map(|reply| format!(" The reply is column {reply}."))
                .unwrap_or_default(),
        }
    }
}
