//! The small variations of the right rules that beginners write, and what each costs.

use std::mem::discriminant;

use super::finding::Cause;
use super::sight::{Behaviour, Elsewhere, Sight, noun};
use crate::board::{COLUMNS, Color, Outcome, ROWS};
use crate::grading::cases::call::{Answer, Call, Function};
use crate::grading::cases::geometry::{Cell, Direction, Run, STRAIGHT, WAYS, at};
use crate::grading::item::Item;
use crate::grading::points::Points;
use crate::system::english::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    MissingDirection(Direction),
    ExactlyFour(Direction),
    EndOnly(Direction, FromEnd),
    /// Lines in this direction are missed at the edges. With no direction, their cells are refused.
    MissedEdge(Option<Direction>, Edges),
    WrapsAround,
    SkipsGaps,
    OtherDisc,
    EmptyLine,
    NoRangeCheck,
    DrawBeforeWin,
    EarlyDraw,
    /// These two are no variations and have no name. They give a price to any other wrong answer.
    Fails(Behaviour),
    MissesColor(Color),
}

/// From which of its discs a line is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FromEnd {
    Either,
    First,
    Last,
    /// The opposite of `end-only`, which costs the same but has no name.
    Neither,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edges {
    row: Option<usize>,
    column: Option<usize>,
}

/// What a flaw does to one call. Programs with the same flaw differ in the details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Every program with the flaw says this.
    Always(Says),
    /// Many do, and the flaw is named only if some such call shows it.
    Typically(Says),
    /// Some do, but that is no sign of the flaw.
    Possibly(Says),
    /// None does, but a fault of about the same size may, so it has the same price.
    SamePrice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Says {
    Line,
    NoLine,
    Refusal,
    Just(Answer),
    /// An exception, too.
    Anything,
}

impl Flaw {
    /// Where two would do, the earlier one is taken.
    pub fn all(function: Function) -> Vec<Flaw> {
        use Behaviour::{Draw, EmptyCell, FullColumn, Landing, NoLine, Stacking, Win};
        use Flaw::*;
        let colors = [Color::Black, Color::White];
        let mut flaws = Vec::new();
        for way in WAYS.into_iter().filter(|_| function != Function::DropDisc) {
            flaws.extend([MissingDirection(way), ExactlyFour(way)]);
            flaws.extend(Edges::all().map(|edges| MissedEdge(Some(way), edges)));
            let ends = [
                FromEnd::Either,
                FromEnd::First,
                FromEnd::Last,
                FromEnd::Neither,
            ];
            flaws.extend(ends.map(|end| EndOnly(way, end)));
        }
        if function == Function::IsGameOver {
            flaws.extend([
                DrawBeforeWin,
                EarlyDraw,
                WrapsAround,
                SkipsGaps,
                Fails(Draw),
            ]);
            flaws.extend(colors.map(|color| Fails(Win(color))));
        } else {
            flaws.extend(Edges::all().map(|edges| MissedEdge(None, edges)));
            flaws.extend([NoRangeCheck, WrapsAround, SkipsGaps, OtherDisc, EmptyLine]);
            flaws.extend([Landing, Stacking, FullColumn, NoLine, EmptyCell].map(Fails));
            flaws.extend(colors.map(MissesColor));
        }
        flaws
    }

    /// What it costs in an item that shows it.
    pub fn price(self, item: Item) -> Points {
        match self {
            Flaw::MissingDirection(_) | Flaw::MissesColor(_) => item.handout_points().share(1, 2),
            Flaw::Fails(Behaviour::Stacking) => Points::whole(4),
            Flaw::Fails(Behaviour::Landing) => Points::whole(3),
            Flaw::Fails(Behaviour::NoLine) => Points::whole(2),
            Flaw::Fails(Behaviour::Win(_)) => Points::hundredths(150),
            _ => Points::whole(1),
        }
    }

