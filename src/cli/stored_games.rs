//! The games in several files and folders, for `analyze` and `puzzles`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::coach::mistakes::{self, Mistake};
use crate::coach::oracle::Oracle;
use crate::game::Game;
use crate::game::files::Stored;
use crate::game::players::Players;
use crate::system::errors::complain;
use crate::system::files;
use crate::system::folders::{file_name, visible_entries};

pub struct StoredGame {
    pub game: Game,
    pub players: Option<Players>,
    /// The seed, and how many games came before in that sitting.
    origin: (Option<u64>, u64),
    /// The game before anything was taken back, if anything was.
    first_try: Option<Game>,
    is_save: bool,
}

impl StoredGame {
    fn new(mut stored: Stored) -> StoredGame {
        let (origin, first_try) = match &mut stored {
            Stored::Save(save) => {
                save.remove_result();
                ((Some(save.seed), save.players.games_finished()), None)
            }
            Stored::History(history) => {
                let before = history.score.unwrap_or_default().map(u64::from);
                (
                    (history.seed, before.iter().sum()),
                    history.first_try.take(),
                )
            }
        };
        let is_save = matches!(stored, Stored::Save(_));
        let (game, players) = stored.into_game();
        StoredGame {
            game,
            players,
            origin,
            first_try,
            is_save,
        }
    }

    /// Whether this is the other game too. Two whole games that go alike are still two.
    fn continues(&self, other: &StoredGame) -> bool {
        let names = |stored: &StoredGame| stored.players.as_ref().map(Players::people);
        let start = self.first_try.as_ref().unwrap_or(&self.game);
        (self.origin, names(self)) == (other.origin, names(other))
            && (other.game.outcome().is_none() || other.is_save || self.first_try.is_some())
            && start.up_to(other.game.moves().len()) == other.game
    }

    /// Those of its people, as a review has them.
    pub fn mistakes(&self, oracle: &mut Oracle) -> Vec<Mistake> {
        let person = self.players.as_ref().and_then(Players::lone_person);
        mistakes::find(&self.game, person, oracle).mistakes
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
/// that is given. A game that was left and continued comes once. A file that cannot be read is named on stderr.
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
    let mut games = Vec::<StoredGame>::new();
    for path in all_files.iter().rev() {
        match Stored::open(path).map(StoredGame::new) {
            Ok(stored) => games.push(stored),
            Err(error) => complain(&error.context(format!("skipping {}", path.display()))),
        }
    }
    ensure!(
        !games.is_empty(),
        "there is no save or history to read. Each game of play leaves one in connect4-games"
    );
    // A history counts before a save, which cannot tell the level that played.
    let rank = |index: usize| (games[index].is_save, index);
    let is_twin = |one, other| rank(other) < rank(one) && games[other].continues(&games[one]);
    let is_kept = |one| !(0..games.len()).any(|other| is_twin(one, other));
    let kept: Vec<_> = (0..games.len()).map(is_kept).collect();
    let games = games.into_iter().zip(kept);
    Ok(games
        .filter_map(|(game, is_kept)| is_kept.then_some(game))
        .collect())
}

fn number_in_name(path: &Path) -> Option<u64> {
    let digits = file_name(path).replace(|c: char| !c.is_ascii_digit(), "");
    digits.parse().ok()
}
