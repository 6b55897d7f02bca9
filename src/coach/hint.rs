//! Advice for the player to move.

use crate::coach::levels::{self, Choice, Forecast};
use crate::coach::verdict::{self, Verdict};
use crate::game::Game;
use crate::solver::Solver;
use crate::system::dice::Dice;
use crate::system::english::counted;

/// A column and the reason for it, unless the board is full.
pub fn hint(game: &Game, dice: &mut Dice) -> Option<String> {
    if let Some(column) = game.winning_column(game.turn()) {
        return Some(format!("Try column {column}: it wins the game now."));
    }
    let blocks = game.winning_column(game.turn().other()).is_some();
    let Some(position) = verdict::position(game) else {
        let Choice { column, forecast } = levels::think_hard(game, dice)?;
        let reason = match forecast {
            _ if blocks => "it blocks four in a row",
            Forecast::Win => "it starts threats that should win",
            Forecast::Loss => "things look bad, and it holds out the longest",
            Forecast::Unclear => "it leaves you the best chances of four in a row",
        };
        return Some(format!("Try column {column}: {reason}."));
    };

    let mut solver = Solver::new();
    let column = solver.best_column(position)?;
    let outlook = match Verdict::new(position, solver.score(position)) {
        Verdict::Loses(moves) => format!(
            "holds out the longest, but loses in {}",
            counted(moves, "move")
        ),
        verdict => verdict.to_string(),
    };
    let block = if blocks {
        "it blocks four in a row, and "
    } else {
        ""
    };
    Some(format!(
        "Try column {column}: {block}with perfect play it {outlook}."
    ))
}
