"""The real projects, and how hip-tidy is run on them."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import Error

# What is analysed, from each project's root, as globs. The rules were tuned on the first four.
TARGETS = {
    "ggml": ("src/ggml-cuda",),
    "rocfft": ("library/src",),
    "rocsolver": ("library",),
    "rocsparse": ("library",),
    # MAGMA generates its other precisions from the files that start with z.
    "magma-rocm": ("src/z*_m*.cpp", "magmablas_hip/zl*.cpp", "magmablas_hip/z*_mgpu*.cpp",
                   "interface_hip/interface.cpp", "interface_hip/alloc.cpp",
                   "interface_hip/blas_z_v2.cpp", "interface_hip/copy_v2.cpp"),
    "pytorch-cluster": ("csrc",),
    "pytorch-scatter": ("csrc",),
    "pytorch-sparse": ("csrc",),
    "rccl": ("src",),
    "rocalution": ("src/base/hip",),
    "rocblas": ("library/src/*.cpp", "library/src/blas1", "library/src/blas2/*_kernels.cpp"),
}
USUAL = list(TARGETS)[:4]
# The projects that manage several devices.
WITH_DEVICES = [*USUAL, "magma-rocm", "rccl", "rocalution", "rocblas"]

# The sources that capture a stream. Most are samples, which TARGETS leaves out.
CAPTURING = {
    "ggml": ("src/ggml-cuda/ggml-cuda.cu",),
    "rccl": ("tools/GraphBench/GraphBench.cpp",),
    "rocblas": ("clients/samples/example_gemv_graph_capture.cpp",),
    "rocfft": ("clients/tests/hipGraph_test.cpp",),
    "rocsolver": ("clients/samples/example_graph.c",),
}

FLAGS = {"magma-rocm": ("-DMAGMA_HAVE_HIP", "-DADD_", "-DNDEBUG", "-Iinclude", "-Icontrol")}


def inputs_of(project: str) -> list[str]:
    root = real_code() / project
    return [str(path.relative_to(root)) for glob in TARGETS[project]
            for path in sorted(root.glob(glob)) or [root / glob]]


def source_globs(project: str) -> tuple[str, ...]:
    return tuple(glob if "." in glob else f"{glob}/**/*" for glob in TARGETS[project])


def wrappers_of(project: str, code: str) -> list[str]:
    """The files through which the code selects devices, makes streams and launches kernels."""
    files = []
    if project == "ggml" and "ggml_cuda_set_device" in code:
        files = ["src/ggml-cuda/ggml-cuda.cu"]
    if project == "magma-rocm":
        files = [f"interface_hip/{name}.cpp"
                 for name in ("interface", "alloc", "blas_z_v2", "copy_v2")]
        files += [file for name in re.findall(r"\bmagma(?:blas)?_(z\w+)", code)
                  for file in (f"src/{name}.cpp", f"magmablas_hip/{name}.cpp",
                               f"magmablas_hip/{name}.hip.cpp")]
    return [file for file in files if (real_code() / project / file).exists()]


def real_code() -> Path:
    return Path(os.environ["HIP_TIDY_REAL_CODE_DIR"])


def fetched_version(project: str) -> str | None:
    """The upstream version, or None for a tree that the scripts did not fetch."""
    listing = real_code() / "versions"
    for line in listing.read_text().splitlines() if listing.exists() else []:
        if match := re.match(rf"{project} ([0-9.]*[0-9])", line):
            return match[1]
    return None


def analyse(root: Path, inputs: Sequence[str], options: Sequence[str],
            program: str | None = None) -> bytes:
    """Returns the JSON report. Status 2 is no failure: real projects have gaps."""
    result = subprocess.run(
        [program or os.environ["HIP_TIDY"], "--format=json", *options, *inputs,
         "--", "-isystem", "../headers/usr/include", *FLAGS.get(root.name, ())],
        cwd=root, capture_output=True, check=False)
    if result.returncode not in (0, 1, 2) or not result.stdout:
        raise Error(f"hip-tidy gave no report on {root.name} (status {result.returncode}):\n"
                    + result.stderr.decode(errors="replace")[-2000:].rstrip())
    return result.stdout
