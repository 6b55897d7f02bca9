//! From a mistake to the place to change. It comes after the mark is fixed, and changes none.
//!
//! The search is in `search.py`, beside the syntax tree. This hands it the cases, and gets back places.

mod goals;

use std::cmp::Reverse;
use std::io;

use super::judge::cause::Cause;
use super::judge::games::Played;
use super::judge::judgement::Judgement;
use super::judge::mistake::{Location, Mistake};
use super::run::outcome::FailureKind::{Died, TimedOut};
use super::run::session::Session;

/// No more than this many mistakes are looked into.
const MOST_MISTAKES: usize = 12;

/// Gives each mistake its location, and makes one of those that the same edits mend.
pub fn mistakes(session: &mut Session, known: &mut Judgement, played: &Played) -> io::Result<()> {
    let mistakes = &mut known.mistakes;
    let rank = |mistake: &Mistake| (mistake.function.is_none(), Reverse(mistake.cost(None)));
    mistakes.sort_by_key(|mistake| (!is_worth_it(mistake), rank(mistake)));
    let count = mistakes.partition_point(is_worth_it).min(MOST_MISTAKES);
    if count == 0 || !known.unfinished.is_empty() {
        return Ok(());
    }
    let of_calls = mistakes.iter().flat_map(|mistake| &mistake.stand_ins);
    session.stand_ins = played.stand_ins.iter().chain(of_calls).cloned().collect();
    let replies = session.search(goals::request(mistakes, count, played), count)?;
    let mut is_kept = vec![true; mistakes.len()];
    for (index, reply) in replies.into_iter().enumerate() {
        let reply = serde_json::from_value::<(Location, Vec<usize>)>(reply.returned.value);
        let Ok((location, also_mended)) = reply else {
            continue;
        };
        let mut has_one_name = mistakes[index].cause != Cause::Unexplained;
        for other in (index + 1..count).filter(|other| also_mended.contains(other)) {
            let (first, rest) = mistakes.split_at_mut(other);
            first[index].take_losses_of(&rest[0]);
            has_one_name &= rest[0].cause == first[index].cause;
            is_kept[other] = false;
        }
        if matches!(location, Location::Mended(_)) && !has_one_name {
            mistakes[index].cause = Cause::OneLine;
        }
        mistakes[index].location = Some(location);
    }
    mistakes.retain(|_| is_kept.remove(0));
    Ok(())
}

fn is_worth_it(mistake: &Mistake) -> bool {
    let can_run = (mistake.failure()).is_none_or(|seen| !matches!(seen.kind, TimedOut | Died));
    let cases = (mistake.function).map_or(mistake.games.len(), |_| mistake.calls.len());
    can_run && mistake.cause != Cause::Stub && cases > 0
}
