//! What a person can type at a move, and after a game.

use std::path::PathBuf;

use super::questions::{parse_path, yes_or_no};
use crate::system::console::parse_number;

pub const HELP: &str = "\
Get four of your discs in a row: across, down or diagonally.
  a number         drop a disc in that column
  h, hint          suggest a column
  u, undo          take back your last move
  s, save [NAME]   save the game and leave
  q, quit, exit    leave without saving
After a game, review says what went wrong, and undo takes back the ending.";

pub enum Command {
    Drop(usize),
    Hint,
    Help,
    Undo,
    Save(Option<PathBuf>),
    Review,
    PlayAgain,
    Leave,
}

impl Command {
    pub fn at_move(answer: &str, columns: usize) -> Result<Command, String> {
        match (answer.to_ascii_lowercase().as_str(), parse_number(answer)) {
            (_, Some(column)) => Ok(Command::Drop(column)),
            ("h" | "hint", _) => Ok(Command::Hint),
            ("help" | "?", _) => Ok(Command::Help),
            _ => Command::any_time(
                answer,
                &format!("please type a column from 1 to {columns}, or help"),
            ),
        }
    }

    pub fn after_game(answer: &str) -> Result<Command, String> {
        match yes_or_no(answer) {
            Ok(true) => Ok(Command::PlayAgain),
            Ok(false) => Ok(Command::Leave),
            _ if answer.eq_ignore_ascii_case("review") => Ok(Command::Review),
            _ => Command::any_time(answer, "please answer yes, no, review, undo or save"),
        }
    }

    fn any_time(answer: &str, refusal: &str) -> Result<Command, String> {
        let (word, rest) = answer
            .split_once(char::is_whitespace)
            .unwrap_or((answer, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("u" | "undo", "") => Ok(Command::Undo),
            ("s" | "save", name) => parse_path(name).map(Command::Save),
            _ => Err(refusal.into()),
        }
    }
}
