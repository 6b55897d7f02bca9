//! `connect4 solve`.

use crate::common::{self, DRAWN_GAME, Driver, Home, assert_has, connect4, stderr, stdout};

#[test]
fn solve_scores_each_line_in_every_encoding() {
    for (_, bytes) in common::encodings("- the empty board\n\n  1\t2\n121212\n44556\n") {
        connect4()
            .arg("solve")
            .write_stdin(bytes)
            .assert()
            .success()
            .stdout("- 1\n1 2\n121212 18\n44556 -18\n");
    }
}

#[test]
fn solve_names_each_bad_line_and_goes_on() {
    let input = format!("48\n\n4x\x1b\n1111111\n1212121\n12121212\n{DRAWN_GAME}\n\x1b\n4\n");
    let run = connect4()
        .arg("solve")
        .write_stdin(input)
        .assert()
        .code(1)
        .stdout("4 -1\n");
    insta::assert_snapshot!(stderr(&run), @r"
    connect4: line 1: move 2 is in column 8: there is no such column
    connect4: line 3: move 2 is 'x', not a digit
    connect4: line 4: move 7 is in column 1: the column is full
    connect4: line 5: the game is over: move 7 won it
    connect4: line 6: move 8 comes after the end of the game
    connect4: line 7: the game is over: the board is full
    connect4: line 8: move 1 is '\u{1b}', not a digit (moves are as in 4453 or [4, 4, 5, 3], and a board's rows are joined by '/')
    ");
}

/// What `solve` prints for good input.
fn solved(flags: &[&str], input: &str) -> String {
    let mut command = connect4();
    command.arg("solve").args(flags).write_stdin(input);
    stdout(&command.assert().success().stderr(""))
}

#[test]
fn columns_and_weak_work_apart_and_together() {
    let input = "-\n444444\n121212\n4444441266226622\n";
    let outputs = [&["--columns"][..], &["--weak"], &["--weak", "--columns"]];
    insta::assert_snapshot!(outputs.map(|flags| solved(flags, input)).join("\n"), @r"
    - -2 -1 0 1 0 -1 -2
    444444 -1 0 1 - 1 0 -1
    121212 18 -3 -18 -18 -18 -18 -18
    4444441266226622 -6 -6 -3 - 12 -6 -3

    - 1
    444444 1
    121212 1
    4444441266226622 1

    - -1 -1 0 1 0 -1 -1
    444444 -1 0 1 - 1 0 -1
    121212 1 -1 -1 -1 -1 -1 -1
    4444441266226622 -1 -1 -1 - 1 -1 -1
    ");
}

#[test]
fn a_board_scores_as_its_moves_do_whichever_color_began() {
    for (board, score) in [
        ("......./......./......./......./...w.../..wbb..", -2),
        ("OOOOOOO/OOOOOOO/OOOOOOO/OOOOOOO/OOOrOOO/OOrbbOO", -2),
        ("ooooooo/ooooooo/ooooooo/ooooooo/oooRooo/ooWBBoo", -2),
        ("......./......./......./......./......./...b...", -1),
        ("......./......./......./......./......./...w...", -1),
        // No game gets to these, so they are not in the book: black began, yet lies on top.
        ("......./......./......./......./.bbb.../.www...", -18),
        ("......./......./......./bw....b/bb...bb/ww...ww", 15),
    ] {
        assert_eq!(
            solved(&[], &format!("{board} 7")),
            format!("{board} {score}\n")
        );
    }
}

#[test]
fn lists_of_moves_and_tables_of_scores_are_told_apart() {
    let input = "# moves, score\n4 4 5 3\n4\t4\t5\t3\n4,4,5,3,,\n4; 4; 5; 3\n,,\n\
                 4453 -2\n4453,-2\n\"4,4,5,3\";\"-2\"\n  # more\n4 9\n4,-1\n4 -1 2000 0.5\n";
    assert_eq!(
        solved(&[], input),
        "4453 -2\n".repeat(7) + &"4 -1\n".repeat(3)
    );
}

#[test]
fn a_field_that_could_be_more_moves_is_a_bad_line_unless_it_is_the_score() {
    for flags in ["", "--weak", "--columns"] {
        let mut solve = connect4();
        solve.arg("solve").args(flags.split_whitespace());
        let bad = "4 4/44 53/4,4/4\t453/4 453;-2/44 53 0/44 3/44 11/- 4453/[4, 4] [5, 3]/\
                   1,\"4,4,5\"/x?pos=4,4,5,3/4 4 1,3/4,4,5\t1/";
        let input = bad.replace('/', "\n") + "1 2\n111111 1\n";
        let run = solve.write_stdin(input).assert().code(1);
        let answered = stdout(&run);
        assert!(answered.starts_with("1 ") && answered.contains("\n111111 "));
        assert_eq!(
            (answered.lines().count(), stderr(&run).lines().count()),
            (2, 14)
        );
        let both = "line 2: it could be the moves 4453, or the position 44 and a field";
        assert_has(&stderr(&run), both);
    }
}

#[test]
fn other_sizes_have_their_own_scores_and_limits() {
    assert_eq!(
        solved(&["--size=4x5", "--columns"], "-\n...../...../...../..x..\n"),
        "- -1 0 0 0 -1\n...../...../...../..x.. 0 0 0 0 0\n"
    );
    assert_eq!(solved(&["--size=6x9"], "989898\n"), "989898 24\n");
    for size in ["8x8", "1x10", "64x1"] {
        for command in ["solve", "analyze 1"] {
            Home::new().fails(
                &format!("{command} --size {size}"),
                2,
                "1 to 9 columns, where (rows + 1) x columns is at most 64",
            );
        }
    }
}

#[test]
fn json_replies_to_every_line() {
    let won = "......./......./x....../xo...../xo...../xo.....";
    let input = format!(
        "4453\n\n4 1\n444444\n1212121\n71212121\n{DRAWN_GAME}\n{won}\n48\n# \"\x1b\n4453 -2\n"
    );
    let run = connect4()
        .args(["solve", "--json", "--columns"])
        .write_stdin(input)
        .assert();
    insta::assert_snapshot!(stdout(&run.code(1).stderr("")), @r##"
    {"position":"4453","score":-2,"best":3,"columns":[-5,-5,-2,-3,-4,-2,-2]}
    {"position":"","error":"the line is blank: the empty board is -"}
    {"position":"41","score":4,"best":4,"columns":[0,-2,2,4,3,3,2]}
    {"position":"444444","score":1,"best":3,"columns":[-1,0,1,null,1,0,-1]}
    {"position":"1212121","winner":"first"}
    {"position":"71212121","winner":"second"}
    {"position":"743231761644667167674247114225123355352553","winner":"draw"}
    {"position":"......./......./x....../xo...../xo...../xo.....","winner":"first"}
    {"position":"48","error":"move 2 is in column 8: there is no such column"}
    {"position":"# \"\u001b","error":"move 1 is '#', not a digit (moves are as in 4453 or [4, 4, 5, 3], and a board's rows are joined by '/')"}
    {"position":"4453 -2","error":"move 5 is '-', not a digit"}
    "##);
    Driver::start(&["solve", "--json", "--from-zero", "--weak"])
        .send("[3, 3, 4, 2]\n")
        .expect("{\"position\":\"3342\",\"score\":-1,\"best\":3}\n")
        .send("7\n")
        .expect("move 1 is in column 7: there is no such column\"}\n");
}

#[test]
fn a_best_line_ends_the_game_as_its_score_says() {
    for (position, ending) in [
        ("4453", "\"second\""),
        ("445566", "\"first\""),
        (&DRAWN_GAME[..41], "\"draw\""),
    ] {
        let output = solved(&["--line"], position);
        let [_, score, line] = output.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{output}")
        };
        let game = format!("{position}{line}");
        assert_has(&solved(&["--json"], &game), &format!("\"winner\":{ending}"));
        let score = score.parse::<i32>().unwrap().unsigned_abs() as usize;
        assert_eq!(game.len().div_ceil(2), 22 - score.max(1));
    }
    assert_has(
        &solved(&["--json", "--line", "--from-zero"], "3344"),
        "\"best\":2,\"line\":[2,5,1]}",
    );
}

#[cfg(unix)]
#[test]
fn endless_bad_input_ends_when_nobody_reads_the_errors() {
    assert_cmd::Command::new("sh")
        .args(["-c", "yes 4x | \"$0\" solve 2>&1 | head -1", common::BINARY])
        .timeout(std::time::Duration::from_secs(60))
        .assert()
        .success()
        .stdout("connect4: line 1: move 2 is 'x', not a digit\n");
}

#[test]
fn solve_names_what_is_wrong_with_a_board_or_a_list() {
    let input = "\
        ......./......./......./...b.../......./...w...
        ......./......./......./......./......./..bb...
        ......./......./......./......./www..../bbbb...
        bbwwbbw/wwbbwwb/bbwwbbw/wwbbwwb/bbwwbbw/wwbbwwb
        ......./......./......./......./...b...
        ......./......./......./......./....../...b...
        ......./......./......./......./......./...y...
        ...b...
        4 4 5 3 -2
        4 4 55 3
        4 4 x 3
        1 0 0 1
        ,1";
    let run = connect4().arg("solve").write_stdin(input).assert();
    insta::assert_snapshot!(stderr(&run.code(1).stdout("")), @"
    connect4: line 1: the disc in row 4, column 4 is floating
    connect4: line 2: the disc counts are impossible: black has 2 and the other color has 0
    connect4: line 3: the game is over: there are four in a line from row 6, column 1
    connect4: line 4: the game is over: the board is full
    connect4: line 5: a board needs 6 rows, not 5 (for another size, add --size)
    connect4: line 6: row 5 needs 7 cells, not 6
    connect4: line 7: row 6, column 4 is 'y', but a board is all . O b w r, all . x o, or all 0 1 2
    connect4: line 8: move 1 is '.', not a digit (moves are as in 4453 or [4, 4, 5, 3], and a board's rows are joined by '/')
    connect4: line 9: move 5 of the list is not a single digit
    connect4: line 10: move 3 of the list is not a single digit
    connect4: line 11: move 3 of the list is not a single digit
    connect4: line 12: move 2 is in column 0: there is no such column (if columns count from 0, add --from-zero)
    connect4: line 13: move 1 is ',', not a digit (moves are as in 4453 or [4, 4, 5, 3], and a board's rows are joined by '/')
    ");
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_limit_means_fewer_threads() {
    for kib in [60_000, 400_000] {
        let script = format!("ulimit -v {kib} && exec \"$0\" solve --threads 256");
        assert_cmd::Command::new("sh")
            .args(["-c", &script, common::BINARY])
            .write_stdin("4453\n".repeat(1000))
            .assert()
            .success()
            .stdout("4453 -2\n".repeat(1000));
    }
}

#[test]
fn solve_stops_at_an_overlong_line() {
    let run = connect4()
        .arg("solve")
        .write_stdin(format!("4\n{}\n4\n", "1".repeat(70_000)))
        .assert()
        .code(1)
        .stdout("4 -1\n");
    assert_has(
        &stderr(&run),
        "line 2: a line is longer than the limit of 64 KiB",
    );
}

#[test]
#[ignore = "slow"]
fn threads_and_the_book_change_neither_order_nor_scores() {
    let home = Home::new();
    let lines: Vec<_> = (8..42).map(|length| &DRAWN_GAME[..length]).collect();
    home.write("positions", lines.join("\n"));
    let one = home
        .command("solve positions --threads 1 --no-book --stats")
        .assert()
        .success();
    assert_has(&stderr(&one), "34 positions, ");
    home.command("solve positions --threads 5")
        .assert()
        .success()
        .stdout(stdout(&one))
        .stderr("");
}

#[test]
fn solve_names_a_file_that_it_cannot_read() {
    for (command, cause) in [
        ("solve missing", "cannot read missing"),
        ("solve 4453", "use: echo 4453 | connect4 solve"),
        ("solve .", "cannot read .: it is a folder"),
    ] {
        Home::new().fails(command, 1, cause);
    }
}

#[test]
fn solve_answers_a_line_before_the_next_one_comes() {
    Driver::start(&["solve", "--threads=2"])
        .send("4\n")
        .expect("4 -1\n")
        .send("3\n")
        .expect("3 0\n");
}
