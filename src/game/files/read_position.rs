//! Finding a position in a text file that is neither a save nor a history. It holds one of these:
//!
//! - a transcript of the CSE 231 game, of which only the boards, prompts and `pass` are read;
//! - one board, as rows or as a list of lists, on one line or on several;
//! - one line of moves, as `solve` takes them.
//!
//! Titles and other words around them are passed over.

use anyhow::{Context, bail, ensure};

use crate::board::Color;
use crate::game::Game;
use crate::game::grid::Grid;
use crate::game::palette::Palette;
use crate::repl;
use crate::solver::{self, Diagram, Notation, ParseError, Written};

/// A list that has not closed after this many bytes is given up.
const LONGEST_LIST: usize = 4096;

/// What such a file shows.
pub struct Sketch {
    pub content: Content,
    /// Whether the player to move then typed `pass`.
    pub is_resigned: bool,
}

pub enum Content {
    /// The last game of a transcript in which a disc was played.
    Game(Game),
    /// A position, and whose turn it is if a prompt says so.
    Position(Written, Option<Color>),
}

#[derive(Default)]
struct PositionReader {
    /// The rows so far of a board that is not yet whole.
    rows: Vec<String>,
    last_board: Option<Diagram>,
    boards: usize,
    is_transcript: bool,
    /// The lines that could be moves.
    moves: Vec<String>,
    /// What is wrong with each line that is nearly a row.
    misfits: Vec<String>,
    /// The lines so far of a list that has yet to close.
    open_list: String,
    prompted: Option<Color>,
    is_resigned: bool,
    /// What the boards add up to, once one has a disc, or why they do not. A new game starts afresh.
    game: Option<anyhow::Result<Game>>,
}

pub fn decode(text: &str, notation: Notation) -> anyhow::Result<Sketch> {
    let mut reader = PositionReader::default();
    for (line, number) in text.lines().zip(1..) {
        reader
            .read(line, number, notation)
            .with_context(|| format!("line {number}"))?;
    }
    reader.finish(notation)
}

impl PositionReader {
    fn read(&mut self, line: &str, number: usize, notation: Notation) -> anyhow::Result<()> {
        if solver::is_blank_or_comment(line) {
            return Ok(());
        }
        let line = std::mem::take(&mut self.open_list) + line;
        if solver::is_unfinished_list(&line) && line.len() < LONGEST_LIST {
            self.open_list = line + " ";
            return Ok(());
        }
        self.read_dialogue(&line.trim().to_ascii_lowercase());
        if let Ok(Written::Board(board)) = notation.read_line(&line).map(|read| read.written) {
            self.add_board(board, number);
        } else if line.trim_start().starts_with("[[") {
            notation.read(&line)?;
        } else {
            self.read_rows(&line, number, notation)?;
        }
        let is_mostly_digits =
            line.matches(char::is_numeric).count() > 2 * line.matches(char::is_alphabetic).count();
        if is_mostly_digits || line.contains("pos=") || line.trim() == "-" {
            self.moves.push(line);
        }
        Ok(())
    }

    /// Only whole rows count, so no title can spoil a board. The rest can only explain a failure.
    fn read_rows(&mut self, line: &str, number: usize, notation: Notation) -> anyhow::Result<()> {
        for text in line.split('/') {
            let text = text.trim_matches(' ').trim_start_matches('[');
            let cells = notation.cells(text.split(']').next().unwrap_or(text));
            if notation.is_row(&cells) {
                self.is_transcript |= text.contains('|');
                self.rows.push(cells);
            } else if !"0123456789".contains(&cells) {
                let cause = notation.misfit(&cells);
                self.misfits
                    .extend(cause.map(|cause| format!("line {number}: {cause}")));
            }
            if self.rows.len() == notation.size.rows() {
                let board = notation.diagram(&std::mem::take(&mut self.rows))?;
                self.add_board(board, number);
            }
        }
        Ok(())
    }

