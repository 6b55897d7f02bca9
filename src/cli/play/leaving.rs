//! What is done however the players leave: the history is closed, and the score is printed.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::cli::questions::shown;
use crate::cli::signals;
use crate::game::files::write_history::HistoryWriter;
use crate::game::players::Players;
use crate::system::console::cannot_write;
use crate::system::errors::complain;
use crate::system::terminal;
use crate::system::threads::lock;

#[derive(Clone)]
pub struct Leaving(Arc<Mutex<LooseEnds>>);

#[derive(Default)]
pub struct LooseEnds {
    pub history: HistoryWriter,
    /// There is no line until the players are known.
    score_line: String,
    mentioned: Option<PathBuf>,
}

impl Leaving {
    /// Makes sure that [`Self::finish`] runs on Ctrl-C too.
    pub fn watch(history: HistoryWriter) -> io::Result<Leaving> {
        let ends = LooseEnds {
            history,
            ..LooseEnds::default()
        };
        let leaving = Leaving(Arc::new(Mutex::new(ends)));
        let on_ctrl_c = leaving.clone();
        signals::on_interrupt(move || drop(on_ctrl_c.finish()))?;
        Ok(leaving)
    }

    pub fn loose_ends(&self) -> MutexGuard<'_, LooseEnds> {
        lock(&self.0)
    }

    /// Ctrl-C and the end of input can come together. The lock keeps either from ending the
    /// program while the other is at work, and the second finds nothing left to do.
    pub fn finish(&self) -> io::Result<()> {
        let mut guard = self.loose_ends();
        let mut ends = std::mem::take(&mut *guard);
        ends.history
            .close()
            .unwrap_or_else(|error| complain(&error));
        let note = ends
            .history_note()
            .map_or(String::new(), |note| note + "\n");
        let words = terminal::wrap(&format!("\n{note}{}", ends.score_line));
        io::stdout()
            .write_all(words.as_bytes())
            .map_err(cannot_write)
    }
}

impl LooseEnds {
    pub fn set_score(&mut self, players: &Players) {
        self.score_line = format!("Final score: {}\n", players.score());
    }

    /// Names each history file once. A script is not told, as the name differs from run to run.
    pub fn history_note(&mut self) -> Option<String> {
        let path = self.history.path().filter(|_| terminal::is_interactive())?;
        let is_new = self.mentioned.replace(path.clone()).as_ref() != Some(&path);
        is_new.then(|| format!("This game is kept in {}", shown(&path)))
    }
}
