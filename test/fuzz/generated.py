"""Runs generated programs through fuzz-source. One that fails is left in the directory.

host:     odd host code must be analysed without a crash
ranges:   integer code is run, and each value must lie in its computed range
programs: writes lowered programs, for fuzz-bytes to start from
"""

import argparse
import collections
import itertools
import os
import pathlib
import subprocess
import sys
import time

from host_code import ClassCode, HostCode, LibraryCode
from integer_code import IntegerCode

INPUTS = pathlib.Path(__file__).parent / "Inputs"
# Clang's library is not instrumented, and so never lifts its allocators' poison.
os.environ.setdefault("ASAN_OPTIONS", "allow_user_poisoning=0:detect_leaks=0")


def output(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, timeout=120)
    if done.returncode:
        sys.exit(f"status {done.returncode}: {' '.join(map(str, command))}")
    return done.stdout


def fuzz_source(mode, path, text):
    path.write_text(text)
    return output(options.tool, mode, path, "-isystem", INPUTS)


def host(seed, path, totals):
    code = [HostCode, ClassCode, ClassCode, LibraryCode][seed % 4](seed)
    functions = 20
    found = fuzz_source("analyse", path, code.program(functions, statements=6, room=6))
    totals["functions"] += functions
    totals["findings"] += len(found.split())


def ranges(seed, path, totals):
    functions = 40
    code = IntegerCode(seed)
    text = code.program(functions)
    computed = collections.defaultdict(set)
    for line in fuzz_source("ranges", path, text).splitlines():
        probe, low, high = map(int, line.split())
        computed[probe].add((low, high))

    main, program = path.with_suffix(".main.cpp"), path.with_suffix(".out")
    main.write_text(f'#include "probes.h"\n#include "{path.name}"\n' + code.main(functions, 60))
    output(options.compiler, "-w", "-std=c++20", "-I", INPUTS, "-o", program, main,
           "-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero", "-fsanitize-trap")
    seen = {tuple(map(int, line.split())) for line in set(output(program).splitlines())}
    for probe, value in sorted(seen):
        if not any(low <= value <= high for low, high in computed[probe]):
            sys.exit(f"{path}: probe {probe} saw {value}, outside {sorted(computed[probe])}")
    main.unlink()
    program.unlink()
    totals["functions"] += functions
    totals["probes"] += len({probe for probe, _ in seen})
    totals["values"] += len(seen)


def programs(seed, path, totals):
    code = (HostCode if seed % 4 else ClassCode)(seed)
    files = [fuzz_source("lowered", path, code.program(2, statements=3, room=4, defined=[i]))
             for i in range(1 + seed % 2)]
    path.with_suffix("").write_bytes(b"<next file>".join(files))
    totals["programs"] += 1


parser = argparse.ArgumentParser(description=__doc__,
                                 formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("kind", choices=["host", "ranges", "programs"])
parser.add_argument("directory", type=pathlib.Path)
parser.add_argument("--tool", required=True, help="the path of fuzz-source")
parser.add_argument("--compiler", default="clang++")
parser.add_argument("--seed", type=int, default=1, help="of the first file")
amount = parser.add_mutually_exclusive_group(required=True)
amount.add_argument("--files", type=int)
amount.add_argument("--seconds", type=int)
options = parser.parse_args()

options.directory.mkdir(parents=True, exist_ok=True)
counts = collections.Counter()
start = time.monotonic()
for number in itertools.islice(itertools.count(options.seed), options.files):
    source = options.directory.absolute() / f"{options.kind}-{number}.hip"
    globals()[options.kind](number, source, counts)
    source.unlink()
    if options.seconds is not None and time.monotonic() - start > options.seconds:
        break
print(", ".join(f"{count} {what}" for what, count in counts.items()))
