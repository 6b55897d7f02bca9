//! The gradebook: its columns, and putting a student's result into their row.

use std::collections::HashMap;

use super::earlier::Earlier;
use super::sheet::Sheet;
use crate::grading::class::id_in;
use crate::grading::item::Weight;
use crate::grading::judge::finding::Cause;
use crate::grading::points::Points;

pub const EARLIER_POINTS: &str = "the points are an earlier attempt's";

/// What is kept of a student once they are graded.
#[derive(Default)]
pub struct Row {
    pub student: String,
    pub name: String,
    pub id: String,
    pub submitted: String,
    /// Each item's points, unless there was nothing to grade.
    pub points: Option<[Points; 8]>,
    pub causes: Vec<Cause>,
    pub notes: Vec<String>,
    pub feedback: String,
}

pub struct Gradebook {
    pub sheet: Sheet,
    decimal_mark: char,
}

/// A key of a row, and the key of a student that must equal it.
type Way<'a> = (&'a dyn Fn(usize) -> String, fn(&Row) -> &str);

impl Gradebook {
    pub fn new() -> Gradebook {
        Gradebook::of(Sheet::new())
    }

    /// Opens one of any release. Those before `name` and the columns after it get them.
    pub fn decode(bytes: &[u8]) -> anyhow::Result<Gradebook> {
        Sheet::decode(bytes, &["student", "total"]).map(Gradebook::of)
    }

    fn of(mut sheet: Sheet) -> Gradebook {
        let after = ["style", "note", "name", "id", "submitted", "causes"].map(String::from);
        sheet.add_columns(&[&["student".to_owned()], &point_columns()[..], &after].concat());
        let decimal_mark = sheet.decimal_mark(&point_columns());
        Gradebook {
            sheet,
            decimal_mark,
        }
    }

    /// The row that each student already has: by `id`, or else by `student`, or else by the id
    /// that stands in the `student` of a row without one.
    pub fn find(&self, students: &[Row]) -> Vec<Option<usize>> {
        let cell = |row, column| self.sheet.get(row, column).to_owned();
        let id_in_name = |row| id_in(&cell(row, "student")).unwrap_or_default();
        let ways: [Way; 3] = [
            (&|row| cell(row, "id"), |it| &it.id),
            (&|row| cell(row, "student"), |it| &it.student),
            (&id_in_name, |it| &it.id),
        ];
        let (mut found, mut is_taken) = (
            vec![None; students.len()],
            vec![false; self.sheet.rows.len()],
        );
        for (of_row, of_student) in ways {
            let mut rows = HashMap::<String, Vec<usize>>::new();
            for row in 0..is_taken.len() {
                rows.entry(key(&of_row(row))).or_default().push(row);
            }
            rows.remove("");
            for (student, found) in students.iter().zip(&mut found).filter(|it| it.1.is_none()) {
                let free = rows
                    .get(&key(of_student(student)))
                    .into_iter()
                    .flatten()
                    .filter(|&&row| !is_taken[row]);
                // An early release gave each attempt a row. The one with a style mark is the one in use.
                *found = free
                    .copied()
                    .min_by_key(|&row| self.sheet.get(row, "style").is_empty());
                found.iter().for_each(|&row| is_taken[row] = true);
            }
        }
        found
    }

    /// Puts a result into a new row, or into the student's own with what we wrote for it `earlier`.
    /// Whatever else stands in a cell that must change was typed by a person, and goes into the note.
    pub fn put(&mut self, result: &Row, own: Option<(usize, &Earlier)>) {
        let (row, earlier) =
            own.map_or_else(|| (self.sheet.add_row(), None), |it| (it.0, Some(it.1)));
        let mut notes = result.notes.clone();
        let old_note = self.sheet.get(row, "note");
        let typed_note = earlier.map_or(old_note.to_owned(), |it| it.typed_part_of(old_note));
        match result.points {
            Some(points) => notes.extend(self.put_points(row, points, earlier)),
            None if !self.sheet.get(row, "total").is_empty() => notes.push(EARLIER_POINTS.into()),
            None => {}
        }
        let mut set = |column, text: &str| self.sheet.set(row, column, as_text(text));
        set("student", &result.student);
        let note = [as_text(&notes.join("; ")), typed_note];
        if result.points.is_some() {
            set(
                "causes",
                &Vec::from_iter(result.causes.iter().map(|it| format!("[{it}]"))).join(" "),
            );
        }
        self.sheet.set(
            row,
            "note",
            Vec::from_iter(note.into_iter().filter(|it| !it.is_empty())).join("; "),
        );
        for (column, text) in [
            ("name", &result.name),
            ("id", &result.id),
            ("submitted", &result.submitted),
        ] {
            let old = self.sheet.get(row, column);
            if old.is_empty() || (column == "submitted" && (old == "late" || !text.is_empty())) {
                self.sheet.set(row, column, as_text(text));
            }
        }
    }

    /// Returns a note on the typed points that this replaces, if any.
    fn put_points(
        &mut self,
        row: usize,
        items: [Points; 8],
        earlier: Option<&Earlier>,
    ) -> Option<String> {
        let mut typed = Vec::new();
        let all = items.into_iter().chain([items.into_iter().sum()]);
        for (column, points) in point_columns().iter().zip(all) {
            let (cell, old) = (self.sheet.get(row, column), self.sheet.points(row, column));
            if cell.starts_with('=') {
                continue;
            }
            let is_ours = old.is_some_and(|old| {
                old == points || earlier.is_none_or(|it| it.may_have_given(column, old))
            });
            typed.extend((!cell.is_empty() && !is_ours).then(|| format!("{column} {cell}")));
            self.sheet.set(
                row,
                column,
                points
                    .to_string()
                    .replace('.', &self.decimal_mark.to_string()),
            );
        }
        (!typed.is_empty()).then(|| format!("typed before this attempt: {}", typed.join(", ")))
    }
}

fn point_columns() -> Vec<String> {
    let items = Weight::all(&[]).map(|weight| weight.item.to_string());
    [&items[..], &["total".to_owned()]].concat()
}

/// What is left of a name or an id once a spreadsheet has had it. `ann.zip` is `ann`, too.
fn key(text: &str) -> String {
    let text = text.trim().replace('\'', "");
    let is_number = text.bytes().all(|it| it.is_ascii_digit());
    let start = if is_number {
        text.len() - text.trim_start_matches('0').len()
    } else {
        0
    };
    text[start.min(text.len().saturating_sub(1))..]
        .trim_end_matches(".zip")
        .to_owned()
}

/// Puts an apostrophe before what would start a formula, also where a spreadsheet splits at `;`.
pub fn as_text(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.to_owned(),
    };
    text.split_inclusive(';').map(defuse).collect()
}
