//! Judging a student's program against the port.
//!
//! A submission goes through these steps once, in this order, and each hands plain data to the next.
//! `check` takes the same path with a command in place of the file, and without the rubric.
//!
//! | Step | From | To |
//! |---|---|---|
//! | [`class`] | a download or a folder | students and their files |
//! | [`cases`] | the port | the calls to make and the games to play, with their right results |
//! | [`run`] | a file and the cases | a trial of each: what happened |
//! | [`reading`] | a game's output | its first event that is not the port's, and how its text differs |
//! | [`judge`] | the trials | findings: a cause, its evidence, and for a function its price |
//! | [`locate`] | a finding | the line to change, by running edited copies |
//! | [`rubric`] | findings | points, under the grader's weights |
//! | [`report`] | points | feedback, `results.json` |
//! | [`gradebook`] | points | the rows, the summary, and the files that go back to a course system |
//!
#![doc = include_str!("README.md")]

pub mod cases;
mod checksum;
pub mod class;
pub mod gradebook;
pub mod item;
pub mod judge;
pub mod locate;
pub mod points;
pub mod reading;
pub mod report;
pub mod rubric;
pub mod run;
pub mod starter;
pub mod student;

use std::io;

use cases::call::Function;
use cases::game::Group;
use cases::probes::Probes;
use judge::Judgement;
use rubric::{Grade, Rubric};
use run::python::Python;
use run::session::Session;
use run::submission::Submission;
use run::survey::Survey;
use run::{calls, games};

/// What all the submissions of one run are graded with.
pub struct Grader {
    pub python: Python,
    groups: Vec<Group>,
    probes: Probes,
}

impl Grader {
    pub fn new(python: Python) -> Grader {
        let groups = cases::built_in();
        let probes = Probes::new(&groups);
        Grader {
            python,
            groups,
            probes,
        }
    }

    /// Fails only for a cause that is not the student's.
    pub fn grade(&self, submission: &Submission, rubric: &Rubric) -> io::Result<Grade> {
        let Grader { groups, probes, .. } = self;
        let spacing = &rubric.spacing;
        let mut judgement = Judgement::new(&self.python.version);
        let session = &mut match Session::open(&self.python, submission)? {
            Ok(session) => session,
            Err(failure) => {
                judgement.add_syntax_error(&failure);
                return Ok(rubric.grade(judgement, Vec::new(), groups.len()));
            }
        };
        let survey = Survey::take(session)?;

        // The functions come first, as the games need their conventions.
        let mut functions = Vec::new();
        for function in Function::ALL {
            let definition = survey.definition(function);
            let series = calls::ask(
                session,
                definition,
                probes.of(function),
                &judgement.odd_functions,
            )?;
            judgement.add_function(definition, probes.of(function), &series);
            functions.extend(series.into_iter().next());
        }

        let stand_ins =
            &games::choose_stand_ins(session, &judgement.stand_in_choices(), groups, *spacing)?;
        let games = &games::play(session, groups, stand_ins, *spacing)?;
        let main = games::main(session, &survey, games)?;
        let reader = &judge::games::reader(games, *spacing);
        judgement.add_games(games, reader, stand_ins, &main);
        judgement.add_file(&survey, games);

        let refusal = session.refusal.take();
        let file = locate::File {
            findings: &judgement.findings,
            probes,
            functions: &functions,
            games,
            stand_ins,
            reader,
        };
        let locations = locate::findings(session, &file)?;
        let mut grade = rubric.grade(judgement, locations, groups.len());
        grade.doubt_unless_full(refusal.map(|what| format!("it was refused something ({what})")));
        Ok(grade)
    }
}
