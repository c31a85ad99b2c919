// Signals, their waiters and their handlers. Each change to a signal drives the
// device: there is no thread that plays the GPU.

#include "test/companions/simulator/Simulator.h"
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <hsa/amd_hsa_signal.h>
#include <thread>
#include <vector>

using namespace simulator;

namespace {

struct Handler {
  hsa_signal_t Signal;
  hsa_signal_condition_t Condition;
  hsa_signal_value_t Operand;
  hsa_amd_signal_handler Call;
  void *Argument;
};

auto &Changed = *new std::condition_variable;
auto &Handlers = *new std::vector<Handler>;
bool Exiting = false;

// The runtime reads members of a signal behind its handle.
amd_signal_t &signalAt(hsa_signal_t Signal) {
  return objectAt<amd_signal_t>(Signal.handle);
}

std::atomic_ref<int64_t> valueOf(hsa_signal_t Signal) {
  return std::atomic_ref(const_cast<int64_t &>(signalAt(Signal).value));
}

/// Calls each handler whose condition holds, until none is due at exit.
void runHandlers() {
  std::unique_lock Lock(Mutex);
  while (true) {
    auto Due = Handlers.end();
    Changed.wait(Lock, [&] {
      Due = std::ranges::find_if(Handlers, [](const Handler &H) {
        return satisfies(valueOf(H.Signal), H.Condition, H.Operand);
      });
      return Due != Handlers.end() || Exiting;
    });
    if (Due == Handlers.end())
      return;
    const Handler H = *Due;
    Handlers.erase(Due);
    Lock.unlock();
    const bool Again = H.Call(valueOf(H.Signal), H.Argument);
    Lock.lock();
    if (Again)
      Handlers.push_back(H);
  }
}

/// Stops before the runtime's exit handlers free what the handlers use.
struct HandlerThread {
  std::thread Thread{runHandlers};

  ~HandlerThread() {
    {
      const std::lock_guard Lock(Mutex);
      Exiting = true;
    }
    Changed.notify_all();
    Thread.join();
  }
};

} // namespace

hsa_signal_t simulator::makeSignal(hsa_signal_value_t Value) {
  auto *Signal = new amd_signal_t{};
  Signal->kind = AMD_SIGNAL_KIND_USER;
  Signal->value = Value;
  return {handleOf(Signal)};
}

bool simulator::satisfies(hsa_signal_value_t Value, uint32_t Condition,
                          hsa_signal_value_t Operand) {
  switch (Condition) {
  case HSA_SIGNAL_CONDITION_EQ:
    return Value == Operand;
  case HSA_SIGNAL_CONDITION_NE:
    return Value != Operand;
  case HSA_SIGNAL_CONDITION_LT:
    return Value < Operand;
  case HSA_SIGNAL_CONDITION_GTE:
    return Value >= Operand;
  default:
    unsupported("signal condition", Condition);
  }
}

bool simulator::isDone(hsa_signal_t Signal) {
  return !Signal.handle || valueOf(Signal) == 0;
}

void simulator::complete(hsa_signal_t Signal) {
  if (!Signal.handle)
    return;
  signalAt(Signal).start_ts = now();
  signalAt(Signal).end_ts = now();
  --valueOf(Signal);
}

void simulator::settle() {
  while (advanceQueues() || advanceCopies()) {
  }
  Changed.notify_all();
}

hsa_status_t hsa_signal_create(hsa_signal_value_t Value, uint32_t,
                               const hsa_agent_t *, hsa_signal_t *Out) {
  return answer(Out, makeSignal(Value));
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t Value, uint32_t,
                                   const hsa_agent_t *, uint64_t,
                                   hsa_signal_t *Out) {
  return answer(Out, makeSignal(Value));
}

// The memory stays, since a handler or a barrier may still name the signal.
hsa_status_t hsa_signal_destroy(hsa_signal_t) { return HSA_STATUS_SUCCESS; }

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t Signal) {
  return valueOf(Signal);
}

void hsa_signal_silent_store_relaxed(hsa_signal_t Signal,
                                     hsa_signal_value_t Value) {
  valueOf(Signal) = Value;
}

void hsa_signal_store_relaxed(hsa_signal_t Signal, hsa_signal_value_t Value) {
  const std::lock_guard Lock(Mutex);
  valueOf(Signal) = Value;
  settle();
}

void hsa_signal_store_screlease(hsa_signal_t Signal, hsa_signal_value_t Value) {
  hsa_signal_store_relaxed(Signal, Value);
}

void hsa_signal_add_relaxed(hsa_signal_t Signal, hsa_signal_value_t Value) {
  const std::lock_guard Lock(Mutex);
  valueOf(Signal) += Value;
  settle();
}

void hsa_signal_subtract_relaxed(hsa_signal_t Signal,
                                 hsa_signal_value_t Value) {
  hsa_signal_add_relaxed(Signal, -Value);
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t Signal,
                                             hsa_signal_condition_t Condition,
                                             hsa_signal_value_t Operand,
                                             uint64_t Timeout,
                                             hsa_wait_state_t) {
  std::unique_lock Lock(Mutex);
  // UINT64_MAX means no limit, and would overflow the clock.
  Changed.wait_for(
      Lock,
      std::chrono::nanoseconds(std::min<uint64_t>(Timeout, INT64_MAX / 2)),
      [&] { return satisfies(valueOf(Signal), Condition, Operand); });
  return valueOf(Signal);
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t Signal,
                                          hsa_signal_condition_t Condition,
                                          hsa_signal_value_t Operand,
                                          hsa_amd_signal_handler Call,
                                          void *Argument) {
  static const HandlerThread Thread;
  const std::lock_guard Lock(Mutex);
  Handlers.push_back({Signal, Condition, Operand, Call, Argument});
  Changed.notify_all();
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_async_copy_enable(bool) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t
hsa_amd_profiling_get_dispatch_time(hsa_agent_t, hsa_signal_t Signal,
                                    hsa_amd_profiling_dispatch_time_t *Out) {
  *Out = {signalAt(Signal).start_ts, signalAt(Signal).end_ts};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(
    hsa_signal_t Signal, hsa_amd_profiling_async_copy_time_t *Out) {
  *Out = {signalAt(Signal).start_ts, signalAt(Signal).end_ts};
  return HSA_STATUS_SUCCESS;
}
