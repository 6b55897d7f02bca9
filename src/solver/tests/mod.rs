mod shapes;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::memory::Memory;
use super::move_order::Merits;
use super::position::Successor;
use super::search::Search;
use super::table::Table;
use super::*;
use crate::board::{self, Board, Color};
use crate::system::dice::Dice;

const SHAPE: Shape = Shape::STANDARD;

/// Whose turn it is, if black began.
fn turn(board: &Board) -> Color {
    Color::BOTH[board.as_flattened().iter().flatten().count() % 2]
}

/// The board after a seeded game of this many moves that nobody has won, by the plain rules.
fn random_board(seed: u64, moves: usize) -> Board {
    let mut dice = Dice::new(seed, 0);
    let (mut board, mut played) = (board::initialize(), 0);
    while played < moves {
        let color = turn(&board);
        // Most games should get past the shortcuts for a win or a loss in one.
        let is_block = |column| wins(&mut board.clone(), column, color.other()) == Some(true);
        let block = (1..=7).find(|&column| is_block(column));
        match wins(&mut board, block.unwrap_or(1 + dice.below(7)), color) {
            Some(true) => (board, played) = (board::initialize(), 0),
            Some(false) => played += 1,
            None => {}
        }
    }
    board
}

/// Drops a disc, if that is legal, and tells whether it wins.
fn wins(board: &mut Board, column: usize, color: Color) -> Option<bool> {
    let row = board::drop_disc(board, column, color).ok()?;
    board::check_disc(board, row, column)
}

fn random_position(seed: u64, moves: usize) -> Position {
    let board = random_board(seed, moves);
    Position::from_board(&board, turn(&board)).unwrap()
}

/// The score by trying every move to the end, with the plain rules.
fn minimax(board: &Board, color: Color, played: Score) -> Score {
    let score = |column| {
        let mut board = *board;
        Some(if wins(&mut board, column, color)? {
            22 - (played / 2 + 1)
        } else {
            -minimax(&board, color.other(), played + 1)
        })
    };
    (1..=7).filter_map(score).max().unwrap_or(0)
}

fn bookless() -> Solver {
    Solver(Engine::new(SHAPE, Book::EMPTY))
}

/// One search with one table, which gives up after `most_nodes`.
fn bound(table: &Table, position: Position, target: Score, most_nodes: u64) -> Option<Score> {
    let memory = Memory {
        shared: table,
        own: table,
    };
    let (merits, give_up) = (Merits::pair(&SHAPE), |nodes| nodes > most_nodes);
    Search::new(&SHAPE, &merits, memory, None, &give_up).bound(position.discs, target)
}

fn best_of_children(solver: &mut Solver, position: Position) -> Option<Score> {
    solver.column_scores(position).into_iter().flatten().max()
}

#[test]
#[ignore = "slow"]
fn position_counts_are_the_published_ones() {
    let mut layer = HashSet::from([Position::default()]);
    // OEIS A212693, which counts the positions that have just been won too.
    for published in [7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186] {
        let (mut keys, mut next) = (HashSet::new(), HashSet::new());
        for position in layer {
            for column in 1..=7 {
                let cell = SHAPE.playable(position.discs.filled()) & SHAPE.column(column);
                keys.extend((cell != 0).then(|| position.discs.after(cell).key(&SHAPE)));
                if let Successor::To(child) = position.play(column) {
                    next.insert(child);
                }
            }
        }
        assert_eq!(keys.len(), published);
        layer = next;
    }
}

