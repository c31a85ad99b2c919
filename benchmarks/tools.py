"""How each of the compared tools is called, and how to tell that it worked."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Sequence

from .processes import JOBS, Cost, Failure, Run, run, run_all

# Real code has such gaps. They make the status 2, although nothing has failed.
GAP = re.compile("budget|never instantiated")


@dataclass(frozen=True)
class Report:
    """What one run of hip-tidy said."""

    run: Run
    findings: list[dict[str, Any]]
    errors: list[str]

    @staticmethod
    def read(result: Run) -> "Report":
        if result.status not in (0, 1, 2):
            raise result.failure("hip-tidy failed")
        try:
            report = json.loads(result.output)
        except ValueError:
            raise result.failure("hip-tidy wrote no report") from None
        errors = [each["message"] for each in report["notices"] if each["level"] == "error"]
        if result.status == 2 and not (errors and all(map(GAP.search, errors))):
            raise result.failure("hip-tidy could not analyse its input")
        return Report(result, report["findings"], errors)


@dataclass(frozen=True)
class Tools:
    binary: Path
    llvm: str

    def has_server(self) -> bool:
        return int(self.llvm) >= 22

    def hip_flags(self) -> list[str]:
        """What Clang needs to parse the host side with no ROCm."""
        data = self.binary.parents[1] / "share/hip-tidy"
        return ["-w", "-x", "hip", "--cuda-host-only", "-nogpulib", f"--rocm-path={data}",
                "--hip-version=7.2", "-isystem", str(data / "include")]

    def clang(self, file: str, flags: Sequence[str]) -> list[str]:
        return [f"clang++-{self.llvm}", "-fsyntax-only", *flags, file]

    def clang_tidy(self, files: Sequence[str], flags: Sequence[str],
                   directory: Path) -> tuple[Cost, float]:
        """Returns the whole cost, and the CPU time that the checks took of it."""
        plugin = self.binary.parents[1] / "lib/libHipTidy.so"
        with tempfile.TemporaryDirectory() as profiles:
            cost = run_all(
                ([f"clang-tidy-{self.llvm}", "--quiet", f"-load={plugin}",
                  "--config={Checks: '-*,hip-*', HeaderFilterRegex: '.*'}",
                  "--enable-check-profile", f"--store-check-profile={profiles}/{index}",
                  file, "--", *flags] for index, file in enumerate(files)), directory)
            times = [seconds for path in Path(profiles).glob("*/*.json")
                     for key, seconds in json.loads(path.read_text())["profile"].items()
                     if re.search(r"\.hip-.*\.(user|sys)$", key)]
        if not times:
            raise Failure(f"clang-tidy ran no check from {plugin}")
        return cost, sum(times)

    def hip_tidy(self, arguments: Sequence[str], directory: Path,
                 wrapper: Sequence[str] = ()) -> Report:
        command = [*wrapper, str(self.binary), f"-j{JOBS}", "--format=json", *arguments]
        return Report.read(run(command, directory))
