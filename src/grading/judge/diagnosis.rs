//! From a function's wrong answers to their price, and to the slips that explain them.
//!
//! The price is that of the cheapest flaws that between them touch every wrong call. It depends
//! only on which calls are wrong, and leaving one out can only lower it. The name is decided apart,
//! and asks for more: that the flaws give the very answers that the function gave.

use super::finding::Cause;
use super::flaws::{Effect, Flaw, Says};
use super::sight::{Behaviour, Sight};
use crate::grading::cases::call::{Answer, Function};
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::system::sort::sort_by_key;

/// What came of a call, as far as naming goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    Answer(Answer),
    Exception,
    Unknown,
}

/// Flaws of one cause, and the wrong calls that they explain. The best evidence comes first.
pub struct Slip {
    pub flaws: Vec<Flaw>,
    pub calls: Vec<usize>,
}

/// What it costs an item to be wrong on these of its calls, and right on the others.
pub fn price(function: Function, item: Item, wrong: &[&Sight], right: &[&Sight]) -> Points {
    // A stub is right about one answer, too.
    let is_telling = |it: &&&Sight| {
        function != Function::CheckDisc
            || matches!(it.behaviour, Behaviour::Line(_) | Behaviour::NoLine)
    };
    let mut answers = right.iter().filter(is_telling).map(|sight| sight.right);
    if answers
        .next()
        .is_none_or(|first| answers.all(|it| it == first))
    {
        return item.handout_points();
    }
    let flaws = Flaw::all(function);
    let touches = |flaw: Flaw, sight: &Sight| match flaw.effect(sight) {
        Some(Effect::Always(Says::NoLine)) => sight.behaviour != Behaviour::NoLine,
        effect => effect.is_some(),
    };
    let sets = wrong
        .iter()
        .map(|sight| set_of(&flaws, &|flaw| touches(flaw, sight)));
    let cheapest = cheapest(&flaws, item, sets.collect());
    cheapest.map_or(item.handout_points(), |it| it.0.min(item.handout_points()))
}

/// The slips that give every answer of the `wrong` calls, if there are such.
pub fn slips(
    function: Function,
    sights: &[Sight],
    observed: &[Observed],
    wrong: &[usize],
) -> Option<Vec<Slip>> {
    let flaws = shown(function, sights, observed);
    let effect = |flaw, index: usize| fitting(flaw, &sights[index], observed[index]);
    let sets = wrong
        .iter()
        .map(|&index| set_of(&flaws, &|flaw| effect(flaw, index).is_some()));
    let (_, mut chosen) = cheapest(&flaws, function.items()[0], sets.collect())?;
    sort_by_key(&mut chosen, |flaw| flaw.cause() as usize);

    let is_sign =
        |flaw, index| effect(flaw, index).is_some_and(|it| !matches!(it, Effect::Possibly(_)));
    let mut slips =
        Vec::from_iter(
            chosen
                .chunk_by(|a, b| a.cause() == b.cause())
                .map(|flaws| Slip {
                    flaws: flaws.to_vec(),
                    calls: Vec::new(),
                }),
        );
    for &index in wrong {
        let owner = |test: &dyn Fn(Flaw) -> bool| {
            slips
                .iter()
                .position(|it| it.flaws.iter().any(|&flaw| test(flaw)))
        };
        let owner =
            owner(&|flaw| is_sign(flaw, index)).or(owner(&|flaw| effect(flaw, index).is_some()))?;
        slips[owner].calls.push(index);
    }
    for Slip { flaws, calls } in &mut slips {
        sort_by_key(calls, |&index| {
            (!is_sign(flaws[0], index), sights[index].size())
        });
    }
    slips.retain(|slip| !slip.calls.is_empty());
    Some(slips)
}

/// The flaws that the function shows: it has their signs, and nothing that it said rules them out.
pub fn shown(function: Function, sights: &[Sight], observed: &[Observed]) -> Vec<Flaw> {
    let is_shown = |&flaw: &Flaw| {
        let (mut signs, mut unknown) = (0, 0);
        for (sight, &observed) in sights.iter().zip(observed) {
            let is_wrong = observed != Observed::Answer(sight.right);
            match (flaw.effect(sight), fitting(flaw, sight, observed), observed) {
                (Some(Effect::Always(_)), None, Observed::Answer(_)) => return false,
                (Some(Effect::Always(_)), None, Observed::Unknown) => unknown += 1,
                (_, Some(Effect::Always(_) | Effect::Typically(_)), _) => {
                    signs += usize::from(is_wrong)
                }
                _ => {}
            }
        }
        flaw.cause() != Cause::Unexplained && signs > unknown
    };
    Flaw::all(function).into_iter().filter(is_shown).collect()
}

/// The flaw's effect on a call, if that is what came of it.
pub fn fitting(flaw: Flaw, sight: &Sight, observed: Observed) -> Option<Effect> {
    flaw.effect(sight)
        .filter(|effect| match (*effect, observed) {
            (Effect::SamePrice, _) | (_, Observed::Unknown) => false,
            (
                Effect::Always(says) | Effect::Typically(says) | Effect::Possibly(says),
                Observed::Answer(answer),
            ) => says.fits(answer, sight),
            (
                Effect::Always(says) | Effect::Typically(says) | Effect::Possibly(says),
                Observed::Exception,
            ) => says == Says::Anything,
        })
}

/// Some of a list of flaws, with a bit for each.
type FlawSet = u128;

fn set_of(flaws: &[Flaw], test: &dyn Fn(Flaw) -> bool) -> FlawSet {
    let bit = |(index, &flaw)| FlawSet::from(test(flaw)) << index;
    flaws.iter().enumerate().map(bit).sum()
}

/// The cheapest flaws that include one from each set, and their price.
fn cheapest(flaws: &[Flaw], item: Item, mut sets: Vec<FlawSet>) -> Option<(Points, Vec<Flaw>)> {
    // The calls that few flaws touch come first, which keeps the search narrow.
    sort_by_key(&mut sets, |&set| (set.count_ones(), set));
    sets.dedup();
    let mut best: Option<(Points, Vec<Flaw>)> = None;
    let mut open = vec![(Points::ZERO, Vec::<Flaw>::new(), 0)];
    while let Some((spent, chosen, as_set)) = open.pop() {
        if best.as_ref().is_some_and(|best| best.0 <= spent) {
            continue;
        }
        let Some(untouched) = sets.iter().find(|&set| set & as_set == 0) else {
            best = Some((spent, chosen));
            continue;
        };
        for (index, &flaw) in flaws.iter().enumerate().rev() {
            if untouched >> index & 1 == 1 && !chosen.iter().any(|it| it.excludes(flaw)) {
                let is_paid = chosen.iter().any(|it| it.is_paid_with(flaw));
                let price = if is_paid {
                    Points::ZERO
                } else {
                    flaw.price(item)
                };
                open.push((
                    spent + price,
                    [&chosen[..], &[flaw]].concat(),
                    as_set | 1 << index,
                ));
            }
        }
    }
    best
}
