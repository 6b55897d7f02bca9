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

impl Item {
    pub const ALL: [Item; 8] = [
        Item::Initialize,
        Item::DropDisc,
        Item::CheckDiscStraight,
        Item::CheckDiscDiagonal,
        Item::IsGameOver,
        Item::Test1,
        Item::Test2,
        Item::GameLogic,
    ];

    /// The item that is about just this group of games, or else about all.
    pub fn of_group(group: usize) -> Item {
        [Item::Test1, Item::Test2, Item::GameLogic][group.min(2)]
    }

    pub fn name(self) -> &'static str {
        self.in_handout().0
    }

    pub fn handout_points(self) -> Points {
        Points::whole(self.in_handout().1)
    }

    fn in_handout(self) -> (&'static str, u64) {
        match self {
            Item::Initialize => ("initialize", 4),
            Item::DropDisc => ("drop_disc", 9),
            Item::CheckDiscStraight => ("check_disc_straight", 7),
            Item::CheckDiscDiagonal => ("check_disc_diagonal", 7),
            Item::IsGameOver => ("is_game_over", 5),
            Item::Test1 => ("test1", 6),
            Item::Test2 => ("test2", 7),
            Item::GameLogic => ("game_logic", 0),
        }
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
        let mut weights = Item::ALL.map(|item| Weight {
            item,
            points: item.handout_points(),
        });
        for &change in changes {
            weights[change.item as usize] = change;
        }
        weights
    }
}

impl FromStr for Weight {
    type Err = String;

    fn from_str(text: &str) -> Result<Weight, String> {
        let (name, points) = text.split_once('=').ok_or("write it as in game_logic=5")?;
        let is_meant = |item: &Item| item.name().eq_ignore_ascii_case(name.trim());
        let unknown = format!("the items are {}", Item::ALL.map(Item::name).join(", "));
        let item = Item::ALL.into_iter().find(is_meant).ok_or(unknown)?;
        let points = points.trim().parse()?;
        Ok(Weight { item, points })
    }
}
