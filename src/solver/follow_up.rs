//! What a player is sure to get by only ever answering, found without a search.
//!
//! The follower answers each move in the same column, and so claims every second cell of it
//! (Allis's *claimeven*). Normally those are the even rows, which are paired from the top. A playable
//! cell on a claimed row is conceded to the leader instead, and when the leader takes one such cell
//! the follower takes another. That needs an even number of them, which
//! the player who would fill the board always has.
//!
//! A threat on a claimed cell is a ceiling: the game ends before its column grows past it. So in a
//! column with a threat on an odd row, the follower may claim the odd rows instead. Each such column
//! changes the parity, so that player needs none or two, and the other exactly one.
//!
//! If the leader has no line even with all the other cells, the follower cannot lose. The same holds,
//! whatever the parity, if the leader has only vertical lines left: each is blocked as it comes.

use super::bits::{self, Bits};
use super::discs::{Discs, MAX_SCORE};
use super::shape::Shape;

/// The two players, by the rows that suit them. `Even` would play the last disc of a full board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Odd,
    Even,
}

impl Side {
    #[inline(always)]
    pub fn to_move(discs: Discs, shape: &Shape) -> Side {
        if discs.left(shape) % 2 == 0 {
            Side::Odd
        } else {
            Side::Even
        }
    }

    /// The rows where this player's threats tend to decide the game.
    #[inline(always)]
    pub fn rows(self, shape: &Shape) -> Bits {
        match self {
            Side::Odd => shape.odd_rows(),
            Side::Even => shape.even_rows,
        }
    }
}

pub struct FollowUp {
    /// The follower scores at least this.
    pub floor: i64,
    /// The leader's lines that following does not stop.
    pub open_lines: Bits,
}

/// Lets the player who has just moved follow from here on. `threats` are that player's.
/// The leader must not be able to win at once.
#[inline(always)]
pub fn follow_up(discs: Discs, threats: Bits, side: Side, shape: &Shape) -> FollowUp {
    let (leader, follower, empty) = (discs.mover, discs.waiter, discs.empty(shape));
    let later = empty & !shape.playable(discs.filled());

    let odd_threats = threats & later & shape.odd_rows();
    let one = shape.whole_columns(bits::first(odd_threats));
    let another = shape.whole_columns(bits::first(odd_threats & !one));
    let odd_columns = if side == Side::Odd {
        one
    } else if another == 0 {
        0
    } else {
        one | another
    };
    let can_follow = (side == Side::Even) | (one != 0);

    let claimed = later & (shape.even_rows ^ odd_columns);
    let unreached = shape.and_above(threats & claimed);
    let open_lines = shape.fours(leader | empty & !claimed & !unreached);

    // The leader can put off the end until only the cells under the ceilings are left.
    let early_win = bits::count((unreached | unreached >> 1) & shape.board) >> 1;
    let late_win = i64::from(shape.fours(follower | claimed) != 0);
    let floor = if can_follow & (open_lines == 0) {
        early_win.max(late_win)
    } else if shape.sideways_fours(leader | empty) == 0 {
        0
    } else {
        -i64::from(MAX_SCORE)
    };
    FollowUp { floor, open_lines }
}
