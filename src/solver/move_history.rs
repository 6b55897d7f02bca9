//! Which moves have lately worked elsewhere in the search. Playing them again finds more proofs
//! already in the table.

use super::bits::{self, Bits, number};
use super::follow_up::Side;

/// The standing of a move that always works. One that always fails has the negative of this.
pub const BEST_STANDING: i16 = 1 << 10;

/// A standing moves a quarter, or a 32nd, of the way to its goal.
const LONG_STEP: u32 = 2;
const SHORT_STEP: u32 = 5;

/// A standing for each cell.
type Standings = [i16; 64];

/// For each side, how a cell has fared at any time, and as the reply to each other cell.
pub struct MoveHistory {
    overall: [Standings; 2],
    replies: [[Standings; 64]; 2],
}

impl MoveHistory {
    pub fn new() -> MoveHistory {
        MoveHistory {
            overall: [[0; 64]; 2],
            replies: [[[0; 64]; 64]; 2],
        }
    }

    /// The standing of `cell` overall, and as the reply to `last`.
    #[inline(always)]
    pub fn standings(&self, side: Side, last: Bits, cell: Bits) -> (i16, i16) {
        let (side, cell) = (side as usize, number(cell));
        let as_reply = self.replies[side][number(last)][cell];
        (self.overall[side][cell], as_reply)
    }

    /// Notes that `good` reached the target, after each of `failed` had been tried in vain.
    #[inline(always)]
    pub fn learn(&mut self, side: Side, last: Bits, good: Bits, mut failed: Bits) {
        // Each result moves a standing a long way, so that recent ones count most. A move that was
        // tried first and worked is already well placed, so it gains less.
        let step = if failed == 0 { SHORT_STEP } else { LONG_STEP };
        self.step_toward(BEST_STANDING, step, side, last, good);
        while failed != 0 {
            self.step_toward(-BEST_STANDING, LONG_STEP, side, last, failed);
            failed ^= bits::first(failed);
        }
    }

    #[inline(always)]
    fn step_toward(&mut self, goal: i16, step: u32, side: Side, last: Bits, cell: Bits) {
        let replies = &mut self.replies[side as usize][number(last)];
        for standings in [&mut self.overall[side as usize], replies] {
            standings[number(cell)] += (goal - standings[number(cell)]) >> step;
        }
    }
}
