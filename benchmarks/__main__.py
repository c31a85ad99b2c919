"""Measures hip-tidy's speed on real code, and its growth on generated code.

Exits with 1 if a tool fails or gives a wrong answer. A missed target is only printed.
"""

import argparse
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from .growth import HEADING, measure_growth
from .inputs import CASES
from .processes import JOBS, Failure
from .speed import measure_speed
from .suites import SUITES
from .tools import Tools

SPEED = {suite.name: suite for suite in SUITES}
GROUPS = {"speed": list(SPEED), "growth": list(CASES)}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    known = [*GROUPS, *SPEED, *CASES]
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART",
                        help=f"any of {', '.join(known)}; default: all")
    parser.add_argument("--size", type=positive,
                        help="the number of files in a suite, or the n of a growth case")
    parser.add_argument("--repeats", type=positive, default=3,
                        help="hip-tidy's times are the median of this many runs; default: 3")
    # These are for scripts/benchmark.
    parser.add_argument("--hip-tidy", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--llvm", help=argparse.SUPPRESS)
    parser.add_argument("--real", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    for part in arguments.parts:
        if part not in known:
            parser.error(f"there is no part '{part}'")
    arguments.parts = [name for part in arguments.parts for name in GROUPS.get(part, [part])]
    return arguments


def main() -> int:
    arguments = parse_arguments()
    # No tool gets more cores than another.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    tools = Tools(arguments.hip_tidy, arguments.llvm)
    failed = []
    previous = None
    for name in arguments.parts:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                if name in SPEED:
                    suite = replace(SPEED[name], count=arguments.size or SPEED[name].count)
                    measure_speed(tools, suite, arguments.real, Path(scratch), arguments.repeats)
                else:
                    if previous not in CASES:
                        print(f"\n{HEADING}")
                    case = replace(CASES[name], size=arguments.size or CASES[name].size)
                    measure_growth(tools, name, case, Path(scratch), arguments.repeats)
        except (Failure, OSError) as failure:
            print(f"error: {name}: {failure}", file=sys.stderr)
            failed.append(name)
        previous = name
    if failed:
        print("FAILED:", *failed, file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
