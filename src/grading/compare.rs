//! Judging one run against what the port prints.

use std::fmt::Write;

use super::case::{Case, Expected, Extent, PROMPTS};
use super::program::{Ending, Run};
use crate::repl::{BOARD_TITLE, DRAW, Echo};

/// The course also gave out this wording.
const SHORT_DRAW: &str = "This game ends in a draw.";

/// How much of an overlong line is kept beyond the length of the expected one.
const EXTRA_CHARACTERS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Exact,
    Ignored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub difference: Option<Difference>,
    pub ending: Ending,
    pub stderr_tail: String,
}

/// The first line that differs. A line keeps its newline, and is empty past the end of the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub line_number: usize,
    pub expected: String,
    pub actual: String,
    /// How many answers the port had read by then.
    pub answers_read: usize,
    /// The port's latest drawing by then.
    pub board: Option<String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The whole output is right but for its spacing.
    OnlySpacing,
    Text,
}

pub fn judge(case: &Case, run: &Run, spacing: Spacing) -> Option<Fault> {
    let actual = readable(&run.stdout);
    let accepted = accepted_outputs(case);
    let difference = closest(&accepted, &actual, spacing).map(|(expected, mismatch)| {
        let kind =
            closest(&accepted, &actual, Spacing::Ignored).map_or(Kind::OnlySpacing, |_| Kind::Text);
        describe(&expected.text, &actual, mismatch, kind)
    });
    let ended_well = match run.ending {
        Ending::Exited(status) => status.success() || accepted[0].extent == Extent::UpToPrompt,
        Ending::TimedOut(_) | Ending::PrintedTooMuch | Ending::LeftOutputOpen => false,
    };
    (difference.is_some() || !ended_well).then(|| Fault {
        difference,
        ending: run.ending.clone(),
        stderr_tail: readable(&run.stderr_tail),
    })
}

/// The text with LF for CRLF, and with bytes that are not UTF-8 spelled out.
fn readable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let _ = write!(text, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    text.replace("\r\n", "\n")
}

fn accepted_outputs(case: &Case) -> Vec<Expected> {
    let mut accepted = Vec::from([Echo::Off, Echo::On].map(|echo| case.expected(echo)));
    let with_draws = accepted
        .iter()
        .filter(|expected| expected.text.contains(DRAW));
    let short: Vec<_> = with_draws
        .map(|long| Expected {
            text: long.text.replace(DRAW, SHORT_DRAW),
            ..*long
        })
        .collect();
    accepted.extend(short);
    accepted
}

/// Where two texts part, as byte offsets.
#[derive(Clone, Copy)]
struct Mismatch {
    expected: usize,
    actual: usize,
}

/// The accepted output that `actual` follows furthest, unless it matches one to the end.
fn closest<'a>(
    accepted: &'a [Expected],
    actual: &str,
    spacing: Spacing,
) -> Option<(&'a Expected, Mismatch)> {
    let mismatches = accepted
        .iter()
        .map(|expected| Some((expected, mismatch(expected, actual, spacing)?)));
    let mismatches: Vec<_> = mismatches.collect::<Option<_>>()?;
    mismatches
        .into_iter()
        .rev()
        .max_by_key(|(_, mismatch)| mismatch.actual)
}

fn mismatch(expected: &Expected, actual: &str, spacing: Spacing) -> Option<Mismatch> {
    let mut wanted = significant(&expected.text, spacing);
    let mut found = significant(actual, spacing);
    loop {
        match (wanted.next(), found.next()) {
            (None, None) => return None,
            (None, _) if expected.extent == Extent::UpToPrompt => return None,
            (Some((_, a)), Some((_, b))) if a == b => {}
            (a, b) => {
                let expected = a.map_or(expected.text.len(), |(offset, _)| offset);
                let actual = b.map_or(actual.len(), |(offset, _)| offset);
                return Some(Mismatch { expected, actual });
            }
        }
    }
}

/// The characters that count, with their offsets. Without spaces, the bars of the board still
/// keep each disc in its column.
fn significant(text: &str, spacing: Spacing) -> impl Iterator<Item = (usize, char)> {
    let mut previous = '\n';
    let text = if spacing == Spacing::Ignored {
        text.trim_end()
    } else {
        text
    };
    text.char_indices().filter(move |&(_, c)| {
        let is_spacing = match c {
            ' ' | '\t' => true,
            // With no echo, a blank line after a prompt shows as the end of the prompt's line.
            '\n' => matches!(previous, '\n' | ':' | '>' | '?'),
            _ => false,
        };
        if !is_spacing {
            previous = c;
        }
        spacing == Spacing::Exact || !is_spacing
    })
}

fn describe(expected: &str, actual: &str, at: Mismatch, kind: Kind) -> Difference {
    let before = &expected[..at.expected];
    let board = before
        .rfind(BOARD_TITLE)
        .and_then(|title| expected[title + BOARD_TITLE.len()..].split_once("\n\n"));
    let (expected_line, _) = line_at(expected, at.expected);
    let (actual_line, same_bytes) = line_at(actual, at.actual);
    let end = actual_line.ceil_char_boundary(same_bytes + expected_line.len() + EXTRA_CHARACTERS);
    Difference {
        line_number: actual[..at.actual].matches('\n').count() + 1,
        expected: expected_line.to_owned(),
        actual: if end < actual_line.len() {
            format!("{}…\n", &actual_line[..end])
        } else {
            actual_line.to_owned()
        },
        answers_read: PROMPTS
            .iter()
            .map(|prompt| before.matches(prompt).count())
            .sum(),
        board: board.map(|(drawing, _)| drawing.to_owned()),
        kind,
    }
}

/// The line that holds this offset, and the offset within it.
fn line_at(text: &str, offset: usize) -> (&str, usize) {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].split_inclusive('\n').next();
    (line.unwrap_or_default(), offset - start)
}
