"""agree.py COMPANION CHECK [OPTION...]: holds hip-tidy's verdicts against a companion's.

For portable code, and for each target on which the companion says that its faulty half fails,
CHECK must be reported. On the other targets it must not. No check may report the fixed half,
which starts at the comment "The fix".
"""

import re
import subprocess
import sys
from pathlib import Path

import expectations
from targets import Target

TARGETS = [
    Target("gfx942", (7, 2), simulated=True, wave=64),
    Target("gfx1201", (7, 2), simulated=True),
    Target("gfx942", (6, 4), simulated=True, wave=64),
    Target("nvidia", clusters=True),
]


def findings(source, options):
    """The line and the check of each finding."""
    done = subprocess.run(
        ["hip-tidy", *options, source, "--", f"-I{Path(expectations.__file__).parent}"],
        capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"hip-tidy ended with status {done.returncode}:\n{done.stderr}")
    return [(int(line), check) for line, check in
            re.findall(r":(\d+):\d+: warning: .* \[(hip-[a-z-]+)\]$", done.stdout, re.MULTILINE)]


def main(source, check, *options):
    source = Path(source)
    text = source.read_text()
    fix_line = text.count("\n", 0, text.index("\n// The fix")) + 1
    cases = [("portable code", [], True)]
    cases += [(target, target.options(), bool(expectations.failure(source, target)))
              for target in TARGETS if not expectations.missing(source, target)]
    for name, narrowing, fails in cases:
        found = findings(source, [*options, *narrowing])
        if any(line > fix_line for line, _ in found):
            sys.exit(f"the fixed half is reported for {name}")
        if any(reported == check for _, reported in found) != fails:
            sys.exit(f"the faulty half {'fails' if fails else 'works'} for {name}, "
                     f"but {check} is {'silent' if fails else 'reported'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
