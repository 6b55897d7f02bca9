//! Writing history files: one for each game, as it is played. [`super::read_history`] reads them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::board::Color;
use crate::game::Game;
use crate::game::level::Level;
use crate::game::palette::Palette;
use crate::game::players::{Player, Players};
use crate::game::sitting::Sitting;

pub const TITLE: &str = "Connect Four history";

const PALETTE: Palette = Palette::BLACK_AND_RED;

/// Records games in a folder, until that fails. The default records nothing.
#[derive(Default)]
pub struct HistoryWriter {
    folder: Option<PathBuf>,
    /// The number in the name of this program's latest file.
    number: Option<u64>,
    current: Option<GameFile>,
}

/// One game's file.
struct GameFile {
    file: File,
    /// The game as far as the file has it.
    game: Game,
    players: Players,
    next_starter: Color,
    /// Whether the file ends with its Result line. An undo can still follow.
    is_closed: bool,
}

impl HistoryWriter {
    pub fn new(folder: Option<PathBuf>) -> HistoryWriter {
        HistoryWriter {
            folder,
            ..HistoryWriter::default()
        }
    }

    /// The file of the game that is being recorded.
    pub fn path(&self) -> Option<PathBuf> {
        self.current.as_ref()?;
        Some(file_path(self.folder.as_ref()?, self.number?))
    }

    /// Brings the file up to date, after a move or an undo. A game's first call starts its file.
    pub fn follow(&mut self, sitting: &Sitting) -> anyhow::Result<()> {
        self.write(sitting).map_err(|error| self.give_up(error))
    }

    /// Ends the file with the moves and the result.
    pub fn close(&mut self) -> anyhow::Result<()> {
        let closed = self.current.as_mut().map_or(Ok(()), GameFile::close);
        closed.map_err(|error| self.give_up(error))
    }

    /// Lets go of the file, so that the next game gets its own.
    pub fn end_game(&mut self) {
        self.current = None;
    }

    fn write(&mut self, sitting: &Sitting) -> io::Result<()> {
        if let (Some(folder), None) = (&self.folder, &self.current) {
            let (file, number) = create_next(folder, self.number)?;
            self.current = Some(GameFile::start(file, sitting)?);
            self.number = Some(number);
        }
        self.current
            .as_mut()
            .map_or(Ok(()), |current| current.follow(sitting))
    }

    /// Stops recording, so that the players are warned only once.
    fn give_up(&mut self, error: io::Error) -> anyhow::Error {
        let folder = std::mem::take(self).folder.unwrap_or_default();
        let cause = format!(
            "playing on without history: cannot write in {}",
            folder.display()
        );
        anyhow::Error::new(error).context(cause)
    }
}

/// Each record is one write, so that a killed program leaves whole ones.
impl GameFile {
    fn start(mut file: File, sitting: &Sitting) -> io::Result<GameFile> {
        // The header has the score before this game.
        let mut sitting = sitting.clone();
        sitting.remove_result();
        let (players, size) = (sitting.players, sitting.game.board().size());
        let Players { black, red, draws } = &players;
        let computer = players
            .lone_person()
            .map_or("none", |person| PALETTE.name(person.other()));
        let header = format!(
            "{TITLE}\nSize: {size}\nBlack: {}\nRed: {}\nComputer: {computer}\n\
             Score: black {}, red {}, draws {draws}\nSeed: {}\n",
            label(black),
            label(red),
            black.wins,
            red.wins,
            sitting.seed
        );
        file.write_all(header.as_bytes())?;
        Ok(GameFile {
            file,
            game: Game::of_size(size),
            players,
            next_starter: Color::Black,
            is_closed: false,
        })
    }

    fn follow(&mut self, sitting: &Sitting) -> io::Result<()> {
        let game = &sitting.game;
        let count = game.moves().len();
        if count < self.game.moves().len() {
            self.game.rewind(count);
            self.add_board(&format!("Undo: back to move {count}"))?;
        }
        for number in self.game.moves().len() + 1..=count {
            let column = game.moves()[number - 1].column;
            let name = &self.players.of(self.game.turn()).name;
            let title = format!("Move {number}: column {column} by {name}");
            self.game.play(column).map_err(io::Error::other)?;
            self.add_board(&title)?;
        }
        if game.outcome().is_some() {
            self.close()?;
        }
        self.follow_settings(sitting)
    }

    /// Notes what `level` and `swap` have changed.
    fn follow_settings(&mut self, sitting: &Sitting) -> io::Result<()> {
        let mut lines = String::new();
        let new_level = |&level: &_| self.players.computer_level() != Some(level);
        if let Some(level) = sitting.players.computer_level().filter(new_level) {
            self.players.set_level(level);
            lines += &format!("\n{}\n", level_line(level));
        }
        if self.next_starter != sitting.next_starter {
            self.next_starter = sitting.next_starter;
            lines += &format!("\n{}\n", next_line(self.next_starter));
        }
        self.file.write_all(lines.as_bytes())
    }

    fn add_board(&mut self, title: &str) -> io::Result<()> {
        self.is_closed = false;
        let rows = self.game.board().letters(PALETTE).join("\n");
        self.file
            .write_all(format!("\n{title}\n{rows}\n").as_bytes())
    }

    fn close(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_closed, true) {
            return Ok(());
        }
        let moves = moves_line(&self.game);
        let result = match self.game.outcome() {
            Some(outcome) => self.players.announce(outcome),
            None => "unfinished".into(),
        };
        self.file
            .write_all(format!("\n{moves}\nResult: {result}\n").as_bytes())
    }
}

fn label(player: &Player) -> String {
    match player.level {
        Some(level) => format!("{} ({level})", player.name),
        None => player.name.to_string(),
    }
}

pub(super) fn moves_line(game: &Game) -> String {
    let moves = game.played_columns().map(|column| format!(" {column}"));
    format!("Moves:{}", moves.collect::<String>())
}

pub(super) fn level_line(level: Level) -> String {
    format!("Level: {level}")
}

pub(super) fn next_line(starter: Color) -> String {
    format!("Next: {} starts", PALETTE.name(starter))
}

/// The newest file in a folder of histories.
pub fn latest(folder: &Path) -> Option<PathBuf> {
    Some(file_path(folder, highest_number(folder).into())).filter(|path| path.is_file())
}

fn file_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("game-{number:04}.txt"))
}

/// Creates the file numbered after `last` or after the files already there.
fn create_next(folder: &Path, last: Option<u64>) -> io::Result<(File, u64)> {
    fs::create_dir_all(folder)?;
    let mut number = last.unwrap_or_else(|| highest_number(folder).into());
    loop {
        number += 1;
        // Only one of the programs that try a name can create it.
        match File::create_new(file_path(folder, number)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((created?, number)),
        }
    }
}

fn highest_number(folder: &Path) -> u32 {
    let number = |entry: io::Result<fs::DirEntry>| {
        let name = entry.ok()?.file_name().into_string().ok()?;
        let digits = name.strip_prefix("game-")?.strip_suffix(".txt")?;
        digits.parse().ok()
    };
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(number).max().unwrap_or(0)
}
