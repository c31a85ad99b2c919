"""Shows a finding in its source, for whoever gives the verdict."""

from pathlib import Path

from .reports import Finding, Remark


def _print_source(root: Path, remark: Remark, before: int, after: int) -> None:
    try:
        lines = (root / remark.file).read_text(errors="replace").split("\n")
    except OSError as error:
        print(f"        ({error.strerror})")
        return
    for number in range(max(remark.line - before, 1), min(remark.line + after, len(lines)) + 1):
        print(f"{'>' if number == remark.line else ' '}{number:6} | {lines[number - 1]}")


def print_finding(root: Path, finding: Finding, context: int) -> None:
    print(f"{finding} in '{finding.function}'")
    _print_source(root, finding.warning, context, context // 2)
    for note in finding.notes:
        print(f"note: {note}")
        if (note.file, note.line) != (finding.warning.file, finding.warning.line):
            _print_source(root, note, 0, 0)
