//! `connect4 play`: the game of the CSC111 final project, with all its extra credit.

mod final_score;
mod options;
mod questions;
mod setup;
mod turns;

use std::io;

use crate::game::Game;
use crate::game::history::History;
use crate::game::save;
use crate::game::sitting::Sitting;
use crate::game::size::Size;
use crate::system::console::{Console, Echo, Stop};
use crate::system::files;
use crate::system::terminal;
use final_score::FinalScore;
pub use options::Options;
use setup::Loaded;
use turns::Session;

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let path = options.load.as_deref().map(files::expand_home);
    let loaded = path
        .map(|path| save::read(&path).map(|sitting| Loaded { sitting, path }))
        .transpose()?;

    let final_score = FinalScore::watch()?;
    let (mut input, mut output, mut warnings) = (io::stdin(), terminal::stdout(), io::stderr());
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    let played = play_games(&mut console, options, loaded, &final_score);
    console.flush()?;
    final_score.print()?;
    if let Err(Stop::Failed(error)) = played {
        return Err(error.into());
    }
    console.say("Thanks for playing. Goodbye!")?;
    Ok(console.flush()?)
}

fn play_games(
    console: &mut Console,
    options: &Options,
    loaded: Option<Loaded>,
    final_score: &FinalScore,
) -> Result<(), Stop> {
    console.say("Connect Four")?;
    let loaded = match loaded {
        None if !options.wants_new_game() => setup::ask_for_saved_game(console)?,
        loaded => loaded,
    };
    let (mut sitting, loaded_from) = if let Some(Loaded { sitting, path }) = loaded {
        console.say(format_args!("Welcome back, {}!", sitting.players.people()))?;
        final_score.set(&sitting.players);
        (sitting, Some(path))
    } else {
        let players = setup::ask_for_players(console, options)?;
        final_score.set(&players);
        let game = Game::of_size(setup::ask_for_size(console, options, Size::STANDARD)?);
        let seed = setup::new_seed();
        (
            Sitting {
                players,
                game,
                seed,
            },
            None,
        )
    };
    sitting.seed = options.seed.unwrap_or(sitting.seed);

    let mut session = Session {
        console,
        sitting,
        history: History::new(options.history_folder()),
        theme: options.theme(),
        loaded_from,
        final_score,
    };
    loop {
        session.play_game()?;
        if !session.wants_another_game()? {
            return Ok(());
        }
        let last = session.sitting.game.board().size();
        session.sitting.game = Game::of_size(setup::ask_for_size(session.console, options, last)?);
    }
}
