//! Going through a game one position at a time, for `analyze --step` and for `step` in `play`.

use super::questions::{is_quit_or_q, refuse, think};
use crate::coach::mistakes::Mistake;
use crate::coach::oracle::Oracle;
use crate::coach::review::Review;
use crate::system::console::{Console, Stop, parse_number};

pub fn run(console: &mut Console, review: &Review, oracle: &mut Oracle) -> Result<(), Stop> {
    let (last, mut moves) = (review.game.moves().len(), 0);
    loop {
        oracle.refill();
        let position = think(console, || review.position(moves, oracle))?;
        console.say(position)?;
        let prompt =
            format!("{moves} of {last} (Enter goes on, b back, a number, m next mistake, quit) ");
        moves = loop {
            let answer = console.ask(&prompt)?.to_lowercase();
            if is_quit_or_q(&answer) {
                return Ok(());
            }
            match destination(&answer, moves, review) {
                Ok(next) => break next,
                Err(reason) => refuse(console, reason)?,
            }
        };
    }
}

fn destination(answer: &str, moves: usize, review: &Review) -> Result<usize, String> {
    let (last, mistakes) = (review.game.moves().len(), review.mistakes.iter());
    let later = mistakes
        .map(Mistake::number)
        .filter(|&number| number > moves);
    match answer {
        "" if moves == last => Err("that was the last move".into()),
        "" => Ok(moves + 1),
        "b" => moves.checked_sub(1).ok_or("this is the start".into()),
        "m" => later.min().ok_or("there is no later mistake".into()),
        _ => (parse_number(answer).filter(|&number| number <= last)).ok_or(format!(
            "please type Enter, b, m, quit or a move from 0 to {last}"
        )),
    }
}
