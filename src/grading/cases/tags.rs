//! What is on a call's board that a faulty rule could trip over.

use super::call::{Answer, Call};
use super::geometry::{Cell, LAST_COLUMN, LAST_ROW, Run, Way, discs};
use crate::board::{Board, Color, Outcome};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Tags: u64 {
        // What the call asks of its function. Each has one of these.
        const LANDING = 1 << 0;
        const STACKING = 1 << 1;
        const FULL_COLUMN = 1 << 2;
        const OFF_BOARD = 1 << 3;
        const EMPTY_CELL = 1 << 4;
        const NO_LINE = 1 << 5;
        const LINE = 1 << 6;
        const DRAW = 1 << 7;

        /// The colour that lands or has the line. `Tags::way` and `Edge` give the other sets.
        const BLACK = 1 << 8;
        const WHITE = 1 << 9;
        const LANDS_OR_WINS = 1 << 10;

        // The line.
        const ALONE = 1 << 11;
        const JUST_FOUR = 1 << 12;
        const MORE_IN_LANE = 1 << 13;
        const FEW_BEFORE = 1 << 14;
        const FEW_AFTER = 1 << 15;
        const AT_AN_END = 1 << 16;
        /// It has a disc on each edge that it touches, besides the one that is asked about.
        const REACHES_ITS_EDGES = 1 << 17;

        // What is nearly a line: four around an edge or across a gap, or a line of other discs.
        const WRAPPED = 1 << 18;
        const GAPPED = 1 << 19;
        const BESIDE_A_LINE = 1 << 20;
        const ONE_TRAP = 1 << 21;
        /// There is no line, and it takes no trap to see one: there is none, or three discs meet.
        const PLAIN = 1 << 22;
        const CROWDED = 1 << 23;
        const FILLS_ITS_LANE = 1 << 24;
        const FOUR_EMPTY = 1 << 25;
        const FULL = 1 << 26;
        const SEEMS_FULL = 1 << 27;
        const _ = !0;
    }
}

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    const ALL: [Edge; 4] = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];

    /// Each edge alone, and then each two that meet in a corner.
    pub fn sets() -> Vec<Vec<Edge>> {
        let corners = |edge| [Edge::Left, Edge::Right].map(|side| vec![edge, side]);
        let corners = [Edge::Top, Edge::Bottom].map(corners).concat();
        [Edge::ALL.map(|edge| vec![edge]).to_vec(), corners].concat()
    }

    pub fn name(self) -> &'static str {
        ["row 1", "row 6", "column 1", "column 7"][self as usize]
    }

    /// The line touches it.
    pub fn touched(self) -> Tags {
        Tags::from_bits_retain(1 << 36 << self as u8)
    }

    /// The cell that is asked about, or that the disc is due in, lies on it.
    pub fn asked(self) -> Tags {
        Tags::from_bits_retain(1 << 40 << self as u8)
    }

    /// A count from that cell reaches it.
    pub fn neared(self) -> Tags {
        Tags::from_bits_retain(1 << 44 << self as u8)
    }

    fn cells_of(self, run: &Run) -> Vec<&Cell> {
        run.cells.iter().filter(|&&cell| self.has(cell)).collect()
    }

    fn has(self, Cell { row, column }: Cell) -> bool {
        [row, row, column, column][self as usize] == [1, LAST_ROW, 1, LAST_COLUMN][self as usize]
    }
}

impl Tags {
    /// The line goes this way.
    pub fn way(way: Way) -> Tags {
        Tags::from_bits_retain(1 << 32 << way as u8)
    }

    fn color(color: Color) -> Tags {
        [Tags::BLACK, Tags::WHITE][color as usize]
    }

    pub fn of(call: &Call) -> Tags {
        let (board, right) = (call.board(), call.right_answer());
        let mut tags = match (*call, right) {
            (Call::DropDisc(..), Answer::Landed(6)) => Tags::LANDING,
            (Call::DropDisc(..), Answer::Landed(_)) => Tags::STACKING,
            (_, Answer::Full) => Tags::FULL_COLUMN,
            (Call::IsGameOver(_), Answer::Over(Outcome::Draw)) => Tags::DRAW,
            (Call::IsGameOver(_), _) => of_runs(&board, &Run::all(&board), None),
            (_, Answer::Nothing) => return Tags::OFF_BOARD,
            (Call::CheckDisc(_, cell), _) => of_cell(&board, cell),
            _ => Tags::empty(),
        };
        if let (Call::DropDisc(.., color), Answer::Landed(_)) = (*call, right) {
            tags |= Tags::color(color) | Tags::LANDS_OR_WINS;
        }
        let asked = match (*call, right) {
            (Call::DropDisc(_, column, _), Answer::Full) => Some(Cell { row: 0, column }),
            _ => call.cell(right),
        };
        for edge in Edge::ALL {
            tags.set(edge.asked(), asked.is_some_and(|cell| edge.has(cell)));
        }
        tags.set(Tags::FULL, !board[0].contains(&None));
        let seems_full = board[0].iter().any(Option::is_some) || !board[5].contains(&None);
        tags.set(Tags::SEEMS_FULL, seems_full && !tags.contains(Tags::FULL));
        tags
    }
}

