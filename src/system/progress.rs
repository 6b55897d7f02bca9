//! A line on stderr that says what is taking so long. It shows on a terminal only.

use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::threads::lock;

/// Quicker work is never shown.
const NOTICEABLE: Duration = Duration::from_millis(400);

/// Shows the oldest of the tasks that are under way.
pub struct Progress {
    line: ProgressBar,
    tasks: Arc<Mutex<Vec<(Instant, String)>>>,
}

impl Progress {
    pub fn new() -> Progress {
        let tasks = Arc::<Mutex<Vec<(Instant, String)>>>::default();
        let shown = Arc::clone(&tasks);
        let oldest = move |_: &ProgressState, line: &mut dyn Write| match lock(&shown).first() {
            Some((start, label)) if start.elapsed() > NOTICEABLE => drop(line.write_str(label)),
            _ => {}
        };
        let line = styled(
            ProgressBar::no_length(),
            style("{task}").with_key("task", oldest),
        );
        if !line.is_hidden() {
            line.enable_steady_tick(NOTICEABLE / 4);
        }
        Progress { line, tasks }
    }

    pub fn during<T>(&self, label: &str, work: impl FnOnce() -> T) -> T {
        self.start(label);
        let result = work();
        self.end(label);
        result
    }

    fn start(&self, label: &str) {
        lock(&self.tasks).push((Instant::now(), label.to_owned()));
    }

    fn end(&self, label: &str) {
        lock(&self.tasks).retain(|(_, task)| task != label);
    }

    /// Keeps the line off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.line.suspend(print)
    }
}

/// Runs a search, and says so if it is slow.
pub fn thinking<T>(search: impl FnOnce() -> T) -> T {
    Progress::new().during("Thinking...", search)
}

/// A bar for `total` things, which `noun` names. It goes when it is dropped.
pub fn bar(total: usize, noun: &str) -> ProgressBar {
    let style = style(&format!("{{bar:30}} {{pos}} of {{len}} {noun}"));
    styled(ProgressBar::new(total as u64), style)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed")
}

fn styled(bar: ProgressBar, style: ProgressStyle) -> ProgressBar {
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
