//! What a column does and where it leads, for the player to move.

use super::oracle::Oracle;
use super::trap::Trap;
use super::verdict::{Outlook, Verdict};
use super::win::{Reason, SIGHT, Win};
use super::{forcing, levels, proof};
use crate::board::COLUMNS;
use crate::game::Game;
use crate::game::level::Level;
use crate::system::dice::Dice;
use crate::system::english::{counted, listed};

/// The nodes that a proof may take, times the columns, as a node costs more on a wide board.
const PROOF_EFFORT: usize = 2_000_000;

/// Up to this many columns are spoken of one by one.
const FEW_COLUMNS: usize = 9;

/// While a board has fewer discs, the centre is the best advice that has words.
const OPENING_DISCS: usize = 6;

/// The best column, and why, unless the board is full.
pub fn hint(game: &Game, dice: &mut Dice, oracle: &mut Oracle) -> Option<String> {
    let solved = oracle.best_column(game);
    let (column, outlook) = match game.winning_column(game.turn()).or(solved) {
        Some(column) => (column, outlook(game, column, oracle)),
        None => {
            let favorite = levels::choose(Level::Hard, game, dice)?.column;
            if game.position().is_some() {
                // The solver has looked further than the prover could.
                (favorite, outlook(game, favorite, oracle))
            } else {
                proof::prove(
                    game,
                    favorite,
                    PROOF_EFFORT / game.board().columns().max(COLUMNS),
                )
            }
        }
    };
    let mut why = explain(game, column, outlook, oracle);
    let is_best = solved.is_some() || game.position().is_none();
    if is_best
        && matches!(
            outlook,
            Outlook::Exact(Verdict::Loses(_)) | Outlook::Forced(Verdict::Loses(_))
        )
    {
        why += ", and no column holds out longer";
    } else if outlook == Outlook::Unknown {
        why += ", so it is only a guess";
    }
    let advice = match is_central(game, column) && effects(game, column).is_empty() {
        true => format!("{}; ", centre_advice(game)),
        false => String::new(),
    };
    Some(format!("Try column {column}: {advice}{why}."))
}

/// Whether the game has only begun, and more lines of four cross this middle column than any other.
pub(super) fn is_central(game: &Game, column: usize) -> bool {
    let board = game.board();
    // On other boards, many columns lie in as many fours.
    let has_centre = (6..=8).contains(&board.columns()) && board.rows() >= 4;
    discs(game) < OPENING_DISCS && has_centre && (2 * column).abs_diff(board.columns() + 1) <= 1
}

pub(super) fn centre_advice(game: &Game) -> &'static str {
    match discs(game) {
        0 | 1 => "the centre column lies in the most fours, so start there",
        _ => "the centre column lies in the most fours",
    }
}

fn discs(game: &Game) -> usize {
    game.board().rows() * game.board().columns() - game.board().empty_cells()
}

/// What playing in `column` does, and where it leads.
pub fn describe(game: &Game, column: usize, oracle: &mut Oracle) -> String {
    explain(game, column, outlook(game, column, oracle), oracle)
}

/// Each column's verdict. The text follows a sentence that says whose turn it is.
pub fn verdicts(game: &Game, oracle: &mut Oracle) -> String {
    // Guesses share a line, and on a wide board so do columns with the same verdict.
    let mut groups: Vec<(Vec<usize>, String)> = Vec::new();
    let (last, mut is_exact) = (game.board().columns(), true);
    for column in 1..=last {
        let mut is_shared = last > FEW_COLUMNS;
        let words = if game.board().landing(column).is_ok() {
            let outlook =
                oracle.with_share(last + 1 - column, |oracle| outlook(game, column, oracle));
            is_shared |= outlook == Outlook::Unknown;
            is_exact &= matches!(outlook, Outlook::Exact(_));
            verdict(game, column, outlook, oracle)
        } else {
            "is full".into()
        };
        match groups
            .iter_mut()
            .find(|group| is_shared && group.1 == words)
        {
            Some((columns, _)) => columns.push(column),
            None => groups.push((vec![column], words)),
        }
    }
    let line = |(columns, words): &(Vec<_>, _)| match columns[..] {
        [column] => format!("\n  Column {column} {words}"),
        _ => format!("\n  Each of columns {} {words}", spans(columns, "and")),
    };
    let lines = String::from_iter(groups.iter().map(line));
    if is_exact {
        format!("With perfect play on both sides:{lines}")
    } else {
        format!("As far as I can see:{lines}")
    }
}

fn verdict(game: &Game, column: usize, outlook: Outlook, oracle: &mut Oracle) -> String {
    match outlook {
        Outlook::Exact(verdict) | Outlook::Forced(verdict) => {
            format!("{verdict}{}", reason(game, column, outlook, oracle))
        }
        Outlook::Unknown => "is safe for the moment, and more would be a guess".into(),
    }
}

/// As in `2, 4 or 5`.
pub(super) fn either(columns: &[usize]) -> String {
    spans(columns, "or")
}

