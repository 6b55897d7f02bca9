//! The moves of one position, judged side by side in vector registers.

use std::hint::select_unpredictable as select;

use super::bits::{self, Bits};
use super::follow_up::{Side, follow_up};
use super::position::{MAX_SCORE, Position, Score};

/// How many moves fit in a 256-bit register.
const LANES: usize = 4;
pub const SLOTS: usize = 2 * LANES;

/// A set of slots, one bit each.
pub type Slots = u32;

/// One array for each fact, with one slot for each move, as vector code wants it.
#[derive(Default)]
pub struct Moves {
    pub count: usize,
    /// Where the disc lands.
    pub cells: [Bits; SLOTS],
    /// The mover's threats afterwards.
    pub threats: [Bits; SLOTS],
    open_lines: [Bits; SLOTS],
    floors: [i64; SLOTS],
    merits: [i64; SLOTS],
}

impl Moves {
    #[inline(always)]
    pub fn new(mut cells: Bits) -> Moves {
        let mut moves = Moves {
            count: cells.count_ones() as usize,
            ..Moves::default()
        };
        for slot in &mut moves.cells {
            *slot = bits::first(cells);
            cells ^= *slot;
        }
        moves
    }

    /// The slots to work on: whole registers, but no more than the moves need.
    #[inline(always)]
    fn slots(&self) -> std::ops::Range<usize> {
        0..self.count.next_multiple_of(LANES).min(SLOTS)
    }

    /// Finds each move's threats, and returns a score that the mover is sure of.
    #[inline(always)]
    pub fn examine(&mut self, position: Position) -> Score {
        let side = Side::to_move(position);
        let win_next_turn = i64::from(position.quickest_win() - 1);
        for slot in self.slots() {
            let child = position.after(self.cells[slot]);
            let threats = bits::threats(child.waiter, child.empty());
            let follow_up = follow_up(child, threats, side);
            let floor = select(
                bits::safe_moves(child.filled(), threats) == 0,
                win_next_turn,
                follow_up.floor,
            );
            self.floors[slot] = select(self.cells[slot] == 0, -i64::from(MAX_SCORE), floor);
            self.threats[slot] = threats;
            self.open_lines[slot] = follow_up.open_lines;
        }
        self.floors[..self.slots().end]
            .iter()
            .fold(-MAX_SCORE, |best, &floor| best.max(floor as Score))
    }

    /// Guesses which moves are quickest to prove good. `danger` is the opponent's threats.
    ///
    /// The weights were tuned to search the fewest nodes.
    #[inline(always)]
    pub fn rate(&mut self, position: Position, danger: Bits) {
        let good_rows = Side::to_move(position).rows();
        let blocked = bits::and_above(danger << 1 & bits::BOARD);
        for slot in self.slots() {
            let (cell, threats) = (self.cells[slot], self.threats[slot]);
            let child = position.after(cell);
            let playable = bits::playable(child.filled());
            let promising = bits::promising_lines(child.waiter, child.empty());
            let terms = [
                (29, bits::count(threats & !blocked)),
                (20, bits::count(threats & good_rows & !playable)),
                (23, bits::count(threats & (playable | playable << 1))),
                (8, bits::count(promising)),
                (-4, bits::count(self.open_lines[slot])),
                (8, bits::count(centrality(cell))),
            ];
            self.merits[slot] = terms.iter().fold(0, |sum, (weight, amount)| {
                sum.wrapping_add(amount.wrapping_mul(*weight))
            });
        }
    }

    /// The best rated of `slots`, which must not be empty.
    #[inline(always)]
    pub fn best_rated(&self, slots: Slots) -> usize {
        // With the slot in the low bits of its merit, a plain maximum finds both.
        let tagged = |slot: usize| {
            select(
                slots >> slot & 1 != 0,
                self.merits[slot] << 3 | slot as i64,
                i64::MIN,
            )
        };
        ((0..7).fold(i64::MIN, |best, slot| best.max(tagged(slot))) & 7) as usize
    }
}

/// One bit for each step from the edge toward the centre column.
#[inline(always)]
fn centrality(cell: Bits) -> Bits {
    const PYRAMID: Bits = 0b0000000_0000001_0000011_0000111_0000011_0000001_0000000;
    bits::whole_columns(cell) & PYRAMID
}
