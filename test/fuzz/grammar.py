"""Expands templates at random."""

import random
import re


class Grammar:
    """`$name` is one of `rules[name]`, or what the method of that name returns.

    The first alternatives of a rule, up to `...`, do not recurse.
    """

    rules = {}

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.room = 0

    def expand(self, text, room=None):
        outer = self.room
        self.room = outer - 1 if room is None else room
        text = re.sub(r"\$([a-z_]+)", lambda match: self.produce(match[1]), text)
        self.room = outer
        return text

    def produce(self, name):
        if name not in self.rules:
            return getattr(self, name)()
        choices = self.rules[name]
        if ... in choices:
            split = choices.index(...)
            stops = self.room <= 0 or self.random.random() < 0.3
            choices = choices[:split] if stops else choices[split + 1:]
        return self.expand(self.random.choice(choices))
