"""Python starts here: `start.py confined|free FILE`, or `start.py confined|free --probe PATH...`."""

import os
import sys

if sys.hexversion < 0x03090000:
    sys.exit("it is " + sys.version.split()[0])
started_with = set(sys.modules)
if sys.argv.pop(1) == "confined":
    from connect4_harness.confine import confine

    confine()
if sys.argv[1] != "--probe":
    from connect4_harness.main import main

    main(started_with)
    sys.exit()
for path in sys.argv[2:]:
    try:
        os.open(path, os.O_RDONLY)
    except PermissionError:
        continue
    sys.exit(path + " lies among the files that Python may read, unless you move it")
print("Ready: " + sys.version.split()[0])
