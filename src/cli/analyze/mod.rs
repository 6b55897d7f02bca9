//! `connect4 analyze`: each column's verdict, and a review of the game.

mod record;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::positions::{NumberingFlag, parse_shape, with_advice};
use super::{step, stored_games};
use crate::board::{Color, Outcome};
use crate::coach::columns;
use crate::coach::narrator::Narrator;
use crate::coach::oracle::Oracle;
use crate::coach::review::Review;
use crate::game::Game;
use crate::game::drawing::Look;
use crate::game::files::read_position::{self, Content, Sketch};
use crate::game::files::{LIMIT_KIB, Stored};
use crate::game::grid::Grid;
use crate::game::palette::Palette;
use crate::game::players::Players;
use crate::solver::{BoardError, Notation, Shape, Symbols, Written};
use crate::system::console::{Console, Echo, Stop, cannot_write};
use crate::system::{files, progress, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// Moves (4453 or 4,4,5,3, and '-' for none), a board, a file, or several files or a folder
    #[arg(value_name = "MOVES|BOARD|FILE", required = true)]
    words: Vec<PathBuf>,
    /// The size of moves or a board, as solve takes it [default: 6x7, or a stored game's own]
    #[arg(long, value_name = "RxC", value_parser = parse_shape)]
    size: Option<Shape>,
    /// Go through the game one move at a time
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    numbering: NumberingFlag,
}

struct Subject {
    game: Game,
    players: Option<Players>,
    palette: Palette,
    /// A board may be won with no move to show it.
    outcome: Option<Outcome>,
    /// By the player to move.
    is_resigned: bool,
    /// Why it is this player's turn, where no moves show it.
    why_this_turn: Option<String>,
}

pub fn run(options: &Options, echo: Echo) -> anyhow::Result<()> {
    let mut argument = options.words[0].clone().into_os_string();
    for word in &options.words[1..] {
        argument.extend([" ".as_ref(), word.as_os_str()]);
    }
    let argument = Path::new(&argument);
    if is_many_games(argument, &options.words) {
        ensure!(
            options.size.is_none() && !options.step,
            "--size and --step are for one game"
        );
        let record = record::of_games(&stored_games::read(&options.words)?, &options.words);
        return Ok(say(&record)?);
    }
    let subject = open(argument, options)
        .map_err(with_advice)
        .with_context(|| format!("cannot analyze {}", argument.display()))?;
    let look = Look::for_stdout(subject.palette);
    let (game, players) = (&subject.game, subject.players.as_ref());
    let narrator = Narrator { players, look };
    let oracle = &mut Oracle::for_analysis(game.board().size());
    if options.step {
        ensure!(!game.moves().is_empty(), "--step needs a game with moves");
        let (mut input, mut output, mut warnings) = (io::stdin(), io::stdout(), io::stderr());
        let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
        console.layout = Some(terminal::wrap);
        let review = progress::thinking(|| Review::new(game, narrator, oracle));
        return match step::run(&mut console, &review, oracle) {
            Err(Stop::Failed(error)) => Err(error.into()),
            _ => Ok(console.flush()?),
        };
    }

    say(&look.draw(game))?;
    say(&progress::thinking(|| standing(&subject, narrator, oracle)))?;
    if !game.moves().is_empty() {
        oracle.refill();
        let mut review = progress::thinking(|| Review::new(game, narrator, oracle));
        if subject.is_resigned {
            review.resign(oracle);
        }
        say(&format!("\n{}", review.summary("Add --step")))?;
    }
    Ok(())
}

fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", terminal::wrap(text)).map_err(cannot_write)
}

/// Several words can also be moves, or a name with a space in it. `joined` has them with spaces between.
fn is_many_games(joined: &Path, words: &[PathBuf]) -> bool {
    let is_stored = |word: &PathBuf| {
        let path = files::expand_home(word);
        !is_moves(&word.to_string_lossy())
            && (stored_games::as_folder(&path).is_some() || (words.len() > 1 && path.exists()))
    };
    words.iter().any(is_stored) && !files::expand_home(joined).is_file()
}

/// Such a word means moves, even if a file has that name.
fn is_moves(word: &str) -> bool {
    word == "-" || word.bytes().all(|byte| byte.is_ascii_digit())
}

