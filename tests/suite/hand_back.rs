//! `connect4 hand-back`. The exports in the fixtures were written by a model that had not seen its code.

use std::fmt::Write;
use std::fs;

use crate::class::python;
use crate::common::{Home, assert_has, fixture, stderr, stdout};
use crate::course::Table;
use crate::gradebook::graded;

const CANVAS: &str = "Student,ID,Section,Project 07 (9)\nPoints Possible,,,50\nAnn Abel,1,A,";
const D2L: &str = "Username,Last Name,First Name,End-of-Line Indicator,\
    Project 07 Points Grade <Numeric MaxPoints:50>\n#ann,Abel,Ann,#,";
const BLACKBOARD: &str = "Last Name,First Name,Username,Quiz 1 [Total Pts: 50 Score] |1,\
    Project 07 [Total Pts: 50 Percentage] |2\nAbel,Ann,ann,,";
const MOODLE: &str = "Identifier,Full name,Maximum Grade,Last modified (grade),Status,\
    Last modified (submission),Grade\nParticipant 1,Ann Abel,50,-,Submitted for grading,-,";
const ANN: &str = "Ann Abel_1_assignsubmission_file_proj07.py";

/// The status, all that is printed, and each file of the round, with the zip's marks.
fn outcome(home: &Home, export: impl AsRef<[u8]>, flags: &[&str]) -> String {
    home.write("export.txt", export);
    let run = home.command("hand-back export.txt").args(flags).assert();
    let status = run.get_output().status.code().unwrap();
    let mut text = format!("status {status}\n{}{}", stdout(&run), stderr(&run)).replace('\\', "/");
    if status < 2 && home.path("graded/hand-back/feedback.zip").exists() {
        python(home, "import zipfile
zip = zipfile.ZipFile('graded/hand-back/feedback.zip')
open('zipped', 'wb').writelines(name.encode() + b': ' + zip.open(name).readline() for name in zip.namelist())");
        text += &format!("-- feedback.zip\n{}", home.read("zipped"));
    }
    for name in ["summary.txt", "export.csv"].iter().filter(|_| status < 2) {
        let file = fs::read_to_string(home.path("graded/hand-back").join(name));
        let _ = write!(text, "-- {name}\n{}", file.unwrap_or_default());
    }
    text
}

/// The same for a first round, with the sheet's feedback cut to the mark.
fn first_outcome(home: &Home, export: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let _ = fs::remove_dir_all(home.path("graded/hand-back"));
    let text = outcome(home, export, flags);
    let mut parts: Vec<_> = text.split("</pre>").collect();
    for part in parts.iter_mut().filter(|part| part.contains("<pre>")) {
        *part = &part[..part.find(" for style)").unwrap_or(part.len())];
    }
    parts.join("...")
}

#[test]
#[ignore = "needs Python"]
fn each_system_gets_back_what_it_takes_however_the_export_was_saved() {
    let students = [
        ("Ann Abel", "abelann", "aabel", 45, "4.5"),
        ("Zoë O'Neil", "oneilzoe", "z_oneil", 32, "3.25"),
        ("Wei Chen", "chenwei", "wchen1", 4, "0"),
        ("Wei Chen", "chenwei", "wchen2", 4, "2"),
    ];
    let exports = fs::read_dir(fixture("exports")).unwrap();
    let mut exports: Vec<_> = exports.map(|entry| entry.unwrap().path()).collect();
    exports.sort();
    let mut outcomes = String::new();
    for system in ["canvas", "moodle", "d2l", "blackboard"] {
        let (home, mut styles) = (Home::new(), Vec::new());
        for (number, (name, short_name, user, points, style)) in (1..).zip(students) {
            let stem = match system {
                "canvas" => format!("{short_name}_100{number}_5000{number}_"),
                "moodle" => format!("{name}_30{number}_assignsubmission_file_").replace('\'', ""),
                "d2l" => format!("7{number}-9 - {name} - 9 May 2023 905PM - "),
                _ => format!("P_7_{user}_attempt_2023-10-09-18-42-07_"),
            };
            home.download("class", &[(&format!("{stem}proj07.py"), points)]);
            styles.push((stem, format!("style={style}")));
        }
        home.grade("class");
        (styles.iter()).for_each(|(stem, style)| home.type_in(stem, style));
        let gradebook = home.read("graded/gradebook.csv");
        for path in &exports {
            let name = path.file_name().unwrap().to_str().unwrap();
            let mut hand_back = |flags: &[&str]| {
                let outcome = first_outcome(&home, fs::read(path).unwrap(), flags);
                let _ = writeln!(outcomes, "== {name} {}: {outcome}", flags.join(" "));
            };
            if name.contains(system) {
                hand_back(&[]);
            }
            if name.contains(system) && name.contains("several") {
                hand_back(&["--column", "project 07"]);
            }
        }
        assert_eq!(home.read("graded/gradebook.csv"), gradebook);
    }
    insta::assert_snapshot!(outcomes);
}

#[test]
#[ignore = "needs Python"]
fn a_mark_leaves_only_if_the_gradebook_and_the_export_agree() {
    let home = graded(&[(ANN, 45)]);
    let gradebook = home.read("graded/gradebook.csv");
    fs::remove_dir_all(home.path("graded/work")).unwrap();
    let out_of = |maximum| CANVAS.replace(",50", maximum);
    let named = |name| MOODLE.replace("Ann Abel", name);
    let later = "\"Friday, 1 January 2100, 5:16 AM\",";
    let other = "\nParticipant 2,Bo,50,-,Submitted for grading,-,";
    // What is typed, the export, the flags, the status, and some of the outcome.
    #[rustfmt::skip]
    let cases = [
        ("style=5", out_of(",100"), "", 2, "the marks are out of 50, and Project 07 is out of 100"),
        ("style=5", out_of(",100"), "--out-of 50", 0, "Abel,1,A,100\n"),
        ("style=5", out_of(",100"), "--out-of 100", 0, "Abel,1,A,50\n"),
        ("style=15", out_of(",100"), "--out-of 100", 0, "Abel,1,A,60\n"),
        ("style=15,penalty=10", CANVAS.into(), "", 2, "its style is 15, but the most is 5"),
        ("style=five", CANVAS.into(), "", 2, "style is five, which is no number"),
        ("style=0", out_of(",45"), "", 2, "the marks are out of 50"),
        ("", out_of(",45"), "", 0, "Abel,1,A,45\n"),
        ("", out_of(","), "", 2, "no maximum for Project 07"),
        ("penalty=50", CANVAS.into(), "", 0, "Abel,1,A,0\n"),
        ("total=50", CANVAS.into(), "", 2, "the items add up to 45, not 50"),
        ("", CANVAS.replace("07 (9)", "06 (90)"), "", 2, "If that is Project 07, name it"),
        ("", CANVAS.replace("Project 07", "P6"), "--column p6", 0, "Abel,1,A,45\n"),
        ("", CANVAS.replace("07", "07 Final Score"), "", 2, "Canvas imports nothing"),
        ("", BLACKBOARD.into(), "", 2, "--column must name one"),
        ("", BLACKBOARD.replace("Project 07", "P7"), "--column P7", 2, "takes no points"),
        ("", format!("{CANVAS}N/A"), "--replace", 2, "the export has N/A"),
        ("", format!("{D2L}Exempt"), "--replace", 2, "the export has Exempt"),
        ("", D2L.replace("Username", "Email"), "", 2, "no row has an id"),
        ("", MOODLE.replace("Submitted for grading", "No submission"), "", 2, "no submission"),
        ("", MOODLE.replace("grading,-,", &format!("grading,{later}")), "", 2, "other work of:\n  Ann"),
        ("", MOODLE.replace("grading,-,", "grading,1/2/26 9:00,"), "", 2, "not as Moodle writes it"),
        ("", CANVAS.replace("Project 07", "Midterm"), "", 2, "If that is Project 07, name it"),
        ("total==SUM(B2:I2)-3", CANVAS.into(), "", 2, "no number as its total"),
        ("", CANVAS.replace("07", "06 due Oct 7"), "", 2, "If that is Project 07, name it"),
        ("", format!("{D2L}Needs Grading (30.00)"), "", 2, "the site has Needs Grading (30.00)"),
        ("", format!("{MOODLE}{other}"), "", 0, "other work of:\n  Bo"),
        ("", CANVAS.replace(",A,", ",=x@y,"), "", 0, "Abel,1,'=x@y,45\n"),
        ("", format!("{CANVAS}{}", "\n,,,".repeat(1_100_000)), "", 0, "Abel,1,A,45\n"),
        ("name=oneilzo", named("\"O'Neil, Zoë\""), "", 0, "Zoë\",45"),
        ("name=strausshans", named("Hans Strauß"), "", 0, "Strauß,45"),
        ("name=Zoe\u{308} ONeil", named("Zoë O'Neil"), "", 0, "Neil,45"),
        ("name=李明", named("\"李, 明\""), "", 0, "明\",45"),
        ("name=Amy Lin", named("May Lin"), "", 2, "the id '1' is May Lin"),
        ("name=Иван Петров", MOODLE.into(), "", 2, "the id '1' is Ann Abel"),
        ("", named("Anna Abel"), "", 2, "the id '1' is Anna Abel"),
        ("", "PK\u{3}\u{4}".into(), "", 2, "Save it as CSV"),
        ("", "First name,Last downloaded from this course".into(), "", 2, "Download grading worksheet"),
    ];
    for (typed, export, flags, status, part) in cases {
        home.write("graded/gradebook.csv", &gradebook);
        home.type_in("Ann", typed);
        let outcome = first_outcome(&home, export, &flags.split_whitespace().collect::<Vec<_>>());
        assert_has(&outcome, part);
        assert_has(&outcome, &format!("status {status}"));
        assert_eq!(home.path("graded/hand-back").exists(), status < 2);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_later_round_sends_what_has_changed_and_replaces_only_our_own_marks() {
    let home = Home::new();
    home.download("class", &[("abelann_1_11_a.py", 32)]);
    home.write(
        "class/bo_2_12_a.py",
        "import missing_module\ndef drop_disc(): pass",
    );
    home.grade("class");
    let round = |ann, bo, flags| outcome(&home, format!("{CANVAS}{ann}\nBo,2,A,{bo}"), flags);
    let sheet = |rows| format!("Student,ID,Section,Project 07 (9)\n{rows}");
    let first = round("", "", &[]);
    assert!(first.starts_with("status 1") && first.ends_with(&sheet("Ann Abel,1,A,32\n")));
    assert_has(&first, "bo: it might not fail on another machine");

    home.type_in("bo_", "note=spoke to him");
    assert!(round("32", "", &[]).ends_with(&sheet("Bo,2,A,0\n")));
    assert_has(&round("32.00", "0", &[]), "Filled in 0 marks");
    home.type_in("bo_", "comment=See me");
    assert!(round("32", "0.0", &[]).ends_with(&sheet("Bo,2,A,0\n")));

    home.type_in("abelann", "penalty=2");
    assert_has(
        &round("40", "0", &[]),
        "our mark is 30, but the site has 40",
    );
    assert!(round("40", "0", &["--replace"]).ends_with(&sheet("Ann Abel,1,A,30\n")));
    let mut sent = Table::read(&home.path("graded/hand-back/sent.csv"));
    let marks = ["Ann", "Bo"].map(|name| sent.find(name, "mark").unwrap().clone());
    assert_eq!(marks, ["30", "0"]);
    assert_has(&round("30", "0", &[]), "The site has 2 already");
    assert_has(
        &round("40", "0", &[]),
        "our mark is 30, but the site has 40",
    );
    home.type_in("abelann", "comment=Good");
    assert_has(&round("Needs Grading", "0", &[]), "waits for a mark again");

    // With no zip, the last round's files stay as they are.
    home.type_in("abelann", "penalty=3");
    round("30", "0", &[]);
    home.type_in("abelann", "penalty=4");
    assert_has(&round("30", "0", &["--python", "missing"]), "Python");
    assert_has(&home.read("graded/hand-back/export.csv"), "A,29\n");
    assert!(home.path("graded/hand-back/feedback.zip").exists());
    home.write("graded/abelann_1_11_a.txt", "");
    assert_has(&round("30", "0", &[]), "abelann_1_11_a.txt is empty");
}

#[test]
#[ignore = "needs Python"]
fn feedback_follows_the_gradebook_as_it_stands_and_stays_text() {
    let home = graded(&[("Participant_17_assignsubmission_file/proj07.py", 32)]);
    let comment = "<b>\"a\\\" &=\n=1+1\u{1b}";
    home.type_in(
        "17",
        &format!("test1=3,total=35,note=private,comment={comment}"),
    );
    let header = "Identifier,Grade,Maximum Grade,Last modified (grade),Feedback comments";
    let export = format!("{header}\nParticipant 17,,50,-,\nParticipant 18,7,50,-,Old\n");
    let sent = outcome(&home, &export, &[]);
    assert_has(
        &sent,
        "Participant 17,35,-,\"<pre>Mark: 35 (35 for the program)\n\
        &#60;b&#62;&#34;a&#92;&#34; &#38;&#61;\n&#61;1+1&#92;u{1b}\n\
        The grader changed test1 from 0 to 3 and total from 32 to 35.\n\npass  initialize",
    );
    assert_has(&sent, "0 of 6, changed to 3\n");
    assert!(!sent.contains("Total") && !sent.contains("private") && !sent.contains("18,"));
    let with_comment = export.replace("-,\n", "-,<pre>Mark: 35</pre>Well done\n");
    assert_has(&outcome(&home, &with_comment, &[]), "somebody's comment");
    assert_has(&outcome(&home, with_comment, &["--replace"]), "status 0");
    let refusal = home.refusal("hand-back graded/hand-back/export.csv");
    assert_has(&refusal, "keep the export outside");
}

#[test]
#[ignore = "needs Python"]
fn a_team_gets_one_mark_and_a_doubtful_row_gets_none() {
    let teams = [
        "Équipe 2_3",
        "Default group",
        "Team A_1",
        "Team D_6",
        "Team E_7",
        "Old-Gil_9",
        "Nobody_2",
    ];
    let entries = teams.map(|team| format!("{team}_assignsubmission_file/proj07.py"));
    let home = graded(&entries.each_ref().map(|entry| (&**entry, 0)));
    for team in teams {
        home.type_in(
            team,
            if team == "Team A_1" {
                "note="
            } else {
                "note=,style=5"
            },
        );
    }
    home.copy_row("Équipe", "one member");
    home.type_in("one member", "name==Bo,id=2,style=1");
    let mut export = String::from("Identifier,Full name,Group,Grade can be changed,");
    export += "Maximum Grade,Last modified (grade),Grade\n";
    let members = "Ann,Équipe_2,Yes;=Bo,Équipe_2,Yes;Cy,Default group,Yes;Al,Team A,Yes;\
        Dee,Team D,No;Ed,Team E,Yes;Flo,Team E,Yes;Ida,Idle,Yes;Gil,Old,Yes";
    for (id, member) in (1..).zip(members.split(';')) {
        let _ = writeln!(export, "Participant {id},{member},50.00,-,");
    }
    insta::assert_snapshot!(outcome(&home, export, &[]));
}

#[test]
#[ignore = "needs Python"]
fn a_name_alone_must_fit_exactly_one_student() {
    let names = ["Kim Lee", "Ann Abel", "Hal Hill", "Ida Ito", "Jo Jung"];
    let entries =
        [1, 2, 3, 4, 5].map(|id| format!("{id}-9 - {} - 9 May 2023 905PM - a.py", names[id - 1]));
    let home = graded(&entries.each_ref().map(|entry| (&**entry, 0)));
    home.download(
        "late",
        &[
            ("fox_flo_proj07.py", 0),
            ("ggray.py", 0),
            ("Gil Gray.py", 0),
        ],
    );
    home.grade("late --update");
    for student in names.into_iter().chain(["fox", "ggray", "Gil"]) {
        home.type_in(student, "note=");
    }
    home.type_in("Hal", "name=Tom Smith,id=hal");
    home.type_in("4-9", "name=Jo Jung,id=5");
    let mut export = String::from("First Name,Last Name,Username,P7 [Total Pts: 50 Score] |1\n");
    let students = "Lee,Kim,lk Anna,Bel,ab Flo,Fox,ff Gil,Gray,ggray Hal,Hill,hal Jo,Jung,5";
    export += &students.replace(' ', ",\n");
    insta::assert_snapshot!(outcome(&home, export, &[]));
}
