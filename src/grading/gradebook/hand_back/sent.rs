//! Our own list of what was sent: a plain sheet with each student's mark.

use std::path::Path;

use super::marks::Mark;
use super::seats::Seats;
use crate::grading::checksum::checksum;
use crate::grading::gradebook::sheet::{LIMIT_KIB, Sheet, as_text};
use crate::grading::points::Points;
use crate::system::files;

pub const SENT: &str = "sent.csv";

/// The last three are checksums. That of the export stays until a later one shows the mark.
const COLUMNS: &str = "name id assignment mark upload feedback export";

pub struct Sent<'a> {
    pub sheet: Sheet,
    class: &'a Seats<'a>,
}

impl<'a> Sent<'a> {
    /// Without a list, no other mark on the site counts as ours.
    pub fn open(folder: &Path, class: &'a Seats<'a>) -> Sent<'a> {
        let text = files::read_text(&folder.join(SENT), LIMIT_KIB).unwrap_or_default();
        let columns: Vec<_> = COLUMNS.split(' ').collect();
        let sheet = Sheet::read(&text, &columns).ok().flatten();
        let sheet = sheet.unwrap_or_else(|| Sheet::new(&columns));
        Sent { sheet, class }
    }

    fn row(&self, seat: usize) -> Option<usize> {
        let (id, title) = (self.class.key(seat), &self.class.export.column.title);
        let has = |row, column, text| self.sheet.get(row, column) == as_text(text);
        (0..self.sheet.rows.len()).find(|&row| has(row, "id", &id) && has(row, "assignment", title))
    }

    fn has(&self, seat: usize, column: &str, sum: u32) -> bool {
        (self.row(seat)).is_some_and(|row| self.sheet.get(row, column) == sum.to_string())
    }

    /// Whether the number is ours, or one that we replace as we did with this very export.
    pub fn accounts_for(&self, seat: usize, number: Points) -> bool {
        let ours = self
            .row(seat)
            .and_then(|row| self.sheet.points(row, "mark"));
        ours == Some(number) || self.has(seat, "export", self.class.export.checksum)
    }

    /// Whether this upload or this feedback went out with an earlier export.
    pub fn went_before(&self, seat: usize, column: &str, sum: u32) -> bool {
        self.has(seat, column, sum) && !self.has(seat, "export", self.class.export.checksum)
    }

    pub fn has_arrived(&self, seat: usize, mark: &Mark) -> bool {
        self.class.export.mark(seat) == Some(mark.points)
            && self.went_before(seat, "feedback", checksum(mark.feedback.as_bytes()))
    }

    pub fn confirm(&mut self, seat: usize) {
        if let Some(row) = self.row(seat) {
            self.sheet.set(row, "export", String::new());
        }
    }

    pub fn add(&mut self, seat: usize, mark: &Mark, upload: u32) {
        let row = self.row(seat).unwrap_or_else(|| self.sheet.add_row());
        let export = self.class.export;
        let cells = [
            self.class.name(seat),
            self.class.key(seat),
            export.column.title.clone(),
            mark.points.to_string(),
            upload.to_string(),
            checksum(mark.feedback.as_bytes()).to_string(),
            export.checksum.to_string(),
        ];
        for (column, cell) in COLUMNS.split(' ').zip(cells) {
            self.sheet.set(row, column, as_text(&cell));
        }
    }
}
