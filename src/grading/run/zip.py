"""Makes a zip for `connect4 hand-back`: TEXTS ZIP, where TEXTS is JSON with each entry's text."""

import json
import sys
import zipfile

try:
    with open(sys.argv[1], "rb") as texts, zipfile.ZipFile(sys.argv[2], "w") as archive:
        for name, text in json.load(texts).items():
            # With no date, no compression and one system, every machine makes the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text)
except OSError as error:
    print(error.strerror or error)
