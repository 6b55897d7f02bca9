//! What a file defines.

use std::io;

use serde_json::Value;

use super::protocol::{self, Job, Request, Task, list};
use super::session::Session;
use super::trial::{Failure, Place, Trial};
use crate::grading::cases::call::Function;

/// What `choose_color` is told.
pub const COLOR_ANSWERS: [&str; 2] = ["red", "White"];

pub struct Survey {
    /// In the order of [`Function`].
    functions: [Definition; 4],
    pub main: Place,
    /// The first `class` statement.
    pub class: Place,
    /// What came of answering `choose_color` with [`COLOR_ANSWERS`], if it is there.
    pub choose_color: Option<Trial>,
}

pub enum Definition {
    At(Place),
    /// The top-level statement failed that would have defined or imported it.
    Failed(Failure),
    /// With the name and the place of a function that is called something like it.
    Missing(Option<(String, Place)>),
}

impl Survey {
    pub fn take(session: &mut Session) -> io::Result<Survey> {
        let mut names = Vec::from(Function::ALL.map(|function| function.to_string()));
        names.push("choose_color".into());
        let trial = session.survey(&Job::new(names, 0))?;
        let json = &trial.returned.value;
        let submission = session.submission;
        let place = |name: &str| protocol::place(&json["places"][name], submission);
        let define = |function: Function| {
            let name = function.to_string();
            let Some(near) = json["missing"].get(&name) else {
                return Definition::At(place(&name));
            };
            let binds =
                |failed: &&Value| list(&failed[0]).iter().any(|it| *it == name || it == "*");
            let failed = list(&json["failures"]).iter().find(binds);
            match failed.and_then(|failed| protocol::failure(&failed[1], submission)) {
                Some(failure) => Definition::Failed(failure),
                None => Definition::Missing(near.as_str().map(|it| (it.to_owned(), place(it)))),
            }
        };
        let mut choose_color = None;
        if json["missing"].get("choose_color").is_none() {
            let job = Job::new(COLOR_ANSWERS.join("\n") + "\n", 0);
            choose_color = session
                .shared(Request::new(Task::ChooseColor, &[]), &[&job])?
                .pop();
        }
        Ok(Survey {
            functions: Function::ALL.map(define),
            main: place("main"),
            class: protocol::place(&json["class"], submission),
            choose_color,
        })
    }

    pub fn definition(&self, function: Function) -> &Definition {
        &self.functions[function as usize]
    }
}
