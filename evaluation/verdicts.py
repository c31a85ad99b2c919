"""The model-labelled verdicts: whether a finding is worth fixing, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from . import Error
from .reports import Finding
from .tables import read_rows

UNREAD = "?"
HEADER = """\
# Model-labelled verdicts, sorted and separated by tabs. A finding is worth fixing if a legal
# input or configuration reaches the failure and a maintainer would accept the patch.
# A fingerprint that repeats in its file is followed by @line:column.
# project, file, fingerprint, sample, check, worth fixing (yes, no, or ? until read), reason
"""


class Key(NamedTuple):
    project: str
    file: str
    fingerprint: str


class Verdict(NamedTuple):
    key: Key
    sample: str
    check: str
    worth: str
    reason: str

    def __str__(self) -> str:
        worth = {"yes": "worth fixing", "no": "not worth fixing", UNREAD: "not read"}[self.worth]
        return f"{worth} ({self.sample}): {self.reason}".removesuffix(": ")


def keys_of(finding: Finding) -> tuple[Key, Key]:
    """The key for this one place, and the key for every copy of its statement."""
    at = finding.warning
    return (Key(finding.project, at.file, f"{finding.fingerprint}@{at.line}:{at.column}"),
            Key(finding.project, at.file, finding.fingerprint))


def shortest_keys(findings: Sequence[Finding]) -> dict[Finding, Key]:
    copies = Counter(keys_of(finding)[1] for finding in findings)
    return {finding: placed if copies[plain] > 1 else plain
            for finding in findings for placed, plain in [keys_of(finding)]}


def lookup(verdicts: Sequence[Verdict], finding: Finding) -> Verdict | None:
    matches = [verdict for key in keys_of(finding) for verdict in verdicts if verdict.key == key]
    matches.sort(key=lambda verdict: verdict.worth == UNREAD)
    return matches[0] if matches else None


def of_sample(verdicts: Iterable[Verdict], sample: str) -> list[Verdict]:
    members = [verdict for verdict in verdicts if verdict.sample == sample]
    if not members:
        raise Error(f"no verdict belongs to a sample '{sample}'")
    return members


def read(path: Path) -> list[Verdict]:
    verdicts: dict[tuple[Key, str], Verdict] = {}
    for place, cells in read_rows(path, 7):
        verdict = Verdict(Key(*cells[:3]), *cells[3:])
        if verdict.worth not in ("yes", "no", UNREAD):
            raise Error(f"{place}: the verdict is '{verdict.worth}', not yes, no or {UNREAD}")
        if verdict.worth != UNREAD and not verdict.reason:
            raise Error(f"{place}: the verdict has no reason")
        if (verdict.key, verdict.sample) in verdicts:
            raise Error(f"{place}: the sample has this finding already")
        verdicts[verdict.key, verdict.sample] = verdict
    return list(verdicts.values())


def write(path: Path, verdicts: Iterable[Verdict]) -> None:
    rows = ("\t".join((*verdict.key, *verdict[1:])).rstrip() + "\n"
            for verdict in sorted(set(verdicts)))
    partial = path.with_suffix(".partial")
    partial.write_text(HEADER + "".join(rows), encoding="utf-8")
    partial.replace(path)
