//! Games in files.

pub mod read_history;
pub mod read_position;
pub mod save;
pub mod write_history;

use std::path::Path;

use anyhow::{Context, ensure};

use crate::game::Game;
use crate::game::players::Players;
use crate::game::sitting::Sitting;
use crate::system::{files, lines};
use read_history::History;

/// The history of a full 99x99 game takes about 100 MiB.
pub const LIMIT_KIB: u64 = 256 * 1024;

/// What `play` writes.
pub enum Stored {
    Save(Sitting),
    History(History),
}

impl Stored {
    pub fn open(path: &Path) -> anyhow::Result<Stored> {
        Stored::decode(&files::read_text(path, LIMIT_KIB)?)?
            .context("it is not a saved game or a history")
    }

    pub fn into_game(self) -> (Game, Option<Players>) {
        match self {
            Stored::Save(sitting) => (sitting.game, Some(sitting.players)),
            Stored::History(history) => (history.game, history.players),
        }
    }

    /// A save starts with `{`, and a history has its title on a line. Any other text is `None`.
    pub fn decode(text: &str) -> anyhow::Result<Option<Stored>> {
        ensure!(!text.trim().is_empty(), "it is empty");
        for (line, number) in text.lines().zip(1..) {
            lines::check_length(line).with_context(|| format!("line {number}"))?;
        }
        if text.trim_start().starts_with('{') {
            return Ok(Some(Stored::Save(save::decode(text)?)));
        }
        Ok(read_history::decode(text)?.map(Stored::History))
    }
}
