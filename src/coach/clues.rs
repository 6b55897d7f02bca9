//! A puzzle in words: its task, its hints, its answer, and what is wrong with another column.

use super::hint::{describe, either};
use super::narrator::{Narrator, with_glossary};
use super::oracle::Oracle;
use super::puzzle::Puzzle;
use super::verdict::{Fate, Goal};
use super::win::Win;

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
        if let Some(motif) = puzzle.motif {
            let look = if puzzle.win.winner == puzzle.game.turn() {
                "Look for"
            } else {
                "Look out for"
            };
            hints.push(with_glossary(&format!("{look} {}.", motif.in_words())));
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
        let (_, column) = win.line[0];
        let by = win
            .reason
            .map(|reason| format!(", for {}", self.reason(win, reason)));
        let line = self.line(win);
        with_glossary(&format!(
            "{board}\nThe answer is column {column}{}.{line}\n{key}",
            by.unwrap_or_default()
        ))
    }

    /// Whether `column` solves a puzzle, and why. A wrong one gets the reply that refutes it.
    pub fn judge(self, puzzle: &Puzzle, column: usize, oracle: &mut Oracle) -> (bool, String) {
        let game = &puzzle.game;
        let verdict = puzzle.is_solved_by(column, oracle);
        let result = match (puzzle.goal, verdict) {
            (_, None) => "is too deep for me to judge",
            (Goal::WinWithin(_), Some(true)) => "wins",
            (Goal::WinWithin(_), Some(false)) => "misses the quick win",
            (Goal::Keep(Fate::Win), Some(false)) => "gives up the win",
            (Goal::Keep(_), Some(true)) => "holds",
            (Goal::Outlast(_), Some(true)) if puzzle.fate == Some(Fate::Loss) => "holds out longer",
            (Goal::Outlast(_), Some(true)) => "avoids that",
            (_, Some(false)) => "does not hold",
        };
        let refutation = match verdict {
            Some(true) => String::new(),
            _ => self.refutation(puzzle, column, oracle),
        };
        let why = describe(game, column, oracle);
        (
            verdict == Some(true),
            format!("Column {column} {result}: {why}.{refutation}"),
        )
    }

    /// A sentence after a space. The player's own win is left out, as it would give the answer away.
    fn refutation(self, puzzle: &Puzzle, column: usize, oracle: &mut Oracle) -> String {
        let next = puzzle.game.after(column);
        let punishment = Win::in_sight(&next, oracle);
        let reply = match &punishment {
            Some(win) => Some(win.line[0].1),
            None => oracle.best_column(&next),
        };
        match (punishment, reply) {
            (Some(win), _) if win.moves > Some(1) => self.line(&win),
            (_, Some(reply)) => format!(" The reply is column {reply}."),
            (_, None) => String::new(),
        }
    }
}
