//! Seeded sequences of what graders do: grade, type, save from a spreadsheet, restore an old copy.

use std::fs;
use std::path::Path;

use super::record::Record;
use super::sheet::Sheet;
use super::update::Graded;
use super::{GRADEBOOK, Gradebook, RECORD, point_columns, read_sheet};
use crate::grading::class::identity::{Attempt, Identity, System, is_number};
use crate::grading::class::layouts;
use crate::grading::points::Points;
use crate::grading::rubric::Rubric;
use crate::system::dice::Dice;

/// Students who are easy to confuse. `#` is the number of an attempt.
const ENTRIES: [&str; 10] = [
    "chenwei_123456789012_50#_proj07",
    "chenwei_123456789013_50#_proj07",
    "Ann Abel_3_assignsubmission_file",
    "Team A_3_assignsubmission_file",
    "0042-7 - Zoë; Ash - Mar 1#, 2019 905 PM - proj07",
    "P7_smith_attempt_2019-03-1#-21-05-00_proj07",
    "P7_j_smith_attempt_2019-03-1#-21-05-00_proj07",
    "=1+1",
    "007",
    "Sum",
];

/// Its first item says whose it is, and its second which attempt.
fn result(student: usize, attempt: usize) -> Graded {
    let entry = ENTRIES[student].replace('#', &attempt.to_string());
    let parts = System::WITH_DOWNLOADS
        .into_iter()
        .find_map(|it| layouts::read(it, &entry));
    let (identity, parts_attempt) = parts
        .map_or((Identity::plain(&entry), Attempt::default()), |it| {
            (it.identity, it.attempt)
        });
    let mut points = [Points::whole(1).share(1, 2); 8];
    points[0] = Points::whole(student as u64);
    points[1] = Points::whole(attempt as u64);
    let record = Record {
        identity,
        attempt: Attempt {
            entry,
            ..parts_attempt
        },
        points: Some(points),
        rubric: Some(Rubric::default()),
        notes: ["", "a doubt", "another"][attempt % 3].into(),
        ..Record::default()
    };
    let feedback = format!("Attempt {attempt} of student {student}.\n");
    Graded { record, feedback }
}

/// The student of each row.
fn owners(sheet: &Sheet) -> Vec<usize> {
    let owner = |row| {
        let record = Record::decode(sheet.get(row, RECORD)).unwrap();
        let is_owner = |&it: &usize| result(it, 0).record.identity.key == record.identity.key;
        (0..ENTRIES.len()).find(is_owner).unwrap()
    };
    (0..sheet.rows.len()).map(owner).collect()
}

fn as_spreadsheet_saves(cell: &str) -> String {
    match cell {
        _ if is_number(cell) && cell.len() > 11 => "1.23457E+11".into(),
        _ if is_number(cell) => cell.parse::<u64>().unwrap().to_string(),
        _ if cell.starts_with("2019-03-") => format!("3/{}/19 9:05 PM", &cell[8..10]),
        "0.5" => "0,50".into(),
        _ => cell.into(),
    }
}

fn grade(folder: &Path, dice: &mut Dice) {
    let mut attempts = Vec::from_iter((0..ENTRIES.len()).map(|student| (student, dice.below(5))));
    attempts.retain(|_| dice.below(3) == 0);
    let mut book = Gradebook::open(folder).unwrap();
    let results = attempts
        .iter()
        .map(|&(student, attempt)| result(student, attempt));
    let changes = book.enter(results.collect());
    book.save().unwrap();
    let owners = owners(&book.sheet);
    for (student, attempt) in attempts {
        let Graded { record, feedback } = result(student, attempt);
        if !changes.outdated.contains(&record.attempt.entry) {
            let row = owners.iter().position(|&it| it == student).unwrap();
            let cell = book.sheet.get(row, "drop_disc");
            assert!(
                cell == attempt.to_string() || cell.starts_with('9'),
                "{cell}"
            );
            let name = &book.rows[row].record.feedback_name;
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), feedback);
        }
    }
}

#[test]
#[ignore = "slow"]
fn no_typed_text_is_lost_and_no_student_gets_the_mark_of_another() {
    let others = [
        "student",
        "name",
        "id",
        "submitted",
        "causes",
        "note",
        "style",
        "comment",
    ];
    let columns = [&others[..], &point_columns()].concat();
    for seed in 0..25 {
        let mut dice = Dice::new(seed, 0);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(GRADEBOOK);
        Gradebook::new(folder.path()).save().unwrap();
        let mut typed = Vec::<(usize, String)>::new();
        let mut copies = Vec::new();
        for step in 0..40 {
            copies.push((fs::read(&path).unwrap(), typed.clone()));
            let mut sheet = read_sheet(&path).unwrap();
            match dice.below(8) {
                0..=2 if !sheet.rows.is_empty() => {
                    let row = dice.below(sheet.rows.len());
                    let column = dice.pick(&columns).unwrap();
                    typed.retain(|(_, text)| !sheet.get(row, column).contains(text));
                    typed.push((owners(&sheet)[row], format!("999{step:02}")));
                    sheet.set(row, column, format!("999{step:02}"));
                    fs::write(&path, sheet.encode().unwrap()).unwrap();
                }
                3 => {
                    sheet.rows.reverse();
                    sheet
                        .rows
                        .iter_mut()
                        .flatten()
                        .for_each(|it| *it = as_spreadsheet_saves(it));
                    fs::write(&path, sheet.encode().unwrap()).unwrap();
                }
                4 => {
                    let (bytes, typed_then) = copies[dice.below(copies.len())].clone();
                    fs::write(&path, bytes).unwrap();
                    typed = typed_then;
                }
                _ => grade(folder.path(), &mut dice),
            }
            let sheet = read_sheet(&path).unwrap();
            let owners = owners(&sheet);
            for (row, owner) in owners.iter().enumerate() {
                let mut cells = sheet.rows[row].clone();
                cells.pop();
                let cells = cells.join(",");
                assert!(!owners[..row].contains(owner), "seed {seed}: {cells}");
                let mark = sheet.get(row, "initialize");
                assert!(
                    mark == owner.to_string() || mark.starts_with("999"),
                    "seed {seed}: {cells}"
                );
                for (student, text) in &typed {
                    assert_eq!(
                        cells.contains(text),
                        student == owner,
                        "seed {seed}: {text} in {cells}"
                    );
                }
                // What a spreadsheet respells is not taken for typed.
                let cells = cells.replace("the total was", "");
                let mut moved = cells.split(" was ").skip(1);
                assert!(
                    moved.all(|it| it.starts_with("999")),
                    "seed {seed}: {cells}"
                );
            }
        }
    }
}
