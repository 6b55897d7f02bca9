//! What a person can type at a move, and after a game.

use std::path::PathBuf;

use crate::cli::questions::parse_path;
use crate::game::level::Level;
use crate::system::console::parse_number;

pub const HELP: &str = "\
Get four of your discs in a row: across, down or diagonally.
  a number         drop a disc in that column
  h, hint          suggest a column, and say why
  review           give each column's verdict, and your mistakes so far
  step             go through the game, one move at a time
  u, undo          take back your last move
  s, save [NAME]   save the game and leave
  q, quit, exit    leave without saving
  help             show this list
After a game:
  review           see how it was won, and what went wrong
  step             see each move, with every column's verdict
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
    Step,
    Swap,
    SetLevel(Level),
    PlayAgain,
    Leave,
}

impl Request {
    pub fn at_move(answer: &str, columns: usize) -> Result<Request, String> {
        if let Some(column) = parse_number(answer) {
            return Ok(Request::Drop(column));
        }
        let (word, rest) = first_word(answer);
        match (word.as_str(), rest) {
            ("h" | "hint", "") => Ok(Request::Hint),
            ("retry" | "swap" | "level", _) => {
                Err("that has to wait until the game is over".into())
            }
            _ => Request::at_any_time(&word, rest)?
                .ok_or(format!("please type a column from 1 to {columns}, or help")),
        }
    }

    pub fn after_game(answer: &str) -> Result<Request, String> {
        let (word, rest) = first_word(answer);
        match (word.as_str(), rest) {
            ("y" | "yes", "") => Ok(Request::PlayAgain),
            ("n" | "no", "") => Ok(Request::Leave),
            ("retry", "") => Ok(Request::Retry),
            ("swap", "") => Ok(Request::Swap),
            ("level", "") => {
                Err("to change the computer, add its new level, as in level hard".into())
            }
            ("level", name) => name.to_owned().try_into().map(Request::SetLevel),
            _ => Request::at_any_time(&word, rest)?
                .ok_or("please answer yes or no, or help for the rest".into()),
        }
    }

    fn at_any_time(word: &str, rest: &str) -> Result<Option<Request>, String> {
        Ok(match (word, rest) {
            ("help" | "?", "") => Some(Request::Help),
            ("review", "") => Some(Request::Review),
            ("step", "") => Some(Request::Step),
            ("u" | "undo", "") => Some(Request::Undo),
            ("s" | "save", name) => Some(Request::Save(parse_path(name)?)),
            _ => None,
        })
    }
}

/// The first word in small letters, and the rest as it was typed.
fn first_word(answer: &str) -> (String, &str) {
    let (word, rest) = answer
        .split_once(char::is_whitespace)
        .unwrap_or((answer, ""));
    (word.to_ascii_lowercase(), rest.trim())
}
