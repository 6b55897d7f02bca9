//! The flags of `connect4 play`.

use std::path::PathBuf;

use crate::cli::positions::{NumberingFlag, with_advice};
use crate::cli::questions::parse_name;
use crate::game::Game;
use crate::game::level::Level;
use crate::game::players::Name;
use crate::solver::{Notation, Size, Written};
use crate::system::errors::describe;
use crate::system::files;

#[derive(clap::Args)]
pub struct Options {
    /// A player's name, up to 40 characters; give it twice for two players
    #[arg(long = "name", value_name = "NAME", value_parser = parse_name)]
    pub names: Vec<Name>,
    /// Play against the computer
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub computer: Option<Level>,
    /// Play against the computer, and let it start
    #[arg(long)]
    pub computer_first: bool,
    /// Rows and columns, each from 1 to 99
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
    /// Start from these moves, such as 4453 or 4,4,5,3, on a 6x7 board unless --size is given
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    numbering: NumberingFlag,
    /// Continue the game in a save or a history file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "computer", "computer_first", "size", "moves"])]
    pub load: Option<PathBuf>,
    /// Make the computer's games repeat [default: the file's seed; else 0 when piped, random on a terminal]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep a file for each game in this folder
    #[arg(long, value_name = "DIR", default_value = "connect4-games")]
    history_dir: PathBuf,
    /// Keep no history files
    #[arg(long, conflicts_with = "history_dir")]
    no_history: bool,
    /// Print the board as rows of O, b and r [default when piped]
    #[arg(long)]
    pub plain: bool,
}

impl Options {
    pub fn wants_computer(&self) -> bool {
        self.computer.is_some() || self.computer_first
    }

    pub fn wants_new_game(&self) -> bool {
        !self.names.is_empty()
            || self.wants_computer()
            || self.size.is_some()
            || self.moves.is_some()
    }

    pub fn history_folder(&self) -> Option<PathBuf> {
        (!self.no_history).then(|| files::expand_home(&self.history_dir))
    }

    /// The position that `--moves` gives.
    pub fn opening(&self) -> anyhow::Result<Option<Game>> {
        let Some(text) = &self.moves else {
            return Ok(None);
        };
        let (size, numbering) = (self.size.unwrap_or(Size::STANDARD), self.numbering.get());
        let Written::Moves(moves) = Notation::new(size, numbering).read(text)? else {
            anyhow::bail!("a board does not tell the order of its moves");
        };
        let game = Game::of_moves(&moves, size, numbering)?;
        anyhow::ensure!(game.outcome().is_none(), "the last move ends the game");
        Ok(Some(game))
    }

    /// Finds the contradictions that depend on the flags' values.
    pub fn validate(&self) -> Result<(), String> {
        if let Err(error) = self.opening() {
            let cause = describe(&with_advice(error));
            return Err(format!("cannot start from --moves: {cause}"));
        }
        match self.names.as_slice() {
            [_, _, _, ..] => Err("--name can be given at most twice".into()),
            [_, _] if self.wants_computer() => {
                Err("two names leave no place for the computer".into())
            }
            [first, second] => second.require_unlike(first),
            [name] if self.wants_computer() => name.require_unlike(&Name::computer()),
            _ => Ok(()),
        }
    }
}
