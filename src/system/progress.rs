//! A line on stderr that says what is taking so long. It shows on a terminal only.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::system::threads::lock;

const TICK: Duration = Duration::from_millis(400);

/// Work that ends before the first tick is never shown.
pub struct Progress(Arc<Mutex<Line>>);

#[derive(Default)]
struct Line {
    /// What is under way, oldest first.
    tasks: Vec<String>,
    /// How many characters are on the screen.
    width: usize,
}

impl Progress {
    pub fn new() -> Progress {
        let line = Arc::<Mutex<Line>>::default();
        if io::stderr().is_terminal() {
            let weak = Arc::downgrade(&line);
            thread::spawn(move || {
                thread::sleep(TICK);
                while weak.upgrade().map(|line| lock(&line).draw()).is_some() {
                    thread::sleep(TICK);
                }
            });
        }
        Progress(line)
    }

    /// Shows `label` for as long as `work` is the oldest task.
    pub fn during<T>(&self, label: &str, work: impl FnOnce() -> T) -> T {
        lock(&self.0).tasks.push(label.to_owned());
        let result = work();
        lock(&self.0).tasks.retain(|task| task != label);
        result
    }

    /// Keeps the line off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = lock(&self.0);
        line.erase();
        print()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&self.0).erase();
    }
}

/// Runs a search, and says so if it is slow.
pub fn thinking<T>(search: impl FnOnce() -> T) -> T {
    Progress::new().during("Thinking...", search)
}

impl Line {
    fn draw(&mut self) {
        self.erase();
        if let Some(task) = self.tasks.first() {
            let _ = write!(io::stderr(), "{task}");
            self.width = task.len();
        }
    }

    fn erase(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
            self.width = 0;
        }
    }
}
