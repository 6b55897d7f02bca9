//! A second try at each mistake of a finished game. Nothing here can change the sitting.

use crate::cli::quiz::{Finish, Quiz, wants_next};
use crate::coach::oracle::Oracle;
use crate::coach::review::Review;
use crate::system::console::{Console, Stop};

pub fn run(console: &mut Console, review: &Review, oracle: Oracle) -> Result<(), Stop> {
    let (narrator, count) = (review.narrator, review.mistakes.len());
    let mut quiz = Quiz { narrator, oracle };
    for (place, mistake) in (1..).zip(&review.mistakes) {
        let title = format!("Mistake {place} of {count}, at move {}", mistake.number());
        match quiz.pose(console, &title, &mistake.puzzle, Some(mistake))? {
            Finish::Quit => return Ok(()),
            Finish::Shown if place < count && !wants_next(console)? => return Ok(()),
            _ => {}
        }
    }
    Ok(console.say(match count {
        0 => "There is nothing to retry, as the review finds no mistake.",
        _ => "That was the last mistake.",
    })?)
}
