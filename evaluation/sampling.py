"""Seeded, stratified draws."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from .reports import Finding
from .verdicts import keys_of

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: int, name: Callable[[T], str]) -> list[T]:
    """Orders by a hash, so that a new item does not reorder the others."""
    return sorted(items, key=lambda item: hashlib.sha256(f"{seed} {name(item)}".encode()).digest())


def in_turns(items: Iterable[T], stratum: Callable[[T], str]) -> list[T]:
    """Takes one from each stratum in turn, so that every prefix is balanced."""
    strata = defaultdict(list)
    for item in items:
        strata[stratum(item)].append(item)
    return [item for turn in zip_longest(*strata.values()) for item in turn if item is not None]


def draw(findings: Sequence[Finding], size: int, seed: int, few: int) -> list[Finding]:
    """All of each check with at most `few` findings, then equal shares of the others' strata."""
    totals = Counter(finding.check for finding in findings)
    rare = [finding for finding in findings if totals[finding.check] <= few]
    common = shuffled((finding for finding in findings if totals[finding.check] > few),
                      seed, lambda finding: " ".join(keys_of(finding)[0]))
    balanced = in_turns(common, lambda finding: f"{finding.project} {finding.check}")
    return sorted(rare + balanced[:max(size - len(rare), 0)])
