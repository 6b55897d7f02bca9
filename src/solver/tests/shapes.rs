//! Every shape of board, held against the plain rules.

use std::collections::HashMap;

use crate::game::Game;
use crate::game::palette::Palette;
use crate::solver::position::Successor;
use crate::solver::{Position, Score, Shape, Solver};
use crate::system::dice::Dice;

fn every_shape() -> impl Iterator<Item = Shape> {
    (1..=12).flat_map(|columns| (1..=70).flat_map(move |rows| Shape::new(rows, columns)))
}

/// Scores a game by trying every move, and checks the solver on each position along the way.
fn minimax(game: &Game, solver: &mut Solver, known: &mut HashMap<Vec<String>, Score>) -> Score {
    let left = game.board().empty_cells() as Score;
    if game.outcome().is_some() {
        // The winner has just moved, and so has half of the empty cells, rounded down.
        return game.winner().map_or(0, |_| -(left / 2 + 1));
    }
    let key = game.board().letters(Palette::BLACK_AND_RED);
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let columns = game.board().open_columns().into_iter();
    let scores = columns.map(|column| -minimax(&game.after(column), solver, known));
    let score = scores.max().unwrap();
    assert_eq!(solver.score(game.position().unwrap()), score, "{key:?}");
    known.insert(key, score);
    score
}

/// Returns how many shapes have at most `most` ways to stack discs.
fn check_all_positions(most: f64) -> usize {
    let stacks =
        |shape: &Shape| (2_f64.powi(shape.rows() as i32 + 1) - 1.0).powi(shape.columns() as i32);
    let shapes = every_shape().filter(|shape| stacks(shape) <= most);
    let games: Vec<_> = shapes.map(|shape| Game::of_size(shape.into())).collect();
    for game in &games {
        minimax(game, &mut Solver::new(), &mut HashMap::new());
    }
    games.len()
}

#[test]
fn every_position_of_the_smallest_boards_has_its_minimax_score() {
    assert_eq!(check_all_positions(60_000.0), 33);
}

#[test]
#[ignore = "slow"]
fn every_position_up_to_4x4_and_3x5_has_its_minimax_score() {
    assert_eq!(check_all_positions(1_000_000.0), 44);
}

/// Plays at random without winning, as long as it can, and checks each move that it could make.
fn long_game(shape: Shape, dice: &mut Dice) -> Game {
    let (mut game, mut position) = (Game::of_size(shape.into()), Position::empty(shape));
    loop {
        let mut quiet = Vec::new();
        for column in 0..=shape.columns() + 1 {
            let mut next = game.clone();
            let expected = match next.play(column) {
                Err(_) => Successor::Illegal,
                Ok(()) if next.winner().is_some() => Successor::Wins,
                Ok(()) if next.outcome().is_some() => return game,
                Ok(()) => {
                    quiet.push((column, next.position().unwrap()));
                    Successor::To(next.position().unwrap())
                }
            };
            assert_eq!(position.play(column), expected, "{game:?}");
        }
        let Some((column, next)) = dice.pick(&quiet) else {
            return game;
        };
        (game, position) = (game.after(column), next);
    }
}

#[test]
#[ignore = "slow"]
fn on_every_shape_moves_and_endgames_agree_with_the_plain_rules() {
    assert_eq!(every_shape().count(), 170);
    for shape in every_shape() {
        let solver = &mut Solver::new();
        let cells = shape.rows() * shape.columns();
        let games = (0..).map(|seed| long_game(shape, &mut Dice::new(seed, 0)));
        for game in games.filter(|game| game.board().empty_cells() <= 9).take(3) {
            let endgame = game.up_to(cells.saturating_sub(9));
            minimax(&endgame, solver, &mut HashMap::new());
        }
    }
}

/// Deeper positions than minimax can reach, where the table and the follow-up rules do the work.
#[test]
fn on_large_shapes_each_score_is_the_best_of_its_columns() {
    let largest = [(15, 4), (11, 5), (9, 6), (8, 7), (7, 8), (6, 9), (5, 9)];
    for (rows, columns) in largest.into_iter().chain([(6, 7)]) {
        let (shape, solver) = (Shape::new(rows, columns).unwrap(), &mut Solver::new());
        for seed in 0..20 {
            let game = long_game(shape, &mut Dice::new(seed, 1)).up_to(rows * columns - 24);
            let position = game.position().unwrap();
            let columns = solver.all_column_scores(position);
            let best = columns.into_iter().flatten().max();
            assert_eq!(Some(Solver::new().score(position)), best, "{game:?}");
        }
    }
}

/// As Tromp and Steininger solved them.
#[test]
#[ignore = "slow"]
fn empty_boards_have_their_published_scores() {
    // From 4 rows and 4 columns upwards.
    let published = [&[0, 0, -1, 0][..], &[0, 0, 0], &[0, 0, -1], &[0]];
    for (rows, scores) in (4..).zip(published) {
        for (columns, &score) in (4..).zip(scores) {
            let empty = Position::empty(Shape::new(rows, columns).unwrap());
            assert_eq!(Solver::new().score(empty), score, "{rows}x{columns}");
        }
    }
}
