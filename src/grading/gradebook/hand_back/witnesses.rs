//! Whether the gradebook, the export and our list of what was sent agree that a mark may leave.

use anyhow::{Result, bail, ensure};

use super::marks::{MARK, Mark, Scale};
use super::seats::Seats;
use super::sent::Sent;
use crate::grading::class::layouts;
use crate::grading::gradebook::book::{Gradebook, Row};
use crate::grading::gradebook::record::Record;

pub struct Witnesses<'a> {
    pub book: &'a Gradebook,
    pub class: &'a Seats<'a>,
    pub sent: Sent<'a>,
    pub scale: Scale,
    /// Whether to replace a number or a comment on the site that we did not put there.
    pub may_replace: bool,
}

impl Witnesses<'_> {
    /// The error says why the row is held back.
    pub fn mark(&self, row: &Row, seats: &[usize]) -> Result<Mark> {
        let doubt = self.book.doubt(row);
        let advice = "Settle that in the gradebook, and clear any note";
        ensure!(doubt.is_empty(), "{doubt}. {advice}");
        let mark = self.scale.mark(self.book, row)?;
        for &seat in seats {
            // Whoever types an id knows that the work came another way.
            if self.status_is(seat, "no submission") && self.book.typed(row, "id").is_none() {
                bail!("the export has no submission. If that is right, type a login as the id");
            }
            self.check_cell(seat, &mark)?;
        }
        Ok(mark)
    }

    fn check_cell(&self, seat: usize, mark: &Mark) -> Result<()> {
        let (export, ours) = (self.class.export, mark.points);
        let is_locked = export.sheet.get(seat, "Grade can be changed") == "No";
        ensure!(!is_locked, "the export says that the grade is locked");
        let (cell, advice) = (export.cell(seat), "which --replace would overrule");
        match export.mark(seat) {
            None if ["", "-"].contains(&cell) || self.is_waiting(seat) => {}
            None => bail!("the export has {cell}, and only you can change that"),
            _ if self.may_replace => {}
            Some(number) if number == ours || self.sent.accounts_for(seat, number) => {}
            Some(_) => bail!("our mark is {ours}, but the site has {cell}, {advice}"),
        }
        let comment = export.sheet.get(seat, export.format.comments);
        let is_ours = comment.starts_with(&format!("<pre>{MARK}")) && comment.ends_with("</pre>");
        let is_free = !export.takes_comments() || comment.is_empty() || is_ours || self.may_replace;
        ensure!(is_free, "the site has somebody's comment, {advice}");
        Ok(())
    }

    /// Whether the export says that the student has handed something in.
    pub fn has_work(&self, seat: usize) -> bool {
        self.status_is(seat, "submitted") || self.status_is(seat, "draft") || self.is_waiting(seat)
    }

    /// Any sign that this was after the row's work was downloaded.
    pub fn later_work(&self, seat: usize, record: &Record) -> Option<String> {
        let went_before = self.sent.went_before(seat, "upload", record.upload());
        if self.is_waiting(seat) && went_before && !self.may_replace {
            return Some("the site waits for a mark again, and --replace would send it".into());
        }
        let cell = (self.class.export.sheet).get(seat, "Last modified (submission)");
        let downloaded = &record.downloaded;
        match layouts::time(cell.split_once(", ").map_or(cell, |(_day, date)| date)) {
            _ if downloaded.is_empty() || ["", "-"].contains(&cell) => None,
            Some(time) => (time > *downloaded).then(|| format!("it has later work, of {cell}")),
            None => Some(format!("its time {cell} is not as Moodle writes it")),
        }
    }

    fn status_is(&self, seat: usize, start: &str) -> bool {
        let status = self.class.export.sheet.get(seat, "Status");
        status.to_lowercase().starts_with(start)
    }

    fn is_waiting(&self, seat: usize) -> bool {
        let cell = self.class.export.cell(seat);
        cell.to_lowercase().starts_with("needs grading")
    }
}
