"""Generates inputs of any size. Each has one fault that must be reported.

To keep one: python3 -m benchmarks.inputs CASE SIZE DIRECTORY
"""

import argparse
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable

Files = dict[str, str]

# The fault is a grid with this many blocks in y. No other size comes close.
TOO_MANY = 70000
CHECK = "hip-grid-exceeds-limit"
# The findings in a file of this name go into a baseline.
ACCEPTED = "accepted.hip"

PROLOGUE = "#include <hip/hip_runtime.h>\nstatic __global__ void kernel() {}\n"


def launch(rows: object) -> str:
    return f"kernel<<<dim3(1, {rows}), 64>>>();"


def source(*lines: str) -> str:
    return PROLOGUE + "\n".join(lines) + "\n"


def one_function(*statements: str) -> Files:
    return {"main.hip": source("void run(const int *flags) {", "int rows = 1;", *statements,
                               launch(f"rows + {TOO_MANY}"), "}")}


def branches(size: int) -> Files:
    return one_function(*(f"if (flags[{i}]) rows = {i % 1000 + 1};" for i in range(size)))


def launches(size: int) -> Files:
    return one_function(*(launch(f"rows + {i % 1000}") for i in range(size)))


def guarded_launches(size: int) -> Files:
    return one_function(*(f"if (flags[{i}]) {launch(f'rows + {i % 1000}')}" for i in range(size)))


def chain(linkage: str, calls: int, size: int) -> Files:
    """The size comes from the top, so the fault shows only if every call is followed.

    One chain within the limit on depth is too quick to time, so nine sound ones join it.
    """
    lines = []
    for name, rows in zip([f"step_{letter}" for letter in "abcdefghij"], [*range(1, 10), TOO_MANY]):
        lines.append(f"{linkage} void {name}0(int rows) {{ {launch('rows')} }}")
        lines += (f"{linkage} void {name}{i + 1}(int rows) {{ {f'{name}{i}(rows); ' * calls}}}"
                  for i in range(size))
        lines.append(f"void run_{name}() {{ {name}{size}({rows}); }}")
    return {"main.hip": source(*lines)}


def instantiations(size: int) -> Files:
    return {"main.hip": source(
        f"template <int Rows> void tile() {{ {launch(f'Rows < 0 ? {TOO_MANY} : Rows % 99 + 1')} }}",
        *(f"void use{i}() {{ tile<{i}>(); }}" for i in range(size)),
        "void run() { tile<-1>(); }")}


def files(size: int) -> Files:
    """A tree of calls with the launch at its root and the bad size in a leaf.

    The files between include nothing, so that parsing does not hide linking.
    """
    return {
        "part0.hip": source(f"void part0(int rows) {{ {launch('rows')} }}"),
        **{f"part{i}.cpp": f"void part{i // 2}(int rows);\n"
           f"void part{i}(int rows) {{ part{i // 2}(rows); }}\n" for i in range(1, size)},
        "main.cpp": f"void part{size - 1}(int rows);\n"
        f"void run() {{ part{size - 1}({TOO_MANY}); }}\n"}


def baseline(size: int) -> Files:
    return {ACCEPTED: source(*(f"void old{i}() {{ {launch(TOO_MANY)} }}" for i in range(size))),
            **one_function()}


@dataclass(frozen=True)
class Case:
    generate: Callable[[int], Files]
    size: int
    warm: bool = False  # Timed on a full cache, where parsing hides nothing.

    def write(self, size: int, directory: Path) -> list[str]:
        generated = self.generate(size)
        directory.mkdir(parents=True, exist_ok=True)
        for name, text in generated.items():
            (directory / name).write_text(text)
        return list(generated)


CASES = {
    "branches": Case(branches, 1000),
    "launches": Case(launches, 1000),
    "guarded-launches": Case(guarded_launches, 1000),
    "static-chain": Case(partial(chain, "static", 1), 100),
    "external-chain": Case(partial(chain, "extern", 1), 100),
    "doubling-chain": Case(partial(chain, "static", 2), 100),
    "instantiations": Case(instantiations, 1000),
    "files": Case(files, 100),
    "cached-files": Case(files, 100, warm=True),
    "baseline": Case(baseline, 1000, warm=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("size", type=int)
    parser.add_argument("directory", type=Path)
    arguments = parser.parse_args()
    CASES[arguments.case].write(arguments.size, arguments.directory)


if __name__ == "__main__":
    main()
