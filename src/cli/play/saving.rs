//! Saving, without replacing a file that the players would miss.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::questions::{ask, parse_path, refuse, shown, yes_or_no};
use crate::game::files::save;
use crate::game::sitting::Sitting;
use crate::system::console::{Console, Stop};
use crate::system::errors::describe;

/// The save that was loaded, and what it held then.
pub struct Origin {
    pub path: PathBuf,
    pub sitting: Sitting,
}

impl Origin {
    fn is_at(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        real(path).is_some_and(|path| real(&self.path) == Some(path))
    }

    fn is_unchanged(&self) -> bool {
        save::read(&self.path).is_ok_and(|now| now == self.sitting)
    }
}

/// Asks for a name if none is `given`. Returns only if the game was not saved.
pub fn save_and_leave(
    console: &mut Console,
    sitting: &Sitting,
    origin: Option<&Origin>,
    mut given: Option<PathBuf>,
) -> Result<(), Stop> {
    loop {
        if given.is_none() {
            given = ask_where(console, origin)?;
        }
        let Some(path) = given.take() else { break };
        if path.is_file() && !may_replace(console, &path, origin)? {
            continue;
        }
        if let Err(error) = save::write(&path, sitting) {
            let cause = describe(&error.into());
            refuse(console, format!("I cannot write {}: {cause}", shown(&path)))?;
            break;
        }
        console.say(format!("Saved in {}.", shown(&path)))?;
        return Err(Stop::Left);
    }
    Ok(console.say("Not saved. The game goes on.")?)
}

fn ask_where(console: &mut Console, origin: Option<&Origin>) -> Result<Option<PathBuf>, Stop> {
    let default = match origin {
        Some(origin) if origin.is_unchanged() => origin.path.clone(),
        _ => unused_name(),
    };
    let name = shown(&default);
    let question = "Save in which file? (a name, or cancel)";
    ask(console, question, &name, |answer| {
        if answer == name {
            Ok(Some(default.clone()))
        } else if answer.eq_ignore_ascii_case("cancel") {
            Ok(None)
        } else {
            parse_path(answer)
        }
    })
}

fn unused_name() -> PathBuf {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("save-{number}.json")));
    names
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

fn may_replace(console: &mut Console, path: &Path, origin: Option<&Origin>) -> Result<bool, Stop> {
    let doubt = match origin.filter(|origin| origin.is_at(path)) {
        Some(origin) if origin.is_unchanged() => return Ok(true),
        Some(_) => "has changed since it was loaded",
        None => "exists",
    };
    let question = format!("{} {doubt}. Replace it? (yes, no)", shown(path));
    ask(console, &question, "no", yes_or_no)
}
