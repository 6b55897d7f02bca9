//! The places where a program's text is not the port's.

use std::collections::HashMap;

use super::lines::{self, Line};
use crate::grading::cases::accepted::{Spacing, forms, significant};
use crate::grading::cases::game::Case;

/// Beyond this many lines that the port prints too, an output is mostly noise.
const MOST_LINES: usize = 4000;

/// Lines that are changed, added or left out together. It keeps the one that shows it best.
#[derive(Clone, PartialEq, Eq)]
pub struct Difference {
    pub expected: Option<String>,
    pub actual: Option<String>,
}

pub struct Located {
    pub difference: Difference,
    pub answers_read: usize,
    /// The first byte of the output that differs.
    pub offset: usize,
    /// Whether it is an added line that asks for an answer.
    pub is_extra_prompt: bool,
    /// Whether nothing after it matches, as when the program has stopped.
    pub is_last: bool,
}

/// The differences from the accepted form that has the fewest.
pub fn differences(case: &Case, output: &[Line], spacing: Spacing) -> Vec<Located> {
    let all =
        forms(case).map(|form| against(&lines::of_responses(&form.responses), output, spacing));
    all.min_by_key(|(changed, _)| *changed)
        .unwrap_or_default()
        .1
}

/// How many lines differ, and the differences.
fn against(expected: &[(usize, &str)], output: &[Line], spacing: Spacing) -> (usize, Vec<Located>) {
    let key = |text: &str| String::from_iter(significant(text, spacing).map(|it| it.1));
    let expected = Vec::from_iter(expected.iter().copied().filter(|it| !key(it.1).is_empty()));
    let output = Vec::from_iter(
        output
            .iter()
            .copied()
            .filter(|it| it.asks || !key(it.text).is_empty()),
    );
    let mut numbers = HashMap::new();
    let wanted = Vec::from_iter(
        (0..)
            .zip(&expected)
            .map(|(new, it)| *numbers.entry(key(it.1)).or_insert(new)),
    );
    let known = output
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, *numbers.get(&key(it.text))?)));
    let (places, found): (Vec<usize>, Vec<usize>) = known.take(MOST_LINES).unzip();

    let common = common_lines(&wanted, &found);
    let (mut located, mut from) = (Vec::new(), (0, 0));
    let end = (expected.len(), output.len());
    for to in common.iter().map(|&(a, b)| (a, places[b])).chain([end]) {
        let (missing, added) = (&expected[from.0..to.0], &output[from.1..to.1]);
        if let Some((want, got)) = best_pair(missing, added) {
            // A missing newline is the doing of the line that printed the text before it.
            let same = want.zip(got).map_or(0, |(want, got)| {
                shared_start(want, got.text).min(got.text.trim_end().len().saturating_sub(1))
            });
            let start = got.or(output.get(from.1).copied());
            located.push(Located {
                difference: Difference {
                    expected: want.map(str::to_owned),
                    actual: got.map(|it| it.text.to_owned()),
                },
                answers_read: expected
                    .get(from.0)
                    .or(expected.last())
                    .map_or(0, |it| it.0),
                offset: start.map_or(usize::MAX, |line| line.offset + same),
                is_extra_prompt: want.is_none() && got.is_some_and(|it| it.asks),
                is_last: to == end,
            });
        }
        from = (to.0 + 1, to.1 + 1);
    }
    if found.len() == MOST_LINES {
        located.truncate(1);
    }
    (expected.len() + output.len() - 2 * common.len(), located)
}

/// The missing line and the added one that best show how those lines differ, if there are any.
fn best_pair<'a>(
    missing: &[(usize, &'a str)],
    added: &[Line<'a>],
) -> Option<(Option<&'a str>, Option<Line<'a>>)> {
    let is_blank = |text: &str| text.trim().is_empty();
    let want = missing.iter().map(|it| it.1).min_by_key(|it| is_blank(it));
    let got = added.iter().copied().rev().max_by_key(|line| match want {
        Some(want) => (!is_blank(line.text), shared_start(want, line.text)),
        None => (line.asks, usize::from(!is_blank(line.text))),
    });
    (want.is_some() || got.is_some()).then_some((want, got))
}

/// The positions of a longest common subsequence, each as early as it can be.
fn common_lines(a: &[usize], b: &[usize]) -> Vec<(usize, usize)> {
    let mut longest = vec![vec![0u16; b.len() + 1]; a.len() + 1];
    for i in (0..a.len()).rev() {
        for j in (0..b.len()).rev() {
            longest[i][j] = match a[i] == b[j] {
                true => longest[i + 1][j + 1] + 1,
                false => longest[i + 1][j].max(longest[i][j + 1]),
            };
        }
    }
    let (mut common, mut i, mut j) = (Vec::new(), 0, 0);
    while i < a.len() && j < b.len() {
        if a[i] == b[j] {
            common.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if longest[i + 1][j] >= longest[i][j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    common
}

/// The length of the start that both texts have, in bytes.
pub fn shared_start(a: &str, b: &str) -> usize {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    same.map(|(letter, _)| letter.len_utf8()).sum()
}
