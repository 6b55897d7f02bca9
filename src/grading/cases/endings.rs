//! Cases about how a game ends: every line, what is nearly one, and the full board.

use super::arrange::arrange;
use super::game::Case;
use super::geometry::{Cell, Direction, step_around};
use crate::board::{COLUMNS, Color, ROWS};

const ACROSS: Direction = (0, 1);
const DOWN: Direction = (1, 0);
const DOWN_RIGHT: Direction = (1, 1);
const DOWN_LEFT: Direction = (1, -1);
const UP_RIGHT: Direction = (-1, 1);

/// Two full boards without a line around the edge, so that they do not catch that fault too.
const DRAWN_GAME: &str = "457255643413465247332264352356667211111777";
const WON_BY_LAST_DISC: &str = "312415146213573476726223211535434746667575";

pub fn horizontal_wins() -> Vec<Case> {
    wins("row of four", ACROSS)
}

pub fn vertical_wins() -> Vec<Case> {
    wins("column of four", DOWN)
}

pub fn diagonal_wins() -> Vec<Case> {
    let mut cases = wins("diagonal", DOWN_RIGHT);
    cases.extend(wins("diagonal", UP_RIGHT));
    cases
}

/// Every line in one direction. Which of its discs comes last varies from line to line.
fn wins(noun: &str, direction @ (down, right): Direction) -> Vec<Case> {
    let fits = |&(row, column): &Cell| {
        (1..=ROWS).contains(&row.wrapping_add_signed(3 * down))
            && (1..=COLUMNS).contains(&column.wrapping_add_signed(3 * right))
    };
    let starts = (1..=ROWS).flat_map(|row| (1..=COLUMNS).map(move |column| (row, column)));
    arranged(starts.filter(fits).map(|start @ (row, column)| {
        let mut cells = run(start, direction, 0..4);
        let (from, to) = (place(cells[0]), place(cells[3]));
        // Only the top disc of a column can come last.
        if direction != DOWN {
            cells.swap(0, (row + column) % 4);
        }
        (format!("{noun} from {from} to {to} should win"), cells)
    }))
}

pub fn long_wins() -> Vec<Case> {
    let five = |middle, direction| run(middle, direction, [0, -2, -1, 1, 2]);
    let corner = [run((3, 4), DOWN, 0..4), run((3, 4), ACROSS, 1..4)];
    let peak = [run((3, 4), DOWN_RIGHT, 0..4), run((3, 4), DOWN_LEFT, 1..4)];
    let shapes = [
        ("five in a row", five((6, 4), ACROSS)),
        ("five on a diagonal", five((4, 3), UP_RIGHT)),
        ("six in a row", run((5, 4), ACROSS, [0, -2, -1, 1, 2, 3])),
        ("row and column, made by one disc,", corner.concat()),
        ("two diagonals, made by one disc,", peak.concat()),
    ];
    arranged(shapes.map(|(shape, cells)| (format!("{shape} should win, once"), cells)))
}

pub fn near_misses() -> Vec<Case> {
    let gaps = [
        ("three and one in a row", (6, 1), ACROSS, [0, 1, 2, 4]),
        ("two and two in a row", (6, 3), ACROSS, [0, 1, 3, 4]),
        ("one and three in a column", (2, 5), DOWN, [0, 2, 3, 4]),
        ("rising diagonal", (6, 1), UP_RIGHT, [0, 1, 2, 4]),
        ("falling diagonal", (2, 3), DOWN_RIGHT, [0, 2, 3, 4]),
    ];
    // The last disc is on the left or top edge, where a negative index in Python reaches the far
    // side. With three discs beyond the edge and three within, one game holds every wrapped four.
    let wraps = [
        ("row", "side", (6, 1), ACROSS, 3, 3),
        ("rising diagonal", "side", (3, 1), UP_RIGHT, 3, 3),
        ("falling diagonal", "side", (4, 1), DOWN_RIGHT, 3, 3),
        ("rising diagonal", "top", (1, 4), DOWN_LEFT, 3, 3),
        ("falling diagonal", "top", (1, 4), DOWN_RIGHT, 3, 3),
        ("column", "top", (1, 3), DOWN, 3, 2),
        ("column", "top", (1, 5), DOWN, 2, 3),
    ];
    let mut shapes = vec![
        ("three in a column".into(), run((4, 2), DOWN, 0..3)),
        (
            "discs at the end of one row and the start of the next".into(),
            vec![(6, 1), (6, 2), (5, 6), (5, 7)],
        ),
    ];
    for (shape, start, direction, steps) in gaps {
        shapes.push((format!("{shape} with a gap"), run(start, direction, steps)));
    }
    for (shape, edge, start, direction, within, beyond) in wraps {
        let cells = run(start, direction, (0..within).chain(-beyond..0));
        shapes.push((format!("{shape} that wraps around the {edge}"), cells));
    }
    let goal = |(shape, cells)| (format!("{shape} should not win"), cells);
    arranged(shapes.into_iter().map(goal))
}

