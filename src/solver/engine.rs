//! The questions that the crate puts to the search, within a limit on nodes if it sets one.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::book::Book;
use super::position::{Position, Score, Step};
use super::team::{Member, OutOfNodes, Team};

/// Wins and losses within this many discs of the winner's are cheap to find or rule out.
const QUICK: Score = 7;

/// How much of a score is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// Only who wins: 1, 0 or -1.
    Sign,
}

impl Precision {
    fn round(self, score: Score) -> Score {
        match self {
            Precision::Exact => score,
            Precision::Sign => score.signum(),
        }
    }
}

/// It remembers what it proves, which makes later answers quicker and never changes them.
pub struct Engine {
    book: Book,
    team: Arc<Team>,
    member: Member,
}

impl Engine {
    /// An engine that searches on the calling thread alone.
    pub fn new(book: Book) -> Engine {
        Engine::in_team(book, Arc::new(Team::new(NonZeroUsize::MIN)))
    }

    /// An engine for one of the team's threads.
    pub fn in_team(book: Book, team: Arc<Team>) -> Engine {
        Engine {
            book,
            team,
            member: Member::new(),
        }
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
        let (no_quick_loss, quick_win) = (low + QUICK, high - QUICK + 1);
        // Does the first player win? That is a target of 1 for that player, and of 0 for the other.
        let who_wins = 1 - position.moves_played() % 2;
        while precision.round(low) < precision.round(high) {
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
            match self.team.bound(&mut self.member, position, target)? {
                bound if bound >= target => low = bound,
                bound => high = bound,
            }
        }
        Ok(precision.round(low))
    }

    /// What playing in `column` scores for the player who does it, if that is legal.
    pub fn column_score(
        &mut self,
        position: Position,
        column: usize,
        precision: Precision,
    ) -> Result<Option<Score>, OutOfNodes> {
        Ok(match position.play(column) {
            Step::Illegal => None,
            Step::Wins => Some(precision.round(position.quickest_win())),
            Step::To(child) => Some(-self.score(child, precision)?),
        })
    }

    /// Whether the score is `target` or more, which is quicker to settle than the score itself.
    pub fn reaches(&mut self, position: Position, target: Score) -> Result<bool, OutOfNodes> {
        let bound = match self.book.get(position) {
            Some(score) => score,
            None => self.team.bound(&mut self.member, position, target)?,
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
            Step::Illegal => false,
            Step::Wins => position.quickest_win() >= target,
            Step::To(child) => !self.reaches(child, 1 - target)?,
        })
    }

    /// A column with the best score, if there is a move. Among equals, only the position decides.
    pub fn best_column(&mut self, position: Position) -> Result<Option<usize>, OutOfNodes> {
        // A choice that mirrors with the position leads to few enough games for the book to cover
        // their slow positions.
        let mut columns = [4, 3, 5, 2, 6, 1, 7];
        if position != position.canonical() {
            columns = columns.map(|column| 8 - column);
        }
        // Facing two threats, every move loses alike, but a block is what people expect.
        let passed = Position {
            mover: position.waiter,
            waiter: position.mover,
        };
        let blocks = columns
            .into_iter()
            .filter(|&column| passed.play(column) == Step::Wins);

        let score = self.score(position, Precision::Exact)?;
        for column in blocks.chain(columns) {
            if self.column_reaches(position, column, score)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }
}
