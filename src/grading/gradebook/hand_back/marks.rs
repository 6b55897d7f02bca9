//! A row's mark and feedback, from the gradebook as it stands.

use std::fmt::Write;
use std::io::ErrorKind;

use crate::grading::gradebook::{Gradebook, Row, feedback, point_columns};
use crate::grading::points::Points;
use crate::grading::report::feedback::{NEEDS_A_PERSON, NOT_GRADED, TOTAL};
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::files;

/// How the feedback begins.
pub const MARK: &str = "Mark: ";

pub struct Mark {
    pub points: Points,
    pub feedback: String,
}

/// The error says why the row is held back.
pub fn of_row(book: &Gradebook, row: &Row) -> Result<Mark, String> {
    let number = |column| match (book.cell(row, column), book.sheet.points(row.place, column)) {
        ("", _) => Ok(None),
        (cell, None) => Err(format!("{column} is {cell}, which is no number from 0 up")),
        (_, points) => Ok(points),
    };
    let total = number("total")?.ok_or("it has no total, so read its note and type one")?;
    let style = number("style")?;
    let penalty = number("penalty")?;
    let outdated = || feedback::outdated(&book.folder, &row.record, Some(total));
    if let Some(fault) = book.miscount(row).or_else(outdated) {
        return Err(fault);
    }
    let earned = total + style.unwrap_or_default();
    let points = earned - penalty.unwrap_or_default().min(earned);

    let mut text = format!("{MARK}{points} ({total} for the program");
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
        let changes = changes
            .iter()
            .map(|(column, ours, typed)| format!("{column} from {ours} to {typed}"));
        let _ = writeln!(
            text,
            "The grader changed {}.",
            listed(&Vec::from_iter(changes), "and")
        );
    }
    text += "\n";
    for line in report(book, row)? {
        // An item's line is as in `FAIL  test1  0 of 6`.
        let is_its_line = |item| {
            ["pass", "FAIL"]
                .iter()
                .any(|mark| line.starts_with(&format!("{mark}  {item} ")))
        };
        let _ = match changes.iter().find(|it| is_its_line(it.0)) {
            Some((_, _, typed)) => writeln!(text, "{line}, changed to {typed}"),
            None => writeln!(text, "{line}"),
        };
    }
    Ok(Mark {
        points,
        feedback: text,
    })
}

/// Each column of points that a person has changed, with our points and theirs.
fn typed_over(book: &Gradebook, row: &Row) -> Vec<(&'static str, Points, Points)> {
    let change = |(column, ours)| {
        let typed = book.sheet.points(row.place, column)?;
        (typed != ours).then_some((column, ours, typed))
    };
    point_columns()
        .into_iter()
        .zip(row.record.points_and_total())
        .filter_map(change)
        .collect()
}

/// The feedback file, if there is one, without its total and without what is for the grader.
fn report(book: &Gradebook, Row { record, .. }: &Row) -> Result<Vec<String>, String> {
    let name = &record.feedback_name;
    let text = match files::read_text(&book.folder.join(name), feedback::LIMIT_KIB) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.map_err(|error| format!("cannot read {name}: {error}"))?,
    };
    let left_out = [TOTAL, NEEDS_A_PERSON, NOT_GRADED];
    let is_shown = |line: &&str| {
        *line != record.attempt.entry && !left_out.iter().any(|it| line.starts_with(it))
    };
    let shown = text.lines().filter(is_shown).skip_while(|it| it.is_empty());
    Ok(shown.map(escape).collect())
}
