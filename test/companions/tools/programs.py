"""Generates small host programs around the boundaries that hip-tidy's rules know."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

LAUNCHES = Path(__file__).resolve().parents[3] / "share/companions/templates/launches.txt"


class Section(Template):
    idpattern = r"[\w-]+"


SECTIONS = {name: (requires, text.rstrip("\n")) for name, requires, text in re.findall(
    r"^//--- ([^:\n]+)(?:: (.*))?\n((?:(?!//--- ).*\n)*)", LAUNCHES.read_text(), re.MULTILINE)}
FORMS = [name for name in SECTIONS if name == "<<<>>>" or name.startswith("hip")]
NODE_FORMS = [form for form in FORMS if form.startswith("hipGraph")]
MULTI_DEVICE_FORMS = [form for form in FORMS if form.endswith("MultiDevice")]
COOPERATIVE_FORMS = [form for form in FORMS if "Cooperative" in form]
STREAM_FORMS = [form for form in FORMS if form not in NODE_FORMS + MULTI_DEVICE_FORMS]


@dataclass
class Program:
    """The body of a function of `uint64_t N`, which fails if it does for one of `inputs`."""

    kind: str
    body: str
    forms: list
    inputs: list = field(default_factory=lambda: [0])

    def runs_on(self, target):
        return all(SECTIONS[form][0] in {"", *target.features()} for form in self.forms)


def launch(form, grid="1", block="64", stream="Stream", **values):
    text = SECTIONS[form][1]
    while "${" in text:
        text = Section(text).substitute({name: body for name, (_, body) in SECTIONS.items()},
                                        **values)
    alias = "" if stream == "Stream" else f"  hipStream_t Stream = {stream};\n"
    return (f"  {{\n  uint64_t First = 0;\n  void *Arguments[] = {{&Out, &First}};\n"
            f"  dim3 Grid({grid}), Block({block});\n  size_t Shared = 0;\n{alias}{text}\n  }}\n")


def on_axis(axis, value):
    return ", ".join(str(value) if other == axis else "1" for other in range(3))


def grid(random):
    """Launch form x axis x boundary value x guard."""
    # No cooperative grid near a limit fits the device, so those always fail.
    form = random.choice([form for form in FORMS if form not in COOPERATIVE_FORMS])
    axis, threads = random.randrange(3), random.choice([1, 1, 2, 64, 256, 1024])
    edge = random.choice([65535, 65536] * (1 + axis) + [2**31 - 1, (2**32 - 1) // threads] * 2)
    bound = min(edge + random.choice([-1, 0, 1, 2]), 2**32 - 1)
    guard, inputs = random.choice([
        (f"const uint64_t Blocks = {bound};", [0]),
        (f"if (N == 0 || N > {bound})\n    return;\n  const uint64_t Blocks = N;", [1, bound]),
        (f"if (!(N >= 1 && N < {bound + 1}))\n    return;\n  const uint64_t Blocks = N;",
         [bound, bound + 1]),
        (f"if (!N)\n    return;\n  const uint64_t Blocks = N < {bound} ? N : {bound};",
         [bound - 1, 2**40]),
        (f"if (N < 1 || N > {bound * 16})\n    return;\n  const uint64_t Blocks = (N + 15) / 16;",
         [17, bound * 16]),
        ("if (N == 0)\n    return;\n  const uint64_t Blocks = N;", [1, 65537, 2**32 + 1]),
    ])
    captured = form in STREAM_FORMS and random.random() < 0.25
    body = (f"  {guard}\n  Output Out = makeOutput(Blocks);\n"
            f"  hipStream_t Stream = {'beginCapture' if captured else 'makeStream'}();\n"
            + launch(form, on_axis(axis, "Blocks"), on_axis(axis, threads))
            + "  endCaptureAndReplay(Stream, Out);\n" * captured + "  expectFilled(Out);\n")
    return Program("grid", body, [form], inputs)


def devices(random):
    """A sequence of device switches, and of streams and events made and used."""
    body = f"  Output Out = makeOutput(1);\n  TRY(hipSetDevice({random.randrange(2)}));\n"
    streams, events, forms = [], [], []
    uses = random.choice([1, 1, 2])
    while uses:
        step = random.choice(["switch", "stream", "event", "launch", "launch", "record", "wait"])
        name = f"Handle{len(streams + events)}"
        if step == "switch":
            body += f"  TRY(hipSetDevice({random.randrange(2)}));\n"
        elif step == "stream":
            body += f"  hipStream_t {name} = makeStream();\n"
            streams.append(name)
        elif step == "event":
            body += f"  hipEvent_t {name};\n  TRY(hipEventCreate(&{name}));\n"
            events.append(name)
        elif streams and (events or step == "launch"):
            if random.random() < 0.5:
                body += f"  TRY(hipSetDevice({random.randrange(2)}));\n"
            stream = random.choice(streams * 4 + ["nullptr"])
            if step == "launch":
                forms.append(random.choice(STREAM_FORMS))
                body += launch(forms[-1], stream=stream)
            elif step == "record":
                body += f"  TRY(hipEventRecord({random.choice(events)}, {stream}));\n"
            else:
                body += f"  TRY(hipStreamWaitEvent({stream}, {random.choice(events)}, 0));\n"
            uses -= 1
    return Program("devices", body, forms)


def attributes(random, form):
    """What a launch asks for: its set-up, the template's values, and the test that it got it."""
    text = SECTIONS[form][1]
    cooperative = "  expectDispatchedCooperatively();\n"
    choices = [("", {}, cooperative if form in COOPERATIVE_FORMS else "")]
    if "${ATTRIBUTES}" in text:
        for name, value, check in [("Cooperative", "cooperative = 1", cooperative),
                                   ("Cooperative", "cooperative = 0", ""),
                                   ("Priority", "priority = 0", ""),
                                   ("MemSyncDomain", "memSyncDomain = {}", "")]:
            choices.append((f"  hipLaunchAttribute Attribute{{}};\n"
                            f"  Attribute.id = hipLaunchAttribute{name};\n"
                            f"  Attribute.val.{value};\n", {"ATTRIBUTES": "&Attribute, 1"}, check))
    if "${FLAGS}" in text:
        choices.append(("", {"FLAGS": "hipExtAnyOrderLaunch"}, "  expectDispatchedInAnyOrder();\n"))
    if "${EVENTS}" in text:
        choices.append(("  hipEvent_t Start, Stop;\n  TRY(hipEventCreate(&Start));\n"
                        "  TRY(hipEventCreate(&Stop));\n  TRY(hipEventRecord(Start, nullptr));\n",
                        {"EVENTS": "nullptr, Stop"},
                        "  float Time;\n  TRY(hipEventElapsedTime(&Time, Start, Stop));\n"))
    if form == "hipExtModuleLaunchKernel":
        choices.append(("", {"work-items": "8 * 64 - 1, 1, 1"}, ""))
    return random.choice(choices)


