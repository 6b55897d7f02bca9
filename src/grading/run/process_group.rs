//! A process with all that it starts, so that none of them is left behind.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;

use super::workspace::Workspace;
use crate::system::threads::lock;

/// The leader of each group that is in use.
static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// Dropping it kills the group.
pub struct ProcessGroup {
    pub leader: Child,
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Under the lock, Ctrl-C cannot miss it.
        let mut live = lock(&LIVE);
        let (leader, status) = (command.spawn()?, None);
        live.push(leader.id());
        Ok(ProcessGroup { leader, status })
    }

    /// The leader's status, once it has one. The rest are then killed, so that they let go of its pipes.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.leader.try_wait()?;
            // Only on Unix does a group outlast its leader. Elsewhere the number may be another's by now.
            if self.status.is_some() && cfg!(unix) {
                kill_group(self.leader.id());
            }
        }
        Ok(self.status)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if self.status.is_none() {
            kill_group(self.leader.id());
            // The leader may have moved itself to another group.
            let _ = self.leader.kill();
            let _ = self.leader.wait();
        }
        lock(&LIVE).retain(|&leader| leader != self.leader.id());
    }
}

/// Ends every group, for a program that is about to end. It keeps the lock, so no more can start.
pub fn kill_all() {
    let live = lock(&LIVE);
    live.iter().copied().for_each(kill_group);
    Workspace::remove_all();
    std::mem::forget(live);
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let tree = ["/F", "/T", "/PID", &leader.to_string()];
    let _ = Command::new("taskkill").args(tree).output();
}
