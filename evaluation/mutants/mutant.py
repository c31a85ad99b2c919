"""One planted fault."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from .source import Source, Span


@dataclass(frozen=True)
class Mutant:
    source: Source
    operator: str
    span: Span
    replacement: str

    @cached_property
    def line(self) -> int:
        return self.source.line(self.span.start)

    @cached_property
    def scope(self) -> Span:
        """Where its launches are: its function, or anywhere if it is in a macro."""
        function = self.source.function_at(self.span.start)
        return function or Span(0, len(self.source.text))

    @cached_property
    def id(self) -> str:
        """Changes with the code, so that a label never outlives what was read."""
        code = self.source.text[self.scope.start:self.span.end]
        return hashlib.sha256(f"{self.operator} {self.line} {code}".encode()).hexdigest()[:12]

    def shares_scope(self, other: "Mutant") -> bool:
        return self.source is other.source and (
            self.scope.holds(other.span.start) or other.scope.holds(self.span.start))

    def __str__(self) -> str:
        return (f"{self.source.project}/{self.source.file}:{self.line}: {self.operator} "
                f"{self.id}: '{self.source[self.span]}' becomes '{self.replacement}'")


def mutated(source: Source, mutants: Iterable[Mutant]) -> str:
    """Applies the mutants, keeping every line's number."""
    text = source.text
    for mutant in sorted(mutants, key=lambda mutant: mutant.span, reverse=True):
        start, end = mutant.span
        newline = "\\\n" if source.macro_at(start) else "\n"
        text = (text[:start] + mutant.replacement + newline * text.count("\n", start, end)
                + text[end:])
    return text
