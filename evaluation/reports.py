"""hip-tidy's JSON output, as values."""

import json
from dataclasses import dataclass

from . import Error


@dataclass(frozen=True, order=True)
class Remark:
    """A message at a place: a warning, or one of its notes."""

    file: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


@dataclass(frozen=True, order=True)
class Finding:
    project: str
    warning: Remark
    check: str
    fingerprint: str
    function: str
    notes: tuple[Remark, ...]

    def __str__(self) -> str:
        return f"{self.project}/{self.warning} [{self.check}]"


@dataclass(frozen=True)
class Verdicts:
    """The analysed launches by their worst verdict, and what is undecided."""

    safe: int
    reported: int
    strict: int
    undecided: int
    # Of launches and of other calls. The message is the cause.
    causes: frozenset[Remark]

    @property
    def undecided_places(self) -> int:
        return len({(cause.file, cause.line, cause.column) for cause in self.causes})


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    notices: list[Remark]
    launches: int
    analysed: int
    # None from a build that gives no verdicts.
    verdicts: Verdicts | None = None


def parse_report(project: str, text: bytes, origin: str) -> Report:
    def remark(entry: dict[str, str]) -> Remark:
        return Remark(entry["file"], int(entry["line"]), int(entry["column"]), entry["message"])

    try:
        report = json.loads(text)
        if report["version"] != 1:
            raise Error(f"{origin} has version {report['version']}, and only 1 is known")
        launches = report["launches"]
        verdicts = Verdicts(
            launches["safe"], launches["reported"], launches["strict"], launches["undecided"],
            frozenset(remark(entry | {"message": entry["cause"]})
                      for entry in report["undecided"])) if "undecided" in report else None
        return Report(
            sorted(Finding(project, remark(entry), entry["check"], entry["fingerprint"],
                           entry["function"], tuple(map(remark, entry["notes"])))
                   for entry in report["findings"]),
            [remark(entry) for entry in report["notices"]],
            launches["total"], launches["analysed"], verdicts)
    except (ValueError, KeyError, TypeError) as error:
        raise Error(f"{origin} is not a JSON report of hip-tidy: {error}") from error
