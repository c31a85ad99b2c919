"""Tab-separated files of labels, and printed tables of shares."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import Error


def read_rows(path: Path, columns: int) -> Iterator[tuple[str, list[str]]]:
    """Yields each row's place and cells. The last cell may be missing."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t", columns - 1)]
        if len(cells) < columns - 1:
            raise Error(f"{path}:{number}: expected {columns} cells separated by tabs")
        yield f"{path}:{number}", (cells + [""])[:columns]


def print_shares(title: str, outcomes: Iterable[tuple[str, bool]]) -> None:
    """Prints, for each group and for all, how many of its outcomes are true."""
    counts = Counter(outcomes)
    rows = [(group, counts[group, True], counts[group, False])
            for group in sorted({group for group, _ in counts})]
    rows.append(("all", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    print(title)
    for group, good, bad in rows:
        share = f"{100 * good / (good + bad):5.1f}%" if good + bad else ""
        print(f"  {group:34} {good:3} of {good + bad:3}  {share}".rstrip())
