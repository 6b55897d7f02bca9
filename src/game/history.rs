//! History files: one for each game, written as it is played.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::palette::Palette;
use super::players::{Player, Players};
use crate::game::Game;
use crate::system::console::parse_number;

pub const TITLE: &str = "Connect Four history";

/// Records games in a folder, until that fails.
pub struct History {
    folder: Option<PathBuf>,
    file: Option<File>,
    /// The number in the name of this program's latest file.
    number: Option<u64>,
}

impl History {
    pub fn new(folder: Option<PathBuf>) -> History {
        History {
            folder,
            file: None,
            number: None,
        }
    }

    /// Starts a new file, with any moves that the game already has.
    pub fn begin(&mut self, game: &Game, players: &Players) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        let (file, number) =
            create_next(folder, self.number).map_err(|error| self.give_up(error))?;
        (self.file, self.number) = (Some(file), Some(number));

        let describe = |Player { name, level, .. }: &Player| match level {
            Some(level) => format!("{name} ({level})"),
            None => name.to_string(),
        };
        let [black, red] = [&players.black, &players.red].map(describe);
        let size = game.board().size();
        self.append(|| format!("{TITLE}\nSize: {size}\nBlack: {black}\nRed: {red}\n"))?;
        let mut so_far = Game::of_size(size);
        for column in game.played_columns() {
            so_far.replay(column)?;
            self.moved(&so_far, players)?;
        }
        Ok(())
    }

    pub fn moved(&mut self, game: &Game, players: &Players) -> anyhow::Result<()> {
        let Some(&(_, column)) = game.moves().last() else {
            return Ok(());
        };
        let (number, name) = (game.moves().len(), &players.of(game.turn().other()).name);
        self.append_board(&format!("Move {number}: column {column} by {name}"), game)
    }

    pub fn undone(&mut self, game: &Game) -> anyhow::Result<()> {
        self.append_board(&format!("Undo: back to move {}", game.moves().len()), game)
    }

    pub fn end(&mut self, game: &Game, players: &Players) -> anyhow::Result<()> {
        let moves: String = game
            .played_columns()
            .map(|column| format!(" {column}"))
            .collect();
        let result = game
            .outcome()
            .map_or("unfinished".into(), |outcome| players.announce(outcome));
        self.append(|| format!("\nMoves:{moves}\nResult: {result}\n"))
    }

    fn append_board(&mut self, title: &str, game: &Game) -> anyhow::Result<()> {
        self.append(|| {
            format!(
                "\n{title}\n{}\n",
                game.board().letters(Palette::BLACK_AND_RED).join("\n")
            )
        })
    }

    /// One write for each record, so that a killed program leaves whole ones.
    fn append(&mut self, record: impl FnOnce() -> String) -> anyhow::Result<()> {
        let Some(file) = &mut self.file else {
            return Ok(());
        };
        file.write_all(record().as_bytes())
            .map_err(|error| self.give_up(error))
    }

    /// Stops recording, so that the players are warned only once.
    fn give_up(&mut self, error: io::Error) -> anyhow::Error {
        self.file = None;
        let folder = self.folder.take().unwrap_or_default();
        anyhow::Error::new(error).context(format!(
            "playing on without history: cannot write in {}",
            folder.display()
        ))
    }
}

/// Creates `game-NNNN.txt`, numbered after `last` or after the files already there.
fn create_next(folder: &Path, last: Option<u64>) -> io::Result<(File, u64)> {
    fs::create_dir_all(folder)?;
    let mut number = last.unwrap_or_else(|| highest_number(folder).into());
    loop {
        number += 1;
        // Only one of the programs that try a name can create it.
        match File::create_new(folder.join(format!("game-{number:04}.txt"))) {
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

/// The game that a history file records, without the moves that were taken back.
pub fn decode(lines: &[String]) -> anyhow::Result<Game> {
    let size = lines
        .iter()
        .find_map(|line| line.trim().strip_prefix("Size:"))
        .context("it has no Size line")?;
    let mut game = Game::of_size(size.parse().map_err(anyhow::Error::msg)?);
    for (number, line) in (1..).zip(lines) {
        follow(&mut game, line).with_context(|| format!("line {number}"))?;
    }
    Ok(game)
}

fn follow(game: &mut Game, line: &str) -> anyhow::Result<()> {
    let number =
        |word: &str| parse_number(word).with_context(|| format!("'{word}' is not a number"));
    let played = game.moves().len();
    match Vec::from_iter(line.split_whitespace()).as_slice() {
        ["Move", label, "column", column, ..] => {
            ensure!(
                *label == format!("{}:", played + 1),
                "move {} should come next",
                played + 1
            );
            game.replay(number(column)?)?;
        }
        ["Undo:", "back", "to", "move", count] => {
            ensure!(number(count)? < played, "there is nothing to undo");
            game.rewind(number(count)?);
        }
        ["Moves:", columns @ ..] => {
            let listed = columns.iter().map(|column| parse_number(column));
            ensure!(
                listed.eq(game.played_columns().map(Some)),
                "the list of moves is not the moves above it"
            );
        }
        ["Move" | "Undo:", ..] => bail!("it is cut off or damaged"),
        _ => {}
    }
    Ok(())
}
