//! `connect4 grade` on a class as it arrives: downloads, zips, late work and the starter file.

use std::fs;

use assert_cmd::Command;

use crate::common::{Home, PYTHON, assert_has, fixture};
use crate::course::work;
use crate::grade::Edit::Replace;
use crate::grade::{GUARD, class, submission};

pub fn python(home: &Home, code: &str) {
    let mut python = Command::new(PYTHON);
    python
        .current_dir(home.path(""))
        .args(["-c", code])
        .assert()
        .success();
}

/// Replaces a folder by a zip of what it holds.
pub fn zip(home: &Home, folder: &str) {
    python(
        home,
        &format!(
            "import shutil; shutil.make_archive({folder:?}, 'zip', {folder:?}); shutil.rmtree({folder:?})"
        ),
    );
}

/// Each row's student, total, note, name, id and submitted, between bars.
pub fn rows(home: &Home) -> Vec<String> {
    let row = |row: &Vec<String>| [0, 9, 11, 12, 13, 14].map(|at| &*row[at]).join("|");
    home.gradebook().0[1..].iter().map(row).collect()
}

#[test]
#[ignore = "needs Python"]
fn canvas_files_get_their_own_names_back() {
    let (right, imports) = (
        &submission(&[]),
        &submission(&[Replace("ROWS = 6", "from board import ROWS")]),
    );
    let home = class(&[
        ("abelann_1001_50001_proj07.py", right),
        ("abelann_1001_text.html", ""),
        ("bakerbo_LATE_1002_50002_proj07-1.py", &work(32)),
        ("cruzcy_1003_50003_proj07.py", imports),
        ("cruzcy_1003_50004_board-1.py", "ROWS = 6"),
        ("dahldi_1004_link.html", ""),
        ("anon_x7Kq2_50005_work/inner/proj07.py", right),
        ("engel_1005_50006_proj07.zip", "no zip"),
    ]);
    zip(&home, "class/anon_x7Kq2_50005_work");
    zip(&home, "class");
    insta::assert_snapshot!(home.grade("class.zip"));
    assert_eq!(
        home.read("graded/work/cruzcy_1003_50003_proj07/board.py"),
        "ROWS = 6"
    );
}

