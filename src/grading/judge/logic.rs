//! Following a game through a program's output, whatever its wording.
//!
//! The port's output and the program's are read in the same way: as a row of different boards, each
//! with what is said while it stands. Words count against a program only where they contradict the port.

use super::status::{Status, contradiction, status};
use crate::board::{Board, COLUMNS, Color, ROWS};
use crate::grading::cases::game::{Case, Extent};

/// The first place where a game goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// The right board there, and how many answers lead to it.
    pub board: Board,
    pub answers_read: usize,
    /// From this many answers on, any difference in the output may be a sign of the slip.
    pub since: usize,
    pub kind: SlipKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlipKind {
    NoBoard,
    OtherBoard(Board),
    Status { expected: Status, actual: Status },
}

impl SlipKind {
    /// Whether the program just stopped, which says nothing about the board that it stopped at.
    pub fn is_silence(&self) -> bool {
        matches!(
            self,
            SlipKind::NoBoard
                | SlipKind::Status {
                    actual: Status::Nothing,
                    ..
                }
        )
    }
}

struct Stage {
    board: Board,
    text: String,
}

pub fn first_slip(case: &Case, output: &str) -> Option<Slip> {
    let actual = stages(output);
    let expected = stages(&case.responses.join("\n"));
    let (index, kind) = parting(&expected, &actual, case.extent)?;
    // The fewest answers after which the port's stages pass a test.
    let answers_until = |test: &dyn Fn(&[Stage]) -> bool| {
        let counts = Vec::from_iter(0..case.responses.len());
        counts.partition_point(|&read| !test(&stages(&case.responses[..=read].join("\n"))))
    };
    let (answers_read, since) = match kind {
        SlipKind::Status { expected, .. } => {
            let says_it = |stage: &Stage| status(&stage.text) == expected;
            let read =
                answers_until(&|it| it.len() > index + 1 || it.get(index).is_some_and(says_it));
            (read, read)
        }
        _ => (
            answers_until(&|it| it.len() > index),
            answers_until(&|it| it.len() >= index) + 1,
        ),
    };
    Some(Slip {
        board: expected[index].board,
        answers_read,
        since,
        kind,
    })
}

/// The first of the expected stages that goes wrong, and how.
fn parting(expected: &[Stage], actual: &[Stage], extent: Extent) -> Option<(usize, SlipKind)> {
    for (index, right) in expected.iter().enumerate() {
        let kind = match actual.get(index) {
            None => Some(SlipKind::NoBoard),
            Some(stage) if stage.board != right.board => Some(SlipKind::OtherBoard(stage.board)),
            Some(stage) => contradiction(&right.text, &stage.text)
                .map(|(expected, actual)| SlipKind::Status { expected, actual }),
        };
        if let Some(kind) = kind {
            return Some((index, kind));
        }
    }
    let extra = actual
        .get(expected.len())
        .filter(|_| extent == Extent::Whole)?;
    Some((
        expected.len().checked_sub(1)?,
        SlipKind::OtherBoard(extra.board),
    ))
}

/// The latest board in `text`.
pub fn last_board(text: &str) -> Option<Board> {
    stages(text).last().map(|stage| stage.board)
}

fn stages(text: &str) -> Vec<Stage> {
    let (mut stages, mut rows) = (Vec::<Stage>::new(), Vec::new());
    for line in text.lines() {
        if let Some(row) = row(line) {
            rows.push(row);
        } else if line.contains(char::is_alphabetic) {
            rows.clear();
            if let Some(stage) = stages.last_mut() {
                stage.text.extend([line, "\n"]);
            }
        }
        if let Ok(board) = Board::try_from(rows.as_slice()) {
            rows.clear();
            if stages.last().is_none_or(|stage| stage.board != board) {
                let text = String::new();
                stages.push(Stage { board, text });
            }
        }
    }
    stages
}

/// Seven cells between bars or spaces, perhaps after the row's number.
fn row(line: &str) -> Option<[Option<Color>; COLUMNS]> {
    let mut cells = match line.trim().strip_suffix('|') {
        Some(cells) => Vec::from_iter(cells.split('|').skip(1)),
        None => Vec::from_iter(
            line.split([' ', '|', ',', '[', ']', '\''])
                .filter(|it| !it.is_empty()),
        ),
    };
    if cells.len() == COLUMNS + 1 && cells[0].trim().parse().is_ok_and(|row: usize| row <= ROWS) {
        cells.remove(0);
    }
    let mut row = [None; COLUMNS];
    for (disc, cell) in row.iter_mut().zip(&cells) {
        *disc = match cell.trim() {
            "b" | "B" => Some(Color::Black),
            "w" | "W" => Some(Color::White),
            "" | "0" | "O" | "." | "·" | "_" | "-" | "*" => None,
            _ => return None,
        };
    }
    (cells.len() == COLUMNS).then_some(row)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::cases::built_in;
    use crate::grading::cases::game::transcript;
    use crate::repl::{DRAW, Echo};

    /// The groups in which the port's own output has a slip, once it is reworded.
    fn slips(changes: &[(&str, &str)]) -> Vec<String> {
        let mut groups = built_in();
        groups.retain(|group| {
            group.cases.iter().take(3).any(|case| {
                let (mut output, _) = transcript(&case.input(), Echo::Off);
                for (from, to) in changes {
                    output = output.replace(from, to);
                }
                first_slip(case, &output).is_some()
            })
        });
        groups.into_iter().map(|group| group.name).collect()
    }

    #[test]
    fn other_words_for_the_same_game_are_no_slip() {
        for changes in [
            &[("color", "colour"), (" wins!", "  wins!")][..],
            &[
                ("black wins!", "The winner is Black."),
                ("white wins!", "BLACK loses"),
            ],
            &[(" wins!", " has connected four"), (DRAW, "Nobody can move")],
            &[
                ("'s turn :> ", " to move: "),
                (" is the winner!! yay!!!", " takes it"),
            ],
            &[
                ("black gave up!", "You gave up,"),
                ("white gave up!", "White has lost!"),
            ],
            &[(DRAW, "Neither black nor white wins."), ("|   ", "| _ ")],
            &[("gave up!", "quits."), ("Current board:", "")],
            &[("|   ", "| . "), ("|", ""), ("+", ""), ("-", "")],
        ] {
            assert_eq!(slips(changes), [""; 0], "{changes:?}");
        }
    }

    #[test]
    fn another_game_in_any_words_is_a_slip() {
        assert_eq!(slips(&[(DRAW, "Black is the winner")]), ["Draw"]);
        assert_eq!(slips(&[(DRAW, "white to move: ")]), ["Draw"]);
        for (change, group) in [
            (("white wins!", "black has connected four"), "Test 2"),
            (("white wins!", "A tie"), "Last-disc win"),
            (("white's turn :> ", "black's turn :> "), "Test 2"),
            (("black gave up! white", "white gave up! black"), "Commands"),
            (("up! white is", "up! black is"), "Commands"),
            (("white wins!", ""), "Test 2"),
            (("white wins!", "white wins!\nblack wins!"), "Test 2"),
            (("white wins!", "black beats white"), "Test 2"),
            (("6 | b |   |", "6 |   | b |"), "Full column"),
        ] {
            assert!(slips(&[change]).contains(&group.to_owned()), "{change:?}");
        }
    }
}
