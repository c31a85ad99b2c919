"""check-transcripts.py PAGE FILE: saves a page's C++ example as FILE, runs the commands in
its console blocks, and compares their output. A line of "..." stands for any lines."""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text()
Path(sys.argv[2]).write_text(re.search(r"```cpp\n(.*?)```", page, re.S)[1])
transcript = "".join(re.findall(r"```console\n(.*?)```", page, re.S))
steps = re.split(r"^\$ ", transcript, flags=re.M)[1:]
assert steps, "the page shows no command"
for step in steps:
    command, *lines = step.splitlines()
    output = subprocess.run(command.split(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, check=False).stdout
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    assert re.fullmatch(pattern, output), f"the page has:\n{step}\nbut the output is:\n{output}"
