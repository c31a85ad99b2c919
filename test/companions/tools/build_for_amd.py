"""build_for_amd.py SCRATCH COMPANION...: builds as the AMD back end does, and runs nothing."""

import sys
from pathlib import Path

import backends
import expectations
from targets import Target

scratch, *sources = map(Path, sys.argv[1:])
backend = backends.amd()
for source in sources:
    if not expectations.missing(source, Target("gfx942", (7, 2), wave=64)):
        for command in backend.build(scratch, source, scratch / source.stem):
            backends.output_of(command)
        print("built", source.name)