#[test]
#[ignore = "slow"]
fn endgames_match_naive_minimax_with_any_table() {
    let (mut solver, tiny) = (bookless(), Table::new(1, &SHAPE));
    for (seed, moves) in (0..300).zip((30..42).cycle()) {
        let (board, position) = (random_board(seed, moves), random_position(seed, moves));
        let score = minimax(&board, turn(&board), moves as Score);
        assert_eq!(solver.score(position), score, "seed {seed}");
        for target in [score, score + 1] {
            let bound = bound(&tiny, position, target, u64::MAX);
            assert_eq!(bound, Some(score), "seed {seed}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn boards_that_no_game_reaches_match_naive_minimax() {
    let mut solver = Solver::new();
    let mut tried = 0;
    for seed in 0..2000 {
        // The colours are swapped, so white began. Then two discs change places.
        let moves = 32 + seed as usize % 8;
        let mut board = random_board(seed, moves).map(|row| row.map(|cell| cell.map(Color::other)));
        let mover = [Color::White, Color::Black][moves % 2];
        let mut dice = Dice::new(seed, 0);
        let [a, b] = [(); 2].map(|()| dice.below(42));
        board.as_flattened_mut().swap(a, b);
        if let Ok(position) = Position::from_board(&board, mover) {
            let score = minimax(&board, mover, moves as Score);
            assert_eq!(solver.score(position), score, "seed {seed}");
            tried += 1;
        }
    }
    assert!(tried > 500, "{tried}");
}

#[test]
#[ignore = "slow"]
fn threads_agree_with_one_whether_they_share_a_position_or_only_the_table() {
    let positions: [_; 12] = std::array::from_fn(|seed| random_position(seed as u64, 12));
    let scores = |mut solver: Solver| positions.map(|position| solver.score(position));
    let expected = scores(bookless());
    for askers in [1, 3] {
        let team = Arc::new(Team::new(SHAPE, NonZeroUsize::new(6).unwrap()));
        std::thread::scope(|scope| {
            for _ in 0..askers {
                let solver = Solver(Engine::in_team(Book::EMPTY, Arc::clone(&team)));
                scope.spawn(|| assert_eq!(scores(solver), expected));
            }
        });
    }
}

#[test]
fn a_search_that_gives_up_leaves_only_true_bounds() {
    let mut solver = bookless();
    let mut interruptions = 0;
    for position in (0..20).map(|seed| random_position(seed, 16)) {
        let (score, table) = (solver.score(position), Table::new(1 << 18, &SHAPE));
        for target in [score, score + 1] {
            let attempt = || bound(&table, position, target, 500);
            let bound = (0..10_000).find_map(|_| {
                let bound = attempt();
                interruptions += usize::from(bound.is_none());
                bound
            });
            assert_eq!(bound, Some(score));
        }
    }
    assert!(interruptions > 20, "{interruptions}");
}

#[test]
fn a_limit_on_nodes_holds_for_its_own_work_alone() {
    let (Solver(mut engine), position) = (bookless(), random_position(0, 12));
    let score = |engine: &mut Engine| engine.score(position, Precision::Exact);
    let limited = engine.within(1000, |engine| engine.within(u64::MAX, score));
    assert_eq!(limited, Err(OutOfNodes));
    assert!((1000..1300).contains(&engine.nodes()));
    assert_eq!(score(&mut engine), Ok(bookless().score(position)));
}

#[test]
#[ignore = "slow"]
fn each_score_is_the_best_of_its_children_and_equals_its_mirror() {
    let mut solver = bookless();
    for (seed, moves) in (0..600).zip((16..36).cycle()) {
        let position = random_position(seed, moves);
        let mirrored = position.with(position.discs.mirrored(&SHAPE));
        let score = solver.score(position);
        let best = best_of_children(&mut solver, position);
        assert_eq!(best, Some(score), "seed {seed}");
        let sign = solver.0.score(position, Precision::Sign);
        assert_eq!(sign, Ok(score.signum()), "seed {seed}");
        assert_eq!(solver.score(mirrored), score, "seed {seed}");
        let column = solver.best_column(position).unwrap();
        assert_eq!(solver.best_column(mirrored), Some(8 - column));
    }
}

#[test]
fn the_search_visits_the_same_nodes_on_every_machine() {
    let mut solver = bookless();
    for seed in 0..20 {
        solver.score(random_position(seed, 12));
    }
    // A change here is a change to the search: benchmark it before you accept the new number.
    assert_eq!(solver.0.nodes(), 677_644);
}

#[test]
#[ignore = "slow"]
fn a_sample_of_openings_and_their_columns_needs_no_search() {
    let mut solver = Solver::new();
    for seed in 0..2000 {
        let position = random_position(seed, seed as usize % Book::MOVES as usize);
        let best = best_of_children(&mut solver, position);
        assert_eq!(Book::embedded().get(position), best);
        assert_eq!(solver.0.nodes(), 0, "a child is missing");
    }
}

#[test]
#[ignore = "slow"]
fn the_book_agrees_with_a_search_that_has_none() {
    // No game gets here: black began, and yet has no disc on the bottom row.
    let unreached = "......./......./......./bw....b/bb...bb/ww...ww".parse();
    assert_eq!(Book::embedded().get(unreached.unwrap()), None);
    let mut solver = bookless();
    for seed in 0..80 {
        let position = random_position(seed, 8 + seed as usize % 4);
        assert_eq!(Book::embedded().get(position), Some(solver.score(position)));
    }
}