/// A list of columns. A long one is shortened, as in `1 and 5 to 30`.
fn spans(columns: &[usize], conjunction: &str) -> String {
    let mut parts = Vec::new();
    for run in columns.chunk_by(|left, right| left + 1 == *right) {
        match run {
            [first, _, .., last] if columns.len() > COLUMNS => {
                parts.push(format!("{first} to {last}"))
            }
            _ => parts.extend(run.iter().map(usize::to_string)),
        }
    }
    listed(&parts, conjunction)
}

fn outlook(game: &Game, column: usize, oracle: &mut Oracle) -> Outlook {
    let moves = |line: Vec<usize>| line.len().div_ceil(2);
    if let Some(verdict) = oracle.verdict(game, column) {
        Outlook::Exact(verdict)
    } else if let Some(line) = forcing::win_by(game, column, SIGHT) {
        Outlook::Forced(Verdict::Wins(moves(line)))
    } else if let Some(line) = forcing::win(&game.after(column), SIGHT) {
        Outlook::Forced(Verdict::Loses(moves(line)))
    } else {
        Outlook::Unknown
    }
}

fn explain(game: &Game, column: usize, outlook: Outlook, oracle: &mut Oracle) -> String {
    if game.after(column).winner().is_some() {
        return "it wins the game now".into();
    }
    let effects = effects(game, column).join(", and it ");
    let future = future(game, column, outlook, oracle);
    if effects.is_empty() {
        future
    } else {
        format!("it {effects}; {future}")
    }
}

/// Only where playing in `column` leads.
pub(super) fn prospect(game: &Game, column: usize, oracle: &mut Oracle) -> String {
    future(game, column, outlook(game, column, oracle), oracle)
}

fn future(game: &Game, column: usize, outlook: Outlook, oracle: &mut Oracle) -> String {
    let reason = reason(game, column, outlook, oracle);
    match outlook {
        Outlook::Exact(verdict) => format!("with perfect play it {verdict}{reason}"),
        Outlook::Forced(Verdict::Wins(moves)) => {
            format!("it forces a win within {}{reason}", counted(moves, "move"))
        }
        Outlook::Forced(verdict) => format!("it {verdict} by force{reason}"),
        Outlook::Unknown => "I cannot tell who wins from here".into(),
    }
}

/// Words to follow a verdict, if a reason for it is proved.
fn reason(game: &Game, column: usize, outlook: Outlook, oracle: &mut Oracle) -> String {
    let Some(win) = Win::behind(outlook, game, column, oracle) else {
        return String::new();
    };
    match win.reason {
        Some(Reason::Four) if win.winner == game.turn() => String::new(),
        Some(Reason::Four) => format!(", to four in a row in column {}", win.line[0].column),
        Some(reason) if win.winner == game.turn() => format!(", by {reason}"),
        Some(reason) => format!(", to {reason}"),
        None => String::new(),
    }
}

/// The threats that a move meets and makes. Each phrase can follow "it".
pub(super) fn effects(game: &Game, column: usize) -> Vec<String> {
    let next = game.after(column);
    let effects = [
        block(game, &next),
        prevention(game, &next),
        threat(game, &next),
    ];
    effects.into_iter().flatten().collect()
}

fn block(game: &Game, next: &Game) -> Option<String> {
    let lines = game
        .board()
        .fours_through(*next.moves().last()?, next.turn());
    let direction = match lines.first()?[..] {
        [first, second, ..] if first.row == second.row => "horizontally",
        [first, second, ..] if first.column == second.column => "vertically",
        _ => "diagonally",
    };
    Some(format!("blocks four in a row {direction}"))
}

fn prevention(game: &Game, next: &Game) -> Option<String> {
    let passed = game.passed();
    let plan = Win::along(&passed, &forcing::win(&passed, SIGHT)?);
    let reason = plan.reason?;
    // Zugzwang turns on who is to move, so after a pass it says nothing about this game.
    if let Reason::Four | Reason::Trap(Trap::Zugzwang) | Reason::ForcedRun(Trap::Zugzwang) = reason
    {
        return None;
    }
    // A threat of one's own may only put the plan off.
    let is_stopped =
        next.winning_column(game.turn()).is_none() && forcing::win(next, SIGHT).is_none();
    let start = plan.line[0].column;
    is_stopped.then(|| format!("stops {reason} (your opponent would play column {start})"))
}

fn threat(game: &Game, next: &Game) -> Option<String> {
    let (before, after, me) = (game.board(), next.board(), game.turn());
    let wins = after.winning_columns(me);
    if !wins.is_empty() {
        return Some(format!("threatens to win in column {}", either(&wins)));
    }
    let old = before.threats(me);
    let new = after
        .threats(me)
        .into_iter()
        .filter(|cell| !old.contains(cell));
    let mut later = Vec::from_iter(new.map(|cell| cell.column));
    later.dedup();
    (!later.is_empty()).then(|| format!("sets up a threat higher in column {}", either(&later)))
}
