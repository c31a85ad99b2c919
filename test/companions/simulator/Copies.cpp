// The copy engines.

#include "test/companions/simulator/Simulator.h"
#include <algorithm>
#include <vector>

using namespace simulator;

namespace {

struct Copy {
  void *To;
  const void *From;
  size_t Size;
  std::vector<hsa_signal_t> Dependencies;
  hsa_signal_t Completion;
};

auto &Pending = *new std::vector<Copy>;

} // namespace

bool simulator::advanceCopies() {
  const auto Ready = std::ranges::find_if(Pending, [](const Copy &C) {
    return std::ranges::all_of(C.Dependencies, isDone);
  });
  if (Ready == Pending.end())
    return false;
  std::memmove(Ready->To, Ready->From, Ready->Size);
  complete(Ready->Completion);
  Pending.erase(Ready);
  return true;
}

hsa_status_t hsa_amd_memory_async_copy(void *To, hsa_agent_t, const void *From,
                                       hsa_agent_t, size_t Size, uint32_t Count,
                                       const hsa_signal_t *Dependencies,
                                       hsa_signal_t Completion) {
  const std::lock_guard Lock(Mutex);
  Pending.push_back(
      {To, From, Size, {Dependencies, Dependencies + Count}, Completion});
  settle();
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(
    void *To, hsa_agent_t ToAgent, const void *From, hsa_agent_t FromAgent,
    size_t Size, uint32_t Count, const hsa_signal_t *Dependencies,
    hsa_signal_t Completion, hsa_amd_sdma_engine_id_t, bool) {
  return hsa_amd_memory_async_copy(To, ToAgent, From, FromAgent, Size, Count,
                                   Dependencies, Completion);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t, hsa_agent_t,
                                               uint32_t *Free) {
  *Free = HSA_AMD_SDMA_ENGINE_0 | HSA_AMD_SDMA_ENGINE_1;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t To,
                                                      hsa_agent_t From,
                                                      uint32_t *Preferred) {
  return hsa_amd_memory_copy_engine_status(To, From, Preferred);
}

hsa_status_t hsa_memory_copy(void *To, const void *From, size_t Size) {
  std::memmove(To, From, Size);
  return HSA_STATUS_SUCCESS;
}
