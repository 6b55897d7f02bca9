//! What a terminal shows while a line takes long.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::solver::{Shape, Team};
use crate::system::progress::TICK;

/// After this much searching, what could be the cause is said once.
const PATIENCE: Duration = Duration::from_secs(2);

const UNOPTIMISED: &str =
    "This build is unoptimised: cargo run --release, or cargo install, is much faster.";
const OUT_OF_REACH: &str =
    "Openings on boards larger than 6x7 are out of reach, but late positions are not.";

pub struct Status<'a> {
    team: &'a Team,
    /// Without the time spent waiting for input.
    searched_for: Duration,
    advice: Vec<&'static str>,
}

impl Status<'_> {
    pub fn new(team: &Team, shape: Shape) -> Status<'_> {
        let mut advice = Vec::new();
        if cfg!(debug_assertions) {
            advice.push(UNOPTIMISED);
        }
        if shape.rows() * shape.columns() > Shape::STANDARD.rows() * Shape::STANDARD.columns() {
            advice.push(OUT_OF_REACH);
        }
        Status {
            team,
            searched_for: Duration::ZERO,
            advice,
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
            for advice in self.advice.drain(..) {
                progress.println(advice);
            }
        }
    }
}