#[test]
#[ignore = "needs Python"]
fn each_system_gives_a_student_one_row_for_the_latest_attempt() {
    let (right, wrong) = (&*work(45), &*work(32));
    let metadata = "---\nsubmission_111:\n  :submitters:\n  - :name: \"Zo\\xEB O'Neil\"\n    :sid: '0042'\n  \
        :created_at: 2019-03-18 21:05:00.0 Z\n  :history:\n  - :submitters:\n    - :name: Nobody\n";
    let systems: [(&str, &[_], &[&str]); 4] = [
        (
            "D2L",
            &[
                (
                    "20001-7001 - Ann Abel - Mar 18, 2019 905 PM - proj07.py",
                    wrong,
                ),
                (
                    "20001-7001 - Ann Abel - Mar 18, 2019 1159 PM/proj07.py",
                    right,
                ),
                ("20002-7001 - Bo - Mar 18, 2019 905 PM - proj07.py", right),
                ("20002-7001 - Bo - Mar 18, 2019 910 PM - honor.pdf", ""),
                ("index.html", ""),
            ],
            &[
                "20001-7001 - Ann Abel - Mar 18, 2019 1159 PM|45||Ann Abel|20001|2019-03-18 23:59",
                "20002-7001 - Bo - Mar 18, 2019 910 PM - honor.pdf||there is no .py file, only honor.pdf; only an earlier attempt has proj07.py|Bo|20002|2019-03-18 21:10",
            ],
        ),
        (
            "Moodle",
            &[
                ("Ann Abel_301_assignsubmission_file_/proj07.py", right),
                (
                    "Ann Abel_301_assignsubmission_onlinetext/onlinetext.html",
                    "",
                ),
                ("Bo Baker_302_assignsubmission_file_proj07.py", wrong),
                ("Cy_303_assignsubmission_onlinetext_/onlinetext.html", ""),
            ],
            &[
                "Ann Abel_301_assignsubmission_file_|45||Ann Abel|301|",
                "Bo Baker_302_assignsubmission_file_proj07|32||Bo Baker|302|",
                "Cy_303_assignsubmission_onlinetext_||no file was handed in|Cy|303|",
            ],
        ),
        (
            "Blackboard",
            &[
                ("P_7_a_abel_attempt_2019-03-18-21-05-00.txt", ""),
                ("P_7_a_abel_attempt_2019-03-18-21-05-00_proj07.py", wrong),
                ("P_7_a_abel_attempt_2019-03-18-21-05-30_proj07.py", right),
                ("P_7_bo_attempt_2019-03-17-08-00-00.txt", ""),
            ],
            &[
                "P_7_a_abel_attempt_2019-03-18-21-05-30_proj07|45||a_abel|a_abel|2019-03-18 21:05",
                "P_7_bo_attempt_2019-03-17-08-00-00.txt||no file was handed in|bo|bo|2019-03-17 08:00",
            ],
        ),
        (
            "Gradescope",
            &[
                ("assignment_9_export/submission_111/proj07.py", right),
                ("assignment_9_export/submission_metadata.yml", metadata),
            ],
            &["submission_111|45||Zoë O'Neil|0042|2019-03-18 21:05 UTC"],
        ),
    ];
    for (system, files, expected) in systems {
        let home = class(files);
        assert_has(&home.grade("class"), &format!("a download from {system}"));
        assert_eq!(rows(&home), expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn downloads_are_read_by_their_shape() {
    let cases = fs::read_to_string(fixture("downloads.txt")).unwrap();
    for case in cases.replace('\r', "").split("\n\n").skip(1) {
        let lines: Vec<_> = case
            .lines()
            .filter_map(|line| line.split_once(": "))
            .collect();
        // A file that does not compile is quick to grade, and its note shows which file it was.
        let mut files = serde_json::Map::new();
        for &(kind, value) in &lines {
            let (path, text) = match kind {
                "graded" => (value, "\\n\\ndef"),
                "also" | "nobody" => (value, "def"),
                "text" => value.split_once(" | ").unwrap(),
                _ => continue,
            };
            files.insert(path.into(), text.replace("\\n", "\n").into());
        }
        let home = Home::new();
        home.write("files.json", serde_json::to_vec(&files).unwrap());
        python(
            &home,
            "import json, zipfile
with zipfile.ZipFile('class.zip', 'w') as it:
    for entry in json.load(open('files.json', 'rb')).items(): it.writestr(*entry)",
        );
        let summary = home.grade("class.zip");
        let said = match lines[1].1.strip_prefix("plain") {
            Some("") => "a student.\nGraded".into(),
            Some(nearly) => nearly.replace(", nearly", "looks like an entry of"),
            None => format!("a download from {}", lines[1].1),
        };
        assert_has(&summary, &said);
        let mut rows = rows(&home);
        let is_student = |(_, line): &(_, &(&str, _))| line.0 == "student";
        for (at, (_, student)) in lines.iter().enumerate().filter(is_student) {
            let wanted = Vec::from_iter(student.split('|').map(str::trim));
            let fits = |row: &String| {
                let cells = Vec::from_iter(row.trim_end_matches(" UTC").split('|'));
                let is_graded = lines[at + 1].0 != "graded" || cells[2].contains("line 3");
                let has_note = match wanted[3] {
                    "*" => true,
                    "none" => cells[2].ends_with("line 3") && !cells[2].contains(';'),
                    "some" => cells[1].is_empty() || cells[2].contains(';'),
                    word => cells[2].contains(word),
                };
                let mut pairs = wanted.iter().zip([cells[4], cells[3], cells[5]]);
                is_graded
                    && has_note
                    && pairs.all(|(&wanted, cell)| wanted == "*" || wanted == cell)
            };
            let found = rows.iter().position(fits);
            rows.remove(found.unwrap_or_else(|| panic!("{student} is not in {rows:#?}")));
        }
        assert_eq!(rows, [""; 0]);
    }
}

#[test]
#[ignore = "needs Python"]
fn what_the_points_do_not_show_needs_a_person() {
    let right = &submission(&[]);
    let transcript = fs::read_to_string(fixture("cse231/test1.out")).unwrap();
    let prints = format!("if __name__ == '__main__': print({transcript:?}, end='')");
    let home = class(&[
        ("beside/proj07.py", ""),
        ("beside/proj07-1.py", right),
        ("class.py", &format!("{right}class Disc: pass")),
        ("prints.py", &submission(&[Replace(GUARD, &prints)])),
        (
            "summary.py",
            &submission(&[Replace(
                "print(\"This column",
                "color, other = other, color; print(\"This column",
            )]),
        ),
        ("txt/proj07.py.txt", right),
        ("zipped/proj07.py", "def main(): pass"),
        ("zipped/final.zip", ""),
    ]);
    home.grade("class");
    assert_eq!(
        rows(&home),
        [
            "beside|0|proj07.py was graded, but proj07-1.py could be the submission|||",
            "class|45|the handout bans classes, and proj07.py has one at line 155|||",
            "prints|38|it passes a transcript, but hardly any other game|||",
            "summary|45|it has full points, but its game logic is faulty|||",
            "txt|45||||",
            "zipped|0|proj07.py was graded, but final.zip could be the submission|||",
        ]
    );
    assert_has(&home.read("graded/summary.txt.2"), "[turn-lost]");
}

#[test]
#[ignore = "needs Python"]
fn a_zip_stays_in_its_scratch_folder_and_within_the_limits() {
    let home = class(&[("ann/proj07.py", &submission(&[]))]);
    fs::create_dir(home.path("tmp")).unwrap();
    python(&home, "import os, zipfile
with zipfile.ZipFile('class/climbs.zip', 'w') as it:
    for name in '../../../escaped', '..\\\\..\\\\..\\\\slanted', os.path.abspath('absolute'): it.writestr(name, '')
    it.write('class/ann/proj07.py', 'in/proj07.py')
with zipfile.ZipFile('class/many.zip', 'w') as it:
    for number in range(50_001): it.writestr(str(number), '')
for name, mib in ('class/large.zip', 257), ('large.zip', 2049):
    with zipfile.ZipFile(name, 'w') as it:
        it.writestr('proj07.py', '')
        it.filelist[0].file_size = mib << 20");
    let mut command = home.command("grade class");
    command.env("TMPDIR", home.path("tmp")).assert().success();
    assert_eq!(
        rows(&home)[1..],
        [
            "climbs.zip|45||||",
            "large.zip||there is no .py file, only large.zip; cannot unpack large.zip: it unpacks to more than the limit of 256 MiB|||",
            "many.zip||there is no .py file, only many.zip; cannot unpack many.zip: it has more than the limit of 50000 entries|||",
        ]
    );
    let count = |folder| fs::read_dir(home.path(folder)).unwrap().count();
    // Those are the gradebook, the summary, four students' feedback, and their code.
    assert_eq!((count(""), count("tmp"), count("graded")), (4, 0, 7));
    home.fails("grade large.zip --out other", 2, "the limit of 2048 MiB");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_run_keeps_others_out_and_says_if_it_was_interrupted() {
    let home = class(&[]);
    let fifo = home.fifo();
    home.write(
        "class/ann.py",
        format!("open({fifo:?}, 'w')\nwhile True: pass"),
    );
    let [class, out] = ["class", "graded"].map(|name| home.path(name).display().to_string());
    let grade = crate::common::spawn(&[
        "grade",
        &class,
        "--out",
        &out,
        "--timeout=60",
        "--unconfined",
    ]);
    fs::File::open(fifo).unwrap();
    home.fails("grade class", 2, "another run is grading into graded");
    let process = rustix::process::Pid::from_child(&grade);
    rustix::process::kill_process(process, rustix::process::Signal::TERM).unwrap();
    let said = String::from_utf8(grade.wait_with_output().unwrap().stderr).unwrap();
    assert_has(&said, "no gradebook was written");
    assert!(!home.path("graded/gradebook.csv").exists());
}

#[test]
#[ignore = "needs Python"]
fn the_starter_has_the_exact_texts_and_gets_a_short_list_of_what_to_write() {
    let home = Home::new();
    let starter = home.output("grade --starter", 0);
    assert!(starter.is_ascii() && starter.lines().all(|line| !line.ends_with(' ')));
    home.write("proj07.py", &starter);
    let report = home.output("grade proj07.py", 1);
    insta::assert_snapshot!(report.split_once("\nGraded").unwrap().0);

    let uses_it = [
        Replace(
            "def choose_color",
            "from starter import BANNER, RULES, USAGE, YOU_ARE, TURN, GAVE_UP, WINS, board_display\ndef choose_color",
        ),
        Replace(
            "f\"You are '{color}' and your opponent is '{other}'.\"",
            "YOU_ARE.format(color, other)",
        ),
        Replace("color + \"'s turn :> \"", "TURN.format(color)"),
        Replace(
            "f\"{color} gave up! {other} is the winner!! yay!!!\"",
            "GAVE_UP.format(color, other)",
        ),
        Replace("result, \"wins!\"", "WINS.format(result)"),
    ];
    home.write("starter.py", starter);
    home.write("proj07.py", submission(&uses_it));
    home.command("grade proj07.py").assert().success();
}
