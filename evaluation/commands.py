"""The commands of scripts/precision. Each says whether what it checks holds."""

import os
import shutil
from argparse import Namespace

from . import Error, compare, excerpts, known_bugs, precision, runs, sampling, verdicts
from .coverage import print_coverage
from .mutants import recall, selection, trial
from .mutants.operators import CAPTURE_OPERATORS, DATA_OPERATORS, DEVICE_OPERATORS, USUAL_OPERATORS
from .projects import CAPTURING, USUAL, WITH_DEVICES, real_code
from .smoke import run_smoke_test


def run(args: Namespace) -> bool:
    labels = verdicts.read(args.verdicts)
    against = args.against or ("latest" if runs.locate("latest").exists() else None)
    old = runs.load(against) if against else None
    runs.record(args.project or USUAL, args.options)
    new = runs.load("latest")
    if old:
        compare.print_changes(old, new, labels)
    for project, report in new.items():
        print(f"{project}: {len(report.findings)} findings; "
              f"{report.analysed} of {report.launches} launches analysed")
    if args.save:
        runs.save("latest", args.save)
    return True


def builds(args: Namespace) -> bool:
    labels = verdicts.read(args.verdicts)
    if not (old := shutil.which(args.old)):
        raise Error(f"'{args.old}' is not a program")
    for program in os.path.abspath(old), None:
        runs.record(args.project or USUAL, args.options, program)
    compare.print_changes(runs.load("previous"), runs.load("latest"), labels)
    return True


def coverage(args: Namespace) -> bool:
    print_coverage(runs.load(args.run))
    return True


def smoke(args: Namespace) -> bool:
    return run_smoke_test(args.project or USUAL, args.options)


def save(args: Namespace) -> bool:
    runs.save(args.run, args.name)
    return True


def diff(args: Namespace) -> bool:
    compare.print_changes(runs.load(args.old), runs.load(args.new), verdicts.read(args.verdicts))
    return True


def same(args: Namespace) -> bool:
    return compare.print_differences(runs.load(args.old), runs.load(args.new))


def known(args: Namespace) -> bool:
    return known_bugs.print_known_bugs(runs.load(args.run))


def sample(args: Namespace) -> bool:
    labels = verdicts.read(args.verdicts)
    findings = runs.findings_of(runs.load(args.run))
    keys = verdicts.shortest_keys(findings)
    if args.size is None:
        members = verdicts.of_sample(labels, args.name)
        drawn = [finding for finding in findings if verdicts.lookup(members, finding)]
    elif any(label.sample == args.name for label in labels):
        raise Error(f"the sample '{args.name}' exists already; leave out --size to show it")
    else:
        earlier = [label for name in args.without for label in verdicts.of_sample(labels, name)]
        drawn = sampling.draw([finding for finding in findings
                               if not verdicts.lookup(earlier, finding)],
                              args.size, args.seed, args.few)
        verdicts.write(args.verdicts, labels + [
            verdicts.Verdict(keys[finding], args.name, finding.check, verdicts.UNREAD, "")
            for finding in drawn])
    for number, finding in enumerate(drawn, 1):
        print(f"\n=== {number} of {len(drawn)}: {keys[finding].fingerprint}")
        excerpts.print_finding(real_code() / finding.project, finding, args.context)
        if label := verdicts.lookup(labels, finding):
            print(label)
    return True


def report(args: Namespace) -> bool:
    members = verdicts.of_sample(verdicts.read(args.verdicts), args.name)
    if args.run:
        members = precision.still_reported(members, runs.load(args.run))
    return precision.print_precision(members)


def mutants(args: Namespace) -> bool:
    drawn_from, operators = (
        (WITH_DEVICES, DEVICE_OPERATORS) if args.devices
        else (list(CAPTURING), CAPTURE_OPERATORS) if args.captures
        else (USUAL, DATA_OPERATORS if args.data else USUAL_OPERATORS))
    projects = args.project or drawn_from
    chosen = selection.select(drawn_from, operators, args.count, args.seed, args.files,
                              selection.read_equivalents(args.equivalents))
    chosen = [mutant for mutant in chosen if mutant.source.project in projects
              and (not args.only or {mutant.id, mutant.operator} & set(args.only))]
    if not chosen:
        raise Error("no mutant is selected")
    if args.list:
        print(*chosen, sep="\n")
        return True
    unmutated = runs.load(args.against) if args.against else {}
    outcomes = []
    for project in dict.fromkeys(mutant.source.project for mutant in chosen):
        group = [mutant for mutant in chosen if mutant.source.project == project]
        for outcome in trial.try_mutants(project, group, args.options, args.whole, args.alone,
                                         unmutated.get(project)):
            recall.print_outcome(outcome)
            outcomes.append(outcome)
    recall.print_recall(outcomes)
    return True
