//! The questions before a game. One that a flag has answered is not asked.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::ValueEnum;

use super::options::Options;
use super::players::{Name, Player, Players};
use super::questions::{ask, ask_path};
use super::save;
use super::sitting::Sitting;
use crate::any_size::Size;
use crate::console::{Console, Stop};
use crate::opponent::Level;
use crate::text;

/// A sitting, and the file that it came from.
pub struct Loaded {
    pub sitting: Sitting,
    pub path: PathBuf,
}

/// The saved game that the players want to continue, if they want one.
pub fn ask_for_saved_game(console: &mut Console) -> Result<Option<Loaded>, Stop> {
    let wants_saved = |answer: &str| match answer.to_ascii_lowercase().as_str() {
        "n" | "new" | "new game" => Ok(false),
        "c" | "continue" => Ok(true),
        _ => Err("please answer new or continue".into()),
    };
    while ask(
        console,
        "New game, or continue a saved one? (new, continue)",
        "new",
        wants_saved,
    )? {
        while let Some(path) = ask_path(console, "Which file holds the game?")? {
            match save::read(&path) {
                Ok(sitting) => return Ok(Some(Loaded { sitting, path })),
                Err(error) => console.say(format_args!("Sorry, I {}.", text::describe(&error)))?,
            }
        }
    }
    Ok(None)
}

pub fn ask_for_players(console: &mut Console, options: &Options) -> Result<Players, Stop> {
    let is_one = |answer: &str| match answer.to_ascii_lowercase().as_str() {
        "1" | "one" => Ok(true),
        "2" | "two" => Ok(false),
        _ => Err("please answer 1 to play the computer, or 2 to play each other".into()),
    };
    let alone = options.wants_computer()
        || (options.names.len() < 2 && ask(console, "One player or two?", "2", is_one)?);
    let mut name = |index: usize, question: &str, taken: Option<&Name>| {
        let parse = |answer: &str| taken.into_iter().try_fold(answer.parse()?, Name::unlike);
        let given = options
            .names
            .get(index)
            .and_then(|name| parse(&name.to_string()).ok());
        let default = [index + 1, 2 - index].map(|number| format!("Player {number}"));
        let default = &default[usize::from(parse(&default[0]).is_err())];
        given.map_or_else(|| ask(console, question, default, parse), Ok)
    };

    let (black, red) = if alone {
        let person = Player::person(name(0, "What is your name?", Some(&Name::computer()))?);
        console.say(format_args!("Welcome, {}!", person.name))?;
        let computer = Player::computer(
            options
                .computer
                .map_or_else(|| ask_for_level(console), Ok)?,
        );
        if options.computer_first {
            (computer, person)
        } else {
            (person, computer)
        }
    } else {
        let first = name(0, "First player, what is your name?", None)?;
        let second = name(1, "Second player, what is your name?", Some(&first))?;
        console.say(format_args!("Welcome, {first} and {second}!"))?;
        (Player::person(first), Player::person(second))
    };
    Ok(Players {
        black,
        red,
        draws: 0,
    })
}

fn ask_for_level(console: &mut Console) -> Result<Level, Stop> {
    ask(
        console,
        "Computer's level? (easy, medium, hard, perfect)",
        "medium",
        |answer| {
            Level::from_str(answer, true)
                .map_err(|_| "the levels are easy, medium, hard and perfect".into())
        },
    )
}

pub fn ask_for_size(console: &mut Console, options: &Options, last: Size) -> Result<Size, Stop> {
    options.size.map_or_else(
        || {
            ask(
                console,
                "Board size, in rows and columns?",
                &last.to_string(),
                str::parse,
            )
        },
        Ok,
    )
}

/// People get a new game each time, and scripts get the same one.
pub fn default_seed() -> u64 {
    let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    if interactive {
        RandomState::new().hash_one(()) % 1_000_000_000
    } else {
        0
    }
}
