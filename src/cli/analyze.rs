//! `connect4 analyze`: each column's verdict, and a review of the game.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::board::Outcome;
use crate::coach::review::{self, Mistake};
use crate::coach::verdict::{self, Verdict};
use crate::game::Game;
use crate::game::drawing::{BoardStyle, Theme};
use crate::game::palette::Palette;
use crate::game::size::Size;
use crate::game::stored;
use crate::solver::Solver;
use crate::system::console::cannot_write;
use crate::system::english::{counted, listed};
use crate::system::files;
use crate::system::progress;
use crate::system::terminal;

#[derive(clap::Args)]
pub struct Options {
    /// One digit a move (4453), '-' for the empty board, or a save or history file of a 6x7 game
    #[arg(value_name = "MOVES|FILE")]
    game: PathBuf,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let game = open(&options.game)
        .with_context(|| format!("cannot analyze {}", options.game.display()))?;
    let mut stdout = terminal::stdout();
    let mut say = |text: String| writeln!(stdout, "{text}").map_err(cannot_write);
    let mut solver = Solver::new();

    say(theme().draw(&game))?;
    say(progress::thinking(|| verdicts(&game, &mut solver)))?;
    if !game.moves().is_empty() {
        let mistakes = progress::thinking(|| review::review(&game, &mut solver));
        let moves = counted(game.moves().len(), "move");
        say(format!("\nReview of {moves}:"))?;
        if mistakes.is_empty() {
            say("  No move threw away a win or a draw.".into())?;
        }
        mistakes.iter().map(explain).try_for_each(say)?;
    }
    Ok(())
}

fn theme() -> Theme {
    Theme {
        style: BoardStyle::for_stdout(),
        palette: Palette::BLACK_AND_RED,
    }
}

fn open(argument: &Path) -> anyhow::Result<Game> {
    let path = files::expand_home(argument);
    let text = argument.to_string_lossy();
    let is_moves = text == "-" || text.bytes().all(|byte| byte.is_ascii_digit());
    if is_moves {
        let hint = if path.is_file() {
            format!("to mean the file, write ./{text}; as moves")
        } else {
            "as moves".into()
        };
        return Game::from_digits(&text).context(hint);
    }
    ensure!(
        path.exists(),
        "there is no such file, and moves are digits from 1 to 7"
    );
    let game = stored::read(&path)?;
    let size = game.board().size();
    ensure!(
        size == Size::STANDARD,
        "its board is {size}, and only 6x7 is solved"
    );
    Ok(game)
}

fn verdicts(game: &Game, solver: &mut Solver) -> String {
    let Some(position) = verdict::position(game) else {
        return match game.outcome() {
            Some(Outcome::Winner(color)) => {
                format!("The game is over: {} has won.", theme().palette.name(color))
            }
            _ => "The game is over: it is a draw.".into(),
        };
    };
    let name = theme().palette.name(game.turn());
    let disc = theme().badge(game.turn());
    let columns = (1..=7).map(|column| match solver.column_score(position, column) {
        Some(score) => format!("\n  Column {column} {}", Verdict::new(position, score)),
        None => format!("\n  Column {column} is full"),
    });
    format!(
        "It is {name}'s {disc} turn. With perfect play on both sides:{}",
        String::from_iter(columns)
    )
}

fn explain(mistake: &Mistake) -> String {
    let (number, column) = (mistake.number, mistake.column);
    let (before, after) = (mistake.before, mistake.after);
    let (player, better) = (
        theme().palette.name(mistake.player),
        listed(&mistake.better, "or"),
    );
    format!(
        "  Move {number}: {player} played column {column}, which turned a {before} into a {after}.
    Column {better} would have kept the {before}."
    )
}
