"""Compares hip-tidy with clang-tidy and with a plain parse, on the same files."""

import difflib
import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

from .edit import add_fault, with_fault
from .editor import Editor
from .processes import JOBS, Cost, Failure, median, run, run_all
from .suites import Suite, spread
from .tools import Report, Tools

EDITED_FILES = 4
MAX_CHECK_SHARE = 0.1
MAX_PEAK_MIB = 1024
MAX_DIFF_COST = 2

# How many times faster than clang-tidy hip-tidy must be, and aims to be.
Target = tuple[int, int]
COLD: Target = (5, 10)
UNCHANGED: Target = (50, 200)
EDITED: Target = (5, 15)
IN_EDITOR = 5


def show(name: str, cost: Cost, against: Cost | None = None, target: Target | None = None) -> None:
    line = f"{name:44}{cost.wall:9.3f}{cost.cpu:9.3f}{cost.peak_mib:6.0f}"
    if against:
        ratio = against.wall / cost.wall
        line += f"{ratio:9.1f}x{against.cpu / cost.cpu:8.1f}x"
        if target:
            must, aim = target
            verdict = "aim met" if ratio >= aim else "must met" if ratio >= must else "MISSED"
            line += f"{must:5}x{aim:4}x  {verdict}"
    print(line)


def require_same(first: Report, second: Report, what: str) -> None:
    one, other = (f"status {each.run.status}\n{each.run.output}".splitlines()
                  for each in (first, second))
    if one != other:
        lines = list(difflib.unified_diff(one, other, lineterm=""))
        raise Failure("\n".join([f"hip-tidy's report differs {what}", *lines[2:60]]))


@dataclass
class Comparison:
    tools: Tools
    project: Path
    files: list[str]
    flags: list[str]
    repeats: int
    peak_mib: float = field(default=0, init=False)

    def hip_tidy(self, option: str, files: list[str] | None = None) -> Report:
        arguments = [option, *(files or self.files), "--", *self.flags]
        report = self.tools.hip_tidy(arguments, self.project)
        self.peak_mib = max(self.peak_mib, report.run.cost.peak_mib)
        return report

    def cache(self, index: int) -> str:
        return f"--cache-dir={self.project.parent}/cache-{index}"

    def after_edit(self, file: str, function: str, arguments: list[str]) -> Report:
        """Each edit is timed once: a second run would find it in the cache."""
        add_fault(self.project / file, function)
        edited = self.hip_tidy(self.cache(0), files=arguments)
        if not any(each["function"] == function for each in edited.findings):
            raise edited.run.failure(f"hip-tidy missed the fault added to {file}")
        return edited

    def in_editor(self, file: str) -> float:
        """The median time from an unsaved edit to its first diagnostics."""
        command = [str(self.tools.binary), "--lsp", f"-j{JOBS}", self.cache(0), "--", *self.flags]
        with closing(Editor(command, self.project, file)) as editor:
            editor.diagnostics()
            names = [f"benchmark_unsaved_{index}" for index in range(self.repeats)]
            return statistics.median(editor.seconds_to_show(
                with_fault(self.project / file, name).decode(errors="replace"), name)
                for name in names)

    def measure_edits(self, tidy: Cost) -> None:
        for index, file in enumerate(spread(self.files, min(EDITED_FILES, len(self.files)))):
            single = self.after_edit(file, f"benchmark_first_{index}", [file])
            edited = self.after_edit(file, f"benchmark_second_{index}", self.files)
            change = self.after_edit(file, f"benchmark_third_{index}", ["--diff=HEAD", *self.files])
            alone, _ = self.tools.clang_tidy([file], self.flags, self.project)
            print(f"{file} edited")
            show("  clang-tidy on that file", alone)
            show("  both on that file", single.run.cost, alone, EDITED)
            show("  both on all", edited.run.cost, tidy, EDITED)
            show("  hip-tidy on all, clang-tidy on that file", edited.run.cost, alone)
            cost = change.run.cost.wall / edited.run.cost.wall
            print(f"  --diff=HEAD takes {cost:.1f} times as long as a plain run on all; at most "
                  f"{MAX_DIFF_COST}: {'met' if cost <= MAX_DIFF_COST else 'MISSED'}")
            if self.tools.has_server():
                seconds = self.in_editor(file)
                ratio = alone.wall / seconds
                print(f"{'  in the editor, clang-tidy on that file':44}{seconds:9.3f}{ratio:24.1f}x"
                      f"{IN_EDITOR:14}x       {'must met' if ratio >= IN_EDITOR else 'MISSED'}")
        require_same(self.hip_tidy(self.cache(0)), self.hip_tidy("--no-cache"),
                     "after the edits, without the cache")

    def measure(self) -> None:
        print(f"{'':44}{'wall s':>9}{'CPU s':>9}{'MiB':>6}{'by wall':>10}{'by CPU':>9}"
              f"{'Must':>6}{'Aim':>5}")
        clang = run_all((self.tools.clang(file, self.flags) for file in self.files), self.project)
        tidy, checks = self.tools.clang_tidy(self.files, self.flags, self.project)
        show("clang-tidy -load", tidy)
        show("clang -fsyntax-only", clang, tidy)

        uncached = self.hip_tidy("--no-cache")
        show("hip-tidy --no-cache", uncached.run.cost, tidy)
        for name, target in ("an empty cache", COLD), ("nothing changed", UNCHANGED):
            reports = [self.hip_tidy(self.cache(index)) for index in range(self.repeats)]
            for report in reports:
                require_same(uncached, report, f"with {name}")
            show(f"hip-tidy, {name}", median(each.run.cost for each in reports), tidy, target)
        self.measure_edits(tidy)

        share = checks / (tidy.cpu - checks)
        print(f"In clang-tidy the checks add {share:.1%} to the parse; at most "
              f"{MAX_CHECK_SHARE:.0%}: {'met' if share <= MAX_CHECK_SHARE else 'MISSED'}")
        print(f"The largest hip-tidy process took {self.peak_mib:.0f} MiB; under "
              f"{MAX_PEAK_MIB}: {'met' if self.peak_mib < MAX_PEAK_MIB else 'MISSED'}")
        print(f"Cold, warm and uncached runs agree. Findings: {len(uncached.findings)}; "
              f"gaps in the analysis: {len(uncached.errors)}")


def commit(project: Path) -> None:
    """Gives --diff a base."""
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@localhost"]
    for command in ["init", "-q"], ["add", "-A"], ["commit", "-qm", "Base"]:
        if (result := run([*git, *command], project)).status:
            raise result.failure("git failed")


def measure_speed(tools: Tools, suite: Suite, real: Path, scratch: Path, repeats: int) -> None:
    project = scratch / suite.name
    suite.copy(real, project)
    commit(project)
    flags = [*suite.flags, "-isystem", str(real / "headers/usr/include"), *tools.hip_flags()]
    sources = [str(path.relative_to(project)) for path in project.glob(suite.sources)]
    broken = []

    def parses(file: str) -> bool:
        if run(tools.clang(file, flags), project).status:
            broken.append(file)
        return file not in broken

    # This also brings every header into memory before anything is timed.
    if suite.count:
        files = spread(sources, suite.count, parses)
    else:
        with ThreadPoolExecutor(JOBS) as pool:
            files = sorted(compress(sources, pool.map(parses, sources)))
    print(f"\n{suite.name}, {len(files)} of {len(sources)} files, {JOBS} jobs:",
          *(Path(file).name for file in files))
    if broken:
        print("Passed over, since Clang finds errors:", *sorted(broken))
    Comparison(tools, project, files, flags, repeats).measure()
