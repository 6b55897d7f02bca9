//! The moves of one position, judged side by side in vector registers.

use std::ops::Range;

use super::bits::{self, Bits};
use super::discs::{Discs, MAX_SCORE, Score};
use super::follow_up::{Side, follow_up};
use super::move_history::MoveHistory;
use super::move_order::Merits;
use super::shape::{MOST_COLUMNS, Shape};

/// How many moves fit in a 256-bit register.
const LANES: usize = 4;
const SLOTS: usize = MOST_COLUMNS.next_multiple_of(LANES);

/// A set of slots, one bit each.
pub type Slots = u32;

/// A position whose mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
pub struct Node {
    pub discs: Discs,
    /// The opponent's threats.
    pub danger: Bits,
    /// The cell that the opponent has just played, if that is known.
    pub last: Bits,
}

impl Node {
    /// The node where a search starts.
    pub fn first(discs: Discs, shape: &Shape) -> Node {
        Node {
            discs,
            danger: shape.threats(discs.waiter, discs.empty(shape)),
            last: 0,
        }
    }
}

/// One array for each fact, with one slot for each move, as vector code wants it.
pub struct Moves {
    /// Where the disc lands.
    pub cells: [Bits; SLOTS],
    /// The mover's threats afterwards.
    threats: [Bits; SLOTS],
    open_lines: [Bits; SLOTS],
    merits: [i64; SLOTS],
    pub count: usize,
}

/// Whole registers for every column of this shape.
#[inline(always)]
fn most_slots(shape: &Shape) -> usize {
    shape.columns().next_multiple_of(LANES).min(SLOTS)
}

impl Moves {
    #[inline(always)]
    pub fn new(mut cells: Bits, shape: &Shape) -> Moves {
        let mut moves = Moves {
            count: cells.count_ones() as usize,
            cells: [0; SLOTS],
            threats: [0; SLOTS],
            open_lines: [0; SLOTS],
            merits: [0; SLOTS],
        };
        for slot in &mut moves.cells[..most_slots(shape)] {
            *slot = bits::first(cells);
            cells ^= *slot;
        }
        moves
    }

    /// The slots to work on: whole registers, but no more than the moves need.
    #[inline(always)]
    fn slots(&self, shape: &Shape) -> Range<usize> {
        0..self.count.next_multiple_of(LANES).min(most_slots(shape))
    }

    /// Finds each move's threats, and returns a score that the mover is sure of.
    #[inline(always)]
    pub fn examine(&mut self, discs: Discs, shape: &Shape) -> Score {
        // Three moves in ten are forced, and one move is done sooner without vectors.
        if self.count == 1 {
            self.examine_slots(0..1, discs, shape)
        } else {
            self.examine_slots(self.slots(shape), discs, shape)
        }
    }

    #[inline(always)]
    fn examine_slots(&mut self, slots: Range<usize>, discs: Discs, shape: &Shape) -> Score {
        let side = Side::to_move(discs, shape);
        let lowest = -i64::from(MAX_SCORE);
        let mut best = lowest;
        let win_next_turn = i64::from(discs.quickest_win(shape) - 1);
        for slot in slots {
            let child = discs.after(self.cells[slot]);
            let threats = shape.threats(child.waiter, child.empty(shape));
            let follow_up = follow_up(child, threats, side, shape);
            let floor = if shape.safe_moves(child.filled(), threats) == 0 {
                win_next_turn
            } else {
                follow_up.floor
            };
            best = best.max(if self.cells[slot] == 0 { lowest } else { floor });
            self.threats[slot] = threats;
            self.open_lines[slot] = follow_up.open_lines;
        }
        best as Score
    }

    /// Guesses which moves are quickest to prove that they reach the target.
    #[inline(always)]
    pub fn rate(&mut self, node: Node, weights: &Merits, history: &MoveHistory, shape: &Shape) {
        let Node { discs, danger, .. } = node;
        let side = Side::to_move(discs, shape);
        for slot in self.slots(shape) {
            let (cell, threats) = (self.cells[slot], self.threats[slot]);
            self.merits[slot] =
                weights.of_outcome(discs, danger, cell, threats, self.open_lines[slot], shape);
        }
        for (merit, &cell) in self.merits.iter_mut().zip(&self.cells).take(self.count) {
            *merit += weights.of_cell(cell, history.standings(side, node.last, cell));
        }
    }

    /// Where a move that has been examined leads.
    #[inline(always)]
    pub fn child(&self, discs: Discs, slot: usize) -> Node {
        Node {
            discs: discs.after(self.cells[slot]),
            danger: self.threats[slot],
            last: self.cells[slot],
        }
    }

    /// Rates a move below all that have not been put off, unless it has been put off before.
    #[inline(always)]
    pub fn postpone(&mut self, slot: usize) -> bool {
        const DELAY: i64 = 1 << 20;
        let is_first_time = self.merits[slot] > -DELAY / 2;
        self.merits[slot] -= i64::from(is_first_time) * DELAY;
        is_first_time
    }

    /// The best rated of `slots`, which must not be empty.
    #[inline(always)]
    pub fn best_rated(&self, slots: Slots, shape: &Shape) -> usize {
        // With the slot in the low bits of its merit, a plain maximum finds both.
        let tagged = |slot: usize| {
            if slots >> slot & 1 != 0 {
                self.merits[slot] << 4 | slot as i64
            } else {
                i64::MIN
            }
        };
        ((0..shape.columns()).fold(i64::MIN, |best, slot| best.max(tagged(slot))) & 15) as usize
    }
}
