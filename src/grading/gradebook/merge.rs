//! Writing a new record into a row, without losing what a person has typed there.

use super::record::{RECORD, Record, joined, point_columns};
use super::sheet::{Sheet, as_text};
use crate::grading::class::identity::{as_name, is_number, runs};
use crate::grading::item::Item;
use crate::grading::points::Points;

/// A typed cell stays while our own value for it does, and otherwise moves into the note.
/// `new` has only the warnings that are new, and gets those that nobody has cleared.
pub fn put(sheet: &mut Sheet, row: usize, old: &Record, new: &mut Record) {
    let added_up = sum_of_items(sheet, row) == sheet.points(row, "total");
    for ((column, was), (_, mut now)) in old.cells().into_iter().zip(new.cells()) {
        let (cell, is_total) = (sheet.get(row, column), column == "total");
        let has_changed = was != now || (is_total && old.points != new.points);
        // The total follows the items as they stand, typed or not.
        if let Some(sum) = sum_of_items(sheet, row).filter(|_| is_total) {
            now = sum.to_string();
        }
        if !has_changed || shows(cell, &now) {
            continue;
        } else if cell.starts_with('=') {
            new.warn(&format!("{column} keeps its formula, and would be {now}"));
            continue;
        } else if !(shows(cell, &was) || is_total && added_up) {
            let typed = if cell.is_empty() { "cleared" } else { cell };
            new.warn(&format!("{column} was {typed}"));
        }
        if point_columns().contains(&column) {
            sheet.set_number(row, column, &now);
        } else {
            sheet.set(row, column, as_text(&now));
        }
    }
    let cell = sheet.get(row, "note");
    let (fresh, kept) = (new.warnings.clone(), uncleared(&old.warnings, cell));
    new.warnings = joined([&*kept, &fresh]);
    let mut note = joined([cell, &as_text(&fresh)]);
    // A note that a person has cleared comes back only with a new result.
    if (&old.note, old.points) != (&new.note, new.points) || is_new_upload(old, new) {
        let is_theirs = |part: &&str| !old.note.split("; ").any(|ours| shows(part, ours));
        let theirs = note.split("; ").filter(is_theirs);
        note = joined([&*as_text(&new.note)].into_iter().chain(theirs));
    }
    sheet.set(row, "note", note);
    sheet.set(row, RECORD, new.encode());
}

/// Older records do not know their uploads.
pub fn is_new_upload(old: &Record, new: &Record) -> bool {
    match old.uploads.last() {
        Some(upload) => Some(upload) != new.uploads.last(),
        None => old.points != new.points || new.attempt.is_later_than(&old.attempt),
    }
}

/// The parts of our notes that are still in the cell, whatever a spreadsheet has done to their signs.
pub fn uncleared(ours: &str, cell: &str) -> String {
    let letters = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let is_there = |part: &&str| !cell.is_empty() && letters(cell).contains(&letters(part));
    joined(ours.split("; ").filter(is_there))
}

pub fn item_points(sheet: &Sheet, row: usize) -> Option<[Points; 8]> {
    let items = Item::ALL.iter().map(|item| sheet.points(row, item.name()));
    items.collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn sum_of_items(sheet: &Sheet, row: usize) -> Option<Points> {
    Some(item_points(sheet, row)?.into_iter().sum())
}

/// Whether the cell is our text, perhaps as a spreadsheet saves it again.
pub fn shows(cell: &str, text: &str) -> bool {
    let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    // A plain CSV has `?` for each letter that its encoding lacks.
    let is_alike = |(got, ours): (char, char)| got == ours || (got == '?' && !ours.is_ascii());
    let (cell, guarded) = (&as_name(cell), as_text(text));
    let is_same = |text: &str| {
        let is_as_long = cell.chars().count() == text.chars().count();
        is_as_long && cell.chars().zip(text.chars()).all(is_alike)
    };
    let is_rounded = is_number(text) && cell.contains("E+");
    is_same(text.trim())
        || is_same(guarded.trim())
        || number(cell).is_some_and(|value| is_rounded || Some(value) == number(text))
        || moment(cell).is_some_and(|time| Some(time) == moment(text))
}

/// What `2019-03-18 21:05` and `3/18/19 9:05:00 PM` have in common.
fn moment(text: &str) -> Option<([u32; 3], u32, u32)> {
    let digits = runs(text, char::is_numeric).into_iter();
    let numbers: Vec<u32> = digits.flat_map(str::parse).collect();
    let (&[a, b, c, hour, minute] | &[a, b, c, hour, minute, 0]) = &numbers[..] else {
        return None;
    };
    let mut date = [a, b, c].map(|number| number % 100);
    date.sort();
    let hour = match text.trim_start_matches(|c: char| !c.is_alphabetic()) {
        "" => hour,
        "AM" => hour % 12,
        "PM" => hour % 12 + 12,
        _ => return None,
    };
    Some((date, hour, minute))
}
