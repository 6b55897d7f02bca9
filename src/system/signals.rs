//! Last words on Ctrl-C.

use std::io;

/// Runs `farewell` on Ctrl-C or a request to terminate, then lets the signal end the program.
#[cfg(unix)]
pub fn on_interrupt(farewell: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // A farewell that is stuck on a full pipe must not keep the program alive.
            let (done, wait) = std::sync::mpsc::channel();
            std::thread::spawn(move || {
                farewell();
                done.send(())
            });
            let _ = wait.recv_timeout(std::time::Duration::from_secs(1));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Elsewhere, Ctrl-C ends every program on the console at once.
#[cfg(not(unix))]
pub fn on_interrupt(_farewell: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
