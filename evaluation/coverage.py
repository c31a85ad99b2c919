"""The table of what became of each project's launches."""

from . import Error
from .projects import TARGETS
from .runs import Run

HEADINGS = ["Project", "Input", "Launches in the text", "Analysed", "Safe", "Reported",
            "Strict only", "Undecided"]


def print_coverage(run: Run) -> None:
    """Prints Markdown, for the manual."""
    rows = []
    for project, report in run.items():
        if not (verdicts := report.verdicts):
            raise Error(f"the report on {project} is from a build that gives no verdicts")
        rows.append([project, ", ".join(f"`{glob}`" for glob in TARGETS[project]), *map(str, (
            report.launches, report.analysed,
            verdicts.safe, verdicts.reported, verdicts.strict, verdicts.undecided))])
    print("|", " | ".join(HEADINGS), "|")
    print("|---" * len(HEADINGS) + "|")
    for row in rows:
        print("|", " | ".join(row), "|")
