//! Who is playing, and the score between them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Color, Outcome};
use crate::game::level::Level;
use crate::system::english::listed;
use crate::system::escape::is_control;

const LONGEST_NAME: usize = 40;

/// A name that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub fn computer() -> Name {
        Name("Computer".into())
    }

    pub fn is_like(&self, other: &Name) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }

    /// Refuses a name that would be mistaken for `other`.
    pub fn require_unlike(&self, other: &Name) -> Result<(), String> {
        if self.is_like(other) {
            return Err(format!(
                "the players need different names, and {other} is taken"
            ));
        }
        Ok(())
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Name, String> {
        if name.contains(is_control) {
            return Err("a name cannot hold control characters".into());
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err("a name must be valid Unicode text".into());
        }
        match name.trim().chars().count() {
            0 => Err("a name cannot be empty".into()),
            1..=LONGEST_NAME => Ok(Name(name.trim().into())),
            _ => Err(format!("a name can have at most {LONGEST_NAME} characters")),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: Name,
    /// The computer's level. A person has none, which a save must say.
    #[serde(deserialize_with = "Option::deserialize")]
    pub level: Option<Level>,
    pub wins: u32,
}

impl Player {
    pub fn person(name: Name) -> Player {
        Player {
            name,
            level: None,
            wins: 0,
        }
    }

    pub fn computer(level: Level) -> Player {
        Player {
            name: Name::computer(),
            level: Some(level),
            wins: 0,
        }
    }
}

/// Black's wins, red's wins and the draws.
pub type Tally = [u32; 3];

/// Reads the three numbers of a score, whatever words stand between them.
pub fn parse_tally(text: &str) -> Result<Tally, String> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c.is_alphabetic());
    let numbers: Vec<_> = words
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect();
    match numbers[..] {
        [Ok(black), Ok(red), Ok(draws)] => Ok([black, red, draws]),
        _ => Err("a score is three whole numbers, like 2 1 0".into()),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    pub black: Player,
    pub red: Player,
    pub draws: u32,
}

impl Players {
    /// With no score.
    pub fn new(black: Player, red: Player) -> Players {
        let draws = 0;
        Players { black, red, draws }
    }

    pub fn of(&self, color: Color) -> &Player {
        match color {
            Color::Black => &self.black,
            Color::White => &self.red,
        }
    }

    pub fn of_mut(&mut self, color: Color) -> &mut Player {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.red,
        }
    }

    /// The names of those who are not the computer, as in `Ann and Bob`.
    pub fn people(&self) -> String {
        let players = [&self.black, &self.red].into_iter();
        let people = players.filter(|player| player.level.is_none());
        let names: Vec<_> = people.map(|person| &person.name).collect();
        listed(&names, "and")
    }

    /// The colour of the person who plays the computer, if one does.
    pub fn lone_person(&self) -> Option<Color> {
        let plays_computer = |color: &Color| self.of(color.other()).level.is_some();
        Color::BOTH.into_iter().find(plays_computer)
    }

    pub fn computer_level(&self) -> Option<Level> {
        self.black.level.or(self.red.level)
    }

    /// Changes the computer's level, if one of the players is the computer.
    pub fn set_level(&mut self, level: Level) {
        for player in [&mut self.black, &mut self.red] {
            player.level = player.level.and(Some(level));
        }
    }

    pub fn set_score(&mut self, score: Tally) {
        [self.black.wins, self.red.wins, self.draws] = score;
    }

    pub fn games_finished(&self) -> u64 {
        u64::from(self.black.wins) + u64::from(self.red.wins) + u64::from(self.draws)
    }

    pub fn score(&self) -> String {
        let Players { black, red, draws } = self;
        format!(
            "{} {}, {} {}, draws {draws}",
            black.name, black.wins, red.name, red.wins
        )
    }

    pub fn announce(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Winner(color) => format!("{} wins!", self.of(color).name),
            Outcome::Draw => "The board is full, so it's a draw.".into(),
        }
    }
}
