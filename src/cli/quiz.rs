//! Putting one puzzle to a person, for `puzzles` and for `retry` in `play`.

use super::questions::{ask_until, cannot_drop, is_quit_or_q, think};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::game::Game;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::terminal;

pub enum QuizEnd {
    Found {
        column: usize,
        why: String,
        /// With no wrong column before it, and no hint that gave it away.
        is_unaided: bool,
    },
    GaveUp,
    Quit,
}

enum Typed {
    Column(usize),
    Hint,
    Show,
    Quit,
}

pub struct Quiz<'a> {
    pub narrator: Narrator<'a>,
    pub oracle: Oracle,
}

impl Quiz<'_> {
    /// Asks until a column is right, or the player gives up.
    pub fn ask(
        &mut self,
        console: &mut Console,
        puzzle: &Puzzle,
        prompt: &str,
    ) -> Result<QuizEnd, Stop> {
        let mut hints = self.narrator.hints(puzzle);
        let mut is_unaided = true;
        loop {
            match ask_until(console, prompt, |answer| read(answer, &puzzle.game))? {
                Typed::Column(column) => {
                    self.oracle.refill();
                    let (is_right, why) = think(console, || {
                        self.narrator.judge(puzzle, column, &mut self.oracle)
                    })?;
                    if is_right {
                        return Ok(QuizEnd::Found {
                            column,
                            why,
                            is_unaided,
                        });
                    }
                    is_unaided = false;
                    console.say(why)?;
                }
                Typed::Hint if hints.len() > 1 => console.say(hints.remove(0))?,
                Typed::Hint => {
                    is_unaided = false;
                    console.say(&hints[0])?;
                }
                Typed::Show => return Ok(QuizEnd::GaveUp),
                Typed::Quit => return Ok(QuizEnd::Quit),
            }
        }
    }
}

/// Waits for a person at a terminal, as the next board would push an answer off the screen.
pub fn wants_next(console: &mut Console, question: &str) -> Result<bool, Stop> {
    Ok(!terminal::is_interactive() || !is_quit_or_q(&console.ask(question)?))
}

fn read(answer: &str, game: &Game) -> Result<Typed, String> {
    if let Some(column) = parse_number(answer) {
        return cannot_drop(game, column).map_or(Ok(Typed::Column(column)), Err);
    }
    let last = game.board().columns();
    match answer.to_lowercase().as_str() {
        "" => Ok(Typed::Show),
        "h" | "hint" => Ok(Typed::Hint),
        word if is_quit_or_q(word) => Ok(Typed::Quit),
        _ => Err(format!(
            "please type a column from 1 to {last}, hint, Enter or quit"
        )),
    }
}