pub fn draws() -> Vec<Case> {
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

pub fn last_disc_wins() -> Vec<Case> {
    let case = |first: Color| {
        let purpose = format!(
            "{}'s line, made by the 42nd disc, should win and not draw",
            first.other()
        );
        Case::typed(purpose, &format!("{first} {}", spaced(WON_BY_LAST_DISC)))
    };
    vec![case(Color::Black), case(Color::White)]
}

/// The cells at these numbers of steps from `start`.
fn run(start: Cell, direction: Direction, steps: impl IntoIterator<Item = isize>) -> Vec<Cell> {
    steps
        .into_iter()
        .map(|steps| step_around(start, direction, steps))
        .collect()
}

/// For each goal, a game that gives its cells to one player. Players and colours take turns.
fn arranged(goals: impl IntoIterator<Item = (String, Vec<Cell>)>) -> Vec<Case> {
    use Color::{Black, White};
    let sides = [
        (Black, Black),
        (White, Black),
        (White, White),
        (Black, White),
    ];
    let case = |((goal, cells), (first, owner)): ((String, Vec<Cell>), (Color, Color))| {
        let columns = arrange(&cells, first, owner);
        let moves = String::from_iter(columns.iter().map(|column| format!(" {column}")));
        Case::typed(format!("{owner}'s {goal}"), &format!("{first}{moves}"))
    };
    goals
        .into_iter()
        .zip(sides.into_iter().cycle())
        .map(case)
        .collect()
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
    use crate::board::{Outcome, check_disc, drop_disc, initialize, is_game_over};

    /// How the case's game stands at its end, and the cells that are in a line.
    fn play(case: &Case) -> (Option<Outcome>, Vec<Cell>) {
        let mut turn = match case.answers[0].as_str() {
            "black" => Color::Black,
            _ => Color::White,
        };
        let mut board = initialize();
        for column in &case.answers[1..] {
            assert_eq!(is_game_over(&board), None, "{}", case.purpose);
            drop_disc(&mut board, column.parse().unwrap(), turn).unwrap();
            turn = turn.other();
        }
        if let Some(Outcome::Winner(winner)) = is_game_over(&board) {
            assert!(case.purpose.starts_with(&format!("{winner}'s ")));
        }
        let cells = (1..=ROWS).flat_map(|row| (1..=COLUMNS).map(move |column| (row, column)));
        let winning = cells.filter(|&(row, column)| check_disc(&board, row, column) == Some(true));
        (is_game_over(&board), winning.collect())
    }

    #[test]
    fn the_win_groups_cover_each_of_the_69_lines_alone() {
        let mut lines = HashSet::new();
        for cases in [horizontal_wins(), vertical_wins(), diagonal_wins()] {
            let mut winners = HashSet::new();
            for case in &cases {
                let (outcome, line) = play(case);
                assert_eq!(line.len(), 4);
                lines.insert(line);
                winners.insert((outcome, case.answers.len() % 2));
            }
            assert_eq!(winners.len(), 4, "each player should win in each colour");
        }
        assert_eq!(lines.len(), 69);
    }

    #[test]
    fn the_other_games_end_as_their_groups_say() {
        assert!(long_wins().iter().all(|case| play(case).1.len() > 4));
        assert!(near_misses().iter().all(|case| play(case).0.is_none()));
        for case in last_disc_wins() {
            assert_eq!((case.answers.len(), play(&case).1.len()), (1 + 42, 4));
        }
        assert_eq!(play(&draws()[0]).0, Some(Outcome::Draw));
    }
}
