//! A row's mark and feedback, from the gradebook as it stands.

use std::fmt::Write;
use std::io::ErrorKind;

use crate::grading::gradebook::merge::shows;
use crate::grading::gradebook::{Gradebook, Row, feedback, point_columns};
use crate::grading::points::Points;
use crate::grading::report::feedback::{NEEDS_A_PERSON, NOT_GRADED, TOTAL};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::files;

pub struct Mark {
    pub points: Points,
    pub feedback: String,
}

/// Whether the gradebook has points for style, so that a row without them is unfinished.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Graded,
    Unused,
}

/// The error says why the row is held back.
pub fn of_row(book: &Gradebook, row: &Row, style_use: Style) -> Result<Mark, String> {
    let number = |column| match (book.cell(row, column), book.sheet.points(row.place, column)) {
        ("", _) => Ok(None),
        (cell, None) => Err(format!(
            "{column} is {}, which is no number from 0 up",
            escape(cell)
        )),
        (_, points) => Ok(points),
    };
    let total = number("total")?.ok_or("it has no total")?;
    let style = number("style")?;
    let penalty = number("penalty")?;
    let outdated = || feedback::outdated(&book.folder, &row.record, Some(total));
    if let Some(fault) = book.miscount(row).or_else(outdated) {
        return Err(fault);
    }
    if style.is_none() && style_use == Style::Graded {
        return Err("it has no points for style, and others do".into());
    }
    let earned = total + style.unwrap_or_default();
    let points = earned - penalty.unwrap_or_default().min(earned);

    let mut text = format!("Mark: {points} ({total} for the program");
    if let Some(style) = style {
        let _ = write!(text, " + {style} for style");
    }
    if let Some(penalty) = penalty {
        let _ = write!(text, " - {penalty} as a penalty");
    }
    text += ")\n";
    for line in book.cell(row, "comment").lines() {
        let _ = writeln!(text, "{}", escape(line));
    }
    let changes = typed_over(book, row);
    if !changes.is_empty() {
        let _ = writeln!(text, "The grader changed {}.", listed(&changes, "and"));
    }
    let feedback = format!("{text}\n{}", report(book, row)?);
    Ok(Mark { points, feedback })
}

fn typed_over(book: &Gradebook, row: &Row) -> Vec<String> {
    let mut changes = Vec::new();
    for (column, ours) in row.record.cells() {
        let typed = book.sheet.points(row.place, column);
        if let Some(typed) = typed.filter(|_| point_columns().contains(&column)) {
            if !ours.is_empty() && !shows(&typed.to_string(), &ours) {
                changes.push(format!("{column} from {ours} to {typed}"));
            }
        }
    }
    changes
}

/// The feedback file, if there is one, without its total and without what is for the grader.
fn report(book: &Gradebook, Row { record, .. }: &Row) -> Result<String, String> {
    let name = &record.feedback_name;
    let lines = match files::read_lines(&book.folder.join(name), feedback::LIMIT_KIB) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        lines => lines.map_err(|error| format!("cannot read {name}: {error}"))?,
    };
    let left_out = [TOTAL, NEEDS_A_PERSON, NOT_GRADED];
    let is_shown = |line: &&String| {
        **line != record.attempt.entry && !left_out.iter().any(|it| line.starts_with(it))
    };
    let shown = Vec::from_iter(lines.iter().filter(is_shown).map(|it| escape(it)));
    Ok(shown.join("\n").trim_start().to_owned() + "\n")
}
