//! What each row carries in its last column: whose it is, and what we wrote in it.
//!
//! A cell that differs from its record was typed by a person. The record is fields between bars, with
//! a checksum at the end. It is ASCII without separators or quotes, which a spreadsheet leaves alone.
//! Version 3 lacks the last three fields.

use std::iter::repeat;

use crate::grading::checksum::checksum;
use crate::grading::class::identity::{Attempt, Identity, System, as_name};
use crate::grading::distinct::distinct;
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;

pub const RECORD: &str = "connect4_record";
pub const VERSION: &str = "v4";

#[derive(Clone, Default)]
pub struct Record {
    pub identity: Identity,
    pub attempt: Attempt,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    /// Older gradebooks may not say.
    pub rubric: Option<Rubric>,
    pub causes: String,
    /// What needs a person in this result. The next result replaces it.
    pub note: String,
    /// A file beside the gradebook.
    pub feedback_name: String,
    pub feedback_checksum: Option<u32>,
    /// A checksum of each upload that the row has had, with the present one last.
    pub uploads: Vec<u32>,
    /// What else we have put in the note, with `; ` between. Only a person takes it out.
    pub warnings: String,
    /// When a Moodle download last had this upload, as in `20190318210500`, or nothing.
    pub downloaded: String,
}

/// The items, and then the total.
pub fn point_columns() -> Vec<&'static str> {
    [&Item::ALL.map(Item::name)[..], &["total"]].concat()
}

impl Record {
    pub fn total(&self) -> Option<Points> {
        self.points.map(|items| items.into_iter().sum())
    }

    /// One for each of the [`point_columns`], or none.
    pub fn points_and_total(&self) -> impl Iterator<Item = Points> {
        self.points.into_iter().flatten().chain(self.total())
    }

    /// Whether it is for the same work of the same student, as a row that a person has copied is.
    pub fn is_for(&self, other: &Record) -> bool {
        self.identity.is(&other.identity) && self.attempt.entry == other.attempt.entry
    }

    /// The checksum of the present one. Older records have none.
    pub fn upload(&self) -> u32 {
        self.uploads.last().copied().unwrap_or_default()
    }

    pub fn warn(&mut self, warning: &str) {
        self.warnings = joined([&*self.warnings, warning]);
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
        let points = self.points_and_total().map(|points| points.to_string());
        let texts = points.chain(repeat(String::new()));
        cells.extend(point_columns().into_iter().zip(texts));
        cells
    }

    pub fn encode(&self) -> String {
        let fields = [
            VERSION,
            self.identity.system.name(),
            &self.identity.key,
            &self.identity.id,
            &self.identity.name,
            &self.attempt.entry,
            &self.attempt.stem,
            &words(self.attempt.rank),
            &self.attempt.submitted,
            &words(self.points.into_iter().flatten()),
            &self.rubric.map_or("-".into(), |set| words(set.flags())),
            &self.causes,
            &self.note,
            &self.feedback_name,
            &words(self.feedback_checksum),
            &words(&self.uploads),
            &self.warnings,
            &self.downloaded,
        ];
        let text = fields.map(to_ascii).join("|");
        format!("{text}|{:08x}", checksum(text.as_bytes()))
    }

    /// `None` unless the cell is as we wrote it.
    pub fn decode(cell: &str) -> Option<Record> {
        let (text, sum) = cell.rsplit_once('|')?;
        let mut fields = text.split('|').skip(1).chain(repeat(""));
        let mut next = || from_ascii(fields.next()?).map(|field| as_name(&field));
        let (name, mut systems) = (next()?, System::WITH_DOWNLOADS.into_iter());
        let record = Record {
            identity: Identity {
                system: systems.find(|one| one.name() == name).unwrap_or_default(),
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
            points: numbers(&next()?).try_into().ok(),
            rubric: Rubric::from_flags(&next()?),
            causes: next()?,
            note: next()?,
            feedback_name: from_ascii(fields.next()?)?.replace(['/', '\\'], "_"),
            feedback_checksum: fields.next()?.parse().ok(),
            uploads: numbers(fields.next()?),
            warnings: from_ascii(fields.next()?)?,
            downloaded: fields.next()?.into(),
        };
        (format!("{:08x}", checksum(text.as_bytes())) == sum).then_some(record)
    }
}

/// The parts of these notes, each once.
pub fn joined<'a>(notes: impl IntoIterator<Item = &'a str>) -> String {
    let parts = notes.into_iter().flat_map(|note| note.split("; "));
    distinct(parts.filter(|part| !part.is_empty())).join("; ")
}

fn words(values: impl IntoIterator<Item = impl ToString>) -> String {
    let words = values.into_iter().map(|value| value.to_string());
    words.collect::<Vec<_>>().join(" ")
}

fn numbers<T: std::str::FromStr>(words: &str) -> Vec<T> {
    words.split(' ').flat_map(str::parse).collect()
}

fn to_ascii(text: &str) -> String {
    let spell = |byte| match byte {
        b' '..=b'~' if !b"%|;,\"".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(spell).collect()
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
