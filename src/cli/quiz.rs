//! Putting one puzzle to a person, for `puzzles` and for `retry` in `play`.

use super::questions::{ask_until, cannot_drop, is_quit_or_q, think};
use crate::coach::mistakes::Mistake;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::game::Game;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::terminal;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Solved,
    /// After a wrong column, or a hint that gave one away.
    Helped,
    Shown,
    Quit,
}

enum Typed {
    Column(usize),
    Hint,
    End(Finish),
}

pub struct Quiz<'a> {
    pub narrator: Narrator<'a>,
    pub oracle: Oracle,
}

impl Quiz<'_> {
    /// Asks until the puzzle is played out, or the player gives up. It may be that of a `mistake`.
    pub fn pose(
        &mut self,
        console: &mut Console,
        title: &str,
        first: &Puzzle,
        mistake: Option<&Mistake>,
    ) -> Result<Finish, Stop> {
        let (narrator, oracle) = (self.narrator, &mut self.oracle);
        let played =
            mistake.map(|mistake| format!(" In the game, column {} was played.", mistake.column));
        console.say(narrator.look.draw(&first.game))?;
        console.say(format!(
            "{title}. {}{}",
            narrator.task(first),
            played.unwrap_or_default()
        ))?;
        let (mover, last) = (narrator.mover(&first.game), first.game.board().columns());
        let prompt = format!("{mover}, which column? (1-{last}, hint, Enter shows it, quit) ");
        let (mut puzzle, mut finish) = (first.clone(), Finish::Solved);
        let mut hints = narrator.hints(first);
        let column = loop {
            oracle.refill();
            match ask_until(console, &prompt, |answer| read(answer, &puzzle.game))? {
                Typed::Column(column) if puzzle.answers.contains(&column) => {
                    let Some((defence, rest)) = puzzle.defend(column, oracle) else {
                        break column;
                    };
                    let (rival, moves) = (narrator.name(rest.game.turn().other()), rest.length());
                    console.say(narrator.look.draw(&rest.game))?;
                    console.say(format!(
                        "Right, and {rival} answers in column {defence}. Now win in {moves}."
                    ))?;
                    (hints, puzzle) = (narrator.hints(&rest), rest);
                }
                Typed::Column(column) => {
                    finish = Finish::Helped;
                    let why = think(console, || narrator.refute(&puzzle, column, oracle))?;
                    console.say(why)?;
                }
                Typed::Hint if hints.len() > 1 => console.say(hints.remove(0))?,
                Typed::Hint => {
                    finish = Finish::Helped;
                    console.say(&hints[0])?;
                }
                Typed::End(Finish::Shown) => {
                    let lesson = mistake.map(|mistake| narrator.lesson_on_board(mistake).concat());
                    console.say(lesson.unwrap_or_else(|| narrator.solution(&puzzle)))?;
                    return Ok(Finish::Shown);
                }
                Typed::End(finish) => return Ok(finish),
            }
        };
        let praise = think(console, || narrator.praise(&puzzle, column, oracle))?;
        console.say(narrator.look.draw(&puzzle.game.after(column)))?;
        console.say(praise)?;
        Ok(finish)
    }
}

/// Waits for a person at a terminal, as the next board would push the answer off the screen.
pub fn wants_next(console: &mut Console) -> Result<bool, Stop> {
    let question = "Next? (Enter goes on, quit stops) ";
    Ok(!terminal::is_interactive() || !is_quit_or_q(&console.ask(question)?))
}

fn read(answer: &str, game: &Game) -> Result<Typed, String> {
    if let Some(column) = parse_number(answer) {
        return cannot_drop(game, column).map_or(Ok(Typed::Column(column)), Err);
    }
    let last = game.board().columns();
    match answer.to_lowercase().as_str() {
        "" => Ok(Typed::End(Finish::Shown)),
        "h" | "hint" => Ok(Typed::Hint),
        word if is_quit_or_q(word) => Ok(Typed::End(Finish::Quit)),
        _ => Err(format!(
            "please type a column from 1 to {last}, hint, Enter or quit"
        )),
    }
}
