//! The games in several files and folders, for `analyze` and `puzzles`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::board::Color;
use crate::game::Game;
use crate::game::files::{self as game_files, Stored};
use crate::game::players::Players;
use crate::game::size::Size;
use crate::solver::Numbering;
use crate::system::errors::complain;
use crate::system::files;
use crate::system::folders::{file_name, visible_entries};

pub struct StoredGame {
    pub game: Game,
    pub players: Option<Players>,
}

impl StoredGame {
    pub fn people(&self) -> Vec<Color> {
        let is_person = |&color: &Color| {
            self.players
                .as_ref()
                .is_none_or(|it| it.of(color).level.is_none())
        };
        Color::BOTH.into_iter().filter(is_person).collect()
    }
}

/// The folder that a path stands for. On Windows, the shell leaves `folder/*` as it is.
pub fn as_folder(path: &Path) -> Option<&Path> {
    let folder = if path.ends_with("*") {
        path.parent()?
    } else {
        path
    };
    folder.is_dir().then_some(folder)
}

/// The latest first, which in a folder is the one with the highest number, and otherwise the last
/// that is given. A file that cannot be read is named on stderr.
pub fn read(paths: &[PathBuf]) -> anyhow::Result<Vec<StoredGame>> {
    let mut all_files = Vec::new();
    for path in paths.iter().map(|it| files::expand_home(it)) {
        let Some(folder) = as_folder(&path) else {
            all_files.push(path);
            continue;
        };
        let mut inside =
            visible_entries(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        inside.sort_by_key(|it| {
            file_name(it)
                .replace(|it: char| !it.is_ascii_digit(), "")
                .parse::<u64>()
                .ok()
        });
        all_files.extend(inside);
    }
    let mut seen = HashSet::new();
    all_files.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
    let mut games = Vec::new();
    for path in all_files.iter().rev() {
        match read_file(path) {
            Ok(game) => games.push(game),
            Err(error) => complain(&error.context(format!("skipping {}", path.display()))),
        }
    }
    ensure!(
        !games.is_empty(),
        "there is no save or history to read. Each game of play leaves one in connect4-games"
    );
    Ok(games)
}

fn read_file(path: &Path) -> anyhow::Result<StoredGame> {
    let notation = Size::STANDARD.notation(Numbering::FromOne);
    let (game, players) = match game_files::read(&mut files::lines(path)?, notation)? {
        Stored::Save(sitting) => (sitting.game, Some(sitting.players)),
        Stored::History(history) => (history.game, history.players),
        Stored::Drawing(_) => bail!("it is not a save or a history"),
    };
    Ok(StoredGame { game, players })
}
