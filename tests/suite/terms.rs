//! Seeded sequences of what graders do in a term, each held against a model of what should be there.

use std::fs;

use crate::common::{Home, assert_has, seeded};
use crate::course::Table;
use crate::dice::Dice;

/// An export's heading for marks, its other columns, and students who are easy to confuse.
/// Each has an entry, where `#` is the number of the download, and a row that begins with their key.
type Site<'a> = (&'a str, &'a str, [(&'a str, &'a str); 3]);

#[rustfmt::skip]
const SITES: [Site; 4] = [
    ("Project 07 (9)", "ID,Student,Section", [
        ("chenwei_123456789012_500#_a.py", "123456789012,Wei Chen,A"),
        ("chenwei_123456789013_500#_a.py", "123456789013,Wei Chen,A"),
        ("sum_0070007_500#_a.py", "70007,Sum,A"),
    ]),
    ("Grade", "Identifier,Full name,Last modified (grade)", [
        ("Wei Chen_3_assignsubmission_file/a.py", "Participant 3,Wei Chen,-"),
        ("Wei Chen_4_assignsubmission_file_a.py", "Participant 4,Wei Chen,-"),
        ("=1+1_5_assignsubmission_file/a.py", "Participant 5,=1+1,-"),
    ]),
    ("P7 Points Grade", "Username,First Name,Last Name,End-of-Line Indicator", [
        ("0042-7 - Zoë; Ash - Mar #, 2019 905 PM - a.py", "#zash,Zoë;,Ash,#"),
        ("43-7 - Ann Abel - Mar #, 2019 905 PM - a.py", "#aabel,Ann,Abel,#"),
        ("44-7 - Abel Ann - Mar #, 2019 905 PM - a.py", "#aann,Abel,Ann,#"),
    ]),
    ("P7 [Total Pts: 50 Score] |1", "Username,First Name,Last Name", [
        ("P7_j_smith_attempt_2019-03-#-21-05-00_a.py", "j_smith,Jo,Smith"),
        ("P7_k_smith_attempt_2019-03-#-21-05-00_a.py", "k_smith,Jo,Smith"),
        ("P7_ann_attempt_2019-03-#-21-05-00_a.py", "ann,Ann,Abel"),
    ]),
];
const STEPS: usize = 20;

/// What the gradebook should hold.
#[derive(Clone, Default)]
struct Model {
    downloads: Vec<usize>,
    /// For each student, the download with their latest work.
    latest: [usize; 3],
    typed: Vec<(usize, String)>,
}

/// A file that does not compile is quick to grade, and its line tells whose it is, and from when.
fn line(student: usize, download: usize) -> usize {
    100 * (student + 1) + download
}

/// Something that only the record of that work has.
fn key(student: usize, model: &Model) -> String {
    format!("line {}|", line(student, model.latest[student]))
}

fn as_spreadsheet_saves(cell: &str) -> String {
    match cell.parse::<u64>() {
        Ok(number) if number > 10_u64.pow(11) => "1.23457E+11".into(),
        Ok(number) => number.to_string(),
        _ if cell.starts_with("2019-03-") => format!("3/{}/19 9:05 PM", &cell[8..10]),
        _ => cell.into(),
    }
}

#[test]
#[ignore = "needs Python"]
fn nothing_typed_is_lost_and_no_student_gets_an_older_mark_or_that_of_another() {
    for (dice, site) in seeded(8).zip(SITES.iter().cycle()) {
        term(dice, site);
    }
}

