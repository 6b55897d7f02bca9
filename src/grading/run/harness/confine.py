"""Keeps this process and its children to the current folder. `../README.md` has the rules."""

import os
import struct
import sys

LIBRARIES = "bin lib lib32 lib64 libexec pyvenv.cfg share/terminfo share/zoneinfo"
SYSTEM = "/usr/share /etc/ld.so.cache /etc/localtime /etc/terminfo /dev/urandom /nix/store"
MACOS = "/Library/Frameworks /Library/Developer /opt/homebrew/Cellar /usr/local/Cellar"

# For each processor: its mark in a filter; `socketpair`; the calls that fail (`socket`, `setsid`,
# `setpgid`, `truncate`, `keyctl`); and those that would change a file's mode, owner, times or attributes.
CALLS = {
    "x86_64": (
        0xC000003E,
        53,
        [41, 112, 109, 76, 250],
        [*range(90, 95), 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280],
    ),
    "aarch64": (
        0xC00000B7,
        199,
        [198, 157, 154, 45, 219],
        [5, 6, 7, 14, 15, 16, *range(52, 56), 88],
    ),
}
IO_URING_SETUP, NEWER_CHANGES = 425, [452, 463, 466, 469]


def confine() -> None:
    """It must come before any thread, as Linux binds only the thread that asks."""
    folder = os.environ["HOME"] = os.environ["TMPDIR"] = os.getcwd()
    roots = "/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, sys.base_exec_prefix
    paths = [os.path.join(root, name) for root in roots for name in LIBRARIES.split()]
    paths += [*sys.path, *os.environ.get("LD_LIBRARY_PATH", "").split(":"), *SYSTEM.split()]
    readable = [os.path.realpath(path) for path in paths + MACOS.split() if os.path.exists(path)]
    writable = [folder, os.devnull]
    if sys.platform == "linux":
        limit_files(readable, writable)
        limit_calls()
    elif sys.platform != "darwin":
        sys.exit("this system has no way to confine a program")
    elif not os.environ.pop("CONNECT4_SANDBOXED", ""):
        start = [sys.executable, "-B", sys.argv[0], "confined", *sys.argv[1:]]
        command = ["/usr/bin/sandbox-exec", "-p", profile(readable, writable), *start]
        os.execve(command[0], command, {**os.environ, "CONNECT4_SANDBOXED": "1"})
    sys.addaudithook(lambda event, given: note_refusal(event, given, readable, writable))


def libc(name: str, *arguments: object) -> int:
    import ctypes

    values = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), name)(*values)
    if result < 0:
        sys.exit(f"this kernel lacks Landlock or seccomp: {os.strerror(ctypes.get_errno())}")
    return result


def limit_files(readable: list[str], writable: list[str]) -> None:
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
    mark, socketpair, refused, ignored = CALLS[os.uname().machine]
    load, mask, if_equal, if_above, give = 0x20, 0x54, 0x15, 0x25, 0x06
    allow, refuse, ignore = [(give, 0, 0, value) for value in (0x7FFF0000, 0x5000D, 0x50000)]
    # Other numberings of the calls, such as x32's, would get past the lists.
    code = [(load, 0, 0, 4), (if_equal, 1, 0, mark), refuse]
    code += [(load, 0, 0, 0), (if_above, 0, 1, 0xFFFF), refuse]
    for calls, result in ([*refused, IO_URING_SETUP], refuse), (ignored + NEWER_CHANGES, ignore):
        code += [step for call in calls for step in ((if_equal, 0, 1, call), result)]
    # `asyncio` needs a pair of stream sockets. A pair of another type could send to any address.
    code += [(if_equal, 0, 4, socketpair), (load, 0, 0, 24), (mask, 0, 0, 0xF)]
    code += [(if_equal, 1, 0, 1), refuse, allow]
    steps = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in code))
    libc(
        "prctl", 22, 2, struct.pack("HP", len(code), ctypes.addressof(steps)), 0, 0
    )  # PR_SET_SECCOMP


def profile(readable: list[str], writable: list[str]) -> str:
    def places(paths: list[str]) -> str:
        escaped = (path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
        return " ".join(f'(subpath "{path}")' for path in escaped)

    return f"""(version 1) (deny default) (import "system.sb") (deny network*)
        (allow process-fork process-exec sysctl-read file-read-metadata)
        (allow signal (target same-sandbox))
        (allow file-read* file-map-executable {places(readable)}) (allow file* {places(writable)})"""


def note_refusal(
    event: str, given: tuple[object, ...], readable: list[str], writable: list[str]
) -> None:
    """Says on stderr what is about to be refused, as a shell would. The program may catch the error."""
    if event == "socket.__new__" and given[1] != 1:  # A pair of sockets is of family 1.
        os.write(2, b"a network connection: Permission denied\n")
    elif event in ("open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename"):
        path = os.path.realpath(str(given[0] or "."))
        flags = given[2] if event == "open" else event not in ("os.listdir", "os.scandir")
        is_read = isinstance(flags, int) and flags & os.O_ACCMODE == os.O_RDONLY
        allowed = tuple(root + "/" for root in writable + (readable if is_read else []))
        if not f"{path}/".startswith(allowed) and (os.path.exists(path) or not is_read):
            os.write(2, os.fsencode(f"{path}: Permission denied\n"))
