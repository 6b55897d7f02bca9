//! `connect4 check`: tests a student's program against the port, and explains what is wrong.

mod options;

use crate::grading::{case, cases, compare, gradescope, report, scripts};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Context;

use crate::grading::case::{Case, Group};
use crate::grading::compare::{Fault, Spacing};
use crate::grading::gradescope::Grade;
use crate::grading::program::Program;
use crate::grading::report::{Failure, GroupResult};
use crate::system::console::{Echo, cannot_write};
use crate::system::english::counted;
use crate::system::errors::describe;
use crate::system::escape::escape;
use crate::system::lock::lock;
use crate::system::progress;
use crate::system::signals;
use crate::system::terminal;
use crate::system::threads;
pub use options::Options;

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let mut groups = cases::built_in();
    if let Some(folder) = &options.cases {
        groups.extend(scripts::import(folder)?);
    }
    if let Some(folder) = &options.export {
        let count = counted(scripts::export(&groups, folder)?, "case");
        let folder = escape(&folder.to_string_lossy());
        print(&format!("Wrote {count} to {folder}.\n"))?;
    }
    match options.program() {
        Some(program) => check(&groups, &program, options),
        None => Ok(ExitCode::SUCCESS),
    }
}

fn check(groups: &[Group], program: &Program, options: &Options) -> anyhow::Result<ExitCode> {
    let write_grades = |grades: Vec<Grade>| match &options.gradescope {
        Some(path) => gradescope::write(path, options.points, &grades),
        None => Ok(()),
    };
    let fail_all = |cause: &str| {
        let grades = groups.iter().map(|group| Grade::failed(group, cause));
        write_grades(grades.collect())
    };
    // Written first, so that there are results even if the program brings this one down.
    fail_all("The check did not finish.")?;
    signals::on_interrupt(crate::system::process::kill_all)?;
    let results = run_groups(groups, program, options.spacing())
        .with_context(|| format!("cannot run {}", program.name.display()))
        .or_else(|error| fail_all(&describe(&error)).and(Err(error)))?;

    let grades = results.iter().map(|result| Grade::of(result, program));
    let graded = write_grades(grades.collect());
    print(&report::render(&results, program))?;
    graded?;
    let any_failed = results.iter().any(|result| result.failure.is_some());
    Ok(ExitCode::from(u8::from(any_failed)))
}

/// Runs each group up to its first failure.
fn run_groups<'a>(
    groups: &'a [Group],
    program: &Program,
    spacing: Spacing,
) -> io::Result<Vec<GroupResult<'a>>> {
    let (mut queue, mut results) = (Vec::new(), Vec::new());
    for (index, group) in groups.iter().enumerate() {
        queue.extend((0..group.cases.len()).map(|rank| (rank, index)));
        results.push(GroupResult {
            group,
            failure: None,
        });
    }
    // The groups take turns, so that a failure is usually known before its group's next case starts.
    queue.sort_unstable();

    let (results, progress) = (Mutex::new(results), progress::bar(queue.len(), "cases"));
    let try_case = |&(rank, index): &(usize, usize)| {
        progress.inc(1);
        if lock(&results)[index].failure.is_some() {
            return Ok(None);
        }
        let case = &groups[index].cases[rank];
        let fault = run_case(case, program, spacing)?;
        Ok(fault.map(|fault| (index, Failure { case, fault })))
    };
    // Outcomes arrive in the queue's order, so the same failure is the first on every run.
    let note = |outcome: io::Result<Option<(usize, _)>>| {
        if let Some((index, failure)) = outcome? {
            lock(&results)[index].failure.get_or_insert(failure);
        }
        Ok(())
    };
    threads::map_in_order(threads::all_cores(), queue.iter(), || try_case, note)?;
    Ok(std::mem::take(&mut lock(&results)))
}

fn run_case(case: &Case, program: &Program, spacing: Spacing) -> io::Result<Option<Fault>> {
    let expected_bytes = case.expected(Echo::On).text.len();
    let run = program.run(case::script(&case.input()), expected_bytes)?;
    Ok(compare::judge(case, &run, spacing))
}

/// A reader that has left, as `head` does, must not change the exit status.
fn print(text: &str) -> io::Result<()> {
    match terminal::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(cannot_write),
    }
}
