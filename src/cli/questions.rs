//! Questions that are asked until they get a good answer.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use crate::board::DropError;
use crate::game::Game;
use crate::game::players::Name;
use crate::system::console::{Console, Stop};
use crate::system::escape::{escape, is_control, is_invisible};
use crate::system::{files, progress, terminal};

/// Asks until `parse` accepts the answer. `quit`, `exit` and `q` leave, unless it accepts them.
pub fn ask_until<T>(
    console: &mut Console,
    prompt: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    loop {
        let answer = console.ask(prompt)?;
        match parse(&answer) {
            Ok(value) => return Ok(value),
            Err(_) if is_quit_or_q(&answer) => return Err(Stop::Left),
            Err(reason) => refuse(console, reason)?,
        }
    }
}

/// Asks a question whose empty answer stands for `default`.
pub fn ask<T>(
    console: &mut Console,
    question: &str,
    default: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    let or_default = |answer: &str| parse(if answer.is_empty() { default } else { answer });
    ask_until(console, &format!("{question} [{default}] "), or_default)
}

/// Runs a search, with all that was said so far on the screen.
pub fn think<T>(console: &mut Console, search: impl FnOnce() -> T) -> io::Result<T> {
    console.flush()?;
    Ok(progress::thinking(search))
}

pub fn refuse(console: &mut Console, reason: impl Display) -> io::Result<()> {
    console.say(format_args!("Sorry, {reason}."))
}

fn is_quit(answer: &str) -> bool {
    matches!(answer.to_ascii_lowercase().as_str(), "quit" | "exit")
}

pub fn is_quit_or_q(answer: &str) -> bool {
    is_quit(answer) || answer.eq_ignore_ascii_case("q")
}

/// Reads a name that someone has typed, which must be one that the others can see.
pub fn parse_name(answer: &str) -> Result<Name, String> {
    let name = answer.to_owned().try_into()?;
    if answer.chars().all(is_invisible) {
        return Err("a name needs a character that can be seen".into());
    }
    Ok(name)
}

/// Why a disc cannot go in a column, in words for [`refuse`].
pub fn cannot_drop(game: &Game, column: usize) -> Option<String> {
    Some(match game.board().landing(column).err()? {
        DropError::Full => format!("column {column} is full"),
        DropError::OutOfRange => format!("the columns go from 1 to {}", game.board().columns()),
    })
}

pub fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer.to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("please answer yes or no".into()),
    }
}

/// Reads a file name. An empty one cancels.
pub fn parse_path(answer: &str) -> Result<Option<PathBuf>, String> {
    if is_quit(answer) {
        return Err(format!("to mean a file, write ./{answer}"));
    }
    if answer.contains(is_control) {
        return Err("a file name cannot hold control characters".into());
    }
    Ok(Some(files::typed_path(answer)).filter(|path| !path.as_os_str().is_empty()))
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// People get a new seed each time, and scripts get the same one.
pub fn new_seed() -> u64 {
    if terminal::is_interactive() {
        RandomState::new().hash_one(()) % 1_000_000_000
    } else {
        0
    }
}
