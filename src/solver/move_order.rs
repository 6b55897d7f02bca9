//! A guess at how quickly a move can be proved good. It orders the search, and changes no score.

use super::bits::{self, Bits};
use super::discs::Discs;
use super::follow_up::Side;
use super::move_history::BEST_STANDING;
use super::shape::Shape;

/// What each thing about a move is worth. One set serves every shape.
///
/// They are tuned to search the fewest nodes, as `solve --no-book --threads 1 --stats` counts them.
/// To tune them again, take random positions of 2,000 to 300,000 nodes that no benchmark has. In
/// each round, move every weight up or down at random by about 20 (by 6 for those that count
/// lines), and solve 18 of the positions with that change and with its opposite. Then step against
/// the change, by half of it times the mean log ratio of the nodes, with smaller steps as the
/// rounds go on. This is SPSA. Judge the result on other positions: from these values, 2,900 rounds
/// on six shapes gain nothing there that is more than chance.
#[derive(Clone, Copy)]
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
    /// For the row where the disc lands, from the top. Lower rows repeat the last two.
    rows: [i32; 6],
    /// For its column: the middle, and then each step towards the edge of a board of seven.
    columns: [i32; 4],
}

/// For a mover who need not win.
const TO_HOLD: Weights = Weights {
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
    rows: [117, 23, 74, 45, 35, 0],
    columns: [121, 43, 16, 0],
};

/// For a mover who must win.
const TO_WIN: Weights = Weights {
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
    rows: [117, 35, 85, 34, 49, 0],
    columns: [91, 30, 24, 0],
};

/// The weights for one shape of board.
pub struct Merits {
    weights: Weights,
    /// For where the disc lands.
    cells: [i32; 64],
}

impl Merits {
    /// For a mover who need not win, and for one who must.
    pub fn pair(shape: &Shape) -> [Merits; 2] {
        [TO_HOLD, TO_WIN].map(|weights| {
            let mut cells = [0; 64];
            for row in 1..=shape.rows() {
                for column in 1..=shape.columns() {
                    cells[bits::number(shape.cell(row, column))] =
                        weights.of_place(row, column, shape);
                }
            }
            Merits { weights, cells }
        })
    }

    /// The merit of what playing `cell` leads to: the mover's `threats`, and the `open_lines` of
    /// the opponent, whose own threats are `danger`. This is vector code, so nothing branches.
    #[inline(always)]
    pub fn of_outcome(
        &self,
        discs: Discs,
        danger: Bits,
        cell: Bits,
        threats: Bits,
        open_lines: Bits,
        shape: &Shape,
    ) -> i64 {
        let child = discs.after(cell);
        let playable = shape.playable(child.filled());
        let near = playable | playable << 1 & shape.board;
        let free = threats & !shape.and_above(danger << 1 & shape.board);
        let good_rows = Side::to_move(discs, shape).rows(shape);

        let each = |cells: Bits, weight: i32| bits::count(cells).wrapping_mul(weight.into());
        let any = |cells: Bits, weight: i32| if cells == 0 { 0 } else { i64::from(weight) };
        let terms = [
            each(free, self.weights.free_threat),
            any(free & good_rows & !playable, self.weights.lasting_threat),
            each(threats & near, self.weights.near_threat),
            any(threats & playable, self.weights.forcing),
            any(threats & threats >> 1, self.weights.stacked_threats),
            any(threats & cell << 1, self.weights.spent_threat),
            any(
                threats & shape.whole_columns(cell) & !playable,
                self.weights.approached_threat,
            ),
            each(
                shape.promising_lines(child.waiter, child.empty(shape)),
                self.weights.promising_line,
            ),
            each(
                shape.promising_lines(child.waiter, near),
                self.weights.near_line,
            ),
            each(open_lines, self.weights.open_line),
        ];
        terms.into_iter().fold(0, i64::wrapping_add)
    }

    /// The merit of where `cell` lies, and of its standings in the history.
    #[inline(always)]
    pub fn of_cell(&self, cell: Bits, (overall, as_reply): (i16, i16)) -> i64 {
        let history = i32::from(overall) * self.weights.standings.0
            + i32::from(as_reply) * self.weights.standings.1;
        i64::from(self.cells[bits::number(cell)] + history / i32::from(BEST_STANDING))
    }
}

impl Weights {
    fn of_place(&self, row: usize, column: usize, shape: &Shape) -> i32 {
        let of_row = self.rows[if row <= 6 { row - 1 } else { 5 - row % 2 }];
        // In sixths of the way from the middle to the edge.
        let span = (shape.columns() - 1).max(1);
        let sixths = ((2 * column).abs_diff(shape.columns() + 1) * 6 + span / 2) / span;
        of_row + (self.columns[sixths / 2] + self.columns[sixths.div_ceil(2)]) / 2
    }
}
