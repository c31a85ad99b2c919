"""Prints the outcomes in lit's JSON results: a line for each run, or a table by check."""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

COMPANIONS = Path(__file__).resolve().parents[1]
OUTCOMES = ["confirmed", "control", "refuted", "not run"]


def runs(results):
    """The companion, back end, outcome and reason of each run."""
    for path in results:
        for test in json.loads(Path(path).read_text())["tests"]:
            backend, _, companion = test["name"].partition(" :: ")[2].partition("/")
            if backend == "lint" and test["code"] == "PASS":
                continue
            outcome, _, reason = test["output"].partition("\n")[0].partition(": ")
            if outcome not in OUTCOMES:
                outcome, reason = "not run", f"lit says {test['code']}"
            yield companion, backend, outcome, reason


def print_lines(results):
    rows = sorted(runs(results))
    width = max((len(row[0]) for row in rows), default=0)
    for companion, backend, outcome, reason in rows:
        print(f"{outcome:9}  {companion:{width}}  {backend:21}  {reason}")
    count = Counter(row[2] for row in rows)
    print(f"\n{count['control']} controls passed, on targets where the rule expects no fault")
    print(f"{count['confirmed']} confirmed, {count['refuted']} refuted, {count['not run']} not run")


def print_table(results):
    """Leaves out back ends on which nothing ran."""
    cells = defaultdict(dict)
    for companion, backend, outcome, _ in runs(results):
        if outcome != "not run" or backend not in cells[companion]:
            cells[companion][backend] = outcome
    columns = sorted({backend for row in cells.values() for backend, outcome in row.items()
                      if outcome != "not run"}, reverse=True)
    titles = [column.removeprefix("simulated-").replace("-", " ") for column in columns]
    print("| Check | Companion |", " | ".join(titles), "|")
    print("|---" * (2 + len(columns)) + "|")
    for companion, row in sorted(cells.items()):
        check = re.search(r"%{lint} (\S+)", (COMPANIONS / companion).read_text())[1]
        name = companion.removesuffix(".hip").removeprefix(check.removeprefix("hip-")).lstrip("-")
        print(f"| `{check}` | [{name or 'source'}](../test/companions/{companion}) |",
              " | ".join(row.get(column, "not run") for column in columns), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="store_true", help="print Markdown for the manual")
    parser.add_argument("results", nargs="+", help="what `lit -o` wrote, on any machine")
    arguments = parser.parse_args()
    (print_table if arguments.table else print_lines)(arguments.results)
