"""Bugs found by reading, which every run must still report."""

from typing import NamedTuple

from .runs import Run

UNCHECKED = "hip-grid-unchecked-dimension"
OVERFLOW = "hip-grid-size-overflow"


class Bug(NamedTuple):
    project: str
    file: str
    function: str
    check: str


# The releases in which the bugs were read.
VERSIONS = {"ggml": "0.27.0", "rocsolver": "6.4.3", "rocsparse": "6.4.3"}

BUGS = [
    Bug("ggml", "src/ggml-cuda/binbcast.cu", "repeat_back_cuda", UNCHECKED),
    Bug("ggml", "src/ggml-cuda/quantize.cu", "quantize_row_q8_1_cuda", UNCHECKED),
    Bug("ggml", "src/ggml-cuda/quantize.cu", "quantize_mmq_q8_1_cuda", UNCHECKED),
    Bug("ggml", "src/ggml-cuda/scale.cu", "scale_f32_cuda", OVERFLOW),
    Bug("rocsolver", "library/src/lapack/roclapack_sytf2.hpp",
        "rocsolver::rocsolver_sytf2_template", UNCHECKED),
    Bug("rocsolver", "library/src/specialized/roclapack_getf2_specialized_kernels.hpp",
        "rocsolver::getf2_run_small", UNCHECKED),
    Bug("rocsparse", "library/src/conversion/rocsparse_csr2ell_strided_batched.cpp",
        "rocsparse::csr2ell_strided_batched_core", UNCHECKED),
    Bug("rocsparse", "library/src/level2/rocsparse_csrmv_template_stream.cpp",
        "rocsparse::csrmv_stream_template_dispatch", OVERFLOW),
]


def print_known_bugs(run: Run) -> bool:
    reported = {Bug(project, finding.warning.file, finding.function, finding.check)
                for project, report in run.items() for finding in report.findings}
    for bug in BUGS:
        state = "reported" if bug in reported else "MISSING" if bug.project in run else "NOT RUN"
        print(f"{state:8} {bug.project}/{bug.file}: {bug.function} [{bug.check}]")
    return reported.issuperset(BUGS)
