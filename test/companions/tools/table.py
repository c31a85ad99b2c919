"""table.py TABLE INCLUDE: holds the API table, as dump-api prints it, against HIP's headers."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import declarations

# The types that an argument of each role can have. T is a template's parameter.
ROLES = {
    "stream": r"hipStream_t",
    "event": r"hipEvent_t",
    "output": r"(?!const ).*\*",
    "memory": r"(const )?(void \*|T &)|hipDeviceptr_t|hip(Mipmapped)?Array(_const)?_t",
    "size": r"size_t|(std::)?uint32_t|unsigned int",
    "kind": r"hipMemcpyKind",
    "mode": r"hipStreamCaptureMode",
    "any": r".*",
}
# Launches that the headers define as macros, and RCCL, which is not bundled.
UNDECLARED = r"<<<>>>|hipLaunchKernelGGL|nccl\w+"


def row_name(function):
    """The variants of a function, by stream kind and by version, share its row."""
    return re.sub(r"(_spt|R0600|R0000)$", "", function.name)


def misfits(function, row):
    for index, role in row["arguments"]:
        if index >= len(function.parameters):
            yield f"has no argument {index}"
        elif not re.fullmatch(ROLES[role], type := function.parameters[index].type):
            yield f"takes a {type} as argument {index}, which is no {role}"
    if function.takes("hipStream_t") and all(role != "stream" for _, role in row["arguments"]):
        yield "takes a stream that its row does not name"


def problems(table, functions):
    rows = {row["name"]: row for row in table["rows"]}
    listed = Counter([row["name"] for row in table["rows"]] + table["inert"])
    declared = set(map(row_name, functions))
    for function in functions:
        if row_name(function) not in listed:
            yield f"{function.name} has no row, and is not listed as inert"
        elif row := rows.get(row_name(function)):
            yield from (f"{function.name} {misfit}" for misfit in misfits(function, row))
    for name, count in listed.items():
        if count > 1:
            yield f"{name} is listed {count} times"
        is_expected = rows.get(name, {}).get("released", True)
        if name not in declared and is_expected and not re.fullmatch(UNDECLARED, name):
            yield f"{name} is not declared"
    yield from (f"{form} is a launch form with no row" for form in table["forms"]
                if form not in rows)


def main(table, include):
    table = json.loads(Path(table).read_text())
    functions = declarations.read("clang", include)
    found = list(problems(table, functions))
    print(*found, f"{len(functions)} declarations, {len(table['rows'])} rows, "
          f"{len(table['inert'])} inert, {len(found)} problems", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
