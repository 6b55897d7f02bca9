//! The games in several files and folders, for `analyze` and `puzzles`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::board::Color;
use crate::game::Game;
use crate::game::files::Stored;
use crate::game::players::Players;
use crate::system::errors::complain;
use crate::system::files;
use crate::system::folders::{file_name, visible_entries};

pub struct StoredGame {
    pub game: Game,
    pub players: Option<Players>,
}

impl StoredGame {
    pub fn people(&self) -> Vec<Color> {
        let lone_person = self.players.as_ref().and_then(Players::lone_person);
        lone_person.map_or(Color::BOTH.into(), |color| vec![color])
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
    for path in paths.iter().map(|path| files::expand_home(path)) {
        let Some(folder) = as_folder(&path) else {
            all_files.push(path);
            continue;
        };
        let mut inside =
            visible_entries(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        inside.sort_by_key(|path| number_in_name(path));
        all_files.extend(inside);
    }
    let mut seen = HashSet::new();
    all_files.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
    let mut games = Vec::new();
    for path in all_files.iter().rev() {
        match Stored::open(path).map(Stored::into_game) {
            Ok((game, players)) => games.push(StoredGame { game, players }),
            Err(error) => complain(&error.context(format!("skipping {}", path.display()))),
        }
    }
    ensure!(
        !games.is_empty(),
        "there is no save or history to read. Each game of play leaves one in connect4-games"
    );
    Ok(games)
}

fn number_in_name(path: &Path) -> Option<u64> {
    let digits = file_name(path).replace(|c: char| !c.is_ascii_digit(), "");
    digits.parse().ok()
}
