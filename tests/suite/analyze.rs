//! `connect4 analyze`.

use std::fs;

use crate::common::{self, ANN_AND_BOB, Home, assert_has, fixture, moves, script, stderr, stdout};

const BOARD: &str = "......./......./......./......./...w.../..wbb..";
const NO_SAFE_COLUMN: &str = "4544343154453351575777337711112222";

#[track_caller]
fn analyze(home: &Home, game: &str) -> String {
    let run = home.command("analyze").arg(game).assert();
    stdout(&run.success().stderr(""))
}

fn analyze_text(text: impl AsRef<[u8]>) -> String {
    let home = Home::new();
    home.write("file", text);
    analyze(&home, "file")
}

fn transcript(flags: &str, answers: String) -> String {
    stdout(&Home::new().command(flags).write_stdin(answers).assert())
}

fn verdicts(report: &str) -> Vec<&str> {
    report
        .lines()
        .filter(|line| line.starts_with("  Column"))
        .collect()
}

#[test]
fn analyze_gives_verdicts_and_a_review() {
    let games = [
        "-",
        "4444443",
        "1212123",
        "44556",
        "4141414",
        "4455362",
        NO_SAFE_COLUMN,
        "54374455134523455334771177322722216666",
        "253677355614442143372266312243555",
        "326453444546462535",
        "1",
        "245765754644",
        "47434456535567637",
        "144133335753554455277411776731466",
        BOARD,
    ];
    let reports = games.map(|game| analyze(&Home::new(), game));
    insta::assert_snapshot!(reports.join("========"));
}

#[test]
fn the_story_names_a_win_that_the_loser_had() {
    assert_has(
        &analyze(&Home::new(), "12121232"),
        "ended: black missed a win in column 1, and red did not.",
    );
}

#[test]
#[ignore = "slow"]
fn saves_and_histories_are_read_with_their_names_in_every_encoding() {
    let home = Home::new();
    home.play(ANN_AND_BOB, moves("4471") + &script("undo undo 5 3 s save"));
    let expected = analyze(&home, "4453")
        .replace("black", "Ann")
        .replace("red ", "Bob ")
        .replace("red's", "Bob's");
    for file in ["save", "connect4-games/game-0001.txt"] {
        for (encoding, bytes) in common::encodings(&home.read(file)) {
            assert_eq!(analyze_text(bytes), expected, "{file} in {encoding}");
        }
    }
}

#[test]
fn the_review_is_the_same_in_play_and_covers_only_the_person() {
    let home = Home::new();
    let output = home.play(
        "--name Ann --computer medium --moves 121272",
        script("7 review"),
    );
    let report = analyze(&home, "connect4-games/game-0001.txt");
    let review = &report[report.find("Review of").unwrap()..report.find("Add --step").unwrap()];
    assert_has(&output, review);
    assert_has(
        review,
        "Move 7: Ann (b) played column 7 and did not block column 2",
    );
    assert_has(review, "for Ann: ");
}

#[test]
fn an_unsolved_board_gets_the_mistakes_that_forced_moves_show() {
    let home = Home::new();
    home.play("--name Ann --name Bob --size 4x12", moves("44559913336"));
    insta::assert_snapshot!(analyze(&home, "connect4-games/game-0001.txt"));
}

#[test]
fn another_size_gets_exact_verdicts_unless_the_file_has_its_own() {
    let home = Home::new();
    let report = home.output("analyze --size 4x5 1", 0);
    assert_has(&report, "With perfect play on both sides:");
    assert_has(&report, "Review of 1 move: 1 mistake.");
    home.play(ANN_AND_BOB, script("s save"));
    home.fails("analyze --size 4x5 save", 1, "its game is 6x7");
}

#[test]
#[ignore = "slow"]
fn a_long_review_is_cut_short() {
    let home = Home::new();
    let dawdling = [10..=99, 10..=99, 10..=29]
        .into_iter()
        .flatten()
        .map(|column| format!("{column}\n"));
    let answers = moves("1122339") + &String::from_iter(dawdling);
    home.play("--name Ann --name Bob --size 3x99", answers);
    let report = analyze(&home, "connect4-games/game-0001.txt");
    assert_has(
        &report,
        "Review of the last 200 of 207 moves: 200 mistakes.",
    );
}

