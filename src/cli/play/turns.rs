//! One game: its moves, the commands between them, and what follows its end.

use std::io;
use std::path::PathBuf;

use super::commands::{HELP, Request};
use super::leaving::loose_ends;
use super::retry;
use super::saving::{self, Origin};
use crate::board::{Color, Outcome};
use crate::cli::questions::{ask_until, cannot_drop, refuse, think};
use crate::cli::step;
use crate::coach::levels::Choice;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::review::Review;
use crate::coach::{columns, hint, levels};
use crate::game::drawing::{BoardStyle, Look};
use crate::game::level::Level;
use crate::game::sitting::Sitting;
use crate::system::console::{Console, Stop};
use crate::system::english::counted;
use crate::system::errors::describe;

const NOT_SOLVED: &str =
    "This board is too large to solve, so perfect plays as hard, and its moves are guesses.";
const GUESS: &str = "That is a guess: it cannot yet see to the end of the game.";

/// Leads the players through the games of a sitting.
pub struct Host<'a, 'streams> {
    pub console: &'a mut Console<'streams>,
    pub sitting: Sitting,
    pub look: Look,
    pub origin: Option<Origin>,
}

impl Host<'_, '_> {
    /// Plays the sitting's game until the players ask for another.
    pub fn play_game(&mut self) -> Result<(), Stop> {
        self.introduce()?;
        match self.sitting.game.outcome() {
            Some(outcome) => self.announce(outcome)?,
            None => self.record()?,
        }
        if self.sitting.next_starter != Color::Black {
            self.name_next_starter()?;
        }
        loop {
            match self.next_request()? {
                Request::Drop(column) => self.drop_disc(column)?,
                Request::Hint => self.hint()?,
                Request::Help => self.console.say(HELP)?,
                Request::Undo => self.undo()?,
                Request::Save(path) => self.save(path)?,
                request @ (Request::Review | Request::Retry | Request::Step) => {
                    self.coach(request)?
                }
                Request::Swap => self.swap()?,
                Request::SetLevel(level) => self.set_level(level)?,
                Request::PlayAgain => break,
                Request::Leave => return Err(Stop::Left),
            }
        }
        loose_ends().history.end_game();
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Sitting { players, game, .. } = &self.sitting;
        let [black, red] = Color::BOTH.map(|color| {
            let (name, badge) = (&players.of(color).name, self.look.badge(color));
            format!("{name} is {} {badge}", self.look.palette.name(color))
        });
        let line = format!("{black} and {red}. Type help for the commands.");
        self.console.say(line)?;
        if players.computer_level() == Some(Level::Perfect) && game.board().size().shape().is_err()
        {
            self.console.say(NOT_SOLVED)?;
        }
        // The handout's boards start after the first move.
        if self.look.style != BoardStyle::Plain || !game.moves().is_empty() {
            self.show_board()?;
        }
        Ok(())
    }

    fn next_request(&mut self) -> Result<Request, Stop> {
        let Sitting { players, game, .. } = &self.sitting;
        if game.outcome().is_some() {
            let level = players.computer_level().map_or("", |_| "level, ");
            let prompt =
                format!("Play again? (yes, no, review, step, retry, swap, {level}undo, save) ");
            return ask_until(self.console, &prompt, Request::after_game);
        }
        let (player, last) = (players.of(game.turn()), game.board().columns());
        let Some(level) = player.level else {
            let badge = self.look.badge(game.turn());
            let prompt = format!("{} {badge}, which column? (1-{last}) ", player.name);
            return ask_until(self.console, &prompt, |answer| {
                Request::at_move(answer, last)
            });
        };
        let choice = think(self.console, || {
            levels::choose(level, game, &mut self.sitting.dice())
        })?;
        let Choice { column, is_guess } = choice.expect("a game that is not over has a move");
        self.console
            .say(format!("{} plays column {column}.", player.name))?;
        if is_guess {
            self.console.say(GUESS)?;
        }
        Ok(Request::Drop(column))
    }

    fn drop_disc(&mut self, column: usize) -> io::Result<()> {
        if let Some(reason) = cannot_drop(&self.sitting.game, column) {
            return refuse(self.console, reason);
        }
        self.sitting.play(column).map_err(io::Error::other)?;
        self.record()?;
        self.show_board()?;
        if let Some(outcome) = self.sitting.game.outcome() {
            self.announce(outcome)?;
        }
        Ok(())
    }

    fn announce(&mut self, outcome: Outcome) -> io::Result<()> {
        let players = &self.sitting.players;
        self.console.say(players.announce(outcome))?;
        self.console.say(format!("Score: {}", players.score()))?;
        let note = loose_ends().history_note();
        note.map_or(Ok(()), |note| self.console.say(note))
    }

    fn undo(&mut self) -> io::Result<()> {
        let was_over = self.sitting.game.outcome().is_some();
        if was_over {
            // A game that was loaded at its end has no file yet, and that should show the ending too.
            self.record()?;
        }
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

    fn save(&mut self, path: Option<PathBuf>) -> Result<(), Stop> {
        saving::save_and_leave(self.console, &self.sitting, self.origin.as_ref(), path)
    }

    fn hint(&mut self) -> io::Result<()> {
        let (game, dice) = (&self.sitting.game, &mut self.sitting.dice());
        let hint = think(self.console, || {
            hint::hint(game, dice, &mut Oracle::for_reply(game))
        })?;
        hint.map_or(Ok(()), |hint| self.console.say(hint))
    }

    /// `request` is to review, retry or step, which all start from the same mistakes.
    fn coach(&mut self, request: Request) -> Result<(), Stop> {
        let (game, players, look) = (&self.sitting.game, Some(&self.sitting.players), self.look);
        let narrator = Narrator { players, look };
        let (console, mut oracle) = (&mut *self.console, Oracle::for_reply(game));
        let review = think(console, || Review::new(game, narrator, &mut oracle))?;
        oracle.refill();
        match request {
            Request::Retry => retry::run(console, &review, oracle),
            Request::Step => step::run(console, &review, &mut oracle),
            _ if game.outcome().is_some() => {
                Ok(console.say(format!("\n{}", review.summary("Type step")))?)
            }
            _ => {
                if !game.moves().is_empty() {
                    console.say(review.summary("Type step"))?;
                }
                let verdicts = think(console, || columns::list(game, &mut oracle))?;
                Ok(console.say(format!("It is {}. {verdicts}", narrator.turn(game)))?)
            }
        }
    }

    fn swap(&mut self) -> io::Result<()> {
        self.sitting.next_starter = self.sitting.next_starter.other();
        self.record()?;
        self.name_next_starter()
    }

    fn name_next_starter(&mut self) -> io::Result<()> {
        let name = &self.sitting.players.of(self.sitting.next_starter).name;
        self.console
            .say(format!("{name} starts the next game, and plays black."))
    }

    fn set_level(&mut self, level: Level) -> io::Result<()> {
        let Some(person) = self.sitting.players.lone_person() else {
            return refuse(
                self.console,
                "only the computer has a level, and it is not playing",
            );
        };
        self.sitting.players.set_level(level);
        self.record()?;
        let name = &self.sitting.players.of(person.other()).name;
        self.console
            .say(format!("{name} now plays at level {level}."))
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.console.say(self.look.draw(&self.sitting.game))
    }

    /// Brings the history and the final score up to date.
    fn record(&mut self) -> io::Result<()> {
        let mut ends = loose_ends();
        ends.set_score(&self.sitting.players);
        let written = ends.history.follow(&self.sitting);
        drop(ends);
        written.or_else(|error| self.console.warn(format!("connect4: {}", describe(&error))))
    }
}
