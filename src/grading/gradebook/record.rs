//! What each row carries in its last column: whose it is, and what we wrote in it.
//!
//! A cell that differs from its record was typed by a person. The record is fields between bars, with
//! a checksum at the end. It is ASCII without separators or quotes, which a spreadsheet leaves alone.

use std::fmt::Write;
use std::path::Path;

use super::point_columns;
use crate::grading::checksum::checksum;
use crate::grading::class::identity::{Attempt, Identity, System};
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;

const VERSION: &str = "v3";

#[derive(Clone, Default)]
pub struct Record {
    pub identity: Identity,
    pub attempt: Attempt,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    /// Older gradebooks may not say.
    pub rubric: Option<Rubric>,
    pub causes: String,
    /// What needs a person in this attempt.
    pub notes: String,
    /// A file beside the gradebook.
    pub feedback_name: String,
    pub feedback_checksum: Option<u32>,
}

impl Record {
    pub fn total(&self) -> Option<Points> {
        self.points.map(|items| items.into_iter().sum())
    }

    /// One for each of the [`point_columns`], or none.
    pub fn points_and_total(&self) -> impl Iterator<Item = Points> {
        self.points.into_iter().flatten().chain(self.total())
    }

    /// What we write in each column, the note aside.
    pub fn cells(&self) -> Vec<(&'static str, String)> {
        let mut cells = vec![
            ("student", self.attempt.entry.clone()),
            ("name", self.identity.name.clone()),
            ("id", self.identity.id.clone()),
            ("submitted", self.attempt.submitted.clone()),
            ("causes", self.causes.clone()),
        ];
        let texts = self
            .points_and_total()
            .map(|it| it.to_string())
            .chain(std::iter::repeat(String::new()));
        cells.extend(point_columns().into_iter().zip(texts));
        cells
    }

    pub fn encode(&self) -> String {
        let points = Vec::from_iter(self.points.iter().flatten().map(Points::to_string));
        let fields = [
            VERSION,
            self.identity.system.name(),
            &self.identity.key,
            &self.identity.id,
            &self.identity.name,
            &self.attempt.entry,
            &self.attempt.stem,
            &or_dash(self.attempt.rank),
            &self.attempt.submitted,
            &points.join(" "),
            &or_dash(self.rubric.map(|own| own.flags().join(" "))),
            &self.causes,
            &self.notes,
            &self.feedback_name,
            &or_dash(self.feedback_checksum),
        ];
        let text = fields.map(to_ascii).join("|");
        format!("{text}|{:08x}", checksum(text.as_bytes()))
    }

    /// `None` unless the cell is as we wrote it.
    pub fn decode(cell: &str) -> Option<Record> {
        let mut fields = cell.split('|').skip(1);
        let mut next = || from_ascii(fields.next()?);
        let system = next()?;
        let system = System::WITH_DOWNLOADS
            .into_iter()
            .find(|it| it.name() == system);
        let record = Record {
            identity: Identity {
                system: system.unwrap_or(System::Plain),
                key: next()?,
                id: next()?,
                name: next()?,
            },
            attempt: Attempt {
                entry: next()?,
                stem: next()?,
                rank: next()?.parse().ok(),
                submitted: next()?,
            },
            points: Vec::from_iter(next()?.split(' ').flat_map(str::parse))
                .try_into()
                .ok(),
            rubric: Rubric::from_flags(&next()?),
            causes: next()?,
            notes: next()?,
            feedback_name: next()
                .filter(|name| Path::new(name).file_name() == Some(name.as_ref()))?,
            feedback_checksum: next()?.parse().ok(),
        };
        (record.encode() == cell).then_some(record)
    }
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |it| it.to_string())
}

fn to_ascii(text: &str) -> String {
    let mut ascii = String::new();
    for byte in text.bytes() {
        if (b' '..=b'~').contains(&byte) && !b"%|;,\"".contains(&byte) {
            ascii.push(char::from(byte));
        } else {
            let _ = write!(ascii, "%{byte:02X}");
        }
    }
    ascii
}

fn from_ascii(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
