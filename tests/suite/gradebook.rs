//! `connect4 grade --update`: late work goes into a gradebook that people have typed in.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use crate::class::{rows, zip};
use crate::common::{Home, assert_has, fixture};
use crate::course::{without_records, work};

pub fn graded(entries: &[(&str, u8)]) -> Home {
    let home = Home::new();
    home.download("class", entries);
    home.grade("class");
    home
}

#[test]
#[ignore = "needs Python"]
fn late_work_changes_its_own_row_and_loses_nothing_that_was_typed() {
    let home = graded(&[
        ("ann_01_11_a.py", 0),
        ("bo_02_12_a.py", 32),
        ("cy_03_13_a.py", 45),
    ]);
    let note = home.cells("ann", "note");
    let [ann, bo, cy] = ["ann", "bo_", "cy"].map(|row| home.cells(row, "connect4_record"));
    let saved = format!(
        "Project 7\r\n\
        Section;Student;initialize;Drop Disc;check_disc_straight;check_disc_diagonal;is_game_over;test1;test2;game_logic;total;style;note;name;id;submitted;causes;connect4_record\r\n\
        2;cy_03_13_a;4;9;7;7;5;6;7;0;45;5;;cy;3;;;{cy}\r\n\
        1;bo_02_12_a;4;9;7;7;5;0;0;0;=SUM(C4:J4);4,5;;Bö Baker;2;;[no-main];{bo}\r\n\
        1;ann_01_11_a;2;0;0;0;0;0;0;0;;3;\"{note}; wrote to her\";ann;1;ill;[syntax-error];{ann};see me\r\n"
    );
    let saved = encoding_rs::WINDOWS_1252.encode(&saved).0;
    home.write("graded/gradebook.csv", &saved);
    home.write("graded/ann_01_11_a.txt", "See me.");
    let late = [("ann_LATE_01_21_a.py", 32), ("bo_LATE_02_22_a.py", 45)];
    home.download("late", &late);
    home.download("late", &[("cy_LATE_03_23_a.pdf", 0), ("di_04_24_a.py", 4)]);
    home.command("grade late").assert().code(2);
    assert_has(&home.grade("late --update"), "Updated 3 rows and added 1.");
    let updated = home.read("graded/gradebook.csv");
    insta::assert_snapshot!(without_records(&updated));
    let earlier = |name| fs::read(home.path("graded/earlier/1").join(name)).unwrap();
    assert_eq!(earlier("gradebook.csv"), *saved);
    assert_eq!(earlier("ann_01_11_a.txt"), b"See me.");
    assert_eq!(earlier("work/bo_02_12_a/a.py"), work(32).as_bytes());

    home.grade("late --update");
    assert_has(&home.grade("class --update"), "Skipped 3 uploads");
    assert_eq!(home.read("graded/gradebook.csv"), updated);
}

#[test]
#[ignore = "needs Python"]
fn late_work_goes_to_its_own_student() {
    let [smith, ann, j_smith, smith_again] =
        [("smith", 18), ("ann", 18), ("j_smith", 19), ("smith", 19)]
            .map(|(user, day)| format!("P7_{user}_attempt_2019-03-{day}-21-05-00_proj07.py"));
    let [abel, best, abel_again] = [("Abel", 17), ("Best", 19), ("Abel", 19)]
        .map(|(name, day)| format!("1-7 - Ann {name} - Mar {day}, 2019 905 PM - proj07.py"));
    for (first, late, is_new) in [
        (&[&*smith, &ann][..], &*j_smith, true),
        (&[&smith, &ann], &smith_again, false),
        (&[&abel], &best, true),
        (&[&abel], &abel_again, false),
        (
            &["ann_2019_03_x.py", "bo_2019_03_x.py"],
            "cy_2019_03_x.py",
            true,
        ),
        (&["bo_LATE_2_50_x.py"], "bo_LATE_2_60_x.py", false),
        (&["oneil.py"], "o'neil.py", true),
        (&["Zoe\u{308}.py"], "Zo\u{eb}.py", false),
        // Anonymous work is revealed.
        (&["anon_x7Kq2_50_x.py"], "bo_2_50_x.py", false),
        (
            &["Participant_3_assignsubmission_file_x.py"],
            "Bo_3_assignsubmission_file_x.py",
            false,
        ),
    ] {
        let home = graded(&first.iter().map(|&name| (name, 0)).collect::<Vec<_>>());
        let before = rows(&home);
        home.download("late/late", &[(late, 0)]);
        zip(&home, "late");
        home.grade("late.zip --update");
        let mut after = rows(&home);
        let entered = after
            .iter()
            .position(|row| row.starts_with(&late[..late.len() - 3]));
        after.remove(entered.expect(late));
        assert_eq!(after.len() + usize::from(!is_new), before.len(), "{late}");
        assert!(after.iter().all(|row| before.contains(row)), "{late}");
    }
}

