//! `connect4 puzzles`: positions in which to find the right column, and play it out.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use anyhow::ensure;

use super::questions::{new_seed, think};
use super::quiz::{Finish, Quiz, wants_next};
use super::stored_games;
use crate::coach::mistakes::Mistake;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::reason::Theme;
use crate::coach::supply::Supply;
use crate::game::drawing::Look;
use crate::solver::{Size, Written};
use crate::system::console::{Console, Echo, Stop};
use crate::system::english::counted;
use crate::system::{progress, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// Histories, saves or folders of them, whose mistakes are to be the puzzles
    games: Vec<PathBuf>,
    /// Set only puzzles of this kind
    #[arg(long, value_name = "NAME", ignore_case = true)]
    theme: Option<Theme>,
    /// How many, up to 10000
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Make the puzzles repeat [default: 0 when piped, random on a terminal]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the board as rows of O, b and r [default when piped]
    #[arg(long)]
    plain: bool,
    /// Print a line with each puzzle's moves and theme, and ask nothing
    #[arg(long)]
    list: bool,
}

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let mut oracle = Oracle::for_analysis(Size::STANDARD);
    let seed = options.seed.unwrap_or_else(new_seed);
    let mut supply = Supply::new(seed, options.theme);
    let (mut count, mut origin) = (options.count.into(), format!("--seed {seed}"));
    let mut own = Vec::new();
    if !options.games.is_empty() {
        own = own_mistakes(options, &mut oracle)?;
        (count, origin) = (own.len(), "the mistakes in your games".into());
    }
    let (mut input, mut output, mut warnings) = (io::stdin(), io::stdout(), io::stderr());
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    if options.list {
        for index in 0..count {
            let puzzle = next(own.get(index), &mut supply, &mut oracle);
            let moves = Written::Moves(puzzle.game.played_columns().collect()).word();
            let theme = puzzle.theme().map_or("other".into(), |own| own.to_string());
            console.say(format!("{moves} {theme}"))?;
            console.flush()?;
            supply.adapt(true);
        }
        return Ok(());
    }

    console.layout = Some(terminal::wrap);
    console.say(format!("{} from {origin}.", counted(count, "puzzle")))?;
    let narrator = Narrator {
        players: None,
        look: Look::of_play(options.plain),
    };
    let (mut quiz, mut solved, mut finished) = (Quiz { narrator, oracle }, 0, 0);
    let mut set_all = || {
        while finished < count {
            let (mistake, title) = (
                own.get(finished),
                format!("Puzzle {} of {count}", finished + 1),
            );
            let puzzle = think(&mut console, || {
                next(mistake, &mut supply, &mut quiz.oracle)
            })?;
            let finish = quiz.pose(&mut console, &title, &puzzle, mistake)?;
            match finish {
                Finish::Solved => console.say("Solved!")?,
                Finish::Helped => console.say("Done, but it does not count as solved.")?,
                Finish::Shown => {}
                Finish::Quit => break,
            }
            supply.adapt(finish == Finish::Solved);
            (solved, finished) = (solved + usize::from(finish == Finish::Solved), finished + 1);
            if finish == Finish::Shown && finished < count && !wants_next(&mut console)? {
                break;
            }
        }
        Ok(())
    };
    if let Err(Stop::Failed(error)) = set_all() {
        return Err(error.into());
    }
    console.say(match finished {
        0 => "You finished no puzzle.".into(),
        _ => format!("You solved {solved} of {}.", counted(finished, "puzzle")),
    })?;
    Ok(console.flush()?)
}

fn next(mistake: Option<&Mistake>, supply: &mut Supply, oracle: &mut Oracle) -> Puzzle {
    mistake.map_or_else(|| supply.next(oracle), |mistake| mistake.puzzle.clone())
}

/// Those with a lesson come first. None repeats a position, or another mistake of its game.
fn own_mistakes(options: &Options, oracle: &mut Oracle) -> anyhow::Result<Vec<Mistake>> {
    let mut games = stored_games::read(&options.games)?;
    games.retain(|stored| stored.game.board().size() == Size::STANDARD);
    let (mut chosen, mut seen) = (Vec::<Mistake>::new(), HashSet::new());
    for stored in progress::bar(games.len(), "games").wrap_iter(games.iter()) {
        let start = chosen.len();
        for mistake in stored.mistakes(oracle) {
            let is_wanted = options.theme.is_none() || mistake.puzzle.theme() == options.theme;
            let is_new = !chosen[start..].iter().any(|other| other.repeats(&mistake));
            if is_wanted && is_new && seen.insert(mistake.puzzle.game.position()) {
                chosen.push(mistake);
            }
        }
        if chosen.iter().filter(|own| own.has_lesson()).count() >= options.count.into() {
            break;
        }
    }
    let kind = options
        .theme
        .map(|theme| format!(" and has the theme {theme}"));
    ensure!(
        !chosen.is_empty(),
        "no mistake in these games is on a 6x7 board{}. Leave the games out to get other puzzles",
        kind.unwrap_or_default()
    );
    chosen.sort_by_key(|mistake| !mistake.has_lesson());
    chosen.truncate(options.count.into());
    Ok(chosen)
}