    /// Whether both are one slip, in two directions.
    pub fn is_paid_with(self, other: Flaw) -> bool {
        matches!(
            self,
            Flaw::ExactlyFour(_) | Flaw::EndOnly(..) | Flaw::MissedEdge(..)
        ) && discriminant(&self) == discriminant(&other)
    }

    /// Whether both together would cover a far greater fault than their prices are meant for.
    pub fn excludes(self, other: Flaw) -> bool {
        use Flaw::{EndOnly, Fails, MissedEdge, MissesColor};
        match (self, other) {
            (EndOnly(a, _), EndOnly(b, _)) => a == b,
            (MissedEdge(a, _), MissedEdge(b, _)) => a == b || a.is_none() || b.is_none(),
            (MissedEdge(_, edges), Fails(Behaviour::Stacking))
            | (Fails(Behaviour::Stacking), MissedEdge(_, edges)) => edges.row.is_some(),
            (MissesColor(_), MissesColor(_)) => true,
            _ => false,
        }
    }

    pub fn cause(self) -> Cause {
        match self {
            Flaw::EndOnly(_, FromEnd::Neither) | Flaw::Fails(_) | Flaw::MissesColor(_) => {
                Cause::Unexplained
            }
            Flaw::MissingDirection(_) => Cause::MissingDirection,
            Flaw::ExactlyFour(_) => Cause::ExactlyFour,
            Flaw::EndOnly(..) => Cause::EndOnly,
            Flaw::MissedEdge(..) => Cause::MissedEdge,
            Flaw::WrapsAround => Cause::WrapsAround,
            Flaw::SkipsGaps => Cause::SkipsGaps,
            Flaw::OtherDisc => Cause::OtherDisc,
            Flaw::EmptyLine => Cause::EmptyLine,
            Flaw::NoRangeCheck => Cause::NoRangeCheck,
            Flaw::DrawBeforeWin => Cause::DrawBeforeWin,
            Flaw::EarlyDraw => Cause::EarlyDraw,
        }
    }

    /// What a function with these flaws of one cause does.
    pub fn claim(flaws: &[Flaw]) -> String {
        let missing = flaws.iter().filter_map(|flaw| match flaw {
            Flaw::MissingDirection(way) => Some(noun(*way)),
            _ => None,
        });
        match flaws[0] {
            Flaw::MissingDirection(_) => {
                format!("never finds {}", listed(&Vec::from_iter(missing), "or"))
            }
            Flaw::ExactlyFour(_) => "misses a line of more than four".into(),
            Flaw::EndOnly(..) => "finds a line only from its end".into(),
            Flaw::MissedEdge(None, edges) => format!("never reaches {}", edges.name()),
            Flaw::MissedEdge(_, edges) => format!("misses lines that reach {}", edges.name()),
            Flaw::WrapsAround => "lets a line wrap around the edge".into(),
            Flaw::SkipsGaps => "counts discs on both sides of a gap".into(),
            Flaw::OtherDisc => "is True for a disc that is not itself in the line".into(),
            Flaw::EmptyLine => "takes four empty cells for a line".into(),
            Flaw::NoRangeCheck => "does not return None off the board".into(),
            Flaw::DrawBeforeWin => "calls a draw when the last disc wins".into(),
            Flaw::EarlyDraw => "calls a draw before the board is full".into(),
            Flaw::Fails(behaviour) => behaviour.failing(),
            Flaw::MissesColor(color) => format!("misses lines of {color}"),
        }
    }

