//! A process with all that it starts, so that none of them outlives its case.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;

use crate::system::lock::lock;

/// The leaders of the groups that have not been killed yet.
static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Dropping it kills the group.
pub struct ProcessGroup {
    pub leader: Child,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Starting it under the lock leaves no moment in which Ctrl-C could miss it.
        let mut live = lock(&LIVE);
        let leader = command.spawn()?;
        live.push(leader.id());
        Ok(ProcessGroup { leader })
    }

    /// The leader's status, once it has one. The rest are then killed, so that they let go of its pipes.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.leader.try_wait()?;
        // Only on Unix does a group outlast its leader. Elsewhere the number may be another process's by now.
        if status.is_some() && self.unlist() && cfg!(unix) {
            kill_group(self.leader.id());
        }
        Ok(status)
    }

    /// Whether it was still listed as live.
    fn unlist(&self) -> bool {
        lock(&LIVE)
            .extract_if(.., |leader| *leader == self.leader.id())
            .count()
            > 0
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if self.unlist() {
            kill_group(self.leader.id());
        }
        // The leader may have moved itself to another group.
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// Kills every group, for a program that is about to end. It keeps the lock, so no more can start.
pub fn kill_all() {
    let live = lock(&LIVE);
    live.iter().copied().for_each(kill_group);
    std::mem::forget(live);
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader.cast_signed()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &leader.to_string()])
        .output();
}
