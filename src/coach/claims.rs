//! What hints and reviews claim, held against brute force and the solver.

use super::mistakes::{self, Mistake};
use super::proof::{self, Proof};
use super::threats;
use super::verdict::{self, Verdict};
use crate::board::Outcome;
use crate::game::Game;
use crate::game::tests::random_game;
use crate::solver::Solver;
use crate::system::dice::Dice;

const SIZES: [&str; 8] = ["4x4", "4x5", "5x4", "6x8", "1x12", "2x11", "5x11", "3x3"];

fn after(game: &Game, column: usize) -> Game {
    let mut game = game.clone();
    game.play(column).unwrap();
    game
}

fn columns(game: &Game, test: &dyn Fn(&Game) -> bool) -> Vec<usize> {
    let is_live = game.outcome().is_none();
    game.board()
        .columns_where(&|(_, column)| is_live && test(&after(game, column)))
}

fn is_won(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Winner(_)))
}

fn passed(game: &Game) -> Game {
    Game::starting_from(game.board().clone(), game.turn().other())
}

/// Whether the player to move wins within `moves` of their own.
fn wins(game: &Game, moves: usize) -> bool {
    let mut children = game
        .board()
        .playable()
        .into_iter()
        .map(|cell| after(game, cell.1));
    moves > 0 && game.outcome().is_none() && children.any(|next| loses(&next, moves - 1))
}

/// Whether the player to move has lost, or does within `moves` of the opponent's.
fn loses(game: &Game, moves: usize) -> bool {
    if moves == 0 || game.outcome().is_some() {
        return is_won(game);
    }
    let playable = game.board().playable();
    playable
        .iter()
        .all(|cell| wins(&after(game, cell.1), moves))
}

/// A game that is not over, with no win on the next move.
fn quiet_game(size: &str, dice: &mut Dice) -> Game {
    let mut game = random_game(size, 99, dice);
    while game.outcome().is_some() || wins(&game, 1) {
        game.rewind(game.moves().len().saturating_sub(1 + dice.below(3)));
    }
    game
}

#[test]
fn proofs_agree_with_brute_force() {
    let mut checked = [0; 3];
    for (seed, size) in (0..160).zip(SIZES.iter().cycle()) {
        let game = quiet_game(size, &mut Dice::new(seed, 0));
        let (column, proof) = proof::prove(&game, game.board().playable()[0].1, 3_000);
        let next = after(&game, column);
        let empty = game.board().rows() * game.board().columns() - game.moves().len();
        let (kind, holds) = match proof {
            Proof::WinsWithin(moves @ ..=3) => (0, loses(&next, moves - 1)),
            Proof::LosesWithin(moves @ ..=3) => (1, loses(&game, moves) && !wins(&next, moves - 1)),
            Proof::Draws | Proof::NobodyCanWin if empty <= 9 => {
                (2, !wins(&game, 9) && !wins(&next, 9))
            }
            Proof::Nothing => (0, !wins(&game, 2) && !loses(&game, 1)),
            _ => continue,
        };
        assert!(holds, "{proof:?} by column {column} in {game:?}");
        checked[kind] += usize::from(proof != Proof::Nothing);
    }
    assert!(checked.iter().all(|&count| count >= 5), "{checked:?}");
}

#[test]
fn proofs_agree_with_the_solver() {
    let (mut solver, mut proved) = (Solver::new(), 0);
    for seed in 0..200 {
        let game = quiet_game("6x7", &mut Dice::new(seed, 0));
        let position = verdict::position(&game).unwrap();
        let (column, proof) = proof::prove(&game, game.board().playable()[0].1, 5_000);
        let claim = match proof {
            Proof::WinsWithin(moves) => Verdict::Wins(moves),
            Proof::LosesWithin(moves) => Verdict::Loses(moves),
            Proof::Draws | Proof::NobodyCanWin => Verdict::Draws,
            Proof::Nothing => continue,
        };
        let score = solver.score(position);
        assert_eq!(claim, Verdict::new(position, score), "{game:?}");
        assert_eq!(solver.column_score(position, column), Some(score));
        proved += 1;
    }
    assert!(proved > 40, "{proved}");
}

#[test]
fn a_hint_names_a_threat_exactly_when_there_is_one() {
    let has_fork =
        |game: &Game| !columns(game, &|next| columns(&passed(next), &is_won).len() > 1).is_empty();
    let mut stops = 0;
    for (seed, size) in (0..200).zip(SIZES.iter().cycle()) {
        let game = quiet_game(size, &mut Dice::new(seed, 1));
        let threats = columns(&passed(&game), &is_won);
        for cell in game.board().playable() {
            let said = threats::effects(game.board(), cell, game.turn()).concat();
            let next = after(&game, cell.1);
            assert_eq!(said.contains("blocks"), threats.contains(&cell.1));
            assert_eq!(said.contains("threatens"), wins(&passed(&next), 1));
            let is_quiet = threats.is_empty() && !wins(&next, 1);
            assert_eq!(
                said.contains("stops"),
                is_quiet && has_fork(&passed(&game)) && !has_fork(&next),
                "{said}"
            );
            stops += usize::from(said.contains("stops"));
        }
    }
    assert!(stops > 10, "{stops}");
}

#[test]
fn every_slip_is_found_and_none_is_made_up() {
    let mut solver = Solver::new();
    for (seed, size) in (0..200).zip(SIZES.iter().cycle()) {
        let played = random_game(size, 99, &mut Dice::new(seed, 0));
        let mut found = mistakes::find(&played, &mut solver).into_iter();
        let mut game = Game::of_size(played.board().size());
        for column in played.played_columns() {
            let next = after(&game, column);
            let (own, threats) = (columns(&game, &is_won), columns(&passed(&game), &is_won));
            let on_top = columns(&next, &is_won).contains(&column);
            let unblocked = if threats.contains(&column) {
                vec![]
            } else {
                threats
            };
            if !is_won(&next) && (on_top || !own.is_empty() || !unblocked.is_empty()) {
                let Mistake {
                    number,
                    player,
                    mut slips,
                    ..
                } = found.next().unwrap();
                assert_eq!((number, player), (next.moves().len(), game.turn()));
                slips.safe.sort_unstable();
                assert!(!own.is_empty() || slips.safe == columns(&game, &|next| !wins(next, 1)));
                assert_eq!(
                    (slips.missed_wins, slips.missed_blocks, slips.let_win_on_top),
                    (own, unblocked, on_top)
                );
            }
            game = next;
        }
        assert!(found.next().is_none());
    }
}

#[test]
fn swings_agree_with_exact_scores() {
    let mut solver = Solver::new();
    for seed in 0..12 {
        let mut game = random_game("6x7", 42, &mut Dice::new(seed, 0));
        let found = mistakes::find(&game, &mut solver);
        while let Some(column) = game.played_columns().last() {
            let number = game.moves().len();
            game.rewind(number - 1);
            // Exact scores are slow just beyond the book.
            if (9..15).contains(&number) {
                continue;
            }
            let results = solver
                .column_scores(verdict::position(&game).unwrap())
                .map(|score| score.map(i32::signum));
            let best = results.into_iter().max().unwrap();
            let better = Vec::from_iter((1..=7).filter(|column| results[column - 1] == best));
            let mistake = found.iter().find(|mistake| mistake.number == number);
            let swing = mistake.and_then(|mistake| mistake.swing.as_ref());
            let sign = |result| Some((result as i32).signum());
            assert_eq!(
                swing.map(|swing| (sign(swing.before), sign(swing.after), &swing.better)),
                (!better.contains(&column)).then_some((best, results[column - 1], &better))
            );
        }
    }
}
