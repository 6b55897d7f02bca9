//! From a function's wrong answers to their price, and to the slips that explain them.
//!
//! The price is that of the cheapest slips that between them may spoil every wrong case. It depends
//! only on which cases are wrong, and leaving one out can only lower it. The name is decided apart,
//! and asks for more: that the slips give the very answers that the function gave.

use std::collections::BTreeSet;

use super::catalogue::{self, Slip};
use super::cause::Cause;
use crate::board::Outcome::Winner;
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::calls;
use crate::grading::cases::geometry::Way;
use crate::grading::cases::tags::Tags;
use crate::grading::distinct::distinct;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::system::english::listed;

/// What came of a case. It has no answer if it was stopped or not run.
pub struct Reply {
    pub tags: Tags,
    pub right: Answer,
    pub answer: Option<Answer>,
}

/// A cause, what the function does, and the wrong cases that show that, the best evidence first.
pub struct Explained(pub Cause, pub Vec<String>, pub Vec<usize>);

/// What it costs an item to be wrong on these of the function's cases, and right on the others.
pub fn price(function: Function, item: Item, wrong: &[usize]) -> Points {
    let (cases, all) = (calls::of(function), item.handout_points());
    let wrong: BTreeSet<_> = wrong.iter().collect();
    let (mut wrong_tags, mut right_answers) = (BTreeSet::new(), Vec::new());
    // How many of the games that go on are let go on, and how many are not.
    let mut going_on = [0, 0];
    for (index, case) in (0..).zip(cases).filter(|(_, case)| case.item == item) {
        let (is_wrong, tags) = (wrong.contains(&index), case.tags());
        let is_guard = tags.intersects(Tags::OFF_BOARD | Tags::EMPTY_CELL);
        if is_wrong {
            wrong_tags.insert(tags);
        } else if function != Function::CheckDisc || !is_guard {
            right_answers.push(case.right);
        }
        going_on[usize::from(is_wrong)] += usize::from(case.right == Answer::Nothing);
    }
    // A stub that always says `False` is right wherever that is due. So an item earns nothing
    // until two different answers are right.
    if right_answers.iter().all(|&own| own == right_answers[0]) {
        return all;
    }
    let slips: Vec<_> = catalogue::of(function).iter().collect();
    let spoilers = |tags| set_of(&slips, |slip| slip.may_spoil(tags));
    let sets = wrong_tags.into_iter().map(spoilers).collect();
    let price = cheapest(&slips, sets).map_or(all, |(price, _)| price.min(all));
    // No game can be played with a function that ends nearly every one.
    if function == Function::IsGameOver && going_on[1] > 3 * going_on[0] {
        return price.max(all.share(1, 2));
    }
    price
}

/// The slips that the replies show: they have their signs, and nothing that was said rules them out.
pub fn shown(function: Function, replies: &[Reply]) -> Vec<&'static Slip> {
    let is_shown = |slip: &&Slip| {
        let mut signs = replies.iter().filter(|reply| reply.is_sign_of(slip));
        let has_answer = |reply: &Reply| reply.answer.is_some_and(|said| said != Answer::Nonsense);
        let is_ruled_out = signs
            .clone()
            .any(|sign| has_answer(sign) && !sign.fits(slip));
        signs.any(|reply| reply.fits(slip)) && !(slip.shows_in_each && is_ruled_out)
    };
    let is_named = |slip: &&Slip| slip.cause != Cause::Unexplained;
    let named = catalogue::of(function).iter().filter(is_named);
    named.filter(is_shown).collect()
}

/// The `wrong` cases by their causes, if some of the `shown` slips give every one of their answers.
pub fn explain(shown: &[&Slip], replies: &[Reply], wrong: &[usize]) -> Option<Vec<Explained>> {
    let fitting = |&index: &usize| set_of(shown, |slip| replies[index].fits(slip));
    let (_, mut chosen) = cheapest(shown, wrong.iter().map(fitting).collect())?;
    chosen.sort_by_key(|slip| slip.cause);
    // A case goes to the first slip whose sign it is, or else to the first that fits.
    let rank = |at: usize, slip: &Slip| (!replies[at].fits(slip), !replies[at].is_sign_of(slip));
    let slip_of = |index| chosen.iter().min_by_key(|slip| rank(index, slip));
    let mut explained = Vec::new();
    for slips in chosen.chunk_by(|a, b| a.cause == b.cause) {
        let (cause, mut cases) = (slips[0].cause, wrong.to_vec());
        cases.retain(|&index| slip_of(index).is_some_and(|slip| slip.cause == cause));
        cases.sort_by_key(|&index| rank(index, slips[0]));
        let ways = slips.iter().flat_map(|slip| slip.way).map(Way::noun);
        let claim = match cause {
            Cause::MissingDirection => format!("never finds {}", listed(&distinct(ways), "or")),
            _ => slips[0].claim.clone(),
        };
        explained.extend((!cases.is_empty()).then_some(Explained(cause, vec![claim], cases)));
    }
    Some(explained)
}

