// Runs the programs of api_differential.py from a given one on, and prints a
// line for each. It stops early if one leaves the runtime unusable.

#include "scenes.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <thread>
#include <unistd.h>

extern void (*const Programs[])();
extern const int ProgramCount;

Operands Given;
Outcome Seen;
const size_t Bytes = 64;

__device__ char Variable[4096];
__global__ void nothing() {}

namespace {

constexpr size_t BlockBytes = 4096;
alignas(4096) char Registered[BlockBytes], Pageable[BlockBytes];

template <typename T> T &make(void *Storage) { return *new (Storage) T{}; }

template <typename Copy> void describeDriverCopy(Copy &C) {
  C.srcMemoryType = C.dstMemoryType = hipMemoryTypeDevice;
  C.srcDevice = Given.Source;
  C.dstDevice = Given.Memory;
  C.srcPitch = C.dstPitch = C.WidthInBytes = Bytes;
  C.Height = 1;
}

template <typename Copy> void describePitchedCopy(Copy &C) {
  C.srcPtr = {Given.Source, Bytes, Bytes, 1};
  C.dstPtr = {Given.Memory, Bytes, Bytes, 1};
  C.extent = {Bytes, 1, 1};
}

void makeOperands() {
  (void)hipMalloc(&Given.Memory, BlockBytes);
  (void)hipMalloc(&Given.Source, BlockBytes);
  (void)hipHostMalloc(&Given.Pinned, BlockBytes, 0);
  (void)hipMallocManaged(&Given.Managed, BlockBytes);
  (void)hipHostRegister(Given.Registered = Registered, BlockBytes, 0);
  Given.Pageable = Pageable;
  Given.Symbol = &Variable;
  Given.Kernel = reinterpret_cast<const void *>(nothing);
  (void)hipGetFuncBySymbol(&Given.Function, Given.Kernel);
  (void)hipMemPoolCreate(
      &Given.Pool, static_cast<hipMemPoolProps *>(objectOf("hipMemPoolProps")));
  (void)hipMallocAsync(&Given.Pooled, BlockBytes, nullptr);
  (void)hipGraphCreate(&Given.Graph, 0);
  const hipMemsetParams Fill{Given.Memory, 1, 1, Bytes, 0, Bytes};
  (void)hipGraphAddMemsetNode(&Given.Node, Given.Graph, nullptr, 0, &Fill);
  (void)hipGraphInstantiateWithFlags(&Given.Executable, Given.Graph, 0);
  (void)hipDevicePrimaryCtxRetain(&Given.Context, 0);
  Given.HostFunction = [](void *) {};
  Given.Callback = [](hipStream_t, hipError_t, void *) {};
}

} // namespace

void *objectOf(const char *Name) {
  void *Storage = calloc(1, BlockBytes);
  const std::string_view Type = Name;
  if (Type == "hip_Memcpy2D") {
    describeDriverCopy(make<hip_Memcpy2D>(Storage));
  } else if (Type == "HIP_MEMCPY3D") {
    auto &Copy = make<HIP_MEMCPY3D>(Storage);
    describeDriverCopy(Copy);
    Copy.srcHeight = Copy.dstHeight = Copy.Depth = 1;
  } else if (Type == "hipMemcpy3DParms") {
    auto &Copy = make<hipMemcpy3DParms>(Storage);
    describePitchedCopy(Copy);
    Copy.kind = hipMemcpyDeviceToDevice;
  } else if (Type == "hipMemPoolProps") {
    auto &Pool = make<hipMemPoolProps>(Storage);
    Pool.allocType = hipMemAllocationTypePinned;
    Pool.location = {hipMemLocationTypeDevice, 0};
  } else if (Type == "hipChannelFormatDesc") {
    make<hipChannelFormatDesc>(Storage) = hipCreateChannelDesc<char>();
  } else if (Type == "hipStreamBatchMemOpParams") {
    auto &Write = make<hipStreamBatchMemOpParams>(Storage).writeValue;
    Write.operation = hipStreamMemOpWriteValue32;
    Write.address = Given.Memory;
#if HIP_VERSION >= 70100000
  } else if (Type == "hipMemcpy3DPeerParms") {
    describePitchedCopy(make<hipMemcpy3DPeerParms>(Storage));
  } else if (Type == "hipMemcpy3DBatchOp") {
    auto &Copy = make<hipMemcpy3DBatchOp>(Storage);
    Copy.src.type = Copy.dst.type = hipMemcpyOperandTypePointer;
    Copy.src.op.ptr.ptr = Given.Source;
    Copy.dst.op.ptr.ptr = Given.Memory;
    Copy.extent = {Bytes, 1, 1};
    Copy.srcAccessOrder = hipMemcpySrcAccessOrderStream;
  } else if (Type == "hipLaunchAttributeValue") {
    make<hipLaunchAttributeValue>(Storage).syncPolicy = hipSyncPolicyAuto;
#endif
  }
  return Storage;
}

int main(int, char **Arguments) {
  for (int Index = atoi(Arguments[1]); Index < ProgramCount; ++Index) {
    // A call that hangs ends the process, like one that crashes.
    alarm(20);
    Seen = {};
    // The runtime keeps the device, the mode and the captures for each thread.
    std::thread([&] {
      makeOperands();
      Programs[Index]();
    }).join();
    size_t Nodes = 0;
    if (Seen.End == hipSuccess && Seen.Graph)
      (void)hipGraphGetNodes(Seen.Graph, nullptr, &Nodes);
    printf("outcome %s %s %zu\n", hipGetErrorName(Seen.Call),
           hipGetErrorName(Seen.End), Nodes);
    fflush(stdout);
    // Destroying a stream ends a capture that a failed call has left open.
    (void)hipStreamDestroy(Seen.Used.Other);
    (void)hipStreamDestroy(Seen.Used.Origin);
    if (hipDeviceSynchronize() != hipSuccess ||
        hipFree(Given.Source) != hipSuccess)
      break;
  }
  _Exit(EXIT_SUCCESS);
}
