"""A few files of the real projects, analysed to catch a crash or a lost known bug."""

import re
from collections import Counter
from collections.abc import Sequence

from . import Error
from .known_bugs import BUGS, VERSIONS
from .projects import analyse, fetched_version, real_code
from .reports import parse_report

# The sources that hold or instantiate the known bugs, then others of varied kinds.
INPUTS = {
    "ggml": [f"src/ggml-cuda/{name}.cu" for name in (
        "binbcast", "quantize", "scale",
        "argsort", "concat", "cpy", "getrows", "im2col", "mmvq", "norm", "rope", "softmax")],
    "rocsolver": [f"library/src/{name}.cpp" for name in (
        "lapack/roclapack_sytf2_strided_batched", "specialized/roclapack_getf2_small_s",
        "lapack/roclapack_geqrf_batched", "lapack/roclapack_getrf", "lapack/roclapack_potrf")],
    "rocsparse": [bug.file for bug in BUGS if bug.project == "rocsparse"]
    + ["library/src/level1", "library/src/precond"],
}
WORKER_DIED = re.compile(r"the worker (crashed|exited)|nested too deeply|took more than")


def _failures(project: str, options: Sequence[str]) -> list[str]:
    try:
        report = parse_report(project, analyse(real_code() / project, INPUTS[project], options),
                              f"the output for {project}")
    except Error as error:
        return [str(error)]
    found = {(project, finding.warning.file, finding.function, finding.check)
             for finding in report.findings}
    return ([str(notice) for notice in report.notices if WORKER_DIED.search(notice.message)]
            + [f"{bug.file}: {bug.function} [{bug.check}] is no longer reported"
               for bug in BUGS if bug.project == project and bug not in found])


def run_smoke_test(projects: Sequence[str], options: Sequence[str]) -> bool:
    counts: Counter[str] = Counter()
    for project in filter(INPUTS.__contains__, projects):
        version = fetched_version(project)
        if not all((real_code() / name).is_dir() for name in (project, "headers")):
            result, reasons = "skipped", ["it or its headers could not be fetched from the mirror"]
        elif version not in (None, VERSIONS[project]):
            result, reasons = "skipped", [f"the mirror has {version}, and no longer "
                                          f"{VERSIONS[project]}, in which the bugs are known"]
        else:
            reasons = _failures(project, options)
            result = "failed" if reasons else "passed"
        counts[result] += 1
        print(f"{project}: {result}", *reasons, sep="\n  ", flush=True)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return not counts["failed"]
