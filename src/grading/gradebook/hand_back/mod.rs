//! Marks and feedback, as a course system takes them back.
//!
//! A wrong mark is far worse than none, so a row that is in any doubt is held back for a person.

mod export;
mod formats;
mod marks;
mod seats;

use std::collections::{BTreeMap, HashMap};
use std::io;

pub use self::export::Export;
use self::marks::{Mark, Style};
use self::seats::{Found, Seats};
use super::summary::filled;
use super::{Gradebook, Row};
use crate::system::escape::escape;

pub struct HandBack {
    pub sheet: Vec<u8>,
    /// How many marks that has.
    pub count: usize,
    /// The text of each entry.
    pub zip: BTreeMap<String, String>,
    /// Each student's name and the reason.
    pub held_back: Vec<String>,
    /// What else a person should know.
    pub remarks: String,
}

/// A row of the gradebook that goes back, to one seat or to a team's.
struct Sure<'a> {
    row: &'a Row,
    name: String,
    seats: &'a [usize],
    mark: Mark,
}

pub fn prepare(book: &Gradebook, export: Export) -> io::Result<HandBack> {
    let seats = Seats::new(&export);
    let find = |row: &Row| {
        seats.find(
            &row.record.identity,
            book.typed(row, "id"),
            book.typed(row, "name"),
        )
    };
    let found = Vec::from_iter(book.rows.iter().map(find));
    let mut claims = HashMap::<usize, usize>::new();
    for &seat in found.iter().flat_map(|it| &it.seats) {
        *claims.entry(seat).or_default() += 1;
    }
    let has_style = book
        .rows
        .iter()
        .any(|row| !book.cell(row, "style").is_empty());
    let style = if has_style {
        Style::Graded
    } else {
        Style::Unused
    };
    let mark = |row, Found { seats: own, doubt }: &Found| {
        doubt.clone().map_or(Ok(()), Err)?;
        if let Some(&seat) = own.iter().find(|seat| claims[seat] > 1) {
            return Err(format!("another row may be for {} too", seats.shown(seat)));
        }
        let mark = marks::of_row(book, row, style)?;
        match own.iter().find_map(|&seat| refusal(&export, seat, &mark)) {
            Some(refusal) => Err(refusal),
            None => Ok(mark),
        }
    };
    let mut sure = Vec::new();
    let mut held_back = Vec::new();
    for ((row, name), found) in book.rows.iter().zip(book.names()).zip(&found) {
        match mark(row, found) {
            Ok(mark) => sure.push(Sure {
                row,
                name,
                seats: &found.seats,
                mark,
            }),
            Err(reason) => held_back.push(format!("{name}: {}", escape(&reason))),
        }
    }

    let mut zip = BTreeMap::new();
    let mut without_feedback = Vec::new();
    for it in sure.iter().filter(|_| export.comments().is_none()) {
        match zip_entry(book, &export, &seats, it) {
            Some(entry) => drop(zip.insert(entry, it.mark.feedback.clone())),
            None => without_feedback.push(it.name.clone()),
        }
    }
    let absent = seats.all.iter().filter(|seat| !claims.contains_key(seat));
    let mut remarks = list(
        "These handed in nothing that was graded, and get no mark",
        &Vec::from_iter(absent.map(|&it| seats.shown(it))),
    );
    remarks += &list("The mark goes back without feedback for", &without_feedback);
    remarks += &remarks_on(&sure, book, &export, &seats);

    let mut marks = Vec::new();
    for Sure { seats, mark, .. } in &sure {
        marks.extend(
            seats
                .iter()
                .map(|&seat| (seat, mark.points, mark.feedback.as_str())),
        );
    }
    Ok(HandBack {
        count: marks.len(),
        sheet: export.filled_in(&marks)?,
        zip,
        held_back,
        remarks,
    })
}

/// Moodle would skip these in silence.
fn refusal(export: &Export, seat: usize, Mark { points, .. }: &Mark) -> Option<String> {
    if export
        .sheet
        .get(seat, "Grade can be changed")
        .eq_ignore_ascii_case("No")
    {
        return Some("the export says that the grade cannot be changed".into());
    }
    let maximum = export.maximum(seat).filter(|it| it < points)?;
    Some(format!(
        "the mark {points} is above the maximum of {maximum}"
    ))
}

/// A zip reaches only whoever handed in the work, and not a partner for whom the row was copied.
fn zip_entry(book: &Gradebook, export: &Export, seats: &Seats, sure: &Sure) -> Option<String> {
    let record = &sure.row.record;
    let is_redirected = ["id", "name"]
        .iter()
        .any(|it| book.typed(sure.row, it).is_some());
    let is_own = !is_redirected || seats.is_submitter(sure.seats[0], &record.identity);
    let is_reachable = is_own && record.identity.system == export.format.system;
    (export.format.zip_entry)(record).filter(|_| is_reachable)
}

fn remarks_on(sure: &[Sure], book: &Gradebook, export: &Export, seats: &Seats) -> String {
    let mut late = Vec::new();
    let mut drafts = Vec::new();
    let mut replaced = Vec::new();
    for Sure {
        seats: own, mark, ..
    } in sure
    {
        for &seat in *own {
            let name = seats.shown(seat);
            let status = export.sheet.get(seat, "Status");
            if let Some(delay) = status.split(" - ").find_map(|it| it.strip_suffix(" late")) {
                late.push(format!("{name} ({})", escape(delay)));
            }
            if status.starts_with("Draft") {
                drafts.push(name.clone());
            }
            let old = export.sheet.get(seat, &export.column);
            let is_same = export.sheet.points(seat, &export.column) == Some(mark.points);
            if !is_same && !["", "-", "Needs Grading"].contains(&old) {
                replaced.push(format!("{name} ({} becomes {})", escape(old), mark.points));
            }
        }
    }
    let names = |is_listed: &dyn Fn(&Row) -> bool| {
        let listed = sure.iter().filter(|it| is_listed(it.row));
        Vec::from_iter(listed.map(|it| it.name.clone()))
    };
    let lost = names(&|row| !book.folder.join(&row.record.feedback_name).exists());
    let noted = names(&|row| !book.cell(row, "note").is_empty());
    list("The export says that the work was late for", &late)
        + &list("The export says that the work is a draft for", &drafts)
        + &list("This replaces a mark that the export has for", &replaced)
        + &list("There is no feedback file beside the gradebook for", &lost)
        + &list("The gradebook has a note, which stays private, for", &noted)
}

fn list(heading: &str, names: &[String]) -> String {
    match names {
        [] => String::new(),
        _ => format!("{heading}:\n{}", filled(names.iter().map(String::as_str))),
    }
}
