//! The built-in cases. They use only behaviour that the handout or its transcripts settle.

use super::arrange::{arrange, step_around};
use super::case::{Case, Group};
use crate::board::{self, COLUMNS, Cell, Color, Grid, ROWS};

type Direction = (isize, isize);

const ACROSS: Direction = (0, 1);
const DOWN: Direction = (1, 0);
const DOWN_RIGHT: Direction = (1, 1);
const UP_RIGHT: Direction = (-1, 1);

/// Two full boards without a line around the edge, so that they do not catch that fault too.
const DRAWN_GAME: &str = "457255643413465247332264352356667211111777";
const WON_BY_LAST_DISC: &str = "312415146213573476726223211535434746667575";

pub fn built_in() -> Vec<Group> {
    let test = |name, answers| {
        Group::new(
            name,
            vec![Case::typed(format!("the handout's {name}"), answers)],
        )
    };
    vec![
        test("Test 1", "green black 11 pass yes black hi exit"),
        test("Test 2", "white 4 7 7 7 7 5 5 6 7 6 6 no"),
        Group::new("Color choice", color_choice()),
        Group::new("Commands", commands()),
        Group::new("Bad input", bad_input()),
        Group::new("Full column", full_column()),
        Group::new("Horizontal wins", wins("row of four", &[ACROSS])),
        Group::new("Vertical wins", wins("column of four", &[DOWN])),
        Group::new("Diagonal wins", wins("diagonal", &[DOWN_RIGHT, UP_RIGHT])),
        Group::new("Five in a row and two lines at once", long_wins()),
        Group::new("Near misses and wrap-around", near_misses()),
        Group::new("Draw", draws()),
        Group::new("Last-disc win", last_disc_wins()),
        Group::new("Playing again", playing_again()),
    ]
}

fn color_choice() -> Vec<Case> {
    vec![
        Case::typed("picking black should let black start", "black"),
        Case::typed("picking white should let white start", "white"),
        Case::typed("a color should be accepted in capitals", "BLACK"),
        Case::typed("a color should be accepted in any mix of case", "wHiTe"),
        Case::typed("a wrong color should be asked for again", "red white"),
        Case::typed(
            "each wrong color should be asked for again",
            "red 4 blackish black",
        ),
    ]
}

fn commands() -> Vec<Case> {
    let mut cases = Vec::new();
    for first in [Color::Black, Color::White] {
        for (player, before) in [(first, ""), (first.other(), " 4")] {
            cases.push(Case::typed(
                format!("exit by {player} should say goodbye"),
                &format!("{first}{before} exit"),
            ));
            cases.push(Case::typed(
                format!("pass by {player} should give up the game"),
                &format!("{first}{before} pass"),
            ));
        }
    }
    cases
}

