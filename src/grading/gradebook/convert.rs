//! Records for the rows that have none of today's: those of older versions, and those added by hand.

use std::path::Path;

use super::merge::{item_points, shows};
use super::record::{RECORD, Record, VERSION, joined};
use super::sheet::{LIMIT_KIB, Sheet, as_text};
use super::shelf::Shelf;
use crate::grading::class::identity::{Identity, System, as_name, name_blackboard_users};
use crate::grading::class::layouts;
use crate::grading::rubric::Rubric;
use crate::system::files;

/// Version 2's gradebook as it was written, with the `flags` of each row.
pub const HIDDEN_COPY: &str = ".gradebook-as-written.csv";
/// The notes that need no copy to be known as ours.
const OLD_NOTES: &str = "the folder has no .py file|it is a zip: unpack it into a folder|\
    it is neither a folder nor a .py file|no .py file was handed in|\
    only text was handed in, and no file";
/// Each warning of versions 2 and 3 has one of these in it, or a column and ` was `.
const OLD_WARNINGS: &str = "an earlier attempt got|which may be later|it has the id of|\
    it has the name of|may have another row|had been changed|keeps its formula|\
    grade last gave|cannot write the feedback";
/// What a person calls the rows that they add below the class.
const FOOTERS: [&str; 5] = ["total", "sum", "average", "mean", "median"];

/// The record of each student's row, by its place. `has_records` says whether the sheet came with that column.
pub fn records(sheet: &mut Sheet, has_records: bool, shelf: &mut Shelf) -> Vec<(usize, Record)> {
    let copy = hidden_copy(&shelf.folder).filter(|_| !has_records);
    let mut rows = Vec::new();
    for place in 0..sheet.rows.len() {
        let (cell, note) = (sheet.get(place, RECORD), sheet.get(place, "note"));
        let copied = copy.as_ref().and_then(|copy| from_copy(sheet, place, copy));
        let mut record = match Record::decode(cell).or(copied) {
            Some(record) => record,
            None if is_a_student(sheet, place, shelf) => from_cells(sheet, place, has_records),
            None => continue,
        };
        if !cell.starts_with(VERSION) {
            record.warn(&old_warnings(note, &record));
        }
        shelf.names.insert(record.feedback_name.to_lowercase());
        rows.push((place, record));
    }
    name_blackboard_users(rows.iter_mut().map(|(_, row)| &mut row.identity).collect());
    for (place, record) in &mut rows {
        if record.feedback_name.is_empty() {
            record.feedback_name = shelf.new_name(&record.attempt.entry);
            // Older releases could not read every entry's name.
            for (column, text) in &record.cells()[1..4] {
                if sheet.get(*place, column).is_empty() {
                    sheet.set(*place, column, as_text(text));
                }
            }
            let note = joined([sheet.get(*place, "note"), &as_text(&record.warnings)]);
            sheet.set(*place, "note", note);
        }
        sheet.set(*place, RECORD, record.encode());
    }
    rows
}

fn hidden_copy(folder: &Path) -> Option<Sheet> {
    let text = files::read_text(&folder.join(HIDDEN_COPY), LIMIT_KIB).ok()?;
    Sheet::read(&text, &["student", "total"]).ok()?
}

fn old_warnings(note: &str, record: &Record) -> String {
    let typed = record.cells().into_iter();
    let mut signs: Vec<_> = typed.map(|(column, _)| format!("{column} was ")).collect();
    signs.extend(OLD_WARNINGS.split('|').map(String::from));
    let is_ours = |part: &&str| signs.iter().any(|sign| part.contains(sign));
    joined(note.split("; ").filter(is_ours))
}

/// A spreadsheet that stayed open during an update puts the sheet out of step with its copy.
fn from_copy(sheet: &Sheet, place: usize, copy: &Sheet) -> Option<Record> {
    let find = |column| {
        let cell = Some(sheet.get(place, column)).filter(|cell| !cell.is_empty())?;
        (0..copy.rows.len()).find(|&row| copy.get(row, column) == cell)
    };
    let is_renamed = layouts::resembled(sheet.get(place, "student")).is_none();
    let row = find("student").or_else(|| find("id").filter(|_| is_renamed))?;
    let notes = copy.get(row, "note").split("; ");
    let mut record = Record {
        points: item_points(copy, row),
        rubric: Rubric::from_flags(copy.get(row, "flags")),
        causes: copy.get(row, "causes").to_owned(),
        note: joined(notes.filter(|note| !note.starts_with("an earlier attempt got"))),
        ..from_entry(copy, row)
    };
    let totals = from_cells(sheet, place, false).total().zip(record.total());
    if let Some((_, graded)) = totals.filter(|(shown, graded)| shown != graded) {
        record.warn(&format!("grade last gave {graded}, and not these points"));
    }
    Some(record)
}

/// Any note may be ours. In a sheet from before records, so are points that add up.
fn from_cells(sheet: &Sheet, place: usize, has_records: bool) -> Record {
    let [causes, note, cell] = ["causes", "note", RECORD].map(|column| sheet.get(place, column));
    let mut record = from_entry(sheet, place);
    record.points = item_points(sheet, place);
    if has_records || record.total() != sheet.points(place, "total") {
        record.points = None;
    }
    if causes.split_whitespace().all(|word| word.starts_with('[')) {
        record.causes = causes.to_owned();
    }
    record.note = joined(OLD_NOTES.split('|').filter(|old| shows(note, old)));
    if record.note.is_empty() {
        record.warn(note);
    }
    if let Some(end) = cell.rsplit('|').next().filter(|end| !end.is_empty()) {
        record.warn(&format!("{RECORD} had been changed, and ended in {end}"));
    }
    record
}

/// A row that was added by hand may have only a name or an id.
fn label(sheet: &Sheet, place: usize) -> &str {
    let cells = ["student", "name", "id"].map(|column| sheet.get(place, column));
    cells.iter().find(|cell| !cell.is_empty()).unwrap_or(&"")
}

fn is_a_student(sheet: &Sheet, place: usize, shelf: &Shelf) -> bool {
    let label = label(sheet, place);
    let has_feedback = || shelf.folder.join(format!("{label}.txt")).exists();
    !label.is_empty() && (!FOOTERS.contains(&&*label.to_lowercase()) || has_feedback())
}

fn from_entry(sheet: &Sheet, place: usize) -> Record {
    let unguarded = |cell: &str| {
        let text = cell.strip_prefix('\'').filter(|text| as_text(text) == cell);
        as_name(text.unwrap_or(cell))
    };
    let [id, name, time] = ["id", "name", "submitted"].map(|at| unguarded(sheet.get(place, at)));
    let (entry, mut record) = (unguarded(label(sheet, place)), Record::default());
    record.identity = Identity::plain(&entry);
    let mut systems = System::WITH_DOWNLOADS.into_iter();
    match systems.find_map(|system| layouts::read(system, &entry)) {
        Some(parts) if parts.identity.system != System::Gradescope => {
            (record.identity, record.attempt) = (parts.identity, parts.attempt);
        }
        Some(parts) if !name.is_empty() => {
            let id = if id.contains("E+") { "" } else { &id };
            record.identity = Identity::of_gradescope(&entry, id, &name);
            record.attempt = parts.attempt;
            record.attempt.submitted += if time.starts_with('2') { &time } else { "" };
        }
        _ => {}
    }
    record.attempt.entry = entry;
    record
}
