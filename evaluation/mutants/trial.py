"""Runs hip-tidy on a scratch copy of a project, before and after mutation."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..projects import USUAL, analyse, inputs_of, real_code, wrappers_of
from ..reports import Finding, Report, parse_report
from .mutant import Mutant, mutated
from .operators import DEVICE_OPERATORS, OPERATORS
from .selection import UNITS, sources
from .source import Source


class Outcome(NamedTuple):
    mutant: Mutant
    findings: list[Finding]
    new_notices: list[str]  # Tell a mutant that does not compile from a plain miss.


def _interfere(one: Mutant, other: Mutant) -> bool:
    """The current device crosses functions, so one lost selection can hide another."""
    return one.shares_scope(other) or (
        one.source is other.source and {one.operator, other.operator} <= set(DEVICE_OPERATORS))


def _rounds(mutants: Sequence[Mutant], alone: bool) -> list[list[Mutant]]:
    rounds: list[list[Mutant]] = []
    for mutant in mutants:
        for others in rounds:
            if not alone and not any(_interfere(mutant, other) for other in others):
                others.append(mutant)
                break
        else:
            rounds.append([mutant])
    return rounds


def _unit_for(source: Source, everything: Sequence[Source]) -> str:
    """A header is analysed through an includer, which instantiates its templates."""
    path = Path(source.file)
    if path.suffix in UNITS:
        return source.file
    include = re.compile(rf'#\s*include\s*["<]([^">]*/)?{re.escape(path.name)}[">]')
    units = [other.file for other in everything
             if other.file.endswith(UNITS) and include.search(other.text)]
    return min(units, key=lambda unit: (Path(unit).stem != path.stem, unit), default=source.file)


def _identity(finding: Finding) -> tuple[str, int, str, str]:
    """Not the fingerprint or the column, which an edit changes; up to the ';', what is wrong."""
    at = finding.warning
    return at.file, at.line, finding.check, at.message.partition(";")[0]


def _judge(mutant: Mutant, before: Report, after: Report) -> Outcome:
    source = mutant.source
    lines = range(source.line(mutant.scope.start), source.line(mutant.scope.end) + 1)
    # Any check of the same family counts: they divide one fault between them.
    family = "-".join(OPERATORS[mutant.operator].check.split("-")[:2])
    known = set(map(_identity, before.findings))

    def points_here(finding: Finding) -> bool:
        return (finding.warning.file == source.file and finding.warning.line in lines) or any(
            (note.file, note.line) == (source.file, mutant.line) for note in finding.notes)

    old_notices = {(notice.file, notice.line) for notice in before.notices}
    return Outcome(
        mutant,
        [finding for finding in after.findings if _identity(finding) not in known
         and finding.check.startswith(family) and points_here(finding)],
        [str(notice) for notice in after.notices if notice.file == source.file
         and notice.line in lines and (notice.file, notice.line) not in old_notices])


def try_mutants(project: str, mutants: Sequence[Mutant], options: Sequence[str],
                whole: bool, alone: bool, unmutated: Report | None) -> Iterator[Outcome]:
    everything = list(sources(project))
    with tempfile.TemporaryDirectory(prefix="hip-tidy-mutants-") as scratch:
        root = Path(scratch, project)
        shutil.copytree(real_code() / project, root, ignore_dangling_symlinks=True)
        Path(scratch, "headers").symlink_to(real_code() / "headers")

        def report(inputs: Sequence[str]) -> Report:
            return parse_report(project, analyse(root, inputs, options), "the output")

        def inputs_for(group: Sequence[Mutant]) -> list[str]:
            if whole and project in USUAL:
                return inputs_of(project)
            # Rounds of device mutants have the same files, and so share a baseline.
            devices = [mutant for mutant in mutants if mutant.operator in DEVICE_OPERATORS]
            if not any(mutant in devices for mutant in group):
                devices = []
            return sorted({_unit_for(mutant.source, everything) for mutant in [*group, *devices]}
                          | {file for mutant in devices
                             for file in wrappers_of(project, mutant.source.code)})

        # Files are analysed together, so a baseline holds only for the same files.
        baselines: dict[tuple[str, ...], Report] = {}
        rounds = _rounds(mutants, alone)
        for number, group in enumerate(rounds, 1):
            print(f"{project}: round {number} of {len(rounds)}", file=sys.stderr)
            inputs = tuple(inputs_for(group))
            if inputs not in baselines:
                baselines[inputs] = unmutated or report(inputs)
            edited = {mutant.source for mutant in group}
            for source in edited:
                (root / source.file).write_text(
                    mutated(source, (mutant for mutant in group if mutant.source is source)),
                    "latin-1")
            after = report(inputs)
            for source in edited:
                (root / source.file).write_text(source.text, "latin-1")
            for mutant in group:
                yield _judge(mutant, baselines[inputs], after)
