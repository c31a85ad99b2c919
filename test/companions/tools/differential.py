"""Compares hip-tidy's verdict on generated programs with what AMD's runtime does with them.

Needs hip-tidy in PATH and HIP_TIDY_SIMULATOR, as lit and `scripts/companions --differential` set
them. A program should be reported for a target exactly if it fails there.
"""

import argparse
import bisect
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import backends
from agree import findings
from halves import WORKS, run_half
from programs import KINDS

BATCH = 100
# The generated grids are clamped on purpose, and the device is known to be cooperative.
IGNORED = {"hip-grid-clamp-without-stride", "hip-device-unchecked-capability"}

MAIN = """
#ifdef RUNNING
#include <stdlib.h>
void (*const Programs[])(uint64_t) = {%s};
void faulty() { Programs[atoi(getenv("PROGRAM"))](strtoull(getenv("INPUT"), nullptr, 10)); }
void fixed() {}
#endif
"""


def write_source(path, programs):
    """Puts many programs in one file, since parsing HIP's headers is most of the cost."""
    text, first_lines = '#include "companion.h"\n#include <hip/hip_ext.h>\n', []
    for index, program in enumerate(programs):
        first_lines.append(text.count("\n") + 1)
        text += f"void program{index}(uint64_t N) {{\n{program.body}}}\n"
    path.write_text(text + MAIN % ", ".join(f"program{i}" for i in range(len(programs))))
    return first_lines


def compare(backend, scratch, batch, programs):
    """Each program's verdicts on one back end: the checks that report it, and how it fails."""
    target = backend.prepare(scratch)
    programs = [program for program in programs if program.runs_on(target)]
    source = scratch / backend.name / f"generated-{batch}.hip"
    source.parent.mkdir(parents=True, exist_ok=True)
    first_lines = write_source(source, programs)
    binary = source.with_suffix("")
    for command in backend.build(scratch, source, binary):
        backends.output_of([*command, "-DRUNNING"])

    reported = [set() for _ in programs]
    for line, check in findings(source, ["--strict", *target.options()]):
        reported[bisect.bisect(first_lines, line) - 1] |= {check} - IGNORED

    verdicts = []
    for index, program in enumerate(programs):
        environment = {**os.environ, **backend.environment, "PROGRAM": str(index)}
        outcomes = (run_half(str(binary), "faulty", {**environment, "INPUT": str(value)})
                    for value in program.inputs)
        failure = next((outcome for outcome in outcomes if outcome != WORKS), "")
        verdicts.append((f"{source}:{first_lines[index]}", program, reported[index], failure))
    return verdicts


def generate(seed, count, kinds):
    chance, distinct = random.Random(seed), {}
    while len(distinct) < count:
        program = KINDS[chance.choice(kinds)](chance)
        distinct[program.body] = program
    return list(distinct.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--programs", type=int, default=1000)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("scratch", type=Path, help="where the programs are written and built")
    options = parser.parse_args()

    programs = generate(options.seed, options.programs, options.kinds)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(compare, backend, options.scratch, at, programs[at:at + BATCH])
                for at in range(0, len(programs), BATCH)
                for backend in backends.simulated(Path(os.environ["HIP_TIDY_SIMULATOR"]))]
        verdicts = [verdict for job in jobs for verdict in job.result()]

    count = Counter()
    for where, program, checks, failure in verdicts:
        agreed = bool(checks) == bool(failure) and not failure.startswith("cannot run")
        count[program.kind, ("fail" if failure else "work") if agreed else "disagree"] += 1
        if not agreed:
            print(f"{where}: {', '.join(program.forms)}: hip-tidy: "
                  f"{', '.join(sorted(checks)) or 'silent'}; the runtime: {failure or WORKS}")
    for kind in options.kinds:
        print(f"{kind}: {count[kind, 'fail']} reported and failing, "
              f"{count[kind, 'work']} silent and working")
    disagreements = sum(count[kind, "disagree"] for kind in options.kinds)
    print(f"{len(programs)} programs, {len(verdicts)} comparisons, {disagreements} disagreements")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
