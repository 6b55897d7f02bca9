//! The questions before a game. One that a flag has answered is not asked.

use super::options::Options;
use crate::cli::questions::{ask, parse_name, refuse};
use crate::game::players::{Name, Player, Players};
use crate::solver::Size;
use crate::system::console::{Console, Stop};

pub fn ask_for_players(console: &mut Console, options: &Options) -> Result<Players, Stop> {
    let is_one = |answer: &str| match answer.to_ascii_lowercase().as_str() {
        "1" | "one" | "computer" => Ok(true),
        "2" | "two" => Ok(false),
        _ => Err("please answer 1 to play the computer, or 2 to play each other".into()),
    };
    let question = "One player or two? (1 plays the computer)";
    let alone = options.wants_computer()
        || (options.names.len() < 2 && ask(console, question, "2", is_one)?);
    if alone {
        person_and_computer(console, options)
    } else {
        two_people(console, &options.names)
    }
}

fn person_and_computer(console: &mut Console, options: &Options) -> Result<Players, Stop> {
    let name = match options.names.first() {
        Some(name) if !name.is_like(&Name::computer()) => name.clone(),
        _ => ask_for_name_unlike(console, "What is your name?", "Player 1", &Name::computer())?,
    };
    console.say(format_args!("Welcome, {name}!"))?;
    let question = "Computer's level? (easy, casual, medium, hard, perfect)";
    let level = match options.computer {
        Some(level) => level,
        None => ask(console, question, "medium", |name| {
            name.to_owned().try_into()
        })?,
    };
    let (person, computer) = (Player::person(name), Player::computer(level));
    Ok(if options.computer_first {
        Players::new(computer, person)
    } else {
        Players::new(person, computer)
    })
}

fn two_people(console: &mut Console, given: &[Name]) -> Result<Players, Stop> {
    let question = |ordinal| format!("{ordinal} player, what is your name?");
    let first = match given.first() {
        Some(name) => name.clone(),
        None => ask(console, &question("First"), "Player 1", parse_name)?,
    };
    let is_taken = first.to_string().eq_ignore_ascii_case("Player 2");
    let default = if is_taken { "Player 1" } else { "Player 2" };
    let second = match given.get(1) {
        Some(name) => name.clone(),
        None => ask_for_name_unlike(console, &question("Second"), default, &first)?,
    };
    console.say(format_args!("Welcome, {first} and {second}!"))?;
    Ok(Players::new(Player::person(first), Player::person(second)))
}

/// A name that is taken is refused here, as `ask` would take a refused `q` for leaving.
fn ask_for_name_unlike(
    console: &mut Console,
    question: &str,
    default: &str,
    taken: &Name,
) -> Result<Name, Stop> {
    loop {
        let name = ask(console, question, default, parse_name)?;
        match name.require_unlike(taken) {
            Ok(()) => return Ok(name),
            Err(reason) => refuse(console, reason)?,
        }
    }
}

pub fn ask_for_size(console: &mut Console, options: &Options, last: Size) -> Result<Size, Stop> {
    let question = "Board size, in rows and columns?";
    match options.size {
        Some(size) => Ok(size),
        None => ask(console, question, &last.to_string(), str::parse),
    }
}
