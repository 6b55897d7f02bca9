//! `connect4 analyze`: each column's verdict, and a review of the game.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::board::{Board, Color, Outcome, is_game_over};
use crate::coach::hint;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::review::{Page, Review};
use crate::game::diagrams::{Diagrams, Drawn};
use crate::game::drawing::{BoardStyle, Theme};
use crate::game::grid::Grid;
use crate::game::palette::{Palette, read_letter};
use crate::game::players::Players;
use crate::game::size::Size;
use crate::game::stored::{self, Stored};
use crate::game::{Game, moves};
use crate::solver::{self, BoardError, Position};
use crate::system::console::cannot_write;
use crate::system::{files, progress, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// Moves (4453 or 4,4,5,3, and '-' for none), a board, or a file
    #[arg(value_name = "MOVES|BOARD|FILE", required = true)]
    words: Vec<PathBuf>,
}

struct Subject {
    game: Game,
    players: Option<Players>,
    palette: Palette,
    standing: Standing,
    /// Why it is this player's turn, where no moves show it.
    reason: Option<&'static str>,
}

enum Standing {
    Open,
    Over(Outcome),
    /// By the player to move.
    Resigned,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut argument = options.words[0].clone().into_os_string();
    for word in &options.words[1..] {
        argument.extend([" ".as_ref(), word.as_os_str()]);
    }
    let argument = Path::new(&argument);
    let subject =
        open(argument).with_context(|| format!("cannot analyze {}", argument.display()))?;
    let theme = Theme {
        style: BoardStyle::for_stdout(),
        palette: subject.palette,
    };
    let (game, players) = (&subject.game, subject.players.as_ref());
    let narrator = Narrator { players, theme };
    let (mut stdout, oracle) = (terminal::stdout(), &mut Oracle::new());
    let mut say = |text: &str| writeln!(stdout, "{}", terminal::wrap(text)).map_err(cannot_write);

    let board = theme.draw(game);
    say(&board)?;
    let standing = progress::thinking(|| standing(&subject, narrator, oracle));
    say(&standing)?;
    if !game.moves().is_empty() {
        let above = [board.trim_start(), &standing].join("\n");
        say("")?;
        say(&progress::thinking(|| {
            review(&subject, &above, narrator, oracle)
        }))?;
    }
    Ok(())
}

fn open(argument: &Path) -> anyhow::Result<Subject> {
    let (path, text) = (files::expand_home(argument), argument.to_string_lossy());
    let as_moves = |context: String| {
        let game = moves::read(&text, Size::STANDARD).context(context)?;
        Ok(Subject::game(game, None, Palette::BLACK_AND_RED))
    };
    if path.exists() {
        if text == "-" || text.bytes().all(|byte| byte.is_ascii_digit()) {
            return as_moves(format!("to mean the file, write ./{text}; as moves"));
        }
        return open_file(&path);
    }
    if text == "-"
        || text
            .chars()
            .all(|c| c.is_ascii_digit() || moves::is_separator(c))
    {
        return as_moves("as moves".into());
    }
    let word = text
        .trim()
        .split(moves::is_separator)
        .next()
        .unwrap_or_default();
    let cells = word
        .matches(|c: char| read_letter(c.to_ascii_lowercase()).is_some())
        .count();
    ensure!(
        word.contains('/') && cells >= 7 && cells > word.len() * 2 / 3,
        "there is no such file, and moves are digits from 1 to 7"
    );
    let board = solver::read_board(word).context("as a board")?;
    Subject::board(&board, None, Palette::of_drawing(word))
}

fn open_file(path: &Path) -> anyhow::Result<Subject> {
    Ok(
        match stored::read(&mut files::lines_of_file_or_pipe(path)?)? {
            Stored::Save(sitting) => {
                Subject::game(sitting.game, Some(sitting.players), Palette::BLACK_AND_RED)
            }
            Stored::History(record) => {
                Subject::game(record.game, record.players, Palette::BLACK_AND_RED)
            }
            Stored::Diagrams(Diagrams {
                drawn,
                palette,
                is_resigned,
            }) => {
                let mut subject = match drawn {
                    Drawn::Game(game) => Subject::game(game, None, palette),
                    Drawn::Board(board, prompted) => Subject::board(&board, prompted, palette)?,
                };
                if is_resigned {
                    subject.standing = Standing::Resigned;
                }
                subject
            }
        },
    )
}

impl Subject {
    fn game(game: Game, players: Option<Players>, palette: Palette) -> Subject {
        let standing = game.outcome().map_or(Standing::Open, Standing::Over);
        Subject {
            game,
            players,
            palette,
            standing,
            reason: None,
        }
    }

    fn board(board: &Board, prompted: Option<Color>, palette: Palette) -> anyhow::Result<Subject> {
        let turn = prompted.unwrap_or(solver::turn(board));
        let standing = match (Position::from_board(board, turn), is_game_over(board)) {
            (Err(BoardError::Won { .. } | BoardError::Full), Some(outcome)) => {
                Standing::Over(outcome)
            }
            (position, _) => position.map(|_| Standing::Open)?,
        };
        let discs = board.as_flattened().iter().flatten().count();
        let reason = match (prompted, discs % 2) {
            (Some(_), _) => "the prompt under the board says so",
            (None, 0) => "the discs are level",
            (None, _) => "that color has fewer discs",
        };
        let game = Game::starting_from(Grid::from(board), turn);
        Ok(Subject {
            game,
            players: None,
            palette,
            standing,
            reason: Some(reason),
        })
    }
}

fn standing(subject: &Subject, narrator: Narrator, oracle: &mut Oracle) -> String {
    let game = &subject.game;
    match subject.standing {
        Standing::Over(Outcome::Winner(color)) => {
            format!("The game is over: {} has won.", narrator.name(color))
        }
        Standing::Over(Outcome::Draw) => "The game is over: it is a draw.".into(),
        Standing::Resigned => {
            let [loser, winner] = [game.turn(), game.turn().other()].map(|it| narrator.name(it));
            format!("The game is over: {loser} resigned, so {winner} has won.")
        }
        Standing::Open => {
            let (turn, verdicts) = (narrator.turn(game), hint::verdicts(game, oracle));
            match subject.reason {
                Some(reason) => format!("I take it to be {turn}, as {reason}.\n{verdicts}"),
                None => format!("It is {turn}. {verdicts}"),
            }
        }
    }
}

/// In a game that goes on, the verdicts `above` are the point, and must stay on the screen.
fn review(subject: &Subject, above: &str, narrator: Narrator, oracle: &mut Oracle) -> String {
    let mut review = Review::new(&subject.game, narrator, oracle);
    if let Standing::Resigned = subject.standing {
        review.resign(oracle);
    }
    let is_open = matches!(subject.standing, Standing::Open);
    let kept = if is_open { above } else { "" };
    let page = Page {
        fits: &|text| terminal::fits(&[kept, text].join("\n"), 2),
        more: "Add | more to see all.",
    };
    let full = review.in_full(&page);
    if is_open && !(page.fits)(&full) {
        review.in_brief(&page)
    } else {
        full
    }
}
