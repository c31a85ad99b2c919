"""Saved runs. A run is a folder with a PROJECT.json for each project analysed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from . import Error
from .projects import TARGETS, analyse, inputs_of, real_code
from .reports import Finding, Report, parse_report

Run = dict[str, Report]


def locate(name: str) -> Path:
    """A name with a slash is any folder of reports; others are saved runs."""
    return Path(name) if "/" in name else Path(os.environ["HIP_TIDY_RUNS_DIR"], name)


def load(name: str) -> Run:
    folder = locate(name)
    run = {project: parse_report(project, path.read_bytes(), str(path))
           for project in TARGETS if (path := folder / f"{project}.json").exists()}
    if not run:
        raise Error(f"no run '{name}': {folder} holds no PROJECT.json")
    return run


def findings_of(run: Run) -> list[Finding]:
    return [finding for report in run.values() for finding in report.findings]


def record(projects: Sequence[str], options: Sequence[str], program: str | None = None) -> None:
    """Makes a new 'latest' run. The old one becomes 'previous' only on success."""
    latest, previous = locate("latest"), locate("previous")
    latest.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=latest.parent) as scratch:
        folder = Path(scratch, "run")
        folder.mkdir()
        for project in projects:
            print(f"Analysing {project}", file=sys.stderr)
            text = analyse(real_code() / project, inputs_of(project), options, program)
            parse_report(project, text, f"the output for {project}")
            (folder / f"{project}.json").write_bytes(text)
        if (versions := real_code() / "versions").exists():
            shutil.copy(versions, folder)
        if latest.exists():
            shutil.rmtree(previous, ignore_errors=True)
            latest.rename(previous)
        folder.rename(latest)


def save(source: str, name: str) -> None:
    """Keeps a copy of a run under a name, in place of any run with that name."""
    if "/" in name or name in ("", ".", ".."):
        raise Error(f"'{name}' cannot be the name of a run")
    files = [f"{project}.json" for project in load(source)] + ["versions"]
    contents = {file: path.read_bytes() for file in files
                if (path := locate(source) / file).exists()}
    shutil.rmtree(locate(name), ignore_errors=True)
    locate(name).mkdir(parents=True)
    for file, content in contents.items():
        (locate(name) / file).write_bytes(content)
