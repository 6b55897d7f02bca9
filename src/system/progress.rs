//! A line on stderr that says what is taking so long. It shows on a terminal only.

use std::fmt::Write;
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::threads::lock;

/// Quicker work is never shown.
const NOTICEABLE: Duration = Duration::from_millis(400);

/// Shows the oldest of the tasks that are under way.
pub struct Progress {
    line: ProgressBar,
    tasks: Arc<Mutex<Vec<Arc<Label>>>>,
    advice: Arc<Once>,
}

struct Label {
    start: Instant,
    text: Mutex<String>,
}

/// Lets a task say how far it has come.
pub struct Task {
    line: ProgressBar,
    label: Arc<Label>,
    advice: Arc<Once>,
}

impl Task {
    pub fn elapsed(&self) -> Duration {
        self.label.start.elapsed()
    }

    pub fn relabel(&self, text: String) {
        *lock(&self.label.text) = text;
    }

    /// Prints a line that stays, unless any task has done so before.
    pub fn advise_once(&self, text: &str) {
        self.advice.call_once(|| self.line.println(text));
    }
}

impl Progress {
    pub fn new() -> Progress {
        let tasks = Arc::<Mutex<Vec<Arc<Label>>>>::default();
        let shown = Arc::clone(&tasks);
        let oldest = move |_: &ProgressState, line: &mut dyn Write| match lock(&shown).first() {
            Some(label) if label.start.elapsed() > NOTICEABLE => {
                let _ = line.write_str(&lock(&label.text));
            }
            _ => {}
        };
        let line = styled(
            ProgressBar::no_length(),
            style("{task}").with_key("task", oldest),
        );
        if !line.is_hidden() {
            line.enable_steady_tick(NOTICEABLE / 4);
        }
        let advice = Arc::new(Once::new());
        Progress {
            line,
            tasks,
            advice,
        }
    }

    pub fn during<T>(&self, text: String, work: impl FnOnce(Task) -> T) -> T {
        let label = Arc::new(Label {
            start: Instant::now(),
            text: Mutex::new(text),
        });
        lock(&self.tasks).push(Arc::clone(&label));
        let result = work(Task {
            line: self.line.clone(),
            label: Arc::clone(&label),
            advice: Arc::clone(&self.advice),
        });
        lock(&self.tasks).retain(|other| !Arc::ptr_eq(other, &label));
        result
    }

    /// Keeps the line off the screen while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.line.suspend(print)
    }
}

/// Runs a search, and says so if it is slow.
pub fn thinking<T>(search: impl FnOnce() -> T) -> T {
    Progress::new().during("Thinking...".into(), |_| search())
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
