//! What a shape makes of a set of cells: its columns, lines and threats.
//!
//! Nothing here branches, and everything is inlined, so that the compiler can run these functions
//! on several moves at once in vector registers. Arithmetic wraps for the same reason: an overflow
//! check is a branch.

use super::bits::{Bits, first};
use super::shape::Shape;

const VERTICAL: usize = 1;

#[inline(always)]
fn fours_along(cells: Bits, step: usize) -> Bits {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

impl Shape {
    /// The cells of a column, counted from 1.
    pub(super) fn column(&self, number: usize) -> Bits {
        ((1 << self.rows()) - 1) << ((number - 1) * self.stride())
    }

    /// One cell, numbered as `board` does it: from 1, with row 1 on top.
    pub(super) fn cell(&self, row: usize, column: usize) -> Bits {
        1 << ((column - 1) * self.stride() + self.rows() - row)
    }

    #[inline(always)]
    pub(super) fn odd_rows(&self) -> Bits {
        self.board ^ self.even_rows
    }

    /// Flips left and right.
    #[inline(always)]
    pub(super) fn mirror(&self, cells: Bits) -> Bits {
        let (leftmost, last) = ((1 << self.rows()) - 1, self.columns() - 1);
        (0..=last).fold(0, |flipped, index| {
            let column = cells >> (index * self.stride()) & leftmost;
            flipped | column << ((last - index) * self.stride())
        })
    }

    /// The cell where a disc would land in each column.
    #[inline(always)]
    pub(super) fn playable(&self, filled: Bits) -> Bits {
        filled.wrapping_add(self.bottom) & self.board
    }

    /// These cells, and every cell above one of them.
    #[inline(always)]
    pub(super) fn and_above(&self, cells: Bits) -> Bits {
        (cells | self.spare.wrapping_sub(cells)) & self.board
    }

    /// Every column that holds one of these cells.
    #[inline(always)]
    pub(super) fn whole_columns(&self, cells: Bits) -> Bits {
        let carried = cells.wrapping_add(self.board) & self.spare;
        carried.wrapping_sub(carried >> self.rows())
    }

    /// The first cell of each line of four within `cells`.
    #[inline(always)]
    pub(super) fn fours(&self, cells: Bits) -> Bits {
        fours_along(cells, VERTICAL) | self.sideways_fours(cells)
    }

    /// The same without the vertical lines.
    #[inline(always)]
    pub(super) fn sideways_fours(&self, cells: Bits) -> Bits {
        let [a, b, c] = self.sideways;
        fours_along(cells, a) | fours_along(cells, b) | fours_along(cells, c)
    }

    /// The first cell of each sideways line that has two or more `discs` and is otherwise `empty`.
    #[inline(always)]
    pub(super) fn promising_lines(&self, discs: Bits, empty: Bits) -> Bits {
        let mut lines = 0;
        for step in self.sideways {
            let (both, either) = (discs & discs >> step, discs | discs >> step);
            let two = both | both >> (2 * step) | either & either >> (2 * step);
            lines |= two & fours_along(discs | empty, step);
        }
        lines
    }

    /// The `empty` cells that would give `discs` a line of four.
    #[inline(always)]
    pub(super) fn threats(&self, discs: Bits, empty: Bits) -> Bits {
        let mut cells = discs << 1 & discs << 2 & discs << 3;
        for step in self.sideways {
            // `pairs`, `three` and `split` mark where xx, xxx and xx.x start. The last line finds
            // x.xx.
            let pairs = discs & discs >> step;
            let (three, split) = (pairs & discs >> (2 * step), pairs & discs >> (3 * step));
            cells |= three >> step | three << (3 * step) | split << (2 * step);
            cells |= pairs >> step & discs << step;
        }
        cells & empty
    }

    /// The moves that do not let the owner of `threats` win at once.
    #[inline(always)]
    pub(super) fn safe_moves(&self, filled: Bits, threats: Bits) -> Bits {
        let playable = self.playable(filled);
        let urgent = playable & threats;
        let blocks = if urgent == first(urgent) { urgent } else { 0 };
        (if urgent == 0 { playable } else { blocks }) & !(threats >> 1)
    }
}
