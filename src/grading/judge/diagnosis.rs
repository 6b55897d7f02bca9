//! From a function's wrong answers to their price, and to the slips that explain them.
//!
//! The price is that of the cheapest variations that between them touch every wrong call. It depends
//! only on which calls are wrong, and leaving one out can only lower it. The name is decided apart,
//! and asks for more: that the variations give the very answers that the function gave.

use super::finding::Cause;
use super::sight::{Behaviour, Sight};
use super::variations::{Effect, Says, Variation};
use crate::grading::cases::call::{Answer, Function};
use crate::grading::item::Item;
use crate::grading::points::Points;

/// What came of a call, with only the detail that naming a slip needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Observed {
    Answer(Answer),
    Exception,
    Unknown,
}

/// Variations of one cause, and the wrong calls that they explain. The best evidence comes first.
pub struct Slip {
    pub variations: Vec<Variation>,
    pub calls: Vec<usize>,
}

/// What it costs an item to be wrong on these of its calls, and right on the others.
pub fn price(function: Function, item: Item, wrong: &[&Sight], right: &[&Sight]) -> Points {
    // A stub that always says `False` is right wherever that is due. So an item earns nothing
    // until two different answers are right.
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
    let variations = Variation::all(function);
    let touches = |variation: Variation, sight: &Sight| match variation.effect(sight) {
        Some(Effect::Always(Says::NoLine)) => sight.behaviour != Behaviour::NoLine,
        effect => effect.is_some(),
    };
    let sets = wrong
        .iter()
        .map(|sight| set_of(&variations, &|variation| touches(variation, sight)));
    let cheapest = cheapest(&variations, item, sets.collect());
    let all = item.handout_points();
    let price = cheapest.map_or(all, |(price, _)| price.min(all));
    // No game can be played with a function that ends nearly every one.
    let count_unfinished = |sights: &[&Sight]| {
        let is_unfinished = |sight: &&&Sight| sight.behaviour == Behaviour::Unfinished;
        sights.iter().filter(is_unfinished).count()
    };
    if count_unfinished(wrong) > 3 * count_unfinished(right) {
        return price.max(all.share(1, 2));
    }
    price
}

/// The slips that give every answer of the `wrong` calls, if there are such.
pub fn slips(
    function: Function,
    sights: &[Sight],
    observed: &[Observed],
    wrong: &[usize],
) -> Option<Vec<Slip>> {
    let variations = shown(function, sights, observed);
    let effect = |variation, index: usize| fitting(variation, &sights[index], observed[index]);
    let sets = wrong
        .iter()
        .map(|&index| set_of(&variations, &|variation| effect(variation, index).is_some()));
    let (_, mut chosen) = cheapest(&variations, function.items()[0], sets.collect())?;
    chosen.sort_by_key(|variation| variation.cause() as usize);

    let is_sign = |variation, index| {
        effect(variation, index).is_some_and(|it| !matches!(it, Effect::Possibly(_)))
    };
    let mut slips = Vec::from_iter(chosen.chunk_by(|a, b| a.cause() == b.cause()).map(
        |variations| Slip {
            variations: variations.to_vec(),
            calls: Vec::new(),
        },
    ));
    for &index in wrong {
        let owner = |test: &dyn Fn(Variation) -> bool| {
            slips
                .iter()
                .position(|it| it.variations.iter().any(|&variation| test(variation)))
        };
        let owner = owner(&|variation| is_sign(variation, index))
            .or(owner(&|variation| effect(variation, index).is_some()))?;
        slips[owner].calls.push(index);
    }
    for Slip { variations, calls } in &mut slips {
        calls.sort_by_key(|&index| (!is_sign(variations[0], index), sights[index].size()));
    }
    slips.retain(|slip| !slip.calls.is_empty());
    Some(slips)
}

/// The variations that the function shows: it has their signs, and nothing that it said rules them out.
pub fn shown(function: Function, sights: &[Sight], observed: &[Observed]) -> Vec<Variation> {
    let is_shown = |&variation: &Variation| {
        let (mut signs, mut unknown) = (0, 0);
        for (sight, &observed) in sights.iter().zip(observed) {
            let is_wrong = observed != Observed::Answer(sight.right);
            match (
                variation.effect(sight),
                fitting(variation, sight, observed),
                observed,
            ) {
                (Some(Effect::Always(_)), None, Observed::Answer(_)) => return false,
                (Some(Effect::Always(_)), None, Observed::Unknown) => unknown += 1,
                (_, Some(Effect::Always(_) | Effect::Typically(_)), _) => {
                    signs += usize::from(is_wrong)
                }
                _ => {}
            }
        }
        variation.cause() != Cause::Unexplained && signs > unknown
    };
    Variation::all(function)
        .into_iter()
        .filter(is_shown)
        .collect()
}

/// The variation's effect on a call, if that is what came of it.
pub fn fitting(variation: Variation, sight: &Sight, observed: Observed) -> Option<Effect> {
    variation
        .effect(sight)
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

/// Some of a list of variations, with a bit for each.
type VariationSet = u128;

fn set_of(variations: &[Variation], test: &dyn Fn(Variation) -> bool) -> VariationSet {
    let bit = |(index, &variation)| VariationSet::from(test(variation)) << index;
    variations.iter().enumerate().map(bit).sum()
}

/// The cheapest variations that include one from each set, and their price.
fn cheapest(
    variations: &[Variation],
    item: Item,
    mut sets: Vec<VariationSet>,
) -> Option<(Points, Vec<Variation>)> {
    // The calls that few variations touch come first, which keeps the search narrow.
    sets.sort_by_key(|&set| (set.count_ones(), set));
    sets.dedup();
    let mut best: Option<(Points, Vec<Variation>)> = None;
    let mut open = vec![(Points::ZERO, Vec::<Variation>::new(), 0)];
    while let Some((spent, chosen, as_set)) = open.pop() {
        if best.as_ref().is_some_and(|best| best.0 <= spent) {
            continue;
        }
        let Some(untouched) = sets.iter().find(|&set| set & as_set == 0) else {
            best = Some((spent, chosen));
            continue;
        };
        for (index, &variation) in variations.iter().enumerate().rev() {
            if untouched >> index & 1 == 1 && !chosen.iter().any(|it| it.excludes(variation)) {
                let is_paid = chosen.iter().any(|it| it.is_paid_with(variation));
                let price = if is_paid {
                    Points::ZERO
                } else {
                    variation.price(item)
                };
                open.push((
                    spent + price,
                    [&chosen[..], &[variation]].concat(),
                    as_set | 1 << index,
                ));
            }
        }
    }
    best
}
