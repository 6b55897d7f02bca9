//! The slips that beginners make: small variations of the right rules. The catalogue is complete.

use std::sync::LazyLock;

use super::cause::Cause::{self, *};
use crate::board::{Color, Outcome};
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::geometry::Way;
use crate::grading::cases::tags::Edge::{self, Bottom, Left, Right, Top};
use crate::grading::cases::tags::Tags;
use crate::grading::points::Points;
use crate::system::english::listed;

/// Each edge alone, and then each two that meet in a corner.
const EDGES: [&[Edge]; 8] = [
    &[Top],
    &[Bottom],
    &[Left],
    &[Right],
    &[Top, Left],
    &[Top, Right],
    &[Bottom, Left],
    &[Bottom, Right],
];

pub struct Slip {
    /// An unexplained one has no name. It only gives a price to wrong answers.
    pub cause: Cause,
    pub claim: String,
    /// In each item that shows it.
    pub price: Points,
    /// It may spoil a case that has all the tags of any one of these.
    pub spoils: Vec<Tags>,
    /// Whether it can give this answer there. An exception is nonsense.
    pub gives: fn(Answer, Tags) -> bool,
    pub sign: Sign,
    /// Two slips of one kind are paid for once if their ways differ. Otherwise they would together
    /// cover a far greater fault than their prices are meant for, and only one of them can count.
    pub kind: Option<(Kind, Option<Way>)>,
}

/// A slip is named only if it shows in those of its cases that have these tags too.
#[derive(Clone, Copy)]
pub enum Sign {
    InEach(Tags),
    InSome(Tags),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Length,
    End,
    Edge,
    Side,
}

/// Where two would do, the earlier one is taken.
pub fn of(function: Function) -> &'static [Slip] {
    static ALL: LazyLock<[Vec<Slip>; 4]> = LazyLock::new(|| Function::ALL.map(list));
    &ALL[function as usize]
}

fn list(function: Function) -> Vec<Slip> {
    let half = function.items()[0].handout_points().share(1, 2);
    let mut slips = Vec::new();
    if function != Function::DropDisc {
        slips.extend(Way::ALL.into_iter().flat_map(|way| missed_lines(way, half)));
        slips.extend(false_lines());
    }
    if function == Function::IsGameOver {
        slips.extend(endings());
    } else {
        slips.extend(EDGES.into_iter().flat_map(unreached_edges));
        slips.extend(others(half));
    }
    slips
}

fn missed_lines(way: Way, half: Points) -> Vec<Slip> {
    let (line, noun, alone) = (Tags::way(way), way.noun(), Sign::InEach(Tags::ALONE));
    let mut slips = vec![
        named(
            MissingDirection,
            format!("never finds {noun}"),
            [line],
            alone,
        )
        .costing(half),
        named(
            ExactlyFour,
            "misses a line of more than four",
            [line | Tags::MORE_IN_LANE],
            Sign::InSome(Tags::ALONE),
        )
        .of(Kind::Length, Some(way)),
    ];
    for edges in EDGES {
        let claim = format!("misses {noun} that touches {}", names(edges));
        let spoils = edges.iter().map(|edge| line | edge.touched());
        let sign = Sign::InEach(Tags::ALONE | Tags::JUST_FOUR | Tags::REACHES_ITS_EDGES);
        slips.push(named(MissedEdge, claim, spoils, sign).of(Kind::Edge, Some(way)));
    }
    for short in [
        Tags::FEW_BEFORE | Tags::FEW_AFTER,
        Tags::FEW_AFTER,
        Tags::FEW_BEFORE,
    ] {
        let slip = named(
            EndOnly,
            "finds a line only from its end",
            [line | short],
            alone,
        );
        slips.push(slip.of(Kind::End, Some(way)));
    }
    slips.push(unnamed([line | Tags::AT_AN_END], 100).of(Kind::End, Some(way)));
    slips
}

fn false_lines() -> [Slip; 4] {
    let some = Sign::InSome(Tags::NO_LINE);
    [
        // In a lane with nothing else in it, a negative index runs on until Python refuses it.
        named(
            WrapsAround,
            "lets a line wrap around the edge",
            [Tags::WRAPPED, Tags::FILLS_ITS_LANE],
            some,
        ),
        named(
            SkipsGaps,
            "counts discs on both sides of a gap",
            [Tags::GAPPED],
            Sign::InSome(Tags::ONE_TRAP),
        ),
        // One that searches the whole board, and also skips gaps, finds lines in crowds.
        named(
            OtherDisc,
            "is True for a disc that is not itself in the line",
            [Tags::BESIDE_A_LINE, Tags::CROWDED],
            Sign::InSome(Tags::BESIDE_A_LINE),
        ),
        named(
            EmptyLine,
            "takes four empty cells for a line",
            [Tags::FOUR_EMPTY],
            Sign::InSome(Tags::EMPTY_CELL),
        ),
    ]
    .map(|slip| {
        slip.giving(|answer, tags| match answer {
            Answer::InLine(true) | Answer::Over(Outcome::Winner(_)) => true,
            answer => answer == Answer::Nonsense && tags.contains(Tags::FILLS_ITS_LANE),
        })
    })
}