fn term(mut dice: Dice, (heading, columns, students): &Site) {
    let (home, mut model, mut copies) = (Home::new(), Model::default(), Vec::new());
    let (path, mut site) = (home.path("graded/gradebook.csv"), [""; 3].map(String::from));
    let hand_in = |download: usize, student: usize, code: &str| {
        let entry = students[student].0.replace('#', &download.to_string());
        let blank = "\n".repeat(line(student, download) - 1);
        home.write(&format!("{download}/{entry}"), blank + code);
    };
    (0..3).for_each(|student| hand_in(10, student, "def drop_disc"));
    home.grade("10");
    (model.latest, model.downloads) = ([10; 3], vec![10]);
    let mut was_put_back = false;
    for step in 11..11 + STEPS {
        copies.push((fs::read(&path).unwrap(), model.clone()));
        let student = dice.below(3);
        match dice.below(10) {
            0 | 1 => {
                let column = dice
                    .pick(&["submitted", "causes", "note", "comment"])
                    .unwrap();
                let replaced = home.cells(&key(student, &model), column);
                model.typed.retain(|(_, text)| !replaced.contains(text));
                model.typed.push((student, format!("typed{step}")));
                home.type_in(&key(student, &model), &format!("{column}=typed{step}"));
            }
            2 => {
                let mut book = home.gradebook();
                book.0[1..].reverse();
                for cell in book.0.iter_mut().flatten() {
                    *cell = as_spreadsheet_saves(cell);
                }
                book.write(&path);
            }
            3 => {
                let (bytes, then) = copies[dice.below(copies.len())].clone();
                fs::write(&path, bytes).unwrap();
                (model, was_put_back) = (then, true);
            }
            4 | 5 => {
                hand_in(step, student, "def drop_disc");
                home.grade(&format!("{step} --update"));
                model.latest[student] = step;
                model.downloads.push(step);
            }
            6 => drop(home.grade(&format!(
                "{} --update",
                dice.pick(&model.downloads).unwrap()
            ))),
            7 => {
                hand_in(step, student, "def deal(): pass");
                assert_has(&home.refusal(&format!("grade {step} --update")), "another");
            }
            _ => {
                let note = home.cells(&key(student, &model), "note");
                model.typed.retain(|(_, text)| !note.contains(text));
                home.type_in(&key(student, &model), "note=");
                // Someone has given one student a mark on the site.
                if dice.below(6) == 0 {
                    site[student] = "49".into();
                }
                let mut export = format!("{columns},{heading}\n");
                for (student, (_, row)) in students.iter().enumerate() {
                    home.type_in(&key(student, &model), &format!("style={student}.{step}"));
                    export += &format!("{row},{}\n", site[student]);
                }
                home.write("export.csv", export);
                let run = home.command("hand-back export.csv --out-of 50").assert();
                let is_written = run.get_output().status.code() != Some(2);
                let sheet = home.path("graded/hand-back/export.csv");
                let mut sheet = is_written.then(|| Table::read(&sheet));
                for (student, (_, row)) in students.iter().enumerate() {
                    let id = row.split(',').next().unwrap();
                    let sent = sheet.as_mut().and_then(|sheet| sheet.find(id, heading));
                    let note = home.cells(&key(student, &model), "note");
                    let is_settled = note
                        .split("; ")
                        .all(|part| part.is_empty() || part.starts_with("typed"));
                    let may_leave = is_settled && site[student] != "49";
                    // A row that was put back may be older than its feedback.
                    assert!(
                        sent.is_some() == may_leave || (may_leave && was_put_back),
                        "{id}: {note}"
                    );
                    if let Some(mark) = sent {
                        assert_eq!(mark, format!("{student}.{step}").trim_end_matches('0'));
                        site[student] = mark.clone();
                    }
                }
            }
        }
        assert_is_as_modelled(&home, &model);
    }
}

fn assert_is_as_modelled(home: &Home, model: &Model) {
    let book = home.gradebook().0;
    assert_eq!(book.len(), 4, "{book:?}");
    for student in 0..3 {
        let row = book
            .iter()
            .find(|row| row.concat().contains(&key(student, model)));
        let (_record, cells) = row.unwrap().split_last().unwrap();
        let cells = cells.join(",");
        for (owner, text) in &model.typed {
            assert_eq!(cells.contains(text), *owner == student, "{text} in {cells}");
        }
        // What a spreadsheet respells is not taken for typed.
        let mut moved = cells.split(" was ").skip(1);
        assert!(moved.all(|rest| rest.starts_with("typed")), "{cells}");
    }
}
