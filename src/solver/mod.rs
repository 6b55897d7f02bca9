//! Exact scores on the 6x7 board. It shares no code with `board`, so tests hold each against the other.

mod bits;
mod book;
mod follow_up;
mod moves;
mod position;
mod search;
mod table;

pub use book::Book;
pub use position::{Position, Score, Step};
use search::Search;

/// Small enough to stay in the processor's cache. Larger tables save few nodes and slow every one.
const TABLE_BYTES: usize = 4 << 20;

pub struct Solver<'a> {
    book: Book<'a>,
    search: Search,
}

impl<'a> Solver<'a> {
    pub fn new(book: Book<'a>) -> Self {
        Solver {
            book,
            search: Search::new(TABLE_BYTES),
        }
    }

    /// How many positions it has searched so far.
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    pub fn score(&mut self, position: Position) -> Score {
        self.book
            .get(position)
            .unwrap_or_else(|| self.search.score(position))
    }

    /// Whether the score is `target` or more, which is quicker to settle than the score itself.
    pub fn reaches(&mut self, position: Position, target: Score) -> bool {
        self.book
            .get(position)
            .unwrap_or_else(|| self.search.bound(position, target))
            >= target
    }

    /// What playing in `column` scores for the player who does it, if that is legal.
    pub fn column_score(&mut self, position: Position, column: usize) -> Option<Score> {
        match position.play(column) {
            Step::Illegal => None,
            Step::Wins => Some(position.quickest_win()),
            Step::To(child) => Some(-self.score(child)),
        }
    }

    /// Whether playing in `column` is legal and scores `target` or more.
    pub fn column_reaches(&mut self, position: Position, column: usize, target: Score) -> bool {
        match position.play(column) {
            Step::Illegal => false,
            Step::Wins => position.quickest_win() >= target,
            Step::To(child) => !self.reaches(child, 1 - target),
        }
    }

    /// A column with the best score, unless the board is full.
    ///
    /// The choice among equals depends on the position alone, and mirrors with it. That keeps the
    /// games that it can lead to few enough for the book to cover their slow positions.
    pub fn best_column(&mut self, position: Position) -> Option<usize> {
        let mut columns = [4, 3, 5, 2, 6, 1, 7];
        if position != position.canonical() {
            columns = columns.map(|column| 8 - column);
        }
        // Facing two threats, every move loses alike, but a block is what people expect.
        let passed = Position {
            mover: position.waiter,
            waiter: position.mover,
        };
        columns.sort_by_key(|&column| passed.play(column) != Step::Wins);

        let score = self.score(position);
        columns
            .into_iter()
            .find(|&column| self.column_reaches(position, column, score))
    }
}

#[cfg(test)]
mod tests;
