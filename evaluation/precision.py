"""The share of a sample that is worth fixing."""

from collections.abc import Sequence

from .runs import Run, findings_of
from .tables import print_shares
from .verdicts import UNREAD, Verdict, keys_of


def still_reported(sample: Sequence[Verdict], run: Run) -> list[Verdict]:
    keys = {key for finding in findings_of(run) for key in keys_of(finding)}
    gone = [verdict.worth for verdict in sample if verdict.key not in keys]
    print(f"no longer reported: {len(gone)}, of which worth fixing: {gone.count('yes')}")
    return [verdict for verdict in sample if verdict.key in keys]


def print_precision(sample: Sequence[Verdict]) -> bool:
    """Says whether every finding has been read, without which there is no figure."""
    if unread := sum(verdict.worth == UNREAD for verdict in sample):
        print(f"no figure yet: {unread} of {len(sample)} findings have no verdict")
        return False
    print_shares("Worth fixing (model-labelled), by check",
                 ((verdict.check, verdict.worth == "yes") for verdict in sample))
    print_shares("By project",
                 ((verdict.key.project, verdict.worth == "yes") for verdict in sample))
    return True
