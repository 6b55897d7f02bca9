//! Save files. Every version that was ever released must stay readable.
//!
//! The fields are read by name, as serde's derive would add a tenth to a student's first build.

use std::io;
use std::path::Path;

use anyhow::{Context, Error, anyhow, bail, ensure};
use clap::ValueEnum;
use serde_json::Value;

use crate::board::Color;
use crate::game::Game;
use crate::game::level::Level;
use crate::game::palette::Palette;
use crate::game::players::{Name, Player, Players};
use crate::game::sitting::Sitting;
use crate::system::files;
use crate::system::json::Json;

/// Version 2 adds `next_starter`. A sitting that needs no such field is saved as version 1, which
/// every release can open.
const LATEST_VERSION: u64 = 2;

/// A full 99x99 game takes about a tenth of this.
const LIMIT_KIB: usize = 1024;

pub fn write(path: &Path, sitting: &Sitting) -> io::Result<()> {
    files::write_atomically(path, encode(sitting).as_bytes())
}

pub fn read(path: &Path) -> anyhow::Result<Sitting> {
    decode(&mut files::lines(path)?)
}

/// A quick look, which tells a save from other text.
pub fn starts_like_one(path: &Path) -> bool {
    let mut lines = files::lines(path)
        .into_iter()
        .flatten()
        .map_while(Result::ok);
    let first = lines.find(|line| !line.trim().is_empty());
    first.is_some_and(|line| is_first_line(&line))
}

pub fn is_first_line(line: &str) -> bool {
    line.trim_start().starts_with('{')
}

pub(in crate::game) fn encode(sitting: &Sitting) -> String {
    let Sitting { players, game, .. } = sitting;
    let player = |Player { name, level, wins }: &Player| {
        Json::Object(vec![
            ("name", name.to_string().into()),
            ("level", level.map(|it| it.to_string()).into()),
            ("wins", (*wins).into()),
        ])
    };
    let is_swapped = sitting.next_starter != Color::Black;
    let mut fields = vec![
        ("version", if is_swapped { 2 } else { 1 }.into()),
        ("black", player(&players.black)),
        ("red", player(&players.red)),
        ("draws", players.draws.into()),
        ("seed", sitting.seed.into()),
    ];
    fields.extend(is_swapped.then(|| ("next_starter", "red".into())));
    fields.extend([
        ("size", game.board().size().to_string().into()),
        ("board", rows(game).into()),
        ("moves", Value::from_iter(game.played_columns()).into()),
    ]);
    Json::Object(fields).indented() + "\n"
}

fn rows(game: &Game) -> Value {
    game.board().letters(Palette::BLACK_AND_RED).into()
}

pub(super) fn decode(
    lines: &mut dyn Iterator<Item = io::Result<String>>,
) -> anyhow::Result<Sitting> {
    const FOREIGN: &str = "it is damaged, or not a saved game";
    let mut text = String::new();
    for line in lines {
        text = text + &line? + "\n";
        ensure!(
            text.len() <= LIMIT_KIB * 1024,
            "it is larger than the limit of {LIMIT_KIB} KiB"
        );
    }
    let json = text.parse::<Value>().map_err(|error| {
        let cause = if error.is_eof() {
            "it is cut off"
        } else {
            FOREIGN
        };
        anyhow!(error).context(cause)
    })?;
    // Read first and alone, so that a newer file is called newer and not damaged.
    let version = number(&json, "version").context(FOREIGN)?;
    match version {
        1..=LATEST_VERSION => replay(&json, version).context("it was edited or damaged"),
        0 => bail!("there is no format version 0"),
        _ => bail!(
            "a newer connect4 saved it, in format version {version}; this one reads up to version {LATEST_VERSION}"
        ),
    }
}

fn replay(json: &Value, version: u64) -> anyhow::Result<Sitting> {
    let mut fields = vec![
        "version", "black", "red", "draws", "seed", "size", "board", "moves",
    ];
    fields.extend((version >= 2).then_some("next_starter"));
    require_fields(json, &fields)?;
    let black = player(&json["black"]).context("in `black`")?;
    let red = player(&json["red"]).context("in `red`")?;
    red.name.clone().unlike(&black.name).map_err(Error::msg)?;
    ensure!(
        black.level.is_none() || red.level.is_none(),
        "both players are the computer"
    );

    let mut game = Game::of_size(text(json, "size")?.parse().map_err(Error::msg)?);
    for column in json["moves"].as_array().context("`moves` must be a list")? {
        let column = column.as_u64().and_then(|it| it.try_into().ok());
        game.replay(column.context("each move must be a whole number")?)?;
    }
    ensure!(
        rows(&game) == json["board"],
        "the board is not what the size and the moves give"
    );
    let draws = count(json, "draws")?;
    Ok(Sitting {
        players: Players { black, red, draws },
        game,
        seed: number(json, "seed")?,
        next_starter: match json.get("next_starter") {
            Some(_) => Palette::BLACK_AND_RED
                .color(text(json, "next_starter")?)
                .context("`next_starter` must be black or red")?,
            None => Color::Black,
        },
    })
}

fn player(json: &Value) -> anyhow::Result<Player> {
    require_fields(json, &["name", "level", "wins"])?;
    let level = match json["level"] {
        Value::Null => None,
        _ => Some(Level::from_str(text(json, "level")?, true).map_err(Error::msg)?),
    };
    Ok(Player {
        name: Name::try_from(text(json, "name")?.to_owned()).map_err(Error::msg)?,
        level,
        wins: count(json, "wins")?,
    })
}

fn require_fields(json: &Value, names: &[&str]) -> anyhow::Result<()> {
    for name in json.as_object().context("it must be an object")?.keys() {
        ensure!(names.contains(&name.as_str()), "unknown field `{name}`");
    }
    for name in names {
        ensure!(json.get(name).is_some(), "missing field `{name}`");
    }
    Ok(())
}

fn text<'a>(json: &'a Value, name: &str) -> anyhow::Result<&'a str> {
    json[name]
        .as_str()
        .ok_or_else(|| anyhow!("`{name}` must be text"))
}

fn number(json: &Value, name: &str) -> anyhow::Result<u64> {
    json[name]
        .as_u64()
        .ok_or_else(|| anyhow!("`{name}` must be a whole number"))
}

fn count(json: &Value, name: &str) -> anyhow::Result<u32> {
    let count = number(json, name)?.try_into();
    count.map_err(|_| anyhow!("`{name}` must be at most {}", u32::MAX))
}
