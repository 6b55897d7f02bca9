//! A guess at how quickly a move can be proved good. It orders the search, and changes no score.

use super::bits::{self, Bits};
use super::discs::Discs;
use super::follow_up::Side;
use super::move_history::BEST_STANDING;
use super::shape::Shape;

/// What a thing about a move is worth to a mover who need not win, and to one who must. One set
/// serves every shape. [The solver's page](super#speed) says how they are tuned.
type Worth = [i32; 2];

/// For each threat that has none of the opponent's under it.
const FREE_THREAT: Worth = [90, 93];
/// For having such a threat for later, on the rows that suit the mover.
const LASTING_THREAT: Worth = [38, 31];
/// For each threat that is playable, or one disc short of it.
const NEAR_THREAT: Worth = [116, 40];
/// For forcing the reply.
const FORCING: Worth = [28, 40];
/// For having one threat directly on another.
const STACKED_THREATS: Worth = [20, 80];
/// For playing directly under a threat of one's own, which lets the opponent block it.
const SPENT_THREAT: Worth = [4, -60];
/// For playing further under one.
const APPROACHED_THREAT: Worth = [1, 70];
/// For each line that is half made.
const PROMISING_LINE: Worth = [18, 26];
/// For each such line whose other cells are near.
const NEAR_LINE: Worth = [31, 29];
/// For each of the opponent's lines that following would not stop.
const OPEN_LINE: Worth = [-23, -10];
/// For the best standing in the history.
const STANDING: Worth = [44, 118];
/// For the best standing as a reply.
const REPLY_STANDING: Worth = [59, 65];
/// For the row where the disc lands, from the top. Lower rows repeat the last two.
const BY_ROW: [[i32; 6]; 2] = [[117, 23, 74, 45, 35, 0], [117, 35, 85, 34, 49, 0]];
/// For its column: the middle, and then each step towards the edge of a board of seven.
const BY_COLUMN: [[i32; 4]; 2] = [[121, 43, 16, 0], [91, 30, 24, 0]];

#[derive(Clone, Copy)]
enum Aim {
    Hold,
    Win,
}

/// The weights for one shape of board and one aim.
pub struct Merits {
    aim: Aim,
    /// For where the disc lands.
    cells: [i32; 64],
}

impl Merits {
    /// For a mover who need not win, and for one who must.
    pub fn pair(shape: &Shape) -> [Merits; 2] {
        [Aim::Hold, Aim::Win].map(|aim| {
            let mut cells = [0; 64];
            for row in 1..=shape.rows() {
                for column in 1..=shape.columns() {
                    let cell = shape.cell(row, column);
                    cells[bits::number(cell)] = of_place(aim, row, column, shape);
                }
            }
            Merits { aim, cells }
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

        let of = |weight: Worth| i64::from(weight[self.aim as usize]);
        let each = |cells, weight| bits::count(cells).wrapping_mul(of(weight));
        let any = |cells: Bits, weight| if cells == 0 { 0 } else { of(weight) };
        let lines_through = |cells| shape.promising_lines(child.waiter, cells);
        let overhead = shape.whole_columns(cell) & !playable;
        let terms = [
            each(free, FREE_THREAT),
            any(free & good_rows & !playable, LASTING_THREAT),
            each(threats & near, NEAR_THREAT),
            any(threats & playable, FORCING),
            any(threats & threats >> 1, STACKED_THREATS),
            any(threats & cell << 1, SPENT_THREAT),
            any(threats & overhead, APPROACHED_THREAT),
            each(lines_through(child.empty(shape)), PROMISING_LINE),
            each(lines_through(near), NEAR_LINE),
            each(open_lines, OPEN_LINE),
        ];
        terms.into_iter().fold(0, i64::wrapping_add)
    }

    /// The merit of where `cell` lies, and of its standings in the history.
    #[inline(always)]
    pub fn of_cell(&self, cell: Bits, (overall, as_reply): (i16, i16)) -> i64 {
        let history = i32::from(overall) * STANDING[self.aim as usize]
            + i32::from(as_reply) * REPLY_STANDING[self.aim as usize];
        i64::from(self.cells[bits::number(cell)] + history / i32::from(BEST_STANDING))
    }
}

fn of_place(aim: Aim, row: usize, column: usize, shape: &Shape) -> i32 {
    let (rows, columns) = (BY_ROW[aim as usize], BY_COLUMN[aim as usize]);
    let of_row = rows[if row <= 6 { row - 1 } else { 5 - row % 2 }];
    // In sixths of the way from the middle to the edge.
    let span = (shape.columns() - 1).max(1);
    let sixths = ((2 * column).abs_diff(shape.columns() + 1) * 6 + span / 2) / span;
    of_row + (columns[sixths / 2] + columns[sixths.div_ceil(2)]) / 2
}
