//! Last words on Ctrl-C.

use std::io;

/// Runs `farewell` on Ctrl-C, Ctrl-\, a hang-up or a request to terminate, then lets the signal end the program.
#[cfg(unix)]
pub fn on_interrupt(farewell: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::low_level::emulate_default_handler;

    use super::threads::detach;

    let mut signals = signal_hook::iterator::Signals::new(fatal_signals())?;
    detach(Box::new(move || {
        let Some(signal) = signals.forever().next() else {
            return;
        };
        // A farewell that is stuck on a full pipe must not keep the program alive.
        let _ = detach(Box::new(move || {
            std::thread::sleep(std::time::Duration::from_secs(1));
            let _ = emulate_default_handler(signal);
        }));
        farewell();
        let _ = emulate_default_handler(signal);
    }))
}

/// The signals that would end this process. Catching one that is ignored would defeat `nohup`.
///
/// Safe Rust cannot ask which are ignored. A shell inherits that, and cannot trap them.
#[cfg(unix)]
fn fatal_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let script = r#"for signal; do trap "echo $signal" "$signal"; kill "-$signal" $$; done"#;
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", script, "sh"]).env_clear();
    match shell.args(all.map(|signal| signal.to_string())).output() {
        Ok(output) if output.status.success() => {
            let trapped = String::from_utf8_lossy(&output.stdout);
            trapped.lines().flat_map(str::parse).collect()
        }
        _ => all.to_vec(),
    }
}

/// Elsewhere, Ctrl-C ends every program on the console at once.
#[cfg(not(unix))]
pub fn on_interrupt(_farewell: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}