#[test]
#[ignore = "needs Python"]
fn every_released_gradebook_opens_whole_and_keeps_what_was_typed() {
    let mut changed_rows = String::new();
    for files in [
        "1",
        "2",
        "1-typed",
        "2-typed",
        "2-typed 2-typed-hidden-copy",
        "3",
        "4",
    ] {
        let home = Home::new();
        home.download("late", &[("bakerbo_LATE_1002_60002_proj07.py", 32)]);
        for (version, name) in files.split(' ').zip(["gradebook", ".gradebook-as-written"]) {
            let old = fs::read(fixture(&format!("gradebooks/version-{version}.csv")));
            home.write(&format!("graded/{name}.csv"), old.unwrap());
        }
        let (before, mut arguments) = (home.gradebook().0, String::from("late --update"));
        // These have points for the game's logic, and nothing says by which flags.
        if files.ends_with("typed") {
            assert_has(&home.refusal("grade late --update"), "with other flags");
            arguments += " --weight game_logic=5";
        }
        home.grade(&arguments);
        let after = home.gradebook().0;
        assert_eq!(after.len(), before.len());
        for (old, new) in before.iter().zip(after) {
            let new = &new[..new.len() - 1];
            if old.iter().zip(new).any(|(old, new)| old != new) {
                changed_rows += &format!("{files}: {}\n", new.join(","));
            }
        }
        assert!(!home.path("graded/.gradebook-as-written.csv").exists());
    }
    insta::assert_snapshot!(changed_rows);
}

