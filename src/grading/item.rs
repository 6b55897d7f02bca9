//! The items of the handout's rubric, and what each is worth.

use std::fmt;
use std::str::FromStr;

use crate::grading::points::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Initialize,
    DropDisc,
    CheckDiscStraight,
    CheckDiscDiagonal,
    IsGameOver,
    Test1,
    Test2,
    GameLogic,
}

/// In the order of [`Item`], with the handout's points.
const HANDOUT: [(Item, &str, u64); 8] = [
    (Item::Initialize, "initialize", 4),
    (Item::DropDisc, "drop_disc", 9),
    (Item::CheckDiscStraight, "check_disc_straight", 7),
    (Item::CheckDiscDiagonal, "check_disc_diagonal", 7),
    (Item::IsGameOver, "is_game_over", 5),
    (Item::Test1, "test1", 6),
    (Item::Test2, "test2", 7),
    (Item::GameLogic, "game_logic", 0),
];

impl Item {
    pub fn name(self) -> &'static str {
        HANDOUT[self as usize].1
    }

    pub fn handout_points(self) -> Points {
        Points::whole(HANDOUT[self as usize].2)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Weight {
    pub item: Item,
    pub points: Points,
}

impl Weight {
    /// Every item's weight: the last of `changes` that names it, or else the handout's.
    pub fn all(changes: &[Weight]) -> [Weight; 8] {
        let mut weights = HANDOUT.map(|(item, ..)| Weight {
            item,
            points: item.handout_points(),
        });
        for &change in changes {
            weights[change.item as usize] = change;
        }
        weights
    }

    pub fn sum(weights: &[Weight]) -> Points {
        weights.iter().map(|weight| weight.points).sum()
    }
}

impl FromStr for Weight {
    type Err = String;

    fn from_str(text: &str) -> Result<Weight, String> {
        let (name, points) = text.split_once('=').ok_or("write it as in game_logic=5")?;
        let known = HANDOUT
            .iter()
            .find(|it| it.1.eq_ignore_ascii_case(name.trim()));
        let names = || format!("the items are {}", HANDOUT.map(|it| it.1).join(", "));
        Ok(Weight {
            item: known.ok_or_else(names)?.0,
            points: points.trim().parse()?,
        })
    }
}
