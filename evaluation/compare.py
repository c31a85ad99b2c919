"""What differs between two runs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from .reports import Finding, Report
from .runs import Run
from .verdicts import Verdict, keys_of, lookup


def _without(these: Sequence[Finding], those: Sequence[Finding],
             key: Callable[[Finding], Hashable]) -> Iterator[Finding]:
    """Each of `those` cancels one of `these` with the same key."""
    left = Counter(map(key, those))
    for finding in these:
        left[key(finding)] -= 1
        if left[key(finding)] < 0:
            yield finding


def _added(new: Sequence[Finding], old: Sequence[Finding]) -> list[Finding]:
    """Pairs by place first, so that the right copy of a repeated statement is named."""
    def place(finding: Finding) -> Hashable:
        return keys_of(finding)[0]

    return list(_without(list(_without(new, old, place)), list(_without(old, new, place)),
                         lambda finding: keys_of(finding)[1]))


def _undecided(report: Report) -> str:
    return str(report.verdicts.undecided_places) if report.verdicts else "not counted"


def _print_cause_changes(before: Report, after: Report) -> None:
    """Lists the ten causes whose number of undecided places changed the most."""
    if not before.verdicts or not after.verdicts:
        return
    change = Counter(cause.message for cause in after.verdicts.causes)
    change.subtract(cause.message for cause in before.verdicts.causes)
    for cause, count in sorted(change.items(), key=lambda item: (-abs(item[1]), item[0]))[:10]:
        if count:
            print(f"  {count:+} undecided: {cause}")


def print_changes(old: Run, new: Run, verdicts: Sequence[Verdict]) -> None:
    for project in sorted(old.keys() | new.keys()):
        if project not in old or project not in new:
            print(f"{project}: not compared, since only one run has it")
            continue
        before, after = old[project], new[project]
        removed = _added(before.findings, after.findings)
        added = _added(after.findings, before.findings)
        for sign, findings in ("-", removed), ("+", added):
            for finding in findings:
                print(sign, finding)
                if verdict := lookup(verdicts, finding):
                    print("   ", verdict)
        print(f"{project}: {len(added)} added, {len(removed)} removed; "
              f"launches analysed: {before.analysed}, then {after.analysed}; "
              f"undecided: {_undecided(before)}, then {_undecided(after)}")
        _print_cause_changes(before, after)


def print_differences(old: Run, new: Run) -> bool:
    """Compares every member of every finding, and says whether the runs agree."""
    differences = 0
    for sign, these, those in ("-", old, new), ("+", new, old):
        for project, report in these.items():
            if project not in those:
                print(sign, f"{project}: the whole project")
                differences += 1
                continue
            for finding in _without(report.findings, those[project].findings, lambda same: same):
                print(sign, finding, f"in '{finding.function}', {finding.fingerprint}")
                for note in finding.notes:
                    print("   ", note)
                differences += 1
    print(f"differences: {differences}" if differences else "the findings are identical")
    return not differences