def capture(random):
    """Launch form x attribute x capture mode x where the launch stands in the capture."""
    form = random.choice(STREAM_FORMS + MULTI_DEVICE_FORMS)
    place = random.choice(["uncaptured", "after", "captured", "joined", "unjoined"])
    setup, values, check = attributes(random, form)
    mode = random.choice(["Global", "ThreadLocal", "Relaxed"])
    begin = f"  TRY(hipStreamBeginCapture(Stream, hipStreamCaptureMode{mode}));\n"
    end = "  endCaptureAndReplay(Stream, Out);\n"
    work = launch(form, "8", **values)
    fork = ("  hipEvent_t Event;\n  TRY(hipEventCreate(&Event));\n"
            "  hipStream_t Side = makeStream();\n" + begin
            + "  TRY(hipEventRecord(Event, Stream));\n  TRY(hipStreamWaitEvent(Side, Event, 0));\n"
            + launch(form, "8", stream="Side", **values))
    join = "  TRY(hipEventRecord(Event, Side));\n  TRY(hipStreamWaitEvent(Stream, Event, 0));\n"
    placed = {"uncaptured": work, "after": begin + end + work, "captured": begin + work + end,
              "joined": fork + join + end, "unjoined": fork + end}[place]
    start = "  Output Out = makeOutput(8);\n  hipStream_t Stream = makeStream();\n"
    return Program("capture", start + setup + placed + "  expectFilled(Out);\n" + check, [form])


KINDS = {"grid": grid, "devices": devices, "capture": capture}
