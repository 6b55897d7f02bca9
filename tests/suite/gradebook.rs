//! `connect4 grade --update`: late work goes into a gradebook that people have typed in.

use std::fs;

use crate::class::{NO_COLUMNS, grade, rows, zip};
use crate::common::{assert_has, fixture, stderr};
use crate::grade::{class, submission};

/// A record holds the checksum of the feedback, which names the version of Python.
pub fn without_records(gradebook: &str) -> String {
    let cells = gradebook.split_inclusive([',', ';', '\n']);
    let cells = cells.map(|it| {
        if it.starts_with("v3|") {
            &it[it.len() - 1..]
        } else {
            it
        }
    });
    cells.collect()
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
    let written = home.read("graded/gradebook.csv");
    let [ann, bo, cy] = [1, 2, 3].map(|row| {
        written
            .lines()
            .nth(row)
            .unwrap()
            .rsplit(',')
            .next()
            .unwrap()
    });
    let saved = format!(
        "Project 7\r\n\
        Section;Student;initialize;drop_disc;check_disc_straight;check_disc_diagonal;is_game_over;test1;test2;game_logic;total;style;note;name;id;submitted;causes;connect4_record\r\n\
        2;cy_03_13_proj07;4;9;7;7;5;6;7;0;45;5;;cy;3;;;{cy}\r\n\
        1;bo_02_12_proj07;4;9;3,5;7;5;6;7;0;=SUM(C4:J4);4,5;;Bo Baker;2;;[missing-direction];{bo}\r\n\
        1;ann_01_11_proj07;2;0;0;0;0;0;0;0;;3;\"{note}; wrote to her\";ann;1;ill;[syntax-error];{ann};see me\r\n"
    );
    home.write("graded/gradebook.csv", &saved);
    home.write("graded/ann_01_11_proj07.txt", "See me.");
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
    insta::assert_snapshot!(without_records(&updated));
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

    // As from a spreadsheet that stayed open during the update.
    home.write("graded/gradebook.csv", &saved);
    grade(&home, "late --update");
    assert_has(
        &home.read("graded/gradebook.csv"),
        "ann_LATE_01_21_proj07;4;9;3,5;7;5;6;7;0;41,5;3;",
    );

    home.write("di.py", "def");
    let summary = grade(&home, "di.py --update --weight game_logic=5");
    assert_has(
        &summary,
        "graded with no flags or with --weight game_logic=5.",
    );
    assert_has(&summary, "the name of di_LATE_04_24_proj07\n");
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
            "0 rows and added 1",
        ),
        (
            vec![d2l("Ann Abel", 17)],
            d2l("Ann Abel", 19),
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
        let before = rows(&home);
        fs::create_dir_all(home.path("late/late")).unwrap();
        home.write(&format!("late/late/{late}"), "def");
        zip(&home, "late");
        assert_has(
            &grade(&home, "late.zip --update"),
            &format!("Updated {changes}."),
        );
        let (kept, entered): (Vec<_>, Vec<_>) = rows(&home)
            .into_iter()
            .partition(|row| before.contains(row));
        assert_eq!(entered.len(), 1);
        assert!(entered[0].starts_with(late.trim_end_matches(".py")));
        // Only a row of the same student is gone.
        let id = |row: &String| row.split('|').nth(4).unwrap().to_owned();
        assert!(
            before
                .iter()
                .all(|row| kept.contains(row) || id(row) == id(&entered[0]))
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
            "bakerbo_LATE_1002_6_proj07|45|the total was 43|bakerbo|1002|late",
        ),
        (1, "empty/proj07.py", "empty|45||||"),
        (1, "=1+1.py", "'=1+1|45|the total was 39|||"),
        (
            2,
            "bakerbo_LATE_1002_60000_proj07.py",
            "bakerbo_LATE_1002_60000_proj07|45|the total was 41.5|bakerbo|1002|late",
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

#[test]
#[ignore = "needs Python"]
fn typed_cells_of_every_release_stay_or_move_into_the_note() {
    let right = &submission(&[]);
    let mut updated = String::new();
    for files in [
        &["1-typed"][..],
        &["2-typed"],
        &["2-typed", "2-typed-hidden-copy"],
        &["3"],
    ] {
        let home = class(&[
            ("bakerbo_LATE_1002_60002_proj07.py", right),
            ("cruzcy_LATE_1003_60003_proj07.py", "def"),
        ]);
        fs::create_dir(home.path("graded")).unwrap();
        for (version, name) in files.iter().zip(["gradebook", ".gradebook-as-written"]) {
            let old = fixture(&format!("gradebooks/version-{version}.csv"));
            fs::copy(old, home.path(&format!("graded/{name}.csv"))).unwrap();
        }
        let summary = grade(&home, "class --update");
        let gradebook = without_records(&home.read("graded/gradebook.csv"));
        let warnings = summary.lines().filter(|it| it.contains("raded with"));
        updated += &format!("{files:?} {:?}\n", Vec::from_iter(warnings));
        for row in gradebook.lines().skip(1) {
            // The note on a syntax error names the version of Python.
            let parts = row.split_once("it does not").zip(row.split_once(", line"));
            let row = parts.map_or(row.into(), |(start, end)| {
                format!("{}...{}", start.0, end.1)
            });
            updated += &format!("{row}\n");
        }
        assert!(!home.path("graded/.gradebook-as-written.csv").exists());
    }
    insta::assert_snapshot!(updated);
}

#[test]
#[ignore = "needs Python"]
fn a_warning_stays_until_a_person_clears_it() {
    let home = class(&[
        ("Ann_1_assignsubmission_file/proj07.py", &submission(&[])),
        ("Bo_2_assignsubmission_file/proj07.py", "def"),
    ]);
    grade(&home, "class");
    home.write("class/Ann_1_assignsubmission_file/proj07.py", "def");
    for _ in 0..2 {
        assert_has(
            &grade(&home, "class --update"),
            "; an earlier attempt got 45\n",
        );
    }
    let typed = home
        .read("graded/gradebook.csv")
        .replace("; an earlier attempt got 45", "");
    home.write(
        "graded/gradebook.csv",
        typed.replacen("_file,0,", "_file,3,", 1),
    );
    let summary = grade(&home, "class --update");
    assert_has(
        &summary,
        "line 1; the items add up to 3, and the total is 0\n",
    );

    fs::create_dir_all(home.path("teams/Team A_1_assignsubmission_file")).unwrap();
    let summary = grade(&home, "teams --update");
    assert_has(&summary, "Updated 0 rows and added 1.");
    assert_has(&summary, "the id of Ann_1_assignsubmission_file");

    for emailed in ["def", "def f"] {
        home.write("proj07.py", emailed);
        let summary = grade(&home, "proj07.py --update");
        assert_has(&summary, "Updated 0 rows and added 1.");
        assert_has(&summary, "its student may have another row");
    }

    let sorted = typed.replacen("\nAnn_1", "\nBo_2", 1);
    home.write("graded/gradebook.csv", sorted);
    let refusal = home.command("grade class --update").assert().code(2);
    assert_has(&stderr(&refusal), "as if only some columns were sorted");
}

#[test]
#[ignore = "needs Python"]
fn a_row_that_is_copied_or_put_back_gets_no_mark_in_silence() {
    let home = class(&[
        ("obrien_1_11_proj07.py", "def"),
        ("bo_2_12_proj07.py", "def"),
    ]);
    grade(&home, "class --weight test1=8");
    let first = home
        .read("graded/gradebook.csv")
        .replace(",obrien,1,", ",o'brien,1,")
        .replace("drop_disc", "Drop Disc");
    let bo = first.lines().nth(1).unwrap();
    let copied = first.replace(bo, &format!("{}\n{bo}", bo.replace(",bo,2,", ",pat,9,")));
    home.write("graded/gradebook.csv", &copied);
    home.write("bo_LATE_2_22_proj07.py", submission(&[]));
    let summary = grade(&home, "bo_LATE_2_22_proj07.py --update");
    assert_has(&summary, "Changed: bo_LATE_2_22_proj07 (0 to 47).");
    assert_has(&summary, "it is a copy of the row of bo_2_12_proj07");
    assert_eq!(rows(&home)[1], "bo_LATE_2_22_proj07|47||bo|2|late");

    home.write("graded/gradebook.csv", &first);
    let summary = grade(&home, "class/obrien_1_11_proj07.py --update");
    assert_has(&summary, "its feedback is from a later run than this row");
    assert_eq!(home.read("graded/gradebook.csv"), first);
}
