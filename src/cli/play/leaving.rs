//! What is done however the players leave: the history is closed, and the score is printed.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard};

use crate::cli::questions::shown;
use crate::game::files::write_history::HistoryWriter;
use crate::game::players::Players;
use crate::system::console::cannot_write;
use crate::system::errors::complain;
use crate::system::terminal;
use crate::system::threads::lock;

#[derive(Default)]
pub struct LooseEnds {
    pub history: HistoryWriter,
    /// There is no line until the players are known.
    score_line: String,
    mentioned: Option<PathBuf>,
}

/// They are the whole process's, as Ctrl-C is.
pub fn loose_ends() -> MutexGuard<'static, LooseEnds> {
    static ENDS: LazyLock<Mutex<LooseEnds>> = LazyLock::new(Mutex::default);
    lock(&ENDS)
}

/// Ctrl-C and the end of input can come together. The lock keeps either from ending the program
/// while the other is at work, and the second finds nothing left to do.
pub fn finish() -> io::Result<()> {
    let mut guard = loose_ends();
    let mut ends = std::mem::take(&mut *guard);
    if let Err(error) = ends.history.close() {
        complain(&error);
    }
    let note = ends.history_note().map(|note| note + "\n");
    let words = format!("\n{}{}", note.unwrap_or_default(), ends.score_line);
    write!(io::stdout(), "{}", terminal::wrap(&words)).map_err(cannot_write)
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
