"""Makes every call of HIP's during captures, and compares hip-tidy's verdicts with the runtime.

The API table says in which captures a function is tried, and whether it has work that a graph
should hold. Needs hip-tidy in PATH and HIP_TIDY_SIMULATOR, like differential.py, which covers
the launches.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import backends
import declarations
from agree import findings
from calls import Scene
from table import row_name

INPUTS = Path(__file__).resolve().parent / "Inputs"
PROLOGUE = (f'#include "{INPUTS}/scenes.h"\n#include <hip/hip_deprecated.h>\n'
            "#include <hip/hip_gl_interop.h>\n#include <thread>\n")
SUCCESS = "hipSuccess"
CAPTURE_ERROR = r"hipError(\w*Capture\w*|IllegalState)"
# These finish a launch, and are undefined unless one has been configured.
LAUNCH_PARTS = {"hipSetupArgument", "hipLaunchByPtr", "__hipPopCallConfiguration"}
CAPTURES = [Scene(), Scene(blocking=False), Scene("Relaxed"), Scene(caller="relaxed"),
            Scene(caller="thread"), Scene("ThreadLocal", caller="thread")]


class Outcome(NamedTuple):
    call: str
    end: str = SUCCESS
    nodes: str = "0"


def uses(row, role):
    return any(own == role for _, own in row["arguments"])


def scenes(function, row):
    """An inert function is tried in the capture that forbids most."""
    if not row:
        return [Scene()]
    # The per-thread variant of a function differs only in what the null stream means.
    if function.name.endswith("_spt"):
        return [Scene(), Scene(stream="null", event="captured")]
    streams = ["origin", "other", "null"] if uses(row, "stream") else ["origin"]
    events = ["other", "null", "origin", "never", "captured"] if uses(row, "event") else ["other"]
    return [replace(capture, stream=stream, event=event) for event in events
            for stream in streams for capture in CAPTURES
            ] + [Scene(stream="fork")] * uses(row, "stream")


def without_capture(scene):
    return Scene("", "other" if scene.stream == "fork" else scene.stream, event=scene.event)


def failure(function, row, scene, outcome, control):
    """How a program went wrong, nothing if it worked, or None if it shows neither."""
    if re.fullmatch(CAPTURE_ERROR, outcome.call):
        return "" if row and row["asks"] else f"the call returned {outcome.call}"
    if outcome.call != SUCCESS:
        return f"the call gave {outcome.call}" if control.call == SUCCESS else None
    if outcome.end != SUCCESS:
        is_captures = re.fullmatch(CAPTURE_ERROR, outcome.end)
        return f"the end returned {outcome.end}" if is_captures else None
    if not (row and row["enqueues"] and uses(row, "stream")) or row["waits"]:
        return ""
    # Work on the null stream belongs in the graph, unless another thread issues it. A fork
    # whose work was recorded has made the end fail.
    belongs = {"origin": outcome.nodes == "0", "fork": True, "other": False,
               "null": scene.caller != "thread" and not function.name.endswith("_spt")}
    return "the work is not in the graph" if belongs[scene.stream] else ""


def write_source(path, tried, controls):
    """Each program is one line, and hip-tidy need not see the controls. Returns the first line."""
    lines = [f"void program{index}() {{ {scene.program(function)} }}\n"
             for index, (function, scene) in enumerate(tried + controls)]
    names = ", ".join(f"program{index}" for index in range(len(lines)))
    path.write_text("".join([
        PROLOGUE, *lines[:len(tried)], "#ifdef RUNNING\n", *lines[len(tried):],
        f"extern void (*const Programs[])() = {{{names}}};\n",
        f"extern const int ProgramCount = {len(lines)};\n#endif\n"]))
    return PROLOGUE.count("\n") + 1


def run(backend, source, count):
    binary, scenes_object = source.with_suffix(""), f"{source}.scenes.o"
    flags = ["-std=c++17", "-w", "-c"]
    backends.output_of([*backend.compiler, *flags, "-xhip", f"{INPUTS}/scenes.cpp",
                        "-o", scenes_object])
    backends.output_of([*backend.compiler, *flags, "-xc++", "-D__HIP_PLATFORM_AMD__",
                        "-DRUNNING", str(source), "-o", f"{binary}.o"])
    backends.output_of(backend.link(binary, scenes_object))
    outcomes = []
    while len(outcomes) < count:
        done = subprocess.run([binary, str(len(outcomes))], capture_output=True, errors="replace",
                              env={**os.environ, **backend.environment})
        printed = re.findall(r"^outcome (\S+) (\S+) (\d+)$", done.stdout, re.MULTILINE)
        # A program has crashed only if it does so in a process of its own.
        outcomes += [Outcome(*words) for words in printed] or [Outcome("a crash")]
    return outcomes


def callable_functions(backend, rows, bundled):
    """Those that the back end's library has, and that hip-tidy's headers declare alike."""
    exported = set(re.findall(r"\w+", backends.output_of(
        ["llvm-nm", "-D", "--defined-only", "-j", str(backend.library)])))
    return [function for function in declarations.read(backend.compiler[0], backend.include)
            if function.name in exported and function.is_exported and function in bundled
            and function.result == "hipError_t" and function.name not in LAUNCH_PARTS
            and not rows.get(row_name(function), {}).get("launches")]


def compare(backend, scratch, rows, bundled):
    """For each program: its place, function and scene, the checks that report it, its failure."""
    target = backend.prepare(scratch)
    tried = [(function, scene) for function in callable_functions(backend, rows, bundled)
             for scene in scenes(function, rows.get(row_name(function)))]
    controls = list(dict.fromkeys((function, without_capture(scene)) for function, scene in tried))
    source = scratch / backend.name / "calls.hip"
    source.parent.mkdir(parents=True, exist_ok=True)
    first_line = write_source(source, tried, controls)
    outcomes = dict(zip(tried + controls, run(backend, source, len(tried + controls))))
    reported = {}
    for line, check in findings(source, ["--checks=-*,hip-capture-*", *target.options()]):
        reported.setdefault(line, set()).add(check)
    return [(f"{source}:{line}", function, scene, reported.get(line, set()),
             failure(function, rows.get(row_name(function)), scene, outcomes[function, scene],
                     outcomes[function, without_capture(scene)]))
            for line, (function, scene) in enumerate(tried, first_line)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="what dump-api printed")
    parser.add_argument("include", help="the headers that hip-tidy parses with")
    parser.add_argument("scratch", type=Path, help="where the programs are written and built")
    options = parser.parse_args()

    rows = {row["name"]: row for row in json.loads(options.table.read_text())["rows"]}
    bundled = set(declarations.read("clang", options.include))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(compare, backend, options.scratch, rows, bundled)
                for backend in backends.simulated(Path(os.environ["HIP_TIDY_SIMULATOR"]))]
        verdicts = [verdict for job in jobs for verdict in job.result()]

    count, compared = Counter(), set()
    for where, function, scene, checks, failed in verdicts:
        if failed is None:
            continue
        compared.add(row_name(function))
        agreed = bool(checks) == bool(failed)
        count[("fail" if failed else "work") if agreed else "disagree"] += 1
        if not agreed:
            print(f"{where}: {function.name}, {scene}: hip-tidy: "
                  f"{', '.join(sorted(checks)) or 'silent'}; the runtime: {failed or 'works'}")
    calls = {name for name, row in rows.items() if not row["launches"]}
    print("rows that did not run:", *sorted(calls - compared))
    print(f"{len(calls & compared)} of {len(calls)} rows and {len(compared - calls)} inert "
          f"functions: {count['fail']} reported and failing, {count['work']} silent and working, "
          f"{count['disagree']} disagreements")
    return 1 if count["disagree"] else 0


if __name__ == "__main__":
    sys.exit(main())
