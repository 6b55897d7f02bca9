//! A second try at each mistake of a finished game. Nothing here can change the sitting.

use crate::cli::questions::{ask_until, cannot_drop, is_quit_or_q, think};
use crate::coach::mistakes::Mistake;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::review::Review;
use crate::game::Game;
use crate::system::console::{Console, Stop, parse_number};
use crate::system::terminal;

enum SecondTry {
    Column(usize),
    Show,
    GoBack,
}

pub fn run(console: &mut Console, game: &Game, narrator: Narrator) -> Result<(), Stop> {
    let oracle = &mut Oracle::for_reply(game);
    let review = think(console, || Review::new(game, narrator, oracle))?;
    if review.mistakes.is_empty() {
        return Ok(console.say(format!("There is nothing to retry. {}", review.all_clear()))?);
    }
    for (place, mistake) in (1..).zip(&review.mistakes) {
        let (game, count) = (&mistake.before, review.mistakes.len());
        console.say(narrator.theme.draw(game))?;
        console.say(format!(
            "Mistake {place} of {count}. {}",
            narrator.challenge(mistake)
        ))?;
        match solve(console, mistake, narrator, oracle)? {
            SecondTry::GoBack => return Ok(()),
            // The next board would push the answer off the screen.
            SecondTry::Show if place < count && terminal::is_interactive() => {
                if is_quit_or_q(&console.ask("Next mistake? (Enter goes on, quit goes back) ")?) {
                    return Ok(());
                }
            }
            SecondTry::Show | SecondTry::Column(_) => {}
        }
    }
    Ok(console.say("That was the last mistake.")?)
}

/// Asks until a column holds, or the player gives up. Returns that last answer.
fn solve(
    console: &mut Console,
    mistake: &Mistake,
    narrator: Narrator,
    oracle: &mut Oracle,
) -> Result<SecondTry, Stop> {
    loop {
        let answer = ask(console, mistake, narrator)?;
        match answer {
            SecondTry::Column(column) => {
                oracle.refill();
                let (mends, why) = think(console, || narrator.second_try(mistake, column, oracle))?;
                console.say(why)?;
                if !mends {
                    continue;
                }
            }
            SecondTry::Show => console.say(narrator.lesson(mistake))?,
            SecondTry::GoBack => {}
        }
        return Ok(answer);
    }
}

fn ask(console: &mut Console, mistake: &Mistake, narrator: Narrator) -> Result<SecondTry, Stop> {
    let (game, last) = (&mistake.before, mistake.before.board().columns());
    let mover = narrator.mover(game);
    let prompt = format!("{mover}, a better column? (1-{last}, Enter shows it, quit goes back) ");
    ask_until(console, &prompt, &|answer| match parse_number(answer) {
        Some(column) => cannot_drop(game, column).map_or(Ok(SecondTry::Column(column)), Err),
        None if answer.is_empty() => Ok(SecondTry::Show),
        None if is_quit_or_q(answer) => Ok(SecondTry::GoBack),
        None => Err(format!(
            "please type a column from 1 to {last}, Enter or quit"
        )),
    })
}
