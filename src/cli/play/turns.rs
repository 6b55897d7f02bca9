//! Playing: moves, commands, and the question of playing again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::final_score::FinalScore;
use super::questions::{self, ask, ask_path, ask_until, is_quit, yes_or_no};
use crate::board::{Color, DropError};
use crate::coach::{hint, levels};
use crate::game::drawing::{BoardStyle, Theme};
use crate::game::history::History;
use crate::game::level::Level;
use crate::game::save;
use crate::game::sitting::Sitting;
use crate::game::size::Size;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::english::counted;
use crate::system::errors::describe;
use crate::system::escape::escape;
use crate::system::progress;

const HELP: &str = "\
Get four of your discs in a row: across, down or diagonally.
  a number     drop a disc in that column
  hint         suggest a column
  undo         take back your last move
  s, save      save the game and leave
  quit, exit   leave without saving";

const NOT_SOLVED: &str = "Only the 6x7 board is solved, so on this one perfect plays as hard.";

pub struct Session<'a, 'streams> {
    pub console: &'a mut Console<'streams>,
    pub sitting: Sitting,
    pub history: History,
    pub theme: Theme,
    /// This file may be replaced without asking.
    pub loaded_from: Option<PathBuf>,
    pub final_score: &'a FinalScore,
}

impl Session<'_, '_> {
    /// Plays the sitting's game to its end, and says how it ended.
    pub fn play_game(&mut self) -> Result<(), Stop> {
        self.introduce()?;
        if self.sitting.game.outcome().is_none() {
            self.record(|history, sitting| history.begin(&sitting.game, &sitting.players))?;
            let played = self.take_turns();
            self.record(|history, sitting| history.end(&sitting.game, &sitting.players))?;
            played?;
        }
        if let Some(outcome) = self.sitting.game.outcome() {
            self.console.say(self.sitting.players.announce(outcome))?;
        }
        let score = self.sitting.players.score();
        Ok(self.console.say(format!("Score: {score}"))?)
    }

    pub fn wants_another_game(&mut self) -> Result<bool, Stop> {
        let parse = |answer: &str| match answer.to_ascii_lowercase().as_str() {
            "s" | "save" => Ok(None),
            _ => yes_or_no(answer)
                .map(Some)
                .map_err(|_| "please answer yes, no or save".into()),
        };
        loop {
            match ask_until(self.console, "Play again? (yes, no, save) ", &parse)? {
                Some(again) => return Ok(again),
                None => self.save_and_leave()?,
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Sitting { players, game, .. } = &self.sitting;
        let [black, red] = [Color::Black, Color::White].map(|color| {
            let (name, disc) = (&players.of(color).name, self.theme.badge(color));
            format!("{name} is {} {disc}", self.theme.palette.name(color))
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

    fn take_turns(&mut self) -> Result<(), Stop> {
        while self.sitting.game.outcome().is_none() {
            match self.sitting.players.of(self.sitting.game.turn()).level {
                Some(level) => self.computer_turn(level)?,
                None => self.person_turn()?,
            }
        }
        Ok(())
    }

    fn computer_turn(&mut self, level: Level) -> io::Result<()> {
        self.console.flush()?;
        let Sitting { players, game, .. } = &self.sitting;
        let column = progress::thinking(|| levels::choose(level, game, &mut self.sitting.dice()));
        let column = column.expect("a game that is not over has a move");
        let name = &players.of(game.turn()).name;
        self.console.say(format!("{name} plays column {column}."))?;
        self.drop_disc(column)
    }

    /// Acts on one answer, which need not be a move.
    fn person_turn(&mut self) -> Result<(), Stop> {
        let Sitting { players, game, .. } = &self.sitting;
        let (name, disc) = (&players.of(game.turn()).name, self.theme.badge(game.turn()));
        let last = game.board().columns();
        let prompt = format!("{name} {disc}, which column? (1-{last}) ");
        let answer = self.console.ask(prompt)?.to_ascii_lowercase();
        match (answer.as_str(), parse_number(&answer)) {
            (_, Some(column)) => self.drop_disc(column)?,
            ("s" | "save", _) => self.save_and_leave()?,
            ("undo", _) => self.undo()?,
            ("hint", _) => self.hint()?,
            ("help" | "?", _) => self.console.say(HELP)?,
            _ if is_quit(&answer) => return Err(Stop::Left),
            _ => self.refuse(&format!("please type a column from 1 to {last}, or help"))?,
        }
        Ok(())
    }

    fn drop_disc(&mut self, column: usize) -> io::Result<()> {
        let last = self.sitting.game.board().columns();
        if let Err(error) = self.sitting.game.play(column) {
            return self.refuse(&match error {
                DropError::Full => format!("column {column} is full"),
                DropError::OutOfRange => format!("the columns go from 1 to {last}"),
            });
        }
        if let Some(outcome) = self.sitting.game.outcome() {
            self.sitting.players.record(outcome);
            self.final_score.set(&self.sitting.players);
        }
        self.record(|history, sitting| history.moved(&sitting.game, &sitting.players))?;
        self.show_board()
    }

    fn undo(&mut self) -> io::Result<()> {
        // The computer's reply goes too.
        let count = 1 + usize::from(self.sitting.players.computer_level().is_some());
        let Some(kept) = self.sitting.game.moves().len().checked_sub(count) else {
            return self.console.say("There is nothing to undo.");
        };
        self.sitting.game.rewind(kept);
        self.record(|history, sitting| history.undone(&sitting.game))?;
        let moves = counted(count, "move");
        self.console.say(format!("Took back {moves}."))?;
        self.show_board()
    }

    fn hint(&mut self) -> io::Result<()> {
        self.console.flush()?;
        let hint = progress::thinking(|| hint::hint(&self.sitting.game, &mut self.sitting.dice()));
        hint.map_or(Ok(()), |hint| self.console.say(hint))
    }

    /// Returns only if the game was not saved.
    fn save_and_leave(&mut self) -> Result<(), Stop> {
        while let Some(path) = ask_path(self.console, "Save in which file?")? {
            let shown = escape(&path.display().to_string());
            let question = format!("{shown} exists. Replace it? (yes, no)");
            if path.is_file()
                && !self.was_loaded_from(&path)
                && !ask(self.console, &question, "no", yes_or_no)?
            {
                continue;
            }
            if let Err(error) = save::write(&path, &self.sitting) {
                let cause = describe(&error.into());
                self.refuse(&format!("I cannot write {shown}: {cause}"))?;
                break;
            }
            self.console.say(format_args!("Saved in {shown}."))?;
            return Err(Stop::Left);
        }
        Ok(self.console.say("Not saved. The game goes on.")?)
    }

    fn was_loaded_from(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let loaded = self.loaded_from.as_deref().and_then(real);
        loaded.is_some() && loaded == real(path)
    }

    fn refuse(&mut self, reason: &str) -> io::Result<()> {
        questions::refuse(self.console, reason)
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.console.say(self.theme.draw(&self.sitting.game))
    }

    fn record(
        &mut self,
        write: impl FnOnce(&mut History, &Sitting) -> anyhow::Result<()>,
    ) -> io::Result<()> {
        write(&mut self.history, &self.sitting).or_else(|error| {
            self.console
                .warn(format_args!("connect4: {}", describe(&error)))
        })
    }
}
