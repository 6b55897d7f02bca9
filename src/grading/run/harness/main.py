"""Runs a submission for `connect4 grade`. Its argument is the student's file.

The student's code runs in a worker: a fork of this process, or where there is no fork, this process
itself. Three things differ from `python FILE`, each in the student's favour: sleeps are skipped,
`random` is seeded, and annotations are not evaluated.
"""

import _thread
import contextlib
import gc
import os
import re
import signal
import sys
import time
import warnings

from . import student
from .wire import receive, send
from .worker import Worker

# With `connect4` beside it, this fits in Gradescope's 768 MB.
MEMORY_BYTES = 512 << 20
FILE_BYTES = 64 << 20

ERRORS = os.dup(2)
sleep = time.sleep


def end_if_orphaned(*_: object) -> None:
    """Writing to the pipe fails once `connect4` is gone, even by `kill -9`."""
    try:
        os.write(ERRORS, b"\n")
    except OSError:
        if sys.platform != "win32":
            os.killpg(0, 9)
        os._exit(1)


def keep_watch() -> None:
    while True:
        end_if_orphaned()
        sleep(1)


def prepare(started_with: set[str]) -> None:
    if sys.platform == "linux":
        import resource

        for kind, most in (resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_FSIZE, FILE_BYTES):
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))
    if sys.platform == "win32":
        _thread.start_new_thread(keep_watch, ())
    else:
        # A timer, as macOS cannot fork safely once there is a thread. A fork does not inherit it.
        signal.signal(signal.SIGALRM, end_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
    vars(time)["sleep"] = lambda seconds: None
    os.environ["TERM"] = "dumb"  # Or else `clear` would print for the grader's terminal.
    warnings.simplefilter("ignore")
    sys.argv, sys.path[0] = [student.FILE], student.FOLDER
    sys.path_hooks.insert(0, student.find_helpers)
    sys.path_importer_cache.pop(student.FOLDER, None)
    # The student's `json.py` hides the module that only we have imported.
    for entry in os.listdir():
        name = entry.removesuffix(".py")
        if name not in started_with:
            sys.modules.pop(name, None)


def main(started_with: set[str]) -> None:
    """`started_with` are the modules that Python had before it imported the harness."""
    prepare(started_with)
    # What is done here need not be done in each fork. The survey tells what does not compile.
    code = student.read(student.FILE).decode("latin-1")
    names = re.findall(r"(?:import|from) +(\w+)", code)
    for file in [student.FILE, *(name + ".py" for name in names)]:
        with contextlib.suppress(Exception):
            student.pieces(file)
    gc.freeze()
    send("Done", {})
    while request := receive():
        if sys.platform == "win32" or os.fork() == 0:
            Worker(request).work()
            os._exit(0)
        send("Exited", os.waitstatus_to_exitcode(os.wait()[1]))
    end_if_orphaned()
