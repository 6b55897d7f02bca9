//! Our own list of what was sent: a plain sheet with each student's mark.

use std::path::Path;

use super::marks::Mark;
use super::seats::Seats;
use crate::grading::checksum::checksum;
use crate::grading::gradebook::sheet::{LIMIT_KIB, Sheet, as_text};
use crate::grading::points::Points;
use crate::system::files;

pub const SENT: &str = "sent.csv";

/// `replaced` is what the export had. The last two are checksums.
const COLUMNS: &str = "name id assignment mark replaced feedback export";

pub struct Sent<'a> {
    pub sheet: Sheet,
    class: &'a Seats<'a>,
}

impl<'a> Sent<'a> {
    /// A list that is lost only holds more rows back.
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

    /// Whether the site may have this number by our doing. Our last sheet may not have been uploaded.
    pub fn accounts_for(&self, seat: usize, number: Points) -> bool {
        let has = |row, column| self.sheet.points(row, column) == Some(number);
        (self.row(seat)).is_some_and(|row| has(row, "mark") || has(row, "replaced"))
    }

    /// Whether the site has this mark and its feedback, as a later export than the last one shows.
    pub fn has_arrived(&self, seat: usize, mark: &Mark) -> bool {
        let (export, feedback) = (self.class.export, checksum(mark.feedback.as_bytes()));
        let has = |row, column, sum: u32| self.sheet.get(row, column) == sum.to_string();
        let was_sent = |row| has(row, "feedback", feedback) && !has(row, "export", export.checksum);
        export.mark(seat) == Some(mark.points) && self.row(seat).is_some_and(was_sent)
    }

    pub fn add(&mut self, seat: usize, mark: &Mark) {
        let row = self.row(seat).unwrap_or_else(|| self.sheet.add_row());
        let export = self.class.export;
        let cells = [
            self.class.name(seat),
            self.class.key(seat),
            export.column.title.clone(),
            mark.points.to_string(),
            export.cell(seat).into(),
            checksum(mark.feedback.as_bytes()).to_string(),
            export.checksum.to_string(),
        ];
        for (column, cell) in COLUMNS.split(' ').zip(cells) {
            self.sheet.set(row, column, as_text(&cell));
        }
    }
}
