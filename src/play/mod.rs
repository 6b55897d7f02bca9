//! `connect4 play`: the game of the CSC111 final project, with all its extra credit.

mod hint;
mod history;
mod options;
mod players;
mod questions;
mod save;
mod setup;
mod sitting;
mod turns;

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::any_size::Size;
use crate::console::{Console, Echo, Stop};
use crate::drawing::{self, Look};
use crate::game::Game;
use crate::parallel::lock;
use crate::{files, interrupt};
use history::History;
pub use options::Options;
use players::Players;
pub use players::color_name;
use setup::Loaded;
use sitting::Sitting;
use turns::Table;

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let path = options.load.as_deref().map(files::expand_home);
    let loaded = path
        .map(|path| save::read(&path).map(|sitting| Loaded { sitting, path }))
        .transpose()?;

    let final_score = FinalScore::default();
    let on_ctrl_c = final_score.clone();
    interrupt::on_interrupt(move || {
        if let Some(line) = on_ctrl_c.take() {
            let _ = writeln!(io::stdout(), "\n{line}");
        }
    })?;

    let (mut input, mut output, mut warnings) = (io::stdin(), drawing::stdout(), io::stderr());
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    let played = play_games(&mut console, options, loaded, &final_score);
    console.say("")?;
    final_score
        .take()
        .map_or(Ok(()), |line| console.say(line))?;
    if let Err(Stop::Failed(error)) = played {
        return Err(error.into());
    }
    console.say("Thanks for playing. Goodbye!")?;
    Ok(console.flush()?)
}

/// The game in a save file or a history file.
pub fn read_game(path: &Path) -> anyhow::Result<Game> {
    let lines = files::read_lines(path, save::LIMIT_KIB)?;
    if lines.iter().any(|line| line.trim() == history::TITLE) {
        return history::decode(&lines);
    }
    Ok(save::decode(&lines)?.game)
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
        let Players { black, red, .. } = &sitting.players;
        let people = [black, red]
            .into_iter()
            .filter(|player| player.level.is_none());
        let names = Vec::from_iter(people.map(|person| person.name.to_string()));
        console.say(format_args!("Welcome back, {}!", names.join(" and ")))?;
        final_score.set(&sitting.players);
        (sitting, Some(path))
    } else {
        let players = setup::ask_for_players(console, options)?;
        final_score.set(&players);
        let game = Game::of_size(setup::ask_for_size(console, options, Size::STANDARD)?);
        (
            Sitting {
                players,
                game,
                seed: setup::default_seed(),
            },
            None,
        )
    };
    sitting.seed = options.seed.unwrap_or(sitting.seed);

    let history =
        History::new((!options.no_history).then(|| files::expand_home(&options.history_dir)));
    let look = if options.plain {
        Look::Plain
    } else {
        Look::for_stdout()
    };
    let mut table = Table {
        console,
        sitting,
        history,
        look,
        loaded_from,
        final_score,
    };
    loop {
        table.play_game()?;
        if !table.wants_another_game()? {
            return Ok(());
        }
        let last = table.sitting.game.board().size();
        table.sitting.game = Game::of_size(setup::ask_for_size(table.console, options, last)?);
    }
}

/// The line to print on leaving, kept where a Ctrl-C can reach it. There is none until the players are known.
#[derive(Clone, Default)]
struct FinalScore(Arc<Mutex<Option<String>>>);

impl FinalScore {
    fn set(&self, players: &Players) {
        *lock(&self.0) = Some(format!("Final score: {}", players.score()));
    }

    fn take(&self) -> Option<String> {
        lock(&self.0).take()
    }
}
