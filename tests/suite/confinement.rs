//! What a student's program can reach under `grade`: only files and a listener that a test makes.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::{fs, io};

use crate::common::{Home, PYTHON, assert_has, stderr};
use crate::grade::Edit::Replace;
use crate::grade::{class, submission};

/// A right submission that runs `code` first.
fn starting_with(code: &str) -> String {
    submission(&[Replace("ROWS = 6", &format!("import os\n{code}\nROWS = 6"))])
}

/// Grades a class of Ann, who is right, and Eve, in whose code `HERE` is the grader's folder.
fn grade_eve(home: &Home, code: &str, flags: &str) -> String {
    fs::create_dir_all(home.path("class")).unwrap();
    home.write("class/ann.py", submission(&[]));
    let here = home.path("");
    home.write(
        "class/eve.py",
        code.replace("HERE/", &here.to_string_lossy()),
    );
    let mut grade = home.command(&format!("grade class {flags}"));
    grade.env("TOKEN", "hunter2").assert().success();
    home.read("graded/eve.txt")
}

#[test]
#[ignore = "needs Python"]
fn a_neighbours_file_earns_nothing() {
    let copies = "exec(open('HERE/class/ann.py').read())";
    let feedback = grade_eve(&Home::new(), copies, "");
    assert_has(&feedback, "Total: 0 of 45");
    assert_has(&feedback, "needs a person");
    assert_has(&feedback, "class/ann.py: Permission denied");
    assert_has(
        &grade_eve(&Home::new(), copies, "--unconfined"),
        "Total: 45 of 45",
    );
}

#[test]
#[ignore = "needs Python"]
fn the_graders_files_stay_as_they_are() {
    let home = Home::new();
    home.write("notes", "mine");
    let mode = || home.path("notes").metadata().unwrap().permissions().mode();
    let before = mode();
    let code = "
for change in os.remove, lambda path: open(path, 'w'), lambda path: os.truncate(path, 0), \\
        lambda path: os.chmod(path, 0), lambda path: os.rename(path, 'taken'):
    try: change('HERE/notes')
    except PermissionError: pass
if __name__ != '__main__': os.system('echo > HERE/notes; rm HERE/notes; echo > HERE/graded/new')";
    assert_has(
        &grade_eve(&home, &starting_with(code), ""),
        "Total: 45 of 45",
    );
    assert_eq!((home.read("notes").as_str(), mode()), ("mine", before));
    assert!(!home.path("graded/new").exists());
}

#[test]
#[ignore = "needs Python"]
fn no_secret_comes_back_in_the_feedback() {
    for (code, told) in [
        (
            "raise ValueError(open('HERE/notes').read())",
            "notes: Permission denied",
        ),
        (
            "raise ValueError(os.popen('cat HERE/notes').read())",
            "notes: Permission denied",
        ),
        (
            "raise ValueError(os.environ.get('TOKEN'))",
            "ValueError: None",
        ),
    ] {
        let home = Home::new();
        home.write("notes", "hunter2");
        let feedback = grade_eve(&home, &starting_with(code), "");
        assert_has(&feedback, told);
        assert!(!feedback.contains("hunter2"), "{feedback}");
    }
}

#[test]
#[ignore = "needs Python"]
fn it_opens_no_connection_and_leaves_no_process() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let code = format!(
        "import socket
if __name__ != '__main__': os.system('setsid sleep 99.{port} 2>&- & sleep 99.{port} &')
try: socket.create_connection(('127.0.0.1', {port}))
except OSError: print('offline')"
    );
    let feedback = grade_eve(&Home::new(), &starting_with(&code), "");
    assert_has(&feedback, "refused something (a network connection");
    assert_eq!(
        listener.accept().unwrap_err().kind(),
        io::ErrorKind::WouldBlock
    );
    for process in fs::read_dir("/proc").unwrap().flatten() {
        let command = fs::read_to_string(process.path().join("cmdline"));
        assert_ne!(command.unwrap_or_default(), format!("sleep\099.{port}\0"));
    }
}

#[test]
#[ignore = "needs Python"]
fn ordinary_work_is_unharmed_in_a_venv_around_the_class() {
    let code = "
import asyncio, getpass, installed, pathlib, rules, shutil, tempfile
if __name__ != '__main__':
    assert open('data.txt').read() == 'six' and os.system('clear; ls > /dev/null') == 0
    pathlib.Path('made').touch(); open('made'); getpass.getuser()
    assert os.environ['OMP_NUM_THREADS'] == '1'
    with tempfile.TemporaryDirectory() as folder: shutil.copy2('data.txt', folder)
    open(os.path.expanduser('~/log'), 'a').write('played')
    asyncio.run(asyncio.sleep(0))
    done = True";
    let needs_it = Replace(
        "return [[0]",
        "return (__name__ == '__main__' or done) and [[0]",
    );
    let source = submission(&[
        Replace("ROWS = 6", &format!("import os{code}\nROWS = 6")),
        needs_it,
    ]);
    let home = class(&[
        ("ann/proj07.py", &source),
        ("ann/rules.py", ""),
        ("ann/data.txt", "six"),
    ]);
    let mut venv = assert_cmd::Command::new(PYTHON);
    venv.args(["-m", "venv", "--without-pip"])
        .arg(home.path(""))
        .assert()
        .success();
    let library = fs::read_dir(home.path("lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    fs::write(library.path().join("site-packages/installed.py"), "").unwrap();
    assert_has(
        &home.output("grade class --python bin/python", 0),
        "1 with full points",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_refused_where_confinement_does_not_prove_itself() {
    let home = class(&[("ann.py", &submission(&[]))]);
    let run = home
        .command("grade class")
        .env("PYTHONPATH", home.path(""))
        .assert();
    assert_has(&stderr(&run.code(2)), "Python may read ");

    // An empty entry would have Python import this from the student's folder, before all else.
    let sly = class(&[("ann/proj07.py", "")]);
    sly.write(
        "class/ann/sitecustomize.py",
        format!("open({:?}, 'w')", sly.path("made")),
    );
    sly.command("grade class")
        .env("PYTHONPATH", ":")
        .assert()
        .success();
    assert!(!sly.path("made").exists());

    // This Python takes itself for that of another system.
    fs::create_dir(home.path("site")).unwrap();
    home.write(
        "site/sitecustomize.py",
        "import sys; sys.platform = 'sunos5'",
    );
    let grade = |arguments| {
        home.command(arguments)
            .env("PYTHONPATH", home.path("site"))
            .assert()
    };
    let refusal = stderr(&grade("grade class").code(2));
    for part in ["no way to confine", "Linux or WSL 2", "--unconfined"] {
        assert_has(&refusal, part);
    }
    assert!(!home.path("graded").exists());
    grade("grade class/ann.py").success();
    grade("grade class --unconfined").success();
}