fn endings() -> Vec<Slip> {
    let draws = |answer, _| answer == Answer::Over(Outcome::Draw);
    let early = [Tags::NO_LINE, Tags::LINE | Tags::SEEMS_FULL];
    vec![
        named(
            DrawBeforeWin,
            "calls a draw when the last disc wins",
            [Tags::LINE | Tags::FULL],
            Sign::InEach(Tags::LINE),
        )
        .giving(draws),
        named(
            EarlyDraw,
            "calls a draw before the board is full",
            early,
            Sign::InSome(Tags::NO_LINE),
        )
        .giving(draws),
        unnamed([Tags::DRAW], 100),
        unnamed([Tags::BLACK], 150),
        unnamed([Tags::WHITE], 150),
    ]
}

/// The second is for such as an `IndexError` wherever a count reaches the edge.
fn unreached_edges(edges: &[Edge]) -> [Slip; 2] {
    let (claim, asked) = (
        format!("never reaches {}", names(edges)),
        edges.iter().map(|edge| edge.asked()),
    );
    let refuses = |answer, tags: Tags| match answer {
        Answer::Landed(row) => row == 5 && tags.contains(Tags::LANDING),
        answer => matches!(
            answer,
            Answer::InLine(false) | Answer::Full | Answer::Nothing
        ),
    };
    [
        named(MissedEdge, claim, asked, Sign::InEach(Tags::LANDS_OR_WINS)).giving(refuses),
        unnamed(
            edges.iter().flat_map(|edge| [edge.asked(), edge.neared()]),
            100,
        ),
    ]
    .map(|slip| {
        slip.of(
            if matches!(edges, [Left | Right]) {
                Kind::Side
            } else {
                Kind::Edge
            },
            None,
        )
    })
}

fn others(half: Points) -> Vec<Slip> {
    let off_board = named(
        NoRangeCheck,
        "does not return None off the board",
        [Tags::OFF_BOARD],
        Sign::InSome(Tags::OFF_BOARD),
    );
    let mut slips = vec![
        off_board.giving(|_, _| true),
        unnamed([Tags::LANDING], 300),
        // With the bottom row's edge, this would be all landings.
        unnamed([Tags::STACKING], 400).of(Kind::Edge, None),
        unnamed([Tags::FULL_COLUMN], 100),
        unnamed([Tags::PLAIN], 200),
        unnamed([Tags::EMPTY_CELL], 100),
        unnamed([Tags::JUST_FOUR], 300).of(Kind::Length, None),
    ];
    slips.extend(Color::BOTH.map(|color| unnamed([Tags::color(color)], 0).costing(half)));
    slips
}

fn names(edges: &[Edge]) -> String {
    listed(
        &edges.iter().map(|edge| edge.name()).collect::<Vec<_>>(),
        "or",
    )
}

/// It costs 1, and misses lines.
fn named(
    cause: Cause,
    claim: impl Into<String>,
    spoils: impl IntoIterator<Item = Tags>,
    sign: Sign,
) -> Slip {
    let gives = |answer, tags: Tags| match answer {
        Answer::Over(Outcome::Draw) => tags.contains(Tags::FULL),
        answer => matches!(answer, Answer::InLine(false) | Answer::Nothing),
    };
    let (claim, spoils) = (claim.into(), spoils.into_iter().collect());
    Slip {
        cause,
        claim,
        price: Points::whole(1),
        spoils,
        gives,
        sign,
        kind: None,
    }
}

fn unnamed(spoils: impl IntoIterator<Item = Tags>, hundredths: u64) -> Slip {
    named(Unexplained, "", spoils, Sign::InSome(Tags::empty()))
        .costing(Points::hundredths(hundredths))
}

impl Slip {
    fn costing(self, price: Points) -> Slip {
        Slip { price, ..self }
    }

    fn giving(self, gives: fn(Answer, Tags) -> bool) -> Slip {
        Slip { gives, ..self }
    }

    fn of(self, kind: Kind, way: Option<Way>) -> Slip {
        let kind = Some((kind, way));
        Slip { kind, ..self }
    }

    pub fn may_spoil(&self, tags: Tags) -> bool {
        self.spoils.iter().any(|&needed| tags.contains(needed))
    }
}
