//! The solver, asked about games and answering in moves. Where it cannot tell, forced moves may.

use super::forcing;
use super::verdict::{Fate, Goal, SIGHT, Verdict};
use crate::game::Game;
use crate::solver::{Book, Engine, OutOfNodes, Position, Precision, Score, Size};

/// The nodes for one reply in `play`: about a third of a second.
const REPLY_NODES: u64 = 1_500_000;

/// The nodes for one answer of `analyze`.
const ANALYSIS_NODES: u64 = 15_000_000;

/// What a question may cost once the budget is spent. It is enough to find most short wins.
const LEAST_NODES: u64 = 3_000;

/// An answer is `None` if the game is over, the board is too large, or the nodes run out.
pub struct Oracle {
    engine: Option<Engine>,
    budget: u64,
    nodes_left: u64,
}

impl Oracle {
    /// The budget does not hold on 6x7, which has the book, nor up to 5x5, where all is quick.
    pub(super) fn new(size: Size, budget: u64) -> Oracle {
        let is_exact = size == Size::STANDARD || size.rows().max(size.columns()) <= 5;
        let budget = if is_exact { u64::MAX } else { budget };
        Oracle {
            engine: size
                .shape()
                .ok()
                .map(|shape| Engine::new(shape, Book::embedded())),
            budget,
            nodes_left: budget,
        }
    }

    /// An oracle that answers before a waiting player minds.
    pub fn for_reply(game: &Game) -> Oracle {
        Oracle::new(game.board().size(), REPLY_NODES)
    }

    pub fn for_analysis(size: Size) -> Oracle {
        Oracle::new(size, ANALYSIS_NODES)
    }

    /// Starts on the next reply, with a whole budget.
    pub fn refill(&mut self) {
        self.nodes_left = self.budget;
    }

    /// Whether deep questions are beyond it, until it is refilled or for good.
    pub(super) fn is_spent(&self) -> bool {
        self.engine.is_none() || self.nodes_left == 0
    }

    /// Lets `work` spend one part in `parts` of the nodes that are left.
    pub fn with_share<T>(&mut self, parts: usize, work: impl FnOnce(&mut Oracle) -> T) -> T {
        let kept = self.nodes_left - self.nodes_left / parts as u64;
        self.nodes_left -= kept;
        let result = work(self);
        self.nodes_left += kept;
        result
    }

    pub(super) fn best_column(&mut self, game: &Game) -> Option<usize> {
        self.ask(game, &|engine, position| {
            engine.best_column(position, Precision::Exact)
        })?
    }

    pub(super) fn verdict(&mut self, game: &Game, column: usize) -> Verdict {
        let exact = self.ask(game, &|engine, position| {
            let moves = |score: Score, quickest| score.abs_diff(quickest) as usize + 1;
            let score = engine.column_score(position, column, Precision::Exact)?;
            Ok(score.map(|score| match score {
                0 => Verdict::Draws,
                1.. => Verdict::Wins(moves(score, position.quickest_win())),
                _ => Verdict::Loses(moves(score, position.quickest_loss())),
            }))
        });
        if let Some(verdict) = exact.flatten() {
            verdict
        } else if let Some(line) = forcing::win_by(game, column, SIGHT) {
            Verdict::WinsWithin(line.len().div_ceil(2))
        } else if let Some(line) = forcing::win(&game.after(column), SIGHT) {
            Verdict::LosesWithin(line.len().div_ceil(2))
        } else {
            Verdict::Unknown
        }
    }

    /// Whether any column meets the goal.
    pub(super) fn can_meet(&mut self, game: &Game, goal: Goal) -> Option<bool> {
        self.ask(game, &|engine, position| {
            engine.reaches(position, least_score(position, goal))
        })
    }

    pub(super) fn meets(&mut self, game: &Game, column: usize, goal: Goal) -> Option<bool> {
        let exact = self.ask(game, &|engine, position| {
            engine.column_reaches(position, column, least_score(position, goal))
        });
        exact.or_else(|| match goal {
            Goal::WinWithin(moves) => Some(forcing::win_by(game, column, moves).is_some()),
            Goal::Keep(_) => None,
            Goal::Escape => Some(forcing::win(&game.after(column), SIGHT).is_none()),
        })
    }

    /// The fate of the player to move, before playing in `column` and after it.
    pub(super) fn fates(&mut self, game: &Game, column: usize) -> Option<[Fate; 2]> {
        let mut before = Fate::Loss;
        for fate in [Fate::Win, Fate::Draw] {
            if self.meets(game, column, Goal::Keep(fate))? {
                return Some([before.max(fate), fate]);
            }
            if before < fate && self.can_meet(game, Goal::Keep(fate))? {
                before = fate;
            }
        }
        Some([before, Fate::Loss])
    }

    /// Perfect play on both sides, to the end of the game or as far as the nodes go.
    pub(super) fn best_line(&mut self, game: &Game) -> Vec<usize> {
        let line = self.ask(game, &|engine, position| {
            Ok(engine.best_line(position).flatten().collect())
        });
        line.unwrap_or_default()
    }

    fn ask<T>(
        &mut self,
        game: &Game,
        question: &dyn Fn(&mut Engine, Position) -> Result<T, OutOfNodes>,
    ) -> Option<T> {
        let (engine, position) = (self.engine.as_mut()?, game.position()?);
        let before = engine.nodes();
        let answer = engine.within(self.nodes_left.max(LEAST_NODES), |engine| {
            question(engine, position)
        });
        self.nodes_left = self.nodes_left.saturating_sub(engine.nodes() - before);
        answer.ok()
    }
}

fn least_score(position: Position, goal: Goal) -> Score {
    match goal {
        Goal::WinWithin(moves) => (position.quickest_win() + 1 - moves as Score).max(1),
        Goal::Keep(Fate::Win) => 1,
        Goal::Keep(Fate::Draw) => 0,
        Goal::Keep(Fate::Loss) => position.quickest_loss(),
        Goal::Escape => (position.quickest_loss() + SIGHT as Score).min(0),
    }
}
