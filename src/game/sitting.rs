//! Everything that a save keeps.

use super::players::Players;
use crate::board::{Color, DropError, Outcome};
use crate::game::Game;
use crate::solver::Size;
use crate::system::dice::Dice;

/// The games that two players play in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    pub players: Players,
    /// The latest game. If it is over, the score includes it.
    pub game: Game,
    pub seed: u64,
    /// Who starts the next game, by their colour in this one. Whoever starts plays black.
    pub next_starter: Color,
}

impl Sitting {
    pub fn new(players: Players, game: Game, seed: u64) -> Sitting {
        Sitting {
            players,
            game,
            seed,
            next_starter: Color::Black,
        }
    }

    pub fn start_next_game(&mut self, size: Size) {
        if std::mem::replace(&mut self.next_starter, Color::Black) != Color::Black {
            std::mem::swap(&mut self.players.black, &mut self.players.red);
        }
        self.game = Game::of_size(size);
    }

    /// Drops the next disc, and counts the game if that ends it.
    pub fn play(&mut self, column: usize) -> Result<(), DropError> {
        self.game.play(column)?;
        self.add_result();
        Ok(())
    }

    /// Takes back a person's last move, with any reply by the computer and any ending.
    /// Returns how many moves that was, unless no person has moved.
    pub fn undo(&mut self) -> Option<usize> {
        let computer_moved_last = self.players.of(self.game.turn().other()).level.is_some();
        let count = 1 + usize::from(computer_moved_last);
        let kept = self.game.moves().len().checked_sub(count)?;
        self.remove_result();
        self.game.rewind(kept);
        Some(count)
    }

    /// If the game is over, adds it to the score.
    pub fn add_result(&mut self) {
        if let Some(count) = self.count_for_result() {
            *count = count.saturating_add(1);
        }
    }

    /// If the game is over, takes it off the score.
    pub fn remove_result(&mut self) {
        if let Some(count) = self.count_for_result() {
            *count = count.saturating_sub(1);
        }
    }

    /// The part of the score that counts this game's result.
    fn count_for_result(&mut self) -> Option<&mut u32> {
        Some(match self.game.outcome()? {
            Outcome::Winner(color) => &mut self.players.of_mut(color).wins,
            Outcome::Draw => &mut self.players.draws,
        })
    }

    /// The dice for the next move. They follow from what is saved, so a resumed game goes as it would have.
    pub fn dice(&self) -> Dice {
        Dice::new(
            self.seed,
            self.players.games_finished() << 16 | self.game.moves().len() as u64,
        )
    }
}
