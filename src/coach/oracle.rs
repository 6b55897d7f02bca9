//! The solver, asked about games and answering in moves.

use super::verdict::{Fate, Goal, Verdict};
use crate::game::Game;
use crate::game::size::Size;
use crate::solver::{Book, Engine, Position, Precision, Score, Step};

/// What a line of best play may cost. A review shows several, and each is only an illustration.
const LINE_NODES: u64 = 300_000;

/// Each answer is `None` for a game that is over, or on a board that is not solved.
pub struct Oracle(Engine);

impl Oracle {
    pub fn new() -> Oracle {
        Oracle(Engine::new(Book::embedded()))
    }

    pub fn solves(size: Size) -> bool {
        size == Size::STANDARD
    }

    pub fn best_column(&mut self, game: &Game) -> Option<usize> {
        self.0.best_column(position(game)?).ok()?
    }

    pub(super) fn verdict(&mut self, game: &Game, column: usize) -> Option<Verdict> {
        let position = position(game)?;
        let score = self.0.column_score(position, column, Precision::Exact);
        let moves = |score: Score, quickest| score.abs_diff(quickest) as usize + 1;
        Some(match score.ok()?? {
            0 => Verdict::Draws,
            score @ 1.. => Verdict::Wins(moves(score, position.quickest_win())),
            score => Verdict::Loses(moves(score, position.quickest_loss())),
        })
    }

    /// Whether any column meets the goal.
    pub(super) fn can_meet(&mut self, game: &Game, goal: Goal) -> Option<bool> {
        let position = position(game)?;
        self.0.reaches(position, least_score(position, goal)).ok()
    }

    pub(super) fn meets(&mut self, game: &Game, column: usize, goal: Goal) -> Option<bool> {
        let position = position(game)?;
        let target = least_score(position, goal);
        self.0.column_reaches(position, column, target).ok()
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

    /// Perfect play on both sides, to the end of the game or as far as [`LINE_NODES`] go.
    pub(super) fn best_line(&mut self, game: &Game) -> Vec<usize> {
        let (mut line, mut next) = (Vec::new(), position(game));
        self.0.within(LINE_NODES, |engine| {
            while let Some(position) = next.take() {
                let Ok(Some(column)) = engine.best_column(position) else {
                    break;
                };
                line.push(column);
                if let Step::To(child) = position.play(column) {
                    next = Some(child);
                }
            }
        });
        line
    }

    /// In a game that is known to be won, the winning column that is quickest to prove.
    pub(super) fn winning_column(&mut self, game: &Game) -> Option<usize> {
        let position = position(game)?;
        (8..32).find_map(|doublings| {
            (1..=game.board().columns()).find(|&column| {
                let wins = |engine: &mut Engine| engine.column_reaches(position, column, 1);
                self.0.within(1 << doublings, wins) == Ok(true)
            })
        })
    }
}

fn position(game: &Game) -> Option<Position> {
    Position::from_board(&game.board().standard()?, game.turn()).ok()
}

fn least_score(position: Position, goal: Goal) -> Score {
    match goal {
        Goal::WinWithin(moves) => (position.quickest_win() + 1 - moves as Score).max(1),
        Goal::Keep(Fate::Win) => 1,
        Goal::Keep(Fate::Draw) => 0,
        Goal::Keep(Fate::Loss) => position.quickest_loss(),
        Goal::Outlast(moves) => (position.quickest_loss() + moves as Score).min(0),
    }
}
