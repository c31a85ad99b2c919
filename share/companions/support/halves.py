"""Runs each half of a companion in a process of its own, and prints what became of it."""

import os
import signal
import subprocess
import sys
from typing import Optional

WORKS = "works"


def run_half(program: str, half: str, environment: Optional[dict[str, str]] = None) -> str:
    limit = float(os.environ.get("HIP_TIDY_COMPANION_TIMEOUT", 60))
    try:
        done = subprocess.run([program, half], env=environment, timeout=limit, errors="replace",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except subprocess.TimeoutExpired:
        return f"hung: stopped after {limit:g} s"
    if done.returncode == 0:
        return WORKS
    if done.returncode < 0:
        return f"crashed: {signal.strsignal(-done.returncode)}"
    return done.stdout.strip().rpartition("\n")[2] or f"exited with status {done.returncode}"


if __name__ == "__main__":
    for name in "faulty", "fixed":
        print(f"{name}: {run_half(sys.argv[1], name)}")
