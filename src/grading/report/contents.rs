//! What `check` and `grade` have found: the scores, each mistake once, remarks and doubts.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::grading::distinct::distinct;
use crate::grading::judge::cause::Cause;
use crate::grading::judge::judgement::Judgement;
use crate::grading::judge::mistake::{Location, Mistake};
use crate::grading::points::Points;
use crate::grading::rubric::{Score, Status};
use crate::system::escape::escape;

pub struct Report {
    pub(super) scores: Vec<Score>,
    /// The costliest first.
    pub(super) mistakes: Vec<Mistake>,
    pub(super) remarks: Vec<String>,
    doubts: Vec<String>,
    /// The command that runs the program.
    pub(super) command: Vec<String>,
    pub(super) tool: Tool,
}

pub enum Tool {
    Check,
    /// With what is needed to repeat it.
    Grade(String),
}

impl Report {
    /// Mistakes of one cause get one heading, unless an edit has shown them to be apart.
    pub fn new(scores: Vec<Score>, mut all: Judgement, command: Vec<String>, tool: Tool) -> Report {
        all.mistakes.sort_by_key(|each| Reverse(each.cost(None)));
        let is_apart = |mistake: &Mistake| matches!(mistake.location, Some(Location::Mended(_)));
        let mut mistakes = Vec::<Mistake>::new();
        for mistake in all.mistakes {
            // What is unexplained in two functions is not known to be one mistake.
            let key =
                |other: &Mistake| other.function.filter(|_| other.cause == Cause::Unexplained);
            let is_like =
                |other: &Mistake| (other.cause, key(other)) == (mistake.cause, key(&mistake));
            let first = mistakes
                .iter_mut()
                .find(|other| is_like(other) && !is_apart(other));
            if let Some(first) = first.filter(|_| !is_apart(&mistake)) {
                first.take_losses_of(&mistake);
                first.alike.push(mistake);
            } else {
                mistakes.push(mistake);
            }
        }
        match tool {
            Tool::Check => mistakes.sort_by_key(|mistake| mistake.cause.is_only_text()),
            Tool::Grade(_) => mistakes.sort_by_key(|mistake| Reverse(mistake.cost(None))),
        }
        Report {
            scores,
            mistakes,
            remarks: distinct(all.remarks),
            doubts: distinct(all.doubts),
            command,
            tool,
        }
    }

    /// Those of each score. None if some were not finished, as there is no total then.
    pub fn points(&self) -> Option<Vec<Points>> {
        let finished = |score: &Score| (score.status != Status::Unfinished).then_some(score.earned);
        self.scores.iter().map(finished).collect()
    }

    pub fn is_full(&self) -> bool {
        self.scores.iter().all(Score::is_full)
    }

    /// Adds a doubt that matters only if points were lost.
    pub fn doubt_unless_full(&mut self, doubt: Option<String>) {
        self.doubts.extend(doubt.filter(|_| !self.is_full()));
    }

    /// Why the student needs a person, if they do.
    pub fn note(&self) -> Option<String> {
        (!self.doubts.is_empty()).then(|| escape(&self.doubts.join("; ")))
    }

    /// As a gradebook lists them.
    pub fn causes(&self) -> String {
        let causes: BTreeSet<_> = self.mistakes.iter().map(|each| each.cause).collect();
        let names: Vec<_> = causes.iter().map(|cause| format!("[{cause}]")).collect();
        names.join(" ")
    }
}