    fn finish(self, notation: Notation) -> anyhow::Result<Sketch> {
        ensure!(self.open_list.is_empty(), "a list in it is never closed");
        self.require_whole_boards(notation.size.rows())?;
        ensure!(
            self.boards <= 1 || self.is_transcript,
            "it shows {} boards: give one board, or the game's history file",
            self.boards
        );
        let content = match (self.game, self.last_board, &self.moves[..]) {
            (Some(game), ..) if self.boards > 1 => Content::Game(game?),
            (_, Some(board), _) => Content::Position(Written::Board(board), self.prompted),
            (.., [line]) => Content::Position(read_line(notation, line)?, None),
            (.., []) => bail!(
                "it is not a saved game or a history, and it has no moves and no {} board",
                notation.size
            ),
            (.., lines) => bail!(
                "it has {} lines that could each be a position: give one, with its moves on one line, or use solve",
                lines.len()
            ),
        };
        let is_resigned = self.is_resigned;
        Ok(Sketch {
            content,
            is_resigned,
        })
    }

    fn require_whole_boards(&self, rows: usize) -> anyhow::Result<()> {
        let is_broken = match self.boards {
            // One line like a row is more likely moves, such as 1212121, or a title.
            0 => self.rows.len() + self.misfits.len() > 1,
            _ => !self.rows.is_empty(),
        };
        if !is_broken {
            return Ok(());
        }
        let found = self.boards * rows + self.rows.len();
        match self.misfits.last() {
            Some(misfit) if self.boards == 0 || self.is_transcript => bail!("{misfit}"),
            _ => bail!("a board needs {rows} rows, and it has {found} in all"),
        }
    }

    fn read_dialogue(&mut self, line: &str) {
        for color in Color::BOTH {
            let rest = line.strip_prefix(Palette::BLACK_AND_WHITE.name(color));
            if rest.is_some_and(|rest| rest.contains("s turn")) {
                self.prompted = Some(color);
            }
            self.is_resigned |= line.ends_with(&repl::gave_up(color)) && self.is_on_last_game();
        }
    }

    /// Whether the last board is the one to report, and not the empty board of a later game.
    fn is_on_last_game(&self) -> bool {
        let has_disc = |board: &Diagram| board.cells.iter().flatten().any(Option::is_some);
        self.game.is_none() || self.last_board.as_ref().is_some_and(has_disc)
    }

    fn add_board(&mut self, board: Diagram, line: usize) {
        let grid = Grid::from(&board);
        let discs: Vec<Color> = board.cells.iter().flatten().flatten().copied().collect();
        self.last_board = Some(board);
        self.prompted = None;
        self.boards += 1;
        self.is_resigned &= !self.is_on_last_game();
        let Some(&starter) = discs.first() else {
            return;
        };
        if discs.len() == 1 || self.game.is_none() {
            self.game = Some(Ok(Game::starting_from(Grid::new(grid.size()), starter)));
        }
        if let Some(Ok(game)) = &mut self.game {
            if let Err(error) = play_to(game, &grid) {
                self.game = Some(Err(error).with_context(|| format!("line {line}")));
            }
        }
    }
}

/// A file's line may be a position alone or have a score after it, but must not read as both.
fn read_line(notation: Notation, line: &str) -> Result<Written, ParseError> {
    match notation.read_line(line) {
        Ok(read) if read.more_moves.is_none() => Ok(read.written),
        Ok(_) | Err(ParseError::Ambiguous) => Err(ParseError::Ambiguous),
        Err(_) => notation.read(line),
    }
}

/// Makes the move that gives `board`, unless it is just drawn again.
fn play_to(game: &mut Game, board: &Grid) -> anyhow::Result<()> {
    if let [column] = game.board().columns_where(|cell| board.get(cell).is_some())[..] {
        game.replay(column)?;
    }
    ensure!(
        game.board() == board,
        "this board is not one move on from the board before it"
    );
    Ok(())
}
