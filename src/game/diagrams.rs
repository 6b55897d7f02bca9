//! Reading 6x7 boards as either course draws them: one alone, or a transcript of the CSE 231 game.
//!
//! Only the boards are read, so it does not matter whether the answers were echoed.

use anyhow::{Context, bail, ensure};

use super::Game;
use super::grid::Grid;
use super::moves::is_separator;
use super::palette::{Palette, read_letter};
use super::size::Size;
use crate::board::{Board, COLUMNS, Color, ROWS, initialize};
use crate::repl;

type Row = [Option<Color>; COLUMNS];

pub struct Diagrams {
    pub drawn: Drawn,
    pub palette: Palette,
    /// Whether the player to move then typed `pass`.
    pub is_resigned: bool,
}

pub enum Drawn {
    /// The last game in which a disc was played.
    Game(Game),
    /// A board, and whose turn it is if a prompt says so.
    Board(Board, Option<Color>),
}

pub struct Reader {
    /// The text of `board`, which shows whose colours it is in.
    text: String,
    board: Board,
    /// How many rows have been read, of all the boards.
    rows: usize,
    prompted: Option<Color>,
    is_resigned: bool,
    /// What the boards add up to, or why they do not. A new game starts afresh.
    game: anyhow::Result<Game>,
}

impl Reader {
    pub fn new() -> Reader {
        Reader {
            text: String::new(),
            board: initialize(),
            rows: 0,
            prompted: None,
            is_resigned: false,
            game: Ok(Game::of_size(Size::STANDARD)),
        }
    }

    pub fn read(&mut self, line: &str, number: usize) -> anyhow::Result<()> {
        let line = line.trim().to_ascii_lowercase();
        for color in [Color::Black, Color::White] {
            if line
                .strip_prefix(Palette::BLACK_AND_WHITE.name(color))
                .is_some_and(|rest| rest.contains("s turn"))
            {
                self.prompted = Some(color);
            }
            if line.ends_with(&repl::gave_up(color)) && self.is_on_last_game() {
                self.is_resigned = true;
            }
        }
        for text in line.split('/') {
            let next = self.rows % ROWS;
            let Some(row) = framed_row(text, next + 1)?.or_else(|| letter_row(text)) else {
                break;
            };
            if next == 0 {
                self.text.clear();
            }
            self.text += text;
            (self.board[next], self.prompted) = (row, None);
            self.rows += 1;
            if next + 1 == ROWS {
                self.follow(number);
            }
        }
        Ok(())
    }

    /// None if there was no board.
    pub fn finish(self) -> anyhow::Result<Option<Diagrams>> {
        let spare = self.rows % ROWS;
        ensure!(
            spare == 0,
            "a board needs {ROWS} rows of {COLUMNS} cells, and the last one has {spare}"
        );
        let drawn = match (self.rows / ROWS, self.game) {
            (0, _) => return Ok(None),
            (boards @ 2.., _) if !self.text.contains('|') => {
                bail!("it shows {boards} boards: give one board, or the game's history file")
            }
            (2.., Err(error)) => return Err(error),
            (2.., Ok(game)) if !game.moves().is_empty() => Drawn::Game(game),
            _ => Drawn::Board(self.board, self.prompted),
        };
        Ok(Some(Diagrams {
            drawn,
            palette: Palette::of_drawing(&self.text),
            is_resigned: self.is_resigned,
        }))
    }

    /// Whether `board` is the one to report, and not the empty board of a later game.
    fn is_on_last_game(&self) -> bool {
        self.board != initialize() || self.game.as_ref().is_ok_and(|game| game.moves().is_empty())
    }

    fn follow(&mut self, line: usize) {
        self.is_resigned &= !self.is_on_last_game();
        let mut discs = self.board.as_flattened().iter().flatten();
        let Some(&first) = discs.next() else {
            return;
        };
        if discs.next().is_none() {
            self.game = Ok(Game::starting_from(Grid::new(Size::STANDARD), first));
        }
        let Ok(game) = &mut self.game else { return };
        if let Err(error) = play_to(game, &Grid::from(&self.board)) {
            self.game = Err(error.context(format!("line {line}")));
        }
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

/// Reads row `number` of CSE 231's drawing, as in `6 | b |   | w |   |   |   |   |`.
fn framed_row(line: &str, number: usize) -> anyhow::Result<Option<Row>> {
    let Some((label, cells)) = line.split_once('|') else {
        return Ok(None);
    };
    let Ok(label) = label.trim().parse::<usize>() else {
        return Ok(None);
    };
    ensure!(label == number, "row {number} should come next");
    let cells = Vec::from_iter(cells.strip_suffix('|').unwrap_or(cells).split('|'));
    ensure!(
        cells.len() == COLUMNS,
        "row {number} needs {COLUMNS} cells, not {}",
        cells.len()
    );
    let mut row = Row::default();
    for (cell, text) in row.iter_mut().zip(cells) {
        let text = text.trim();
        let letter = if text.is_empty() {
            Some('.')
        } else {
            text.parse().ok()
        };
        *cell = letter
            .and_then(read_letter)
            .with_context(|| format!("'{text}' is not a disc"))?;
    }
    Ok(Some(row))
}

/// Reads a row of CSC111's drawing, as in `OOrbbOO`. The letters may be written apart.
fn letter_row(line: &str) -> Option<Row> {
    let mut letters = line.chars().filter(|&c| !is_separator(c));
    let mut row = Row::default();
    for cell in &mut row {
        *cell = read_letter(letters.next()?)?;
    }
    letters.next().is_none().then_some(row)
}
