//! Forced wins that are beyond the solver. Unlike the levels' search, this one tries every defence.

use super::evaluator::{Evaluator, Prospect, WIDTH};
use super::verdict::{Outlook, Verdict};
use crate::game::Game;

/// For a game with no win on this move: the column to play, and what is proved. The column is
/// `favorite` unless that loses, or another wins.
pub fn prove(game: &Game, favorite: usize, nodes: usize) -> (usize, Outlook) {
    let mut prover = Prover {
        evaluator: Evaluator::new(game),
        nodes_left: nodes,
    };
    // The evaluator counts columns from 0.
    let mut columns = prover.open_columns();
    columns.sort_by_key(|column| column.abs_diff(favorite - 1));
    let proof = prover.deepen(&mut columns, game.board().empty_cells());
    (columns[0] + 1, proof.unwrap_or(Outlook::Unknown))
}

/// Each of its answers is `None` once the nodes run out.
struct Prover {
    evaluator: Evaluator,
    nodes_left: usize,
}

type Claim = fn(&mut Prover, usize) -> Option<bool>;

impl Prover {
    /// Looks ever further ahead, and keeps the best of `columns` at the front.
    fn deepen(&mut self, columns: &mut Vec<usize>, empty_cells: usize) -> Option<Outlook> {
        let tries_every_attack = columns.len() <= WIDTH;
        for moves in 1..=empty_cells / 2 {
            let mut lost = 0;
            while self.after(columns[lost], Prover::wins, moves)? {
                lost += 1;
                if lost == columns.len() {
                    return Some(Outlook::Forced(Verdict::Loses(moves)));
                }
            }
            columns.drain(..lost);
            for index in 0..columns.len() {
                if self.after(columns[index], Prover::loses, moves)? {
                    columns.swap(0, index);
                    return Some(Outlook::Forced(Verdict::Wins(moves + 1)));
                }
            }
        }
        tries_every_attack.then_some(Outlook::Exact(Verdict::Draws))
    }

    /// Whether a win within `moves` was found for the player to move.
    fn wins(&mut self, moves: usize) -> Option<bool> {
        match self.evaluator.prospect() {
            Prospect::WinsAt(_) => Some(true),
            Prospect::MustBlock(column) if moves > 1 => {
                self.after(column, Prover::loses, moves - 1)
            }
            Prospect::Open if moves > 1 => {
                for column in self.evaluator.promising_columns() {
                    if self.after(column, Prover::loses, moves - 1)? {
                        return Some(true);
                    }
                }
                Some(false)
            }
            _ => Some(false),
        }
    }

    /// Whether the opponent was found to win within `moves`, whatever is played.
    fn loses(&mut self, moves: usize) -> Option<bool> {
        match self.evaluator.prospect() {
            Prospect::Full | Prospect::WinsAt(_) => Some(false),
            Prospect::MustBlock(column) => self.after(column, Prover::wins, moves),
            Prospect::Open => {
                for column in self.open_columns() {
                    if !self.after(column, Prover::wins, moves)? {
                        return Some(false);
                    }
                }
                Some(true)
            }
        }
    }

    /// Tests a claim about the other player, once `column` is played.
    fn after(&mut self, column: usize, claim: Claim, moves: usize) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        self.evaluator.play(column);
        let holds = claim(self, moves);
        self.evaluator.undo(column);
        holds
    }

    fn open_columns(&self) -> Vec<usize> {
        self.evaluator
            .playable()
            .map(|(column, _)| column)
            .collect()
    }
}
