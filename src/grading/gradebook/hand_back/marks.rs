//! A row's mark and feedback, from the gradebook as it stands.

use std::fmt::Write;

use anyhow::{Context, bail, ensure};

use super::column::Column;
use crate::grading::gradebook::book::{Gradebook, Row};
use crate::grading::gradebook::record::point_columns;
use crate::grading::points::Points;
use crate::grading::report::feedback::{NEEDS_A_PERSON, NOT_GRADED, TOTAL};
use crate::system::english::listed;
use crate::system::escape::escape;

/// How the feedback begins.
pub const MARK: &str = "Mark: ";
const STYLE: Points = Points::whole(5);

pub struct Mark {
    pub points: Points,
    pub feedback: String,
}

/// What the marks are out of, and how they become the column's.
pub struct Scale {
    out_of: Points,
    maximum: Points,
    most_style: Points,
    pub has_style: bool,
}

impl Scale {
    pub fn new(book: &Gradebook, column: &Column, given: Option<Points>) -> anyhow::Result<Scale> {
        let has_style = !(book.rows.iter()).all(|row| book.cell(row, "style").is_empty());
        let (most, title) = (book.rubric.unwrap_or_default().most(), &column.title);
        let usual = most + STYLE;
        let out_of = match (given, column.maximum) {
            (Some(Points::ZERO), _) => bail!("--out-of must be above 0"),
            (Some(out_of), _) => out_of,
            (None, Some(maximum)) if maximum == usual || (maximum == most && !has_style) => maximum,
            (_, Some(maximum)) => bail!(
                "the marks are out of {usual}, and {title} is out of {maximum}. --out-of {usual} \
                 scales them to it, and --out-of {maximum} sends them as they are"
            ),
            _ => bail!("it has no maximum for {title}. If that is {usual}, add --out-of {usual}"),
        };
        Ok(Scale {
            out_of,
            maximum: column.maximum.unwrap_or(out_of),
            most_style: out_of.max(usual) - most,
            has_style,
        })
    }

    /// The error says why the row is held back.
    pub fn mark(&self, book: &Gradebook, row: &Row) -> anyhow::Result<Mark> {
        let number = |column| match (book.cell(row, column), book.sheet.points(row.0, column)) {
            ("", _) => Ok(None),
            (cell, None) => bail!("{column} is {cell}, which is no number from 0 up"),
            (_, points) => Ok(points),
        };
        let total = book.total(row).context("it has no total")?;
        let (style, penalty) = (number("style")?, number("penalty")?);
        let (out_of, most) = (self.out_of, self.most_style);
        match style {
            None if self.has_style => bail!("it has no points for style, and others do"),
            Some(style) if style > most => bail!("its style is {style}, but the most is {most}"),
            _ => {}
        }
        let earned = total + style.unwrap_or_default();
        let mark = earned - penalty.unwrap_or_default().min(earned);
        ensure!(mark <= out_of, "its mark of {mark} is above {out_of}");
        let points = mark.rescaled(out_of, self.maximum);

        let mut text = format!("{MARK}{points} (");
        if out_of != self.maximum {
            let _ = write!(text, "scaled from {mark} of {out_of}: ");
        }
        let _ = write!(text, "{total} for the program");
        text.extend(style.map(|style| format!(" + {style} for style")));
        text.extend(penalty.map(|penalty| format!(" - {penalty} as a penalty")));
        let _ = writeln!(text, ")\n{}", book.cell(row, "comment"));
        let text = text.trim_end().to_owned() + "\n" + &report(book, row)?;
        let feedback = text.lines().map(|line| escape(line) + "\n").collect();
        Ok(Mark { points, feedback })
    }
}

/// The feedback file, if there is one, with what a person has changed and without what is for them.
fn report(book: &Gradebook, (place, record): &Row) -> anyhow::Result<String> {
    let name = &record.feedback_name;
    let text = (book.shelf.feedback(record)).context(format!("cannot read {name}"))?;
    let is_empty = text.as_ref().is_some_and(|text| text.trim().is_empty());
    ensure!(!is_empty, "{name} is empty, so grade the student again");
    let left_out = [TOTAL, NEEDS_A_PERSON, NOT_GRADED];
    let mut lines: Vec<_> = text.unwrap_or_default().lines().map(String::from).collect();
    lines.retain(|line| !left_out.iter().any(|start| line.starts_with(start)));
    lines.retain(|line| *line != record.attempt.entry);
    let mut changes = Vec::new();
    for (column, ours) in point_columns().into_iter().zip(record.points_and_total()) {
        let typed = book.sheet.points(*place, column).unwrap_or(ours);
        changes.extend((typed != ours).then(|| format!("{column} from {ours} to {typed}")));
        let starts = ["pass", "FAIL"].map(|word| format!("{word}  {column} "));
        let is_its = |line: &&mut String| starts.iter().any(|start| line.starts_with(start));
        if let Some(line) = lines.iter_mut().find(is_its).filter(|_| typed != ours) {
            let _ = write!(line, ", changed to {typed}");
        }
    }
    let changed = format!("The grader changed {}.\n", listed(&changes, "and"));
    let start = if changes.is_empty() { "" } else { &changed };
    Ok(format!("{start}\n{}", lines.join("\n").trim()))
}
