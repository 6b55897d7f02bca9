//! `connect4 puzzles`: positions with one best column, to play out against the best defence.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use anyhow::ensure;

use super::questions::{new_seed, think};
use super::quiz::{Quiz, QuizEnd, wants_next};
use super::stored_games;
use crate::coach::mistakes;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::puzzle::Puzzle;
use crate::coach::supply::Supply;
use crate::coach::theme::Theme;
use crate::game::drawing::Look;
use crate::game::size::Size;
use crate::solver::Written;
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

enum Source {
    Seeded(Supply),
    /// The next is last.
    Mistakes(Vec<Puzzle>),
}

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Solved,
    /// After a wrong column, or a hint that gave one away.
    Helped,
    Shown,
}

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let mut oracle = Oracle::new(Size::STANDARD, 0);
    let seed = options.seed.unwrap_or_else(new_seed);
    let mut count = options.count.into();
    let (mut source, origin) = if options.games.is_empty() {
        (
            Source::Seeded(Supply::new(seed, options.theme)),
            format!("--seed {seed}"),
        )
    } else {
        let puzzles = own_mistakes(options, &mut oracle)?;
        count = puzzles.len();
        (
            Source::Mistakes(puzzles),
            "the mistakes in your games".into(),
        )
    };
    let (mut input, mut output, mut warnings) = (io::stdin(), io::stdout(), io::stderr());
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    if options.list {
        for _ in 0..count {
            let Puzzle { game, theme, .. } = think(&mut console, || source.next(&mut oracle))?;
            let moves = Written::Moves(game.played_columns().collect()).word();
            let theme = theme.expect("these puzzles have one");
            console.say(format!("{moves} {theme}"))?;
            source.adapt(Finish::Solved);
        }
        return Ok(console.flush()?);
    }

    console.layout = Some(terminal::wrap);
    console.say(format!("{} from {origin}.", counted(count, "puzzle")))?;
    let narrator = Narrator {
        players: None,
        look: Look::of_play(options.plain),
    };
    let quiz = Quiz { narrator, oracle };
    let mut results = Vec::new();
    if let Err(Stop::Failed(error)) = set_all(&mut console, quiz, source, count, &mut results) {
        return Err(error.into());
    }
    let solved = results
        .iter()
        .filter(|&&result| result == Finish::Solved)
        .count();
    console.say(match results.len() {
        0 => "You finished no puzzle.".into(),
        finished => format!("You solved {solved} of {}.", counted(finished, "puzzle")),
    })?;
    Ok(console.flush()?)
}

fn own_mistakes(options: &Options, oracle: &mut Oracle) -> anyhow::Result<Vec<Puzzle>> {
    let mut games = stored_games::read(&options.games)?;
    games.retain(|stored| stored.game.board().size() == Size::STANDARD);
    let mut puzzles = Vec::new();
    let mut seen = HashSet::new();
    for stored in progress::bar(games.len(), "games").wrap_iter(games.iter()) {
        for mistake in mistakes::find_in_sight(&stored.game, &stored.people(), oracle) {
            let puzzle = Puzzle::of_mistake(&mistake);
            let is_wanted = options
                .theme
                .map_or(puzzle.theme.is_some(), |theme| puzzle.theme == Some(theme));
            if is_wanted && seen.insert(puzzle.game.position()) {
                puzzles.push(puzzle);
            }
        }
        if puzzles.len() >= options.count.into() {
            break;
        }
    }
    let kind = options
        .theme
        .map_or("a theme".into(), |theme| format!("the theme {theme}"));
    ensure!(
        !puzzles.is_empty(),
        "no mistake in these games is on a 6x7 board and has {kind}. Leave the games out to get other puzzles"
    );
    puzzles.truncate(options.count.into());
    puzzles.reverse();
    Ok(puzzles)
}

impl Source {
    fn next(&mut self, oracle: &mut Oracle) -> Puzzle {
        match self {
            Source::Seeded(supply) => supply.next(oracle),
            Source::Mistakes(puzzles) => puzzles.pop().expect("they were counted"),
        }
    }

    fn adapt(&mut self, result: Finish) {
        if let Source::Seeded(supply) = self {
            supply.adapt(result == Finish::Solved);
        }
    }
}

fn set_all(
    console: &mut Console,
    mut quiz: Quiz,
    mut source: Source,
    count: usize,
    results: &mut Vec<Finish>,
) -> Result<(), Stop> {
    let narrator = quiz.narrator;
    for place in 1..=count {
        let puzzle = think(console, || source.next(&mut quiz.oracle))?;
        console.say(narrator.look.draw(&puzzle.game))?;
        let played = puzzle
            .played
            .map(|column| format!(" In the game, column {column} was played."));
        console.say(format!(
            "Puzzle {place} of {count}. {}{}",
            narrator.task(&puzzle),
            played.unwrap_or_default()
        ))?;
        let result = play_out(console, &mut quiz, puzzle)?;
        results.push(result);
        source.adapt(result);
        if result == Finish::Shown
            && place < count
            && !wants_next(console, "Next puzzle? (Enter goes on, quit leaves) ")?
        {
            break;
        }
    }
    Ok(())
}

fn play_out(console: &mut Console, quiz: &mut Quiz, first: Puzzle) -> Result<Finish, Stop> {
    let narrator = quiz.narrator;
    let prompt = format!(
        "{}, which column? (1-7, hint, Enter shows it, quit) ",
        narrator.mover(&first.game)
    );
    let mut puzzle = first.clone();
    let mut is_solved = true;
    loop {
        let (column, why) = match quiz.ask(console, &puzzle, &prompt)? {
            QuizEnd::Found {
                column,
                why,
                is_unaided,
            } => {
                is_solved &= is_unaided;
                (column, why)
            }
            QuizEnd::GaveUp => {
                let solution = think(console, || narrator.solution(&puzzle, &mut quiz.oracle))?;
                console.say(solution)?;
                return Ok(Finish::Shown);
            }
            QuizEnd::Quit => return Err(Stop::Left),
        };
        let next = puzzle.game.after(column);
        if let Some((defence, rest)) = puzzle.defend(column, &mut quiz.oracle) {
            console.say(narrator.look.draw(&rest.game))?;
            let defender = narrator.name(next.turn());
            console.say(format!(
                "Right, and {defender} answers in column {defence}. Now win in {}.",
                rest.length()
            ))?;
            puzzle = rest;
            continue;
        }
        let board = narrator.look.draw(&next);
        console.say(match first.theme.filter(|_| next.winner().is_some()) {
            Some(Theme::Win) => format!("{board}\nThat wins."),
            Some(theme) => format!("{board}\nThat wins, by {}.", theme.in_words()),
            None => why,
        })?;
        if is_solved {
            console.say("Solved!")?;
            return Ok(Finish::Solved);
        }
        console.say("Done, but it does not count as solved.")?;
        return Ok(Finish::Helped);
    }
}
