//! `connect4 hand-back`. The exports in the fixtures were written by a model that had not seen its code.

use std::fmt::Write;
use std::fs;

use crate::class::{NO_COLUMNS, grade, python};
use crate::common::{Home, assert_has, fixture, stderr, stdout};
use crate::grade::{class, submission};

const MOODLE: &str =
    "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)";

fn with_gradebook(text: &str) -> Home {
    let home = Home::new();
    fs::create_dir(home.path("graded")).unwrap();
    home.write("graded/gradebook.csv", text);
    home
}

/// The status, all that is printed, the sheet and the zip's entries.
fn outcome(home: &Home, export: &str, column: Option<&str>) -> String {
    let mut command = home.command(&format!("hand-back {export}"));
    let run = command
        .args(column.map(|it| format!("--column={it}")))
        .assert();
    let status = run.get_output().status.code().unwrap();
    let mut text =
        format!("== {export}: {status}\n{}{}", stdout(&run), stderr(&run)).replace('\\', "/");
    if let Ok(bytes) = fs::read(home.path(&format!("graded/hand-back/{export}"))) {
        let original = fs::read(home.path(export)).unwrap();
        assert_eq!(bytes[0] > 127, original[0] > 127, "the byte order mark");
        let (sheet, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        write!(text, "-- {}\n{}", encoding.name(), sheet.replace('\r', "")).unwrap();
    }
    if home.path("graded/hand-back/feedback.zip").exists() {
        python(home, "import zipfile
it = zipfile.ZipFile('graded/hand-back/feedback.zip')
open('entries', 'wb').write(b''.join(b'-- %b\\n%b' % (name.encode(), it.read(name)) for name in it.namelist()))");
        text += home.read("entries").replace("\n\n", "\n").trim_end();
    }
    text.trim_end().to_owned() + "\n\n"
}

#[test]
#[ignore = "needs Python"]
fn each_system_gets_back_its_own_export() {
    let students = [
        ("Ann Abel", "abelann", "aabel", "45,4.5"),
        ("Zoë ONeil", "oneilzoe", "z_oneil", "35,3.25"),
        ("Wei Chen", "chenwei", "wchen1", "41,0"),
        ("Wei Chen", "chenwei", "wchen2", "10,2"),
    ];
    let exports = fs::read_dir(fixture("exports")).unwrap();
    let mut exports =
        Vec::from_iter(exports.map(|it| it.unwrap().file_name().into_string().unwrap()));
    exports.sort();
    let mut outcomes = String::new();
    for export in &exports {
        let mut gradebook = String::from("student,total,style\n");
        for (number, (name, short_name, user, points)) in (1..).zip(students) {
            let name = match export.split(['-', '.']).nth(1).unwrap() {
                "canvas" => format!("{short_name}_100{number}_5000{number}_proj07"),
                "moodle" => format!("{name}_30{number}_assignsubmission_file"),
                "d2l" => format!(
                    "7{number}-9 - {} - 9 May 2023 905PM",
                    name.replace("ON", "O'N")
                ),
                _ => format!("P_7_{user}_attempt_2023-10-09-18-42-07_proj07"),
            };
            writeln!(gradebook, "{name},{points}").unwrap();
        }
        let home = with_gradebook(&gradebook);
        let bytes = fs::read(fixture(&format!("exports/{export}"))).unwrap();
        home.write(export, &bytes);
        let (_, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if is_garbled {
            assert_has(&outcome(&home, export, None), "Save it as \"CSV UTF-8\"");
            home.write(export, &*encoding_rs::WINDOWS_1252.decode(&bytes).0);
        }
        outcomes += &outcome(&home, export, None);
        if export.contains("several") {
            outcomes += &outcome(&home, export, Some("project 07"));
        }
        assert_eq!(home.read("graded/gradebook.csv"), gradebook);
        assert!(is_garbled || fs::read(home.path(export)).unwrap() == bytes);
    }
    insta::assert_snapshot!(outcomes);
}

#[test]
#[ignore = "needs Python"]
fn a_team_gets_one_mark_and_a_doubtful_row_gets_none() {
    let home = with_gradebook(
        "student,total,style,penalty,name,id
Équipe 2_3_assignsubmission_file,40,5,2.5
Default group_assignsubmission_file,1,1,9
Team A_1_assignsubmission_file,40,
Team B_4_assignsubmission_file,40,five
Team C_5_assignsubmission_file,,5
Team D_6_assignsubmission_file,40,5
Team E_7_assignsubmission_file,40,5
emailed,40,5,,Ed,8
Nobody_2_assignsubmission_file,40,5
Gil,30,5
by hand,20,5,,,10
,10,5,,=Bo,2
",
    );
    let mut export = format!("{MOODLE}\n");
    for (id, name, team) in [
        (1, "Ann", "Équipe_2"),
        (2, "=Bo", "Équipe_2"),
        (3, "Cy", "Default group"),
        (4, "Al", "Team A"),
        (5, "Bea", "Team B"),
        (6, "Cal", "Team C"),
        (7, "Dee", "Team D"),
        (8, "Ed", "Team E"),
        (9, "Gil", "Idle"),
        (10, "Hal", "Idle"),
        (11, "Ida", "Idle"),
    ] {
        let is_open = if name == "Dee" { "No" } else { "Yes" };
        writeln!(export, "Participant {id},{name},{team},,50.00,{is_open},-").unwrap();
    }
    home.write("teams.csv", export);
    insta::assert_snapshot!(outcome(&home, "teams.csv", None));
}

#[test]
fn anonymous_work_is_found_by_its_id_and_text_stays_text() {
    let home = with_gradebook(
        "student,total,comment,note
Participant_17_assignsubmission_file,40,\"<b>\"\"a\\\"\" &=\n=1+1\u{1b}\",private
",
    );
    let header = "Identifier,Grade,Last modified (grade),Feedback comments";
    home.write(
        "blind.csv",
        format!("{header}\nParticipant 17,3,-,\nParticipant 18,7,-,Old\n"),
    );
    let printed = stdout(&home.command("hand-back blind.csv").assert().success());
    assert_has(&printed, "Participant 17 (3 becomes 40)");
    let comment = "&lt;b&gt;&quot;a&#92;&quot; &amp;&#61;\n&#61;1+1&#92;u{1b}";
    assert_eq!(
        home.read("graded/hand-back/blind.csv"),
        format!(
            "{header}\nParticipant 17,40,-,\"<pre>Mark: 40 (40 for the program)\n{comment}</pre>\"\n"
        )
    );
    let refusal = home
        .command("hand-back graded/hand-back/blind.csv")
        .assert()
        .code(2);
    assert_has(&stderr(&refusal), "would be replaced");

    home.write("other.csv", format!("{header}\nParticipant 27,,-,\n"));
    let refusal = home.command("hand-back other.csv").assert().code(2);
    assert_has(&stdout(&refusal), "nobody in the export has the id '17'");
    assert_has(&stdout(&refusal), "left from before: blind.csv");
    assert!(!home.path("graded/hand-back/other.csv").exists());
}

#[test]
#[ignore = "needs Python"]
fn feedback_follows_the_gradebook_as_it_stands() {
    let home = class(&[
        ("abelann_1001_50001_proj07.py", &submission(&NO_COLUMNS)),
        ("oneilzoë_1002_50002_proj07.py", "def"),
    ]);
    grade(&home, "class");
    fs::copy(fixture("exports/01-canvas.csv"), home.path("canvas.csv")).unwrap();
    let item_typed = home.read("graded/gradebook.csv").replace(",3.5,", ",6,");
    home.write("graded/gradebook.csv", &item_typed);
    let first = outcome(&home, "canvas.csv", None);
    assert_has(
        &first,
        "abelann: the items add up to 44, and the total is 41.5",
    );
    assert_has(&first, "oneilzoë_1002_50002_feedback.txt\nMark: 0");
    assert_has(
        &home.read("graded/oneilzoë_1002_50002_proj07.txt"),
        "needs a person",
    );
    assert!(!first.contains("needs a person"));

    let both_typed = item_typed.replace(",41.5,", ",44,");
    home.write("graded/gradebook.csv", &both_typed);
    let second = outcome(&home, "canvas.csv", None);
    assert_has(
        &second,
        "Mark: 44 (44 for the program)\n\
        The grader changed check_disc_straight from 3.5 to 6 and total from 41.5 to 44.\npass  initialize",
    );
    assert_has(&second, "3.5 of 7, changed to 6\n");
    assert_has(
        &home.read("graded/abelann_1001_50001_proj07.txt"),
        "Total: 41.5",
    );
    assert!(!second.contains("Total"));

    home.write("abelann_LATE_1001_60001_proj07.py", "def");
    grade(&home, "abelann_LATE_1001_60001_proj07.py --update");
    assert_has(
        &outcome(&home, "canvas.csv", None),
        "abelann_1001_60001_feedback.txt\nMark: 0",
    );
    home.write("graded/gradebook.csv", &both_typed);
    assert_has(
        &outcome(&home, "canvas.csv", None),
        "abelann: its feedback is from a later run",
    );
}

#[test]
fn a_name_alone_must_fit_exactly_one_student() {
    let home = with_gradebook(
        "student,total,name,id
1-9 - Kim Lee - 9 May 2023 905PM,1
2-9 - Ann Abel - 9 May 2023 905PM,2
submission_1,3,Cy Cruz,555
submission_2,4,Di Dahl,0104
submission_3,5,Ed Engel,
fox_flo_proj07,6
ggray,7
P7_hal_attempt_2023-10-09-18-42-07_proj07,8,Tom Smith
3-9 - Ida Ito - 9 May 2023 905PM,9,Jo Jung,4
4-9 - Jo Jung - 9 May 2023 905PM,10,Ida Ito,3
",
    );
    let mut export =
        String::from("Username,First Name,Last Name,Student ID,P7 [Total Pts: 50 Score] |1\n");
    let names =
        "Lee,Kim Anna,Bel Cy,Cruz Di,Dahl Ed,Engel Flo,Fox Gil,Gray Hal,Hill Ida,Ito Jo,Jung";
    let users = "lk ab cc dd ee ff ggray hal 3 4";
    for (id, (name, user)) in (101..).zip(names.split(' ').zip(users.split(' '))) {
        writeln!(export, "{user},{name},{id},").unwrap();
    }
    home.write("grades.csv", export);
    insta::assert_snapshot!(outcome(&home, "grades.csv", None));
}
