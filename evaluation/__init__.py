"""Measures hip-tidy's precision and recall on real projects, for scripts/precision."""


class Error(Exception):
    """A mistake in the command or its input, shown without a traceback."""
