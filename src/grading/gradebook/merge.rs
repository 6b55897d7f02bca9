//! Putting a student's result into their row, without losing what a person has typed there.
//!
//! A copy of the gradebook as we wrote it is kept beside it. A cell that differs from that copy was
//! typed by a person.

use super::sheet::Sheet;
use super::{Graded, as_text, point_columns};
use crate::grading::points::Points;

/// Notes of the first release, which kept no copy.
const OLD_NOTES: [&str; 3] = [
    "the folder has no .py file",
    "it is a zip: unpack it into a folder",
    "it is neither a folder nor a .py file",
];

/// The cells of a row that a new result may change.
pub struct ResultCells {
    points: Vec<Option<Points>>,
    causes: String,
    note: String,
}

impl ResultCells {
    pub fn of(sheet: &Sheet, row: usize) -> ResultCells {
        ResultCells {
            points: point_columns()
                .iter()
                .map(|it| sheet.points(row, it))
                .collect(),
            causes: sheet.get(row, "causes").to_owned(),
            note: sheet.get(row, "note").to_owned(),
        }
    }

    /// For a row of which there is no copy: points are ours if they add up.
    pub fn likely(sheet: &Sheet, row: usize) -> ResultCells {
        let ResultCells {
            mut points,
            causes,
            note,
        } = ResultCells::of(sheet, row);
        let (items, total) = points.split_at(points.len() - 1);
        if items.iter().copied().sum::<Option<Points>>() != total[0] {
            points.fill(None);
        }
        let are_names = causes.split_whitespace().all(|it| it.starts_with('['));
        let old_note = OLD_NOTES.into_iter().find(|it| note.starts_with(it));
        ResultCells {
            points,
            causes: if are_names { causes } else { String::new() },
            note: old_note.unwrap_or_default().into(),
        }
    }
}

/// `ours` is what we last wrote in the row.
pub fn put(sheet: &mut Sheet, row: usize, result: &Graded, ours: &ResultCells) {
    let (mut our_notes, mut their_notes) = (result.notes.clone(), Vec::new());
    match result.points {
        Some(points) => {
            // A fall to 0 gets a note, as it is more often a wrong file than a worse program.
            let before = ours
                .points
                .last()
                .copied()
                .flatten()
                .filter(|&it| it > Points::ZERO);
            let has_lost_all = points.iter().all(|&it| it == Points::ZERO);
            their_notes.extend(
                before
                    .filter(|_| has_lost_all)
                    .map(|it| format!("an earlier attempt got {it}")),
            );
            their_notes.extend(put_points(sheet, row, points, ours));
            their_notes.extend(put_causes(sheet, row, result, ours));
        }
        None if sheet.get(row, "total").is_empty() => {}
        None => our_notes.push("the points are left as they were".into()),
    }
    let old_note = sheet.get(row, "note");
    let typed_note = match old_note
        .split_once(&ours.note)
        .filter(|_| !ours.note.is_empty())
    {
        Some((before, after)) => format!("{before}{after}")
            .trim_matches([';', ' '])
            .to_owned(),
        None => old_note.to_owned(),
    };
    let mut note = vec![
        as_text(&our_notes.join("; ")),
        as_text(&their_notes.join("; ")),
        typed_note,
    ];
    note.retain(|part| !part.is_empty());
    sheet.set(row, "note", note.join("; "));
    put_identity(sheet, row, result);
}

/// Writes the points into the row. Points that a person typed stay unless the grade has changed,
/// and then the returned note tells what they were.
fn put_points(
    sheet: &mut Sheet,
    row: usize,
    items: [Points; 8],
    ours: &ResultCells,
) -> Option<String> {
    let all = Vec::from_iter(items.into_iter().chain([items.into_iter().sum()]).map(Some));
    let (is_unchanged, mut typed) = (all == ours.points, Vec::new());
    for (index, column) in point_columns().iter().enumerate() {
        let (cell, old, new) = (
            sheet.get(row, column),
            sheet.points(row, column),
            all[index]?,
        );
        if cell.is_empty() {
            sheet.set_points(row, column, new);
        } else if is_unchanged {
            continue;
        } else if cell.starts_with('=') {
            typed.push(format!("{column} keeps its formula, and was graded {new}"));
        } else {
            let is_ours = old.is_some() && (old == ours.points[index] || old == Some(new));
            typed.extend((!is_ours).then(|| format!("{column} was {cell}")));
            sheet.set_points(row, column, new);
        }
    }
    (!typed.is_empty()).then(|| typed.join(", "))
}

fn put_causes(
    sheet: &mut Sheet,
    row: usize,
    result: &Graded,
    ours: &ResultCells,
) -> Option<String> {
    let causes = Vec::from_iter(result.causes.iter().map(|it| format!("[{it}]"))).join(" ");
    let old = sheet.get(row, "causes").to_owned();
    let is_typed = !old.is_empty() && old != ours.causes && old != causes;
    if is_typed && causes == ours.causes {
        return None;
    }
    sheet.set(row, "causes", causes);
    is_typed.then(|| format!("causes was {old}"))
}

/// A name or an id that is there stays, as a person may have corrected it.
fn put_identity(sheet: &mut Sheet, row: usize, result: &Graded) {
    let is_new_attempt = sheet.get(row, "student") != as_text(&result.student);
    let is_ours = !result.submitted.is_empty() || sheet.get(row, "submitted") == "late";
    if is_new_attempt && is_ours {
        sheet.set(row, "submitted", String::new());
    }
    sheet.set(row, "student", as_text(&result.student));
    for (column, text) in [
        ("name", &result.name),
        ("id", &result.id),
        ("submitted", &result.submitted),
    ] {
        if sheet.get(row, column).is_empty() {
            sheet.set(row, column, as_text(text));
        }
    }
}
