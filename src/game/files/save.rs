//! Save files. Every version that was ever released must stay readable.

use std::io;
use std::path::Path;

use anyhow::{Context, Error, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::Color;
use crate::game::Game;
use crate::game::palette::Palette;
use crate::game::players::{Player, Players};
use crate::game::sitting::Sitting;
use crate::system::files;

const LATEST_VERSION: u64 = 2;

/// A full 99x99 game takes about a tenth of this.
const LIMIT_KIB: u64 = 1024;

const PALETTE: Palette = Palette::BLACK_AND_RED;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    version: u64,
    black: Player,
    red: Player,
    draws: u32,
    seed: u64,
    /// Since version 2.
    next_starter: Option<String>,
    size: String,
    board: Vec<String>,
    moves: Vec<usize>,
}

pub fn write(path: &Path, sitting: &Sitting) -> io::Result<()> {
    files::write_atomically(path, encode(sitting).as_bytes())
}

pub fn read(path: &Path) -> anyhow::Result<Sitting> {
    decode(&files::read_text(path, LIMIT_KIB)?)
}

pub(in crate::game) fn encode(sitting: &Sitting) -> String {
    let Players { black, red, draws } = sitting.players.clone();
    let board = sitting.game.board();
    let save = Save {
        version: LATEST_VERSION,
        black,
        red,
        draws,
        seed: sitting.seed,
        next_starter: Some(PALETTE.name(sitting.next_starter).into()),
        size: board.size().to_string(),
        board: board.letters(PALETTE),
        moves: sitting.game.played_columns().collect(),
    };
    serde_json::to_string_pretty(&save).expect("a save has no map") + "\n"
}

pub(super) fn decode(text: &str) -> anyhow::Result<Sitting> {
    const FOREIGN: &str = "it is damaged, or not a saved game";
    files::require_within(text.len(), LIMIT_KIB)?;
    let json: serde_json::Value = match text.parse() {
        Err(error) if serde_json::Error::is_eof(&error) => bail!("it is cut off: {error}"),
        parsed => parsed.context(FOREIGN)?,
    };
    // Read first and alone, so that a newer file is called newer and not damaged.
    match json["version"].as_u64().context(FOREIGN)? {
        0 => bail!("there is no format version 0"),
        1..=LATEST_VERSION => replay(text).context("it was edited or damaged"),
        version => bail!(
            "a newer connect4 saved it, in format version {version}; this one reads up to version {LATEST_VERSION}"
        ),
    }
}

fn replay(text: &str) -> anyhow::Result<Sitting> {
    let save: Save = serde_json::from_str(text)?;
    let (black, red, draws) = (save.black, save.red, save.draws);
    red.name.require_unlike(&black.name).map_err(Error::msg)?;
    if black.level.is_some() && red.level.is_some() {
        bail!("both players are the computer");
    }
    let mut game = Game::of_size(save.size.parse().map_err(Error::msg)?);
    for column in save.moves {
        game.replay(column)?;
    }
    ensure!(
        game.board().letters(PALETTE) == save.board,
        "the board is not what the size and the moves give"
    );
    let next_starter = match save.next_starter {
        None if save.version == 1 => Some(Color::Black),
        name => name.and_then(|name| PALETTE.color(&name)),
    };
    Ok(Sitting {
        players: Players { black, red, draws },
        game,
        seed: save.seed,
        next_starter: next_starter.context("`next_starter` must be black or red")?,
    })
}
