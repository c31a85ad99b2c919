"""Finds the expressions that make up each launch's grid and block."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .source import Source, Span

# Where the arguments begin, and how many of them come before the grid.
_FORMS = [
    (r"<<<", 0),
    (r"\b\w*_launch_params\(", 0),
    (r"(?i)\b\w*(LaunchKernelGGL(_ERROR)?|SOLVER_LAUNCH_KERNEL)\(", 1),
]


class Extent(NamedTuple):
    """A grid or a block, with as many axes as were written."""

    axes: list[Span]
    is_scalar: bool  # A number that converts to dim3, with no brackets of its own.


class Launch(NamedTuple):
    grid: Extent | None
    block: Extent | None


def _extent(source: Source, argument: Span) -> Extent | None:
    """None where the text does not show what reaches the launch."""
    text = source[argument]
    if re.match(r"dim3 ?[({]", text):
        start = re.compile("[({]").search(source.code, argument.start)
        return Extent(source.arguments(start.end()), False) if start else None
    if re.fullmatch(r"[a-z_]\w*", text):
        built = source.last_before(rf"\bdim3\s+{text}\s*(=\s*(dim3)?\s*)?[({{]", argument.start)
        if built:
            later = source[Span(built.end(), argument.start)]
            changed = re.search(rf"\b{text}(\.[xyz])? ?[-+*/]?=[^=]", later)
            return None if changed else Extent(source.arguments(built.end()), False)
        if not source.last_before(rf"\b(\w*int\w*|size_t|unsigned)\s+{text}\s*=", argument.start):
            return None
    return Extent([argument], True)


def launches(source: Source) -> Iterator[Launch]:
    for pattern, skipped in _FORMS:
        for match in re.finditer(pattern, source.code):
            arguments = source.arguments(match.end())[skipped:]
            if len(arguments) >= 2 and not re.search(r"\.\.\.|__VA_|\bdim3 \w", "".join(
                    source[argument] for argument in arguments[:2])):
                yield Launch(_extent(source, arguments[0]), _extent(source, arguments[1]))


def expanded(source: Source, span: Span, depth: int = 4) -> str:
    """The expression with its local variables replaced by their values."""
    def value(name: re.Match[str]) -> str:
        given = source.last_before(rf"(?<![\w.>]){name[0]}\s*=(?!=)([^;]*);", span.start)
        return f"({expanded(source, Span(*given.span(1)), depth - 1)})" if given else name[0]

    return re.sub(r"(?<![\w.>])[A-Za-z_]\w*", value, source[span]) if depth else source[span]
