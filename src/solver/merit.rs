//! A guess at how quickly a move can be proved good. It orders the search, and changes no score.

use super::bits::{self, BOARD, Bits, STRIDE};
use super::follow_up::Side;
use super::history::BEST_STANDING;
use super::position::{Position, Score};

/// What each thing about a move is worth. They were tuned to search the fewest nodes.
pub struct Weights {
    /// For each threat that has none of the opponent's under it.
    free_threat: i32,
    /// For having such a threat for later, on the rows that suit the mover.
    lasting_threat: i32,
    /// For each threat that is playable, or one disc short of it.
    near_threat: i32,
    /// For forcing the reply.
    forcing: i32,
    /// For having one threat directly on another.
    stacked_threats: i32,
    /// For playing directly under a threat of one's own, which lets the opponent block it.
    spent_threat: i32,
    /// For playing further under one.
    approached_threat: i32,
    /// For each line that is half made.
    promising_line: i32,
    /// For each such line whose other cells are near.
    near_line: i32,
    /// For each of the opponent's lines that following would not stop.
    open_line: i32,
    /// For the best standing in the history: overall, and as a reply.
    standings: (i32, i32),
    /// For where the disc lands.
    cells: [i32; 64],
}

/// For a mover who need not win.
static TO_HOLD: Weights = Weights {
    free_threat: 90,
    lasting_threat: 38,
    near_threat: 116,
    forcing: 28,
    stacked_threats: 20,
    spent_threat: 4,
    approached_threat: 1,
    promising_line: 18,
    near_line: 31,
    open_line: -23,
    standings: (44, 59),
    cells: cells([0, 35, 45, 74, 23, 117], [121, 43, 16, 0]),
};

/// For a mover who must win.
static TO_WIN: Weights = Weights {
    free_threat: 93,
    lasting_threat: 31,
    near_threat: 40,
    forcing: 40,
    stacked_threats: 80,
    spent_threat: -60,
    approached_threat: 70,
    promising_line: 26,
    near_line: 29,
    open_line: -10,
    standings: (118, 65),
    cells: cells([0, 49, 34, 85, 35, 117], [91, 30, 24, 0]),
};

impl Weights {
    #[inline(always)]
    pub fn for_target(target: Score) -> &'static Weights {
        if target > 0 { &TO_WIN } else { &TO_HOLD }
    }

    /// The merit of what playing `cell` leads to: the mover's `threats`, and the `open_lines` of
    /// the opponent, whose own threats are `danger`. This is vector code, so nothing branches.
    #[inline(always)]
    pub fn of_outcome(
        &self,
        position: Position,
        danger: Bits,
        cell: Bits,
        threats: Bits,
        open_lines: Bits,
    ) -> i64 {
        let child = position.after(cell);
        let playable = bits::playable(child.filled());
        let near = playable | playable << 1 & BOARD;
        let free = threats & !bits::and_above(danger << 1 & BOARD);
        let good_rows = Side::to_move(position).rows();

        let each = |cells: Bits, weight: i32| bits::count(cells).wrapping_mul(weight.into());
        let any = |cells: Bits, weight: i32| if cells == 0 { 0 } else { i64::from(weight) };
        let terms = [
            each(free, self.free_threat),
            any(free & good_rows & !playable, self.lasting_threat),
            each(threats & near, self.near_threat),
            any(threats & playable, self.forcing),
            any(threats & threats >> 1, self.stacked_threats),
            any(threats & cell << 1, self.spent_threat),
            any(
                threats & bits::whole_columns(cell) & !playable,
                self.approached_threat,
            ),
            each(
                bits::promising_lines(child.waiter, child.empty()),
                self.promising_line,
            ),
            each(bits::promising_lines(child.waiter, near), self.near_line),
            each(open_lines, self.open_line),
        ];
        terms.into_iter().fold(0, i64::wrapping_add)
    }

    /// The merit of where `cell` lies, and of its standings in the history.
    #[inline(always)]
    pub fn of_cell(&self, cell: Bits, (overall, as_reply): (i16, i16)) -> i64 {
        let history =
            i32::from(overall) * self.standings.0 + i32::from(as_reply) * self.standings.1;
        i64::from(self.cells[bits::number(cell)] + history / i32::from(BEST_STANDING))
    }
}

/// A weight for each cell: that of its row, from the bottom, and of its column, from the centre.
const fn cells(rows: [i32; 6], columns: [i32; 4]) -> [i32; 64] {
    let (mut cells, mut index) = ([0; 64], 0);
    while index < 42 {
        let (row, column) = (index % 6, index / 6);
        cells[column * STRIDE + row] = rows[row] + columns[column.abs_diff(3)];
        index += 1;
    }
    cells
}
