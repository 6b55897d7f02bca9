//! `connect4 puzzles`.

use crate::common::{Home, assert_has, script, stdout};

fn puzzles(home: &Home, flags: &str, answers: &str) -> String {
    let mut command = home.command(&format!("puzzles {flags}"));
    stdout(&command.write_stdin(script(answers)).assert().success())
}

#[test]
fn a_seed_gives_the_same_puzzles_everywhere() {
    insta::assert_snapshot!(puzzles(&Home::new(), "--list --count 12 --seed 7", ""));
}

#[test]
fn a_puzzle_is_played_out_hinted_at_refuted_or_shown() {
    insta::assert_snapshot!(puzzles(
        &Home::new(),
        "--theme fork",
        "hint hint 1 2 9 x  6 hint 7 3 4 quit"
    ));
}

#[test]
fn a_block_is_asked_for_in_those_words() {
    let set = puzzles(&Home::new(), "--theme block", "quit");
    assert_has(&set, " turn: block ");
}

#[test]
fn the_mistakes_of_people_become_puzzles_the_latest_first() {
    let home = Home::new();
    home.play("--name Ann --computer medium --moves 121272", script("7"));
    home.play("--name Ann --name Bob --moves 343434", script("7 quit"));
    let list = puzzles(&home, "connect4-games --list", "");
    assert_eq!(
        list,
        "343434 win\n34343 block\n121272 block\n343 other\n- other\n"
    );
    let wins = puzzles(&home, "connect4-games --theme WIN", "3");
    assert_has(&wins, "win in 1. In the game, column 7 was played.");
    assert_has(&wins, "You solved 1 of 1 puzzle.");
    home.fails(
        "puzzles connect4-games --theme zugzwang",
        1,
        "has the theme zugzwang",
    );
}
