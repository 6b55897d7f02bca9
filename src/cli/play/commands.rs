//! What a person can type at a move, and after a game.

use std::path::PathBuf;

use crate::cli::questions::{parse_level, parse_path, yes_or_no};
use crate::game::level::Level;
use crate::system::console::parse_number;

pub const HELP: &str = "\
Get four of your discs in a row: across, down or diagonally.
  a number         drop a disc in that column
  h, hint          suggest a column, and say why
  review           give each column's verdict, and your mistakes so far
  u, undo          take back your last move
  s, save [NAME]   save the game and leave
  q, quit, exit    leave without saving
  help             show this list
After a game:
  review           see how it was won, and what went wrong
  retry            try each mistake again, with hint; nothing is recorded
  undo             take back the ending
  swap             let the other player start, as black, from the next game on
  level NAME       change the computer: easy, casual, medium, hard or perfect";

pub enum Request {
    Drop(usize),
    Hint,
    Help,
    Undo,
    Save(Option<PathBuf>),
    Review,
    Retry,
    Swap,
    SetLevel(Level),
    PlayAgain,
    Leave,
}

impl Request {
    pub fn at_move(answer: &str, columns: usize) -> Result<Request, String> {
        match (answer.to_ascii_lowercase().as_str(), parse_number(answer)) {
            (_, Some(column)) => Ok(Request::Drop(column)),
            ("h" | "hint", _) => Ok(Request::Hint),
            _ if ["retry", "swap", "level"].contains(&first_word(answer).0.as_str()) => {
                Err("that has to wait until the game is over".into())
            }
            _ => Request::any_time(
                answer,
                &format!("please type a column from 1 to {columns}, or help"),
            ),
        }
    }

    pub fn after_game(answer: &str) -> Result<Request, String> {
        match (yes_or_no(answer), first_word(answer)) {
            (Ok(true), _) => Ok(Request::PlayAgain),
            (Ok(false), _) => Ok(Request::Leave),
            (_, (word, "")) if word == "retry" => Ok(Request::Retry),
            (_, (word, "")) if word == "swap" => Ok(Request::Swap),
            (_, (word, "")) if word == "level" => {
                Err("to change the computer, add its new level, as in level hard".into())
            }
            (_, (word, name)) if word == "level" => parse_level(name).map(Request::SetLevel),
            _ => Request::any_time(answer, "please answer yes or no, or help for the rest"),
        }
    }

    fn any_time(answer: &str, refusal: &str) -> Result<Request, String> {
        let (word, rest) = first_word(answer);
        match (word.as_str(), rest) {
            ("help" | "?", "") => Ok(Request::Help),
            ("review", "") => Ok(Request::Review),
            ("u" | "undo", "") => Ok(Request::Undo),
            ("s" | "save", name) => parse_path(name).map(Request::Save),
            _ => Err(refusal.into()),
        }
    }
}

/// The first word in small letters, and the rest as it was typed.
fn first_word(answer: &str) -> (String, &str) {
    let (word, rest) = answer
        .split_once(char::is_whitespace)
        .unwrap_or((answer, ""));
    (word.to_ascii_lowercase(), rest.trim())
}
