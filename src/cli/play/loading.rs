//! Picking up a game from a save or a history file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;

use super::options::Options;
use super::setup;
use crate::cli::questions::{ask, ask_until, new_seed, parse_path, refuse, shown, yes_or_no};
use crate::game::files::Stored;
use crate::game::files::read_history::History;
use crate::game::files::{save, write_history};
use crate::game::palette::Palette;
use crate::game::players::{Player, parse_tally};
use crate::game::sitting::Sitting;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::english::counted;
use crate::system::errors::describe;
use crate::system::terminal;

const MOST_LISTED: usize = 10;

/// The file that was meant, and what it holds.
pub fn load(path: &Path) -> anyhow::Result<(PathBuf, Stored)> {
    let path = with_extension_if_needed(path);
    let stored = Stored::open(&path).with_context(|| format!("cannot load {}", path.display()))?;
    Ok((path, stored))
}

/// A save may be named without its `.json`.
fn with_extension_if_needed(path: &Path) -> PathBuf {
    let mut longer = path.to_owned();
    longer.as_mut_os_string().push(".json");
    if !path.is_file() && longer.is_file() {
        longer
    } else {
        path.into()
    }
}

/// The game that the players want to continue, if they want one.
pub fn ask_for_game(
    console: &mut Console,
    options: &Options,
) -> Result<Option<(PathBuf, Stored)>, Stop> {
    let question = "New game, or continue a saved one? (new, continue)";
    let wants_saved = |answer: &str| match answer.to_ascii_lowercase().as_str() {
        "n" | "new" | "new game" => Ok(false),
        "c" | "continue" => Ok(true),
        _ => Err("please answer new or continue".into()),
    };
    while ask(console, question, "new", wants_saved)? {
        // The list depends on the folder, and a script's output must not.
        let listed = if terminal::is_interactive() {
            list_games(console, options)?
        } else {
            Vec::new()
        };
        let prompt = "Which file holds the game? (Enter cancels) ";
        while let Some(path) = ask_until(console, prompt, parse_path)? {
            let number = path.to_str().and_then(parse_number);
            let chosen = number.and_then(|number| listed.get(number.checked_sub(1)?));
            if number.is_some() && chosen.is_none() && !listed.is_empty() && !path.exists() {
                refuse(console, format!("the list goes from 1 to {}", listed.len()))?;
                continue;
            }
            match load(chosen.unwrap_or(&path)) {
                Ok(loaded) => return Ok(Some(loaded)),
                Err(error) => refuse(console, format!("I {}", describe(&error)))?,
            }
        }
    }
    Ok(None)
}

/// Lists the newest saves in the current folder, and the newest history. Returns them in order.
fn list_games(console: &mut Console, options: &Options) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(".").into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
    let paths = entries.iter().rev().map(|entry| entry.file_name().into());
    let mut games: Vec<_> = paths.filter_map(describe_save).take(MOST_LISTED).collect();
    let latest = options
        .history_folder()
        .and_then(|folder| write_history::latest(&folder));
    games.extend(latest.map(|path| (path, "the latest game played".into())));

    console.say(if games.is_empty() {
        "There are no saves in this folder."
    } else {
        "Games at hand, by number or by name:"
    })?;
    for (number, (path, about)) in (1..).zip(&games) {
        console.say(format!("{number:>4}. {}  ({about})", shown(path)))?;
    }
    Ok(games.into_iter().map(|(path, _)| path).collect())
}

fn describe_save(path: PathBuf) -> Option<(PathBuf, String)> {
    let Sitting { players, game, .. } = save::read(&path).ok()?;
    let moves = counted(game.moves().len(), "move");
    let about = format!("{} and {}, {moves}", players.black.name, players.red.name);
    Some((path, about))
}

/// The sitting of a history file, with the players' word for whatever the file lacks.
pub fn complete(
    console: &mut Console,
    options: &Options,
    history: History,
) -> Result<Sitting, Stop> {
    let mut players = match history.players {
        Some(players) => players,
        None => setup::ask_for_players(console, options)?,
    };
    for (color, level) in history.maybe_computers {
        let (name, side) = (&players.of(color).name, Palette::BLACK_AND_RED.name(color));
        let question = format!("Is {name}, who plays {side}, the computer? (yes, no)");
        if players.computer_level().is_none() && ask(console, &question, "yes", yes_or_no)? {
            *players.of_mut(color) = Player::computer(level);
        }
    }
    if let Some(level) = history.next_level {
        players.set_level(level);
    }
    let question = format!(
        "The file has no score. Before this game, how many wins for {}, wins for {}, and draws?",
        players.black.name, players.red.name
    );
    players.set_score(match history.score {
        Some(score) => score,
        None => ask(console, &question, "0 0 0", parse_tally)?,
    });
    let seed = history.seed.unwrap_or_else(new_seed);
    let mut sitting = Sitting::new(players, history.game, seed);
    sitting.next_starter = history.next_starter;
    sitting.add_result();
    Ok(sitting)
}
