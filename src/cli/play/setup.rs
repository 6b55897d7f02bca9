//! The questions before a game. One that a flag has answered is not asked.

use super::options::Options;
use crate::cli::questions::{ask, parse_level, refuse};
use crate::game::level::Level;
use crate::game::players::{Name, Player, Players};
use crate::game::size::Size;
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
    let [black, red] = if alone {
        person_and_computer(console, options)?
    } else {
        two_people(console, &options.names)?
    };
    Ok(Players {
        black,
        red,
        draws: 0,
    })
}

fn person_and_computer(console: &mut Console, options: &Options) -> Result<[Player; 2], Stop> {
    let accept = |name: Name| name.unlike(&Name::computer());
    let parse = |answer: &str| accept(answer.parse()?);
    let name = match options.names.first().cloned().map(accept) {
        Some(Ok(name)) => name,
        _ => ask(console, "What is your name?", "Player 1", parse)?,
    };
    console.say(format_args!("Welcome, {name}!"))?;
    let level = match options.computer {
        Some(level) => level,
        None => ask_for_level(console)?,
    };
    let mut players = [Player::person(name), Player::computer(level)];
    if options.computer_first {
        players.reverse();
    }
    Ok(players)
}

fn two_people(console: &mut Console, given: &[Name]) -> Result<[Player; 2], Stop> {
    let question = |ordinal| format!("{ordinal} player, what is your name?");
    let first = match given.first() {
        Some(name) => name.clone(),
        None => ask(console, &question("First"), "Player 1", str::parse)?,
    };
    let second = match given.get(1) {
        Some(name) => name.clone(),
        None => ask_for_second_name(console, &question("Second"), &first)?,
    };
    console.say(format_args!("Welcome, {first} and {second}!"))?;
    Ok([first, second].map(Player::person))
}

/// A name that is taken is refused here, as `ask` would take a refused `q` for leaving.
fn ask_for_second_name(console: &mut Console, question: &str, first: &Name) -> Result<Name, Stop> {
    let usual = "Player 2".parse().and_then(|name: Name| name.unlike(first));
    let default = usual.map_or("Player 1", |_| "Player 2");
    loop {
        match ask(console, question, default, str::parse::<Name>)?.unlike(first) {
            Ok(name) => return Ok(name),
            Err(reason) => refuse(console, &reason)?,
        }
    }
}

fn ask_for_level(console: &mut Console) -> Result<Level, Stop> {
    let question = "Computer's level? (easy, casual, medium, hard, perfect)";
    ask(console, question, "medium", parse_level)
}

pub fn ask_for_size(console: &mut Console, options: &Options, last: Size) -> Result<Size, Stop> {
    let question = "Board size, in rows and columns?";
    match options.size {
        Some(size) => Ok(size),
        None => ask(console, question, &last.to_string(), str::parse),
    }
}
