"""Runs commands and measures what they cost."""

import os
import shlex
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Sequence

JOBS = 2


class Failure(Exception):
    """A tool failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    peak_mib: float  # Of the largest single process.


@dataclass(frozen=True)
class Run:
    command: Sequence[str]
    status: int
    output: str
    errors: str
    cost: Cost

    def failure(self, what: str) -> Failure:
        command = shlex.join(self.command)
        if len(command) > 2000:
            command = f"{command[:1000]} ... {command[-1000:]}"
        return Failure(f"{what} (status {self.status})\n  {command}\n{self.errors[-2000:]}")


def run(command: Sequence[str], directory: Path) -> Run:
    """The cost includes every process that the command waits for."""
    with tempfile.TemporaryFile("w+", errors="replace") as output, \
            tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=directory, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                    usage.ru_maxrss / 1024)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Run(command, child.returncode, output.read(), errors.read(), cost)


def run_all(commands: Iterable[Sequence[str]], directory: Path) -> Cost:
    """Runs JOBS commands at a time. All must succeed."""
    start = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as pool:
        runs = list(pool.map(lambda command: run(command, directory), commands))
    wall = time.perf_counter() - start
    for each in runs:
        if each.status:
            raise each.failure(f"{each.command[0]} failed:\n{each.output[-2000:]}")
    return Cost(wall, sum(each.cost.cpu for each in runs),
                max(each.cost.peak_mib for each in runs))


def median(costs: Iterable[Cost]) -> Cost:
    ordered = sorted(costs)
    return ordered[len(ordered) // 2]
