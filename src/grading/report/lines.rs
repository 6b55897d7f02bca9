//! The student's own lines, as a report shows them.

use crate::grading::judge::mistake::{Location, Mistake, Spot};
use crate::grading::run::outcome::SourceLine;
use crate::system::escape::escape;

const SOURCE_CHARACTERS: usize = 120;

/// What comes before the evidence: the place to change, or else the line that failed or the `def`.
pub fn before(mistake: &Mistake) -> Vec<String> {
    match &mistake.location {
        Some(Location::Mended(spots)) => mended(spots),
        Some(Location::NegativeIndex(line, [row, column])) => {
            let why = "In Python, a negative index counts from the other end.";
            let read = format!("This read board[{row}][{column}]. {why}");
            vec![quoted(line), read]
        }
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
        let shown = |end: usize| start_of(&line.text, end.min(SOURCE_CHARACTERS));
        let width = |end| shown(end).chars().count();
        let marks = match *spot {
            Spot::Change(_, start, end) => {
                let [start, end] = [start, end].map(width);
                " ".repeat(start) + &"^".repeat(end.saturating_sub(start).max(1))
            }
            Spot::Move(_) => "^".repeat(width(usize::MAX)) + " is in the wrong place",
            Spot::Gap(..) => "^ something is missing after this line".into(),
        };
        let indent = " ".repeat(label(line).chars().count());
        lines.extend([quoted(line), indent + &marks]);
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
    start_of(text, characters) + text.chars().nth(characters).map_or("", |_| "…")
}

fn start_of(text: &str, characters: usize) -> String {
    escape(&text.chars().take(characters).collect::<String>())
}

fn label(line: &SourceLine) -> String {
    format!("{}, line {}:  ", escape(&line.file), line.number)
}
