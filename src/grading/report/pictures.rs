//! Boards and lines of output, drawn so that a difference can be seen.

use crate::board::Board;
use crate::grading::cases::geometry::{Cell, LAST_COLUMN, LAST_ROW, discs, letter};
use crate::grading::judge::text::{Difference, shared_start};
use crate::system::escape::{escape, is_invisible};

/// A line is shown this far to each side of where it differs, so that it fits in 80 columns.
const CONTEXT: usize = 30;

/// A title, a board, and the cell to put in brackets.
type Picture<'a> = (&'a str, Board, Option<Cell>);

pub fn one(title: &str, board: Board, mark: Option<Cell>) -> Vec<String> {
    boards(&[(title, board, mark)])
}

/// Boards side by side, without the rows above the highest disc.
pub fn boards(pictures: &[Picture]) -> Vec<String> {
    let cells = pictures
        .iter()
        .flat_map(|each| discs(&each.1).chain(each.2));
    let Some(top) = cells.map(|cell| cell.row).min() else {
        return vec!["  (The board is empty.)".into()];
    };
    let mut lines = vec![String::new(); (3 + LAST_ROW - top) as usize];
    for (title, board, mark) in pictures {
        let mut parts = vec![title.to_string(), "    1   2   3   4   5   6   7".into()];
        for row in top..=LAST_ROW {
            let show = |column| {
                let cell = Cell::at(row, column);
                let disc = letter(&cell.get(board)).to_string().replace('.', " ");
                let marked = (*mark == Some(cell)).then(|| format!("[{disc}]|"));
                marked.unwrap_or(format!(" {disc} |"))
            };
            let cells: String = (1..=LAST_COLUMN).map(show).collect();
            parts.push(format!("{row} |{cells}"));
        }
        for (line, part) in lines.iter_mut().zip(parts) {
            *line += &format!("  {part:33}");
        }
    }
    let lines = lines.iter().map(|line| line.trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

pub fn difference(difference: &Difference) -> Vec<String> {
    let start = |line: Option<&str>| excerpt(line.unwrap_or_default(), 0).0;
    let (expected, actual) = match difference.best_pair() {
        (Some(expected), Some(actual)) => (expected, actual),
        (None, line) => return vec![format!("  extra: {}", start(line))],
        (line, None) => return vec![format!("  missing: {}", start(line))],
    };
    let same = shared_start(expected, actual);
    let [(mut due, _), (mut got, column)] = [expected, actual].map(|line| excerpt(line, same));
    if expected.strip_suffix('\n') == Some(actual) {
        due += " (then a newline)";
    } else if actual.strip_suffix('\n') == Some(expected) {
        got += " (then a newline)";
    }
    let mut lines = vec![format!("  expected: {due}"), format!("  actual:   {got}")];
    lines.push(format!("            {}^", " ".repeat(column)));
    if expected.replace(char::is_whitespace, "") == actual.replace(char::is_whitespace, "") {
        lines.push("Only the spacing differs.".into());
    }
    lines
}

/// The line around the byte where it starts to differ, and the column of that.
fn excerpt(line: &str, same: usize) -> (String, usize) {
    if line.trim_end_matches('\n').is_empty() {
        return ("(an empty line)".into(), 0);
    }
    let parts = [&line[..same], line[same..].trim_end_matches('\n')];
    let [mut before, mut after]: [Vec<_>; 2] = parts.map(|part| spell_out(part).chars().collect());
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
