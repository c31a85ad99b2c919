"""Edits small-project, in the current directory, and compares warm runs with uncached ones."""
import argparse
import os
import random
import re
import subprocess
from pathlib import Path

SMALL, LARGE = "11111", "99999"
options = set()


def rewrite(path, text):
    """Keeps the time of the file, and for most edits its size."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def flip_number(name):
    path = Path(name)
    if path.exists():
        swap = {SMALL: LARGE, LARGE: SMALL}
        rewrite(path, re.sub(f"{SMALL}|{LARGE}", lambda m: swap[m[0]], path.read_text()))


def toggle_text(name, old, new):
    path = Path(name)
    text = path.read_text()
    rewrite(path, text.replace(new, old) if new in text else text.replace(old, new))


def toggle_file(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.unlink() if path.exists() else path.write_text(text)


def toggle_option(option):
    options.symmetric_difference_update({option})


EDITS = [
    *((flip_number, name) for name in [
        "third.cpp", "helper.cpp", "include/launch.h", "include/sizes.h", "include/config.h.in",
        "compile_flags.txt"]),
    (toggle_text, "third.cpp", "literal() { ROWS(", "literal() { /* NOLINT */ ROWS("),
    (toggle_text, "first.cpp", "void clamped", "\n\nvoid clamped"),
    (toggle_text, "helper.cpp", "throw n;", "(void)n;"),
    (toggle_text, "second.cpp", "void generated", "broken; void generated"),
    (toggle_file, "early/sizes.h", f"#pragma once\nconst int Size = {LARGE};\n"),
    (toggle_file, "include/sizes.h", f"#pragma once\nconst int Size = {SMALL};\n"),
    (toggle_file, "config.h", f"#define GENERATED {LARGE}\n"),
    (toggle_file, "include/optional.h", ""),
    (toggle_file, "namesake.cpp", "unsigned clamp(int) { return 1; }\n"),
    (toggle_file, "main.cpp", "void clamped(int);\nint main() { clamped(1); }\n"),
    (toggle_file, ".clang-tidy", "Checks: 'hip-*,-hip-grid-exceeds-limit'\n"),
    *((toggle_option, option) for option in [
        "--strict", "--gpu=gfx942", f"--also-define=FLAG={LARGE}"]),
]


def run(*more):
    done = subprocess.run(["hip-tidy", *sorted(options), *more, "."], capture_output=True)
    return done.returncode, done.stdout, done.stderr


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, required=True)
parser.add_argument("--edits", type=int, required=True)
arguments = parser.parse_args()
dice = random.Random(arguments.seed)
outputs, undo = set(), []
for step in range(arguments.edits):
    # Each edit undoes itself. Too many at once would hide each other.
    if len(undo) > 2:
        edit, *operands = undo.pop(0)
        edit(*operands)
    undo.append(EDITS[step] if step < len(EDITS) else dice.choice(EDITS))
    edit, *operands = undo[-1]
    edit(*operands)
    warm, uncached = run(), run("--no-cache")
    assert warm == uncached, (step, undo, warm, uncached)
    outputs.add(warm)
assert len(outputs) > arguments.edits / 2, "the edits change too little"
