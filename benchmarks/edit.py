"""A change to a source file that a stale cache cannot get away with."""

import re
from pathlib import Path


def with_fault(path: Path, function: str) -> bytes:
    """Adds a faulty function below the includes, which moves all of the file's own code."""
    lines = path.read_bytes().splitlines(keepends=True)
    place = depth = 0
    after_include = False
    for number, line in enumerate(lines, 1):
        directive = re.match(rb"\s*#\s*(if|endif|include)", line)
        if not directive:
            continue
        depth += {b"if": 1, b"endif": -1}.get(directive[1], 0)
        after_include |= directive[1] == b"include"
        if after_include and depth == 0:
            place, after_include = number, False
    lines.insert(place, f"""
static __global__ void {function}_kernel() {{}}
void {function}() {{ {function}_kernel<<<dim3(1, 70000), 64>>>(); }}
""".encode())
    return b"".join(lines)


def add_fault(path: Path, function: str) -> None:
    path.write_bytes(with_fault(path, function))
