//! Boards and lines of output, drawn so that a difference can be seen.

use crate::board::{Board, COLUMNS, Color, ROWS};
use crate::grading::cases::geometry::{Cell, at, discs};
use crate::grading::reading::text::{Difference, shared_start};
use crate::system::escape::{escape, is_invisible};

/// A line is shown this far to each side of where it differs, so that it fits in 80 columns.
const CONTEXT: usize = 30;

pub struct Picture {
    pub title: &'static str,
    pub board: Board,
    /// The cell to put in brackets.
    pub mark: Option<Cell>,
}

/// Boards side by side, without the rows above the highest disc.
pub fn boards(pictures: &[Picture]) -> Vec<String> {
    let cells = pictures
        .iter()
        .flat_map(|it| discs(&it.board).chain(it.mark));
    let Some(top) = cells.map(|(row, _)| row).min() else {
        return vec!["  (The board is empty.)".into()];
    };
    let mut lines = vec![String::new(); 2 + ROWS + 1 - top];
    for Picture { title, board, mark } in pictures {
        let mut parts = vec![title.to_string(), "    1   2   3   4   5   6   7".into()];
        for row in top..=ROWS {
            let cell = |column| {
                let disc = match at(board, (row, column)) {
                    Some(Color::Black) => 'b',
                    Some(Color::White) => 'w',
                    None => ' ',
                };
                if *mark == Some((row, column)) {
                    format!("[{disc}]|")
                } else {
                    format!(" {disc} |")
                }
            };
            parts.push(format!(
                "{row} |{}",
                String::from_iter((1..=COLUMNS).map(cell))
            ));
        }
        for (line, part) in lines.iter_mut().zip(parts) {
            *line += &format!("  {part:33}");
        }
    }
    let lines = lines.iter().map(|line| line.trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

pub fn difference(
    Difference {
        expected, actual, ..
    }: &Difference,
) -> Vec<String> {
    let (Some(expected), Some(actual)) = (expected, actual) else {
        let (label, line) = match expected {
            Some(line) => ("missing", Some(line)),
            None => ("extra", actual.as_ref()),
        };
        return vec![format!(
            "  {label}: {}",
            excerpt(line.map_or("", String::as_str), 0).0
        )];
    };
    let same = shared_start(expected, actual);
    let only_newline = expected.trim_end_matches('\n') == actual.trim_end_matches('\n');
    let show = |line: &str| {
        let (shown, column) = excerpt(line, same);
        let note = if only_newline && line.ends_with('\n') {
            " (then a newline)"
        } else {
            ""
        };
        (shown + note, column)
    };
    let (shown, column) = show(actual);
    let mut lines = vec![
        format!("  expected: {}", show(expected).0),
        format!("  actual:   {shown}"),
        format!("            {}^", " ".repeat(column)),
    ];
    if expected.split_whitespace().collect::<String>()
        == actual.split_whitespace().collect::<String>()
    {
        lines.push("Only the spacing differs.".into());
    }
    lines
}

/// The line around the byte where it starts to differ, and the column of that.
fn excerpt(line: &str, same: usize) -> (String, usize) {
    if line.trim_end_matches('\n').is_empty() {
        return ("(an empty line)".into(), 0);
    }
    let mut before = Vec::from_iter(spell_out(&line[..same]).chars());
    let mut after = Vec::from_iter(spell_out(line[same..].trim_end_matches('\n')).chars());
    if before.len() + after.len() > 2 * CONTEXT {
        if before.len() > CONTEXT {
            before.splice(..before.len() - CONTEXT, ['…']);
        }
        let room = 2 * CONTEXT + 1 - before.len();
        if after.len() > room {
            after.splice(room.., ['…']);
        }
    }
    (before.iter().chain(&after).collect(), before.len())
}

/// Shows each space as a dot, and spells out what could be mistaken for a space, a dot or nothing.
fn spell_out(text: &str) -> String {
    let spell = |c: char| match c {
        ' ' => "·".into(),
        _ if c == '·' || is_invisible(c) => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    escape(text).chars().map(spell).collect()
}
