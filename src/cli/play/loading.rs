//! Picking up a game from a save or a history file.

use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, anyhow};

use super::options::Options;
use super::saving::Origin;
use super::setup;
use crate::cli::questions::{ask, ask_path, new_seed, refuse, shown, yes_or_no};
use crate::game::files::Stored;
use crate::game::files::read_history::History;
use crate::game::files::{save, write_history};
use crate::game::palette::Palette;
use crate::game::players::{Player, parse_tally};
use crate::game::sitting::Sitting;
use crate::game::size::Size;
use crate::solver::Numbering;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::english::counted;
use crate::system::errors::describe;
use crate::system::{files, terminal};

const MOST_LISTED: usize = 10;

pub enum Loaded {
    Save(Origin),
    History(History),
}

pub fn load(path: &Path) -> anyhow::Result<Loaded> {
    let path = &with_extension_if_needed(path);
    let stored = files::lines(path)
        .map_err(Into::into)
        .and_then(|mut lines| {
            crate::game::files::read(&mut lines, Size::STANDARD.notation(Numbering::FromOne))
        });
    let loaded = stored.and_then(|stored| match stored {
        Stored::Save(sitting) => Ok(Loaded::Save(Origin {
            path: path.into(),
            sitting,
        })),
        Stored::History(history) => Ok(Loaded::History(history)),
        Stored::Drawing(..) => Err(anyhow!(
            "it is not a saved game or a history, though analyze can read it"
        )),
    });
    loaded.with_context(|| format!("cannot load {}", path.display()))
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
pub fn ask_for_game(console: &mut Console, options: &Options) -> Result<Option<Loaded>, Stop> {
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
        while let Some(path) = ask_path(console, "Which file holds the game?")? {
            let number = path.to_str().and_then(parse_number);
            let chosen = number.and_then(|number| listed.get(number.checked_sub(1)?));
            if number.is_some() && chosen.is_none() && !listed.is_empty() && !path.exists() {
                refuse(
                    console,
                    &format!("the list goes from 1 to {}", listed.len()),
                )?;
                continue;
            }
            match load(chosen.unwrap_or(&path)) {
                Ok(loaded) => return Ok(Some(loaded)),
                Err(error) => refuse(console, &format!("I {}", describe(&error)))?,
            }
        }
    }
    Ok(None)
}

/// Lists the newest saves in the current folder, and the newest history. Returns them in order.
fn list_games(console: &mut Console, options: &Options) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut games) = (BinaryHeap::new(), Vec::new());
    for entry in fs::read_dir(".").into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|file| file.modified()).ok();
        files.push((modified, PathBuf::from(entry.file_name())));
    }
    while let Some((_, path)) = files.pop().filter(|_| games.len() < MOST_LISTED) {
        if let Some(Ok(Sitting { players, game, .. })) =
            save::starts_like_one(&path).then(|| save::read(&path))
        {
            let (black, red) = (players.black.name, players.red.name);
            let moves = counted(game.moves().len(), "move");
            games.push((path, format!("{black} and {red}, {moves}")));
        }
    }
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
    let question = format!(
        "The file has no score. Before this game, how many wins for {}, wins for {}, and draws?",
        players.black.name, players.red.name
    );
    players.set_score(match history.score {
        Some(score) => score,
        None => ask(console, &question, "0 0 0", parse_tally)?,
    });
    let (game, seed) = (history.game, history.seed.unwrap_or_else(new_seed));
    let mut sitting = Sitting {
        players,
        game,
        seed,
        next_starter: history.next_starter,
    };
    sitting.add_result();
    Ok(sitting)
}
