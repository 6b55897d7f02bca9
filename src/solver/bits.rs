//! Sets of cells as bits of a `u64`.
//!
//! ```text
//!   .  .  .  .  .  .  .     a spare bit tops each column, so lines cannot wrap around
//!   5 12 19 26 33 40 47     even
//!   4 11 18 25 32 39 46     odd
//!   3 10 17 24 31 38 45     even
//!   2  9 16 23 30 37 44     odd
//!   1  8 15 22 29 36 43     even
//!   0  7 14 21 28 35 42     odd: the solver counts rows from the bottom
//! ```
//!
//! Nothing here branches, and everything is inlined, so that the compiler can run these functions
//! on several moves at once in vector registers. Arithmetic wraps for the same reason: an overflow
//! check is a branch.

pub type Bits = u64;

pub const STRIDE: usize = 7;
const VERTICAL: usize = 1;
/// The shifts that step along a falling diagonal, a row and a rising diagonal.
const SIDEWAYS: [usize; 3] = [STRIDE - 1, STRIDE, STRIDE + 1];

pub const BOTTOM: Bits = 0x0408_1020_4081;
pub const BOARD: Bits = BOTTOM * 0b11_1111;
pub const ODD_ROWS: Bits = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: Bits = BOTTOM * 0b10_1010;
const SPARE: Bits = BOTTOM << 6;

/// The cells of a column from 1 to 7.
pub const fn column(number: usize) -> Bits {
    0b11_1111 << ((number - 1) * STRIDE)
}

/// One cell, numbered as `board` does it: from 1, with row 1 on top.
pub const fn cell(row: usize, column: usize) -> Bits {
    1 << ((column - 1) * STRIDE + 6 - row)
}

/// Flips left and right, spare bits included.
#[inline(always)]
pub fn mirror(cells: Bits) -> Bits {
    (0..7).fold(0, |flipped, index| {
        flipped << STRIDE | cells >> (index * STRIDE) & 0b111_1111
    })
}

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

/// The cell where a disc would land in each column.
#[inline(always)]
pub fn playable(filled: Bits) -> Bits {
    filled.wrapping_add(BOTTOM) & BOARD
}

/// These cells, and every cell above one of them.
#[inline(always)]
pub fn and_above(cells: Bits) -> Bits {
    (cells | SPARE.wrapping_sub(cells)) & BOARD
}

/// Every column that holds one of these cells.
#[inline(always)]
pub fn whole_columns(cells: Bits) -> Bits {
    let carried = cells.wrapping_add(BOARD) & SPARE;
    carried.wrapping_sub(carried >> 6)
}

/// The first cell of each line of four within `cells`.
#[inline(always)]
pub fn fours(cells: Bits) -> Bits {
    let [a, b, c] = SIDEWAYS;
    fours_along(cells, VERTICAL)
        | fours_along(cells, a)
        | fours_along(cells, b)
        | fours_along(cells, c)
}

#[inline(always)]
fn fours_along(cells: Bits, step: usize) -> Bits {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// The first cell of each sideways line that has two or more `discs` and is otherwise `empty`.
#[inline(always)]
pub fn promising_lines(discs: Bits, empty: Bits) -> Bits {
    let mut lines = 0;
    for step in SIDEWAYS {
        let (both, either) = (discs & discs >> step, discs | discs >> step);
        let two = both | both >> (2 * step) | either & either >> (2 * step);
        lines |= two & fours_along(discs | empty, step);
    }
    lines
}

/// The `empty` cells that would give `discs` a line of four.
#[inline(always)]
pub fn threats(discs: Bits, empty: Bits) -> Bits {
    let mut cells = discs << 1 & discs << 2 & discs << 3;
    for step in SIDEWAYS {
        let two_before = discs << step & discs << (2 * step);
        let two_after = two_before >> (3 * step);
        cells |= two_before & (discs << (3 * step) | discs >> step);
        cells |= two_after & (discs >> (3 * step) | discs << step);
    }
    cells & empty
}

/// The moves that do not let the owner of `threats` win at once.
#[inline(always)]
pub fn safe_moves(filled: Bits, threats: Bits) -> Bits {
    let playable = playable(filled);
    let urgent = playable & threats;
    let blocks = if urgent == first(urgent) { urgent } else { 0 };
    (if urgent == 0 { playable } else { blocks }) & !(threats >> 1)
}