impl Reply {
    pub fn new(tags: Tags, right: Answer, answer: Option<Answer>) -> Reply {
        Reply {
            tags,
            right,
            answer,
        }
    }

    /// What the function does, if this is wrong and no cause is known.
    pub fn claim(&self, function: Function) -> String {
        let goes = |way: &Way| self.tags.contains(Tags::way(*way));
        let due = match (self.right, Way::ALL.into_iter().find(goes)) {
            (Answer::Landed(6), _) => return "goes wrong on an empty column".into(),
            (Answer::Landed(_), _) => return "goes wrong on a column that holds discs".into(),
            (Answer::Full, _) => return "goes wrong on a full column".into(),
            (Answer::Nothing, _) if function == Function::IsGameOver => "None in an open game",
            (Answer::Nothing, _) => return "goes wrong off the board".into(),
            (Answer::Over(Winner(color)), _) => &format!("'{color}' when {color} has won"),
            (Answer::Over(_), _) => "'draw' for a full board with no line",
            (_, Some(way)) => &format!("True for {}", way.noun()),
            _ if self.tags.contains(Tags::EMPTY_CELL) => "False for an empty cell",
            _ => "False for a disc that is in no line",
        };
        format!("does not return {due}")
    }

    pub fn fits(&self, slip: &Slip) -> bool {
        let is_given = |answer| answer != self.right && slip.may_give(answer, self.tags);
        slip.may_spoil(self.tags) && self.answer.is_some_and(is_given)
    }

    fn is_sign_of(&self, slip: &Slip) -> bool {
        self.tags.contains(slip.sign) && slip.may_spoil(self.tags)
    }
}

/// Some of a list of slips, with a bit for each.
type SlipSet = u128;

fn set_of(slips: &[&Slip], test: impl Fn(&Slip) -> bool) -> SlipSet {
    let bit = |(index, slip): (usize, &&Slip)| SlipSet::from(test(slip)) << index;
    slips.iter().enumerate().map(bit).sum()
}

/// The cheapest slips that include one from each set, and their price.
fn cheapest<'a>(slips: &[&'a Slip], mut sets: Vec<SlipSet>) -> Option<(Points, Vec<&'a Slip>)> {
    // The cases that few slips spoil come first, which keeps the search narrow.
    sets.sort_by_key(|&set| (set.count_ones(), set));
    sets.dedup();
    let mut best: Option<(Points, Vec<&Slip>)> = None;
    let mut open = vec![(Points::ZERO, Vec::<&Slip>::new(), 0)];
    while let Some((spent, chosen, as_set)) = open.pop() {
        if best.as_ref().is_some_and(|(least, _)| *least <= spent) {
            continue;
        }
        let Some(uncovered) = sets.iter().find(|&set| set & as_set == 0) else {
            best = Some((spent, chosen));
            continue;
        };
        let has = |index| uncovered >> index & 1 == 1;
        for (index, &slip) in slips.iter().enumerate().rev() {
            if let Some(price) = price_beside(&chosen, slip).filter(|_| has(index)) {
                let longer = [&chosen[..], &[slip]].concat();
                open.push((spent + price, longer, as_set | 1 << index));
            }
        }
    }
    best
}

/// None if it cannot count beside the `chosen`.
fn price_beside(chosen: &[&Slip], slip: &Slip) -> Option<Points> {
    let mut price = slip.price;
    for other in chosen {
        if other.kind == slip.kind && !slip.kind.is_empty() {
            price = (slip.way? != other.way?).then_some(Points::ZERO)?;
        }
    }
    Some(price)
}
