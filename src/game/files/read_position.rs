//! Finding a position in a text file: a transcript of the CSE 231 game, a drawing of a board, or
//! one line such as `solve` takes. Titles and other words around it are passed over.
//!
//! Only a transcript's boards are read, so it does not matter whether the answers were echoed.

use anyhow::{Context, bail, ensure};

use crate::board::Color;
use crate::game::Game;
use crate::game::grid::Grid;
use crate::game::palette::Palette;
use crate::repl;
use crate::solver::{self, Diagram, Notation, ParseError, Written};

/// A list that has not closed after this many bytes is given up.
const LONGEST_LIST: usize = 4096;

/// What a file that is neither a save nor a history shows.
pub struct Drawing {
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

pub struct PositionReader {
    notation: Notation,
    /// The rows so far of a board that is not yet whole.
    rows: Vec<String>,
    last_board: Option<Diagram>,
    boards: usize,
    is_transcript: bool,
    /// The lines that could be moves: the last, and how many there are.
    moves: (String, usize),
    /// The lines that are nearly rows: what is wrong with the last, and how many there are.
    misfits: (String, usize),
    /// The lines so far of a list that has yet to close.
    open_list: String,
    prompted: Option<Color>,
    is_resigned: bool,
    /// What the boards add up to, once one has a disc, or why they do not. A new game starts afresh.
    game: Option<anyhow::Result<Game>>,
}

impl PositionReader {
    pub fn new(notation: Notation) -> PositionReader {
        PositionReader {
            notation,
            rows: Vec::new(),
            last_board: None,
            boards: 0,
            is_transcript: false,
            moves: (String::new(), 0),
            misfits: (String::new(), 0),
            open_list: String::new(),
            prompted: None,
            is_resigned: false,
            game: None,
        }
    }

    pub fn read(&mut self, line: &str, number: usize) -> anyhow::Result<()> {
        if solver::is_blank_or_comment(line) {
            return Ok(());
        }
        let line = std::mem::take(&mut self.open_list) + line;
        if solver::is_unfinished_list(&line) && line.len() < LONGEST_LIST {
            self.open_list = line + " ";
            return Ok(());
        }
        self.read_dialogue(&line.trim().to_ascii_lowercase());
        match self.notation.read_first_field(&line) {
            Ok(Written::Board(board)) => self.add_board(board, number),
            _ if line.trim_start().starts_with("[[") => drop(self.notation.read(&line)?),
            _ => self.read_rows(&line, number)?,
        }
        let is_mostly_digits =
            line.matches(char::is_numeric).count() > 2 * line.matches(char::is_alphabetic).count();
        if is_mostly_digits || line.contains("pos=") || line.trim() == "-" {
            self.moves = (line, self.moves.1 + 1);
        }
        Ok(())
    }

    /// Only whole rows count, so no title can spoil a board. The rest can only explain a failure.
    fn read_rows(&mut self, line: &str, number: usize) -> anyhow::Result<()> {
        for text in line.split('/') {
            let text = text.trim_matches(' ').trim_start_matches('[');
            let cells = self.notation.cells(text.split(']').next().unwrap_or(text));
            if self.notation.is_row(&cells) {
                self.is_transcript |= text.contains('|');
                self.rows.push(cells);
            } else if let Some(cause) = self
                .notation
                .misfit(&cells)
                .filter(|_| !"0123456789".contains(&cells))
            {
                self.misfits = (format!("line {number}: {cause}"), self.misfits.1 + 1);
            }
            if self.rows.len() == self.notation.rows {
                let board = self.notation.diagram(&std::mem::take(&mut self.rows))?;
                self.add_board(board, number);
            }
        }
        Ok(())
    }

    /// None if there was no position.
    pub fn finish(self) -> anyhow::Result<Option<Drawing>> {
        ensure!(self.open_list.is_empty(), "a list in it is never closed");
        let (spare_rows, (misfit, misfits)) = (self.rows.len(), &self.misfits);
        // One line like a row is more likely moves, such as 1212121, or a title.
        if self.boards == 0 && spare_rows + misfits > 1 || self.boards > 0 && spare_rows > 0 {
            ensure!(
                *misfits == 0 || self.boards > 0 && !self.is_transcript,
                "{misfit}"
            );
            let found = self.boards * self.notation.rows + spare_rows;
            bail!(
                "a board needs {} rows, and it has {found} in all",
                self.notation.rows
            );
        }
        let drawn = match (self.boards, self.game, self.last_board, self.moves) {
            (2.., ..) if !self.is_transcript => bail!(
                "it shows {} boards: give one board, or the game's history file",
                self.boards
            ),
            (2.., Some(game), ..) => Drawn::Game(game?),
            (.., Some(board), _) => Drawn::Position(Written::Board(board), self.prompted),
            (.., (_, 0)) => return Ok(None),
            (.., (line, 1)) => Drawn::Position(read_line(self.notation, &line)?, None),
            (.., (_, count)) => bail!(
                "it has {count} lines that could each be a position: give one, with its moves on one line, or use solve"
            ),
        };
        Ok(Some(Drawing {
            drawn,
            is_resigned: self.is_resigned,
        }))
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
    let (line, whole) = (line.trim(), notation.read(line));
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
