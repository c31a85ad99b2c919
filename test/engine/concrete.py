"""Generates small programs, runs them on a model of HIP, and compares with hip-tidy.

concrete.py SEED COUNT. A finding in a program that cannot fail is a bug, and so is a
failure with neither a finding nor a loss.
"""

import itertools
import json
import pathlib
import random
import subprocess
import sys

# The statements only compare n with these limits, so these inputs take every path.
LIMITS = [1000, 65535, 100000]
INPUTS = list(itertools.product([1, 1001, 65536, 100001], [0, 1, 2]))
PRELUDE = f"""\
#include <hip/hip_runtime.h>
__global__ void k();
extern int tally[256];
static void bulk() {{ {" ".join(f"if (tally[{i}]) ++tally[255];" for i in range(120))} }}
"""
SPELLING = {
    "guard": "if (n > {}) return;",
    "clamp": "n = n < {0} ? n : {0};",
    "select": "(void)hipSetDevice({});",
    "create": "(void)hipStreamCreate(&s);",
    "launch": "k<<<dim3(1, n), 64, 0, s>>>();",
    "bulk": "bulk();",
    "call": "f{}(n, mode, s);",
}


def statement(rng, callees, depth=2):
    kind = rng.choice([*SPELLING, "if", "if"])
    if kind == "if" and depth:
        return kind, rng.randrange(2), [statement(rng, callees, depth - 1) for _ in range(2)]
    if kind == "if" or (kind == "call" and not callees):
        return ("launch", None)
    return kind, rng.choice({"select": [0, 1], "call": callees}.get(kind, LIMITS))


def spell(block):
    return "\n".join(f"if (mode == {s[1]}) {{\n{spell(s[2])}\n}}" if s[0] == "if"
                     else SPELLING[s[0]].format(s[1]) for s in block)


class Machine:
    def __init__(self, functions):
        self.functions, self.device, self.faults = functions, 0, set()

    def run(self, block, local):
        """Returns whether the function goes on. A stream is the number of its device."""
        for kind, operand, *body in block:
            if kind == "guard" and local["n"] > operand:
                return False
            if kind == "if" and local["mode"] == operand and not self.run(body[0], local):
                return False
            if kind == "clamp":
                local["n"] = min(local["n"], operand)
            elif kind == "select":
                self.device = operand
            elif kind == "create":
                local["s"] = self.device
            elif kind == "call":
                self.run(self.functions[operand], dict(local))
            elif kind == "launch":
                self.faults |= {"hip-grid"} if local["n"] > 65535 else set()
                self.faults |= {"hip-stream"} if local["s"] != self.device else set()
        return True


def generate(rng, number):
    """Returns a program's text, and the families of checks whose fault it has."""
    functions, text = [], f"namespace p{number} {{\n"
    for index in range(4):
        callees = list(range(index))
        functions.append([statement(rng, callees) for _ in range(4)]
                         + [("call", index - 1)] * bool(index))
        text += f"static void f{index}(int n, int mode, hipStream_t s) {{\n"
        text += f"{spell(functions[-1])}\n}}\n"
    text += ("void entry(int n, int mode) {\nif (n < 1) return;\nhipStream_t s;\n"
             "(void)hipSetDevice(0);\n(void)hipStreamCreate(&s);\nf3(n, mode, s);\n}\n}\n")
    faults = set()
    for n, mode in INPUTS:
        machine = Machine(functions)
        machine.run(functions[-1], {"n": n, "mode": mode, "s": 0})
        faults |= machine.faults
    return text, faults


def main():
    rng = random.Random(int(sys.argv[1]))
    programs = [generate(rng, number) for number in range(int(sys.argv[2]))]
    pathlib.Path("programs.hip").write_text(PRELUDE + "".join(text for text, _ in programs))
    run = subprocess.run(["hip-tidy", "--format=json", "programs.hip"], stdout=subprocess.PIPE)
    report = json.loads(run.stdout)
    first, found = PRELUDE.count("\n") + 1, 0
    for number, (text, faults) in enumerate(programs):
        lines = range(first, first + text.count("\n"))
        first = lines.stop
        for family in ("hip-grid", "hip-stream"):
            reported, undecided = (
                any(f["line"] in lines and f["check"].startswith(family) for f in report[member])
                for member in ("findings", "undecided"))
            if reported and family not in faults:
                print(f"p{number}: false alarm of {family}")
            if family in faults and not (reported or undecided):
                print(f"p{number}: silent miss of {family}")
            found += reported
    print(f"{found} of {sum(len(faults) for _, faults in programs)} faults reported")


main()
