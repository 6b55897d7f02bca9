//! A line on stderr that says what is taking so long. It shows on a terminal only.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often a watched line is updated.
pub const TICK: Duration = Duration::from_millis(400);

/// Runs `work`, while another thread lets `update` set the line's message at each [`TICK`].
pub fn watch<T>(
    mut update: impl FnMut(&ProgressBar) + Send,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let line = &styled(ProgressBar::no_length(), "{msg}");
    thread::scope(|scope| {
        // The channel closes when the work ends, however that is.
        let (_working, end) = mpsc::channel::<()>();
        if !line.is_hidden() {
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    update(line);
                }
            });
        }
        work(line)
    })
}

/// Runs a search, and says so if it is slow.
pub fn thinking<T>(search: impl FnOnce() -> T) -> T {
    watch(|line| line.set_message("Thinking..."), |_| search())
}

/// A bar for `total` things, which `noun` names. It goes when it is dropped.
pub fn bar(total: usize, noun: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}} of {{len}} {noun}, about {{eta}} left");
    styled(ProgressBar::new(total as u64), &template)
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
