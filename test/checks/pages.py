"""Runs the examples of the checks' pages: pages.py DOCS SCRATCH

The first example of a page must get its check's finding, and the second must not. All of them go
into one file, since parsing HIP's headers is what takes the time.
"""
import json
import re
import subprocess
import sys
from pathlib import Path

docs, scratch = map(Path, sys.argv[1:])
listing = subprocess.check_output(["hip-tidy", "--list-checks"], text=True)
checks = re.findall(r"hip-[\w-]+", listing)
pages = sorted(page.stem for page in docs.glob("*.md"))
assert pages == sorted(set(checks)), "every check has a page, and every page a check"

lines = [f"#include <{name}>"
         for name in ("hip/hip_runtime.h", "algorithm", "climits", "cstring", "vector")]
examples = []
for check in pages:
    bad, good = re.findall(r"```cpp\n(.*?)```", (docs / f"{check}.md").read_text(), re.S)
    for code, is_bad in (bad, True), (good, False):
        first = len(lines)
        lines += [f"namespace example{first} {{", *code.splitlines(), "}"]
        examples.append((check, is_bad, range(first, len(lines))))
scratch.write_text("\n".join(lines))

run = subprocess.run(["hip-tidy", "--strict", "--checks=hip-*", "--format=json", scratch],
                     stdout=subprocess.PIPE, text=True)
assert run.returncode == 1
findings = json.loads(run.stdout)["findings"]
wrong = [(check, is_bad) for check, is_bad, span in examples
         if any(f["check"] == check and f["line"] in span for f in findings) != is_bad]
assert not wrong, wrong
