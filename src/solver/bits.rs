//! Sets of cells as bits of a `u64`. On the 6x7 board:
//!
//! ```text
//!   .  .  .  .  .  .  .     a spare bit tops each column, so lines cannot wrap around
//!   5 12 19 26 33 40 47     even: on any board, the solver calls the top row even
//!   4 11 18 25 32 39 46     odd
//!   3 10 17 24 31 38 45     even
//!   2  9 16 23 30 37 44     odd
//!   1  8 15 22 29 36 43     even
//!   0  7 14 21 28 35 42     odd
//! ```

pub type Bits = u64;

#[inline(always)]
pub fn count(cells: Bits) -> i64 {
    cells.count_ones().into()
}

/// Scatters a number, into the high bits above all.
#[inline(always)]
pub fn hash(number: u64) -> u64 {
    number.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The lowest cell in the leftmost column that has any.
#[inline(always)]
pub fn first(cells: Bits) -> Bits {
    cells & cells.wrapping_neg()
}

/// The number of the first of `cells`, as in the picture above, or 0 if there are none.
#[inline(always)]
pub fn number(cells: Bits) -> usize {
    cells.trailing_zeros() as usize % 64
}
