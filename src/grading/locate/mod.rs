//! From a finding to the line to change. It comes after the mark is fixed, and changes none.
//!
//! The line where a fault shows is seldom the line to change. So a line is blamed only by
//! experiment: a small edit of it mends every wrong case, and spoils no right one.

mod goal;
mod search;
mod seen;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::cases::probes::Probes;
use super::judge::finding::{Cause, Finding};
use super::reading::Reader;
use super::run::calls::Series;
use super::run::games::Games;
use super::run::session::Session;
use super::run::stand_ins::StandIn;
use super::run::trial::SourceLine;
use search::Search;

/// No more than this many different findings are looked into.
const MOST_FINDINGS: usize = 6;

#[derive(Clone, PartialEq)]
pub enum Location {
    /// The findings that have the same remedies are one mistake. Any one remedy will do.
    Proved(Vec<Remedy>),
    NegativeIndex(Arc<SourceLine>, [i64; 2]),
    ReturnedBy(Arc<SourceLine>),
    PrintedBy(Arc<SourceLine>),
    /// The lines that ran from a game's last right event to the wrong one.
    Path(Vec<Arc<SourceLine>>),
}

/// The parts of lines that are to be changed together.
pub type Remedy = Vec<Part>;

#[derive(Clone, PartialEq)]
pub struct Part {
    pub line: Arc<SourceLine>,
    pub characters: Range<usize>,
}

impl Part {
    fn text(&self) -> String {
        let characters = self.line.text.chars().take(self.characters.end);
        characters.skip(self.characters.start).collect()
    }
}

/// All that is known of a file.
pub struct File<'a> {
    pub findings: &'a [Finding],
    pub probes: &'a Probes,
    /// Each function that is there, as the course's tests ask it.
    pub functions: &'a [Series],
    pub games: &'a Games,
    pub stand_ins: &'a [StandIn],
    pub reader: &'a Reader,
}

/// The location of each finding, as far as there is one.
pub fn findings(session: &mut Session, file: &File) -> io::Result<Vec<Option<Location>>> {
    let findings = file.findings;
    let mut distinct = Vec::<&Finding>::new();
    for finding in findings.iter().filter(|it| it.blamed_function().is_none()) {
        if finding.cause != Cause::Stub && !distinct.iter().any(|it| it.is_like(finding)) {
            distinct.push(finding);
        }
    }
    distinct.truncate(4 * MOST_FINDINGS);
    let faults = file.faults();
    let goals = Vec::from_iter(distinct.iter().map(|finding| file.goal(finding, &faults)));

    let mut locations = vec![None; distinct.len()];
    let mut search = Search::new(session);
    let mut searches = 0;
    for (index, goal) in goals.iter().enumerate() {
        let Some(goal) = goal.as_ref().filter(|_| locations[index].is_none()) else {
            continue;
        };
        if searches == MOST_FINDINGS || !search.session.has_time() {
            break;
        }
        searches += 1;
        let watched = search.watch(&goal.wrong[0], &[])?;
        locations[index] = seen::location(distinct[index], &goal.wrong[0], &watched);

        // The best remedies are those that mend the most of the other findings too.
        let mut best = Vec::new();
        let mut mended_by_best = vec![index];
        for edits in search.remedies(goal, &watched)? {
            let mut mended = vec![index];
            for (other, goal) in goals.iter().enumerate() {
                if let Some(goal) = goal.as_ref().filter(|_| other != index) {
                    let tests = file.also_mended(distinct[index], distinct[other], goal);
                    if search.first_failure(&edits, &tests)?.is_none() {
                        mended.push(other);
                    }
                }
            }
            if mended.len() > mended_by_best.len() {
                best.clear();
                mended_by_best.clone_from(&mended);
            }
            if mended == mended_by_best {
                best.push(Remedy::from_iter(edits.into_iter().map(|edit| edit.part)));
            }
        }
        for mended in mended_by_best.into_iter().filter(|_| !best.is_empty()) {
            locations[mended] = Some(Location::Proved(best.clone()));
        }
    }

    let location = |finding: &Finding| {
        let like = distinct.iter().position(|it| it.is_like(finding))?;
        // What was seen in one game is not known of another.
        let is_its_own = std::ptr::eq(distinct[like], finding);
        locations[like]
            .clone()
            .filter(|it| is_its_own || matches!(it, Location::Proved(_)))
    };
    Ok(findings.iter().map(location).collect())
}