fn of_cell(board: &Board, cell: Cell) -> Tags {
    let runs = Way::ALL.map(|way| Run::through(board, cell, way));
    let mut tags = match cell.get(board) {
        Some(_) => of_runs(board, &runs, Some(cell)),
        None if runs.iter().any(Run::is_line) => Tags::EMPTY_CELL | Tags::FOUR_EMPTY,
        None => Tags::EMPTY_CELL,
    };
    for edge in Edge::ALL {
        let reaches = runs.iter().any(|run| !edge.cells_of(run).is_empty());
        tags.set(edge.neared(), reaches && !tags.contains(Tags::WRAPPED));
    }
    tags
}

/// `runs` are those through the cell that is `asked` about, or else all on the board.
fn of_runs(board: &Board, runs: &[Run], asked: Option<Cell>) -> Tags {
    let (lines, short): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.is_line());
    let mut tags = Tags::empty();
    tags.extend(lines.iter().map(|line| of_line(board, line, asked)));
    let is_alone = matches!(lines[..], [line] if line.in_lane == line.cells.len());
    tags.set(Tags::ALONE, is_alone);
    let wraps = |run: &&Run| run.around_edges >= 4 || goes_on_in_next_row(board, run);
    tags.set(Tags::WRAPPED, short.iter().any(wraps));
    tags.set(Tags::GAPPED, short.iter().any(|run| run.in_lane >= 4));
    if lines.is_empty() {
        let others = Run::all(board);
        tags.set(Tags::BESIDE_A_LINE, others.iter().any(Run::is_line));
        let traps = tags.bits().count_ones();
        tags.set(Tags::ONE_TRAP, traps == 1);
        let has_three = short.iter().any(|run| run.cells.len() == 3);
        tags.set(Tags::PLAIN, traps == 0 || has_three);
        let is_near = |run: &Run| run.in_lane.max(run.around_edges) >= 4;
        let is_crowded = others.iter().any(is_near) && discs(board).count() > 8;
        tags.set(Tags::CROWDED, is_crowded);
        tags |= Tags::NO_LINE;
    }
    tags
}

fn of_line(board: &Board, line: &Run, asked: Option<Cell>) -> Tags {
    let (way, length) = (line.way, line.cells.len());
    let mut tags = Tags::LINE | Tags::LANDS_OR_WINS | Tags::REACHES_ITS_EDGES | Tags::way(way);
    tags.extend(line.cells[0].get(board).map(Tags::color));
    tags.set(Tags::JUST_FOUR, length == 4);
    tags.set(Tags::MORE_IN_LANE, line.in_lane > 4);
    let fills = matches!((way, length), (Way::Row, 7) | (Way::Column, 6));
    tags.set(Tags::FILLS_ITS_LANE, fills);
    if let Some(before) = line.cells.iter().position(|&cell| Some(cell) == asked) {
        let after = length - 1 - before;
        tags.set(Tags::FEW_BEFORE, before < 3);
        tags.set(Tags::FEW_AFTER, after < 3);
        tags.set(Tags::AT_AN_END, before.min(after) == 0);
    }
    for edge in Edge::ALL {
        let on_edge = edge.cells_of(line);
        tags.set(edge.touched(), !on_edge.is_empty());
        if matches!(on_edge[..], [&only] if Some(only) == asked) {
            tags -= Tags::REACHES_ITS_EDGES;
        }
    }
    tags
}

/// Whether the run makes four on a board that is read as one long list.
fn goes_on_in_next_row(board: &Board, run: &Run) -> bool {
    let first @ Cell { row, column } = run.cells[0];
    let index = (row - 1) * LAST_COLUMN + column - 1;
    let (before, after) = board.as_flattened().split_at(index as usize);
    let is_same = |disc: &&Option<Color>| **disc == first.get(board);
    let behind = before.iter().rev().take_while(is_same).count();
    run.way == Way::Row && behind + after.iter().take_while(is_same).count() >= 4
}
