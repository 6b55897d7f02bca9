//! Each column's verdict: in a list, or under the board.

use super::oracle::Oracle;
use super::reason::Reason;
use super::verdict::Verdict;
use super::win::Win;
use crate::board::COLUMNS;
use crate::game::Game;
use crate::system::english::listed;

/// Up to this many columns are spoken of one by one.
const FEW_COLUMNS: usize = 9;

/// From the left, with none for a column that is full. They share the oracle's nodes.
fn verdicts(game: &Game, oracle: &mut Oracle) -> Vec<Option<Verdict>> {
    let last = game.board().columns();
    let verdict = |column| {
        game.board().landing(column).ok()?;
        Some(oracle.with_share(last + 1 - column, |oracle| oracle.verdict(game, column)))
    };
    (1..=last).map(verdict).collect()
}

/// The text follows a sentence that says whose turn it is.
pub fn list(game: &Game, oracle: &mut Oracle) -> String {
    let verdicts = verdicts(game, oracle);
    // Guesses share a line, and on a wide board so do columns with the same verdict.
    let mut groups: Vec<(Vec<usize>, String)> = Vec::new();
    for (column, &verdict) in (1..).zip(&verdicts) {
        let is_shared = verdicts.len() > FEW_COLUMNS || verdict == Some(Verdict::Unknown);
        let words = verdict.map_or("is full".into(), |own| {
            with_reason(own, game, column, oracle)
        });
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
    let lines: String = groups.iter().map(line).collect();
    if verdicts.into_iter().flatten().all(Verdict::is_exact) {
        format!("With perfect play on both sides:{lines}")
    } else {
        format!("As far as I can see:{lines}")
    }
}

/// For each column, a letter and a count of moves.
pub fn captions(game: &Game, oracle: &mut Oracle) -> Vec<[String; 2]> {
    let caption = |verdict| match verdict {
        Some(Verdict::Wins(moves) | Verdict::WinsWithin(moves)) => ["W".into(), moves.to_string()],
        Some(Verdict::Loses(moves) | Verdict::LosesWithin(moves)) => {
            ["L".into(), moves.to_string()]
        }
        Some(Verdict::Draws) => ["D", ""].map(String::from),
        Some(Verdict::Unknown) => ["?", ""].map(String::from),
        None => Default::default(),
    };
    verdicts(game, oracle).into_iter().map(caption).collect()
}

/// The verdict, and any reason that is proved for it.
pub(super) fn with_reason(
    verdict: Verdict,
    game: &Game,
    column: usize,
    oracle: &mut Oracle,
) -> String {
    let Some(win) = Win::behind(verdict, game, column, oracle) else {
        return verdict.to_string();
    };
    match (win.winner == game.turn(), win.reason) {
        (_, None) | (true, Some(Reason::Four)) => verdict.to_string(),
        (true, Some(reason)) => format!("{verdict}, by {reason}"),
        (false, Some(reason @ Reason::Four)) => {
            format!("{verdict}, to {reason} in column {}", win.line[0].column)
        }
        (false, Some(reason)) => format!("{verdict}, to {reason}"),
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
