//! Puzzles, held against the solver and the plain rules.

use std::collections::HashSet;

use clap::ValueEnum;

use super::reasons::{check_win, threats};
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::reason::Theme;
use crate::coach::supply::Supply;
use crate::solver::{Size, Solver};

fn check(puzzle: &Puzzle, oracle: &mut Oracle, solver: &mut Solver) {
    let Puzzle { game, win, .. } = puzzle;
    let scores = solver.all_column_scores(game.position().unwrap());
    let best = *scores.iter().max().unwrap();
    let best_columns: Vec<_> = (1..=7).filter(|at| scores[at - 1] == best).collect();
    assert_eq!((&puzzle.answers, best_columns.len()), (&best_columns, 1));
    if puzzle.theme() == Some(Theme::Block) {
        return assert!(threats(game) == best_columns && best >= Some(0));
    }
    check_win(win.as_ref().unwrap(), game, solver);

    // Winning at once scores this, and each move of delay one less.
    let quickest = game.board().empty_cells().div_ceil(2);
    assert_eq!(best, Some((quickest + 1 - puzzle.length()) as i32));
    let mut rest = puzzle.clone();
    for left in (1..puzzle.length()).rev() {
        rest = rest
            .defend(rest.answers[rest.answers.len() - 1], oracle)
            .unwrap()
            .1;
        assert_eq!(rest.length(), left);
    }
    assert!(rest.game.after(rest.answers[0]).winner().is_some());
}

fn check_supplies(count: usize) {
    let (oracle, solver) = (&mut Oracle::new(Size::STANDARD, 0), &mut Solver::new());
    for (seed, &theme) in (0..).zip(Theme::value_variants()) {
        let mut supply = Supply::new(seed, Some(theme));
        let mut seen = HashSet::new();
        for _ in 0..count {
            let puzzle = supply.next(oracle);
            assert!(puzzle.theme() == Some(theme) && seen.insert(puzzle.game.position()));
            check(&puzzle, oracle, solver);
            supply.adapt(true);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_puzzle_has_one_answer_a_true_goal_and_a_true_theme() {
    check_supplies(10);
}

#[test]
#[ignore = "takes a minute"]
fn full_thousands_of_puzzles_are_true() {
    check_supplies(350);
}

#[test]
fn puzzles_grow_as_they_are_solved_and_shrink_as_they_are_missed() {
    let oracle = &mut Oracle::new(Size::STANDARD, 0);
    let mut supply = Supply::new(1, None);
    let lengths = [true, true, true, true, false, false, false, false, false].map(|is_solved| {
        let length = supply.next(oracle).length();
        supply.adapt(is_solved);
        length
    });
    assert_eq!(lengths, [1, 2, 2, 2, 3, 2, 2, 2, 1]);
}
