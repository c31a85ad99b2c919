// Queues, and the record of the dispatch packets that went through them.

#include "test/companions/simulator/Simulator.h"
#include <algorithm>
#include <atomic>
#include <list>
#include <vector>

using namespace simulator;

namespace {

union alignas(64) Packet {
  uint16_t Header = HSA_PACKET_TYPE_INVALID;
  hsa_kernel_dispatch_packet_t Kernel;
  hsa_barrier_and_packet_t Barrier;
  hsa_amd_barrier_value_packet_t ValueBarrier;
};

struct Queue : hsa_queue_t {
  hsa_agent_t Agent;
  std::vector<Packet> Ring;
  uint64_t Read = 0;
  uint64_t Written = 0;
};

auto &Queues = *new std::list<Queue>;
auto &Dispatches = *new std::vector<companion::Dispatch>;

Queue &queueAt(const hsa_queue_t *Handle) {
  return *static_cast<Queue *>(const_cast<hsa_queue_t *>(Handle));
}

void record(const Queue &Q, const hsa_kernel_dispatch_packet_t &P) {
  if (isRuntimeKernel(P.kernel_object))
    return;
  Dispatches.push_back(
      {deviceIndex(Q.Agent),
       Q.type == HSA_QUEUE_TYPE_COOPERATIVE,
       (P.header & 1 << HSA_PACKET_HEADER_BARRIER) != 0,
       {P.grid_size_x, P.grid_size_y, P.grid_size_z},
       {P.workgroup_size_x, P.workgroup_size_y, P.workgroup_size_z}});
}

/// Carries out a packet, unless it is unwritten or has to wait.
bool consume(const Queue &Q, Packet &P) {
  // The runtime writes the header last.
  const uint8_t Type = std::atomic_ref(P.Header).load();
  switch (Type) {
  case HSA_PACKET_TYPE_INVALID:
    return false;
  case HSA_PACKET_TYPE_KERNEL_DISPATCH:
    record(Q, P.Kernel);
    complete(P.Kernel.completion_signal);
    return true;
  case HSA_PACKET_TYPE_BARRIER_AND:
    if (!std::ranges::all_of(P.Barrier.dep_signal, isDone))
      return false;
    complete(P.Barrier.completion_signal);
    return true;
  case HSA_PACKET_TYPE_VENDOR_SPECIFIC: {
    const hsa_amd_barrier_value_packet_t &B = P.ValueBarrier;
    if (B.header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE)
      unsupported("vendor packet", B.header.AmdFormat);
    if (B.signal.handle &&
        !satisfies(hsa_signal_load_relaxed(B.signal) & B.mask, B.cond, B.value))
      return false;
    complete(B.completion_signal);
    return true;
  }
  default:
    unsupported("packet type", Type);
  }
}

} // namespace

bool simulator::advanceQueues() {
  bool Advanced = false;
  for (Queue &Q : Queues)
    while (consume(Q, Q.Ring[Q.Read % Q.size])) {
      Q.Ring[Q.Read++ % Q.size].Header = HSA_PACKET_TYPE_INVALID;
      Advanced = true;
    }
  return Advanced;
}

bool simulatedDispatch(size_t Index, companion::Dispatch *Out) {
  const std::lock_guard Lock(Mutex);
  if (Index >= Dispatches.size())
    return false;
  *Out = Dispatches[Index];
  return true;
}

hsa_status_t hsa_queue_create(hsa_agent_t Agent, uint32_t Size,
                              hsa_queue_type32_t Type,
                              void (*)(hsa_status_t, hsa_queue_t *, void *),
                              void *, uint32_t, uint32_t, hsa_queue_t **Out) {
  const std::lock_guard Lock(Mutex);
  Queue &Q = Queues.emplace_back();
  Q.Agent = Agent;
  Q.Ring.resize(Size);
  Q.type = Type;
  Q.features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH;
  Q.base_address = Q.Ring.data();
  Q.doorbell_signal = makeSignal(-1);
  Q.size = Size;
  Q.id = handleOf(&Q);
  *Out = &Q;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t *Handle) {
  const std::lock_guard Lock(Mutex);
  Queues.remove_if([&](const Queue &Q) { return &Q == Handle; });
  return HSA_STATUS_SUCCESS;
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t *Handle,
                                             uint64_t Count) {
  const std::lock_guard Lock(Mutex);
  return (queueAt(Handle).Written += Count) - Count;
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t *Handle) {
  return hsa_queue_add_write_index_screlease(Handle, 0);
}

uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t *Handle) {
  const std::lock_guard Lock(Mutex);
  return queueAt(Handle).Read;
}

uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t *Handle) {
  return hsa_queue_load_read_index_relaxed(Handle);
}

hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *, int) {
  return HSA_STATUS_SUCCESS;
}
