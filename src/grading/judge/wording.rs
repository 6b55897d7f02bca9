//! Comparing a program's output with the port's, character by character.

use crate::grading::cases::game::{Case, Extent, PROMPTS};
use crate::repl::{BOARD_TITLE, DRAW, Echo, FULL_COLUMN};
use crate::system::escape::escape;

/// The course also gave out this wording.
const SHORT_DRAW: &str = "This game ends in a draw.";

/// How much of a line is kept beyond the place where it differs.
const KEPT_CHARACTERS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Exact,
    Ignored,
}

/// Whether the board is drawn again when a column is full, which the handout leaves open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redraw {
    Never,
    AfterMessage,
    BeforeMessage,
}

/// The first line that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub line_number: usize,
    pub expected: Line,
    pub actual: Line,
    /// How many answers the port had read by then.
    pub answers_read: usize,
    pub kind: Kind,
}

/// A line, cut where it starts to differ. It keeps its newline, and a prompt ends it too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub same: String,
    pub rest: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The whole output is right but for its spacing.
    OnlySpacing,
    Text,
}

/// Which of the accepted outputs this is, or how it differs from the one that it follows furthest.
pub fn compare(case: &Case, actual: &str, spacing: Spacing) -> Result<Redraw, Box<Difference>> {
    closest(case, actual, spacing).map_err(|(expected, at)| {
        let kind =
            closest(case, actual, Spacing::Ignored).map_or(Kind::Text, |_| Kind::OnlySpacing);
        Box::new(expected.describe(actual, at, spacing, kind))
    })
}

fn closest(case: &Case, actual: &str, spacing: Spacing) -> Result<Redraw, (Expected, Mismatch)> {
    let prints = |text| {
        case.responses
            .iter()
            .any(|response| response.contains(text))
    };
    let draws = &[DRAW, SHORT_DRAW][..if prints(DRAW) { 2 } else { 1 }];
    let redraws = [Redraw::Never, Redraw::AfterMessage, Redraw::BeforeMessage];
    let mut misses = Vec::new();
    for &redraw in &redraws[..if prints(FULL_COLUMN) { 3 } else { 1 }] {
        for draw in draws {
            for echo in [Echo::Off, Echo::On] {
                let expected = Expected::new(case, echo, draw, redraw);
                match expected.mismatch(actual, spacing) {
                    Some(at) => misses.push((expected, at)),
                    None => return Ok(redraw),
                }
            }
        }
    }
    let furthest = misses.into_iter().rev().max_by_key(|(_, at)| at.actual);
    Err(furthest.expect("some output is accepted"))
}

/// One of the outputs that are accepted.
struct Expected {
    text: String,
    /// Where each answer is read.
    pauses: Vec<usize>,
    extent: Extent,
}

/// Where two texts part, as byte offsets.
#[derive(Clone, Copy)]
struct Mismatch {
    expected: usize,
    actual: usize,
}

impl Expected {
    fn new(case: &Case, echo: Echo, draw: &str, redraw: Redraw) -> Expected {
        let (mut text, mut pauses, mut board) = (case.responses[0].clone(), Vec::new(), "");
        for (answer, response) in case.answers.iter().zip(&case.responses[1..]) {
            pauses.push(text.len());
            if echo == Echo::On {
                text += &(escape(answer) + "\n");
            }
            if let Some(title) = response.find(BOARD_TITLE) {
                board = response[title..]
                    .split_inclusive("\n\n")
                    .next()
                    .unwrap_or(board);
            }
            text += &match (response.split_once('\n'), redraw) {
                (Some((FULL_COLUMN, prompt)), Redraw::AfterMessage) => {
                    format!("{FULL_COLUMN}\n{board}{prompt}")
                }
                (Some((FULL_COLUMN, _)), Redraw::BeforeMessage) => format!("{board}{response}"),
                _ => response.replace(DRAW, draw),
            };
        }
        Expected {
            text,
            pauses,
            extent: case.extent,
        }
    }

    fn mismatch(&self, actual: &str, spacing: Spacing) -> Option<Mismatch> {
        let mut wanted = significant(&self.text, spacing);
        let mut found = significant(actual, spacing);
        loop {
            match (wanted.next(), found.next()) {
                (None, None) => return None,
                (None, _) if self.extent == Extent::UpToPrompt => return None,
                (Some((_, a)), Some((_, b))) if a == b => {}
                (a, b) => {
                    let expected = a.map_or(self.text.len(), |(offset, _)| offset);
                    let actual = b.map_or(actual.len(), |(offset, _)| offset);
                    return Some(Mismatch { expected, actual });
                }
            }
        }
    }

    fn describe(&self, actual: &str, at: Mismatch, spacing: Spacing, kind: Kind) -> Difference {
        let answers_read = self.pauses.partition_point(|&pause| pause <= at.expected);
        let pause = answers_read.checked_sub(1).map_or(0, |it| self.pauses[it]);
        let next_pause = self.pauses.get(answers_read).copied();
        let (response, later) = self.text.split_at(next_pause.unwrap_or(self.text.len()));

        // The same pause in the program's output comes after as many characters that count.
        let counted = significant(&self.text, spacing).take_while(|&(offset, _)| offset < pause);
        let last = significant(actual, spacing).take(counted.count()).last();
        let actual_pause = last.map_or(0, |(offset, c)| offset + c.len_utf8());

        let mut line = Line::at(&actual[actual_pause..], at.actual - actual_pause);
        line.end_at_prompt(later);
        Difference {
            line_number: actual[..at.actual].matches('\n').count() + 1,
            expected: Line::at(&response[pause..], at.expected - pause),
            actual: line,
            answers_read,
            kind,
        }
    }
}

impl Line {
    fn at(text: &str, offset: usize) -> Line {
        let (before, after) = text.split_at(offset);
        let rest = after.split_inclusive('\n').next().unwrap_or_default();
        Line {
            same: before.rsplit('\n').next().unwrap_or_default().to_owned(),
            rest: rest.chars().take(KEPT_CHARACTERS).collect(),
        }
    }

    /// With no echo, the next line follows a prompt at once. `later` is what that line should be.
    fn end_at_prompt(&mut self, later: &str) {
        let whole = self.text();
        let prompts = PROMPTS
            .iter()
            .flat_map(|it| Some(whole.find(it)? + it.len()));
        let next_start = later.trim_start().get(..7).unwrap_or(BOARD_TITLE);
        let next_lines = [next_start, BOARD_TITLE, "Invalid ", "You are "]
            .into_iter()
            .flat_map(|it| whole.find(it));
        let ends = prompts
            .chain(next_lines)
            .filter(|&end| end >= self.same.len().max(1));
        if let Some(end) = ends.min() {
            self.rest.truncate(end - self.same.len());
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.same, self.rest)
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
