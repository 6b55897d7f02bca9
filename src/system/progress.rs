//! A line on stderr that says what is taking so long. It shows on a terminal only.

use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often a watched line is updated.
pub const TICK: Duration = Duration::from_millis(400);

/// After this long, what could be the cause is said once.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Says, once in a run, that a search would be quicker in another build.
pub fn advise_release(line: &ProgressBar) {
    static SAID: Once = Once::new();
    if cfg!(debug_assertions) {
        SAID.call_once(|| {
            line.println("This build is unoptimised: --release, or cargo install, is much faster.")
        });
    }
}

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
    let update = |line: &ProgressBar| {
        line.set_message("Thinking...");
        if line.elapsed() >= PATIENCE {
            advise_release(line);
        }
    };
    watch(update, |_| search())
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
