"""Keeps this process and its children to the current folder. `../README.md` has the rules."""

import os
import struct
import sys

LIBRARIES = "bin lib lib32 lib64 libexec pyvenv.cfg share/terminfo share/zoneinfo"
SYSTEM = "/usr/share /etc/ld.so.cache /etc/localtime /etc/terminfo /etc/mime.types /dev/urandom"
STORES = "/nix/store /Library/Frameworks /Library/Developer /opt/homebrew/Cellar /usr/local/Cellar"

# For each processor: its mark in a filter; `socketpair`, `openat` and `open`; the calls that fail
# (`socket`, `setsid`, `setpgid`, `truncate`, `keyctl`); and those that change a file's metadata.
X86_CHANGES = [*range(90, 95), 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280]
ARM_CHANGES = [5, 6, 7, 14, 15, 16, *range(52, 56), 88]
CALLS = {
    "x86_64": (0xC000003E, [53, 257, 2], [41, 112, 109, 76, 250], X86_CHANGES),
    "aarch64": (0xC00000B7, [199, 56], [198, 157, 154, 45, 219], ARM_CHANGES),
}
# These have one number on both: `io_uring_setup` and `openat2`, and newer ways to change metadata.
NEWER_REFUSED, NEWER_CHANGES = [425, 437], [452, 463, 466, 469]
WRITES = "os.mkdir", "os.remove", "os.rename", "sqlite3.connect"
ON_PATHS = {"open", "os.listdir", "os.scandir", *WRITES}

readable: list[str] = []
writable = [os.getcwd(), os.devnull]


def confine() -> None:
    """It must come before any thread, as Linux binds only the thread that asks."""
    os.environ.update(HOME=writable[0], TMPDIR=writable[0], USER="student")
    roots = "/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, sys.base_exec_prefix
    paths = [os.path.join(root, name) for root in roots for name in LIBRARIES.split()]
    paths += [*sys.path, *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    paths += [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
    paths += f"{SYSTEM} {STORES}".split()
    readable.extend(os.path.realpath(path) for path in paths if os.path.exists(path))
    if sys.platform == "linux":
        limit_files()
        limit_calls()
        # `Path.touch` takes success for a sign that the file exists.
        vars(os)["utime"] = lambda path, *_, **__: os.stat(path) and None
    elif sys.platform != "darwin":
        sys.exit("this system has no way to confine a program")
    elif not os.environ.pop("CONNECT4_SANDBOXED", ""):
        start = [sys.executable, sys.argv[0], "confined", *sys.argv[1:]]
        command = ["/usr/bin/sandbox-exec", "-p", profile(), *start]
        os.execve(command[0], command, {**os.environ, "CONNECT4_SANDBOXED": "1"})
    sys.addaudithook(note_refusal)


def libc(name: str, *arguments: object) -> int:
    import ctypes

    values = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), name)(*values)
    if result < 0:
        sys.exit(f"this kernel lacks Landlock or seccomp: {os.strerror(ctypes.get_errno())}")
    return result


def limit_files() -> None:
    """With Landlock. Each version knows more rights, and whatever is not granted is refused."""
    create, add_rule, restrict = 444, 445, 446
    version = libc("syscall", create, None, 0, 1)
    rights = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    to_read, of_a_file, to_make_devices = 0x000D, 0xC007, 0x0840
    no_signals = 2 if version >= 6 else 0
    rules = libc("syscall", create, struct.pack("QQQ", rights, 0, no_signals), 24, 0)
    for paths, granted in (readable, to_read), (writable, rights & ~to_make_devices):
        for path in paths:
            file = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", granted if os.path.isdir(path) else granted & of_a_file, file)
            libc("syscall", add_rule, rules, 1, rule, 0)
            os.close(file)
    libc("prctl", 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
    libc("syscall", restrict, rules, 0)
    os.close(rules)


def limit_calls() -> None:
    """With seccomp, for what Landlock leaves open. `shutil.copy` sets modes, so that only does nothing."""
    import ctypes

    if os.uname().machine not in CALLS:
        sys.exit(f"there is no filter for the processor {os.uname().machine}")
    mark, (socketpair, *opens), refused, ignored = CALLS[os.uname().machine]
    load, mask, if_equal, if_above, give = 0x20, 0x54, 0x15, 0x25, 0x06
    allow, refuse, ignore = [(give, 0, 0, value) for value in (0x7FFF0000, 0x5000D, 0x50000)]
    # Other numberings of the calls, such as x32's, would get past the lists.
    code = [(load, 0, 0, 4), (if_equal, 1, 0, mark), refuse]
    code += [(load, 0, 0, 0), (if_above, 0, 1, 0xFFFF), refuse]
    for calls, result in (refused + NEWER_REFUSED, refuse), (ignored + NEWER_CHANGES, ignore):
        code += [step for call in calls for step in ((if_equal, 0, 1, call), result)]
    # `asyncio` needs a pair of sockets, but a pair for datagrams could send to any address.
    by_argument = [(socketpair, 1, 0xE, 2)]
    # Before Linux 6.2, Landlock lets a file be emptied if it is opened for no writing.
    by_argument += [
        (call, at, 0x203, 0x200 | mode) for call, at in zip(opens, (2, 1)) for mode in (0, 3)
    ]
    for call, at, bits, value in by_argument:
        code += [(load, 0, 0, 0), (if_equal, 0, 4, call), (load, 0, 0, 16 + 8 * at)]
        code += [(mask, 0, 0, bits), (if_equal, 0, 1, value), refuse]
    code.append(allow)
    steps = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in code))
    program = struct.pack("HP", len(code), ctypes.addressof(steps))
    libc("prctl", 22, 2, program, 0, 0)  # PR_SET_SECCOMP


def profile() -> str:
    def places(paths: list[str]) -> str:
        escaped = (path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
        return " ".join(f'(subpath "{path}")' for path in escaped)

    return f"""(version 1) (deny default) (import "system.sb") (deny network*)
        (allow process-fork process-exec sysctl-read file-read-metadata)
        (allow signal (target same-sandbox))
        (allow file-read* file-map-executable {places(readable)}) (allow file* {places(writable)})"""


def is_within(path: str, roots: list[str]) -> bool:
    return f"{path}/".startswith(tuple(root + "/" for root in roots))


def note_refusal(event: str, given: tuple[object, ...]) -> None:
    """Says on stderr what is about to be refused, as a shell would. The program may catch the error."""
    refused = None
    if event == "socket.__new__" and given[1] != 1:  # A pair of sockets is of family 1.
        refused = "a network connection"
    elif event == "import" and given[0] == "multiprocessing.synchronize":
        refused = "shared memory"
    elif event in ON_PATHS and not isinstance(given[0], int):
        path = os.path.realpath(str(given[event == "os.rename"] or "."))
        writes = event in WRITES or event == "open" and int(str(given[2])) & os.O_ACCMODE
        allowed = [*writable, "/proc", *([] if writes else readable)]
        is_made = writes and not os.path.isdir(path)
        if not is_within(path, allowed) and (is_made or not writes and os.path.exists(path)):
            refused = path
    if refused:
        os.write(2, os.fsencode(f"{refused}: Permission denied\n"))
