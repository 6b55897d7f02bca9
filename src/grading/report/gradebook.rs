//! The gradebook, as CSV for a spreadsheet.

use std::io;

use super::{feedback, sections};
use crate::grading::item::Weight;
use crate::grading::judge::finding::Cause;
use crate::grading::points::Points;
use crate::grading::rubric::Grade;
use crate::system::sort::sort_by_key;

/// What is kept of a student once the feedback is written.
pub struct Row {
    pub student: String,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    pub causes: Vec<Cause>,
    pub note: Option<String>,
}

impl Row {
    pub fn graded(student: &str, grade: &Grade) -> Row {
        let findings = &grade.judgement.findings;
        let sections = sections::gather(findings, 0..findings.len());
        let mut causes = Vec::from_iter(sections.iter().map(|it| it.cause));
        sort_by_key(&mut causes, |&cause| cause as usize);
        causes.dedup();
        Row {
            student: student.to_owned(),
            points: Some(grade.weights.map(|weight| grade.points(weight))),
            causes,
            note: feedback::note(grade),
        }
    }

    pub fn ungraded(student: &str, cause: String) -> Row {
        Row {
            student: student.to_owned(),
            points: None,
            causes: Vec::new(),
            note: Some(cause),
        }
    }

    pub fn total(&self) -> Option<Points> {
        Some(self.points?.into_iter().sum())
    }
}

pub fn encode(rows: &[Row]) -> io::Result<Vec<u8>> {
    // Without the byte order mark, Excel garbles accents.
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut header = vec!["student".to_owned()];
    header.extend(Weight::all(&[]).map(|weight| weight.item.to_string()));
    header.extend(["total", "style", "note"].map(String::from));
    csv.write_record(&header)?;
    for row in rows {
        let mut cells = vec![as_text(&row.student)];
        cells.extend(
            row.points
                .iter()
                .flatten()
                .chain(&row.total())
                .map(Points::to_string),
        );
        cells.resize(header.len() - 1, String::new());
        cells.push(as_text(row.note.as_deref().unwrap_or_default()));
        csv.write_record(&cells)?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet splits at `;`.
fn as_text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.split_inclusive(';').map(defuse).collect()
}
