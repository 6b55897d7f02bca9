//! One round of handing back: what becomes of each row, and the files that come of it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::export::Export;
use super::formats::zip_entry;
use super::marks::{Mark, Scale};
use super::seats::{Found, Seats};
use super::sent::{SENT, Sent};
use super::witnesses::Witnesses;
use crate::grading::gradebook::book::{Gradebook, Row};
use crate::grading::gradebook::shelf::{SUMMARY, Shelf};
use crate::grading::gradebook::summary::list;
use crate::grading::points::Points;
use crate::grading::run::workspace::Workspace;
use crate::system::errors::describe;
use crate::system::escape::escape;

pub const FOLDER: &str = "hand-back";
pub const ZIP: &str = "feedback.zip";

/// The lists of the summary. The first is printed too.
const AGAIN: &str = "Download again, and grade with --update, as the export shows other work of";
const ABSENT: &str = "No row is known to be theirs, so there is no mark for";
const LATE: &str = "The export says that the work is late, or a draft, of";
const NO_FEEDBACK: &str = "No report goes back, so send it yourself, for";

#[derive(Default)]
pub struct Round {
    /// Each student's row in the export, with their mark and feedback.
    pub marks: Vec<(usize, Points, String)>,
    /// How many rows the site has already.
    pub unchanged: usize,
    /// The text of each entry.
    pub zip: BTreeMap<String, String>,
    /// A line for each row, with the reason.
    pub held_back: String,
    pub has_style: bool,
    lists: BTreeMap<&'static str, Vec<String>>,
    sent: Vec<u8>,
}

impl Round {
    /// `out_of` is what the marks are out of, if the grader has said.
    pub fn new(
        book: &Gradebook,
        export: &Export,
        out_of: Option<Points>,
        may_replace: bool,
    ) -> Result<Round> {
        let (class, mut round) = (&Seats::new(export), Round::default());
        let logins = export.format.logins;
        ensure!(!class.all.is_empty(), "no row has an id, as in {logins}");
        let mut all = Witnesses {
            book,
            class,
            sent: Sent::open(&book.shelf.folder.join(FOLDER), class),
            scale: Scale::new(book, &export.column, out_of)?,
            may_replace,
        };
        let found = class.find_all(book);
        let claimed: HashSet<_> = found.iter().flat_map(|one| one.seats.clone()).collect();
        for &seat in class.all.iter().filter(|seat| !claimed.contains(seat)) {
            let heading = if all.has_work(seat) { AGAIN } else { ABSENT };
            round.note(heading, class.shown(seat));
        }
        for ((row, name), Found { seats, doubt }) in book.rows.iter().zip(book.names()).zip(found) {
            let mut mark = doubt.map_or_else(|| all.mark(row, &seats), |doubt| Err(anyhow!(doubt)));
            let later_work = |&seat: &usize| all.later_work(seat, &row.1);
            if let Some(sign) = seats.iter().find_map(later_work) {
                round.note(AGAIN, name.clone());
                mark = Err(anyhow!(sign));
            }
            let has_arrived = |mark| seats.iter().all(|&seat| all.sent.has_arrived(seat, mark));
            match &mark {
                Err(reason) => round.held_back += &format!("  {name}: {}\n", describe(reason)),
                Ok(mark) if has_arrived(mark) => {
                    seats.iter().for_each(|&seat| all.sent.confirm(seat));
                    round.unchanged += seats.len();
                }
                Ok(mark) => {
                    seats
                        .iter()
                        .for_each(|&seat| all.sent.add(seat, mark, row.1.upload()));
                    round.send(book, row, class, &seats, mark);
                }
            }
        }
        round.has_style = all.scale.has_style;
        round.sent = all.sent.sheet.encode(csv::QuoteStyle::Necessary)?;
        Ok(round)
    }

    fn send(&mut self, book: &Gradebook, row: &Row, class: &Seats, seats: &[usize], mark: &Mark) {
        let (export, record) = (class.export, &row.1);
        // A zip reaches only whoever handed in the work, and not a partner for whom the row was copied.
        let is_original = |other: &Row| other.1.is_for(record) && !book.is_renamed(other);
        let is_copy = book.is_renamed(row) && book.rows.iter().any(is_original);
        let has_id = |&seat: &usize| class.may_have_id(seat, &record.identity.id);
        let is_submitter = book.typed(row, "id").is_none() || seats.iter().all(has_id);
        let takes_zip = !export.takes_comments() && record.identity.system == export.format.system;
        let entry = zip_entry(record).filter(|_| takes_zip && is_submitter && !is_copy);
        let has_report = book.shelf.folder.join(&record.feedback_name).exists();
        for &seat in seats {
            let (name, status) = (class.shown(seat), export.sheet.get(seat, "Status"));
            if status.starts_with("Draft") || status.contains(" late") {
                let status = escape(status.trim_end_matches([' ', '-']));
                self.note(LATE, format!("{name} ({status})"));
            }
            if !has_report || (entry.is_none() && !export.takes_comments()) {
                self.note(NO_FEEDBACK, name);
            }
            self.marks.push((seat, mark.points, mark.feedback.clone()));
        }
        self.zip.extend(entry.zip(Some(mark.feedback.clone())));
    }

    fn note(&mut self, heading: &'static str, name: String) {
        self.lists.entry(heading).or_default().push(name);
    }

    /// What a grader must still do.
    pub fn to_do(&self) -> String {
        let again = list(AGAIN, self.lists.get(AGAIN).unwrap_or(&Vec::new()));
        match &*self.held_back {
            "" => again,
            rows => format!("\nHeld back:\n{rows}{again}"),
        }
    }

    /// All the files appear together, in the place of the last round's. `add` writes the sheet and the zip.
    pub fn write(&self, shelf: &mut Shelf, add: impl Fn(&Path) -> Result<()>) -> Result<()> {
        let workspace = Workspace::within(&shelf.folder, |_| Ok(()))?;
        let (draft, folder) = (workspace.path().join(FOLDER), shelf.folder.join(FOLDER));
        let mut summary = self.to_do();
        for (heading, names) in self.lists.iter().filter(|list| *list.0 != AGAIN) {
            summary += &list(heading, names);
        }
        fs::create_dir(&draft)?;
        fs::write(draft.join(SUMMARY), summary.trim_start())?;
        fs::write(draft.join(SENT), &self.sent)?;
        add(&draft)?;
        shelf.put_aside(&folder)?;
        Ok(fs::rename(draft, folder)?)
    }
}
