"""A client of the language server, which times the way from an edit to its diagnostics."""

import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any, Sequence

from .processes import Failure


class Editor:
    """Has one file open. Its edits are never saved."""

    def __init__(self, command: Sequence[str], directory: Path, file: str) -> None:
        self.server = subprocess.Popen(
            command, cwd=directory, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri = (directory / file).resolve().as_uri()
        self.version = 0
        self.send("initialize", {"capabilities": {}}, id=1)
        self.send("textDocument/didOpen", {"textDocument": {
            "uri": self.uri, "languageId": "cpp", "version": self.version,
            "text": (directory / file).read_text(errors="replace")}})

    def send(self, method: str, params: dict[str, Any], **rest: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def diagnostics(self) -> list[dict[str, Any]]:
        """Waits for the next diagnostics of the present text."""
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            params = json.loads(self.server.stdout.read(int(header.split()[1]))).get("params", {})
            if params.get("version") == self.version:
                return list(params["diagnostics"])
        raise Failure("the language server has ended")

    def edit(self, text: str) -> None:
        self.version += 1
        self.send("textDocument/didChange", {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"text": text}]})

    def seconds_to_show(self, text: str, function: str) -> float:
        """The time from an edit to the diagnostic on the last line that names the function."""
        line = text[:text.rindex(function)].count("\n")
        start = time.perf_counter()
        self.edit(text)
        shown = self.diagnostics()
        seconds = time.perf_counter() - start
        if not any(each["range"]["start"]["line"] == line and "code" in each for each in shown):
            raise Failure(f"the language server missed the fault added to {self.uri}")
        return seconds

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024

    def close(self) -> None:
        self.send("shutdown", {}, id=2)
        self.send("exit", {})
        self.server.communicate()
