"""The real projects, and how hip-tidy is run on them."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import Error

# What is analysed, from each project's root.
TARGETS = {
    "ggml": "src/ggml-cuda",
    "rocfft": "library/src",
    "rocsolver": "library",
    "rocsparse": "library",
}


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
         "--", "-isystem", "../headers/usr/include"],
        cwd=root, capture_output=True, check=False)
    if result.returncode not in (0, 1, 2) or not result.stdout:
        raise Error(f"hip-tidy gave no report on {root.name} (status {result.returncode}):\n"
                    + result.stderr.decode(errors="replace")[-2000:].rstrip())
    return result.stdout
