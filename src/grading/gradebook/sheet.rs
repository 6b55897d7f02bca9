//! A CSV file as a spreadsheet saves it again, with every cell kept as it is.

use std::io;

use anyhow::ensure;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::grading::points::Points;

/// A line with this many is a row of a gradebook, and no part of a note.
const SEPARATORS_IN_A_ROW: usize = 10;

pub struct Sheet {
    /// Any rows above the header, such as a title, and the header.
    top: Vec<Vec<String>>,
    pub rows: Vec<Vec<String>>,
    separator: u8,
    decimal_mark: char,
    line_end: csv::Terminator,
    encoding: &'static Encoding,
    pub has_byte_order_mark: bool,
}

impl Sheet {
    pub fn new() -> Sheet {
        Sheet {
            top: vec![Vec::new()],
            rows: Vec::new(),
            separator: b',',
            decimal_mark: '.',
            line_end: csv::Terminator::Any(b'\n'),
            encoding: UTF_8,
            has_byte_order_mark: true,
        }
    }

    /// The header is the first row that has all the `required` columns, if any has.
    pub fn decode(bytes: &[u8], required: &[&str]) -> anyhow::Result<Option<Sheet>> {
        let (text, encoding, is_garbled) = UTF_8.decode(bytes);
        ensure!(
            !is_garbled,
            "it is not UTF-8, so its accents would be lost. Save it as \"CSV UTF-8\""
        );
        let line_end = if text.contains("\r\n") {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let with = |separator| {
            let mut reader = csv::ReaderBuilder::new();
            reader
                .has_headers(false)
                .flexible(true)
                .delimiter(separator);
            let records = reader.from_reader(text.as_bytes()).into_records().flatten();
            let mut top =
                Vec::from_iter(records.map(|it| Vec::from_iter(it.iter().map(String::from))));
            let is_header =
                |row: &Vec<String>| required.iter().all(|name| position(row, name).is_some());
            let rows = top.split_off(top.iter().position(is_header)? + 1);
            Some(Sheet {
                top,
                rows,
                separator,
                line_end,
                encoding,
                has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
                ..Sheet::new()
            })
        };
        Ok(b",;\t|".iter().copied().find_map(with))
    }

    /// An unclosed quote takes the rest of the file for one cell.
    pub fn has_runaway_cell(&self) -> bool {
        let is_row =
            |line: &str| line.matches(char::from(self.separator)).count() >= SEPARATORS_IN_A_ROW;
        self.rows
            .iter()
            .flatten()
            .any(|cell| cell.lines().skip(1).any(is_row))
    }

    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        builder
            .flexible(true)
            .delimiter(self.separator)
            .terminator(self.line_end);
        let mark = if self.has_byte_order_mark {
            "\u{feff}"
        } else {
            ""
        };
        let mut csv = builder.from_writer(Vec::from(mark));
        for row in self.top.iter().chain(&self.rows) {
            csv.write_record(row)?;
        }
        let bytes = csv.into_inner().map_err(|error| error.into_error())?;
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            String::from_utf8_lossy(&bytes)
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        Ok(match self.encoding {
            it if it == UTF_16LE => utf16(u16::to_le_bytes),
            it if it == UTF_16BE => utf16(u16::to_be_bytes),
            _ => bytes,
        })
    }

    /// The columns stay in their own order. Anything above the header goes too.
    pub fn keep_only(&mut self, rows: &[usize], columns: &[&str]) {
        let wanted = Vec::from_iter(columns.iter().filter_map(|it| position(self.header(), it)));
        let narrow = |row: &[String]| {
            let places = (0..row.len()).filter(|place| wanted.contains(place));
            Vec::from_iter(places.map(|place| row[place].clone()))
        };
        self.top = vec![narrow(self.header())];
        self.rows = rows.iter().map(|&row| narrow(&self.rows[row])).collect();
    }

    /// Adds each of these columns that it lacks, to the right of every cell.
    pub fn add_columns(&mut self, names: &[&str]) {
        self.pad_rows();
        let header = self.top.len() - 1;
        for name in names {
            if !self.has_column(name) {
                self.top[header].push((*name).to_owned());
            }
        }
        self.pad_rows();
    }

    /// Makes the header and every row as long as the longest.
    pub fn pad_rows(&mut self) {
        let width = self
            .rows
            .iter()
            .map(Vec::len)
            .fold(self.header().len(), usize::max);
        for row in self.top.last_mut().into_iter().chain(&mut self.rows) {
            row.resize(width, String::new());
        }
    }

    pub fn has_column(&self, name: &str) -> bool {
        position(self.header(), name).is_some()
    }

    pub fn add_row(&mut self) -> usize {
        self.rows.push(vec![String::new(); self.header().len()]);
        self.rows.len() - 1
    }

    pub fn get(&self, row: usize, column: &str) -> &str {
        let cell = position(self.header(), column).and_then(|it| self.rows[row].get(it));
        cell.map_or("", |cell| cell.trim())
    }

    pub fn set(&mut self, row: usize, column: &str, text: String) {
        if let Some(column) = position(self.header(), column) {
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
        let cells = (0..self.rows.len()).flat_map(|row| columns.iter().map(move |it| (row, it)));
        let mut numbers = cells.filter(|(row, it)| self.points(*row, it).is_some());
        let seen =
            numbers.find_map(|(row, it)| self.get(row, it).chars().find(|it| ",.".contains(*it)));
        self.decimal_mark = seen.unwrap_or(if self.separator == b';' { ',' } else { '.' });
    }

    pub fn header(&self) -> &[String] {
        &self.top[self.top.len() - 1]
    }
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet splits at `;`.
pub fn as_text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.split_inclusive(';').map(defuse).collect()
}

/// People retype `drop_disc` as `Drop Disc`.
fn position(header: &[String], name: &str) -> Option<usize> {
    let find = |name: &str| {
        header
            .iter()
            .position(|it| it.trim().eq_ignore_ascii_case(name))
    };
    find(name).or_else(|| find(&name.replace('_', " ")))
}
