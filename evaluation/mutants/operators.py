"""The rules that make mutants. Each yields edits that are faults on their face."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .launches import expanded, launches
from .mutant import Mutant
from .source import Source, Span

Edits = Iterator[tuple[Span, str]]

_LIMIT = r"\b(65535|UINT16_MAX|USHRT_MAX|MAX_GRIDDIM_[YZ])\b|\bmaxGridSize\[[12]\]"
_MINIMUM = r"(?i)\b(std::)?min\("
_TOO_WIDE = " * 16"


def _clamps(source: Source) -> Iterator[tuple[Span, Span, Span]]:
    """Each minimum with the limit of y and z: the call, the value and the limit."""
    if not re.search(_LIMIT, source.code):
        return
    on_x = [launch.grid.axes[0] for launch in launches(source) if launch.grid]
    for call in re.finditer(_MINIMUM, source.code):
        sides = source.arguments(call.end())
        if len(sides) != 2 or any(axis.holds(call.start()) for axis in on_x):
            continue
        for value, limit in sides, sides[::-1]:
            if re.search(_LIMIT, source[limit]):
                yield Span(call.start(), source.code.index(")", sides[1].end) + 1), value, limit


def _guards(source: Source) -> Iterator[re.Match[str]]:
    if re.search(_LIMIT, source.code):  # The search below is slow.
        yield from re.finditer(
            rf"(?<=[(&|])\s*((?:\([^()]*\)|[^()&|<>;])+?)\s(>|<=)\s({_LIMIT})", source.code)


def drop_clamp(source: Source) -> Edits:
    for call, value, _ in _clamps(source):
        yield call, f"({source[value]})"


def widen_clamp(source: Source) -> Edits:
    for _, _, limit in _clamps(source):
        yield limit, source[limit] + _TOO_WIDE


def drop_guard(source: Source) -> Edits:
    for guard in _guards(source):
        yield Span(guard.start(1), guard.end()), "false" if guard[2] == ">" else "true"


def widen_guard(source: Source) -> Edits:
    for guard in _guards(source):
        yield Span(*guard.span(3)), guard[3] + _TOO_WIDE


def _swaps(source: Source, divided: bool) -> Edits:
    """Moves a run-time, unclamped x of a one-dimensional grid to y."""
    for grid, _ in launches(source):
        if not grid or any(source[axis] != "1" for axis in grid.axes[1:]):
            continue
        value = expanded(source, grid.axes[0])
        if (re.search(r"\b[a-z]", value) and not re.search(_MINIMUM, value)
                and divided == bool(re.search(r"/|(?i:div)", value))):
            axes = f"1, {source[grid.axes[0]]}"
            yield (Span(grid.axes[0].start, grid.axes[-1].end),
                   f"dim3({axes})" if grid.is_scalar else axes)


def grow_block(source: Source) -> Edits:
    for _, block in launches(source):
        if block:
            yield block.axes[0], f"({source[block.axes[0]]}) + 1024"


_SELECTION = (r"(?m)(?<=[;{}])\s*^[ \t]+((\w+\()?"
              r"(\w*([sS]et_?[dD]evice)|\w*scoped_device \w+)\(([^;{]*)\));")
# What may be done with a stream or an event of any device, in HIP and through MAGMA.
_HARMLESS = (r"(\w*(Synchronize|Destroy|Memcpy|Memset|WaitEvent)"
             r"|magma_([a-z]?(set|get|copy)(matrix|vector)|queue_|event_(sync|destroy)))"
             r"\w*\s*\([^;]*;")
_WORK = r"(?i)<<<|stream|event(?!_record|s\b)|launch|\bmagma(blas)?_z\w+\s*\([^;]*queue"


def _selections(source: Source) -> Iterator[tuple[re.Match[str], Span]]:
    """Each selection with the code that it is for, if that has work that needs the device."""
    if not re.search(r"(?i)set_?device|scoped_device", source.code):
        return
    calls = list(re.finditer(_SELECTION, source.code))
    for call, following in zip(calls, [*calls[1:], None]):
        rest = source.rest_of_block(call.end())
        if following and rest.holds(following.start(1)):
            rest = Span(rest.start, following.start(1))
        if re.search(_WORK, re.sub(_HARMLESS, "", source[rest])):
            yield call, rest


def drop_set_device(source: Source) -> Edits:
    for call, _ in _selections(source):
        yield Span(*call.span(1)), ""


def set_first_device(source: Source) -> Edits:
    for call, _ in _selections(source):
        if not call[2] and not call[5].strip().isdigit():
            yield Span(*call.span(5)), "0"


def swap_stream(source: Source) -> Edits:
    """Takes the stream of the first device, in place of that of the selected one."""
    for call, rest in _selections(source):
        device = call[5].strip()
        element = re.compile(rf"(?i)(stream|queue)s\[\s*({re.escape(device)})\s*\]")
        for use in element.finditer(source.code, *rest) if not device.isdigit() else ():
            statement = source.code[source.code.rfind(";", 0, use.start()) + 1:
                                    source.code.index(";", use.end()) + 1]
            if not re.search(_HARMLESS, statement):
                yield Span(*use.span(2)), "0"


def drop_stream(source: Source) -> Edits:
    launch = r"(?:<<<|\b\w*(?:LAUNCH_KERNEL|(?i:LaunchKernelGGL)\w*)\()"
    for start in re.finditer(launch, source.code):
        for argument in source.arguments(start.end())[3:5]:
            if re.fullmatch(r"(\w+->)?stream", source[argument]):
                yield argument, "0"


def drop_sizeof(source: Source) -> Edits:
    for call in re.finditer(r"\b(hip|cuda)Mem(cpy|set)(Async)?\(", source.code):
        for size in source.arguments(call.end())[2:3]:
            if re.search(r"sizeof ?\([^()]*\)", source[size]) and "*" in source[size]:
                yield size, re.sub(r"sizeof ?\([^()]*\)", "1", source[size])


def round_down(source: Source) -> Edits:
    for grid, _ in launches(source):
        if grid and (match := re.fullmatch(r"\((\w+) - 1\) / (\w+) \+ 1", source[grid.axes[0]])):
            yield grid.axes[0], f"{match[1]} / {match[2]}"


def _before_end_of_capture(statement: str) -> Callable[[Source], Edits]:
    """Plants a statement as far from the beginning of a capture as it can be."""
    def edits(source: Source) -> Edits:
        for end in re.finditer(r"(\w+\()?(hip|cuda)StreamEndCapture\(", source.code):
            stream = source[source.arguments(end.end())[0]]
            whole = Span(end.start(), source.code.index(";", end.end()) + 1)
            yield whole, f"{{ {statement.replace('STREAM', stream)} {source[whole]} }}"
    return edits


_IN_CAPTURE = {
    "wait-for-stream": "(void)hipStreamSynchronize(STREAM);",
    "query-stream": "(void)hipStreamQuery(STREAM);",
    "wait-for-device": "(void)hipDeviceSynchronize();",
    "allocate": "{ void *more; (void)hipMalloc(&more, 4); }",
    "blocking-fill": "{ extern void *buffer; (void)hipMemset(buffer, 0, 4); }",
    "null-stream-fill": "{ extern void *buffer; (void)hipMemsetAsync(buffer, 0, 4, 0); }",
}


class Operator(NamedTuple):
    edits: Callable[[Source], Edits]
    check: str  # The check that is meant to report it.
    is_plentiful: bool = False  # Applies to almost any launch.


OPERATORS = {
    "drop-clamp": Operator(drop_clamp, "hip-grid-unchecked-dimension"),
    "widen-clamp": Operator(widen_clamp, "hip-grid-exceeds-limit"),
    "drop-guard": Operator(drop_guard, "hip-grid-unchecked-dimension"),
    "widen-guard": Operator(widen_guard, "hip-grid-exceeds-limit"),
    "swap-axis-count": Operator(lambda source: _swaps(source, divided=False),
                                "hip-grid-unchecked-dimension", True),
    "swap-axis-tiles": Operator(lambda source: _swaps(source, divided=True),
                                "hip-grid-unchecked-dimension", True),
    "grow-block": Operator(grow_block, "hip-launch-invalid-block", True),
    "drop-set-device": Operator(drop_set_device, "hip-stream-*"),
    "set-first-device": Operator(set_first_device, "hip-stream-*"),
    "swap-stream": Operator(swap_stream, "hip-stream-*"),
    "drop-stream": Operator(drop_stream, "hip-order-wrong-stream", True),
    "drop-sizeof": Operator(drop_sizeof, "hip-memory-wrong-size", True),
    "round-down": Operator(round_down, "hip-grid-misses-elements", True),
    **{name: Operator(_before_end_of_capture(statement), "hip-capture-*")
       for name, statement in _IN_CAPTURE.items()},
}
DATA_OPERATORS = ("drop-stream", "drop-sizeof", "round-down")
CAPTURE_OPERATORS = tuple(_IN_CAPTURE)
DEVICE_OPERATORS = ("drop-set-device", "set-first-device", "swap-stream")
# The usual draw has one of them, as its published figures do.
USUAL_OPERATORS = tuple(name for name in OPERATORS
                        if name not in DEVICE_OPERATORS[1:] + CAPTURE_OPERATORS + DATA_OPERATORS)


def mutants_of(source: Source, operator: str) -> Iterator[Mutant]:
    """Leaves out device code, and code under #if, which HIP may never compile."""
    for span, replacement in sorted(set(OPERATORS[operator].edits(source))):
        is_host = source.function_at(span.start) or source.macro_at(span.start)
        if is_host and not source.is_conditional(span.start):
            yield Mutant(source, operator, span, replacement)
