//! `connect4 grade` on a class as it arrives: downloads, zips, late work and the starter file.

use std::fs;

use assert_cmd::Command;

use crate::common::{Home, PYTHON, assert_has, fixture, stderr, stdout};
use crate::grade::Edit::{self, Replace};
use crate::grade::{GUARD, class, submission};

const NO_COLUMNS: [Edit; 1] = [Replace(" (1, 0),", "")];

fn python(home: &Home, code: &str) {
    let mut python = Command::new(PYTHON);
    python
        .current_dir(home.path(""))
        .args(["-c", code])
        .assert()
        .success();
}

/// Replaces a folder by a zip of what it holds.
fn zip(home: &Home, folder: &str) {
    python(
        home,
        &format!(
            "import shutil; shutil.make_archive({folder:?}, 'zip', {folder:?}); shutil.rmtree({folder:?})"
        ),
    );
}

fn grade(home: &Home, arguments: &str) -> String {
    stdout(
        &home
            .command(&format!("grade {arguments}"))
            .assert()
            .success(),
    )
}

/// Each row's student, total, note, name, id and submitted, between bars.
fn rows(home: &Home) -> Vec<String> {
    let mut gradebook = csv::Reader::from_path(home.path("graded/gradebook.csv")).unwrap();
    let row = |row: csv::StringRecord| {
        [0, 9, 11, 12, 13, 14]
            .map(|it| row[it].to_owned())
            .join("|")
    };
    gradebook.records().map(|it| row(it.unwrap())).collect()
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
        (
            "bakerbo_LATE_1002_50002_proj07-1.py",
            &submission(&NO_COLUMNS),
        ),
        ("cruzcy_1003_50003_proj07.py", imports),
        ("cruzcy_1003_50004_board-1.py", "ROWS = 6"),
        ("dahldi_1004_link.html", ""),
        ("anon_x7Kq2_50005_work/inner/proj07.py", right),
        ("engel_1005_50006_proj07.zip", "no zip"),
    ]);
    zip(&home, "class/anon_x7Kq2_50005_work");
    zip(&home, "class");
    let printed = grade(&home, "class.zip");
    let summary = home.read("graded/summary.txt");
    assert!(printed.starts_with(&summary));
    insta::assert_snapshot!(summary);
    assert_eq!(
        home.read("graded/gradebook.csv"),
        fs::read_to_string(fixture("gradebooks/version-2.csv")).unwrap()
    );
}

#[test]
#[ignore = "needs Python"]
fn each_system_gives_a_student_one_row_for_the_latest_attempt() {
    let (right, wrong) = (&*submission(&[]), &*submission(&NO_COLUMNS));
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
                "20002-7001 - Bo - Mar 18, 2019 910 PM - honor.pdf||no .py file was handed in; only an earlier attempt has proj07.py|Bo|20002|2019-03-18 21:10",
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
                "Bo Baker_302_assignsubmission_file_proj07|41.5||Bo Baker|302|",
                "Cy_303_assignsubmission_onlinetext_||only text was handed in, and no file|Cy|303|",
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
                "P_7_bo_attempt_2019-03-17-08-00-00.txt||only text was handed in, and no file|bo|bo|2019-03-17 08:00",
            ],
        ),
        (
            "Gradescope",
            &[
                ("assignment_9_export/submission_111/proj07.py", right),
                ("assignment_9_export/submission_metadata.yml", metadata),
            ],
            &["submission_111|45||Zoë O'Neil|0042|2019-03-18 21:05"],
        ),
    ];
    for (system, files, expected) in systems {
        let home = class(files);
        assert_has(&grade(&home, "class"), &format!("a download from {system}"));
        assert_eq!(rows(&home), expected);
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
    grade(&home, "class");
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
            "large.zip||cannot unpack large.zip: it unpacks to more than the limit of 256 MiB|||",
            "many.zip||cannot unpack many.zip: it has more than the limit of 50000 entries|||",
        ]
    );
    let count = |folder| fs::read_dir(home.path(folder)).unwrap().count();
    assert_eq!((count(""), count("tmp")), (4, 0));
    let refusal = home.command("grade large.zip --out other").assert().code(2);
    assert_has(&stderr(&refusal), "the limit of 2048 MiB");
}

