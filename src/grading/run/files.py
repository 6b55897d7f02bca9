"""`unpack ZIP FOLDER ENTRIES MIB`, `date PATH`, or `pack ZIP TEXTS` with JSON for each entry's text."""

import contextlib
import errno
import json
import os
import re
import sys
import time
import zipfile
import zlib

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


def unpack(path: str, folder: str, most_entries: str, most_mib: str) -> None:
    with zipfile.ZipFile(path) as archive:
        entries = archive.infolist()
        # `zipfile` never reads more of an entry than its stated size.
        if len(entries) > int(most_entries):
            sys.exit(f"it has more than the limit of {most_entries} entries")
        if sum(entry.file_size for entry in entries) > int(most_mib) << 20:
            sys.exit(f"it unpacks to more than the limit of {most_mib} MiB")
        taken: dict[str, int] = {}
        for entry in entries:
            if entry.flag_bits & 1:
                sys.exit("it has a password")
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


def pack(path: str, texts: str) -> None:
    with open(texts, "rb") as source, zipfile.ZipFile(path, "w") as archive:
        for name, text in json.load(source).items():
            # With no date, no compression and one system, every machine makes the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, text)


def date(path: str) -> None:
    inside = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names]
    latest = max(os.lstat(file).st_mtime for file in [os.path.realpath(path), *inside])
    print(time.strftime("%Y%m%d%H%M%S", time.localtime(latest)), end="")


try:
    globals()[sys.argv[1]](*sys.argv[2:])
except OSError as error:
    print(error.strerror or error, file=sys.stderr)
    sys.exit(3 if error.errno in (errno.ENOSPC, errno.EDQUOT) else 1)
except Exception:  # noqa: BLE001
    sys.exit("it is damaged, or not a zip")
