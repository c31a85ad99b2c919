// A stand-in for libhsa-runtime64 with one CPU and two GPUs, on which AMD's
// unmodified HIP runtime runs. Kernels are recorded and never executed. It
// imitates nothing of HIP and validates nothing: every error is the runtime's.

#ifndef HIP_TIDY_TEST_COMPANIONS_SIMULATOR_SIMULATOR_H
#define HIP_TIDY_TEST_COMPANIONS_SIMULATOR_SIMULATOR_H

// The entry points that these headers declare are what the library exports.
#pragma GCC visibility push(default)
#include "share/companions/support/dispatch.h"
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#pragma GCC visibility pop

#include <cstdint>
#include <cstring>
#include <mutex>

namespace simulator {

/// Guards all state, none of which is ever destroyed: the runtime's exit
/// handlers run after ours.
inline std::mutex &Mutex = *new std::mutex;

/// Ends the program, because the runtime asked for something not simulated.
[[noreturn]] void unsupported(const char *What, uint64_t Detail);

/// Stores the answer to a get_info query, whose type the query fixes.
template <typename T> hsa_status_t answer(void *Out, const T &Value) {
  std::memcpy(Out, static_cast<const void *>(&Value), sizeof(T));
  return HSA_STATUS_SUCCESS;
}

/// An HSA handle is the address of our object.
template <typename T> T &objectAt(uint64_t Handle) {
  return *reinterpret_cast<T *>(Handle); // NOLINT(performance-no-int-to-ptr)
}
template <typename T> uint64_t handleOf(const T *Object) {
  return reinterpret_cast<uint64_t>(Object);
}

/// Implements an iterate function: the first other status ends the walk.
template <typename Range, typename Visitor>
hsa_status_t visitEach(Range &&Items, Visitor Visit) {
  for (auto &Item : Items)
    if (const hsa_status_t Status = Visit(Item))
      return Status;
  return HSA_STATUS_SUCCESS;
}

// Agents.cpp

inline constexpr hsa_agent_t Cpu{1};
inline constexpr hsa_agent_t Agents[] = {Cpu, {2}, {3}};
inline constexpr uint64_t MemorySize = uint64_t{64} << 30;

inline bool isGpu(hsa_agent_t Agent) { return Agent.handle != Cpu.handle; }
inline int deviceIndex(hsa_agent_t Gpu) {
  return static_cast<int>(Gpu.handle - Agents[1].handle);
}
/// The system clock, in nanoseconds.
uint64_t now();

// Signals.cpp

hsa_signal_t makeSignal(hsa_signal_value_t Value);
bool satisfies(hsa_signal_value_t Value, uint32_t Condition,
               hsa_signal_value_t Operand);
/// Whether a dependency, which may be absent, has reached zero.
bool isDone(hsa_signal_t Signal);
/// Ends the work that a signal, which may be absent, stands for. Needs Mutex.
void complete(hsa_signal_t Signal);
/// Does all work that has become possible, and wakes waiters. Needs Mutex.
void settle();

// Queues.cpp and Copies.cpp. Both need Mutex, and say whether they did work.

bool advanceQueues();
bool advanceCopies();

// Loader.cpp

/// Whether a kernel is one of the runtime's own for copies and fills. Needs
/// Mutex.
bool isRuntimeKernel(uint64_t KernelObject);

} // namespace simulator

#endif // HIP_TIDY_TEST_COMPANIONS_SIMULATOR_SIMULATOR_H
