//! A mistake in words.

use super::columns::either;
use super::mistakes::Mistake;
use super::narrator::Narrator;
use super::puzzle::Puzzle;
use super::reason::Reason;
use super::verdict::Goal;
use crate::system::english::counted;

impl Narrator<'_> {
    /// The board as it was before the move, and the lesson to go under it.
    pub fn lesson_on_board(self, mistake: &Mistake) -> [String; 2] {
        let (board, key) = self.marked_board(&mistake.puzzle, Some(mistake.column));
        [board + "\n", format!("{}\n{key}", self.lesson(mistake))]
    }

    /// What the move did, and what would have been better.
    pub(super) fn lesson(self, mistake: &Mistake) -> String {
        let Puzzle { game, answers, .. } = &mistake.puzzle;
        let gain = match mistake.puzzle.goal {
            Goal::WinWithin(1) => "won at once".into(),
            Goal::WinWithin(moves) => format!("won in {moves} moves"),
            Goal::Keep(fate) if !mistake.has_lesson() => format!("kept the {fate}"),
            Goal::Keep(fate) => format!("stopped that, and kept the {fate}"),
            Goal::Escape => "stopped that".into(),
        };
        format!(
            "Move {}: {} played column {}{}. Column {} would have {gain}.",
            mistake.number(),
            self.mover(game),
            mistake.column,
            self.harm(mistake),
            either(answers)
        )
    }

    fn harm(self, mistake: &Mistake) -> String {
        let Some(win) = &mistake.puzzle.win else {
            let swing =
                |[was, is]: [_; 2]| format!(", which turns a {was} into a {is} with perfect play");
            return mistake.swing.map(swing).unwrap_or_default();
        };
        let (winner, column) = (self.name(win.winner), win.line[0].column);
        let how = match win.reason {
            Some(reason) => format!("by {}", reason.explained()),
            None => format!("in {}", counted(win.moves(), "move")),
        };
        match (win.winner == mistake.player(), win.reason) {
            (true, Some(Reason::Four)) => " and missed four in a row".into(),
            (true, _) => format!(" and missed a win {how}: {}", self.line(win)),
            (false, Some(Reason::Four)) if column == mistake.column => {
                format!(" and gave {winner} a win on top of it")
            }
            (false, Some(Reason::Four)) => format!(" and did not block column {column}"),
            (false, _) => format!(" and gave {winner} a way to win {how}: {}", self.line(win)),
        }
    }
}
