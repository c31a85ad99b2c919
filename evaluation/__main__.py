"""The command line of scripts/precision."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from . import Error, commands
from .projects import TARGETS

HERE = Path(__file__).parent
# The commands that run hip-tidy.
ANALYSING = (commands.run, commands.builds, commands.smoke, commands.mutants)


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="scripts/precision", description="Measures hip-tidy on real projects.",
        epilog="The default command is run. For run, builds, smoke and mutants, options after -- "
        "go to hip-tidy. A RUN is latest, previous, a saved name, or a path with a slash to a "
        "folder of PROJECT.json reports. HIP_TIDY selects the binary, HIP_TIDY_REAL_CODE_DIR "
        "where the projects are kept, and HIP_TIDY_RUNS_DIR where runs are. Exit status: 1 if "
        "same, known, smoke or report fails, 2 for errors.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(action: Callable[[Namespace], bool], text: str) -> ArgumentParser:
        sub = subparsers.add_parser(action.__name__, help=text, description=text)
        sub.set_defaults(action=action)
        if action in (commands.run, commands.builds, commands.diff, commands.sample,
                      commands.report):
            sub.add_argument("--verdicts", type=Path, default=HERE / "verdicts.tsv",
                             metavar="FILE", help="use this file of verdicts")
        if action in (commands.save, commands.known, commands.sample, commands.coverage):
            sub.add_argument("--run", default="latest", help="default: latest")
        if action in ANALYSING:
            sub.add_argument("--project", action="append", help="only these", choices=TARGETS)
            sub.add_argument("--all", action="store_const", dest="project", const=list(TARGETS),
                             help="all eleven projects, not only the usual four")
        if action in (commands.diff, commands.same):
            sub.add_argument("old", nargs="?", default="previous", metavar="OLD_RUN")
            sub.add_argument("new", nargs="?", default="latest", metavar="NEW_RUN")
        return sub

    sub = command(commands.run, "analyse the projects, and list findings added and removed")
    sub.add_argument("--against", metavar="RUN", help="default: the run before")
    sub.add_argument("--save", metavar="NAME", help="keep this run under a name too")

    sub = command(commands.builds, "compare the findings and undecided counts of two builds")
    sub.add_argument("old", metavar="OLD_PROGRAM", help="the hip-tidy to compare this build with")
    command(commands.coverage, "print the table of launches by verdict")
    command(commands.smoke, "analyse a few files, and fail on a crash or a lost known bug")

    command(commands.save, "keep a run, or existing reports, under a name").add_argument("name")
    command(commands.diff, "list the findings added and removed between two runs")
    command(commands.same, "check that two runs have exactly the same findings and notes")
    command(commands.known, "check that the known bugs are all reported")

    sub = command(commands.sample, "draw a sample, or show one, with its source lines")
    sub.add_argument("name")
    sub.add_argument("--size", type=int, help="draw this many, and add them to the verdicts as ?")
    sub.add_argument("--seed", type=int, default=1)
    sub.add_argument("--few", type=int, default=10, metavar="N",
                     help="take every finding of a check that has at most N (default: 10)")
    sub.add_argument("--without", action="append", default=[], metavar="SAMPLE",
                     help="leave out the findings of an earlier sample")
    sub.add_argument("--context", type=int, default=8, metavar="LINES")

    sub = command(commands.report, "print a sample's precision by check and project")
    sub.add_argument("name")
    sub.add_argument("--run", help="count only the findings that this run still has")

    sub = command(commands.mutants, "plant faults in a scratch copy, and print the recall")
    sub.add_argument("--count", type=int, default=120, help="over all projects (default: 120)")
    sub.add_argument("--seed", type=int, default=1)
    sub.add_argument("--files", type=int, default=4, metavar="N",
                     help="files per project for operators that fit any launch (default: 4)")
    sub.add_argument("--devices", action="store_true",
                     help="draw only faults of devices and streams, from four more projects too")
    sub.add_argument("--captures", action="store_true",
                     help="draw only faults of capture, from the sources that capture a stream")
    sub.add_argument("--data", action="store_true",
                     help="draw only wrong streams, wrong sizes and grids that miss elements")
    sub.add_argument("--only", action="append", metavar="ID|OPERATOR")
    sub.add_argument("--list", action="store_true", help="print the mutants and run nothing")
    sub.add_argument("--whole", action="store_true",
                     help="analyse whole projects, not just the mutated files")
    sub.add_argument("--against", metavar="RUN",
                     help="take the unmutated findings from this run of the same binary")
    sub.add_argument("--alone", action="store_true", help="give each mutant a run of its own")
    sub.add_argument("--equivalents", type=Path, default=HERE / "equivalent-mutants.tsv",
                     metavar="FILE", help="use this file of mutants that have no fault")
    return parser


def main(words: list[str]) -> int:
    end = words.index("--") if "--" in words else len(words)
    parser = make_parser()
    args = parser.parse_args(words[:end])
    args.options = words[end + 1:]
    if args.options and args.action not in ANALYSING:
        parser.error("only run, builds, smoke and mutants take options for hip-tidy")
    try:
        return 0 if args.action(args) else 1
    except (Error, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