fn open(argument: &Path, options: &Options) -> anyhow::Result<Subject> {
    let (path, text) = (files::expand_home(argument), argument.to_string_lossy());
    if path.exists() && !is_moves(&text) {
        return open_file(&path, options);
    }
    let context = if path.exists() {
        format!("to mean the file, write ./{text}; as moves")
    } else if text.contains(char::is_alphabetic) {
        "there is no such file, nor is it a position".into()
    } else {
        "as a position".into()
    };
    let written = options.notation().read(&text).context(context.clone())?;
    Subject::written(&written, None, options).context(context)
}

fn open_file(path: &Path, options: &Options) -> anyhow::Result<Subject> {
    let text = files::read_file_or_pipe(path, LIMIT_KIB)?;
    let subject = match Stored::decode(&text)?.map(Stored::into_game) {
        Some((game, players)) => Subject::game(game, players),
        None => Subject::sketched(read_position::decode(&text, options.notation())?, options)?,
    };
    let size = subject.game.board().size();
    ensure!(
        options.size.is_none_or(|shape| size == shape.into()),
        "its game is {size}, so leave out --size"
    );
    Ok(subject)
}

impl Options {
    fn shape(&self) -> Shape {
        self.size.unwrap_or(Shape::STANDARD)
    }

    fn notation(&self) -> Notation {
        Notation::new(self.shape(), self.numbering.get())
    }
}

impl Subject {
    fn game(game: Game, players: Option<Players>) -> Subject {
        Subject {
            outcome: game.outcome(),
            is_resigned: false,
            game,
            players,
            palette: Palette::BLACK_AND_RED,
            why_this_turn: None,
        }
    }

    fn sketched(sketch: Sketch, options: &Options) -> anyhow::Result<Subject> {
        let mut subject = match sketch.content {
            Content::Game(game) => Subject {
                palette: Palette::BLACK_AND_WHITE,
                ..Subject::game(game, None)
            },
            Content::Position(written, prompted) => Subject::written(&written, prompted, options)?,
        };
        subject.is_resigned = sketch.is_resigned;
        Ok(subject)
    }

    fn written(
        written: &Written,
        prompted: Option<Color>,
        options: &Options,
    ) -> anyhow::Result<Subject> {
        let diagram = match written {
            Written::Board(diagram) => diagram,
            Written::Moves(moves) => {
                let game = Game::of_moves(moves, options.shape().into(), options.numbering.get())?;
                return Ok(Subject::game(game, None));
            }
        };
        let (turn, grid) = (prompted.unwrap_or(diagram.turn()), Grid::from(diagram));
        let outcome = match (diagram.position(options.shape(), turn), grid.sole_winner()) {
            (Err(BoardError::Won { .. }), Some(winner)) => Some(Outcome::Winner(winner)),
            (Err(BoardError::Won { .. }), None) => bail!("both colors have four in a line"),
            (Err(BoardError::Full), _) => Some(Outcome::Draw),
            (position, _) => position.map(|_| None)?,
        };
        let reason = match prompted {
            Some(_) => "the prompt under the board says so",
            None if diagram.count(turn) == diagram.count(turn.other()) => "the discs are level",
            None => "that color has fewer discs",
        };
        let (palette, key) = match diagram.symbols {
            Symbols::Letters => (Palette::of_drawing(&diagram.word), ""),
            Symbols::Digits => (Palette::BLACK_AND_RED, " (1 is black, and 2 is red)"),
            Symbols::Crosses => (Palette::BLACK_AND_RED, " (x is black, and o is red)"),
        };
        Ok(Subject {
            palette,
            outcome,
            why_this_turn: Some(format!("{reason}{key}")),
            ..Subject::game(Game::starting_from(grid, turn), None)
        })
    }
}

fn standing(subject: &Subject, narrator: Narrator, oracle: &mut Oracle) -> String {
    let game = &subject.game;
    match subject.outcome {
        Some(Outcome::Winner(color)) => {
            format!("The game is over: {} has won.", narrator.name(color))
        }
        Some(Outcome::Draw) => "The game is over: it is a draw.".into(),
        None if subject.is_resigned => {
            let loser = narrator.name(game.turn());
            let winner = narrator.name(game.turn().other());
            format!("The game is over: {loser} resigned, so {winner} has won.")
        }
        None => {
            let (turn, verdicts) = (narrator.turn(game), columns::list(game, oracle));
            match &subject.why_this_turn {
                Some(reason) => format!("I take it to be {turn}, as {reason}.\n{verdicts}"),
                None => format!("It is {turn}. {verdicts}"),
            }
        }
    }
}
