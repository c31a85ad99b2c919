"""Reads the host functions that a set of HIP headers declares, with Clang."""

import json
import re
import subprocess
from dataclasses import dataclass

HEADERS = ["hip_runtime_api.h", "hip_ext.h", "hip_deprecated.h", "hip_gl_interop.h"]
INCLUDES = "".join(f"#include <hip/{header}>\n" for header in HEADERS)


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: tuple
    # False for the overloads and templates that the headers define themselves.
    is_exported: bool

    def takes(self, type):
        return any(parameter.type == type for parameter in self.parameters)


def function_of(node, is_template):
    inner = node.get("inner", [])
    parameters = tuple(Parameter(child["type"]["qualType"], child.get("name", ""))
                       for child in inner if child["kind"] == "ParmVarDecl")
    return Function(node["name"], node["type"]["qualType"].partition("(")[0].strip(), parameters,
                    not is_template and node.get("mangledName") == node["name"])


def read(clang, include):
    """Every overload, in the order of the headers."""
    dump = subprocess.run(
        [clang, "-fsyntax-only", "-w", "-D__HIP_PLATFORM_AMD__", f"-isystem{include}", "-Xclang",
         "-ast-dump=json", "-Xclang", "-ast-dump-filter=hip", "-x", "c++", "-"],
        input=INCLUDES, check=True, text=True, stdout=subprocess.PIPE).stdout
    functions = {}
    # Clang prints one JSON document for each declaration that passes the filter.
    for document in re.findall(r"^\{$.*?^\}", dump, re.MULTILINE | re.DOTALL):
        node = json.loads(document)
        is_template = node["kind"] == "FunctionTemplateDecl"
        if is_template:
            node = next(child for child in node["inner"] if child["kind"] == "FunctionDecl")
        if node["kind"] == "FunctionDecl" and re.match("(__)?hip[A-Z]", node["name"]):
            functions[function_of(node, is_template)] = None
    return list(functions)
