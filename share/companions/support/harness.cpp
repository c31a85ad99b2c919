// The main function of every companion, and the checks of companion.h.

#include "companion.h"
#include "dispatch.h"
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <string>
#include <vector>

using companion::Dispatch;

namespace {

constexpr uint64_t LargestPinnedOutput = 1 << 20;

/// Null on hardware.
const auto NextDispatch = reinterpret_cast<decltype(&simulatedDispatch)>(
    dlsym(RTLD_DEFAULT, "simulatedDispatch"));
size_t ForgottenDispatches = 0;

/// Skips the exit handlers, which may wait for work that a fault left behind.
[[noreturn]] void leave(int Status) {
  fflush(stdout);
  _Exit(Status);
}

/// The name under which HIP knows an error, on CUDA too.
std::string nameOf(hipError_t Error) {
  const std::string Name = hipGetErrorName(Error);
  return Name.rfind("cuda", 0) == 0 ? "hip" + Name.substr(4) : Name;
}

/// An error in the harness's own calls is not the fault under test.
void setUp(hipError_t Error, const char *Purpose) {
  if (Error == hipSuccess)
    return;
  printf("cannot run: %s while %s\n", nameOf(Error).c_str(), Purpose);
  leave(companion::CannotRun);
}

void finishAllWork() {
  expectLaunched();
  int Current = 0, Count = 0;
  setUp(hipGetDevice(&Current), "asking for the device");
  setUp(hipGetDeviceCount(&Count), "counting devices");
  // Companions use the first two devices only.
  for (int Device = 0; Device < std::min(Count, 2); ++Device) {
    setUp(hipSetDevice(Device), "selecting a device");
    TRY(hipDeviceSynchronize());
  }
  setUp(hipSetDevice(Current), "selecting a device");
}

std::vector<Dispatch> dispatches() {
  finishAllWork();
  std::vector<Dispatch> All;
  Dispatch Next;
  while (NextDispatch && NextDispatch(ForgottenDispatches + All.size(), &Next))
    All.push_back(Next);
  return All;
}

uint64_t countDispatchedBlocks() {
  uint64_t Total = 0;
  for (const Dispatch &D : dispatches()) {
    uint64_t Blocks = 1;
    for (int Axis = 0; Axis < 3; ++Axis)
      Blocks *= (uint64_t{D.Threads[Axis]} + D.Block[Axis] - 1) / D.Block[Axis];
    Total += Blocks;
  }
  return Total;
}

uint64_t countWrittenElements(Output Out) {
  finishAllWork();
  std::vector<unsigned char> Part;
  uint64_t Unwritten = 0;
  for (uint64_t At = 0; At < Out.Size; At += Part.size()) {
    Part.resize(std::min<uint64_t>(Out.Size - At, 64 << 20));
    setUp(hipMemcpy(Part.data(), Out.Elements + At, Part.size(),
                    hipMemcpyDefault),
          "reading the output");
    Unwritten += std::count(Part.begin(), Part.end(), 0);
  }
  return Out.Size - Unwritten;
}

void clear(Output Out) {
  if (Out.Size <= LargestPinnedOutput)
    memset(Out.Elements, 0, Out.Size);
  else if (!NextDispatch)
    setUp(hipMemset(Out.Elements, 0, Out.Size), "clearing the output");
  setUp(hipDeviceSynchronize(), "clearing the output");
}

} // namespace

void fail(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  vprintf(Format, Arguments);
  va_end(Arguments);
  putchar('\n');
  leave(EXIT_FAILURE);
}

void failCall(const char *Call, hipError_t Error) {
  fail("%.*s returned %s", static_cast<int>(strcspn(Call, "(")), Call,
       nameOf(Error).c_str());
}

Output makeOutput(uint64_t Size) {
  void *Memory = nullptr;
  // The simulated device never writes, so it needs no room for a large output.
  if (Size <= LargestPinnedOutput)
    setUp(hipHostMalloc(&Memory, Size + 1, hipHostMallocPortable),
          "allocating the output");
  else if (!NextDispatch)
    setUp(hipMalloc(&Memory, Size), "allocating the output");
  const Output Out{static_cast<unsigned char *>(Memory), Size};
  clear(Out);
  return Out;
}

uint64_t input(uint64_t Value) { return Value; }

void expectLaunched() {
  if (const hipError_t Error = hipGetLastError())
    failCall("the launch", Error);
}

void expectFilled(Output Out) {
  const uint64_t Covered =
      NextDispatch ? countDispatchedBlocks() : countWrittenElements(Out);
  if (Covered != Out.Size)
    fail("the work covered %lu of %lu elements", Covered, Out.Size);
}

void expectClusters(Output Out, unsigned Blocks) {
  expectFilled(Out);
  for (uint64_t At = 0; At < Out.Size; ++At)
    if (Out.Elements[At] != Blocks)
      fail("the blocks saw clusters of %d, not %u", Out.Elements[At], Blocks);
}

void replay(hipGraph_t Graph, hipStream_t Stream, Output Out) {
  ForgottenDispatches += dispatches().size();
  clear(Out);
  hipGraphExec_t Executable;
  TRY(hipGraphInstantiateWithFlags(&Executable, Graph, 0));
  TRY(hipGraphLaunch(Executable, Stream));
}

void expectRanOn(int Device, hipStream_t Stream) {
  const std::vector<Dispatch> All = dispatches();
  int Actual = 0;
  if (All.empty())
    setUp(hipStreamGetDevice(Stream, &Actual), "asking for a stream's device");
  else
    Actual = All.back().Device;
  if (Actual != Device)
    fail("the kernel ran on device %d, not %d", Actual, Device);
}

void expectDispatchedCooperatively() {
  for (const Dispatch &D : dispatches())
    if (!D.Cooperative)
      fail("the kernel was not launched cooperatively");
}

void expectDispatchedInAnyOrder() {
  const std::vector<Dispatch> All = dispatches();
  if (!All.empty() && All.back().InOrder)
    fail("the kernel waited for the work before it");
}

int main(int Count, char **Arguments) {
  const std::string Half = Count == 2 ? Arguments[1] : "";
  if (Half != "faulty" && Half != "fixed") {
    printf("usage: %s faulty|fixed\n", Arguments[0]);
    return companion::CannotRun;
  }
  Half == "faulty" ? faulty() : fixed();
  finishAllWork();
  leave(EXIT_SUCCESS);
}
