"""Adds unrelated code to a test program, and checks that its findings stay the same.

locality.py SEED PROGRAM... -- FLAGS. Lines keep their numbers, so findings can be compared.
"""

import json
import pathlib
import random
import re
import subprocess
import sys

# The first line of a function at namespace scope.
DEFINITION = re.compile(r"^(?:static |inline )?(?:void|int|bool|hip\w+_t) (\w+)\([^;]*\) \{")
PRELUDE = f"""\
#include <hip/hip_runtime.h>
extern int tally[256];
void tick() noexcept;
static void bulk() {{ {" ".join(f"if (tally[{i}] > {i}) ++tally[255];" for i in range(200))} }}
"""
UNRELATED = [
    "bulk();",
    "bulk();",
    "tick();",
    "if (tally[1] > 7) tally[2] = 0;",
    "{ hipEvent_t spare; (void)hipEventCreate(&spare); }",
]


def findings(path, flags):
    run = subprocess.run(["hip-tidy", "--format=json", path, "--", *flags], stdout=subprocess.PIPE)
    return {(f["line"], f["check"]) for f in json.loads(run.stdout)["findings"]}


def vary(text, rng):
    """Pads most functions, renames some, and appends functions that are correct."""
    lines = text.splitlines()
    renamed = set()
    for number, line in enumerate(lines):
        if (head := DEFINITION.match(line)) and rng.random() < 0.8:
            lines[number] = f"{head[0]} {rng.choice(UNRELATED)} {line[head.end():]}"
            if head[1] != "main" and len(re.findall(rf"\b{head[1]}\b", text)) == 1:
                renamed.add(head[1])
    text = "\n".join(lines)
    for name in renamed:
        text = re.sub(rf"\b{name}\b", f"f{rng.randrange(10**9)}" + "_" + name, text)
    extra = "".join(f"void extra{i}() {{ bulk(); k<<<{i + 1}, 64>>>(); }}\n" for i in range(5))
    return f"{text}\n{extra}"


def main():
    split = sys.argv.index("--")
    rng, flags = random.Random(int(sys.argv[1])), sys.argv[split + 1:]
    pathlib.Path("prelude.h").write_text(PRELUDE)
    total = 0
    for source in map(pathlib.Path, sys.argv[2:split]):
        pathlib.Path("plain.hip").write_text(source.read_text())
        pathlib.Path(source.name).write_text(vary(source.read_text(), rng))
        before = findings("plain.hip", flags)
        after = findings(source.name, [*flags, "-include", "prelude.h"])
        for line, check in sorted(before ^ after):
            change = "vanished" if (line, check) in before else "appeared"
            print(f"{source.name}:{line}: {check} {change}")
        total += len(before & after)
    print(f"{total} findings stayed")


main()
