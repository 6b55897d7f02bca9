mod levels;
mod reasons;

use crate::game::Game;
use crate::solver::Position;

/// The solver's view of a 6x7 game that is not over.
fn position(game: &Game) -> Option<Position> {
    Position::from_board(&game.board().standard()?, game.turn()).ok()
}
