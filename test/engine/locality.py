"""Pads, renames and reorders a test program, and checks that its findings stay the same.

locality.py SEED PROGRAM... -- FLAGS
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


def is_unused(name, text):
    return name != "main" and len(re.findall(rf"\b{name}\b", text)) == 1


def reorder(text, rng):
    """The line numbers of the text, with the functions that nothing calls last, shuffled."""
    kept, functions = [], []
    depth, target, previous = 0, kept, ""
    for number, line in enumerate(text.splitlines(), 1):
        if depth == 0:
            head = DEFINITION.match(line)
            target = kept
            if head and is_unused(head[1], text) and not previous.startswith("template"):
                functions.append(target := [])
        target.append(number)
        previous = line.split("//")[0]
        depth += previous.count("{") - previous.count("}")
    rng.shuffle(functions)
    return kept + [number for function in functions for number in function]


def vary(text, order, rng):
    """Pads most functions, renames some, and appends functions that are correct."""
    original = text.splitlines()
    lines = [original[number - 1] for number in order]
    renamed = []
    for number, line in enumerate(lines):
        if (head := DEFINITION.match(line)) and rng.random() < 0.8:
            lines[number] = f"{head[0]} {rng.choice(UNRELATED)} {line[head.end():]}"
            if is_unused(head[1], text):
                renamed.append(head[1])
    text = "\n".join(lines)
    for name in renamed:
        text = re.sub(rf"\b{name}\b", f"f{rng.randrange(10**9)}" + "_" + name, text)
    extra = "".join(f"void extra{i}() {{ bulk(); k<<<{i + 1}, 64>>>(); }}\n" for i in range(5))
    return f"{text}\n{extra}"


def main():
    split = sys.argv.index("--")
    rng, flags = random.Random(int(sys.argv[1])), sys.argv[split + 1:]
    pathlib.Path("prelude.h").write_text(PRELUDE)
    total = moved = 0
    for source in map(pathlib.Path, sys.argv[2:split]):
        text = source.read_text()
        order = reorder(text, rng)
        pathlib.Path("plain.hip").write_text(text)
        pathlib.Path(source.name).write_text(vary(text, order, rng))
        before = findings("plain.hip", flags)
        varied = findings(source.name, [*flags, "-include", "prelude.h"])
        after = {(order[line - 1], check) for line, check in varied}
        for line, check in sorted(before ^ after):
            change = "vanished" if (line, check) in before else "appeared"
            print(f"{source.name}:{line}: {check} {change}")
        total += len(before & after)
        moved += sum(order[line - 1] != line for line, _ in varied)
    print(f"{total} findings stayed, {moved} of them on another line")


main()
