//! The dialogue of `connect4 play`.

use crate::common::{
    self, ANN_AND_BOB, DRAWN_GAME, Home, LAST_DISC_WIN, assert_has, board_rows, moves, script,
    stdout,
};

fn play(flags: &str, input: impl Into<Vec<u8>>) -> String {
    Home::new().play(flags, input)
}

#[test]
fn two_people_play_with_every_kind_of_wrong_answer() {
    let long = "x".repeat(41);
    let setup = format!(
        "old\n\n3\n2\nA\x07\n{long}\nZoë \"Z\" O'Neil\nzoë \"z\" o'neil\n李明\nbig\n0x7\n2x100\n2 X 4\n"
    );
    let games = script("undo help 1 1 1 5 two undo 1 2 2 3 3 hint 4 maybe  YES 1,1 1 N");
    insta::assert_snapshot!(play("", setup + &games));
}

#[test]
fn one_person_plays_the_computer() {
    insta::assert_snapshot!(play(
        "",
        script("new 1 computer Ann best  4x5 3 hint undo undo 1 quit")
    ));
}

#[test]
fn a_name_needs_a_character_that_can_be_seen() {
    let invisible = "\u{200b}\n\u{3164} \u{2800}\n\u{fe0f}\u{ad}\n";
    let output = play("--size 1x1", format!("2\n{invisible}a\u{200d}b\nBob\n"));
    assert_eq!(output.matches("can be seen").count(), 3);
    assert_has(&output, "Welcome, a\u{200d}b and Bob!");
}

#[test]
fn the_handouts_moves_give_its_eight_boards() {
    let output = play(ANN_AND_BOB, moves("44435331"));
    let rows = board_rows(&output);
    assert_eq!(rows.len(), 8 * 6);
    assert_eq!(rows[..6].join("/"), "OOOOOOO/".repeat(5) + "OOObOOO");
    let last = "OOOOOOO/OOOOOOO/OOOOOOO/OObbOOO/OOrrOOO/rOrbbOO";
    assert_eq!(rows[42..].join("/"), last);
    let unechoed = play(&format!("{ANN_AND_BOB} --no-echo"), moves("44435331"));
    assert_eq!(board_rows(&unechoed), rows);
}

#[test]
fn the_score_adds_up_over_games_and_a_size_flag_is_never_asked() {
    let games = ["1212121", LAST_DISC_WIN, DRAWN_GAME, "1122334"]
        .map(moves)
        .join("y\n");
    let output = play(ANN_AND_BOB, games + "no\n");
    assert_eq!(output.matches("\nAnn wins!\n").count(), 2);
    assert_eq!(output.matches("\nBob wins!\n").count(), 1);
    assert!(
        output.ends_with("\nFinal score: Ann 2, Bob 1, draws 1\nThanks for playing. Goodbye!\n")
    );
    assert!(!output.contains("Board size"));
}

#[test]
fn the_final_score_is_printed_however_the_players_leave() {
    for leaving in [
        "",
        "n\n",
        "y\n",
        "y\nquit\n",
        "y\n\nEXIT\n",
        "y\n\n",
        "s\n",
        "s\ngame\n",
    ] {
        let output = play(
            "--name Ann --name Bob",
            format!("\n{}{leaving}", moves("1212121")),
        );
        assert_has(&output, "\nFinal score: Ann 1, Bob 0, draws 0\n");
    }
    let too_long = Home::new()
        .command(&format!("play {ANN_AND_BOB}"))
        .write_stdin("4".repeat(70_000))
        .assert()
        .code(1);
    assert_has(&stdout(&too_long), "Final score: Ann 0, Bob 0, draws 0\n");
}

#[test]
fn sizes_are_read_in_each_spelling_and_enter_keeps_the_last() {
    for size in ["1x2", "1 X 2", "1,2", "1, 2", "1 2", "1×2"] {
        let output = play("--name Ann --name Bob", format!("{size}\n1\n2\ny\n\n2\n"));
        assert_eq!(board_rows(&output), ["bO", "br", "Ob"], "{size}");
        assert_has(&output, "it's a draw");
    }
}

