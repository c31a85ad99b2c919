"""Reads from a companion where it can run, and how its faulty half fails on each target."""

import re
from pathlib import Path
from typing import Optional

from lit.BooleanExpression import BooleanExpression  # type: ignore

from targets import NEEDS, Target


def directives(source: Path, name: str) -> list[str]:
    return re.findall(rf"^// {name}: *(.*)$", source.read_text(errors="replace"), re.MULTILINE)


def missing(source: Path, target: Target) -> list[str]:
    """What the companion requires and the target lacks, in words."""
    required = [part.strip() for line in directives(source, "REQUIRES") for part in line.split(",")]
    return [NEEDS.get(need, need) for need in required
            if not BooleanExpression.evaluate(need, target.features())]


def failure(source: Path, target: Target) -> Optional[str]:
    """The FileCheck pattern of the first `FAILS: CONDITION => PATTERN` line that applies."""
    for line in directives(source, "FAILS"):
        condition, _, pattern = line.partition(" => ")
        if BooleanExpression.evaluate(condition, target.features()):
            return pattern
    return None
