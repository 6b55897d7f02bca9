//! Alpha-beta search with iterative deepening, for any size of board.

use super::evaluator::{Evaluator, Prospect};
use crate::game::Game;
use crate::system::dice::Dice;

/// A win on this move. Each move of delay costs `DELAY`, which is more than any noise.
const WIN: i32 = 100_000_000;
const DELAY: i32 = 10_000;
/// Scores beyond this are wins and losses, not evaluations.
const DECIDED: i32 = WIN / 2;

const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy)]
pub struct Strength {
    /// The nodes that it may spend on looking further than one move.
    pub nodes: u64,
    /// Up to this much is added by chance to each move's score, so that games vary.
    pub noise: usize,
}

/// The best column found, unless the board is full.
pub fn choose(game: &Game, strength: Strength, dice: &mut Dice) -> Option<usize> {
    let evaluator = Evaluator::new(game);
    let columns = match evaluator.prospect() {
        Prospect::Full => return None,
        // The evaluator counts columns from 0.
        Prospect::WinsAt(column) | Prospect::MustBlock(column) => return Some(column + 1),
        Prospect::Open => evaluator.promising_columns(),
    };
    let mut moves: Vec<_> = columns
        .map(|column| RootMove {
            column,
            luck: dice.below(strength.noise) as i32,
        })
        .collect();

    // The first pass is always finished, so that there is a move to play.
    let mut search = Lookahead {
        evaluator,
        nodes_left: u64::MAX,
    };
    search.best_to_front(&mut moves, 0)?;
    search.nodes_left = strength.nodes;
    for depth in 1..MAX_DEPTH {
        let score = search.best_to_front(&mut moves, depth);
        if score.is_none_or(|score| score.abs() > DECIDED) {
            break;
        }
    }
    Some(moves[0].column + 1)
}

#[derive(Clone, Copy)]
struct RootMove {
    column: usize,
    luck: i32,
}

struct Lookahead {
    evaluator: Evaluator,
    nodes_left: u64,
}

impl Lookahead {
    /// Moves the best of `moves` to the front and returns its score, unless the nodes run out.
    fn best_to_front(&mut self, moves: &mut [RootMove], depth: u32) -> Option<i32> {
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let RootMove { column, luck } = moves[index];
            let score = self.after(column, depth, 0, best - luck, 2 * WIN)? + luck;
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(best)
    }

    /// The score of playing `column`, for the player who does it.
    fn after(&mut self, column: usize, depth: u32, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        self.evaluator.play(column);
        let reply = self.score(depth, ply + 1, -beta, -alpha);
        self.evaluator.undo(column);
        Some(-reply?)
    }

    fn score(&mut self, depth: u32, ply: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        match self.evaluator.prospect() {
            Prospect::Full => Some(0),
            Prospect::WinsAt(_) => Some(WIN - ply * DELAY),
            // A forced move costs no depth, so a chain of threats is followed to its end.
            Prospect::MustBlock(column) if ply < 2 * MAX_DEPTH as i32 => {
                self.after(column, depth, ply, alpha, beta)
            }
            Prospect::Open if depth > 0 => {
                for column in self.evaluator.promising_columns() {
                    alpha = alpha.max(self.after(column, depth - 1, ply, alpha, beta)?);
                    if alpha >= beta {
                        break;
                    }
                }
                Some(alpha)
            }
            Prospect::MustBlock(_) | Prospect::Open => Some(self.evaluator.evaluate()),
        }
    }
}
