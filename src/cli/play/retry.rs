//! A second try at each mistake of a finished game. Nothing here can change the sitting.

use crate::cli::questions::think;
use crate::cli::quiz::{Quiz, QuizEnd, wants_next};
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::review::Review;
use crate::game::Game;
use crate::system::console::{Console, Stop};

pub fn run(console: &mut Console, game: &Game, narrator: Narrator) -> Result<(), Stop> {
    let oracle = Oracle::for_reply(game);
    let mut quiz = Quiz { narrator, oracle };
    let review = think(console, || Review::new(game, narrator, &mut quiz.oracle))?;
    if review.mistakes.is_empty() {
        return Ok(console.say(format!("There is nothing to retry. {}", review.all_clear()))?);
    }
    let count = review.mistakes.len();
    for (place, mistake) in (1..).zip(&review.mistakes) {
        console.say(narrator.look.draw(&mistake.before))?;
        let help = if place == 1 {
            " Type hint for help."
        } else {
            ""
        };
        console.say(format!(
            "Mistake {place} of {count}. {}{help}",
            narrator.challenge(mistake)
        ))?;
        let prompt = format!(
            "{}, a better column? (1-{}, Enter shows it, quit goes back) ",
            narrator.mover(&mistake.before),
            game.board().columns()
        );
        match quiz.ask(console, &Puzzle::of_mistake(mistake), &prompt)? {
            QuizEnd::Found { why, .. } => console.say(why)?,
            QuizEnd::GaveUp => {
                console.say(narrator.lesson(mistake))?;
                if place < count
                    && !wants_next(console, "Next mistake? (Enter goes on, quit goes back) ")?
                {
                    return Ok(());
                }
            }
            QuizEnd::Quit => return Ok(()),
        }
    }
    Ok(console.say("That was the last mistake.")?)
}
