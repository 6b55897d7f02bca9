//! A process with all that it starts, and its scratch folder, so that none of them is left behind.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;

use super::scratch::{Scratch, Template, Workspace};
use crate::system::threads::lock;

/// The leader and the scratch folder of each group that is in use.
static LIVE: Mutex<Vec<(u32, Option<PathBuf>)>> = Mutex::new(Vec::new());

/// The working folder of a process.
#[derive(Clone, Copy)]
pub enum Folder<'a> {
    At(&'a Path),
    /// With these files of ours beside it.
    CopyOf(&'a Template, &'a [(&'a str, &'a str)]),
}

/// Dropping it kills the group.
pub struct ProcessGroup {
    pub leader: Child,
    pub folder: PathBuf,
    status: Option<ExitStatus>,
    scratch: Option<Scratch>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command, folder: Folder) -> io::Result<ProcessGroup> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Under the lock, Ctrl-C can miss neither the folder nor the process.
        let (mut live, mut scratch) = (lock(&LIVE), None);
        let folder = match folder {
            Folder::At(path) => path.to_owned(),
            Folder::CopyOf(template, tools) => scratch.insert(template.copy(tools)?).folder.clone(),
        };
        let leader = command.current_dir(&folder).env("PWD", &folder).spawn()?;
        live.push((
            leader.id(),
            scratch.as_ref().map(|own| own.root.path().to_owned()),
        ));
        Ok(ProcessGroup {
            leader,
            folder,
            status: None,
            scratch,
        })
    }

    pub fn is_untouched(&self) -> bool {
        self.scratch.as_ref().is_some_and(Scratch::is_untouched)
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
        self.scratch = None;
        lock(&LIVE).retain(|(leader, _)| *leader != self.leader.id());
    }
}

/// Ends every group, for a program that is about to end. It keeps the lock, so no more can start.
pub fn kill_all() {
    let live = lock(&LIVE);
    for (leader, _) in live.iter() {
        kill_group(*leader);
    }
    for folder in live.iter().filter_map(|(_, folder)| folder.as_ref()) {
        let _ = fs::remove_dir_all(folder);
    }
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
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &leader.to_string()])
        .output();
}
