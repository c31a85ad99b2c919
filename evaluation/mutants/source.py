"""Just enough reading of C++ text to edit it. Nothing here asks hip-tidy."""

import re
from functools import cached_property
from typing import NamedTuple

_INERT = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.S)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)(?:\\\n|[^\n])*", re.M)
# An include guard, or a test that some other platform or option is not chosen.
_ON_BY_DEFAULT = re.compile(r"\s*#\s*(ifndef\s+|if\s+!defined\()(?!\w*HIP)\w+\)?\s*")
_SCOPE_HEAD = re.compile(r'\b(namespace|struct|class|extern)\b[^()]*$')


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


class Source:
    def __init__(self, project: str, file: str, text: str) -> None:
        self.project, self.file, self.text = project, file, text
        # Offsets are those of the text; comments and literals are blank.
        code = _INERT.sub(_blank, text)
        self._directives = list(_DIRECTIVE.finditer(code))
        self._braces = _DIRECTIVE.sub(_blank, code)
        self.code = code.replace("\\\n", " \n")

    def __getitem__(self, span: Span) -> str:
        return " ".join(self.code[span.start:span.end].split())

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def arguments(self, start: int) -> list[Span]:
        """Splits the list that begins at `start`, just past its opening bracket."""
        spans, depth = [], 0
        for token in re.compile(r">>>|[][(){},]").finditer(self.code, start):
            if depth == 0 and token[0] in (",", ")", "}", ">>>"):
                item = self.code[start:token.start()]
                spans.append(Span(token.start() - len(item.lstrip()), start + len(item.rstrip())))
                if token[0] != ",":
                    break
                start = token.end()
            depth += (token[0] in "([{") - (token[0] in ")]}")
        return spans

    def rest_of_block(self, start: int) -> Span:
        depth = 0
        for brace in re.compile("[{}]").finditer(self._braces, start):
            depth += 1 if brace[0] == "{" else -1
            if depth < 0:
                return Span(start, brace.end())
        return Span(start, len(self.text))

    @cached_property
    def _functions(self) -> list[Span]:
        functions, head = [], 0
        while token := re.compile("[{};]").search(self._braces, head):
            text, head = self._braces[head:token.start()], token.end()
            if token[0] == "{" and not _SCOPE_HEAD.search(text):
                body = self.rest_of_block(head)
                head = body.end
                if not re.search(r"__global__|__device__|_KERNEL\b", text):
                    functions.append(body)
        return functions

    def is_conditional(self, offset: int) -> bool:
        """Whether a build for HIP may leave the offset out."""
        certain: list[bool] = []
        for directive in self._directives:
            if directive.start() > offset:
                break
            if directive[1].startswith("if"):
                certain.append(bool(_ON_BY_DEFAULT.fullmatch(directive[0])))
            elif directive[1].startswith("el") and certain:
                certain[-1] = False
            elif directive[1] == "endif" and certain:
                certain.pop()
        return not all(certain)

    def macro_at(self, offset: int) -> Span | None:
        return next((span for directive in self._directives
                     if (span := Span(*directive.span())).holds(offset)), None)

    def function_at(self, offset: int) -> Span | None:
        """The body of the host function around the offset."""
        return next((body for body in self._functions if body.holds(offset)), None)

    def last_before(self, pattern: str, offset: int) -> re.Match[str] | None:
        """The nearest match in the same function or macro that is still in scope."""
        scope = self.function_at(offset) or self.macro_at(offset) or Span(offset, offset)
        matches = [match for match in re.compile(pattern).finditer(self.code, scope.start, offset)
                   if self.rest_of_block(match.start()).holds(offset)]
        return matches[-1] if matches else None
