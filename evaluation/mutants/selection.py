"""Chooses the mutants to run, before hip-tidy has seen any."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from .. import Error
from ..projects import CAPTURING, real_code, source_globs
from ..sampling import in_turns, shuffled
from ..tables import read_rows
from .mutant import Mutant
from .operators import CAPTURE_OPERATORS, OPERATORS, mutants_of
from .source import Source

UNITS = (".c", ".cc", ".cpp", ".cu", ".hip")
HEADERS = (".h", ".hpp", ".cuh")
# Mutants of one function need a run each.
PER_FUNCTION = 3


def sources(project: str, capturing: bool = False) -> Iterator[Source]:
    root = real_code() / project
    globs = CAPTURING[project] if capturing else source_globs(project)
    for path in sorted({path for glob in globs for path in root.glob(glob)}):
        if path.suffix in UNITS + HEADERS:
            # Latin-1 gives back every byte as it was.
            yield Source(project, str(path.relative_to(root)), path.read_text("latin-1"))


def read_equivalents(path: Path) -> set[tuple[str, ...]]:
    equivalents = set()
    for place, (*key, reason) in read_rows(path, 4):
        if not reason:
            raise Error(f"{place}: the mutant has no reason")
        equivalents.add(tuple(key))
    return equivalents


def _candidates(project: str, operators: Sequence[str], seed: int,
                files: int) -> Iterator[Mutant]:
    """Parsing is the cost, so the plentiful operators keep to a few files each."""
    ordered = shuffled(sources(project, operators == CAPTURE_OPERATORS), seed,
                       lambda source: source.file)
    for name in operators:
        by_file = filter(None, (list(mutants_of(source, name)) for source in ordered))
        for mutants in islice(by_file, files if OPERATORS[name].is_plentiful else None):
            yield from mutants


def select(projects: Sequence[str], operators: Sequence[str], count: int, seed: int,
           files: int, equivalents: set[tuple[str, ...]]) -> list[Mutant]:
    """Gives operators equal shares as far as they last, and projects within each."""
    faulty = shuffled((mutant for project in projects
                       for mutant in _candidates(project, operators, seed, files)
                       if (project, mutant.source.file, mutant.id) not in equivalents),
                      seed, lambda mutant: mutant.id)
    by_project = in_turns(faulty, lambda mutant: f"{mutant.operator} {mutant.source.project}")
    chosen: list[Mutant] = []
    for mutant in in_turns(by_project, lambda mutant: mutant.operator):
        # Few functions capture, so each of those gets all of its mutants.
        if len(chosen) < count and (mutant.operator in CAPTURE_OPERATORS
                                    or sum(map(mutant.shares_scope, chosen)) < PER_FUNCTION):
            chosen.append(mutant)
    return sorted(chosen, key=lambda mutant: (mutant.source.project, mutant.source.file,
                                              mutant.span, mutant.operator))
