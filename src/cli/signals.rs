//! Cleaning up on Ctrl-C.

use std::io;

/// Runs `clean_up` on Ctrl-C, Ctrl-\, a hang-up or a request to terminate, then lets the signal end the program.
#[cfg(unix)]
pub fn on_interrupt(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use std::thread;

    use signal_hook::low_level::emulate_default_handler;

    let mut signals = signal_hook::iterator::Signals::new(fatal_signals())?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else {
            return;
        };
        // A clean-up that is stuck on a full pipe must not keep the program alive.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(std::time::Duration::from_secs(1));
            emulate_default_handler(signal)
        });
        clean_up();
        let _ = emulate_default_handler(signal);
    })?;
    Ok(())
}

/// The signals that would end this process.
///
/// A program can be started with some of them ignored, as `nohup` does with a hang-up, and must not
/// undo that by catching them. Linux lists those, one bit each. Elsewhere safe Rust cannot ask, so
/// only `nohup` is allowed for: a hang-up is caught while stderr is a terminal, and the others always.
#[cfg(unix)]
fn fatal_signals() -> Vec<i32> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let listed = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = listed.and_then(|bits| u128::from_str_radix(bits.trim(), 16).ok());
    let is_fatal = |&signal: &i32| match ignored {
        Some(bits) => bits >> (signal - 1) & 1 == 0,
        None => signal != SIGHUP || io::stderr().is_terminal(),
    };
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(is_fatal)
        .collect()
}

/// Elsewhere, Ctrl-C ends every program on the console at once.
#[cfg(not(unix))]
pub fn on_interrupt(_clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
