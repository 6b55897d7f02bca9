//! The student's own lines, as a report shows them.

use crate::grading::judge::mistake::{Location, Mistake, Spot};
use crate::grading::run::outcome::SourceLine;
use crate::system::escape::escape;

const SOURCE_CHARACTERS: usize = 120;

/// What comes before the evidence: the place to change, or else the line that failed or the `def`.
pub fn before(mistake: &Mistake) -> Vec<String> {
    match &mistake.location {
        Some(Location::Mended(spots)) => mended(spots),
        Some(Location::NegativeIndex(line, [row, column])) => vec![
            quoted(line),
            format!(
                "This read board[{row}][{column}]. In Python, a negative index counts from the other end."
            ),
        ],
        _ => mistake.place.iter().map(quoted).collect(),
    }
}

/// What comes after the evidence: lines that took part, and may well be right.
pub fn after(mistake: &Mistake) -> Vec<String> {
    match &mistake.location {
        Some(Location::ReturnedBy(line)) => vec![format!("That was returned by {}", quoted(line))],
        Some(Location::PrintedBy(line)) => vec![format!("That was printed by {}", quoted(line))],
        Some(Location::Path(path)) => {
            let title = "These lines ran on the way there. They are a path, not a culprit:".into();
            let lines = path.iter().map(|line| format!("  {}", quoted(line)));
            [title].into_iter().chain(lines).collect()
        }
        _ => Vec::new(),
    }
}

/// The edit itself is not shown. It may pass by luck, and the student should find it.
fn mended(spots: &[Spot]) -> Vec<String> {
    let mut lines = Vec::new();
    for spot in spots {
        let (Spot::Change(line, ..) | Spot::Move(line) | Spot::Gap(line, _)) = spot;
        let width = |end: usize| {
            escape(
                &line
                    .text
                    .chars()
                    .take(end.min(SOURCE_CHARACTERS))
                    .collect::<String>(),
            )
            .chars()
            .count()
        };
        let marks = match *spot {
            Spot::Change(_, start, end) => {
                " ".repeat(width(start))
                    + &"^".repeat(width(end).saturating_sub(width(start)).max(1))
            }
            Spot::Move(_) => "^".repeat(width(usize::MAX)) + " is in the wrong place",
            Spot::Gap(..) => "^ something is missing after this line".into(),
        };
        lines.extend([
            quoted(line),
            " ".repeat(label(line).chars().count()) + &marks,
        ]);
        if let Spot::Gap(_, Some(next)) = spot {
            lines.push(quoted(next));
        }
    }
    let sentence = match spots {
        [Spot::Change(..)] => "A small change at the marked place mends this.",
        [Spot::Move(_)] => "Moving that statement within its function mends this.",
        [Spot::Gap(..)] => "One more statement there mends this.",
        _ => "A small change at each marked place mends this.",
    };
    lines.push(sentence.into());
    lines
}

pub fn quoted(line: &SourceLine) -> String {
    label(line) + &shortened(&line.text, SOURCE_CHARACTERS)
}

pub fn shortened(text: &str, characters: usize) -> String {
    let start: String = text.chars().take(characters).collect();
    escape(&start) + if start.len() < text.len() { "…" } else { "" }
}

fn label(line: &SourceLine) -> String {
    format!("{}, line {}:  ", escape(&line.file), line.number)
}
