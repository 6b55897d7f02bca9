//! Writing a new record into a row, without losing what a person has typed there.

use super::record::Record;
use super::sheet::{Sheet, as_text};
use super::{RECORD, point_columns};
use crate::grading::class::identity::{is_number, runs};

/// A typed cell stays while our own value for it does, and otherwise moves into the note.
pub fn put(sheet: &mut Sheet, row: usize, old: &Record, new: &Record, mut warnings: Vec<String>) {
    let mut moved = Vec::new();
    for ((column, was), (_, now)) in old.cells().into_iter().zip(new.cells()) {
        let cell = sheet.get(row, column);
        let is_points = point_columns().contains(&column);
        let has_changed = was != now || (is_points && old.points != new.points);
        if !has_changed {
            continue;
        } else if !shows(cell, &was) && !shows(cell, &now) {
            if cell.starts_with('=') {
                moved.push(format!("{column} keeps its formula, and would be {now}"));
                continue;
            }
            let typed = if cell.is_empty() { "cleared" } else { cell };
            moved.push(format!("{column} was {typed}"));
        }
        if is_points {
            sheet.set_number(row, column, &now);
        } else {
            sheet.set(row, column, as_text(&now));
        }
    }
    if !moved.is_empty() {
        warnings.push(moved.join(", "));
    }
    // A note that a person has cleared comes back only with a new result.
    if (&old.notes, &old.attempt, old.points) != (&new.notes, &new.attempt, new.points) {
        let mut rest = sheet.get(row, "note").to_owned();
        for ours in [&old.notes, &new.notes] {
            rest = rest.replacen(&as_text(ours), "", 1).replace("; ; ", "; ");
        }
        let note = joined(&[&as_text(&new.notes), rest.trim_matches([';', ' '])]);
        sheet.set(row, "note", note);
    }
    for warning in &warnings {
        warn(sheet, row, warning);
    }
    sheet.set(row, RECORD, new.encode());
}

/// A warning is in no record, so it stays, like typed text, until a person clears it.
pub fn warn(sheet: &mut Sheet, row: usize, warning: &str) {
    let note = sheet.get(row, "note");
    let warning = as_text(warning);
    if !format!("; {note}; ").contains(&format!("; {warning}; ")) {
        sheet.set(row, "note", joined(&[note, &warning]));
    }
}

fn joined(parts: &[&str]) -> String {
    Vec::from_iter(parts.iter().copied().filter(|it| !it.is_empty())).join("; ")
}

/// Whether the cell is our text, perhaps as a spreadsheet saves it again.
pub fn shows(cell: &str, text: &str) -> bool {
    let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    [text, &as_text(text)].iter().any(|it| it.trim() == cell)
        || number(cell).is_some_and(|it| Some(it) == number(text))
        || (is_number(text) && cell.contains("E+") && number(cell).is_some())
        || moment(cell).is_some_and(|it| Some(it) == moment(text))
}

/// What `2019-03-18 21:05` and `3/18/19 9:05:00 PM` have in common.
fn moment(text: &str) -> Option<[u32; 5]> {
    let numbers = Vec::from_iter(
        runs(text, char::is_numeric)
            .into_iter()
            .flat_map(str::parse::<u32>),
    );
    let (&[a, b, c, hour, minute] | &[a, b, c, hour, minute, 0]) = &numbers[..] else {
        return None;
    };
    let mut date = [a, b, c].map(|it| it % 100);
    date.sort();
    let hour = match text.trim_start_matches(|it: char| !it.is_alphabetic()) {
        "" => hour,
        "AM" => hour % 12,
        "PM" => hour % 12 + 12,
        _ => return None,
    };
    Some([date[0], date[1], date[2], hour, minute])
}