    pub fn effect(self, sight: &Sight) -> Option<Effect> {
        use Effect::{Always, Possibly, SamePrice, Typically};
        let is_lineless = matches!(sight.behaviour, Behaviour::NoLine | Behaviour::Unfinished);
        let is_beside = sight.elsewhere == Elsewhere::Line;
        let false_line = |is_typical| {
            Some(if is_lineless && is_typical {
                Typically(Says::Line)
            } else {
                Possibly(Says::Line)
            })
        };
        let longest = sight
            .runs
            .iter()
            .map(|run| run.cells.len())
            .max()
            .unwrap_or(0);
        match self {
            Flaw::MissingDirection(way) if is_lineless && sight.way == Some(way) => {
                Some(Always(Says::NoLine))
            }
            Flaw::MissedEdge(None, edges) => edges.effect_of_refusing(sight),
            Flaw::MissingDirection(way)
            | Flaw::ExactlyFour(way)
            | Flaw::EndOnly(way, _)
            | Flaw::MissedEdge(Some(way), _) => {
                let line = sight.lines().find(|line| line.way == way)?;
                let effect = self.effect_on_line(line, sight)?;
                let is_alone = sight.lines().count() == 1 && line.in_lane == line.cells.len();
                Some(if is_alone {
                    effect
                } else {
                    Possibly(Says::NoLine)
                })
            }
            // In a lane with nothing else in it, a negative index runs on until Python refuses it.
            Flaw::WrapsAround if sight.runs.iter().any(fills_its_lane) => {
                Some(Possibly(Says::Anything))
            }
            Flaw::WrapsAround if sight.is_wrapped => false_line(!is_beside),
            Flaw::SkipsGaps if sight.is_gapped => false_line(!is_beside && !sight.is_wrapped),
            Flaw::OtherDisc if is_beside => false_line(!sight.is_wrapped),
            // A test of the whole board meets the other slips there too. Only crowded boards have no shape.
            Flaw::OtherDisc
                if sight.elsewhere == Elsewhere::NearlyALine
                    && is_lineless
                    && sight.way.is_none() =>
            {
                false_line(false)
            }
            Flaw::EmptyLine if sight.behaviour == Behaviour::EmptyCell && longest >= 4 => {
                Some(Typically(Says::Line))
            }
            Flaw::NoRangeCheck if sight.behaviour == Behaviour::OffBoard => {
                Some(Typically(Says::Anything))
            }
            Flaw::DrawBeforeWin | Flaw::EarlyDraw => self.effect_on_draws(sight),
            Flaw::Fails(Behaviour::NoLine)
                if longest < 3 && (is_beside || sight.is_wrapped || sight.is_gapped) =>
            {
                None
            }
            Flaw::Fails(behaviour) if sight.behaviour == behaviour => Some(SamePrice),
            Flaw::MissesColor(color) => {
                let line = sight.lines().next()?;
                (at(&sight.call.board(), line.cells[0]) == Some(color)).then_some(SamePrice)
            }
            _ => None,
        }
    }

    fn effect_on_line(self, line: &Run, sight: &Sight) -> Option<Effect> {
        let (sides, is_four) = (sight.sides(line), line.cells.len() == 4);
        let missed = |always| {
            if always {
                Effect::Always(Says::NoLine)
            } else {
                Effect::Possibly(Says::NoLine)
            }
        };
        match self {
            Flaw::ExactlyFour(_) if is_four => (line.in_lane > 4).then_some(missed(false)),
            Flaw::ExactlyFour(_) => {
                // A count that takes three steps each way, or stops short of an edge, may come to four.
                let is_at_end = sides.is_none_or(|(before, after)| before.min(after) == 0);
                let is_at_edge = Edges::all().any(|edges| edges.touch(&line.cells));
                Some(if is_at_end || is_at_edge {
                    Effect::Typically(Says::NoLine)
                } else {
                    missed(true)
                })
            }
            Flaw::EndOnly(_, end) => {
                let (before, after) = sides?;
                let is_found = match end {
                    FromEnd::Either => before.max(after) >= 3,
                    FromEnd::First => after >= 3,
                    FromEnd::Last => before >= 3,
                    FromEnd::Neither => {
                        return (before.min(after) == 0).then_some(Effect::SamePrice);
                    }
                };
                (!is_found).then_some(missed(true))
            }
            Flaw::MissedEdge(_, edges) => {
                // A count that starts from a disc on the edge includes that one.
                let is_out_of_reach =
                    |&it: &Cell| edges.touch(&[it]) && Some(it) != sight.call.cell();
                let always = is_four && line.cells.iter().any(is_out_of_reach);
                edges.touch(&line.cells).then_some(missed(always))
            }
            _ => Some(missed(true)),
        }
    }