#[test]
#[ignore = "needs Python"]
fn no_moodle_download_undoes_later_work_or_a_typed_mark() {
    let ann = "Ann_1_assignsubmission_file_/proj07.py";
    let home = graded(&[(ann, 32)]);
    home.type_in("Ann", "style=4");
    home.download(
        "later",
        &[
            (ann, 45),
            (&ann.replace("proj07", "a/x"), 0),
            (&ann.replace("proj07", "b/x"), 4),
        ],
    );
    home.grade("later --update");
    let resubmitted = "45|4|it is new work, so check your style";
    for _ in 0..2 {
        assert_eq!(home.cells("Ann", "total style note"), resubmitted);
        assert_has(&home.grade("class --update"), "Skipped 1 upload");
    }

    home.type_in("Ann", "test1=3,total=42,note=");
    home.download(
        "flat",
        &[
            (&ann.replace('/', ""), 45),
            (&ann.replace("/proj07", "x"), 4),
        ],
    );
    let feedback = "graded/Ann_1_assignsubmission_file_.txt";
    home.write(feedback, "Total: 42 of 45. See me.");
    home.grade("flat --update");
    assert_eq!(home.cells("Ann", "test1 total note"), "3|42|");
    assert_has(&home.read(feedback), "See me.");
    // A grader's edit to the code changes one item, and leaves the typed one.
    let code = "graded/work/Ann_1_assignsubmission_file_/proj07.py";
    home.write(
        code,
        work(45).replace("def initialize", "initialize = 0\ndef start"),
    );
    home.write(code, home.read(code).replace("initialize()", "start()"));
    home.grade("--update");
    assert_eq!(home.cells("Ann", "initialize test1 total"), "0|3|38");

    for (points, year, note) in [
        (32, 2100, "has earlier work"),
        (4, 1990, "which may be later"),
    ] {
        home.download("dated", &[(ann, points)]);
        zip(&home, "dated");
        let time = UNIX_EPOCH + Duration::from_secs((year - 1970) * 365 * 24 * 3600);
        let file = fs::File::options().write(true).open(home.path("dated.zip"));
        file.unwrap().set_modified(time).unwrap();
        assert_has(&home.grade("dated.zip --update"), note);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_download_of_another_assignment_changes_nothing() {
    let d2l = |assignment| format!("1-{assignment} - Ann - Mar 1{assignment}, 2019 905 PM - a.py");
    let blackboard = |project| format!("P{project}_ann_attempt_2019-03-1{project}-21-05-00_a.py");
    let canvas = |project| format!("ann_1_5{project}_proj0{project}.py");
    for (ours, other, code) in [
        (d2l(7), d2l(8), work(45)),
        (d2l(7), d2l(7).replace("-7", "-70"), work(45)),
        (blackboard(7), blackboard(8), work(45)),
        (canvas(7), canvas(8), work(45)),
        (
            canvas(7),
            "ann_1_60_cards.py".into(),
            "def deal(): pass".into(),
        ),
        (canvas(7), "export.csv".into(), "Student,ID".into()),
    ] {
        let home = graded(&[(&ours, 0)]);
        home.write(&format!("other/{other}"), code);
        assert_has(&home.refusal("grade other --update"), "another assignment");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_grader_chooses_a_file_in_its_folder_and_a_gradebook_has_one_rubric() {
    let home = graded(&[("ann/a.py", 4), ("ann/b.py", 32), ("bo.py", 4)]);
    assert_has(&home.cells("ann", "note"), "several candidates");
    fs::remove_file(home.path("graded/work/ann/a.py")).unwrap();
    for arguments in ["--update", "class --update"] {
        home.grade(arguments);
        assert_eq!(rows(&home), ["ann|32||||", "bo|4||||"]);
    }
    home.grade("class/bo.py --update --weight initialize=6");
    assert_eq!(rows(&home), ["ann|34||||", "bo|6||||"]);
    fs::remove_dir_all(home.path("graded/work")).unwrap();
    let refusal = home.refusal("grade class/bo.py --update --weight test1=1");
    assert_has(&refusal, "ann was graded with other flags");
}

#[test]
#[ignore = "needs Python"]
fn a_row_that_is_copied_put_back_or_half_sorted_gets_no_mark_in_silence() {
    let home = graded(&[("al_1_11_a.py", 4), ("bo_2_12_a.py", 4)]);
    let first = home.read("graded/gradebook.csv");
    home.copy_row("bo", "partner");
    home.download("late", &[("bo_2_22_a.py", 32)]);
    assert_has(&home.grade("late --update"), "bo_2_22_a (4 to 32)");
    assert_eq!(home.cells("partner", "total"), "32");

    home.write("graded/gradebook.csv", &first);
    home.type_in("al_", "drop_disc=3");
    let summary = home.grade("class/al_1_11_a.py --update");
    assert_has(&summary, "al: the items add up to 7, not 4");
    assert_has(&summary, "bo: its feedback has another total or place");

    home.write(
        "graded/gradebook.csv",
        first.replace("penalty", "Late penalty"),
    );
    assert_has(&home.refusal("grade --update"), "no column penalty");
    home.write("graded/gradebook.csv", &first);
    home.type_in("al_", "student=bo_2_12_a");
    assert_has(
        &home.refusal("grade class --update"),
        "only some columns were sorted",
    );
}
