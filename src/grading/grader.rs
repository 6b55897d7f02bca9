//! The way of one submission through the steps, under `grade` and under `check`.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use super::cases::accepted::Spacing;
use super::cases::call::Function;
use super::cases::games::Games;
use super::judge::games::Played;
use super::judge::judgement::{COLOR_ANSWERS, Judgement};
use super::points::Points;
use super::report::{Report, Tool};
use super::rubric::{self, Rubric};
use super::run::outcome::Definition;
use super::run::piped;
use super::run::program::Program;
use super::run::python::{Python, USUAL_COMMAND};
use super::run::session::Session;
use super::run::submission::Submission;
use super::{asking, locate};
use crate::system::shell::Shell;

/// What all the submissions of one run are graded with.
pub struct Grader {
    pub python: Python,
    games: Games,
}

impl Grader {
    pub fn new(python: Python) -> Grader {
        let games = Games::built_in();
        Grader { python, games }
    }

    /// Fails only for a cause that is not the student's. The report calls the file `name`.
    pub fn grade(&self, code: &Submission, rubric: &Rubric, name: &Path) -> io::Result<Report> {
        let session = &mut Session::new(&self.python, code);
        let mut judgement = Judgement::default();
        judgement.python.clone_from(&self.python.version);
        let played = self.judge(session, &mut judgement, rubric.spacing)?;
        let scores = rubric.score(&mut judgement, self.games.groups.len());
        let refusal = session.refusal.take().filter(|_| self.python.is_confined);
        // The mark is fixed. A search that fails loses only the places.
        if let Some(played) = played {
            let _ = locate::mistakes(session, &mut judgement, &played);
        }

        let (timeout, version) = (self.python.program.timeout, &self.python.version);
        let file = Shell::of_user().quote(&name.to_string_lossy());
        let mut flags = vec![format!("--timeout {}", timeout.as_secs_f64())];
        flags.extend((!self.python.is_confined).then(|| "--unconfined".into()));
        flags.extend(rubric.flags());
        let (ours, flags) = (env!("CARGO_PKG_VERSION"), flags.join(" "));
        let source = format!("Graded {file} with connect4 {ours}, Python {version} and {flags}");
        let command = vec![USUAL_COMMAND.to_string(), name.to_string_lossy().into()];
        let mut report = Report::new(scores, judgement, command, Tool::Grade(source));
        let refused = |what| format!("its confinement refused something ({what})");
        report.doubt_unless_full(refusal.map(refused));
        Ok(report)
    }

    /// The functions come first, as the games need their conventions. None if the file does not load.
    fn judge(
        &self,
        session: &mut Session,
        judgement: &mut Judgement,
        spacing: Spacing,
    ) -> io::Result<Option<Played<'_>>> {
        let survey = session.survey()?;
        let Ok(survey) = survey.inspect_err(|failure| judgement.add_unloadable(failure)) else {
            return Ok(None);
        };
        for function in Function::ALL {
            let askings = match survey.functions[function as usize] {
                Definition::At(_) => asking::function(session, function, judgement)?,
                _ => Vec::new(),
            };
            judgement.add_function(function, &survey, &askings);
        }
        let ask_color = || session.run_one("choose_color", COLOR_ANSWERS.into());
        let color = survey.has_choose_color.then(ask_color).transpose()?;
        let played = asking::games(session, judgement, &self.games, spacing)?;
        judgement.add_games(&played, &survey.main);
        judgement.add_file(&survey, &played.plays, color);
        Ok(Some(played))
    }
}

/// The groups share `points` evenly.
pub fn check(
    program: &Program,
    games: &Games,
    spacing: Spacing,
    threads: NonZeroUsize,
    points: Points,
) -> io::Result<Report> {
    let outcomes = piped::play_all(program, &games.cases, spacing, threads)?;
    let played = Played::new(&games.cases, outcomes, spacing);
    let mut judgement = Judgement::default();
    judgement.add_games(&played, &None);
    let scores = rubric::score_groups(&mut judgement.mistakes, games, &played.plays, points);
    let words = program.words.iter();
    let command = words.map(|word| word.to_string_lossy().into()).collect();
    Ok(Report::new(scores, judgement, command, Tool::Check))
}
