//! A board of any size that keeps, move by move, what each cell is worth to each player.

use crate::game::Game;

/// What an unblocked line adds to each of its cells, by how many discs the player has in it.
/// A cell is in at most 16 lines, so only a line of three can make it worth `THREAT`.
const LINE_WORTH: [i32; 5] = [1, 4, 14, THREAT, 0];
const THREAT: i32 = 256;

/// On a wide board, only this many moves are searched at each step.
const WIDTH: usize = 9;

/// How many empty cells of each column the evaluation looks at.
const HORIZON: usize = 6;

/// The first player is 0 and the second is 1. Rows count from the bottom and, like columns, from 0.
pub struct Evaluator {
    rows: usize,
    heights: Vec<usize>,
    mover: usize,
    lines: Vec<Four>,
    /// By cell, the indices of the lines through it.
    lines_through: Vec<Vec<usize>>,
    /// By cell and player, the sum of [`LINE_WORTH`] over the lines through it.
    worth: Vec<[i32; 2]>,
}

/// Four cells in a row, and how many discs each player has in them.
struct Four {
    cells: [usize; 4],
    discs: [usize; 2],
}

impl Four {
    fn worth_to(&self, player: usize) -> i32 {
        if self.discs[player ^ 1] > 0 {
            return 0;
        }
        LINE_WORTH[self.discs[player]]
    }
}

/// What the player to move faces.
pub enum Prospect {
    Full,
    WinsAt(usize),
    /// The opponent would win here, and perhaps elsewhere too.
    MustBlock(usize),
    Open,
}

impl Evaluator {
    pub fn new(game: &Game) -> Evaluator {
        let (rows, columns) = (game.board().rows(), game.board().columns());
        let cells = (rows + 1) * columns;
        let mut evaluator = Evaluator {
            rows,
            heights: vec![0; columns],
            mover: 0,
            lines: Vec::new(),
            lines_through: vec![Vec::new(); cells],
            worth: vec![[0; 2]; cells],
        };
        for column in 0..columns {
            for row in 0..rows {
                let (up, right) = (row + 3 < rows, column + 3 < columns);
                // Up, down to the right, to the right, and up to the right.
                let fits = [up, right && row >= 3, right, right && up];
                for (step, fits) in [1, rows, rows + 1, rows + 2].into_iter().zip(fits) {
                    if fits {
                        evaluator.add_line(evaluator.cell(row, column), step);
                    }
                }
            }
        }
        for column in game.played_columns() {
            evaluator.play(column - 1);
        }
        evaluator
    }

    fn add_line(&mut self, first: usize, step: usize) {
        let cells = [0, 1, 2, 3].map(|along| first + along * step);
        for cell in cells {
            self.lines_through[cell].push(self.lines.len());
            self.worth[cell] = self.worth[cell].map(|worth| worth + LINE_WORTH[0]);
        }
        let discs = [0; 2];
        self.lines.push(Four { cells, discs });
    }

    pub fn play(&mut self, column: usize) {
        self.count_disc(column, 1);
        self.heights[column] += 1;
        self.mover ^= 1;
    }

    pub fn undo(&mut self, column: usize) {
        self.mover ^= 1;
        self.heights[column] -= 1;
        self.count_disc(column, -1);
    }

    pub fn prospect(&self) -> Prospect {
        let mut prospect = Prospect::Full;
        for (column, cell) in self.playable() {
            match (self.worth_to_mover(cell), &prospect) {
                ([(THREAT..), _], _) => return Prospect::WinsAt(column),
                ([_, (THREAT..)], _) => prospect = Prospect::MustBlock(column),
                (_, Prospect::Full) => prospect = Prospect::Open,
                _ => {}
            }
        }
        prospect
    }

    /// The moves worth searching, best first. Among equals, the one nearer the centre leads.
    pub fn promising_columns(&self) -> impl Iterator<Item = usize> + use<> {
        let rate = |(column, cell): (usize, usize)| {
            let [mine, theirs] = self.worth_to_mover(cell);
            // Playing under a threat wastes one's own, or hands the opponent a win.
            let [mine_above, theirs_above] = self.worth_to_mover(cell + 1);
            let gift = match theirs_above {
                THREAT.. => 1 << 16,
                _ => theirs_above / 2,
            };
            let merit = mine + theirs - mine_above / 4 - gift;
            let off_centre = (2 * column + 1).abs_diff(self.heights.len());
            (-merit, off_centre, column)
        };
        let mut rated: Vec<_> = self.playable().map(rate).collect();
        rated.sort_unstable();
        rated.into_iter().take(WIDTH).map(|(_, _, column)| column)
    }

    /// How much better the position looks for the player to move than for the other.
    pub fn evaluate(&self) -> i32 {
        let mut totals = [0; 2];
        for (column, &height) in self.heights.iter().enumerate() {
            for row in height..self.rows.min(height + HORIZON) {
                let worth = self.worth[self.cell(row, column)];
                let mut decisive = false;
                for player in 0..2 {
                    totals[player] += worth[player] % THREAT;
                    if worth[player] >= THREAT {
                        // As the board fills, the first player tends to get the odd rows and the
                        // second the even ones. Nothing above such a threat is likely to be played.
                        let on_own_row = row % 2 == player && row > height;
                        totals[player] += if on_own_row { 200 } else { 70 };
                        decisive |= on_own_row;
                    }
                }
                if decisive {
                    break;
                }
            }
        }
        totals[self.mover] - totals[self.mover ^ 1]
    }

    /// Each column has a spare cell on top, which is worth nothing.
    fn cell(&self, row: usize, column: usize) -> usize {
        column * (self.rows + 1) + row
    }

    /// Each open column, and the cell on top of it.
    fn playable(&self) -> impl Iterator<Item = (usize, usize)> {
        let open = self
            .heights
            .iter()
            .enumerate()
            .filter(|&(_, &height)| height < self.rows);
        open.map(|(column, &height)| (column, self.cell(height, column)))
    }

    fn worth_to_mover(&self, cell: usize) -> [i32; 2] {
        [
            self.worth[cell][self.mover],
            self.worth[cell][self.mover ^ 1],
        ]
    }

    /// Adds the mover's disc on top of `column` to its lines, or takes it away.
    fn count_disc(&mut self, column: usize, change: isize) {
        let (mover, rival) = (self.mover, self.mover ^ 1);
        for &index in &self.lines_through[self.cell(self.heights[column], column)] {
            let line = &mut self.lines[index];
            let (mine, theirs) = (line.worth_to(mover), line.worth_to(rival));
            line.discs[mover] = line.discs[mover].wrapping_add_signed(change);
            let (my_gain, their_gain) =
                (line.worth_to(mover) - mine, line.worth_to(rival) - theirs);
            if my_gain == 0 && their_gain == 0 {
                continue;
            }
            for &cell in &line.cells {
                let worth = &mut self.worth[cell];
                worth[mover] += my_gain;
                worth[rival] += their_gain;
            }
        }
    }
}
