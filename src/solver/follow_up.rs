//! What a player is sure to get by only ever answering, found without a search.
//!
//! The follower answers each move in the same column, and so claims every second cell of it
//! (Allis's *claimeven*). Normally those are the even rows. A playable cell on a claimed row is
//! conceded to the leader instead, and when the leader takes one such cell the follower takes another.
//! That needs an even number of them, which the second player always has.
//!
//! A threat on a claimed cell is a ceiling: the game ends before its column grows past it. So in a
//! column with a threat on an odd row, the follower may claim the odd rows instead. Each such column
//! changes the parity, so the first player needs exactly one, and the second player none or two.
//!
//! If the leader has no line even with all the other cells, the follower cannot lose.

use super::bits::{self, Bits, EVEN_ROWS, ODD_ROWS};
use super::position::{MAX_SCORE, Position};

/// Which player follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    #[inline(always)]
    pub fn to_move(position: Position) -> Side {
        if position.moves_played() % 2 == 0 {
            Side::First
        } else {
            Side::Second
        }
    }

    /// The rows where this player's threats tend to decide the game.
    #[inline(always)]
    pub fn rows(self) -> Bits {
        if self == Side::First {
            ODD_ROWS
        } else {
            EVEN_ROWS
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
#[inline(always)]
pub fn follow_up(position: Position, threats: Bits, side: Side) -> FollowUp {
    let (leader, follower, empty) = (position.mover, position.waiter, position.empty());
    let later = empty & !bits::playable(position.filled());

    let odd_threats = threats & later & ODD_ROWS;
    let one = bits::whole_columns(bits::first(odd_threats));
    let another = bits::whole_columns(bits::first(odd_threats & !one));
    let odd_columns = if side == Side::First {
        one
    } else if another == 0 {
        0
    } else {
        one | another
    };
    let can_follow = (side == Side::Second) | (one != 0);

    let claimed = later & (EVEN_ROWS ^ odd_columns);
    let unreached = bits::and_above(threats & claimed);
    let open_lines = bits::fours(leader | empty & !claimed & !unreached);

    // The leader can put off the end until only the cells under the ceilings are left.
    let early_win = bits::count((unreached | unreached >> 1) & bits::BOARD) >> 1;
    let late_win = i64::from(bits::fours(follower | claimed) != 0);
    let floor = if can_follow & (open_lines == 0) {
        early_win.max(late_win)
    } else {
        -i64::from(MAX_SCORE)
    };
    FollowUp { floor, open_lines }
}
