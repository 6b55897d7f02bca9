//! A course system's export, and the sheet that goes back in its place.

use std::io;
use std::path::Path;

use anyhow::{Result, bail};
use csv::QuoteStyle;

use super::column::{self, Column};
use super::formats::{FORMATS, Format};
use crate::grading::checksum::checksum;
use crate::grading::class::identity::System;
use crate::grading::gradebook::sheet::{LIMIT_KIB, Sheet, as_text};
use crate::grading::points::Points;
use crate::system::files;

pub struct Export {
    pub format: &'static Format,
    pub sheet: Sheet,
    pub column: Column,
    pub checksum: u32,
}

impl Export {
    pub fn open(path: &Path, assignment: Option<&str>) -> Result<Export> {
        let bytes = files::read_bytes(path, LIMIT_KIB)?;
        let (format, sheet) = recognise(&bytes)?;
        Ok(Export {
            format,
            column: column::choose(format.system, &sheet, assignment)?,
            sheet,
            checksum: checksum(&bytes),
        })
    }

    /// In the assignment's column.
    pub fn cell(&self, row: usize) -> &str {
        self.sheet.get(row, &self.column.heading)
    }

    /// Blackboard has an earlier attempt's mark as in `Needs Grading (30.00)`.
    pub fn mark(&self, row: usize) -> Option<Points> {
        let number = self.cell(row).trim_end_matches(')').rsplit('(').next()?;
        number.replace(',', ".").parse().ok()
    }

    /// With several columns for feedback, it is not known which is the assignment's.
    pub fn takes_comments(&self) -> bool {
        let (wanted, header) = (self.format.comments, self.sheet.header.iter());
        let columns = header.filter(|cell| cell.trim().eq_ignore_ascii_case(wanted));
        !wanted.is_empty() && columns.count() == 1
    }

    /// As the system takes it, whatever a spreadsheet has made of the export. It has only these
    /// rows, and only the columns that must be there, as a blank cell may erase.
    pub fn with_marks(&self, marks: &[(usize, Points, String)]) -> io::Result<Vec<u8>> {
        let (system, heading) = (self.format.system, &*self.column.heading);
        let mut names: Vec<_> = self.format.takes.split(',').collect();
        let is_feedback = |name: &str| name.contains("Feedback") || name.contains("Notes");
        names.retain(|name| self.takes_comments() || !is_feedback(name));
        names.retain(|&name| name == "*" || self.sheet.position(name).is_some());
        let mut sheet = Sheet::new(&[]);
        let headings = names.iter().map(|name| name.replace('*', heading));
        sheet.header = headings.collect();
        for (row, points, feedback) in marks {
            let cell = |&name: &&str| match self.sheet.get(*row, name) {
                _ if name == "*" => points.to_string(),
                _ if name == self.format.comments => html(feedback, system),
                _ if name == "Feedback Format" => "HTML".into(),
                key if system == System::D2l => format!("#{}", key.trim_start_matches('#')),
                text => as_text(&text.replace(['\r', '\n'], " ")),
            };
            sheet.rows.push(names.iter().map(cell).collect());
        }
        sheet.encode(match system {
            System::Blackboard => QuoteStyle::Always,
            _ => QuoteStyle::Necessary,
        })
    }
}

fn recognise(bytes: &[u8]) -> Result<(&'static Format, Sheet)> {
    let source = |format: &Format| format!("in {}, {}", format.system.name(), format.source);
    let sources = FORMATS.each_ref().map(source).join("; ");
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        bail!("it is a workbook or a zip. Save it as CSV, or fetch the export: {sources}");
    }
    let text = files::decode(bytes);
    if Sheet::read(&text, &["Last downloaded from this course"])?.is_some() {
        bail!("it is Moodle's gradebook. Fetch {}", FORMATS[1].source);
    }
    for format in &FORMATS {
        if let Some(sheet) = Sheet::read(&text, &format.needs.split(',').collect::<Vec<_>>())? {
            return Ok((format, sheet));
        }
    }
    bail!("no row has the columns of an export in English. Fetch one: {sources}");
}

/// A backslash can spoil Moodle's whole sheet, and a spreadsheet may start a formula after any `;`.
fn html(text: &str, system: System) -> String {
    let mut html = String::from("<pre>");
    for letter in text.trim_end().chars() {
        let starts_formula = "=+-@".contains(letter) && html.ends_with([';', '\n']);
        match letter {
            '\n' if system == System::Blackboard => html += "<br>",
            _ if starts_formula || "<>&\"\\".contains(letter) => {
                html += &format!("&#{};", u32::from(letter))
            }
            _ => html.push(letter),
        }
    }
    html + "</pre>"
}
