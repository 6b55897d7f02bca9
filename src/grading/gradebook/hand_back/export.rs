//! A course system's export, and the sheet that goes back in its place.

use std::fmt::Write;
use std::io;
use std::path::Path;

use anyhow::{bail, ensure};

use super::formats::{FORMATS, Format};
use super::marks::{MARK, Mark};
use crate::grading::class::identity::System;
use crate::grading::gradebook::LIMIT_KIB;
use crate::grading::gradebook::sheet::{Sheet, as_text};
use crate::grading::points::Points;
use crate::system::english::listed;
use crate::system::escape::escape;
use crate::system::files;

pub struct Export {
    pub format: &'static Format,
    pub sheet: Sheet,
    /// The heading of the assignment's column.
    column: String,
    pub title: String,
    /// Moodle has it in each row instead.
    maximum: Option<Points>,
}

impl Export {
    /// `wanted` is the assignment's title, or its whole heading.
    pub fn open(path: &Path, wanted: Option<&str>) -> anyhow::Result<Export> {
        let bytes = files::read_bytes(path, LIMIT_KIB)?;
        for format in &FORMATS {
            if let Some(sheet) = Sheet::decode(&bytes, format.needs)? {
                return Export::new(format, sheet, wanted);
            }
        }
        let needs = FORMATS
            .iter()
            .map(|it| format!("{} from {}", listed(it.needs, "and"), it.system.name()));
        bail!(
            "no row has the columns of an export in English: {}",
            Vec::from_iter(needs).join("; or ")
        );
    }

    fn new(
        format: &'static Format,
        mut sheet: Sheet,
        wanted: Option<&str>,
    ) -> anyhow::Result<Export> {
        let header = Vec::from_iter(sheet.header().iter().map(|it| it.trim().to_owned()));
        let all = Vec::from_iter(
            header
                .iter()
                .filter_map(|it| Some((it.as_str(), (format.assignment)(it)?))),
        );
        ensure!(
            !all.is_empty() && !sheet.has_column("Scale"),
            "it looks like {}'s, but has no assignment's column of points",
            format.system.name()
        );
        // A worksheet of Moodle's is for one assignment, which it does not name.
        let wanted = wanted.filter(|_| format.system != System::Moodle);
        let is_wanted = |name: &str| {
            wanted.is_none_or(|it| it.trim().to_lowercase() == name.trim().to_lowercase())
        };
        let mut chosen = all.clone();
        chosen.retain(|(heading, (title, _))| is_wanted(heading) || is_wanted(title));
        let [(column, (title, maximum))] = chosen[..] else {
            let choices = match wanted.is_some() && !chosen.is_empty() {
                true => Vec::from_iter(chosen.iter().map(|(heading, _)| format!("\"{heading}\""))),
                false => Vec::from_iter(all.iter().map(|(_, (title, _))| format!("\"{title}\""))),
            };
            bail!(
                "--column must name one of its assignments: {}",
                listed(&choices, "or")
            );
        };
        let is_maximum = |&row: &usize| {
            sheet
                .get(row, &header[0])
                .eq_ignore_ascii_case("Points Possible")
        };
        let maximum = match (0..sheet.rows.len()).find(is_maximum) {
            Some(row) => sheet.points(row, column),
            None => maximum
                .split([' ', '>'])
                .next()
                .and_then(|it| it.replace(',', ".").parse().ok()),
        };
        // In English, Moodle reads `34,5` as 34.
        if format.system != System::Moodle {
            sheet.adopt_decimal_mark(&Vec::from_iter(all.iter().map(|it| it.0)));
        }
        sheet.pad_rows();
        Ok(Export {
            format,
            sheet,
            column: column.to_owned(),
            title: title.to_owned(),
            maximum,
        })
    }

    /// Moodle's export is one assignment's, and says more about each student.
    pub fn is_worksheet(&self) -> bool {
        self.format.system == System::Moodle
    }

    pub fn worksheet_cell(&self, row: usize, column: &str) -> &str {
        if self.is_worksheet() {
            self.sheet.get(row, column)
        } else {
            ""
        }
    }

    /// With several such columns, it is not known which is the assignment's.
    pub fn comments(&self) -> Option<&'static str> {
        let count = |name: &str| {
            self.sheet
                .header()
                .iter()
                .filter(|it| it.trim().eq_ignore_ascii_case(name))
                .count()
        };
        self.format.comments.filter(|name| count(name) == 1)
    }

    /// Why a row must not get this mark. Moodle would skip some of these in silence.
    pub fn refusal(&self, row: usize, points: Points) -> Option<String> {
        if self
            .worksheet_cell(row, "Grade can be changed")
            .eq_ignore_ascii_case("No")
        {
            return Some("the export says that the grade is locked".into());
        }
        if self.sheet.get(row, &self.column).eq_ignore_ascii_case("EX") {
            return Some("the export says that the student is excused".into());
        }
        let maximum = self.maximum.or(self.sheet.points(row, "Maximum Grade"));
        let maximum = maximum.filter(|&it| it < points)?;
        Some(format!(
            "the mark {points} is above the maximum of {maximum}"
        ))
    }

    /// What a row loses if it gets this mark.
    pub fn replaced(&self, row: usize, points: Points) -> Option<String> {
        let old = self.sheet.get(row, &self.column);
        let is_same = self.sheet.points(row, &self.column) == Some(points);
        if !is_same && !["", "-", "Needs Grading"].contains(&old) {
            return Some(format!("{} becomes {points}", escape(old)));
        }
        let comment = self.sheet.get(row, self.comments()?);
        (!comment.is_empty() && !comment.contains(MARK)).then(|| "a comment".into())
    }

    /// Only these rows, and only the columns that must be there, as a blank cell may erase.
    pub fn with_marks(mut self, marks: &[(usize, &Mark)]) -> io::Result<Vec<u8>> {
        let Format {
            needs,
            logins,
            names,
            keeps,
            ..
        } = *self.format;
        for &(row, Mark { points, feedback }) in marks {
            self.sheet
                .set_number(row, &self.column, &points.to_string());
            if let Some(comments) = self.comments() {
                self.sheet.set(row, comments, html(feedback));
                self.sheet.set(row, "Feedback Format", "HTML".into());
            }
            for column in names {
                self.sheet
                    .set(row, column, as_text(self.sheet.get(row, column)));
            }
        }
        let rows = Vec::from_iter(marks.iter().map(|it| it.0));
        let columns = [
            needs,
            logins,
            names,
            keeps,
            self.comments().as_slice(),
            &[&self.column],
        ]
        .concat();
        self.sheet.keep_only(&rows, &columns);
        self.sheet.encode()
    }
}

/// A backslash can spoil Moodle's whole sheet, and a spreadsheet may start a formula after any `;`.
fn html(text: &str) -> String {
    let mut html = String::from("<pre>");
    for letter in text.trim_end().chars() {
        match letter {
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '&' => html += "&amp;",
            '"' => html += "&quot;",
            '\\' => html += "&#92;",
            '=' | '+' | '-' | '@' if html.ends_with([';', '\n']) => {
                let _ = write!(html, "&#{};", u32::from(letter));
            }
            _ => html.push(letter),
        }
    }
    html + "</pre>"
}
