//! Cases about what is typed: colours, commands, mistakes and playing again.

use super::game::Case;
use crate::board::Color;

pub fn color_choice() -> Vec<Case> {
    vec![
        Case::typed("picking black should let black start", "black"),
        Case::typed("picking white should let white start", "white"),
        Case::typed("a color should be accepted in capitals", "BLACK"),
        Case::typed("a color should be accepted in any mix of case", "wHiTe"),
        Case::typed(
            "each wrong color should be asked for again",
            "red 4 blackish black",
        ),
    ]
}

pub fn commands() -> Vec<Case> {
    vec![
        Case::typed("exit by the first player should say goodbye", "white exit"),
        Case::typed(
            "exit by the second player should say goodbye",
            "white 4 exit",
        ),
        Case::typed("pass by black, who started, should give up", "black pass"),
        Case::typed("pass by white, who started, should give up", "white pass"),
        Case::typed("pass by black, in reply, should give up", "white 4 pass"),
        Case::typed("pass by white, in reply, should give up", "black 4 pass"),
    ]
}

pub fn bad_input() -> Vec<Case> {
    let mistakes = [
        ("column 0", "0"),
        ("a word", "hello"),
        ("an empty line", ""),
        ("two bad columns in a row", "8 12"),
        ("words and a bad column in a row", "hello again 9 oops"),
    ];
    let mut cases = Vec::new();
    for (player, before) in [("first", "black"), ("second", "black 4")] {
        for (mistake, answers) in mistakes {
            let purpose =
                format!("after {mistake}, the {player} player should be told so and keep the turn");
            cases.push(Case::typed(purpose, &format!("{before} {answers} 3")));
        }
    }
    cases
}

pub fn full_column() -> Vec<Case> {
    let purpose =
        |who: &str| format!("a full column should be refused, and {who} should keep the turn");
    vec![
        Case::typed(purpose("the first player"), "black 1 1 1 1 1 1 1 2"),
        Case::typed(purpose("the second player"), "white 7 7 7 7 7 7 2 7 3"),
        Case::typed(
            purpose("a player who picks it twice"),
            "white 4 4 4 4 4 4 4 4 5",
        ),
        Case::typed(
            purpose("a second player who picks it twice"),
            "black 3 3 3 3 3 3 1 3 3 6",
        ),
    ]
}

pub fn playing_again() -> Vec<Case> {
    let mut cases = Vec::new();
    for (ending, moves) in [
        ("the first player gives up", "pass"),
        ("the second player gives up", "4 pass"),
        ("the first player wins", "4 5 4 5 4 5 4"),
        ("the second player wins", "1 4 5 4 5 4 5 4"),
    ] {
        cases.push(Case::typed(
            format!("no after {ending} should say goodbye"),
            &format!("black {moves} no"),
        ));
        for next in Color::BOTH {
            let purpose = format!(
                "yes after {ending} should start on an empty board, with the color picked, {next}, first"
            );
            cases.push(Case::typed(purpose, &format!("black {moves} yes {next} 4")));
        }
    }
    cases.push(Case::typed(
        "a third game should start like the first",
        "white 4 pass yes black 3 pass yes white 2",
    ));
    cases
}
