//! Marks and feedback, as a course system takes them back.
//!
//! A wrong mark is far worse than none, so a row that is in any doubt is held back for a person.
//!
#![doc = include_str!("README.md")]

mod export;
mod formats;
mod marks;
mod names;
mod remarks;
mod seats;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;

pub use self::export::Export;
use self::marks::Mark;
use self::seats::{Found, Seats};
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

/// What becomes of a row of the gradebook.
struct Delivery<'a> {
    row: &'a Row,
    name: String,
    /// The export's rows that it is for, or may be for.
    seats: Vec<usize>,
    /// Or else why it is held back.
    mark: Result<Mark, String>,
    zip_entry: Option<String>,
}

pub fn prepare(book: &Gradebook, export: Export) -> io::Result<HandBack> {
    let class = Seats::new(&export);
    let deliveries = deliveries(book, &export, &class);
    let remarks = remarks::all(&deliveries, book, &export, &class);
    let mut marks = Vec::new();
    let mut zip = BTreeMap::new();
    let mut held_back = Vec::new();
    for Delivery {
        name,
        seats,
        mark,
        zip_entry,
        ..
    } in &deliveries
    {
        match mark {
            Ok(mark) => {
                marks.extend(seats.iter().map(|&seat| (seat, mark)));
                zip.extend(
                    zip_entry
                        .clone()
                        .map(|entry| (entry, mark.feedback.clone())),
                );
            }
            Err(reason) => held_back.push(format!("{name}: {}", escape(reason))),
        }
    }
    Ok(HandBack {
        count: marks.len(),
        sheet: export.with_marks(&marks)?,
        zip,
        held_back,
        remarks,
    })
}

fn deliveries<'a>(book: &'a Gradebook, export: &Export, class: &Seats) -> Vec<Delivery<'a>> {
    let found = find_seats(book, class);
    let mut claims = HashMap::<usize, usize>::new();
    for &seat in found.iter().flat_map(|it| &it.seats) {
        *claims.entry(seat).or_default() += 1;
    }
    let originals = book.rows.iter().filter(|row| !book.is_renamed(row));
    let originals = HashSet::<_>::from_iter(originals.map(|it| it.record.identity.whole_key()));
    let has_style = book.has_style();
    let mut deliveries = Vec::new();
    for ((row, name), Found { seats, doubt }) in book.rows.iter().zip(book.names()).zip(found) {
        let checked_mark = || {
            if let Some(&seat) = seats.iter().find(|seat| claims[seat] > 1) {
                return Err(format!(
                    "two rows may be for {}, so delete one or type its id",
                    class.shown(seat)
                ));
            }
            let mark = marks::of_row(book, row)?;
            if has_style && book.cell(row, "style").is_empty() {
                return Err("it has no points for style, and others do".into());
            }
            let refusal = seats
                .iter()
                .find_map(|&seat| export.refusal(seat, mark.points));
            refusal.map_or(Ok(mark), Err)
        };
        // A zip reaches only whoever handed in the work, and not a partner for whom the row was copied.
        let identity = &row.record.identity;
        let is_copy = book.is_renamed(row) && originals.contains(&identity.whole_key());
        let is_submitter = book.typed(row, "id").is_none()
            || seats
                .iter()
                .all(|&seat| class.may_have_id(seat, &identity.id));
        let takes_zip = export.comments().is_none() && identity.system == export.format.system;
        let zip = export
            .format
            .zip
            .as_ref()
            .filter(|_| takes_zip && is_submitter && !is_copy);
        deliveries.push(Delivery {
            row,
            name,
            mark: doubt.map_or_else(checked_mark, Err),
            seats,
            zip_entry: zip.and_then(|it| (it.entry)(&row.record)),
        });
    }
    deliveries
}

fn find_seats(book: &Gradebook, class: &Seats) -> Vec<Found> {
    let ids = HashSet::<&str>::from_iter(book.rows.iter().map(|it| &*it.record.identity.id));
    let mut all = Vec::new();
    let mut by_typed_id = HashSet::<usize>::new();
    for row in &book.rows {
        let typed_id = book.typed(row, "id");
        let mut found = class.find(&row.record.identity, typed_id, book.typed(row, "name"));
        match typed_id {
            Some(id) if ids.contains(id) && !class.is_for_teams() => {
                found.doubt = Some(format!(
                    "its id {id} is another row's, as if only some columns were sorted"
                ));
            }
            Some(_) => by_typed_id.extend(&found.seats),
            None => {}
        }
        all.push(found);
    }
    // A row for one member of a team comes before the team's.
    for (row, found) in book.rows.iter().zip(&mut all) {
        if class.is_for_teams() && book.typed(row, "id").is_none() && found.seats.len() > 1 {
            found.seats.retain(|seat| !by_typed_id.contains(seat));
        }
    }
    all
}
