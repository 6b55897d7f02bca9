//! What a grader does with a class, for the tests of gradebooks and of handing back.

use std::fs;
use std::path::Path;

use crate::common::{Home, stderr, stdout};
use crate::grade::{Edit::Replace, GUARD, submission};

/// A program that is quick to grade, and gets these points. One with 0 needs a person.
pub fn work(points: u8) -> String {
    match points {
        45 => submission(&[]),
        32 => submission(&[Replace(GUARD, "")]),
        4 => "def initialize():\n    return [[0] * 7 for _ in range(6)]\n".into(),
        _ => "def drop_disc".into(),
    }
}

/// A CSV file. Its first row is the header.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn read(path: &Path) -> Table {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).from_path(path);
        Table(reader.unwrap().deserialize().map(Result::unwrap).collect())
    }

    pub fn write(&self, path: &Path) {
        let mut writer = csv::Writer::from_path(path).unwrap();
        (self.0.iter()).for_each(|row| writer.write_record(row).unwrap());
    }

    /// In the first row with a cell that has `key` in it, under the first heading that starts so.
    pub fn find(&mut self, key: &str, column: &str) -> Option<&mut String> {
        let column = self.0[0].iter().position(|cell| cell.starts_with(column));
        let has_key = |row: &&mut Vec<String>| row.iter().any(|cell| cell.contains(key));
        Some(&mut self.0[1..].iter_mut().find(has_key)?[column.unwrap()])
    }
}

impl Home {
    /// Makes a folder with these entries, and with [`work`] in each.
    pub fn download(&self, folder: &str, entries: &[(&str, u8)]) {
        for &(entry, points) in entries {
            self.write(&format!("{folder}/{entry}"), work(points));
        }
    }

    /// Returns the summary.
    #[track_caller]
    pub fn grade(&self, arguments: &str) -> String {
        let mut grade = self.command(&format!("grade {arguments}"));
        grade.assert().success();
        self.read("graded/summary.txt")
    }

    /// Returns what a run says that ends with status 2, and leaves `graded` as it was.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        let count = |folder| fs::read_dir(self.path(folder)).map(Iterator::count).ok();
        let counts = || ["graded", "graded/work", "graded/earlier"].map(count);
        let before = (self.read("graded/gradebook.csv"), counts());
        let run = self.command(arguments).assert().code(2);
        assert_eq!((self.read("graded/gradebook.csv"), counts()), before);
        stdout(&run) + &stderr(&run)
    }

    pub fn gradebook(&self) -> Table {
        Table::read(&self.path("graded/gradebook.csv"))
    }

    /// The student's cells in these columns, between bars.
    #[track_caller]
    pub fn cells(&self, student: &str, columns: &str) -> String {
        let mut book = self.gradebook();
        let cell = |column| book.find(student, column).unwrap().clone();
        columns.split(' ').map(cell).collect::<Vec<_>>().join("|")
    }

    /// Types each `COLUMN=TEXT`. They have commas between them.
    #[track_caller]
    pub fn type_in(&self, student: &str, cells: &str) {
        let mut book = self.gradebook();
        for (column, text) in cells.split(',').filter_map(|cell| cell.split_once('=')) {
            *book.find(student, column).unwrap() = text.into();
        }
        book.write(&self.path("graded/gradebook.csv"));
    }

    /// Adds a copy of the student's row below the others, under a new label.
    pub fn copy_row(&self, student: &str, label: &str) {
        let mut book = self.gradebook();
        let row = book.0.iter().find(|row| row[0].contains(student)).unwrap();
        book.0.push([&[label.into()], &row[1..]].concat());
        book.write(&self.path("graded/gradebook.csv"));
    }
}

/// A record holds the checksum of the feedback, which names the version of Python.
pub fn without_records(gradebook: &str) -> String {
    let cells = gradebook.split_inclusive([',', ';', '\n']);
    let kept = |cell: &str| match cell.strip_prefix("v4|") {
        Some(record) => record[record.len() - 1..].to_owned(),
        None => cell.to_owned(),
    };
    cells.map(kept).collect()
}
