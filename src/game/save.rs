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
pub const LIMIT_KIB: u64 = 1024;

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
    let lines = files::read_lines(path, LIMIT_KIB).map_err(anyhow::Error::from);
    lines
        .and_then(|lines| decode(&lines))
        .with_context(|| format!("cannot load {}", path.display()))
}

fn encode(sitting: &Sitting) -> serde_json::Result<String> {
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

pub fn decode(lines: &[String]) -> anyhow::Result<Sitting> {
    let json = lines.join("\n");
    ensure!(!json.trim().is_empty(), "it is empty");
    ensure!(json.trim_start().starts_with('{'), "it is not a saved game");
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::game::level::Level;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(111),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_sitting_survives_saving_at_any_point(
            name in "[a-z李é\"\\\\' ]{0,20}x",
            size in "[1-9]x[1-9]",
            columns in prop::collection::vec(1..10_usize, 0..60),
            (seed, wins, draws) in any::<(u64, u32, u32)>(),
        ) {
            let person = Player { wins, ..Player::person(name.parse().unwrap()) };
            let players = Players { black: Player::computer(Level::Hard), red: person, draws };
            let mut game = Game::of_size(size.parse().unwrap());
            for column in columns {
                let _refused = game.replay(column);
            }
            let sitting = Sitting { players, game, seed };
            prop_assert_eq!(decode(&[encode(&sitting).unwrap()]).unwrap(), sitting);
        }
    }
}
