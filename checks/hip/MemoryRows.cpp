// The rows for calls that allocate, free and place memory.

#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip::rows {

static Effects allocates(Space Where, Extent Size = {}, StringRef Member = "") {
  return {{{.Does = Allocate,
            .On = 0,
            .Name = Member,
            .Where = Where,
            .Size = Size}}};
}

static void addAllocations(Table &T) {
  const Effects ByMode = forbiddenByMode();
  T.add({"hipMalloc"}, allocates(Space::Device, {1}) + ByMode);
  T.add({"hipExtMallocWithFlags"}, allocates(Space::Device, {1}));
  // The pitch is a result, so the size is not one of the arguments.
  T.add({"hipMallocPitch", "hipMemAllocPitch"},
        allocates(Space::Device) + ByMode);
  T.add({"hipMalloc3D"}, allocates(Space::Device, {}, "ptr") + ByMode);
  T.add({"hipHostMalloc", "hipHostAlloc", "hipMallocHost", "hipMemAllocHost"},
        allocates(Space::Pinned, {1}) + ByMode);
  T.add({"hipMallocArray", "hipMalloc3DArray", "hipArrayCreate",
         "hipArray3DCreate", "hipMallocMipmappedArray",
         "hipMipmappedArrayCreate"},
        allocates(Space::Array) + ByMode);
  T.add({"hipIpcOpenMemHandle", "hipModuleGetGlobal", "hipGetSymbolAddress"},
        allocates(Space::Device));
  T.add({"hipDeviceEnablePeerAccess", "hipCtxEnablePeerAccess",
         "hipMemPoolSetAccess"},
        does(OpenToPeers));
  T.add({"hipHostRegister"},
        Effects{{{.Does = Pin, .On = 0, .Size = {1}}}} + ByMode);
  T.add({"hipHostGetDevicePointer"}, does(Alias, 0, 1));
  T.add({"hipPointerGetAttributes"},
        Effects{
            {{.Does = GetMemoryOwner, .On = 1, .With = 0, .Name = "device"}}});

  // From 7.0 on, hipFree does not wait if the memory is from a pool.
  const Effects Waits =
      does(BlockOnDevice, 0).shownBy("ihipFree in hip_memory.cpp");
  T.add({"hipFree", "hipHostFree", "hipFreeHost", "hipFreeArray"},
        Waits + does(Free, 0) + ByMode);
  T.add({"hipIpcCloseMemHandle"}, Waits + does(Free, 0));
  T.add({"hipHostUnregister"}, Waits + does(Unpin, 0) + ByMode);
  T.add(
      {"hipArrayDestroy", "hipFreeMipmappedArray", "hipMipmappedArrayDestroy"},
      does(Free, 0) + ByMode);
  T.add({"hipArrayGetInfo", "hipArrayGetDescriptor", "hipArray3DGetDescriptor",
         "hipGetMipmappedArrayLevel",
         "hipExternalMemoryGetMappedMipmappedArray"},
        ByMode);
}

static void addManagedMemory(Table &T) {
  const Effects Forbidden =
      invalidates(Ban::ByMode)
          .in({{7, 0}})
          .alsoOnNvidia()
          .shownBy("the changelog of 7.0, and a run on 7.2.4") +
      forbiddenInOwnCapture();
  T.add({"hipMallocManaged"}, allocates(Space::Managed, {1}) + Forbidden);
  T.add({"hipMemAdvise", "hipMemAdvise_v2"}, Forbidden);
  // A prefetch is only a hint, so a graph lacks nothing without it.
  T.add({"hipMemPrefetchAsync", "hipMemPrefetchAsync_v2"},
        does(UseStream, LastArgument) +
            invalidates(Ban::ByMode).in({{7, 2}}).shownBy(RunOn72));
}

static void addPools(Table &T) {
  const Effects Forbidden = (fails(Ban::BesideBlockingCapture, Unsupported) +
                             crashes(Ban::OnNullStreamBesideBlockingCapture))
                                .in({{6, 4}})
                                .shownBy("hip_mempool.cpp, and runs");
  // An overload of hipMallocAsync takes a pool before the stream.
  const Effects Allocates =
      enqueuesOn(LastArgument) + allocates(Space::Pool, {1});
  T.add({"hipMallocAsync"}, Allocates + Forbidden);
  T.add({"hipMallocFromPoolAsync"}, Allocates);
  T.add({"hipFreeAsync"}, enqueuesOn(1) + does(Free, 0) + Forbidden);
  T.add({"hipMemPoolCreate", "hipMemPoolDestroy"}, forbiddenInOwnCapture());
}

void addMemoryRows(Table &T) {
  addAllocations(T);
  addManagedMemory(T);
  addPools(T);
}

} // namespace hiptidy::hip::rows
