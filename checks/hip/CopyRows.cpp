// The rows for copies and memsets. Most have a synchronous form, an
// asynchronous one and a graph node, which use the same memory.

#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip::rows {

using enum Space;

static Effects forbiddenIfSynchronous() {
  return (invalidates(Ban::DuringAnyCapture, Implicit).in({{6, 2}}) +
          fails(Ban::DuringGlobalCapture, Implicit).in({Oldest, {6, 1}}))
      .shownBy("CHECK_STREAM_CAPTURING in hip_internal.hpp");
}

static Effects blocks() {
  return does(BlockOnStream).shownBy("ihipMemcpy in hip_memory.cpp");
}

/// Work on the default stream that the host need not wait for.
static Effects synchronous() {
  return does(Enqueue) + forbiddenIfSynchronous();
}

static Effects asynchronous() { return enqueuesOn(LastArgument); }

/// A copy between the host and a device, or one that may be.
static void addHostCopy(Table &T, StringRef Synchronous, StringRef Asynchronous,
                        const Effects &Memory) {
  T.add({Synchronous}, synchronous() + blocks() + Memory);
  if (!Asynchronous.empty())
    T.add({Asynchronous},
          asynchronous() + Memory +
              does(BlockIfPageable)
                  .shownBy("hsaCopyStagedOrPinned in rocblit.cpp"));
}

static void addDeviceWork(Table &T, StringRef Synchronous,
                          StringRef Asynchronous, const Effects &Memory) {
  T.add({Synchronous}, synchronous() + Memory);
  if (!Asynchronous.empty())
    T.add({Asynchronous}, asynchronous() + Memory);
}

// These take the index of the first argument that describes the copy.

static Effects linear(int At, Space To = Any, Space From = Any) {
  return writes(At, {At + 2}, To) + reads(At + 1, {At + 2}, From);
}

static Effects withKind(int At) { return linear(At) + does(CopyKind, At + 3); }

static Effects toSymbol(int At) {
  return writes(At, {.Count = At + 2, .Offset = At + 3}, Symbol) +
         reads(At + 1, {At + 2}) + does(CopyKind, At + 4);
}

static Effects fromSymbol(int At) {
  return writes(At, {At + 2}) +
         reads(At + 1, {.Count = At + 2, .Offset = At + 3}, Symbol) +
         does(CopyKind, At + 4);
}

static Extent pitched(int Pitch, int Width, unsigned ElementSize = 1) {
  return {Width, ElementSize, /*Rows=*/Width + 1, Pitch};
}

static void addLinearCopies(Table &T) {
  addHostCopy(T, "hipMemcpy", "hipMemcpyAsync", withKind(0));
  addHostCopy(T, "hipMemcpyHtoD", "hipMemcpyHtoDAsync",
              linear(0, Device, Host));
  addHostCopy(T, "hipMemcpyDtoH", "hipMemcpyDtoHAsync",
              linear(0, Host, Device));
  addDeviceWork(T, "hipMemcpyDtoD", "hipMemcpyDtoDAsync",
                linear(0, Device, Device));
  addHostCopy(T, "hipMemcpyToSymbol", "hipMemcpyToSymbolAsync", toSymbol(0));
  addHostCopy(T, "hipMemcpyFromSymbol", "hipMemcpyFromSymbolAsync",
              fromSymbol(0));
  T.add({"hipMemcpyWithStream"},
        enqueuesOn(4) + blocks() + withKind(0) +
            forbiddenOnStream().in({{7, 0}}).shownBy(
                "the changelog of 7.0, and a run on 7.2.4"));

  const Effects Peers = writes(0, {4}, Device) + reads(2, {4}, Device);
  T.add({"hipMemcpyPeer"}, does(Enqueue) + Peers +
                               invalidates(Ban::DuringAnyCapture, Implicit)
                                   .in({{7, 2}})
                                   .shownBy("hip_peer.cpp, and runs"));
  T.add({"hipMemcpyPeerAsync"},
        asynchronous() + Peers +
            does(Escape)
                .in({Oldest, {7, 2}})
                .shownBy("hip_peer.cpp has no capture hook, and runs"));
}

