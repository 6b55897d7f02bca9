//! One game: its moves, the commands between them, and what follows its end.

use std::io;

use super::commands::{Command, HELP};
use super::farewell::Farewell;
use super::questions::{ask_until, refuse};
use super::saving::{self, Origin};
use crate::board::{Color, DropError, Outcome};
use crate::coach::review::Review;
use crate::coach::{hint, levels};
use crate::game::drawing::{BoardStyle, Theme};
use crate::game::level::Level;
use crate::game::sitting::Sitting;
use crate::game::size::Size;
use crate::solver::Solver;
use crate::system::console::{Console, Stop};
use crate::system::english::counted;
use crate::system::errors::describe;
use crate::system::progress;

const PLAY_AGAIN: &str = "Play again? (yes, no, review, undo, save) ";
const NOT_SOLVED: &str = "Only the 6x7 board is solved, so on this one perfect plays as hard.";

pub struct Session<'a, 'streams> {
    pub console: &'a mut Console<'streams>,
    pub sitting: Sitting,
    pub theme: Theme,
    pub origin: Option<Origin>,
    pub farewell: &'a Farewell,
}

impl Session<'_, '_> {
    /// Plays the sitting's game until the players ask for another.
    pub fn play_game(&mut self) -> Result<(), Stop> {
        self.introduce()?;
        match self.sitting.game.outcome() {
            Some(outcome) => self.announce(outcome)?,
            None => self.record()?,
        }
        loop {
            match self.next_command()? {
                Command::Drop(column) => self.drop_disc(column)?,
                Command::Hint => self.hint()?,
                Command::Help => self.console.say(HELP)?,
                Command::Undo => self.undo()?,
                Command::Save(path) => {
                    saving::save_and_leave(
                        self.console,
                        &self.sitting,
                        self.origin.as_ref(),
                        path,
                    )?;
                }
                Command::Review => self.review()?,
                Command::PlayAgain => break,
                Command::Leave => return Err(Stop::Left),
            }
        }
        self.farewell.loose_ends().history.turn_page();
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Sitting { players, game, .. } = &self.sitting;
        let [black, red] = [Color::Black, Color::White].map(|color| {
            let (name, badge) = (&players.of(color).name, self.theme.badge(color));
            format!("{name} is {} {badge}", self.theme.palette.name(color))
        });
        let line = format!("{black} and {red}. Type help for the commands.");
        self.console.say(line)?;
        let is_solved = game.board().size() == Size::STANDARD;
        if players.computer_level() == Some(Level::Perfect) && !is_solved {
            self.console.say(NOT_SOLVED)?;
        }
        // The handout's boards start after the first move.
        if self.theme.style != BoardStyle::Plain || !game.moves().is_empty() {
            self.show_board()?;
        }
        Ok(())
    }

    fn next_command(&mut self) -> Result<Command, Stop> {
        let Sitting { players, game, .. } = &self.sitting;
        if game.outcome().is_some() {
            return ask_until(self.console, PLAY_AGAIN, &Command::after_game);
        }
        let (player, last) = (players.of(game.turn()), game.board().columns());
        let Some(level) = player.level else {
            let badge = self.theme.badge(game.turn());
            let prompt = format!("{} {badge}, which column? (1-{last}) ", player.name);
            return ask_until(self.console, &prompt, &|answer| {
                Command::at_move(answer, last)
            });
        };
        self.console.flush()?;
        let column = progress::thinking(|| levels::choose(level, game, &mut self.sitting.dice()));
        let column = column.expect("a game that is not over has a move");
        self.console
            .say(format!("{} plays column {column}.", player.name))?;
        Ok(Command::Drop(column))
    }

    fn drop_disc(&mut self, column: usize) -> io::Result<()> {
        let last = self.sitting.game.board().columns();
        if let Err(error) = self.sitting.play(column) {
            let reason = match error {
                DropError::Full => format!("column {column} is full"),
                DropError::OutOfRange => format!("the columns go from 1 to {last}"),
            };
            return refuse(self.console, &reason);
        }
        self.record()?;
        self.show_board()?;
        self.sitting
            .game
            .outcome()
            .map_or(Ok(()), |outcome| self.announce(outcome))
    }

    fn announce(&mut self, outcome: Outcome) -> io::Result<()> {
        let players = &self.sitting.players;
        self.console.say(players.announce(outcome))?;
        self.console.say(format!("Score: {}", players.score()))?;
        let note = self.farewell.loose_ends().history_note();
        note.map_or(Ok(()), |note| self.console.say(note))
    }

    fn undo(&mut self) -> io::Result<()> {
        let was_over = self.sitting.game.outcome().is_some();
        let Some(count) = self.sitting.undo() else {
            return self.console.say("There is nothing to undo.");
        };
        self.record()?;
        self.console
            .say(format!("Took back {}.", counted(count, "move")))?;
        if was_over {
            self.console
                .say(format!("Score: {}", self.sitting.players.score()))?;
        }
        self.show_board()
    }

    fn hint(&mut self) -> io::Result<()> {
        self.console.flush()?;
        let hint = progress::thinking(|| hint::hint(&self.sitting.game, &mut self.sitting.dice()));
        hint.map_or(Ok(()), |hint| self.console.say(hint))
    }

    fn review(&mut self) -> io::Result<()> {
        self.console.flush()?;
        let Sitting { players, game, .. } = &self.sitting;
        let review = Review {
            game,
            players: Some(players),
            theme: self.theme,
        };
        let text = progress::thinking(|| review.write(&mut Solver::new()));
        self.console.say(format!("\n{text}\n"))
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.console.say(self.theme.draw(&self.sitting.game))
    }

    /// Brings the history and the final score up to date.
    fn record(&mut self) -> io::Result<()> {
        let mut ends = self.farewell.loose_ends();
        ends.set_score(&self.sitting.players);
        let written = ends.history.follow(&self.sitting);
        drop(ends);
        written.or_else(|error| self.console.warn(format!("connect4: {}", describe(&error))))
    }
}
