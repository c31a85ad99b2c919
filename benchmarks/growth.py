"""Measures how hip-tidy's time grows with the size of its input."""

import tempfile
from pathlib import Path

from .inputs import ACCEPTED, CHECK, Case
from .processes import Cost, Failure, median
from .tools import Report, Tools

FACTOR = 10
MAX_RATIO = 15
# A smaller part of the fixed cost than this is lost in the noise.
NOISE = 0.1
LIMITS = ["timeout", "--foreground", "--verbose", "120", "prlimit", f"--as={2 << 30}"]

HEADING = (f"{'':18}{'n':>6}{'at 1, s':>9}{'at n':>9}{f'at {FACTOR}n':>9}{'MiB':>6}"
           f"{'by wall':>9}{'by CPU':>9}{'net wall':>10}{'net CPU':>9}  limit {MAX_RATIO}x")


def require_fault(report: Report) -> None:
    if report.errors:
        raise report.run.failure("hip-tidy did not analyse everything")
    found = [each for each in report.findings if each["check"] == CHECK]
    if len(found) != 1:
        raise report.run.failure(f"hip-tidy reported {CHECK} {len(found)} times, not once")


def measure_size(tools: Tools, case: Case, size: int, scratch: Path, repeats: int) -> Cost:
    with tempfile.TemporaryDirectory(dir=scratch) as directory:
        project = Path(directory, "project")
        arguments = case.write(size, project)

        def analyse(cache: int, *more: str) -> Report:
            return tools.hip_tidy([f"--cache-dir={directory}/{cache}", *more], project, LIMITS)

        if ACCEPTED in arguments:
            analyse(0, "--write-baseline=baseline.json", ACCEPTED)
            arguments.append("--baseline=baseline.json")
        if case.warm:
            require_fault(analyse(0, *arguments))
        costs = []
        for index in range(repeats):
            report = analyse(0 if case.warm else index, *arguments)
            require_fault(report)
            costs.append(report.run.cost)
        return median(costs)


def net_ratio(fixed: float, small: float, large: float) -> float:
    """The ratio with the fixed cost taken off. Noise counts for no less than NOISE."""
    return max(large - fixed, NOISE * fixed) / max(small - fixed, NOISE * fixed)


def measure_growth(tools: Tools, name: str, case: Case, scratch: Path, repeats: int) -> None:
    costs = []
    for size in 1, case.size, FACTOR * case.size:
        try:
            costs.append(measure_size(tools, case, size, scratch, repeats))
        except Failure as failure:
            print(f"{name:18}{case.size:6}  FAILED at size {size}")
            raise Failure(f"{failure}  input: python3 -m benchmarks.inputs {name} {size} DIRECTORY")
    fixed, small, large = costs
    whole = large.wall / small.wall, large.cpu / small.cpu
    net = net_ratio(fixed.wall, small.wall, large.wall), net_ratio(fixed.cpu, small.cpu, large.cpu)
    verdict = ("MISSED" if max(whole) > MAX_RATIO
               else "met only thanks to fixed costs" if max(net) > MAX_RATIO else "met")
    if small.wall - fixed.wall < NOISE * fixed.wall:
        verdict += "; the net time at n is within the noise"
    print(f"{name:18}{case.size:6}{fixed.wall:9.3f}{small.wall:9.3f}{large.wall:9.3f}"
          f"{large.peak_mib:6.0f}{whole[0]:8.1f}x{whole[1]:8.1f}x{net[0]:9.1f}x{net[1]:8.1f}x"
          f"  {verdict}")
