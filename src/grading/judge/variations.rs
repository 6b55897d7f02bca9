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
pub enum Variation {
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
    /// These three are no variations and have no name. They give a price to any other wrong answer.
    Fails(Behaviour),
    MissesColor(Color),
    NeedsFive,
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

/// What a variation does to one call. Programs with the same variation differ in the details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// Every program with the variation gives this answer.
    Always(Says),
    /// Many give it, and the variation is named only if some such call shows it.
    Typically(Says),
    /// Some give it, but that is no sign of the variation.
    Possibly(Says),
    /// The variation gets this call right, but similar mistakes get it wrong. A wrong answer here
    /// is priced as the variation, and does not get its name.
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

impl Variation {
    /// Where two would do, the earlier one is taken.
    pub fn all(function: Function) -> Vec<Variation> {
        use Behaviour::{Draw, EmptyCell, FullColumn, Landing, NoLine, Stacking, Win};
        use Variation::*;
        let colors = Color::BOTH;
        let mut variations = Vec::new();
        for way in WAYS.into_iter().filter(|_| function != Function::DropDisc) {
            variations.extend([MissingDirection(way), ExactlyFour(way)]);
            variations.extend(Edges::all().map(|edges| MissedEdge(Some(way), edges)));
            let ends = [
                FromEnd::Either,
                FromEnd::First,
                FromEnd::Last,
                FromEnd::Neither,
            ];
            variations.extend(ends.map(|end| EndOnly(way, end)));
        }
        if function == Function::IsGameOver {
            variations.extend([
                DrawBeforeWin,
                EarlyDraw,
                WrapsAround,
                SkipsGaps,
                Fails(Draw),
            ]);
            variations.extend(colors.map(|color| Fails(Win(color))));
        } else {
            variations.extend(Edges::all().map(|edges| MissedEdge(None, edges)));
            variations.extend([NoRangeCheck, WrapsAround, SkipsGaps, OtherDisc, EmptyLine]);
            variations.extend([Landing, Stacking, FullColumn, NoLine, EmptyCell].map(Fails));
            variations.extend(colors.map(MissesColor));
            variations.push(NeedsFive);
        }
        variations
    }

    /// What it costs in an item that shows it.
    pub fn price(self, item: Item) -> Points {
        match self {
            Variation::MissingDirection(_) | Variation::MissesColor(_) => {
                item.handout_points().share(1, 2)
            }
            Variation::Fails(Behaviour::Stacking) => Points::whole(4),
            Variation::Fails(Behaviour::Landing) | Variation::NeedsFive => Points::whole(3),
            Variation::Fails(Behaviour::NoLine) => Points::whole(2),
            Variation::Fails(Behaviour::Win(_)) => Points::hundredths(150),
            _ => Points::whole(1),
        }
    }

    /// Whether both are one slip, in two directions.
    pub fn is_paid_with(self, other: Variation) -> bool {
        matches!(
            self,
            Variation::ExactlyFour(_) | Variation::EndOnly(..) | Variation::MissedEdge(..)
        ) && discriminant(&self) == discriminant(&other)
    }

    /// Whether both together would cover a far greater fault than their prices are meant for.
    pub fn excludes(self, other: Variation) -> bool {
        use Variation::{EndOnly, ExactlyFour, Fails, MissedEdge, MissesColor, NeedsFive};
        match (self, other) {
            (EndOnly(a, _), EndOnly(b, _)) => a == b,
            (MissedEdge(a, _), MissedEdge(b, _)) => a == b || a.is_none() || b.is_none(),
            (MissedEdge(_, edges), Fails(Behaviour::Stacking))
            | (Fails(Behaviour::Stacking), MissedEdge(_, edges)) => edges.row.is_some(),
            (MissesColor(_), MissesColor(_))
            | (NeedsFive, ExactlyFour(_))
            | (ExactlyFour(_), NeedsFive) => true,
            _ => false,
        }
    }

    pub fn cause(self) -> Cause {
        match self {
            Variation::EndOnly(_, FromEnd::Neither)
            | Variation::Fails(_)
            | Variation::MissesColor(_)
            | Variation::NeedsFive => Cause::Unexplained,
            Variation::MissingDirection(_) => Cause::MissingDirection,
            Variation::ExactlyFour(_) => Cause::ExactlyFour,
            Variation::EndOnly(..) => Cause::EndOnly,
            Variation::MissedEdge(..) => Cause::MissedEdge,
            Variation::WrapsAround => Cause::WrapsAround,
            Variation::SkipsGaps => Cause::SkipsGaps,
            Variation::OtherDisc => Cause::OtherDisc,
            Variation::EmptyLine => Cause::EmptyLine,
            Variation::NoRangeCheck => Cause::NoRangeCheck,
            Variation::DrawBeforeWin => Cause::DrawBeforeWin,
            Variation::EarlyDraw => Cause::EarlyDraw,
        }
    }

