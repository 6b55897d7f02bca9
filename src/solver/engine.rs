//! The questions that the crate puts to the search, within a limit on nodes if it sets one.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::book::Book;
use super::discs::Score;
use super::position::{Position, Successor};
use super::shape::Shape;
use super::team::{Member, OutOfNodes, Team};

/// How much of a score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// Only who wins: 1, 0 or -1.
    Sign,
}

impl Precision {
    pub fn round(self, score: Score) -> Score {
        match self {
            Precision::Exact => score,
            Precision::Sign => score.signum(),
        }
    }
}

/// Scores positions of one shape. What it remembers makes answers quicker, and never changes them.
pub struct Engine {
    book: Book,
    team: Arc<Team>,
    member: Member,
}

impl Engine {
    /// An engine that searches on the calling thread alone.
    pub fn new(shape: Shape, book: Book) -> Engine {
        Engine::in_team(book, Arc::new(Team::new(shape, NonZeroUsize::MIN)))
    }

    /// An engine for one of the team's threads.
    pub fn in_team(book: Book, team: Arc<Team>) -> Engine {
        Engine {
            book,
            member: Member::new(&team.shape),
            team,
        }
    }

    pub fn shape(&self) -> Shape {
        self.team.shape
    }

    /// How many positions it has searched so far.
    pub fn nodes(&self) -> u64 {
        self.member.nodes
    }

    /// Lets `work` search about `nodes` more positions, or fewer if a limit is in force already.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Engine) -> T) -> T {
        let outer = self.member.limit;
        self.member.limit = outer.min(self.member.nodes.saturating_add(nodes));
        let result = work(self);
        self.member.limit = outer;
        result
    }

    /// Narrows the range that the score can lie in, until all of it rounds alike.
    pub fn score(&mut self, position: Position, precision: Precision) -> Result<Score, OutOfNodes> {
        if let Some(score) = self.book.get(position) {
            return Ok(precision.round(score));
        }
        let (mut low, mut high) = (position.quickest_loss(), position.quickest_win());
        // Wins and losses within this many discs of the winner's are cheap to find or rule out.
        let quick = (position.shape.cells() / 6).min(7);
        let (no_quick_loss, quick_win) = (low + quick, high - quick + 1);
        // Does the first player win? That is a target of 1 for that player, and of 0 for the other.
        let who_wins = 1 - position.moves_played() % 2;
        loop {
            if precision.round(low) >= precision.round(high) {
                return Ok(precision.round(low));
            }
            // A proof costs most near the true score, which is seldom far from 0. So after the two
            // cheap questions, step outward from there: each step reuses most of the last one.
            let open = low + 1..=high;
            let target = if quick_win > 2 && open.contains(&quick_win) {
                quick_win
            } else if no_quick_loss < -1 && open.contains(&no_quick_loss) {
                no_quick_loss
            } else {
                who_wins.clamp(low + 1, high)
            };
            match self.bound(position, target)? {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
        }
    }

    /// What playing in `column` scores for the player who does it, if that is legal.
    pub fn column_score(
        &mut self,
        position: Position,
        column: usize,
        precision: Precision,
    ) -> Result<Option<Score>, OutOfNodes> {
        Ok(match position.play(column) {
            Successor::Illegal => None,
            Successor::Wins => Some(precision.round(position.quickest_win())),
            Successor::To(child) => Some(-self.score(child, precision)?),
        })
    }

    /// The same for each column, from the left.
    pub fn column_scores(
        &mut self,
        position: Position,
        precision: Precision,
    ) -> Result<Vec<Option<Score>>, OutOfNodes> {
        (1..=position.shape.columns())
            .map(|column| self.column_score(position, column, precision))
            .collect()
    }

    /// Whether the score is `target` or more, which is quicker to settle than the score itself.
    pub fn reaches(&mut self, position: Position, target: Score) -> Result<bool, OutOfNodes> {
        let bound = match self.book.get(position) {
            Some(score) => score,
            None => self.bound(position, target)?,
        };
        Ok(bound >= target)
    }

    /// Whether playing in `column` is legal and scores `target` or more.
    pub fn column_reaches(
        &mut self,
        position: Position,
        column: usize,
        target: Score,
    ) -> Result<bool, OutOfNodes> {
        Ok(match position.play(column) {
            Successor::Illegal => false,
            Successor::Wins => position.quickest_win() >= target,
            Successor::To(child) => !self.reaches(child, 1 - target)?,
        })
    }

    /// A column with the best score, if there is a move. Among equals, only the position decides.
    pub fn best_column(
        &mut self,
        position: Position,
        precision: Precision,
    ) -> Result<Option<usize>, OutOfNodes> {
        // The choice mirrors with the position.
        let Position { discs, shape } = position;
        let mut columns: Vec<_> = (1..=shape.columns()).collect();
        if discs != discs.canonical(&shape) {
            columns.reverse();
        }
        columns.sort_by_key(|column| (2 * column).abs_diff(shape.columns() + 1));
        // Facing two threats, every move loses alike, but a block is what people expect.
        let passed = position.with(discs.passed());
        columns.sort_by_key(|&column| passed.play(column) != Successor::Wins);

        let score = match self.score(position, precision)? {
            // The score is only a sign. Every move of a lost game has it, so any will do.
            ..0 if precision == Precision::Sign => position.quickest_loss(),
            score => score,
        };
        for column in columns {
            if self.column_reaches(position, column, score)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    /// The columns of perfect play on both sides, to the end of the game or to an error.
    pub fn best_line(
        &mut self,
        start: Position,
    ) -> impl Iterator<Item = Result<usize, OutOfNodes>> {
        let mut next = Some(start);
        std::iter::from_fn(move || {
            let position = next.take()?;
            let column = self.best_column(position, Precision::Exact).transpose()?;
            if let Ok(Successor::To(child)) = column.map(|column| position.play(column)) {
                next = Some(child);
            }
            Some(column)
        })
    }

    fn bound(&mut self, position: Position, target: Score) -> Result<Score, OutOfNodes> {
        assert_eq!(position.shape, self.shape(), "a table is for one shape");
        self.team.bound(&mut self.member, position.discs, target)
    }
}
