//! The student's own lines, as a report shows them.

use crate::grading::locate::{Location, Part, Remedy};
use crate::grading::run::trial::{Place, SourceLine};
use crate::system::escape::escape;

const SOURCE_CHARACTERS: usize = 120;

/// What comes before a finding's evidence: the line to change, or else the `place` of the finding.
pub fn before(place: &Place, location: Option<&Location>) -> Vec<String> {
    match location {
        Some(Location::Proved(remedies)) => proved(remedies),
        Some(Location::NegativeIndex(line, [row, column])) => vec![
            quoted(line),
            format!(
                "This read board[{row}][{column}]. In Python, a negative index counts from the other end."
            ),
        ],
        _ => place.iter().map(|line| quoted(line)).collect(),
    }
}

/// What comes after the evidence: lines that took part, and may well be right.
pub fn after(location: Option<&Location>) -> Vec<String> {
    match location {
        Some(Location::ReturnedBy(line)) => vec![format!("That was returned by {}", quoted(line))],
        Some(Location::PrintedBy(line)) => vec![format!("That was printed by {}", quoted(line))],
        Some(Location::Path(path)) => {
            let title =
                "These lines ran on the way there. They are a path, not a culprit:".to_owned();
            let lines = path.iter().map(|line| format!("  {}", quoted(line)));
            [title].into_iter().chain(lines).collect()
        }
        _ => Vec::new(),
    }
}

/// The edit itself is not shown. It may pass by luck, and the student should find it.
fn proved(remedies: &[Remedy]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, remedy) in remedies.iter().enumerate() {
        if index > 0 {
            lines.push("So would one here, instead:".into());
        }
        let mut parts = remedy.clone();
        parts.sort_by_key(|part| (part.line.file.clone(), part.line.number));
        for on_one_line in parts.chunk_by(|a, b| a.line == b.line) {
            lines.extend(marked(on_one_line));
        }
        if index == 0 {
            let place = if parts.len() == 1 {
                "the marked place"
            } else {
                "each marked place"
            };
            lines.push(format!("A small change at {place} mends this."));
        }
    }
    lines
}

fn marked(parts: &[Part]) -> [String; 2] {
    let line = &parts[0].line;
    let mut marks = " ".repeat(label(line).chars().count());
    for (index, character) in line.text.chars().take(SOURCE_CHARACTERS + 1).enumerate() {
        let is_marked = parts.iter().any(|part| part.characters.contains(&index));
        let width = escape(&character.to_string()).chars().count();
        marks += &if is_marked { "^" } else { " " }.repeat(width);
    }
    [quoted(line), marks.trim_end().to_owned()]
}

pub fn quoted(line: &SourceLine) -> String {
    let mut text = String::from_iter(line.text.chars().take(SOURCE_CHARACTERS));
    if text.len() < line.text.len() {
        text.push('…');
    }
    label(line) + &escape(&text)
}

fn label(line: &SourceLine) -> String {
    format!("{}, line {}:  ", escape(&line.file), line.number)
}
