//! Putting one puzzle to a person, for `puzzles` and for `retry` in `play`.

use super::questions::{ask_until, cannot_drop, is_quit_or_q, think};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::game::Game;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::terminal;

pub enum Ending {
    /// With the column, and why it is right.
    Found(usize, String),
    GaveUp,
    Quit,
}

enum Answer {
    Column(usize),
    Hint,
    Show,
    Quit,
}

pub struct Quiz<'a> {
    narrator: Narrator<'a>,
    pub oracle: Oracle,
    /// How many wrong columns were tried, and right ones given away by a hint.
    pub slips: usize,
}

impl Quiz<'_> {
    pub fn new(narrator: Narrator<'_>, oracle: Oracle) -> Quiz<'_> {
        Quiz {
            narrator,
            oracle,
            slips: 0,
        }
    }

    /// Asks until a column is right, or the player gives up.
    pub fn ask(
        &mut self,
        console: &mut Console,
        puzzle: &Puzzle,
        prompt: &str,
    ) -> Result<Ending, Stop> {
        let mut hints = self.narrator.hints(puzzle);
        loop {
            match ask_until(console, prompt, &|answer| read(answer, &puzzle.game))? {
                Answer::Column(column) => {
                    self.oracle.refill();
                    let (is_right, why) = think(console, || {
                        self.narrator.judge(puzzle, column, &mut self.oracle)
                    })?;
                    if is_right {
                        return Ok(Ending::Found(column, why));
                    }
                    self.slips += 1;
                    console.say(why)?;
                }
                Answer::Hint if hints.len() > 1 => console.say(hints.remove(0))?,
                Answer::Hint => {
                    self.slips += 1;
                    console.say(&hints[0])?;
                }
                Answer::Show => return Ok(Ending::GaveUp),
                Answer::Quit => return Ok(Ending::Quit),
            }
        }
    }
}

/// Waits for a person at a terminal, as the next board would push an answer off the screen.
pub fn wants_next(console: &mut Console, question: &str) -> Result<bool, Stop> {
    Ok(!terminal::is_interactive() || !is_quit_or_q(&console.ask(question)?))
}

fn read(answer: &str, game: &Game) -> Result<Answer, String> {
    match parse_number(answer) {
        Some(column) => cannot_drop(game, column).map_or(Ok(Answer::Column(column)), Err),
        None if answer.is_empty() => Ok(Answer::Show),
        None if ["h", "hint"].contains(&answer.to_lowercase().as_str()) => Ok(Answer::Hint),
        None if is_quit_or_q(answer) => Ok(Answer::Quit),
        None => Err(format!(
            "please type a column from 1 to {}, hint, Enter or quit",
            game.board().columns()
        )),
    }
}
