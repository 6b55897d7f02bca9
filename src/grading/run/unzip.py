"""Unpacks a zip for `connect4 grade`: ZIP FOLDER ENTRIES MIB. On failure, it prints the cause."""

import contextlib
import errno
import os
import re
import sys
import zipfile
import zlib

# A damaged zip raises many kinds of error.
# ruff: noqa: BLE001

# File systems take 255 bytes for a name, and macOS 1024 for a path.
NAME_BYTES = 240
PATH_BYTES = 800


def shortened(text: str, most_bytes: int) -> str:
    """Keeps both ends, and a checksum of the rest."""
    data, end = text.encode(errors="replace"), most_bytes // 2 - 5
    if len(data) <= most_bytes:
        return text
    return (b"%b~%x~%b" % (data[:end], zlib.crc32(data), data[-end:])).decode(errors="ignore")


def usable(name: str) -> str:
    """Long pieces are cut from the last on, as a student's entries must still begin alike."""
    pieces = re.split("(_| - )", name)
    for index in reversed(range(len(pieces))):
        if len(name.encode(errors="replace")) <= NAME_BYTES:
            break
        pieces[index] = shortened(pieces[index], 40)
        name = "".join(pieces)
    return shortened(name, NAME_BYTES)


def unpack(path: str, folder: str, most_entries: int, most_mib: int) -> None:
    with zipfile.ZipFile(path) as archive:
        entries = archive.infolist()
        # `zipfile` never reads more of an entry than its stated size.
        if len(entries) > most_entries:
            raise ValueError(f"it has more than the limit of {most_entries} entries")
        if sum(entry.file_size for entry in entries) > most_mib << 20:
            raise ValueError(f"it unpacks to more than the limit of {most_mib} MiB")
        taken: dict[str, int] = {}
        for entry in entries:
            if entry.flag_bits & 1:
                raise ValueError("it has a password")
            if not entry.flag_bits & 0x800:
                # macOS writes names in UTF-8, and does not say so.
                with contextlib.suppress(UnicodeError):
                    entry.filename = entry.filename.encode("cp437").decode()
            parts = entry.filename.replace("\\", "/").split("/")
            name = "/".join(usable(part) for part in parts if part not in ("", ".", ".."))
            name = shortened(name, PATH_BYTES)
            if name and parts[-1]:
                # Of two files with one name, neither is lost.
                copies = taken[name.lower()] = taken.get(name.lower(), 0) + 1
                stem, extension = os.path.splitext(name)
                entry.filename = name if copies == 1 else f"{stem} ({copies}){extension}"
                archive.extract(entry, folder)
            elif name:
                entry.filename = name + "/"
                archive.extract(entry, folder)


try:
    unpack(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
except OSError as error:
    print(error.strerror or error)
    sys.exit(3 if error.errno in (errno.ENOSPC, errno.EDQUOT) else 1)
except ValueError as error:
    print(error)
except Exception:
    print("it is damaged, or not a zip")
