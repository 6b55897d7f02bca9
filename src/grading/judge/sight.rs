//! What is on a call's board that a faulty rule could trip over.

use crate::board::{Board, COLUMNS, Color, Outcome, ROWS};
use crate::grading::cases::call::{Answer, Call};
use crate::grading::cases::geometry::{
    COLUMN, Cell, Direction, RISING, ROW, Run, WAYS, at, count_discs,
};

pub struct Sight {
    pub call: Call,
    pub right: Answer,
    /// The direction of the shape that the board was made to show.
    pub way: Option<Direction>,
    /// The runs through the cell that is asked about, or else all on the board.
    pub runs: Vec<Run>,
    pub behaviour: Behaviour,
    /// Whether those runs make four only around the edge, or only across a gap.
    pub is_wrapped: bool,
    pub is_gapped: bool,
    /// The most that the rest of the board holds, where the cell that is asked about is in no line.
    pub elsewhere: Elsewhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Elsewhere {
    Nothing,
    NearlyALine,
    Line,
}

/// What a call asks of its function. Each call has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Landing,
    Stacking,
    FullColumn,
    OffBoard,
    Line(Direction),
    NoLine,
    EmptyCell,
    Unfinished,
    Win(Color),
    Draw,
}

impl Sight {
    pub fn new(call: Call, way: Option<Direction>) -> Sight {
        let (board, right) = (call.board(), call.right_answer());
        let runs = match (call, call.cell()) {
            (Call::IsGameOver(_), _) => Run::all(&board),
            (_, Some(cell)) => WAYS.map(|way| Run::through(&board, cell, way)).into(),
            _ => Vec::new(),
        };
        let behaviour = match (call, right) {
            (_, Answer::Landed(ROWS)) => Behaviour::Landing,
            (_, Answer::Landed(_)) => Behaviour::Stacking,
            (_, Answer::Full) => Behaviour::FullColumn,
            (_, Answer::Over(Outcome::Winner(color))) => Behaviour::Win(color),
            (_, Answer::Over(Outcome::Draw)) => Behaviour::Draw,
            (Call::IsGameOver(_), _) => Behaviour::Unfinished,
            (_, Answer::InLine(true)) => Behaviour::Line(way.unwrap_or(ROW)),
            _ => match call.cell().map(|cell| at(&board, cell)) {
                Some(Some(_)) => Behaviour::NoLine,
                Some(None) => Behaviour::EmptyCell,
                None => Behaviour::OffBoard,
            },
        };
        let all = if right == Answer::InLine(false) {
            Run::all(&board)
        } else {
            Vec::new()
        };
        let elsewhere = if all.iter().any(Run::is_line) {
            Elsewhere::Line
        } else if all.iter().any(|run| run.in_lane.max(run.around_edges) >= 4) {
            Elsewhere::NearlyALine
        } else {
            Elsewhere::Nothing
        };
        let is_short = |run: &&Run| !run.is_line() && behaviour != Behaviour::EmptyCell;
        let short = || runs.iter().filter(is_short);
        Sight {
            is_wrapped: short()
                .any(|run| run.around_edges >= 4 || goes_on_in_next_row(&board, run)),
            is_gapped: short().any(|run| run.in_lane >= 4),
            call,
            right,
            way,
            runs,
            behaviour,
            elsewhere,
        }
    }

    /// The lines that make the right answer a win.
    pub fn lines(&self) -> impl Iterator<Item = &Run> {
        let is_win = matches!(self.behaviour, Behaviour::Line(_) | Behaviour::Win(_));
        self.runs.iter().filter(move |run| is_win && run.is_line())
    }

    /// How many cells of the run come before the one that is asked about, and how many after.
    pub fn sides(&self, run: &Run) -> Option<(usize, usize)> {
        let before = run
            .cells
            .iter()
            .position(|&it| Some(it) == self.call.cell())?;
        Some((before, run.cells.len() - 1 - before))
    }

    /// The number of discs. A report shows the failing call that has the fewest.
    pub fn size(&self) -> usize {
        count_discs(&self.call.board())
    }

    pub fn is_full(&self) -> bool {
        !self.call.board().as_flattened().contains(&None)
    }
}

/// Whether the run makes four on a board that is read as one long list.
fn goes_on_in_next_row(board: &Board, run: &Run) -> bool {
    let (first @ (row, column), cells): (Cell, _) = (run.cells[0], board.as_flattened());
    let (before, after) = cells.split_at((row - 1) * COLUMNS + column - 1);
    let is_same = |it: &&Option<Color>| **it == at(board, first);
    let length =
        before.iter().rev().take_while(is_same).count() + after.iter().take_while(is_same).count();
    run.way == ROW && length >= 4
}

impl Behaviour {
    /// How a report words a failure at this behaviour when it knows no cause.
    pub fn failing(self) -> String {
        match self {
            Behaviour::Landing => "goes wrong on an empty column",
            Behaviour::Stacking => "goes wrong on a column that holds discs",
            Behaviour::FullColumn => "goes wrong on a full column",
            Behaviour::OffBoard => "goes wrong off the board",
            Behaviour::Line(way) => return format!("does not return True for {}", noun(way)),
            Behaviour::NoLine => "does not return False for a disc that is in no line",
            Behaviour::EmptyCell => "does not return False for an empty cell",
            Behaviour::Unfinished => "does not return None while the game goes on",
            Behaviour::Win(color) => {
                return format!("does not return '{color}' when {color} has won");
            }
            Behaviour::Draw => "does not return 'draw' for a full board with no line",
        }
        .into()
    }
}

pub fn noun(way: Direction) -> &'static str {
    match way {
        ROW => "four in a row",
        COLUMN => "four in a column",
        RISING => "a rising diagonal",
        _ => "a falling diagonal",
    }
}
