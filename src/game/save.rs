//! Save files. Every version that was ever released must stay readable.

use std::io;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::palette::Palette;
use super::players::{Player, Players};
use super::sitting::Sitting;
use crate::game::Game;
use crate::game::size::Size;
use crate::system::files;

const VERSION: u64 = 1;

/// A full 99x99 game, rewritten in UTF-16, takes less than a quarter of this.
const LIMIT_KIB: u64 = 1024;

/// Read first and alone, so that a newer file is called newer and not damaged.
#[derive(Deserialize)]
#[serde(expecting = "a saved game")]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    version: u64,
    black: Player,
    red: Player,
    draws: u32,
    seed: u64,
    size: Size,
    board: Vec<String>,
    moves: Vec<usize>,
}

pub fn write(path: &Path, sitting: &Sitting) -> io::Result<()> {
    files::write_atomically(path, encode(sitting)?.as_bytes())
}

pub fn read(path: &Path) -> anyhow::Result<Sitting> {
    decode(&files::read_lines(path, LIMIT_KIB)?)
}

/// A quick look, which tells a save from other text.
pub fn starts_like_one(path: &Path) -> bool {
    let mut lines = files::lines(path)
        .into_iter()
        .flatten()
        .map_while(Result::ok);
    let first = lines.find(|line| !line.trim().is_empty());
    first.is_some_and(|line| line.trim_start().starts_with('{'))
}

pub(super) fn encode(sitting: &Sitting) -> serde_json::Result<String> {
    let Players { black, red, draws } = sitting.players.clone();
    let file = Version1 {
        version: VERSION,
        black,
        red,
        draws,
        seed: sitting.seed,
        size: sitting.game.board().size(),
        board: sitting.game.board().letters(Palette::BLACK_AND_RED),
        moves: sitting.game.played_columns().collect(),
    };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

pub(super) fn decode(lines: &[String]) -> anyhow::Result<Sitting> {
    let json = lines.join("\n");
    let Header { version } = serde_json::from_str(&json).map_err(|error| {
        let cause = if error.is_eof() {
            "it is cut off"
        } else {
            "it is damaged, or not a saved game"
        };
        anyhow!(error).context(cause)
    })?;
    match version {
        VERSION => replay(&json).context("it was edited or damaged"),
        0 => bail!("there is no format version 0"),
        _ => bail!(
            "a newer connect4 saved it, in format version {version}; this one reads up to version {VERSION}"
        ),
    }
}

fn replay(json: &str) -> anyhow::Result<Sitting> {
    let file: Version1 = serde_json::from_str(json)?;
    let (black, red, draws) = (file.black, file.red, file.draws);
    if let Err(cause) = red.name.clone().unlike(&black.name) {
        bail!(cause);
    }
    ensure!(
        black.level.is_none() || red.level.is_none(),
        "both players are the computer"
    );

    let mut game = Game::of_size(file.size);
    for column in file.moves {
        game.replay(column)?;
    }
    ensure!(
        game.board().letters(Palette::BLACK_AND_RED) == file.board,
        "the board is not what the size and the moves give"
    );
    Ok(Sitting {
        players: Players { black, red, draws },
        game,
        seed: file.seed,
    })
}
