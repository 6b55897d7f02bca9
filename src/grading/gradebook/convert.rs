//! Records for the rows that have none: those of versions 1 and 2, and those added by hand.

use std::collections::HashMap;
use std::path::Path;

use super::feedback::Names;
use super::merge::{shows, warn};
use super::record::Record;
use super::sheet::{Sheet, as_text};
use super::{RECORD, Row, item_points, read_sheet};
use crate::grading::class::identity::{Attempt, Identity, System, name_blackboard_users};
use crate::grading::class::layouts;
use crate::grading::rubric::Rubric;
use crate::system::escape::escape;

/// Version 2's gradebook as it was written, with the `flags` of each row.
pub const HIDDEN_COPY: &str = ".gradebook-as-written.csv";
/// The notes that need no copy to be known as ours.
const OLD_NOTES: [&str; 5] = [
    "the folder has no .py file",
    "it is a zip: unpack it into a folder",
    "it is neither a folder nor a .py file",
    "no .py file was handed in",
    "only text was handed in, and no file",
];
/// What a person calls the rows that they add below the class.
const FOOTERS: [&str; 5] = ["total", "sum", "average", "mean", "median"];

#[derive(Clone, Copy, PartialEq)]
pub enum Age {
    /// The sheet has no column of records.
    Older,
    Current,
}

/// The students among these rows of the sheet, which gets their records.
pub fn rows(
    sheet: &mut Sheet,
    places: Vec<usize>,
    age: Age,
    folder: &Path,
    names: &mut Names,
) -> Vec<Row> {
    let copy = match age {
        Age::Older => read_sheet(&folder.join(HIDDEN_COPY)).unwrap_or_else(|_| Sheet::new()),
        Age::Current => Sheet::new(),
    };
    let mut copied_rows = HashMap::new();
    for column in ["student", "id"] {
        copied_rows.extend((0..copy.rows.len()).map(|row| ((column, copy.get(row, column)), row)));
        copied_rows.remove(&(column, ""));
    }
    let copied = |sheet: &Sheet, place| {
        let find = |column| {
            copied_rows
                .get(&(column, sheet.get(place, column)))
                .copied()
        };
        find("student").or_else(|| find("id"))
    };
    let mut rows = Vec::new();
    for place in places {
        let student = label(sheet, place);
        let is_footer = FOOTERS.iter().any(|it| student.eq_ignore_ascii_case(it))
            && !folder.join(format!("{student}.txt")).exists();
        let mut record = match copied(sheet, place) {
            Some(copied) => from_copy(sheet, place, &copy, copied),
            None if student.is_empty() || is_footer => continue,
            None => from_cells(sheet, place, age),
        };
        record.feedback_name = names.take(&record.attempt.entry);
        rows.push(Row { place, record });
    }
    name_blackboard_users(rows.iter_mut().map(|it| &mut it.record.identity).collect());
    for Row { place, record } in &rows {
        let copied = copied(sheet, *place);
        // Older releases could not read every entry's name, and misread a few.
        for (column, text) in record
            .cells()
            .into_iter()
            .filter(|it| ["name", "id", "submitted"].contains(&it.0))
        {
            let cell = sheet.get(*place, column);
            if cell.is_empty() || copied.is_some_and(|copied| shows(cell, copy.get(copied, column)))
            {
                sheet.set(*place, column, as_text(&text));
            }
        }
        let typed = sheet.get(*place, RECORD).to_owned();
        if let Some(end) = typed.rsplit('|').next().filter(|it| !it.is_empty()) {
            warn(
                sheet,
                *place,
                &format!("{RECORD} had been changed, and ended in {end}"),
            );
        }
        sheet.set(*place, RECORD, record.encode());
    }
    rows
}

/// A spreadsheet that stayed open during an update puts the sheet out of step with its copy.
fn from_copy(sheet: &mut Sheet, place: usize, copy: &Sheet, copied: usize) -> Record {
    let student = sheet.get(place, "student");
    let by_itself = from_cells(sheet, place, Age::Older);
    if !shows(student, copy.get(copied, "student")) && layouts::resembled(student).is_some() {
        return by_itself;
    }
    let mut notes = Vec::from_iter(copy.get(copied, "note").split("; "));
    notes.retain(|it| !it.starts_with("an earlier attempt got"));
    let record = Record {
        points: item_points(copy, copied),
        rubric: Rubric::from_flags(copy.get(copied, "flags")),
        causes: copy.get(copied, "causes").to_owned(),
        notes: notes.join("; "),
        ..from_entry(copy.get(copied, "student"), sheet, place)
    };
    if let Some((_, graded)) = by_itself
        .total()
        .zip(record.total())
        .filter(|(a, b)| a != b)
    {
        warn(
            sheet,
            place,
            &format!("the points were not the {graded} that grade last gave"),
        );
    }
    record
}

/// Without the copy, points are ours if they add up, unless the row was added by hand.
fn from_cells(sheet: &Sheet, place: usize, age: Age) -> Record {
    let [causes, note] = ["causes", "note"].map(|it| sheet.get(place, it));
    let mut record = from_entry(label(sheet, place), sheet, place);
    record.points = item_points(sheet, place);
    if age == Age::Current || record.total() != sheet.points(place, "total") {
        record.points = None;
    }
    if causes.split_whitespace().all(|it| it.starts_with('[')) {
        record.causes = causes.to_owned();
    }
    record.notes = OLD_NOTES
        .into_iter()
        .find(|it| note.starts_with(it))
        .unwrap_or_default()
        .into();
    record
}

/// A row that was added by hand may have only a name or an id.
fn label(sheet: &Sheet, place: usize) -> &str {
    let cells = ["student", "name", "id"].map(|it| sheet.get(place, it));
    cells
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default()
}

fn from_entry(student: &str, sheet: &Sheet, place: usize) -> Record {
    let unguarded = |cell: &str| {
        escape(
            cell.strip_prefix('\'')
                .filter(|it| as_text(it) == cell)
                .unwrap_or(cell),
        )
    };
    let entry = unguarded(student);
    let [id, name, submitted] =
        ["id", "name", "submitted"].map(|it| unguarded(sheet.get(place, it)));
    let parts = System::WITH_DOWNLOADS
        .into_iter()
        .find_map(|it| layouts::read(it, &entry));
    let (mut identity, mut attempt) = match parts {
        Some(parts) if parts.identity.system != System::Gradescope || !name.is_empty() => {
            (parts.identity, parts.attempt)
        }
        _ => (Identity::plain(&entry), Attempt::default()),
    };
    if identity.system == System::Gradescope {
        let is_rounded = id.contains("E+");
        identity = Identity::of_gradescope(&entry, if is_rounded { "" } else { &id }, &name);
        if !submitted.contains(char::is_alphabetic) {
            attempt.submitted = submitted;
        }
    }
    Record {
        identity,
        attempt: Attempt { entry, ..attempt },
        ..Record::default()
    }
}
