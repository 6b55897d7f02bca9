//! The line that is printed however the players leave.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crate::game::players::Players;
use crate::system::console::cannot_write;
use crate::system::lock::lock;
use crate::system::signals;

/// There is no line until the players are known, and none once it is printed.
#[derive(Clone, Default)]
pub struct FinalScore(Arc<Mutex<Option<String>>>);

impl FinalScore {
    /// A score that prints itself on Ctrl-C.
    pub fn watch() -> io::Result<FinalScore> {
        let score = FinalScore::default();
        let on_ctrl_c = score.clone();
        signals::on_interrupt(move || drop(on_ctrl_c.print()))?;
        Ok(score)
    }

    pub fn set(&self, players: &Players) {
        *lock(&self.0) = Some(format!("Final score: {}\n", players.score()));
    }

    /// Ctrl-C and the end of input can come together. The lock keeps either from ending the
    /// program while the other is printing.
    pub fn print(&self) -> io::Result<()> {
        let mut line = lock(&self.0);
        write!(io::stdout(), "\n{}", line.take().unwrap_or_default()).map_err(cannot_write)
    }
}
