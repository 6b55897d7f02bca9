//! Reading history files. Every format that was ever released must stay readable.
//!
//! Under the title, each line that counts is a key and its value, in any letter case. The boards,
//! the result and any other line are passed over.

use anyhow::{Context, Error, anyhow, bail, ensure};
use clap::ValueEnum;

use super::write_history::{TITLE, level_line, moves_line, next_line};
use crate::board::Color;
use crate::game::Game;
use crate::game::level::Level;
use crate::game::palette::Palette;
use crate::game::players::{Name, Player, Players, Tally, parse_tally};
use crate::solver::words;

/// What a history file says. The first format has no Computer, Score or Seed line, and only the
/// third has Level and Next lines.
pub struct History {
    /// Without the moves that were taken back.
    pub game: Game,
    /// The game at its first undo, if it has one.
    pub first_try: Option<Game>,
    /// The level that was chosen after the last move.
    pub next_level: Option<Level>,
    /// With no score. None if the file's names are missing or damaged.
    pub players: Option<Players>,
    /// Players with a name like `Computer (hard)` that nothing shows to be a person or not.
    pub maybe_computers: Vec<(Color, Level)>,
    /// The score before this game.
    pub score: Option<Tally>,
    pub seed: Option<u64>,
    pub next_starter: Color,
}

#[derive(Default)]
struct HistoryReader {
    game: Option<Game>,
    seats: [Seat; 2],
    score: Option<Tally>,
    seed: Option<u64>,
    first_try: Option<Game>,
    /// The computer's level at the last move, if it was changed after the header.
    level: Option<Level>,
    next_level: Option<Level>,
    next_starter: Option<Color>,
}

#[derive(Default)]
struct Seat {
    label: String,
    is_computer: Option<bool>,
}

/// None if no line of the text is the title.
pub fn decode(text: &str) -> anyhow::Result<Option<History>> {
    let mut lines = text.lines().zip(1..).peekable();
    if !lines.any(|(line, _)| words(line).join(" ").eq_ignore_ascii_case(TITLE)) {
        return Ok(None);
    }
    let mut reader = HistoryReader::default();
    while let Some((line, number)) = lines.next() {
        if lines.peek().is_some() || !reader.may_be_cut_off(line) {
            reader
                .read(line.trim())
                .with_context(|| format!("line {number}"))?;
        }
    }
    reader.finish().map(Some)
}

impl HistoryReader {
    /// Whether a kill could have left this much of a record as the file's last line.
    fn may_be_cut_off(&self, last: &str) -> bool {
        let Some(game) = &self.game else {
            return false;
        };
        let levels = Level::value_variants().iter().copied().map(level_line);
        let mut settings = levels.chain(Color::BOTH.map(next_line));
        settings.any(|whole| whole.len() > last.len() && whole.starts_with(last))
            // A whole Move or Undo line has a board after it.
            || last.starts_with("Undo:")
            || (last.starts_with("Move ") && !last.contains(" by"))
            || moves_line(game).starts_with(last)
    }

    fn read(&mut self, line: &str) -> anyhow::Result<()> {
        ensure!(
            !line.contains('\x1b'),
            "it has a terminal's color codes in it"
        );
        let Some(end) = line.find(|c: char| c == ':' || c.is_whitespace()) else {
            return Ok(());
        };
        let (key, value) = line.split_at(end);
        let value = value.strip_prefix(':').unwrap_or(value).trim();
        match key.to_ascii_lowercase().as_str() {
            "size" => {
                ensure!(self.game.is_none(), "a second game starts here");
                self.game = Some(Game::of_size(value.parse().map_err(Error::msg)?));
            }
            "black" => self.seats[0].label = value.into(),
            "red" => self.seats[1].label = value.into(),
            "computer" => {
                for (seat, name) in self.seats.iter_mut().zip(["black", "red"]) {
                    seat.is_computer = Some(value.eq_ignore_ascii_case(name));
                }
            }
            "score" => self.score = Some(parse_tally(value).map_err(Error::msg)?),
            "seed" => self.seed = Some(value.parse().ok().context("the seed is not a number")?),
            "level" => self.next_level = Some(value.to_owned().try_into().map_err(Error::msg)?),
            "next" => {
                let name = value.split(' ').next().unwrap_or_default();
                let starter = Palette::BLACK_AND_RED.color(name);
                self.next_starter = Some(starter.context("black or red must start the next game")?);
            }
            key @ ("move" | "undo" | "moves") => self.follow(key, &value.to_ascii_lowercase())?,
            _ => {}
        }
        Ok(())
    }

