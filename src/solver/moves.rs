//! The moves of one position, judged side by side in vector registers.

use super::bits::{self, Bits};
use super::follow_up::{Side, follow_up};
use super::history::History;
use super::merit::Weights;
use super::position::{MAX_SCORE, Position, Score};

/// How many moves fit in a 256-bit register.
const LANES: usize = 4;
const SLOTS: usize = 2 * LANES;

/// A set of slots, one bit each.
pub type Slots = u32;

/// A position whose mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
pub struct Node {
    pub position: Position,
    /// The opponent's threats.
    pub danger: Bits,
    /// The cell that the opponent has just played, if that is known.
    pub last: Bits,
}

/// One array for each fact, with one slot for each move, as vector code wants it.
#[derive(Default)]
pub struct Moves {
    pub count: usize,
    /// Where the disc lands.
    pub cells: [Bits; SLOTS],
    /// The mover's threats afterwards.
    threats: [Bits; SLOTS],
    open_lines: [Bits; SLOTS],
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
        let mut best = -21i64;
        let win_next_turn = i64::from(position.quickest_win() - 1);
        for slot in self.slots() {
            let child = position.after(self.cells[slot]);
            let threats = bits::threats(child.waiter, child.empty());
            let follow_up = follow_up(child, threats, side);
            let floor = if bits::safe_moves(child.filled(), threats) == 0 {
                win_next_turn
            } else {
                follow_up.floor
            };
            best = best.max(if self.cells[slot] == 0 {
                -i64::from(MAX_SCORE)
            } else {
                floor
            });
            self.threats[slot] = threats;
            self.open_lines[slot] = follow_up.open_lines;
        }
        best as Score
    }

    /// Guesses which moves are quickest to prove that they reach `target`.
    #[inline(always)]
    pub fn rate(&mut self, node: Node, target: Score, history: &History) {
        let Node {
            position,
            danger,
            last,
        } = node;
        let (weights, side) = (Weights::for_target(target), Side::to_move(position));
        for slot in self.slots() {
            let (cell, threats) = (self.cells[slot], self.threats[slot]);
            self.merits[slot] =
                weights.of_outcome(position, danger, cell, threats, self.open_lines[slot]);
        }
        for (merit, &cell) in self.merits.iter_mut().zip(&self.cells).take(self.count) {
            *merit += weights.of_cell(cell, history.standings(side, last, cell));
        }
    }

    /// Where a move that has been examined leads.
    #[inline(always)]
    pub fn child(&self, position: Position, slot: usize) -> Node {
        Node {
            position: position.after(self.cells[slot]),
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
    pub fn best_rated(&self, slots: Slots) -> usize {
        // With the slot in the low bits of its merit, a plain maximum finds both.
        let tagged = |slot: usize| {
            if slots >> slot & 1 != 0 {
                self.merits[slot] << 3 | slot as i64
            } else {
                i64::MIN
            }
        };
        ((0..7).fold(i64::MIN, |best, slot| best.max(tagged(slot))) & 7) as usize
    }
}
