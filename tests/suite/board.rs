//! The four `board` functions.

use connect4::board::Color::{Black, White};
use connect4::board::{Board, DropError, Outcome, check_disc, drop_disc, initialize, is_game_over};

use crate::common;
use crate::dice::Dice;

/// A board from its rows, top first.
fn board(rows: &str) -> Board {
    let mut board = initialize();
    let letters = rows.chars().filter(|&letter| letter != '/');
    for (cell, letter) in board.as_flattened_mut().iter_mut().zip(letters) {
        *cell = "bw".find(letter).map(|index| [Black, White][index]);
    }
    board
}

/// Any arrangement of discs. Half of them fill the board.
fn any_rows(dice: &mut Dice) -> String {
    let letters = &["b", "w", "."][..2 + dice.below(2)];
    common::jumble(dice, letters, 42)
}

/// Every line of four, as array indices.
fn all_lines() -> Vec<[(usize, usize); 4]> {
    let mut lines = Vec::new();
    for row in 0..6 {
        for column in 0..7 {
            let (fits_across, fits_down) = (column <= 3, row <= 2);
            if fits_across {
                lines.push([0, 1, 2, 3].map(|i| (row, column + i)));
            }
            if fits_down {
                lines.push([0, 1, 2, 3].map(|i| (row + i, column)));
            }
            if fits_across && fits_down {
                lines.push([0, 1, 2, 3].map(|i| (row + i, column + i)));
                lines.push([0, 1, 2, 3].map(|i| (row + 3 - i, column + i)));
            }
        }
    }
    lines
}

#[test]
fn drop_disc_follows_the_handout() {
    let before = board("..w..../..w..../..wb.../..bwb../.bbwb../.wwbw..");
    let mut after = before;
    assert_eq!(drop_disc(&mut after, 3, Black), Err(DropError::Full));
    for column in [0, 8, usize::MAX] {
        assert_eq!(
            drop_disc(&mut after, column, Black),
            Err(DropError::OutOfRange)
        );
    }
    assert_eq!(after, before);
    assert_eq!(drop_disc(&mut after, 7, Black), Ok(6));
    assert_eq!(drop_disc(&mut after, 2, Black), Ok(4));
    assert_eq!(
        after,
        board("..w..../..w..../..wb.../.bbwb../.bbwb../.wwbw.b")
    );
}

#[test]
fn check_disc_follows_the_handout() {
    let board = board("......./.....b./bw.wbb./b.wwwb./bwbwwbw/bwwwwbb");
    let check = |(row, column)| check_disc(&board, row, column);
    let winners = [(6, 2), (4, 4), (5, 4), (3, 2), (3, 6), (4, 1)];
    assert_eq!(winners.map(check), [Some(true); 6]);
    let others = [(3, 5), (2, 1), (1, 1), (5, 3), (5, 2)];
    assert_eq!(others.map(check), [Some(false); 5]);
    let outside = [(0, 1), (1, 0), (7, 1), (1, 8), (usize::MAX, usize::MAX)];
    assert_eq!(outside.map(check), [None; 5]);
}

#[test]
fn is_game_over_follows_the_handout() {
    assert_eq!(is_game_over(&initialize()), None);
    assert_eq!(
        is_game_over(&board("bbbwbbb/wwwbwww/bbbwbbb/wwwbwww/bbbwbbb/wwwbwww")),
        Some(Outcome::Draw)
    );
    let won = board("......./.....b./...wbb./..wwwb./.wbwww./bbwbwbw");
    assert_eq!(is_game_over(&won), Some(Outcome::Winner(White)));
}

#[test]
fn the_rules_agree_with_a_list_of_lines() {
    assert_eq!(all_lines().len(), 69);
    for mut dice in common::seeded(500) {
        let rows = any_rows(&mut dice);
        let board = board(&rows);
        let mut won = all_lines();
        won.retain(|line| {
            [Black, White]
                .iter()
                .any(|&color| line.iter().all(|&(r, c)| board[r][c] == Some(color)))
        });
        let winners = won.concat();
        for row in 0..6 {
            for column in 0..7 {
                assert_eq!(
                    check_disc(&board, row + 1, column + 1),
                    Some(winners.contains(&(row, column)))
                );
            }
        }
        let outcome = match winners.iter().min() {
            Some(&(row, column)) => board[row][column].map(Outcome::Winner),
            None => (!rows.contains('.')).then_some(Outcome::Draw),
        };
        assert_eq!(is_game_over(&board), outcome);
    }
}

#[test]
fn a_drop_fills_only_the_lowest_empty_cell() {
    for mut dice in common::seeded(500) {
        let (rows, column) = (any_rows(&mut dice), dice.below(7));
        let (mut actual, mut expected) = (board(&rows), board(&rows));
        let lowest = (0..6).filter(|&row| expected[row][column].is_none()).max();
        if let Some(row) = lowest {
            expected[row][column] = Some(White);
        }
        assert_eq!(
            drop_disc(&mut actual, column + 1, White),
            lowest.map(|row| row + 1).ok_or(DropError::Full)
        );
        assert_eq!(actual, expected);
    }
}