    fn follow(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let game = self
            .game
            .as_mut()
            .context("there is no Size line above it")?;
        let number = |word: &str| {
            word.parse::<usize>()
                .map_err(|_| anyhow!("'{word}' is not a number"))
        };
        let words = words(value);
        let played = game.moves().len();
        match (key, words.as_slice()) {
            ("move", [label, "column", column, signature @ ..]) => {
                ensure!(
                    *label == format!("{}:", played + 1),
                    "move {} should come next",
                    played + 1
                );
                game.replay(number(column)?)?;
                self.level = self.next_level.take().or(self.level);
                self.seats[played % 2].learn_from(signature);
            }
            ("undo", ["back", "to", "move", count]) => {
                ensure!(number(count)? < played, "there is nothing to undo");
                self.first_try.get_or_insert_with(|| game.clone());
                game.rewind(number(count)?);
            }
            ("moves", columns) => {
                let listed = columns.iter().map(|column| column.parse().ok());
                ensure!(
                    listed.eq(game.played_columns().map(Some)),
                    "the list of moves is not the moves above it"
                );
            }
            _ => bail!("it is cut off or damaged"),
        }
        Ok(())
    }

    fn finish(mut self) -> anyhow::Result<History> {
        // Two people cannot have the same name, so equal labels mean that one seat is the computer's.
        // It is red's, unless black has signed a move as the computer.
        if self.seats[0].label == self.seats[1].label && self.seats[0].is_computer != Some(true) {
            self.seats[1].is_computer.get_or_insert(true);
        }
        let mut history = History {
            game: self.game.context("it has no Size line")?,
            first_try: self.first_try,
            next_level: self.next_level,
            players: None,
            maybe_computers: Vec::new(),
            score: self.score,
            seed: self.seed,
            next_starter: self.next_starter.unwrap_or(Color::Black),
        };
        let [Some(black), Some(red)] = self.seats.each_ref().map(Seat::player) else {
            return Ok(history);
        };
        if red.name.is_like(&black.name) {
            return Ok(history);
        }
        let mut players = Players::new(black, red);
        for (color, seat) in Color::BOTH.into_iter().zip(&self.seats) {
            if let Some(level) = seat.level_if_unsure(players.of(color.other())) {
                history.maybe_computers.push((color, level));
            }
        }
        if let Some(level) = self.level {
            players.set_level(level);
        }
        history.players = Some(players);
        Ok(history)
    }
}

impl Seat {
    /// The computer that a label like `Computer (hard)` would stand for. A save can rename it.
    fn as_computer(&self) -> Option<Player> {
        let (name, level) = self.label.strip_suffix(')')?.rsplit_once(" (")?;
        Some(Player {
            name: name.to_owned().try_into().ok()?,
            ..Player::computer(level.to_owned().try_into().ok()?)
        })
    }

    /// In the first format, only the end of a Move line tells who is the computer: a person signs
    /// with the whole label, and the computer leaves out its level.
    fn learn_from(&mut self, signature: &[&str]) {
        if let (None, ["by", name @ ..]) = (self.is_computer, signature) {
            self.is_computer = Some(name.len() + 1 == words(&self.label).len());
        }
    }

    /// The level in a label like `Computer (hard)`, if nothing shows whether it is a person's name.
    /// A `rival` called Computer shows that it is, as the players' names have to differ.
    fn level_if_unsure(&self, rival: &Player) -> Option<Level> {
        if self.is_computer.is_some() || rival.name.is_like(&Name::computer()) {
            return None;
        }
        let Player { name, level, .. } = self.as_computer()?;
        level.filter(|_| name.is_like(&Name::computer()))
    }

    fn player(&self) -> Option<Player> {
        let computer = self
            .as_computer()
            .filter(|_| self.is_computer == Some(true));
        computer.or_else(|| self.label.clone().try_into().ok().map(Player::person))
    }
}