#[test]
fn every_level_plays_on_every_shape_of_board() {
    for level in ["easy", "casual", "medium", "hard", "perfect"] {
        for size in ["1x1", "1x99", "99x1", "3x3", "99x99"] {
            let output = play(
                &format!("--name Ann --computer {level} --computer-first --size {size}"),
                "",
            );
            assert_has(&output, "Computer is black (b) and Ann is red (r)");
            assert_has(&output, "Computer plays column ");
            assert_eq!(
                output.contains("perfect plays as hard"),
                level == "perfect" && size.contains("99")
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn perfect_is_exact_where_it_can_be_and_says_when_it_guesses() {
    let opening = |size| {
        play(
            &format!("--name Ann --computer perfect --computer-first --size {size}"),
            "",
        )
    };
    assert!(opening("4x5").contains("plays column 3.\n\n") && !opening("5x5").contains("guess"));
    assert_has(&opening("7x8"), ".\nThat is a guess");
}

#[test]
fn games_vary_with_the_seed_and_repeat_with_it() {
    for level in ["easy", "casual", "medium", "hard"] {
        let game = |seed: &str| {
            play(
                &format!("--name Ann --computer {level} --size 6x7 {seed}"),
                moves("43"),
            )
        };
        let first = game("");
        assert_eq!(game("--seed 0"), first);
        assert!(
            (1..8).any(|seed| game(&format!("--seed {seed}")) != first),
            "{level}"
        );
    }
}

#[test]
fn undo_cannot_take_back_the_computers_opening() {
    let output = play(
        "--name Ann --computer perfect --computer-first --size 6x7",
        script("undo 1 undo"),
    );
    assert_has(&output, "Computer plays column 4.");
    assert_has(&output, "undo\nThere is nothing to undo.\n");
    let rows = board_rows(&output);
    assert_eq!(rows[rows.len() - 6..], rows[..6]);
}

#[test]
fn hints_give_a_column_and_a_reason() {
    for (size, game, hint) in [
        (
            "6x7",
            "",
            "Try column 4: the centre column lies in the most fours; with perfect play it wins in 21 moves.",
        ),
        ("6x7", "3", "with perfect play it draws."),
        (
            "6x7",
            "4",
            "it loses in 20 moves, and no column does better.",
        ),
        (
            "6x7",
            "12121",
            "Try column 1: it blocks four in a row vertically; with perfect play it ",
        ),
        ("6x7", "121212", "Try column 1: it wins the game now."),
        (
            "6x7",
            "445",
            "it stops an open three (your opponent would play column 3)",
        ),
        (
            "6x8",
            "44553",
            "it loses in 1 move, to four in a row in column 2",
        ),
        (
            "6x10",
            "12121",
            "Try column 1: it blocks four in a row vertically; I cannot tell",
        ),
        (
            "6x10",
            "4455",
            "it threatens to win in column 2 or 6; with perfect play it wins within 2 moves, by an open three.",
        ),
        ("3x3", "", ": with perfect play it draws"),
        (
            "9x9",
            "",
            ": I cannot tell who wins from here, so it is only a guess.",
        ),
    ] {
        let flags = format!("--name Ann --name Bob --size {size}");
        assert_has(&play(&flags, moves(game) + "h\n"), hint);
    }
}

#[test]
fn retry_judges_each_column_and_changes_nothing() {
    let game = |after_it| {
        let home = Home::new();
        let flags = "--name Ann --computer medium --computer-first --moves 445";
        let output = home.play(flags, script(&format!("5 1 {after_it}s save")));
        (
            output,
            [home.read("save"), home.read("connect4-games/game-0001.txt")],
        )
    };
    let (output, files) = game("retry 9 x 5 hint 2 hint 3 retry  retry quit ");
    assert_eq!(files, game("").1);
    insta::assert_snapshot!(output[output.find("Computer wins").unwrap()..]);
}

#[test]
fn retry_goes_through_both_peoples_mistakes_and_knows_when_there_are_none() {
    let output = play(ANN_AND_BOB, moves("12121231") + &script("3 2 retry 2 1   "));
    assert_has(&output, "at move 7. It is Ann's");
    assert_has(&output, "at move 6. It is Bob's");
    assert_has(&output, "Column 1 is right: it wins the game now.");
    let output = play("--name Ann --name Bob --size 1x1", script("1 retry"));
    assert_has(&output, "There is nothing to retry");
}

#[test]
fn a_winner_is_not_told_of_a_loss() {
    let output = play(
        "--name Ann --computer easy --size 6x7",
        script("4 5 5 3 6 review"),
    );
    insta::assert_snapshot!(output[output.find("Review of").unwrap()..]);
}

#[test]
fn a_review_in_the_middle_of_a_game_gives_each_columns_verdict() {
    for (size, verdict) in [
        (
            "6x7",
            "  Column 6 wins in 19 moves\n  Column 7 loses in 2 moves, to an open three\n",
        ),
        (
            "9x12",
            "5 and 7 to 12 loses within 2 moves, to an open three\n  Each of columns 3 and 6 is safe for the moment, and more would be a guess\n",
        ),
    ] {
        let output = play(
            &format!("--name Ann --name Bob --size {size} --moves 445"),
            script("review 3"),
        );
        assert_has(&output, verdict);
        assert!(board_rows(&output).last().unwrap().starts_with("OOrbb"));
    }
}

#[test]
fn swap_gives_the_start_away_and_level_changes_the_computer() {
    let answers = "computer\nAnn\neasy\n1\nswap\nswap\nSWAP\nlevel\nlevel best\nlevel Hard\ny\ny\n";
    insta::assert_snapshot!(play("--size 1x1", answers));
    assert_has(
        &play("--name A --name B --size 1x1", "1\nlevel hard\n"),
        "only the computer has a level",
    );
}

#[test]
fn undo_after_a_game_takes_back_its_score() {
    for (flags, answers, took) in [
        ("--name Bob --moves 121212", "1 u", "1 move"),
        ("--computer easy --moves 121212", "1 undo", "1 move"),
        ("--computer casual --moves 121272", "7 undo", "2 moves"),
        ("--name Bob --size 1x1", "1 UNDO", "1 move"),
    ] {
        let output = play(&format!("--name Ann {flags}"), script(answers));
        assert_has(&output, &format!("Took back {took}.\nScore: Ann 0, "));
        assert_has(&output, " 0, draws 0\nThanks");
    }
    let output = play(
        "--name Ann --computer easy --computer-first --size 1x1",
        "u\n",
    );
    assert_has(&output, "nothing to undo.\nPlay again?");
    assert_has(&output, "Final score: Computer 0, Ann 0, draws 1");
}

#[test]
fn quit_leaves_from_every_question_but_a_name() {
    for before in [
        "",
        "c",
        "n",
        "n 1 Ann",
        "n 2 A B",
        "n 2 A B 1x1",
        "n 2 A B 1x1 s",
        "n 2 A B 1x1 1",
    ] {
        for word in ["quit", "EXIT"] {
            let home = Home::new();
            let output = home.play("", script(format!("{before} {word} more").trim()));
            assert!(
                !output.contains("more") && !home.path(word).exists(),
                "{output}"
            );
        }
    }
    assert_has(
        &play("--size 1x1", script("2 quit exit")),
        "Welcome, quit and exit!",
    );
    assert_has(&play("--size 1x1", script("2 q Q u")), "Welcome, q and u!");
}

#[test]
fn moves_give_the_first_games_position() {
    let straight = play(ANN_AND_BOB, moves("44531"));
    for written in ["4453", "4,4,5,3"] {
        let output = play(&format!("--name Ann --name Bob --moves {written}"), "1\n");
        assert_eq!(board_rows(&output), board_rows(&straight)[18..]);
    }
    assert_has(
        &play("--name A --name B --size 2x12 --moves 10,11,12,1", ""),
        "rOOOOOOOObrb",
    );
    let output = play(
        "--name Ann --name Bob --size 1x2 --moves 2",
        script("1 y 1"),
    );
    assert_eq!(board_rows(&output), ["Ob", "rb", "bO"]);
    for (flags, cause) in [
        ("448", "move 3 is in column 8"),
        ("4x", "move 2 is 'x'"),
        ("1212121", "the last move ends the game"),
        ("12 --size 6x12", "one move or two"),
        ("4 --load x", "cannot be used with"),
    ] {
        Home::new().fails(&format!("play --moves {flags}"), 2, cause);
    }
}

#[test]
fn answers_are_read_in_every_encoding() {
    let input = script("new 2 Zoë 李明 2x2 1 quit");
    for (encoding, bytes) in common::encodings(&input) {
        assert_eq!(play("", bytes), play("", input.as_str()), "{encoding}");
    }
}
