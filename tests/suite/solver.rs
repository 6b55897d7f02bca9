//! The `solver` library's ways to a position, held against the plain rules.

use connect4::board::{self, Board, Color};
use connect4::solver::{BoardError, Position, Solver};
use proptest::prelude::*;

use crate::common::seeded;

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
    Vec::from_iter(moves.iter().map(usize::to_string)).join(separator)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_way_to_give_a_game_gives_the_same_position(
        moves in prop::collection::vec(1..=7_usize, 3..24),
        separator in "[ \t,;]{1,2}",
    ) {
        let position = joined(&moves, "").parse::<Position>();
        prop_assert_eq!(joined(&moves, &separator).parse(), position);
        let game = play(&moves, [Color::Black, Color::White]);
        prop_assert_eq!(game.map(|(board, _)| written(&board).parse().unwrap()), position.ok());
        let swapped = play(&moves, [Color::White, Color::Black]);
        let from_board = |(board, mover)| Position::from_board(&board, mover).unwrap();
        prop_assert_eq!(swapped.map(from_board), position.ok());
    }

    #[test]
    fn a_list_with_a_stray_field_is_never_cut_short(
        moves in prop::collection::vec(1..=7_usize, 3..8),
        place in 1..=3_usize,
        stray in "[089x.-]|-?[0-9]{2}",
        separator in "[ \t,;]",
    ) {
        let mut fields = Vec::from_iter(moves.iter().map(usize::to_string));
        fields.insert(place, stray);
        prop_assert!(fields.join(&separator).parse::<Position>().is_err());
    }

    #[test]
    fn any_text_is_a_position_or_a_printable_error(
        text in "(?s).{0,12}|[0-9 ,;\"#-]{0,50}|([.bwré\x1b]{6,8}/){5}[.bw]{7}",
    ) {
        if let Err(error) = text.parse::<Position>() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }

    #[test]
    fn a_board_is_taken_exactly_if_the_rules_allow_it(
        drops in prop::collection::vec((1..=7_usize, any::<bool>()), 0..20),
        hole in 0..100_usize,
    ) {
        let mut board = board::initialize();
        for (column, is_black) in drops {
            let color = if is_black { Color::Black } else { Color::White };
            let _ = board::drop_disc(&mut board, column, color);
        }
        if let Some(cell) = board.as_flattened_mut().get_mut(hole) {
            *cell = None;
        }
        let cells = board.as_flattened();
        let count = |color| cells.iter().filter(|&&cell| cell == Some(color)).count();
        let floats = (0..35).any(|index| cells[index].is_some() && cells[index + 7].is_none());
        let is_whites_turn = matches!(count(Color::Black).checked_sub(count(Color::White)), Some(0 | 1));
        prop_assert_eq!(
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