    /// What a function with these variations of one cause does.
    pub fn claim(variations: &[Variation]) -> String {
        let missing = variations.iter().filter_map(|variation| match variation {
            Variation::MissingDirection(way) => Some(noun(*way)),
            _ => None,
        });
        match variations[0] {
            Variation::MissingDirection(_) => {
                format!("never finds {}", listed(&Vec::from_iter(missing), "or"))
            }
            Variation::ExactlyFour(_) => "misses a line of more than four".into(),
            Variation::EndOnly(..) => "finds a line only from its end".into(),
            Variation::MissedEdge(None, edges) => format!("never reaches {}", edges.name()),
            Variation::MissedEdge(Some(way), edges) => {
                format!("misses {} that touches {}", noun(way), edges.name())
            }
            Variation::WrapsAround => "lets a line wrap around the edge".into(),
            Variation::SkipsGaps => "counts discs on both sides of a gap".into(),
            Variation::OtherDisc => "is True for a disc that is not itself in the line".into(),
            Variation::EmptyLine => "takes four empty cells for a line".into(),
            Variation::NoRangeCheck => "does not return None off the board".into(),
            Variation::DrawBeforeWin => "calls a draw when the last disc wins".into(),
            Variation::EarlyDraw => "calls a draw before the board is full".into(),
            Variation::Fails(_) | Variation::MissesColor(_) | Variation::NeedsFive => {
                "gives wrong answers".into()
            }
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
            Variation::MissingDirection(way) if is_lineless && sight.way == Some(way) => {
                Some(Always(Says::NoLine))
            }
            Variation::MissedEdge(None, edges) => edges.effect_of_refusing(sight),
            Variation::MissingDirection(way)
            | Variation::ExactlyFour(way)
            | Variation::EndOnly(way, _)
            | Variation::MissedEdge(Some(way), _) => {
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
            Variation::WrapsAround if sight.runs.iter().any(fills_its_lane) => {
                Some(Possibly(Says::Anything))
            }
            Variation::WrapsAround if sight.is_wrapped => false_line(!is_beside),
            Variation::SkipsGaps if sight.is_gapped => false_line(!is_beside && !sight.is_wrapped),
            Variation::OtherDisc if is_beside => false_line(!sight.is_wrapped),
            // A function that searches the whole board, and also skips gaps, finds lines on the crowded
            // boards of real games. Those are the ones that were made to show no direction.
            Variation::OtherDisc
                if sight.elsewhere == Elsewhere::NearlyALine
                    && is_lineless
                    && sight.way.is_none() =>
            {
                false_line(false)
            }
            Variation::EmptyLine if sight.behaviour == Behaviour::EmptyCell && longest >= 4 => {
                Some(Typically(Says::Line))
            }
            Variation::NoRangeCheck if sight.behaviour == Behaviour::OffBoard => {
                Some(Typically(Says::Anything))
            }
            Variation::DrawBeforeWin | Variation::EarlyDraw => self.effect_on_draws(sight),
            Variation::Fails(Behaviour::NoLine)
                if longest < 3 && (is_beside || sight.is_wrapped || sight.is_gapped) =>
            {
                None
            }
            Variation::Fails(behaviour) if sight.behaviour == behaviour => Some(SamePrice),
            Variation::MissesColor(color) => {
                let disc = match (sight.call, sight.right) {
                    (Call::DropDisc(.., dropped), Answer::Landed(_)) => Some(dropped),
                    _ => at(&sight.call.board(), sight.lines().next()?.cells[0]),
                };
                (disc == Some(color)).then_some(SamePrice)
            }
            Variation::NeedsFive => (sight.lines().next()?.cells.len() == 4).then_some(SamePrice),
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
            Variation::ExactlyFour(_) if is_four => (line.in_lane > 4).then_some(missed(false)),
            Variation::ExactlyFour(_) => {
                // A count that takes three steps each way, or stops short of an edge, may come to four.
                let is_at_end = sides.is_none_or(|(before, after)| before.min(after) == 0);
                let is_at_edge = Edges::all().any(|edges| edges.touch(&line.cells));
                Some(if is_at_end || is_at_edge {
                    Effect::Typically(Says::NoLine)
                } else {
                    missed(true)
                })
            }
            Variation::EndOnly(_, end) => {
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
            Variation::MissedEdge(_, edges) => {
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
            (Variation::DrawBeforeWin, Behaviour::Win(_), true) => Some(Effect::Always(draw)),
            (Variation::EarlyDraw, Behaviour::Unfinished, _) => Some(Effect::Typically(draw)),
            (Variation::EarlyDraw, Behaviour::Win(_), false) if seems_full => {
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
    /// Each edge alone, and then each two that meet in a corner.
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
