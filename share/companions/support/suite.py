"""The lit format that runs each companion once on each back end.

The first line of each result's output is its outcome: confirmed, control, refuted or not run.
"""

import copy
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any, Iterator, Optional

import lit.formats  # type: ignore
import lit.Test  # type: ignore
import lit.TestRunner  # type: ignore

import backends
import expectations
from halves import WORKS
from targets import NEEDS, Target


def shell(*words: object) -> str:
    """Quotes a command, both for the shell and for lit's substitutions."""
    return shlex.join(map(str, words)).replace("\\", "\\\\").replace("%", "%%")


class Run(lit.Test.Test):  # type: ignore
    """A companion on one back end or, with none, under hip-tidy."""

    def __init__(self, suite: Any, path: tuple[str, ...], config: Any,
                 backend: Optional[backends.Backend]):
        self.source = Path(suite.getSourcePath(path))
        self.backend = backend
        super().__init__(suite, (backend.name if backend else "lint", *path), config)

    def getSourcePath(self) -> str:
        return str(self.source)


class Companions(lit.formats.ShTest):  # type: ignore
    def __init__(self, back_ends: list[backends.Backend], filecheck: str, lint: list[str]):
        super().__init__(execute_external=True)
        self.back_ends = back_ends
        self.filecheck = filecheck
        self.lint = lint

    def getTestsForPath(self, suite: Any, path: tuple[str, ...], lit_config: Any,
                        config: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(suite, path, lit_config, config):
            if not path[-1].endswith(".hip"):
                yield test
                continue
            if self.lint:
                yield Run(suite, path, config, None)
            for backend in self.back_ends:
                yield Run(suite, path, config, backend)

    def execute(self, test: Any, lit_config: Any) -> Any:
        if not isinstance(test, Run):
            return super().execute(test, lit_config)
        if not test.backend:
            return self.analyse(test, lit_config)
        try:
            target = test.backend.prepare(Path(test.suite.exec_root))
        except backends.Unavailable as reason:
            return lit.Test.Result(lit.Test.UNSUPPORTED, f"not run: {reason}")
        except backends.Broken as reason:
            return lit.Test.Result(lit.Test.FAIL, f"not run: {reason}")
        if lacking := expectations.missing(test.source, target):
            return lit.Test.Result(lit.Test.UNSUPPORTED, "not run: needs " + " and ".join(lacking))
        return self.run(test, lit_config, test.backend, target)

    def script(self, test: Run, lit_config: Any, features: set[str], environment: dict[str, str],
               lint: str = "true", run: str = "true") -> Any:
        """Executes the RUN lines."""
        test.config = copy.copy(test.config)
        test.config.available_features = features
        test.config.environment = {**test.config.environment, **environment}
        return lit.TestRunner.executeShTest(test, lit_config, True,
                                            [("%{lint}", lint), ("%{run}", run)])

    def analyse(self, test: Run, lit_config: Any) -> Any:
        result = self.script(test, lit_config, set(NEEDS), {}, lint=shell(*self.lint, test.source))
        if result.code.isFailure:
            result.output = f"refuted: hip-tidy and the companion disagree\n{result.output}"
        return result

    def run(self, test: Run, lit_config: Any, backend: backends.Backend, target: Target) -> Any:
        program = Path(test.getExecPath()).with_suffix("")
        said, expected = Path(f"{program}.said"), Path(f"{program}.expected")
        failure = expectations.failure(test.source, target)
        program.parent.mkdir(parents=True, exist_ok=True)
        said.unlink(missing_ok=True)
        expected.write_text(f"CHECK: faulty: {failure or WORKS}\nCHECK-NEXT: fixed: {WORKS}\n")

        build = backend.build(Path(test.suite.exec_root), test.source, program)
        halves = [shell(sys.executable, backends.SUPPORT / "halves.py", program),
                  shell("tee", said), shell(self.filecheck, "--match-full-lines", expected)]
        commands = [*(shell(*command) for command in build), " | ".join(halves)]
        result = self.script(test, lit_config, target.features(), backend.environment,
                             run=" && ".join(commands))

        lines = said.read_text().splitlines() if said.exists() else []
        result.output = f"{outcome(lines, failure, result.code.isFailure)}\n{result.output}"
        return result


def outcome(lines: list[str], failure: Optional[str], failed: bool) -> str:
    """Judges what halves.py printed."""
    if len(lines) != 2:
        return "not run: it did not build"
    faulty, fixed = (line.partition(": ")[2] for line in lines)
    for half in faulty, fixed:
        if half.startswith("cannot run: "):
            return half.replace("cannot run", "not run", 1)
    if fixed != WORKS:
        return f"refuted: the fix failed: {fixed}"
    if not failed:
        return f"confirmed: {faulty}" if failure else "control: both halves work, as the rule says"
    if faulty == WORKS:
        return "refuted: the fault did not show"
    return f"refuted: expected {repr(failure) if failure else 'no fault'}, but: {faulty}"


def find_filecheck() -> Optional[str]:
    places = [os.path.dirname(os.path.realpath(sys.argv[0])), os.environ.get("PATH", ""),
              os.path.join(os.environ.get("ROCM_PATH", "/opt/rocm"), "llvm/bin"),
              *map(str, sorted(Path("/usr/lib").glob("llvm-*/bin"), reverse=True))]
    return shutil.which("FileCheck", path=os.pathsep.join(places))


def configure(config: Any, lit_config: Any, scratch: Optional[str] = None,
              lint: Optional[list[str]] = None) -> None:
    """Sets up a directory of companions. HIP_TIDY_SIMULATOR adds the simulated back ends."""
    filecheck = find_filecheck() or lit_config.fatal("FileCheck is not in PATH")
    config.name = "companions"
    config.suffixes = [".hip"]
    config.excludes = ["support", "Output"]
    config.test_exec_root = scratch or os.path.join(config.test_source_root, "Output")
    # The compilers and the runtimes read many variables, such as the visible devices.
    config.environment = {**os.environ, **config.environment}

    back_ends = [backends.nvidia(), backends.amd()]
    if simulator := getattr(config, "simulator", os.environ.get("HIP_TIDY_SIMULATOR")):
        back_ends[:0] = backends.simulated(Path(simulator))
    config.test_format = Companions(back_ends, filecheck, lint or [])
