"""Writes a call of any HIP function from its declaration, and the captures to make it in."""

import re
from dataclasses import dataclass

# The first pattern that matches "function: type name" gives the argument.
ARGUMENTS = [(re.compile(pattern), text) for pattern, text in [
    (r": hipStream_t \w+$", "{stream}"),
    (r": hipEvent_t \w+$", "S.Event"),
    (r"Batch.*: void \*\* dsts", "&Given.Memory"),
    (r"Batch.*: void \*\* srcs", "&Given.Source"),
    (r"Batch.*: size_t \* sizes", "const_cast<size_t *>(&Bytes)"),
    (r"Batch.*: .* (attrs|attrsIdxs)$", "nullptr"),
    (r"Batch.*: .* (count|numOps)$", "1"),
    (r"void \* (symbol)$", "Given.Symbol"),
    (r"void \* (f|func|symbolPtr|hostFunction)$", "Given.Kernel"),
    (r"FreeAsync: void \* ", "Given.Pooled"),
    (r"HostRegister: void \* ", "Given.Pageable"),
    (r"HostUnregister: void \* ", "Given.Registered"),
    (r"(Prefetch|Advise|Attach|MemRange).*void \* dev_ptr", "Given.Managed"),
    (r"(HostFree|FreeHost|HostGet\w+): void \* |Hto.* src\w*$|toH.* dst\w*$", "Given.Pinned"),
    (r"(void \*|hipDeviceptr_t) src\w*$", "Given.Source"),
    (r"(void \*|hipDeviceptr_t) (dst|dest|d?ptr|dev_?[pP]tr)\w*$", "Given.Memory"),
    (r": hipPitchedPtr \w+$", "hipPitchedPtr{{Given.Memory, Bytes, Bytes, 1}}"),
    (r"hipExtent \w+$", "hipExtent{{Bytes, 1, 1}}"),
    (r"Symbol.*: hipMemcpyKind ", "hipMemcpyDeviceToDevice"),
    (r": hipMemcpyKind ", "hipMemcpyDefault"),
    (r": hipMemoryAdvise ", "hipMemAdviseSetReadMostly"),
    (r": hipMemLocation \w+$", "hipMemLocation{{hipMemLocationTypeDevice, 0}}"),
    (r": hipMemPoolAttr ", "hipMemPoolAttrReleaseThreshold"),
    (r"Stream.etAttribute: hipLaunchAttributeID ", "hipLaunchAttributeSynchronizationPolicy"),
    (r"AttachMemAsync: .* flags", "hipMemAttachSingle"),
    (r"MallocManaged: .* flags", "hipMemAttachGlobal"),
    (r": hipFunction_t \w+$", "Given.Function"),
    (r": hipMemPool_t \w+$", "Given.Pool"),
    (r": hipGraph_t \w+$", "Given.Graph"),
    (r": hipGraphExec_t \w+$", "Given.Executable"),
    # The runtime does not test a node's type, and the only node at hand is a memset.
    (r"(Memcpy|Kernel|Host|Event|Child|Alloc|Free|External|Batch).*: hipGraphNode_t \w+$", "{{}}"),
    (r": hipGraphNode_t \w+$", "Given.Node"),
    (r": hipCtx_t \w+$", "Given.Context"),
    (r": hipHostFn_t ", "Given.HostFunction"),
    (r": hipStreamCallback_t ", "Given.Callback"),
    (r"\* (dependencies|pDependencies|dependencyData)$", "nullptr"),
    (r": (const )?(struct )?(?P<pointee>[^*]*?) ?\*+ \w*$", '({type})objectOf("{pointee}")'),
    (r"size_t (\w*[pP]itch)$", "Bytes"),
    (r"size_t (size|sizeBytes|count|ByteCount|width|widthInBytes)$", "16"),
    (r"size_t height$", "1"),
    (r" elementSizeBytes$", "4"),
    (r"", "{{}}"),
]]


def call(function, stream):
    def argument(parameter):
        subject = f"{function.name}: {parameter.type} {parameter.name}"
        match, text = next((match, text) for pattern, text in ARGUMENTS
                           if (match := pattern.search(subject)))
        return text.format(stream=stream, type=parameter.type, **match.groupdict())

    return f"{function.name}({', '.join(map(argument, function.parameters))})"


@dataclass(frozen=True)
class Scene:
    """A capture, and how a call stands to it."""

    mode: str = "Global"  # Or nothing, for no capture.
    stream: str = "origin"  # Or "other", "null" or "fork", which is never joined.
    blocking: bool = True
    caller: str = "same"  # Or "relaxed" for the thread's own mode, or "thread" for another.
    event: str = "other"  # Where it is recorded beforehand, or "captured", or "never".

    def __str__(self):
        return (f"{self.mode or 'no'} capture of a {'' if self.blocking else 'non-'}blocking "
                f"stream, stream: {self.stream}, caller: {self.caller}, event: {self.event}")

    def program(self, function):
        """The statements, on one line, by which a finding is matched with its program."""
        streams = {"origin": "S.Origin", "other": "S.Other", "fork": "S.Other", "null": "nullptr"}
        text = f"Seen.Call = {call(function, streams[self.stream])};"
        if self.caller == "thread":
            text = f"std::thread([&] {{ {text} }}).join();"
        elif self.caller == "relaxed":
            text = f"setThreadMode(hipStreamCaptureModeRelaxed); {text}"
        if self.stream == "fork":
            text = f"forkOther(S); {text} continueOrigin(S);"
        if self.event == "captured":
            text = f"(void)hipEventRecord(S.Event, S.Origin); {text}"
        if self.mode:
            text = (f"(void)hipStreamBeginCapture(S.Origin, hipStreamCaptureMode{self.mode}); "
                    f"{text} Seen.End = hipStreamEndCapture(S.Origin, &Seen.Graph);")
        if function.takes("hipEvent_t") and self.event in streams:
            text = f"(void)hipEventRecord(S.Event, {streams[self.event]}); {text}"
        flags = "hipStreamDefault" if self.blocking else "hipStreamNonBlocking"
        return f"const Scene S = Seen.Used = makeScene({flags}); {text}"
