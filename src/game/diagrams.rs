//! Finding a position in a text file: a transcript of the CSE 231 game, a drawing of a board, or
//! one line such as `solve` takes. Titles and other words around it are passed over.
//!
//! Only a transcript's boards are read, so it does not matter whether the answers were echoed.

use anyhow::{Context, bail, ensure};

use super::Game;
use super::grid::Grid;
use super::palette::Palette;
use crate::board::Color;
use crate::repl;
use crate::solver::{self, Diagram, Notation, ParseError, Written};

pub struct Diagrams {
    pub drawn: Drawn,
    /// Whether the player to move then typed `pass`.
    pub is_resigned: bool,
}

pub enum Drawn {
    /// The last game of a transcript in which a disc was played.
    Game(Game),
    /// A position, and whose turn it is if a prompt says so.
    Position(Written, Option<Color>),
}

pub struct Reader {
    notation: Notation,
    /// The rows so far of a board that is not yet whole.
    rows: Vec<String>,
    last_board: Option<Diagram>,
    boards: usize,
    is_transcript: bool,
    /// The first line that looks like a position by itself, and how many do.
    first_line: String,
    lines: usize,
    prompted: Option<Color>,
    is_resigned: bool,
    /// What the boards add up to, once one has a disc, or why they do not. A new game starts afresh.
    game: Option<anyhow::Result<Game>>,
}

impl Reader {
    pub fn new(notation: Notation) -> Reader {
        Reader {
            notation,
            rows: Vec::new(),
            last_board: None,
            boards: 0,
            is_transcript: false,
            first_line: String::new(),
            lines: 0,
            prompted: None,
            is_resigned: false,
            game: None,
        }
    }

    pub fn read(&mut self, line: &str, number: usize) -> anyhow::Result<()> {
        let line = line.trim();
        if solver::is_blank_or_comment(line) {
            return Ok(());
        }
        self.read_dialogue(&line.to_ascii_lowercase());
        if self.is_position(line) {
            self.lines += 1;
            if self.lines == 1 {
                self.first_line = line.into();
            }
        }
        let Some(row) = self.notation.row(line) else {
            return Ok(());
        };
        self.is_transcript |= line.contains('|');
        self.rows.push(row);
        if self.rows.len() == self.notation.rows {
            let board = self.notation.diagram(&std::mem::take(&mut self.rows))?;
            self.add_board(board, number);
        }
        Ok(())
    }

    /// None if there was no position.
    pub fn finish(self) -> anyhow::Result<Option<Diagrams>> {
        // One row alone is more likely moves, such as 1212121.
        let is_drawing = self.boards > 0 || self.rows.len() > self.lines.min(1);
        if is_drawing && !self.rows.is_empty() {
            bail!(
                "a board needs {} rows, and the last one has {}",
                self.notation.rows,
                self.rows.len()
            );
        }
        let drawn = match (self.boards, self.game, self.last_board) {
            (2.., ..) if !self.is_transcript => bail!(
                "it shows {} boards: give one board, or the game's history file",
                self.boards
            ),
            (2.., Some(game), _) => Drawn::Game(game?),
            (.., Some(board)) => Drawn::Position(Written::Board(board), self.prompted),
            _ if self.lines == 0 => return Ok(None),
            _ if self.lines == 1 => {
                Drawn::Position(read_line(self.notation, &self.first_line)?, None)
            }
            _ => bail!(
                "it has {} lines that could each be a position: give one, with its moves on one line, or use solve",
                self.lines
            ),
        };
        Ok(Some(Diagrams {
            drawn,
            is_resigned: self.is_resigned,
        }))
    }

    /// Whether a line is meant as a position by itself, right or wrong.
    fn is_position(&self, line: &str) -> bool {
        let starts_moves = |c: char| c.is_ascii_digit() || c == '[';
        let has_rows =
            line.contains('/') && line.split('/').any(|it| self.notation.row(it).is_some());
        has_rows
            || line.trim_start_matches('"').starts_with(starts_moves)
            || self.notation.read(line).is_ok()
    }

    fn read_dialogue(&mut self, line: &str) {
        for color in [Color::Black, Color::White] {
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
        let (grid, discs) = (
            Grid::from(&board),
            Vec::from_iter(board.cells.iter().flatten().flatten().copied()),
        );
        (self.last_board, self.prompted, self.boards) = (Some(board), None, self.boards + 1);
        self.is_resigned &= !self.is_on_last_game();
        match (&discs[..], &self.game) {
            ([], _) => return,
            ([first], _) | ([first, ..], None) => {
                self.game = Some(Ok(Game::starting_from(Grid::new(grid.size()), *first)))
            }
            _ => {}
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
    let whole = notation.read(line);
    match (notation.read_first_field(line), &whole) {
        (Ok(first), Ok(Written::Moves(moves)))
            if first != Written::Moves(moves.clone()) && !moves.contains(&0) =>
        {
            Err(ParseError::Ambiguous)
        }
        (Ok(first), _) => Ok(first),
        (Err(_), _) => whole,
    }
}

/// Makes the move that gives `board`, unless it is just drawn again.
fn play_to(game: &mut Game, board: &Grid) -> anyhow::Result<()> {
    let is_filled = |(row, column)| board.get(row, column).is_some();
    if let [column] = game.board().columns_where(&is_filled)[..] {
        game.replay(column)?;
    }
    ensure!(
        game.board() == board,
        "this board is not one move on from the board before it"
    );
    Ok(())
}