#[test]
#[ignore = "needs Python"]
fn late_work_changes_its_own_row_and_loses_nothing_that_was_typed() {
    let (right, wrong) = (&submission(&[]), &submission(&NO_COLUMNS));
    let home = class(&[
        ("ann_01_11_proj07.py", "def"),
        ("bo_02_12_proj07.py", wrong),
        ("cy_03_13_proj07.py", right),
    ]);
    grade(&home, "class");
    let note = rows(&home)[0].split('|').nth(2).unwrap().to_owned();
    let saved = format!(
        "Project 7\r\n\
        Section;Student;initialize;drop_disc;check_disc_straight;check_disc_diagonal;is_game_over;test1;test2;game_logic;total;style;note;name;id;submitted;causes\r\n\
        2;cy_03_13_proj07;4;9;7;7;5;6;7;0;45;5;;cy;3;;\r\n\
        1;bo_02_12_proj07;4;9;3,5;7;5;6;7;0;=SUM(C4:J4);4,5;;Bo Baker;2;;[missing-direction]\r\n\
        1;ann_01_11_proj07;2;0;0;0;0;0;0;0;0;3;\"{note}; wrote to her\";ann;1;;[syntax-error];see me\r\n"
    );
    home.write("graded/gradebook.csv", &saved);
    fs::create_dir(home.path("late")).unwrap();
    for (name, text) in [
        ("ann_LATE_01_21", wrong),
        ("bo_LATE_02_22", right),
        ("cy_LATE_03_23", &"".into()),
        ("di_LATE_04_24", right),
    ] {
        let extension = if text.is_empty() { "pdf" } else { "py" };
        home.write(&format!("late/{name}_proj07.{extension}"), text);
    }
    assert_has(
        &stderr(&home.command("grade late").assert().code(2)),
        "--update",
    );
    assert_has(
        &grade(&home, "late --update"),
        "Updated 3 rows and added 1.",
    );
    let updated = home.read("graded/gradebook.csv");
    assert_eq!(updated.matches("\r\n").count(), 6);
    insta::assert_snapshot!(updated);
    grade(&home, "late --update");
    assert_has(
        &grade(&home, "class --update"),
        "the gradebook has a later attempt",
    );
    assert_eq!(home.read("graded/gradebook.csv"), updated);
    assert!(home.path("graded/bo_02_12_proj07.txt.old").exists());

    let overridden = updated.replace(";41,5;", ";44;");
    home.write("graded/gradebook.csv", &overridden);
    grade(&home, "late --update");
    assert_eq!(home.read("graded/gradebook.csv"), overridden);

    home.write("di.py", "def");
    let summary = grade(&home, "di.py --update --weight game_logic=5");
    assert_has(&summary, "other rows were graded with other flags");
    assert_has(&summary, "di_LATE_04_24_proj07; di\n");
}

#[test]
#[ignore = "needs Python"]
fn late_work_goes_to_its_own_student() {
    let attempt = |user, day| format!("P7_{user}_attempt_2019-03-{day}-21-05-00_proj07.py");
    let d2l = |name, day| format!("1-7 - {name} - Mar {day}, 2019 905 PM - proj07.py");
    let names = |names: &[&str]| Vec::from_iter(names.iter().map(|it| it.to_string()));
    for (first, late, changes) in [
        (
            vec![attempt("smith", 18), attempt("ann", 18)],
            attempt("j_smith", 19),
            "0 rows and added 1",
        ),
        (
            vec![attempt("smith", 18), attempt("ann", 18)],
            attempt("smith", 19),
            "1 row and added 0",
        ),
        (
            vec![d2l("Ann Abel", 17), d2l("Annie Abel", 18)],
            d2l("Ann Best", 19),
            "1 row and added 0",
        ),
        (
            names(&["ann_2019_03_x.py", "bo_2019_03_x.py"]),
            "cy_2019_03_x.py".into(),
            "0 rows and added 1",
        ),
        (
            names(&["bo_LATE_2_50_x.py"]),
            "bo_2_60_x.py".into(),
            "1 row and added 0",
        ),
        (
            names(&["oneil.py"]),
            "o'neil.py".into(),
            "0 rows and added 1",
        ),
    ] {
        let home = class(&Vec::from_iter(
            first.iter().map(|name| (name.as_str(), "def")),
        ));
        grade(&home, "class");
        fs::create_dir_all(home.path("late/late")).unwrap();
        home.write(&format!("late/late/{late}"), "def");
        zip(&home, "late");
        assert_has(
            &grade(&home, "late.zip --update"),
            &format!("Updated {changes}."),
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn every_released_gradebook_can_be_updated() {
    let right = &submission(&[]);
    for (version, late, row) in [
        (
            1,
            "bakerbo_LATE_1002_6_proj07.py",
            "bakerbo_LATE_1002_6_proj07|45||bakerbo|1002|late",
        ),
        (1, "empty/proj07.py", "empty|45||||"),
        (1, "=1+1.py", "'=1+1|45||||"),
        (
            2,
            "bakerbo_LATE_1002_60000_proj07.py",
            "bakerbo_LATE_1002_60000_proj07|45||bakerbo|1002|late",
        ),
    ] {
        let home = class(&[(late, right)]);
        let old =
            fs::read_to_string(fixture(&format!("gradebooks/version-{version}.csv"))).unwrap();
        fs::create_dir(home.path("graded")).unwrap();
        home.write("graded/gradebook.csv", &old);
        grade(&home, "class --update");
        assert!(rows(&home).contains(&row.to_owned()), "{:?}", rows(&home));
        let new = home.read("graded/gradebook.csv");
        let changed = old
            .lines()
            .zip(new.lines())
            .filter(|(old, new)| !new.starts_with(old));
        assert_eq!(
            (changed.count(), new.lines().count()),
            (1, old.lines().count())
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn an_interrupted_run_says_that_it_wrote_no_gradebook() {
    let home = class(&[]);
    let fifo = home.path("fifo");
    Command::new("mkfifo").arg(&fifo).assert().success();
    fs::create_dir(home.path("class")).unwrap();
    home.write(
        "class/ann.py",
        format!("open({fifo:?}, 'w')\nwhile True: pass"),
    );
    let [class, out] = ["class", "graded"].map(|it| home.path(it).display().to_string());
    let grade = crate::common::spawn(&["grade", &class, "--out", &out, "--timeout=60"]);
    fs::File::open(fifo).unwrap();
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
    let starter = grade(&home, "--starter");
    assert!(starter.is_ascii() && starter.lines().all(|line| !line.ends_with(' ')));
    home.write("proj07.py", &starter);
    let report = stdout(&home.command("grade proj07.py").assert().code(1));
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
    grade(&home, "proj07.py");
}
