"""Generates integer code with probes, and a main function that runs it."""

from grammar import Grammar

TYPES = ["bool", "signed char", "unsigned char", "short", "unsigned short", "int", "int",
         "unsigned", "unsigned", "long", "long", "unsigned long"]
EDGES = [sign * 2**bits + offset for bits in (7, 8, 15, 16, 31, 32, 63)
         for sign in (1, 1, -1) for offset in (-1, 0, 1)]
PRELUDE = """\
#include <hip/hip_runtime_api.h>
namespace std {
template <class T> const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> const T &max(const T &a, const T &b) { return a < b ? b : a; }
}
template <class T> static T tiles(T n, T size) { return (n + size - 1) / size; }
template <class A, class B> static void exchange(A &a, B &b) { A t = a; a = b; b = t; }
"""


class IntegerCode(Grammar):
    rules = {
        "type": TYPES,
        "variable": ["a", "b", "c", "x", "y", "z", "x", "y", "z", "s.m", "s.n", "t[0]", "t[2]"],
        "place": ["$variable", "$variable", "$variable", "t[$variable & 3]", "(*p)"],
        "relation": ["<", "<=", ">", ">=", "==", "!="],
        "operator": list("++--**&|^"),
        "suffix": ["", "", "", "u", "l", "ul"],
        "atom": ["$variable", "$variable", "$place", "$small$suffix", "$edge"],
        "value": [
            "$atom", ...,
            "($value $operator $value)", "($value $operator $small$suffix)",
            "($value $operator $atom)", "($value / $divisor)", "($value % $divisor)",
            "($value << $shift)", "($value >> $shift)", "($type)$value", "($type)$value",
            "(-$value)", "(~$value)", "$test", "($test ? $value : $value)",
            "std::min<$type>($value, $value)", "std::max<$type>($value, $value)",
            "tiles<$type>($value, $divisor)", "$call"],
        "divisor": ["$small$suffix", "$small", "-$small", "($value | 1)", "$edge"],
        "shift": ["$small % 32", "($variable & 7)", "($variable & 31)"],
        "test": [
            "($variable $relation $small)", "($variable $relation $atom)",
            "($variable $relation $edge)", "(!$variable)", ...,
            "($value $relation $value)", "($value $relation $small)", "($test && $test)",
            "($test || $test)", "(!$test)"],
        "simple": [
            "$place = $value;", "$place = $value;", "$place $operator= $atom;",
            "$place /= $divisor;", "$place %= $divisor;",
            "$place >>= $shift;", "$place <<= $shift;",
            "x++;", "--y;", "x = z--;",
            "exchange($variable, $variable);", "p = &t[$variable & 3];", "$probe", "$probe"],
        "statement": [
            "$simple", "$simple $probe", ...,
            "if $test { $block }", "if $test { $block } else { $block }", "if $test return 0;",
            "switch ($value % 4) { case 0: $block case 1: $block break; default: $block }",
            "$loop", "$loop", "$statement $statement"],
        "block": ["$statement $probe", "$probe $statement $statement"],
        # Loops use up fuel, so that they end.
        "loop": [
            "for (int i = 0; i < $small; ++i) { $burn $block $leave $simple }",
            "for ($type i = $atom; i $relation $atom; i += $small) { $burn x = i; $block }",
            "for (long i = $small; i > 0; i -= 3) { $burn y += i; $leave $block }",
            "for (int i = 0; i < 200; ++i) { $burn $simple $simple $simple $probe }",
            "while $test { $burn $block $leave $simple }",
            "do { $burn $block $leave } while $test;", "$goto_loop"],
        "leave": ["", "", "if $test break;", "if $test continue;"],
        "burn": ["if (exhausted()) return 0;"],
    }

    def __init__(self, seed):
        super().__init__(seed)
        self.probes = self.labels = self.helpers = 0
        self.in_helper = False

    def small(self):
        return str(self.random.choice([1, 1, 2, 3, 4, 5, 7, 8, 10, 16, 31, 64, 100, 255, 1000]))

    def edge(self):
        number = self.random.choice(EDGES)
        return f"({self.random.choice(TYPES[5:])}){number % 2**64}ul"

    def call(self):
        if not self.helpers:
            return self.expand("$atom")
        return self.expand(f"helper{self.random.randrange(self.helpers)}($atom, $atom, $atom)")

    def probe(self):
        # The engine may skip a call, and with it the probes inside.
        if self.in_helper:
            return ";"
        self.probes += 1
        start = f"\n  hipMemsetAsync(0, {self.probes}, "
        return self.expand(start + self.random.choice(["$place", "$value"]) + ", 0);\n", 2)

    def goto_loop(self):
        self.labels += 1
        label = f"again{self.labels}"
        return self.expand(f"{label}: $burn $block if $test goto {label};")

    def function(self, head, statements):
        counters = [self.random.choice(TYPES[1:]) for _ in range(3)]
        return self.expand(
            head + "($type a, $type b, $type c) {\n"
            + "  {} x = a; {} y = $small; {} z = c;\n".format(*counters)
            + "  struct { $type m; $type n; } s = {}; $type t[4] = {}, *p = t;\n"
            + "  $statement\n" * statements + "  $probe $probe return $value;\n}\n", 5)

    def program(self, functions):
        text = PRELUDE + "bool exhausted();\n"
        self.in_helper = True
        for index in range(8):
            text += self.function(f"static $type helper{index}", 1)
            self.helpers += 1
        self.in_helper = False
        return text + "".join(self.function(f"long f{i}", 5) for i in range(functions))

    def main(self, functions, runs):
        def argument():
            return self.random.choice([
                self.random.randrange(-4, 12), self.random.randrange(-300, 1100),
                self.random.choice(EDGES), self.random.getrandbits(64)]) % 2**64

        rows = ",".join(f"{{{argument()}ul, {argument()}ul, {argument()}ul}}" for _ in range(runs))
        calls = "".join(f"    attempt([&] {{ fuel = 600; f{i}(in[0], in[1], in[2]); }});\n"
                        for i in range(functions))
        return ("static int fuel;\nbool exhausted() { return --fuel < 0; }\n"
                f"unsigned long inputs[][3] = {{{rows}}};\n"
                f"int main() {{\n  for (auto &in : inputs) {{\n{calls}  }}\n}}\n")
