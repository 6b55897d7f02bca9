//! What `check` and `grade` have found: the scores, each mistake once, remarks and doubts.

use std::cmp::Reverse;

use crate::grading::judge::cause::Cause;
use crate::grading::judge::judgement::Judgement;
use crate::grading::judge::mistake::{Location, Mistake};
use crate::grading::points::Points;
use crate::grading::rubric::{Mark, Score};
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
    Grade {
        provenance: String,
    },
}

impl Report {
    /// Mistakes of one cause get one heading, unless an edit has shown them to be apart.
    pub fn new(
        scores: Vec<Score>,
        judgement: Judgement,
        command: Vec<String>,
        tool: Tool,
    ) -> Report {
        let Judgement {
            mistakes: mut all,
            remarks,
            doubts,
            ..
        } = judgement;
        all.sort_by_key(|mistake| Reverse(mistake.cost(None)));
        let is_apart = |mistake: &Mistake| matches!(mistake.location, Some(Location::Mended(_)));
        let mut mistakes = Vec::<Mistake>::new();
        for mut mistake in all {
            // What is unexplained in two functions is not known to be one mistake.
            let goes_with = |other: &&mut Mistake| {
                let is_named =
                    mistake.cause != Cause::Unexplained || mistake.function() == other.function();
                other.cause == mistake.cause && is_named && !is_apart(other) && !is_apart(&mistake)
            };
            if let Some(first) = mistakes.iter_mut().find(goes_with) {
                first.losses.append(&mut mistake.losses);
                first.alike.push(mistake);
            } else {
                mistakes.push(mistake);
            }
        }
        match tool {
            Tool::Check => mistakes.sort_by_key(|mistake| mistake.cause.is_only_text()),
            Tool::Grade { .. } => mistakes.sort_by_key(|mistake| Reverse(mistake.cost(None))),
        }
        Report {
            scores,
            mistakes,
            remarks,
            doubts,
            command,
            tool,
        }
    }

    /// Those of each score. None if some were not finished, as there is no total then.
    pub fn points(&self) -> Option<Vec<Points>> {
        let finished = |score: &Score| (score.mark != Mark::Unfinished).then_some(score.earned);
        self.scores.iter().map(finished).collect()
    }

    pub fn is_full(&self) -> bool {
        self.scores
            .iter()
            .all(|score| matches!(score.mark, Mark::Pass | Mark::WorthNothing))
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
        let mut causes: Vec<_> = self.mistakes.iter().map(|mistake| mistake.cause).collect();
        causes.sort();
        causes.dedup();
        causes
            .iter()
            .map(|cause| format!("[{cause}]"))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
