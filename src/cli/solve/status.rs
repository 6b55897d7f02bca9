//! What a terminal shows while a line takes long.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::solver::{Shape, Team};
use crate::system::progress::{PATIENCE, TICK, advise_release};

const OUT_OF_REACH: &str =
    "Openings on boards larger than 6x7 are out of reach, but late positions are not.";

pub struct Status<'a> {
    team: &'a Team,
    /// Without the time spent waiting for input.
    searched_for: Duration,
    advice: Option<&'static str>,
}

impl Status<'_> {
    pub fn new(team: &Team, shape: Shape) -> Status<'_> {
        let is_large = shape.cells() > Shape::STANDARD.cells();
        Status {
            team,
            searched_for: Duration::ZERO,
            advice: is_large.then_some(OUT_OF_REACH),
        }
    }

    /// Shows that a [`TICK`] has ended with the line of this `number` unanswered.
    pub fn tick(&mut self, progress: &ProgressBar, number: u64) {
        self.searched_for += TICK;
        let (seconds, millions) = (self.searched_for.as_secs(), self.team.nodes() / 1_000_000);
        progress.set_message(format!(
            "Thinking about line {number}: {seconds} s and {millions} million nodes in all"
        ));
        if self.searched_for >= PATIENCE {
            advise_release(progress);
            if let Some(advice) = self.advice.take() {
                progress.println(advice);
            }
        }
    }
}
