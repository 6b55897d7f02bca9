//! `connect4 play`: the game of the CSC111 final project, with all its extra credit.

mod commands;
mod leaving;
mod loading;
mod options;
mod retry;
mod saving;
mod setup;
mod turns;

use std::io;
use std::path::PathBuf;

use crate::cli::questions::new_seed;
use crate::cli::signals;
use crate::game::Game;
use crate::game::drawing::Look;
use crate::game::files::Stored;
use crate::game::files::write_history::HistoryWriter;
use crate::game::sitting::Sitting;
use crate::solver::Size;
use crate::system::console::{Console, Echo, Stop};
use crate::system::{files, terminal};
use leaving::loose_ends;
pub use options::Options;
use saving::Origin;
use turns::Host;

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let path = options.load.as_deref().map(files::expand_home);
    let loaded = path.as_deref().map(loading::load).transpose()?;
    let opening = options.opening()?;

    loose_ends().history = HistoryWriter::new(options.history_folder());
    signals::on_interrupt(|| drop(leaving::finish()))?;
    let (mut input, mut output, mut warnings) = (io::stdin(), io::stdout(), io::stderr());
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    console.layout = Some(terminal::wrap);
    let played = play_games(&mut console, options, loaded, opening);
    // The history is closed even if nothing can be printed.
    console.flush().and(leaving::finish())?;
    if let Err(Stop::Failed(error)) = played {
        return Err(error.into());
    }
    console.say("Thanks for playing. Goodbye!")?;
    Ok(console.flush()?)
}

fn play_games(
    console: &mut Console,
    options: &Options,
    mut loaded: Option<(PathBuf, Stored)>,
    opening: Option<Game>,
) -> Result<(), Stop> {
    console.say("Connect Four")?;
    if loaded.is_none() && !options.wants_new_game() {
        loaded = loading::ask_for_game(console, options)?;
    }
    let is_resumed = loaded.is_some();
    let (mut sitting, origin) = match loaded {
        Some((path, Stored::Save(sitting))) => (sitting.clone(), Some(Origin { path, sitting })),
        Some((_, Stored::History(history))) => {
            (loading::complete(console, options, history)?, None)
        }
        None => {
            let players = setup::ask_for_players(console, options)?;
            loose_ends().set_score(&players);
            let game = match opening {
                Some(game) => game,
                None => Game::of_size(setup::ask_for_size(console, options, Size::STANDARD)?),
            };
            (Sitting::new(players, game, new_seed()), None)
        }
    };
    if is_resumed {
        console.say(format_args!("Welcome back, {}!", sitting.players.people()))?;
        loose_ends().set_score(&sitting.players);
    }
    sitting.seed = options.seed.unwrap_or(sitting.seed);

    let mut host = Host {
        console,
        sitting,
        look: Look::of_play(options.plain),
        origin,
    };
    loop {
        host.play_game()?;
        let last = host.sitting.game.board().size();
        let size = setup::ask_for_size(host.console, options, last)?;
        host.sitting.start_next_game(size);
    }
}
