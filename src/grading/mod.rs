//! Judging a student's program against the port.
//!
//! A submission goes through these steps once, in this order, and each hands plain data to the next.
//! `check` takes the same path with a command in place of the file, and without the rubric.
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`class`] | a download or a folder | students and their files |
//! | [`cases`] | the port | the calls to make and the games to play, with their right results |
//! | [`run`] | a file and the cases | what happened |
//! | [`judge`] | what happened | findings: a cause, its evidence, the student's line, and for a function its price |
//! | [`rubric`] | findings | points, under the grader's weights |
//! | [`report`] | points | feedback, a summary, a gradebook, `results.json` |

pub mod cases;
pub mod class;
pub mod folders;
pub mod item;
pub mod judge;
pub mod points;
pub mod report;
pub mod rubric;
pub mod run;
pub mod starter;

use std::io;

use cases::accepted::Spacing;
use cases::game::Group;
use cases::probes::Probes;
use rubric::{Grade, Rubric};
use run::python::Python;
use run::submission::Submission;

/// What all the submissions of one run are graded with.
pub struct Grader {
    pub python: Python,
    pub rubric: Rubric,
    spacing: Spacing,
    groups: Vec<Group>,
    probes: Probes,
}

impl Grader {
    pub fn new(python: Python, rubric: Rubric, spacing: Spacing) -> Grader {
        let groups = cases::built_in();
        let probes = Probes::new(&groups);
        Grader {
            python,
            rubric,
            spacing,
            groups,
            probes,
        }
    }

    /// Fails only for a cause that is not the student's.
    pub fn grade(&self, submission: &Submission) -> io::Result<Grade> {
        let (probes, groups) = (&self.probes, &self.groups);
        let seen = run::python_file(&self.python, submission, probes, groups, self.spacing)?;
        let judgement = judge::python_file(&seen, probes, groups, self.spacing);
        Ok(self.rubric.grade(judgement, groups.len()))
    }
}