static void addShapedCopies(Table &T) {
  addHostCopy(T, "hipMemcpy2D", "hipMemcpy2DAsync",
              writes(0, pitched(1, 4)) + reads(2, pitched(3, 4)) +
                  does(CopyKind, 6));

  // A struct or an array describes the memory of these.
  addHostCopy(T, "hipMemcpyParam2D", "hipMemcpyParam2DAsync", {});
  addHostCopy(T, "hipMemcpy3D", "hipMemcpy3DAsync", {});
  addHostCopy(T, "hipDrvMemcpy3D", "", {});
  T.add({"hipDrvMemcpy2DUnaligned"}, does(Enqueue) + blocks());
  T.add({"hipMemcpy3DPeer"}, does(Enqueue));
  T.add({"hipDrvMemcpy3DAsync"},
        asynchronous() + does(Escape).in({{6, 4}, {7, 2}}).shownBy(RunOnBoth));
  T.add(
      {"hipMemcpyBatchAsync", "hipMemcpy3DBatchAsync", "hipMemcpy3DPeerAsync"},
      asynchronous() + does(Escape).in({{7, 2}, {7, 2}}).shownBy(RunOn72));
}

static void addArrayCopies(Table &T) {
  const auto To = [](int At) { return writes(At, {}, Array); };
  const auto From = [](int At) { return reads(At, {}, Array); };
  addHostCopy(T, "hipMemcpyToArray", "",
              To(0) + reads(3, {4}) + does(CopyKind, 5));
  addHostCopy(T, "hipMemcpyFromArray", "",
              writes(0, {4}) + From(1) + does(CopyKind, 5));
  addHostCopy(T, "hipMemcpy2DToArray", "hipMemcpy2DToArrayAsync",
              To(0) + reads(3, pitched(4, 5)) + does(CopyKind, 7));
  addHostCopy(T, "hipMemcpy2DFromArray", "hipMemcpy2DFromArrayAsync",
              writes(0, pitched(1, 5)) + From(2) + does(CopyKind, 7));
  addHostCopy(T, "hipMemcpyHtoA", "hipMemcpyHtoAAsync",
              To(0) + reads(2, {3}, Host));
  addHostCopy(T, "hipMemcpyAtoH", "hipMemcpyAtoHAsync",
              writes(0, {3}, Host) + From(1));
  addDeviceWork(T, "hipMemcpy2DArrayToArray", "", To(0) + From(3));
  addDeviceWork(T, "hipMemcpyAtoA", "", To(0) + From(2));
  addDeviceWork(T, "hipMemcpyDtoA", "", To(0) + reads(2, {3}, Device));
  T.add({"hipMemcpyAtoD"}, does(Enqueue) + writes(0, {3}, Device) + From(1));
}

static void addMemsets(Table &T) {
  addDeviceWork(T, "hipMemset", "hipMemsetAsync", writes(0, {2}));
  addDeviceWork(T, "hipMemsetD8", "hipMemsetD8Async", writes(0, {2}));
  addDeviceWork(T, "hipMemsetD16", "hipMemsetD16Async", writes(0, {2, 2}));
  addDeviceWork(T, "hipMemsetD32", "hipMemsetD32Async", writes(0, {2, 4}));
  addDeviceWork(T, "hipMemset2D", "hipMemset2DAsync", writes(0, pitched(1, 3)));
  addDeviceWork(T, "hipMemset3D", "hipMemset3DAsync", {});
  addDeviceWork(T, "hipMemsetD2D8", "hipMemsetD2D8Async",
                writes(0, pitched(1, 3)));
  addDeviceWork(T, "hipMemsetD2D16", "hipMemsetD2D16Async",
                writes(0, pitched(1, 3, 2)));
  addDeviceWork(T, "hipMemsetD2D32", "hipMemsetD2D32Async",
                writes(0, pitched(1, 3, 4)));
}

static void addNodes(Table &T) {
  const Effects Node = does(DescribeNode);
  T.add({"hipGraphAddMemcpyNode1D"}, Node + withKind(4));
  T.add({"hipGraphMemcpyNodeSetParams1D"}, Node + withKind(1));
  T.add({"hipGraphExecMemcpyNodeSetParams1D"}, Node + withKind(2));
  T.add({"hipGraphAddMemcpyNodeToSymbol"}, Node + toSymbol(4));
  T.add({"hipGraphMemcpyNodeSetParamsToSymbol"}, Node + toSymbol(1));
  T.add({"hipGraphExecMemcpyNodeSetParamsToSymbol"}, Node + toSymbol(2));
  T.add({"hipGraphAddMemcpyNodeFromSymbol"}, Node + fromSymbol(4));
  T.add({"hipGraphMemcpyNodeSetParamsFromSymbol"}, Node + fromSymbol(1));
  T.add({"hipGraphExecMemcpyNodeSetParamsFromSymbol"}, Node + fromSymbol(2));
  T.add({"hipGraphAddMemFreeNode", "hipDrvGraphAddMemFreeNode"},
        Node + does(Free, 4));
}

void addCopyRows(Table &T) {
  addLinearCopies(T);
  addShapedCopies(T);
  addArrayCopies(T);
  addMemsets(T);
  addNodes(T);
}

} // namespace hiptidy::hip::rows
