//! Everything that a save keeps.

use super::players::Players;
use crate::game::Game;
use crate::system::dice::Dice;

/// The games that two players play in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    pub players: Players,
    /// The latest game. If it is over, the score includes it.
    pub game: Game,
    pub seed: u64,
}

impl Sitting {
    /// The dice for the next move. They follow from what is saved, so a resumed game goes as it would have.
    pub fn dice(&self) -> Dice {
        Dice::new(
            self.seed,
            self.players.games_finished() << 16 | self.game.moves().len() as u64,
        )
    }
}
