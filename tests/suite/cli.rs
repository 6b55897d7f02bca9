//! Help, version and usage errors.

use crate::common::{Home, fixture};

#[test]
fn help_explains_each_command() {
    let commands = ",play,puzzles,solve,analyze,check,grade,hand-back,book".split(',');
    let page = |command| Home::new().output(&format!("{command} --help"), 0);
    let help: Vec<_> = commands.map(page).collect();
    for page in &help {
        assert!(page.lines().count() <= 60, "{page}");
        assert!(page.lines().all(|line| line.len() <= 80), "{page}");
        let words = page
            .split_whitespace()
            .map(|word| word.trim_end_matches('.'));
        for name in words.filter(|word| word.ends_with(".md")) {
            assert!(fixture("..").join(name).is_file(), "{name}");
        }
    }
    insta::assert_snapshot!(help.join("\n========\n"));
}

#[test]
fn version_names_the_release() {
    let version = concat!("connect4 ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(Home::new().output("--version", 0), version);
}

#[test]
fn usage_errors_go_to_stderr_with_status_2() {
    for (arguments, cause) in [
        ("--bogus", "unexpected argument"),
        ("--echo --no-echo", "cannot be used with"),
        ("play --load x --size 6x7", "cannot be used with"),
        ("play --load x --name Ann", "cannot be used with"),
        ("play --no-history --history-dir x", "cannot be used with"),
        (
            "play --name A --name B --computer easy",
            "no place for the computer",
        ),
        (
            "play --name A --name B --computer-first",
            "no place for the computer",
        ),
        ("play --name A --name B --name C", "at most twice"),
        ("play --name Ann --name ann", "different names"),
        ("play --name Computer --computer easy", "different names"),
        ("play --name A\x1b[2J", "control characters"),
        ("play --size 100x7", "1 to 99"),
        ("solve --threads 0", "1..=256"),
        ("analyze", "required"),
        ("grade x --weight style=5", "the items are initialize, "),
        ("grade x --weight test1=-1", "from 0 to"),
        ("check", "required"),
        ("check --timeout nan -- x", "from 0.001 to 3600"),
        ("check --points 10 -- x", "--gradescope"),
    ] {
        assert!(!Home::new().fails(arguments, 2, cause).contains('\x1b'));
    }
}
