//! The gradebook, as CSV for a spreadsheet.

use std::io;

use crate::grading::points::Points;
use crate::grading::rubric::{Grade, Weight};

/// What is kept of a student once the feedback is written.
pub struct Row {
    pub student: String,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    pub faults: Vec<String>,
    pub note: Option<String>,
}

impl Row {
    pub fn graded(student: &str, grade: &Grade) -> Row {
        let mut faults = Vec::new();
        // The faults of a row with a note all come from what the note says.
        for loss in grade.losses.iter().filter(|_| grade.note.is_none()) {
            faults.push(format!("{} {}", loss.item, loss.what));
        }
        Row {
            student: student.to_owned(),
            points: Some(grade.weights.map(|weight| grade.points(weight))),
            faults,
            note: grade.note.clone(),
        }
    }

    pub fn ungraded(student: &str, cause: String) -> Row {
        Row {
            student: student.to_owned(),
            points: None,
            faults: Vec::new(),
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
