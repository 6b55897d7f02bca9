//! How the lines of one turn differ from the port's.

use crate::grading::cases::accepted::{Spacing, significant};

/// Lines that are changed, added or left out together.
#[derive(Clone, PartialEq, Eq)]
pub struct Difference {
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

/// What counts of a line, and the line.
type Line<'a> = (String, &'a str);

pub fn differences(expected: &[&str], actual: &[&str], spacing: Spacing) -> Vec<Difference> {
    let key = |line| significant(line, spacing).collect::<String>();
    let [expected, actual]: [Vec<Line>; 2] = [expected, actual].map(|lines| {
        let lines = lines.iter().map(|&line| (key(line), line));
        lines.filter(|(key, _)| !key.is_empty()).collect()
    });
    let texts = |lines: &[Line]| lines.iter().map(|(_, text)| (*text).to_owned()).collect();
    let (mut expected, mut actual, mut differences) = (&expected[..], &actual[..], Vec::new());
    while !expected.is_empty() || !actual.is_empty() {
        let (missing, added) = next_common_line(expected, actual);
        if missing + added > 0 {
            differences.push(Difference {
                expected: texts(&expected[..missing]),
                actual: texts(&actual[..added]),
            });
        }
        expected = expected.get(missing + 1..).unwrap_or_default();
        actual = actual.get(added + 1..).unwrap_or_default();
    }
    differences
}

/// How many lines of each come before the nearest that both have. Out of step, a blank one or a
/// board's rule would be a coincidence.
fn next_common_line(expected: &[Line], actual: &[Line]) -> (usize, usize) {
    let partner = |(missing, (key, _)): (usize, &Line)| {
        let is_telling = |added| added == missing || key.contains(char::is_alphanumeric);
        let is_same = |&added: &usize| actual.get(added).is_some_and(|(own, _)| own == key);
        let added = [missing].into_iter().chain(0..actual.len()).find(is_same)?;
        is_telling(added).then_some((missing, added))
    };
    let common = expected.iter().enumerate().filter_map(partner);
    let nearest = common.min_by_key(|(missing, added)| missing + added);
    let (mut missing, mut added) = nearest.unwrap_or((expected.len(), actual.len()));
    while missing > 0 && added > 0 && expected[missing - 1].0 == actual[added - 1].0 {
        (missing, added) = (missing - 1, added - 1);
    }
    (missing, added)
}

impl Difference {
    /// The missing line and the added one that best show it.
    pub fn best_pair(&self) -> (Option<&str>, Option<&str>) {
        let is_blank = |line: &str| line.trim().is_empty();
        let lines = self.expected.iter().map(String::as_str);
        let due = lines.min_by_key(|line| is_blank(line));
        let likeness = |got: &&str| (!is_blank(got), due.map(|due| shared_start(due, got)));
        let added = self.actual.iter().map(String::as_str).rev();
        (due, added.max_by_key(likeness))
    }

    /// The same mistake shows for either colour, in each row of a board, and with any values in an extra line.
    pub fn pattern(&self) -> (String, bool) {
        let line = match self.best_pair() {
            (Some(row), _) if row.contains('|') => Some("|"),
            (None, Some(extra)) => extra.split(|c: char| !c.is_alphabetic()).next(),
            (line, _) => line,
        };
        let line = line.unwrap_or_default().replace("white", "black");
        (line.replace(char::is_numeric, ""), self.actual.is_empty())
    }
}

/// The length of the start that both texts have, in bytes.
pub fn shared_start(a: &str, b: &str) -> usize {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    same.map(|(letter, _)| letter.len_utf8()).sum()
}