fn bad_input() -> Vec<Case> {
    let mistakes = [
        ("column 0", "0"),
        ("column 8", "8"),
        ("a word", "hello"),
        ("an empty line", ""),
        ("two bad columns in a row", "9 12"),
        ("two words in a row", "hello again"),
        ("a word, a bad column and a word", "hello 8 again"),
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

fn full_column() -> Vec<Case> {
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

/// Every line in these directions. The winner, the winner's colour and the last disc all take turns.
fn wins(noun: &str, directions: &[Direction]) -> Vec<Case> {
    let starts = (1..=ROWS).flat_map(|row| (1..=COLUMNS).map(move |column| (row, column)));
    let mut cases = Vec::new();
    for &direction @ (down, right) in directions {
        let fits = |&(row, column): &Cell| {
            board::initialize().has_cell(
                row.wrapping_add_signed(3 * down),
                column.wrapping_add_signed(3 * right),
            )
        };
        for start in starts.clone().filter(fits) {
            let mut cells = run(start, direction, 0..4);
            let goal = format!(
                "{noun} from {} to {} should win",
                place(cells[0]),
                place(cells[3])
            );
            // Only the top disc of a column can come last.
            cells.swap(
                0,
                if direction == DOWN {
                    0
                } else {
                    (start.0 + start.1) % 4
                },
            );
            cases.push(arranged(cases.len(), &cells, &goal));
        }
    }
    cases
}

fn long_wins() -> Vec<Case> {
    let around = [0, -2, -1, 1, 2];
    let shapes = [
        ("five in a row", run((6, 4), ACROSS, around)),
        ("five on a diagonal", run((4, 3), UP_RIGHT, around)),
        ("six in a row", run((5, 4), ACROSS, [0, -2, -1, 1, 2, 3])),
        (
            "row and column, made by one disc,",
            [run((3, 4), DOWN, 0..4), run((3, 4), ACROSS, 1..4)].concat(),
        ),
        (
            "two diagonals, made by one disc,",
            [run((3, 4), DOWN_RIGHT, 0..4), run((3, 4), UP_RIGHT, -3..0)].concat(),
        ),
    ];
    let case = |(index, (shape, cells)): (usize, (&str, Vec<Cell>))| {
        arranged(index, &cells, &format!("{shape} should win, once"))
    };
    shapes.into_iter().enumerate().map(case).collect()
}

fn near_misses() -> Vec<Case> {
    let mut shapes = vec![
        ("three in a column", run((4, 2), DOWN, 0..3)),
        (
            "three and one in a row, with a gap,",
            run((6, 1), ACROSS, [0, 1, 2, 4]),
        ),
        (
            "two and two in a row, with a gap,",
            run((6, 3), ACROSS, [0, 1, 3, 4]),
        ),
        (
            "three and one in a column, with a gap,",
            run((2, 5), DOWN, [0, 2, 3, 4]),
        ),
        (
            "three and one on a rising diagonal, with a gap,",
            run((6, 1), UP_RIGHT, [0, 1, 2, 4]),
        ),
        (
            "three and one on a falling diagonal, with a gap,",
            run((2, 3), DOWN_RIGHT, [0, 2, 3, 4]),
        ),
        (
            "discs at the end of one row and the start of the next",
            vec![(6, 1), (6, 2), (5, 6), (5, 7)],
        ),
    ];
    // The last disc is on the left or top edge, where a negative index in Python reaches the far side.
    let edges = [
        ("row that wraps around the side", (6, 1), ACROSS),
        (
            "rising diagonal that wraps around the side",
            (3, 1),
            UP_RIGHT,
        ),
        (
            "falling diagonal that wraps around the side",
            (4, 1),
            DOWN_RIGHT,
        ),
        ("column that wraps around the top", (1, 3), DOWN),
        (
            "falling diagonal that wraps around the top",
            (1, 4),
            DOWN_RIGHT,
        ),
        ("rising diagonal that wraps around the top", (1, 4), (1, -1)),
    ];
    for (shape, edge, direction) in edges {
        for beyond in 1..4 {
            shapes.push((
                shape,
                run(edge, direction, (0..4 - beyond).chain(-beyond..0)),
            ));
        }
    }
    let case = |(index, (shape, cells)): (usize, (&str, Vec<Cell>))| {
        arranged(index, &cells, &format!("{shape} should not win"))
    };
    shapes.into_iter().enumerate().map(case).collect()
}

fn draws() -> Vec<Case> {
    let game = spaced(DRAWN_GAME);
    vec![
        Case::typed(
            "a full board with no line should end the game in a draw",
            &format!("black {game}"),
        ),
        Case::typed(
            "no after a draw should say goodbye",
            &format!("white {game} no"),
        ),
        Case::typed(
            "yes after a draw should start a new game",
            &format!("black {game} yes black"),
        ),
    ]
}

fn last_disc_wins() -> Vec<Case> {
    let case = |first: Color| {
        let purpose = format!(
            "{}'s line, made by the 42nd disc, should win and not draw",
            first.other()
        );
        Case::typed(purpose, &format!("{first} {}", spaced(WON_BY_LAST_DISC)))
    };
    vec![case(Color::Black), case(Color::White)]
}

fn playing_again() -> Vec<Case> {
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
        for next in [Color::Black, Color::White] {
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

/// The cells at these numbers of steps from `start`.
fn run(start: Cell, direction: Direction, steps: impl IntoIterator<Item = isize>) -> Vec<Cell> {
    steps
        .into_iter()
        .map(|steps| step_around(start, direction, steps))
        .collect()
}

/// A game that gives `cells` to one player. `index` picks the player and the colour.
fn arranged(index: usize, cells: &[Cell], goal: &str) -> Case {
    let [owner, color] = [index, index / 2].map(|turn| [Color::Black, Color::White][turn % 2]);
    // `arrange` lets black start, so its owner says only whether the player is first or second.
    let first = if owner == Color::Black {
        color
    } else {
        color.other()
    };
    let moves: String = arrange(cells, owner)
        .iter()
        .map(|column| format!(" {column}"))
        .collect();
    Case::typed(format!("{color}'s {goal}"), &format!("{first}{moves}"))
}

fn place((row, column): Cell) -> String {
    format!("row {row}, column {column}")
}

fn spaced(digits: &str) -> String {
    digits
        .chars()
        .map(String::from)
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Outcome;
    use crate::game::Game;

    /// The games of the groups with `word` in their names.
    fn games(word: &str) -> Vec<Game<board::Board>> {
        let play = |case: Case| {
            let first = if case.answers[0] == "black" {
                Color::Black
            } else {
                Color::White
            };
            let mut game = Game::new(board::initialize(), first);
            for column in &case.answers[1..] {
                assert_eq!(game.outcome(), None, "{}", case.purpose);
                game.play(column.parse().unwrap()).unwrap();
            }
            if let Some(Outcome::Winner(winner)) = game.outcome() {
                assert!(
                    case.purpose.starts_with(&format!("{winner}'s ")),
                    "{}",
                    case.purpose
                );
            }
            game
        };
        built_in()
            .into_iter()
            .filter(|group| group.name.contains(word))
            .flat_map(|group| group.cases)
            .map(play)
            .collect()
    }

    #[test]
    fn the_win_groups_cover_each_of_the_69_lines_alone() {
        let mut lines = HashSet::new();
        for word in ["Horizontal", "Vertical", "Diagonal"] {
            let mut winners = HashSet::new();
            for game in games(word) {
                let mut line = game.winning_lines().concat();
                line.sort_unstable();
                assert_eq!(line.len(), 4);
                lines.insert(line);
                winners.insert((game.turn(), game.moves().len() % 2));
            }
            assert_eq!(
                winners.len(),
                4,
                "both players should win with both colours"
            );
        }
        assert_eq!(lines.len(), 69);
    }

    #[test]
    fn the_other_games_end_as_their_groups_say() {
        assert!(
            games("Five")
                .iter()
                .all(|game| game.winning_lines().concat().len() > 4)
        );
        assert!(games("Near").iter().all(|game| game.outcome().is_none()));
        assert!(
            games("Last")
                .iter()
                .all(|game| game.moves().len() == 42 && game.winning_lines().len() == 1)
        );
        assert_eq!(
            Game::from_digits(DRAWN_GAME).unwrap().outcome(),
            Some(Outcome::Draw)
        );
    }
}
