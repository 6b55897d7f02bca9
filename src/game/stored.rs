//! Reading a game from a file of any kind.

use std::path::Path;

use super::{Game, history, save};
use crate::system::files;

/// The game in a save file or a history file.
pub fn read(path: &Path) -> anyhow::Result<Game> {
    let lines = files::read_lines(path, save::LIMIT_KIB)?;
    if lines.iter().any(|line| line.trim() == history::TITLE) {
        return history::decode(&lines);
    }
    Ok(save::decode(&lines)?.game)
}
