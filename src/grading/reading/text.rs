//! How the text differs on the way from one event that both outputs have to the next.

use super::events::{Event, Kind};
use crate::grading::cases::accepted::{Spacing, significant};

/// Lines that are changed, added or left out together. It keeps the one that shows it best.
#[derive(Clone, PartialEq, Eq)]
pub struct Difference {
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub answers_read: usize,
    /// The first byte of the output that differs.
    pub offset: usize,
}

/// `answers_read` is their number at the start. The last of the `actual` events is never left out.
pub fn differences(
    expected: &[Event],
    actual: &[Event],
    mut answers_read: usize,
    spacing: Spacing,
) -> Vec<Difference> {
    let key = |event: &Event| String::from_iter(significant(event.text, spacing));
    let mut offset = actual[0].offset;
    let [expected, actual] = [expected, actual].map(|events| {
        let lines = events.iter().map(|event| (key(event), event));
        Vec::from_iter(lines.filter(|(key, _)| !key.is_empty()))
    });
    let mut differences = Vec::new();
    let (mut expected, mut actual) = (&expected[..], &actual[..]);
    while !expected.is_empty() || !actual.is_empty() {
        let (missing, added) = next_common_line(expected, actual);
        offset = actual.first().map_or(offset, |line| line.1.offset);
        if missing + added > 0 {
            let (want, got) = best_pair(&expected[..missing], &actual[..added]);
            // A missing newline is the doing of the line that printed the text before it.
            let same = want.zip(got).map_or(0, |(want, got)| {
                let last = got.text.trim_end().len().saturating_sub(1);
                shared_start(want.text, got.text).min(last)
            });
            differences.push(Difference {
                expected: want.map(|line| line.text.to_owned()),
                actual: got.map(|line| line.text.to_owned()),
                answers_read,
                offset: got.map_or(offset, |line| line.offset + same),
            });
        }
        let passed = expected.iter().take(missing + 1);
        answers_read += passed
            .filter(|it| matches!(it.1.kind, Kind::Question(_)))
            .count();
        expected = expected.get(missing + 1..).unwrap_or_default();
        actual = actual.get(added + 1..).unwrap_or_default();
    }
    differences
}

/// A line without what does not count, and its event.
type Line<'a> = (String, &'a Event<'a>);

/// How many lines of each come before the nearest that both have. Out of step, a blank one or a
/// board's rule would be a coincidence.
fn next_common_line(expected: &[Line], actual: &[Line]) -> (usize, usize) {
    let common = expected.iter().enumerate().filter_map(|(missing, line)| {
        let is_in_step = actual.get(missing).is_some_and(|other| other.0 == line.0);
        let added = actual.iter().position(|other| other.0 == line.0)?;
        let added = if is_in_step { missing } else { added };
        let is_telling = missing == added || line.0.contains(char::is_alphanumeric);
        is_telling.then_some((missing, added))
    });
    let nearest = common.min_by_key(|(missing, added)| missing + added);
    let (mut missing, mut added) = nearest.unwrap_or((expected.len(), actual.len()));
    while missing > 0 && added > 0 && expected[missing - 1].0 == actual[added - 1].0 {
        missing -= 1;
        added -= 1;
    }
    (missing, added)
}

/// The missing line and the added one that best show how those lines differ.
fn best_pair<'a>(
    missing: &[Line<'a>],
    added: &[Line<'a>],
) -> (Option<&'a Event<'a>>, Option<&'a Event<'a>>) {
    let is_blank = |line: &Event| line.text.trim().is_empty();
    let want = missing.iter().map(|it| it.1).min_by_key(|it| is_blank(it));
    let likeness = |got: &Event| want.map(|want| shared_start(want.text, got.text));
    let added = added.iter().map(|it| it.1).rev();
    (
        want,
        added.max_by_key(|got| (!is_blank(got), likeness(got))),
    )
}

/// The length of the start that both texts have, in bytes.
pub fn shared_start(a: &str, b: &str) -> usize {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    same.map(|(letter, _)| letter.len_utf8()).sum()
}
