//! Sorting that is compiled once.
//!
//! The standard sort is compiled again for each type and closure. Calling it directly makes this
//! crate take about a sixth longer in a student's first build.

use std::cmp::Ordering;

/// Sorts by `key`, and keeps equal items in their order.
pub fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, &|a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Each cycle is followed once, and leaves its places pointing at themselves.
        let mut place = start;
        while order[place] != start {
            let next = std::mem::replace(&mut order[place], place);
            swaps.push((place, next));
            place = next;
        }
        order[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::dice::Dice;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for count in 0..60 {
            let mut dice = Dice::new(count, 0);
            let mut ours = Vec::from_iter((0..count).map(|place| (dice.below(9), place)));
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |item| item.0);
            standard.sort_unstable();
            assert_eq!(ours, standard);
        }
    }
}