    fn effect_on_draws(self, sight: &Sight) -> Option<Effect> {
        let (draw, board) = (Says::Just(Answer::Over(Outcome::Draw)), sight.call.board());
        let seems_full = board[0].iter().any(Option::is_some) || !board[ROWS - 1].contains(&None);
        match (self, sight.behaviour, sight.is_full()) {
            (Flaw::DrawBeforeWin, Behaviour::Win(_), true) => Some(Effect::Always(draw)),
            (Flaw::EarlyDraw, Behaviour::Unfinished, _) => Some(Effect::Typically(draw)),
            (Flaw::EarlyDraw, Behaviour::Win(_), false) if seems_full => {
                Some(Effect::Possibly(draw))
            }
            _ => None,
        }
    }
}

fn fills_its_lane(run: &Run) -> bool {
    let lane = if run.way == STRAIGHT[0] {
        COLUMNS
    } else {
        ROWS
    };
    STRAIGHT.contains(&run.way) && run.cells.len() == lane
}

impl Edges {
    /// One edge, and then two that meet.
    fn all() -> impl Iterator<Item = Edges> {
        let (rows, columns) = ([Some(1), Some(ROWS)], [Some(1), Some(COLUMNS)]);
        let corners = rows
            .into_iter()
            .flat_map(move |row| columns.map(|column| (row, column)));
        let single = rows
            .map(|row| (row, None))
            .into_iter()
            .chain(columns.map(|column| (None, column)));
        single
            .chain(corners)
            .map(|(row, column)| Edges { row, column })
    }

    fn touch(self, cells: &[Cell]) -> bool {
        cells
            .iter()
            .any(|&(row, column)| self.row == Some(row) || self.column == Some(column))
    }

    fn name(self) -> String {
        let row = self.row.map(|it| format!("row {it}"));
        let column = self.column.map(|it| format!("column {it}"));
        listed(&Vec::from_iter(row.into_iter().chain(column)), "or")
    }

    fn effect_of_refusing(self, sight: &Sight) -> Option<Effect> {
        let always = |says| Some(Effect::Always(says));
        match (sight.call, sight.right) {
            (Call::DropDisc(_, column, _), _) if self.column == Some(column as usize) => {
                always(Says::Refusal)
            }
            (_, Answer::Landed(ROWS)) if self.row == Some(ROWS) => {
                always(Says::Just(Answer::Landed(ROWS - 1)))
            }
            (_, Answer::Landed(1)) if self.row == Some(1) => always(Says::Refusal),
            _ if self.touch(sight.call.cell().as_slice()) => always(Says::Refusal),
            // Such as an `IndexError` wherever a count reaches the edge.
            _ => (!sight.is_wrapped && sight.runs.iter().any(|it| self.touch(&it.cells)))
                .then_some(Effect::SamePrice),
        }
    }
}

impl Says {
    pub fn fits(self, answer: Answer, sight: &Sight) -> bool {
        match (self, answer) {
            (Says::Anything, _)
            | (Says::Line, Answer::InLine(true) | Answer::Over(Outcome::Winner(_))) => true,
            (Says::NoLine | Says::Refusal, Answer::InLine(false))
            | (Says::Refusal, Answer::Full | Answer::Nothing) => true,
            (Says::NoLine, Answer::Nothing) => sight.call.function() == Function::IsGameOver,
            (Says::NoLine, Answer::Over(Outcome::Draw)) => sight.is_full(),
            _ => self == Says::Just(answer),
        }
    }
}
