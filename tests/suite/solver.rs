//! The `solver` library's ways to a position, held against the plain rules.

use connect4::board::{self, Board, Color};
use connect4::solver::{BoardError, Position, Solver};

use crate::common;
use crate::dice::Dice;

const SEPARATORS: [&str; 4] = [" ", "\t", ",", ";"];

/// The board after these moves and who is next, unless one is illegal or ends the game.
fn play(moves: &[usize], colors: [Color; 2]) -> Option<(Board, Color)> {
    let mut board = board::initialize();
    for (&column, &color) in moves.iter().zip(colors.iter().cycle()) {
        board::drop_disc(&mut board, column, color).ok()?;
    }
    let goes_on = board::is_game_over(&board).is_none();
    goes_on.then_some((board, colors[moves.len() % 2]))
}

fn written(board: &Board) -> String {
    let letter = |cell| match cell {
        None => '.',
        Some(Color::Black) => 'b',
        Some(Color::White) => 'w',
    };
    board
        .map(|row| String::from_iter(row.map(letter)))
        .join("/")
}

fn joined(moves: &[usize], separator: &str) -> String {
    let numbers: Vec<_> = moves.iter().map(usize::to_string).collect();
    numbers.join(separator)
}

/// Three columns, and fewer than `more` others.
fn any_moves(dice: &mut Dice, more: usize) -> Vec<usize> {
    let count = 3 + dice.below(more);
    (0..count).map(|_| 1 + dice.below(7)).collect()
}

#[test]
fn every_way_to_give_a_game_gives_the_same_position() {
    for mut dice in common::seeded(1000) {
        let moves = any_moves(&mut dice, 21);
        let separator = common::jumble(&mut dice, &SEPARATORS, 1 + moves.len() % 2);
        let position = joined(&moves, "").parse::<Position>();
        assert_eq!(joined(&moves, &separator).parse(), position);
        let game = play(&moves, [Color::Black, Color::White]);
        assert_eq!(
            game.map(|(board, _)| written(&board).parse().unwrap()),
            position.ok()
        );
        let swapped = play(&moves, [Color::White, Color::Black]);
        let from_board = |(board, mover)| Position::from_board(&board, mover).unwrap();
        assert_eq!(swapped.map(from_board), position.ok());
    }
}

#[test]
fn a_list_with_a_stray_field_is_never_cut_short() {
    for mut dice in common::seeded(1000) {
        let moves = any_moves(&mut dice, 5);
        let (place, separator) = (1 + dice.below(3), dice.pick(&SEPARATORS).unwrap());
        let strays = ["0", "8", "9", "x", ".", "-", "12", "44", "-17", "03"];
        let mut fields: Vec<_> = moves.iter().map(usize::to_string).collect();
        fields.insert(place, dice.pick(&strays).unwrap().into());
        assert!(fields.join(separator).parse::<Position>().is_err());
    }
}

#[test]
fn any_text_is_a_position_or_a_printable_error() {
    for mut dice in common::seeded(1000) {
        let length = dice.below(50);
        let text = match dice.below(3) {
            0 => (0..length / 4)
                .filter_map(|_| char::from_u32(dice.below(0x300) as u32))
                .collect(),
            1 => common::jumble(
                &mut dice,
                &["0", "1", "4", "7", "9", " ", ",", ";", "\"", "#", "-"],
                length,
            ),
            _ => {
                let row = |_| {
                    let width = dice.pick(&[6, 7, 7, 7, 8]).unwrap();
                    common::jumble(&mut dice, &[".", ".", "b", "w", "r", "é", "\x1b"], width)
                };
                [(); 6].map(row).join("/")
            }
        };
        if let Err(error) = text.parse::<Position>() {
            assert!(!error.to_string().contains(char::is_control));
        }
    }
}

#[test]
fn a_board_is_taken_exactly_if_the_rules_allow_it() {
    for mut dice in common::seeded(1000) {
        let (mut board, hole) = (board::initialize(), dice.below(100));
        for _ in 0..dice.below(20) {
            let column = 1 + dice.below(7);
            let color = dice.pick(&[Color::Black, Color::White]).unwrap();
            let _ = board::drop_disc(&mut board, column, color);
        }
        if let Some(cell) = board.as_flattened_mut().get_mut(hole) {
            *cell = None;
        }
        let cells = board.as_flattened();
        let count = |color| cells.iter().filter(|&&cell| cell == Some(color)).count();
        let floats = (0..35).any(|index| cells[index].is_some() && cells[index + 7].is_none());
        let is_whites_turn = matches!(
            count(Color::Black).checked_sub(count(Color::White)),
            Some(0 | 1)
        );
        assert_eq!(
            Position::from_board(&board, Color::White).is_ok(),
            is_whites_turn && !floats && board::is_game_over(&board).is_none()
        );
    }
}

#[test]
fn the_color_that_is_ahead_cannot_be_to_move() {
    let (board, _) = play(&[4], [Color::Black, Color::White]).unwrap();
    let refusal = BoardError::OutOfTurn(Color::Black);
    assert_eq!(Position::from_board(&board, Color::Black), Err(refusal));
}

#[test]
fn a_solver_can_move_to_another_thread() {
    let mut solver = Solver::default();
    let thread = std::thread::spawn(move || solver.best_column(Position::default()));
    assert_eq!(thread.join().unwrap(), Some(4));
}
