//! Running a student's code. This is the only step with processes, clocks and scratch folders.

pub mod calls;
mod clock;
pub mod command_games;
pub mod facts;
mod process;
pub mod process_group;
pub mod program;
pub mod python;
mod python_games;
pub mod scratch;
mod session;
pub mod submission;

use std::io;

use super::cases::accepted::Spacing;
use super::cases::game::Group;
use super::cases::probes::Probes;
use facts::{Failure, Seen};
use python::Python;
use session::Session;
use submission::Submission;

/// What a Python file does, or why it does not compile. An error is never the student's.
pub fn python_file(
    python: &Python,
    submission: &Submission,
    probes: &Probes,
    groups: &[Group],
    spacing: Spacing,
) -> io::Result<Result<Seen, Failure>> {
    let mut session = match Session::open(python, submission)? {
        Ok(session) => session,
        Err(failure) => return Ok(Err(failure)),
    };
    let (functions, stand_ins) = calls::try_functions(&mut session, probes)?;
    Ok(Ok(Seen {
        functions,
        choose_color: calls::try_choose_color(&mut session)?,
        games: python_games::play(&mut session, groups, &stand_ins, spacing)?,
        main: session.place(&session.defined["main"]),
        class: session.place(&session.defined["class"]),
    }))
}
