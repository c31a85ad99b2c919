"""The share of mutants that is reported."""

from collections.abc import Sequence

from ..tables import print_shares
from .operators import OPERATORS
from .trial import Outcome


def print_outcome(outcome: Outcome) -> None:
    checks = ", ".join(sorted({finding.check for finding in outcome.findings}))
    print(f"found  {outcome.mutant} [{checks}]" if checks else f"MISSED {outcome.mutant}",
          flush=True)
    for notice in outcome.new_notices:
        print(f"    {notice}")


def print_recall(outcomes: Sequence[Outcome]) -> None:
    results = [(outcome.mutant, bool(outcome.findings)) for outcome in outcomes]
    print_shares("Reported, by operator", ((mutant.operator, found) for mutant, found in results))
    print_shares("By the check meant to report it",
                 ((OPERATORS[mutant.operator].check, found) for mutant, found in results))
    print_shares("By project", ((mutant.source.project, found) for mutant, found in results))
