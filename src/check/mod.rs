//! `connect4 check`: tests a student's program against the port, and explains what is wrong.

mod arrange;
mod case;
mod cases;
mod compare;
mod folder;
mod gradescope;
mod options;
mod process_group;
mod program;
mod report;
mod shell;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Context;

use crate::console::{Echo, cannot_write};
use crate::parallel::{self, lock};
use crate::progress::Progress;
use crate::text::{self, counted};
use crate::{drawing, interrupt};
use case::{Case, Group};
use compare::{Fault, Spacing};
use gradescope::{Grade, Status};
pub use options::Options;
use program::Program;
use report::{Explanation, GroupResult};

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let mut groups = cases::built_in();
    if let Some(folder) = &options.cases {
        groups.extend(folder::import(folder)?);
    }
    if let Some(folder) = &options.export {
        let count = counted(folder::export(&groups, folder)?, "case");
        print(&format!(
            "Wrote {count} to {}.\n",
            text::escape(&folder.display().to_string())
        ))?;
    }
    let Some((name, arguments)) = options.command.split_first() else {
        return Ok(ExitCode::SUCCESS);
    };
    let program = Program {
        name: name.clone(),
        arguments: arguments.to_vec(),
        timeout: Duration::from_secs_f64(options.timeout),
    };
    let spacing = if options.ignore_spacing {
        Spacing::Ignored
    } else {
        Spacing::Exact
    };

    let write_grades = |grades: Vec<Grade>| match &options.gradescope {
        Some(path) => gradescope::write(path, options.points, &grades),
        None => Ok(()),
    };
    let fail_all = |cause: &str| {
        write_grades(
            groups
                .iter()
                .map(|group| Grade {
                    name: &group.name,
                    status: Status::Failed,
                    output: cause.into(),
                })
                .collect(),
        )
    };
    // Written first, so that there are results even if the program brings this one down.
    fail_all("The check did not finish.")?;
    interrupt::on_interrupt(process_group::kill_all)?;
    let results = match run_groups(&groups, &program, spacing)
        .with_context(|| format!("cannot run {}", name.display()))
    {
        Ok(results) => results,
        Err(error) => return fail_all(&text::describe(&error)).and(Err(error)),
    };
    let graded = write_grades(
        results
            .iter()
            .map(|result| grade(result, &program))
            .collect(),
    );
    print(&report::render(&results, &program))?;
    graded?;
    Ok(if results.iter().all(|result| result.failure.is_none()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Runs each group up to its first failure.
fn run_groups<'a>(
    groups: &'a [Group],
    program: &Program,
    spacing: Spacing,
) -> io::Result<Vec<GroupResult<'a>>> {
    // The groups take turns, so that a failure is usually known before its group's next case starts.
    let mut queue: Vec<_> = groups
        .iter()
        .enumerate()
        .flat_map(|(index, group)| {
            group
                .cases
                .iter()
                .enumerate()
                .map(move |(rank, case)| (rank, index, case))
        })
        .collect();
    queue.sort_by_key(|&(rank, index, _)| (rank, index));

    let results = Mutex::new(Vec::from_iter(groups.iter().map(|group| GroupResult {
        group,
        failure: None,
    })));
    let progress = Progress::new();
    let try_case = |(number, &(_, index, case)): (usize, &(usize, usize, &'a Case))| {
        if lock(&results)[index].failure.is_some() {
            return Ok(None);
        }
        let fault = progress.during(
            &format!("Running case {number} of {}...", queue.len()),
            || run_case(case, program, spacing),
        )?;
        io::Result::Ok(fault.map(|fault| (index, case, fault)))
    };
    // Results arrive in the queue's order, so the same failure is the first on every run.
    parallel::map_in_order(
        parallel::all_cores(),
        (1..).zip(&queue),
        || try_case,
        |outcome| {
            if let Some((index, case, fault)) = outcome? {
                lock(&results)[index].failure.get_or_insert((case, fault));
            }
            Ok(())
        },
    )?;
    Ok(std::mem::take(&mut lock(&results)))
}

fn run_case(case: &Case, program: &Program, spacing: Spacing) -> io::Result<Option<Fault>> {
    let run = program.run(
        case::script(&case.input()),
        case.expected(Echo::On).text.len(),
    )?;
    Ok(compare::judge(case, &run, spacing))
}

fn grade<'a>(result: &GroupResult<'a>, program: &Program) -> Grade<'a> {
    let (status, output) = match &result.failure {
        Some((case, fault)) => (
            Status::Failed,
            Explanation {
                case,
                fault,
                program,
            }
            .to_string(),
        ),
        None => (
            Status::Passed,
            format!("{} passed.", counted(result.group.cases.len(), "case")),
        ),
    };
    Grade {
        name: &result.group.name,
        status,
        output,
    }
}

/// A reader that has left, as `head` does, must not change the exit status.
fn print(text: &str) -> io::Result<()> {
    match drawing::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(cannot_write),
    }
}
