//! A CSV file as a spreadsheet saves it again, with every cell kept as it is.

use std::io;

use anyhow::ensure;
use csv::StringRecord;

use crate::grading::points::Points;

pub const LIMIT_KIB: u64 = 64 * 1024;
const MOST_CELLS: usize = 4_000_000;
/// The header is among so many rows, and after so many the empty ones are dropped.
const FIRST_ROWS: usize = 5000;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Sheet {
    /// Any rows above the header, such as a title.
    top: Vec<Vec<String>>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub separator: u8,
    decimal_mark: char,
}

impl Sheet {
    pub fn new(header: &[&str]) -> Sheet {
        Sheet {
            top: Vec::new(),
            header: header.iter().map(|&name| name.into()).collect(),
            rows: Vec::new(),
            separator: b',',
            decimal_mark: '.',
        }
    }

    /// The header is the first row that has all the `required` columns, if any has.
    pub fn read(text: &str, required: &[&str]) -> anyhow::Result<Option<Sheet>> {
        let has = |row: &StringRecord, name| row.iter().any(|cell| is_named(cell, name));
        let is_header = |row: StringRecord| required.iter().all(|name| has(&row, name));
        let header_at = |separator| rows(text, separator).take(FIRST_ROWS).position(is_header);
        let found = |&separator| Some((separator, header_at(separator)?));
        let Some((separator, header)) = b",;\t|".iter().find_map(found) else {
            return Ok(None);
        };
        let (mut sheet, mut cells) = (Sheet::new(&[]), 0);
        for row in rows(text, separator) {
            if sheet.top.len() < FIRST_ROWS || !row.as_slice().trim().is_empty() {
                cells += row.len();
                ensure!(cells <= MOST_CELLS, "the limit is {MOST_CELLS} cells");
                sheet.top.push(row.iter().map(String::from).collect());
            }
        }
        sheet.rows = sheet.top.split_off(header + 1);
        (sheet.header, sheet.separator) = (sheet.top.remove(header), separator);
        Ok(Some(sheet))
    }

    /// In UTF-8, and marked so, or else Excel garbles accents.
    pub fn encode(&self, quoting: csv::QuoteStyle) -> io::Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        builder.flexible(true).quote_style(quoting);
        builder.delimiter(self.separator);
        let mut csv = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in self.top.iter().chain([&self.header]).chain(&self.rows) {
            csv.write_record(row)?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }

    /// Adds each of these columns that it lacks, to the right of every cell.
    pub fn add_columns(&mut self, names: &[&str]) {
        let width = self.rows.iter().chain([&self.header]).map(Vec::len).max();
        for &name in names {
            if self.position(name).is_none() {
                let width = self.header.len().max(width.unwrap_or_default());
                self.header.resize(width, String::new());
                self.header.push(name.into());
            }
        }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|cell| is_named(cell, column))
    }

    pub fn add_row(&mut self) -> usize {
        self.rows.push(Vec::new());
        self.rows.len() - 1
    }

    pub fn get(&self, row: usize, column: &str) -> &str {
        let cell = self.position(column).and_then(|at| self.rows[row].get(at));
        cell.map_or("", |cell| cell.trim())
    }

    pub fn set(&mut self, row: usize, column: &str, text: String) {
        if let Some(column) = self.position(column) {
            let width = self.rows[row].len().max(self.header.len());
            self.rows[row].resize(width, String::new());
            self.rows[row][column] = text;
        }
    }

    pub fn points(&self, row: usize, column: &str) -> Option<Points> {
        self.get(row, column).replace(',', ".").parse().ok()
    }

    pub fn set_number(&mut self, row: usize, column: &str, number: &str) {
        let text = number.replace('.', &self.decimal_mark.to_string());
        self.set(row, column, text);
    }

    /// Takes the mark that these columns use. A spreadsheet that saves with semicolons reads commas.
    pub fn adopt_decimal_mark(&mut self, columns: &[&str]) {
        let mark = |row, column| {
            self.points(row, column)?;
            self.get(row, column).chars().find(|&c| ",.".contains(c))
        };
        let in_row = |row| columns.iter().find_map(|column| mark(row, column));
        let usual = if self.separator == b';' { ',' } else { '.' };
        self.decimal_mark = (0..self.rows.len()).find_map(in_row).unwrap_or(usual);
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true);
    let reader = reader.delimiter(separator).from_reader(text.as_bytes());
    reader.into_records().flatten()
}

/// People retype `drop_disc` as `Drop Disc`.
fn is_named(cell: &str, name: &str) -> bool {
    let fold = |c: char| if c == '_' { ' ' } else { c }.to_ascii_lowercase();
    cell.trim().chars().map(fold).eq(name.chars().map(fold))
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet splits at `;`.
pub fn as_text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') if text != "-" => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.split_inclusive(';').map(defuse).collect()
}
