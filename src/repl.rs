//! The dialogue of CSE 231 Project 07. Graders diff it, so every space here counts.
//!
#![doc = include_str!("README.md")]

use std::io::{self, Read, Write};

use crate::board::{
    Board, Color, DropError, Outcome, check_disc, drop_disc, initialize, is_game_over,
};
pub use crate::system::console::Echo;
use crate::system::console::{Console, Stop, parse_number};

pub(crate) const BANNER: &str = concat!(
    "\n",
    r"       ____ ___  _   _ _   _ _____ ____ _____ _  _   ",
    "\n",
    r"      / ___/ _ \| \ | | \ | | ____/ ___|_   _| || |  ",
    "\n",
    r"     | |  | | | |  \| |  \| |  _|| |     | | | || |_ ",
    "\n",
    r"     | |__| |_| | |\  | |\  | |__| |___  | | |__   _|",
    "\n",
    r"      \____\___/|_| \_|_| \_|_____\____| |_|    |_|  ",
    "\n    ",
);

pub(crate) const RULES: &str = concat!(
    "\n",
    "    Connect Four is a two-player connection game in which the players first choose a color and ",
    "    then take turns dropping one colored disc from the top into a seven-column, six-row vertically suspended grid. ",
    "    The pieces fall straight down, occupying the lowest available space within the column. ",
    "    The objective of the game is to be the first to form a horizontal, vertical, or diagonal line of four of one's own discs. ",
    "\n    ",
);

pub(crate) const USAGE: &str = "
        Usage:
            pass:   give up, admit defeat
            exit:   exit the game
            i:      drop a disk into column i
    ";

pub(crate) const COLOR_PROMPT: &str = "Pick a color: ";
/// It follows the name of a colour.
pub(crate) const MOVE_PROMPT: &str = "'s turn :> ";
pub(crate) const AGAIN_PROMPT: &str = "Would you like to play again? ";
pub(crate) const BOARD_TITLE: &str = "Current board:\n";
pub(crate) const WRONG_COLOR: &str = "Wrong color; enter only 'black' or 'white', try again.";
pub(crate) const INVALID_OPTION: &str = "Invalid option";
pub(crate) const FULL_COLUMN: &str = "This column is full. Please try again.";
pub(crate) const NO_SUCH_COLUMN: &str = "Invalid column: 1 <= column <= 7. Please try again.";
pub(crate) const DRAW: &str = "The board is full so this game ends in a draw.";
pub(crate) const GOODBYE: &str = "\nThanks for playing! See you again soon!";

/// Plays games until the players leave or `input` ends.
///
/// The transcript goes to `output`. `warnings` gets what a program would print on stderr.
///
/// # Errors
///
/// Fails if reading or writing fails, or if a line of input is longer than 64 KiB.
///
/// ```
/// use connect4::repl::{self, Echo};
///
/// let script = "black\n1\n2\n1\n2\n1\n2\n1\nno\n";
/// let mut transcript = Vec::new();
/// repl::run(script.as_bytes(), &mut transcript, std::io::sink(), Echo::On)?;
/// assert!(String::from_utf8_lossy(&transcript).contains("black wins!"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run(
    mut input: impl Read,
    mut output: impl Write,
    mut warnings: impl Write,
    echo: Echo,
) -> io::Result<()> {
    let mut console = Console::new(&mut input, &mut output, &mut warnings, echo);
    if let Err(Stop::Failed(error)) = play_games(&mut console) {
        return Err(error);
    }
    console.say(GOODBYE)?;
    console.flush()
}

fn play_games(console: &mut Console) -> Result<(), Stop> {
    for paragraph in [BANNER, RULES, USAGE] {
        console.say(paragraph)?;
    }
    loop {
        let first = choose_color(console)?;
        play_game(console, first)?;
        match console.ask(AGAIN_PROMPT)?.to_ascii_lowercase().as_str() {
            "yes" => {}
            "y" => return Ok(console.warn("Only 'yes' plays again; 'y' ends the program.")?),
            _ => return Ok(()),
        }
    }
}

fn choose_color(console: &mut Console) -> Result<Color, Stop> {
    let color = loop {
        match console.ask(COLOR_PROMPT)?.to_ascii_lowercase().as_str() {
            "black" => break Color::Black,
            "white" => break Color::White,
            _ => console.say(WRONG_COLOR)?,
        }
    };
    console.say(you_are(color))?;
    Ok(color)
}

fn play_game(console: &mut Console, mut color: Color) -> Result<(), Stop> {
    let mut board = initialize();
    console.say(draw(&board))?;
    let ending = loop {
        let Some(column) = choose_column(console, color)? else {
            break gave_up(color);
        };
        match drop_disc(&mut board, column, color) {
            Err(DropError::Full) => console.say(FULL_COLUMN)?,
            Err(DropError::OutOfRange) => console.say(NO_SUCH_COLUMN)?,
            Ok(row) => {
                console.say(draw(&board))?;
                // Only a disc that makes a line or fills its column is worth a look at the whole board.
                let may_end = check_disc(&board, row, column) == Some(true) || row == 1;
                match may_end.then(|| is_game_over(&board)).flatten() {
                    Some(Outcome::Winner(winner)) => break wins(winner),
                    Some(Outcome::Draw) => break DRAW.to_owned(),
                    None => color = color.other(),
                }
            }
        }
    };
    Ok(console.say(ending)?)
}

/// The number that the player types, unless they give up.
fn choose_column(console: &mut Console, color: Color) -> Result<Option<usize>, Stop> {
    loop {
        let answer = console.ask(format_args!("{color}{MOVE_PROMPT}"))?;
        if let Some(column) = parse_number(&answer) {
            return Ok(Some(column));
        }
        match answer.to_ascii_lowercase().as_str() {
            "pass" => return Ok(None),
            "exit" => return Err(Stop::Left),
            _ => console.say(format_args!("{INVALID_OPTION}\n{USAGE}"))?,
        }
    }
}

pub(crate) fn you_are(color: Color) -> String {
    format!(
        "You are '{color}' and your opponent is '{}'.",
        color.other()
    )
}

pub(crate) fn wins(color: Color) -> String {
    format!("{color} wins!")
}

pub(crate) fn gave_up(color: Color) -> String {
    format!("{color} gave up! {} is the winner!! yay!!!", color.other())
}

pub(crate) fn draw(board: &Board) -> String {
    const RULE: &str = "  +---+---+---+---+---+---+---+\n";
    let mut drawing = String::with_capacity(512);
    drawing.push_str(BOARD_TITLE);
    drawing.push_str("    1   2   3   4   5   6   7 \n");
    drawing.push_str(RULE);
    for (label, row) in ["1 |", "2 |", "3 |", "4 |", "5 |", "6 |"]
        .into_iter()
        .zip(board)
    {
        drawing.push_str(label);
        for cell in row {
            drawing.push_str(match cell {
                Some(Color::Black) => " b |",
                Some(Color::White) => " w |",
                None => "   |",
            });
        }
        drawing.push('\n');
        drawing.push_str(RULE);
    }
    drawing
}
