"""Python starts here: `start.py confined|free FILE`, or `start.py confined|free --probe [WITNESS PRIVATE...]`."""

import os
import sys

if sys.hexversion < 0x03090000:
    sys.exit("it is " + sys.version.split()[0])
started_with = set(sys.modules)
if sys.argv.pop(1) == "confined":
    from connect4_harness.confine import confine, is_within, readable

    confine()
if sys.argv[1] != "--probe":
    from connect4_harness.main import main

    main(started_with)
    sys.exit()
for private in map(os.path.realpath, sys.argv[3:]):
    for root in readable:
        if is_within(private, [root]) or is_within(root, [private]):
            advice = ". Move one, or change PYTHONPATH"
            sys.exit("Python may read " + root + ", which overlaps " + private + advice)
if sys.argv[2:]:
    try:
        os.open(sys.argv[2], os.O_RDONLY)
        sys.exit("a program could read a file in " + os.path.dirname(sys.argv[2]))
    except PermissionError:
        pass
print("Ready: " + sys.version.split()[0])
