//! Advice for the player to move.

use super::proof::{self, Proof};
use super::verdict::{self, Verdict};
use super::{levels, threats};
use crate::game::Game;
use crate::game::level::Level;
use crate::solver::Solver;
use crate::system::dice::Dice;
use crate::system::english::counted;

/// The nodes that a proof may take, times the columns, as a node costs more on a wide board.
const PROOF_EFFORT: usize = 2_000_000;

/// A column, the threats that it meets or makes, and who wins, unless the board is full.
pub fn hint(game: &Game, dice: &mut Dice) -> Option<String> {
    if let Some(column) = game.winning_column(game.turn()) {
        return Some(format!("Try column {column}: it wins the game now."));
    }
    let (column, outlook) = if let Some(position) = verdict::position(game) {
        let mut solver = Solver::new();
        let verdict = Verdict::new(position, solver.score(position));
        (solver.best_column(position)?, Some(solved(verdict)))
    } else {
        let favorite = levels::choose(Level::Hard, game, dice)?;
        let (column, proof) = proof::prove(game, favorite, PROOF_EFFORT / game.board().columns());
        (column, proved(proof))
    };
    let cell = (game.board().landing_row(column).ok()?, column);
    let effects = threats::effects(game.board(), cell, game.turn());
    let reason = match (effects.join(", and it ").as_str(), outlook) {
        ("", Some(outlook)) => outlook,
        ("", None) => "it is only a guess, and I cannot tell who wins from here".into(),
        (effects, Some(outlook)) => format!("it {effects}; {outlook}"),
        (effects, None) => format!("it {effects}; I cannot tell who wins from here"),
    };
    Some(format!("Try column {column}: {reason}."))
}

fn solved(verdict: Verdict) -> String {
    match verdict {
        Verdict::Loses(_) => {
            format!(
                "against perfect play the game is lost: it holds out the longest, but {verdict}"
            )
        }
        _ => format!("with perfect play it {verdict}"),
    }
}

fn proved(proof: Proof) -> Option<String> {
    Some(match proof {
        Proof::WinsWithin(moves) => format!("it forces a win within {}", counted(moves, "move")),
        Proof::LosesWithin(moves) => format!(
            "the game is lost: your opponent can force a win within {}",
            counted(moves, "move")
        ),
        Proof::Draws => solved(Verdict::Draws),
        Proof::NobodyCanWin => "nobody can win on this board, so every column draws".into(),
        Proof::Nothing => return None,
    })
}