#[test]
fn a_transcripts_last_game_is_reviewed_in_black_and_white() {
    let answers = format!(
        "black\n{}yes\nwhite\n{}yes\nblack\nexit\n",
        moves("1212121"),
        moves("4141414")
    );
    let report = analyze_text(transcript("--echo", answers.clone()));
    assert_has(&report, "bOOwOOO\n\nThe game is over: white has won.");
    assert_has(
        &report,
        "Move 6: black (b) played column 1 and did not block column 4",
    );
    for (encoding, bytes) in common::encodings(&transcript("--no-echo", answers)) {
        assert_eq!(analyze_text(bytes), report, "{encoding}");
    }
    let course = analyze_text(fs::read(fixture("cse231/test2.out")).unwrap());
    assert_has(&course, "white has won.\n\nReview of 11 moves");
}

#[test]
#[ignore = "slow"]
fn a_transcript_that_ends_in_pass_is_a_resignation() {
    for flags in ["--echo", "--no-echo"] {
        let report = |answers| analyze_text(transcript(flags, script(answers)));
        for answers in ["white 4 4 5 5 pass no", "white 4 4 5 5 pass yes black pass"] {
            assert_has(&report(answers), "over: white resigned, so black has won.");
            assert_has(
                &report(answers),
                "white resigned, but had column 3: it threatens",
            );
        }
        assert_has(&report("black pass"), "black resigned");
        assert!(!report("white 4 pass yes black 4 exit").contains("resigned"));
        assert!(!report("white pass yes black exit").contains("resigned"));
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_like_a_file_unless_it_never_ends() {
    let home = Home::new();
    home.play(ANN_AND_BOB, script("4 4 5 3 s save"));
    let piped = |text| {
        home.command("analyze /dev/stdin")
            .write_stdin(text)
            .assert()
    };
    for file in ["save", "connect4-games/game-0001.txt"] {
        piped(home.read(file)).stdout(analyze(&home, file));
    }
    home.fails("analyze /dev/zero", 1, "limit of 262144 KiB");
}

#[test]
#[ignore = "slow"]
fn a_single_board_gets_verdicts_and_says_whose_turn_it_took() {
    let expected = analyze(&Home::new(), "4453");
    let drawn = |first| {
        let text = transcript("", format!("{first}\n{}", moves("4453")));
        text[text.rfind("Current board").unwrap()..].to_owned()
    };
    let letters = BOARD.replace('/', "\n").replace('.', "O").replace('w', "r");
    for (text, turn) in [
        (BOARD.into(), "black's (b) turn, as the discs are level"),
        (format!("My game\n\n{letters}"), "black's (b) turn"),
        (letters.replace('O', "o").replace('\n', "\n\n"), "black's"),
        (drawn("black").replace("black's turn", ""), "black's"),
        (drawn("white"), "white's (w) turn, as the prompt"),
    ] {
        let report = analyze_text(text);
        assert_has(&report, &format!("I take it to be {turn}"));
        assert_eq!(verdicts(&report), verdicts(&expected));
    }
    assert_has(
        &analyze_text(letters.replace("OOOrO", "OOOOO")),
        "red's (r) turn",
    );
    let won = "......./......./b....../bw...../bw...../bw.....";
    assert_has(&analyze(&Home::new(), won), "black has won");
}

#[test]
fn what_cannot_be_analyzed_is_refused_with_its_cause() {
    let home = Home::new();
    let output = home.play(ANN_AND_BOB, moves("445"));
    let history = home.read("connect4-games/game-0001.txt");
    let course = transcript("", script("black 4 4 5"));
    for (name, text) in [
        (
            "edited",
            history.replace("Move 2: column 4", "Move 2: column 1"),
        ),
        ("gap", history.replace("Move 2", "Move 3")),
        ("tinted", history.replace("Move 3", "\x1b[1mMove 3")),
        ("twice", history.repeat(2)),
        ("output", output),
        ("short", "OOOOOOO\n".repeat(5)),
        ("jump", course.replacen("| w |", "| b |", 1)),
        ("typo", course.replacen("| w |", "| x |", 1)),
        ("prose", "hello".into()),
    ] {
        home.write(name, text);
    }
    for (game, cause) in [
        ("448", "move 3 is in column 8"),
        ("4 12 3", "move 2 is in column 12"),
        ("44x", "no such file"),
        ("saves/borrowed", "no such file"),
        ("edited", "the list of moves is not the moves above it"),
        ("gap", "line 17: move 2 should come next"),
        ("tinted", "color codes"),
        ("twice", "a second game starts here"),
        ("output", "it shows 3 boards"),
        ("short", "it has 5 in all"),
        ("jump", "not one move on from the board before it"),
        ("typo", "column 4 is 'x'"),
        ("prose", "no moves and no 6x7 board"),
        (&BOARD[8..], "6 rows"),
        (&BOARD.replace("wbb", "w.b"), "floating"),
        (&BOARD.replace('w', "b"), "counts are impossible"),
    ] {
        let run = home.command("analyze").arg(game).assert();
        assert_has(&stderr(&run.code(1).stdout("")), cause);
    }
}

#[test]
#[ignore = "slow"]
fn a_game_is_stepped_through_in_analyze_and_in_play() {
    let home = Home::new();
    let answers = script("b m m m b x 7  quit");
    let stepped = transcript("analyze --step 4455362", answers.clone());
    insta::assert_snapshot!(stepped);
    let flags = "--name black --name red --moves 445536";
    assert_has(&home.play(flags, format!("2\nstep\n{answers}")), &stepped);
    for size in ["1x1", "4x5", "99x99"] {
        home.play(
            &format!("--name A --name B --size {size}"),
            script("1 s save y"),
        );
        let mut step = home.command("analyze --step save");
        assert_has(
            &stdout(&step.write_stdin("1\nquit\n").assert()),
            "Move 1: A (b) played",
        );
    }
}

#[test]
fn the_review_retry_puzzles_and_the_record_count_the_same_mistakes() {
    let home = Home::new();
    let flags = "--name Ann --computer medium --computer-first --moves 1425364";
    let played = home.play(flags, script("1 1 1 1 7 review retry quit"));
    let count = played
        .split("for Ann: ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    assert_has(&played, &format!("Mistake 1 of {count},"));
    assert_has(
        &analyze(&home, "connect4-games"),
        &format!("  {count} mistakes"),
    );
    let puzzles = home.command("puzzles connect4-games --list").assert();
    assert_eq!(stdout(&puzzles).lines().count().to_string(), count);
}

#[test]
fn a_result_is_counted_once_and_for_the_level_that_played() {
    let home = Home::new();
    home.play("--name Ann --computer easy --size 1x4", script("1"));
    home.play(
        "--load connect4-games/game-0001.txt",
        script("u 1 2 3 4") + "level hard\nsave connect4-games/end\n",
    );
    home.play("--load connect4-games/game-0002.txt", script("u 1 2 3 4"));
    let record = analyze(&home, "connect4-games");
    assert_has(
        &record,
        "1 game:\n\nAnn\n  Against hard: 0 won, 0 lost, 1 drawn\n",
    );
    assert!(!record.contains("puzzles connect4-games"));
    let stored = fixture("histories/version-3.txt");
    let mut both = home.command("analyze");
    let both = both
        .args([stored, fixture("saves/version-2.json")])
        .assert();
    assert_has(&stdout(&both), "1 game:\n\nAnn\n  Against easy:");
}

#[test]
fn many_games_give_each_persons_record() {
    let home = Home::new();
    home.play("--name Ann --computer medium --moves 121272", script("7"));
    home.play("--name ann --computer medium --moves 131373", script("7"));
    home.play("--name Ann --computer easy --moves 121212", script("1"));
    home.play("--name Bob --name Ann --size 4x5", script("1 s save"));
    home.write("connect4-games/notes.txt", "hello");
    let run = home.command("analyze connect4-games").assert().success();
    assert_has(&stderr(&run), "notes.txt: it is not a saved game");
    insta::assert_snapshot!(stdout(&run));
    let starred = home
        .command("analyze connect4-games/* connect4-games")
        .assert();
    assert_has(&stdout(&starred), "The record of 4 games");
    let two = home
        .command("analyze save connect4-games/game-0003.txt gone")
        .assert();
    assert_has(&stderr(&two), "skipping gone");
    assert_has(&stdout(&two.success()), "The record of 2 games");
    fs::create_dir(home.path("empty")).unwrap();
    home.fails("analyze empty", 1, "no save or history");
}
