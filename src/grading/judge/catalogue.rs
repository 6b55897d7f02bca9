//! The slips of `slips.txt`, which says what each field means.

use std::sync::LazyLock;

use super::cause::Cause;
use crate::board::Outcome;
use crate::grading::cases::call::{Answer, Function};
use crate::grading::cases::geometry::Way;
use crate::grading::cases::table::paragraphs;
use crate::grading::cases::tags::{Edge, Tags};
use crate::grading::points::Points;
use crate::system::english::listed;

pub struct Slip {
    pub cause: Cause,
    pub price: Points,
    pub kind: &'static str,
    pub way: Option<Way>,
    spoils: Vec<Tags>,
    pub sign: Tags,
    pub shows_in_each: bool,
    gives: &'static str,
    pub claim: String,
}

pub fn of(function: Function) -> &'static [Slip] {
    static ALL: LazyLock<[Vec<Slip>; 4]> = LazyLock::new(|| Function::ALL.map(read));
    &ALL[function as usize]
}

fn read(function: Function) -> Vec<Slip> {
    let mut table = paragraphs(include_str!("slips.txt"));
    table.retain(|(functions, _)| functions.contains(&function.to_string()));
    let mut slips = Vec::new();
    for row in table.into_iter().flat_map(|(_, rows)| rows) {
        let (mut ways, mut sets) = (vec![None], vec![Vec::new()]);
        if row.contains("WAY") {
            ways = Way::ALL.map(Some).to_vec();
        }
        if row.contains("TOUCHED") || row.contains("ASKED") {
            sets = Edge::sets();
        }
        for way in ways {
            slips.extend(sets.iter().map(|edges| read_row(row, function, way, edges)));
        }
    }
    slips
}

fn read_row(row: &'static str, function: Function, way: Option<Way>, edges: &[Edge]) -> Slip {
    let mut fields = row.split('|').map(str::trim);
    let [cause, price, kind, sets, sign, gives, claim] =
        [(); 7].map(|()| fields.next().unwrap_or(""));
    let tags = |names: &str, edge: Option<&Edge>| {
        let tag = |name| match name {
            "WAY" => way.map(Tags::way),
            "TOUCHED" => edge.map(|edge| edge.touched()),
            "ASKED" => edge.map(|edge| edge.asked()),
            "NEARED" => edge.map(|edge| edge.neared()),
            name => Tags::from_name(name),
        };
        let tags: Option<Tags> = names.split_whitespace().map(tag).collect();
        tags.expect("the table is fixed")
    };
    let mut spoils = Vec::new();
    for set in sets.split(',') {
        spoils.extend((0..edges.len().max(1)).map(|index| tags(set, edges.get(index))));
    }
    let (quantifier, sign) = sign.split_once(' ').unwrap_or_default();
    let names: Vec<_> = edges.iter().map(|edge| edge.name()).collect();
    let claim = claim.replace("{way}", way.map_or("", Way::noun));
    let half = function.items()[0].handout_points().share(1, 2);
    let price = price.replace("half", &half.to_string()).parse();
    let is_a_side = function == Function::DropDisc && matches!(edges, [Edge::Left | Edge::Right]);
    Slip {
        cause: serde_json::from_value(cause.into()).expect("the table is fixed"),
        price: price.expect("the table is fixed"),
        kind: if is_a_side { "side" } else { kind },
        way,
        spoils,
        sign: tags(sign, None),
        shows_in_each: quantifier == "each",
        gives,
        claim: claim.replace("{edges}", &listed(&names, "or")),
    }
}

impl Slip {
    pub fn may_spoil(&self, tags: Tags) -> bool {
        self.spoils.iter().any(|&needed| tags.contains(needed))
    }

    /// An exception counts as nonsense.
    pub fn may_give(&self, answer: Answer, tags: Tags) -> bool {
        use Answer::*;
        match (self.gives, answer) {
            ("no line", Over(Outcome::Draw)) => tags.contains(Tags::FULL),
            ("refusal", Landed(5)) => tags.contains(Tags::LANDING),
            ("a line", Nonsense) => tags.contains(Tags::FILLS_ITS_LANE),
            ("no line" | "refusal", InLine(false) | Nothing | Full) => true,
            ("a line", InLine(true) | Over(Outcome::Winner(_))) => true,
            ("a draw", Over(Outcome::Draw)) | ("anything", _) => true,
            _ => false,
        }
    }
}
