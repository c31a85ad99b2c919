// The system, its agents and their instruction set.

#include "test/companions/simulator/Simulator.h"
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <hsa/hsa_ven_amd_loader.h>
#include <string>

using namespace simulator;

namespace {

/// The GPU that HIP_TIDY_SIMULATED_GPU names. A gfx942 has the six dies of an
/// MI300A.
struct Model {
  std::string Name;

  bool isGfx9() const { return Name.starts_with("gfx9"); }
  uint32_t waveSize() const { return isGfx9() ? 64 : 32; }
  uint32_t dies() const { return Name == "gfx942" ? 6 : 1; }
  uint32_t computeUnits() const { return Name == "gfx942" ? 228 : 64; }
  std::string isa() const {
    return "amdgcn-amd-amdhsa--" + Name + (isGfx9() ? ":sramecc+:xnack-" : "");
  }
};

Model model() {
  const char *Name = std::getenv("HIP_TIDY_SIMULATED_GPU");
  return {Name ? Name : "gfx942"};
}

hsa_status_t answerText(void *Out, const std::string &Text) {
  std::memcpy(Out, Text.c_str(), Text.size() + 1);
  return HSA_STATUS_SUCCESS;
}

constexpr uint64_t TicksPerSecond = 1'000'000'000;

} // namespace

uint64_t simulator::now() {
  return std::chrono::steady_clock::now().time_since_epoch() /
         std::chrono::nanoseconds(1);
}

void simulator::unsupported(const char *What, uint64_t Detail) {
  std::fprintf(stderr, "cannot run: the simulated device lacks %s %#lx\n", What,
               Detail);
  std::_Exit(companion::CannotRun);
}

hsa_status_t hsa_init() { return HSA_STATUS_SUCCESS; }
hsa_status_t hsa_shut_down() { return HSA_STATUS_SUCCESS; }

hsa_status_t hsa_amd_register_system_event_handler(
    hsa_amd_system_event_callback_t /*Callback*/, void * /*Data*/) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t Attribute, void *Out) {
  switch (Attribute) {
  case HSA_SYSTEM_INFO_TIMESTAMP:
    return answer(Out, now());
  case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY:
    return answer(Out, TicksPerSecond);
  case HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED:
    return answer(Out, true);
  case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
  case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
  case HSA_AMD_SYSTEM_INFO_DMABUF_SUPPORTED:
    return answer(Out, false);
  default:
    unsupported("system attribute", Attribute);
  }
}

hsa_status_t hsa_system_get_major_extension_table(uint16_t Extension,
                                                  uint16_t /*Version*/,
                                                  size_t /*Size*/,
                                                  void *Table) {
  if (Extension != HSA_EXTENSION_AMD_LOADER)
    unsupported("extension", Extension);
  // Device memory is host memory.
  static_cast<hsa_ven_amd_loader_1_00_pfn_t *>(Table)
      ->hsa_ven_amd_loader_query_host_address = [](const void *Device,
                                                   const void **Host) {
    *Host = Device;
    return HSA_STATUS_SUCCESS;
  };
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*Callback)(hsa_agent_t, void *),
                                void *Data) {
  return visitEach(Agents, [&](hsa_agent_t A) { return Callback(A, Data); });
}

hsa_status_t hsa_agent_get_info(hsa_agent_t Agent, hsa_agent_info_t Attribute,
                                void *Out) {
  const Model Gpu = model();
  switch (static_cast<unsigned>(Attribute)) {
  case HSA_AGENT_INFO_DEVICE:
    return answer(Out,
                  isGpu(Agent) ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
  case HSA_AGENT_INFO_NAME:
    return answerText(Out, Gpu.Name);
  case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
    return answerText(Out, "Simulated " + Gpu.Name);
  case HSA_AMD_AGENT_INFO_UUID:
    return answerText(Out,
                      "GPU-000000000000000" + std::to_string(Agent.handle));
  case HSA_AGENT_INFO_PROFILE:
    return answer(Out, HSA_PROFILE_BASE);
  case HSA_AGENT_INFO_VERSION_MAJOR:
  case HSA_AGENT_INFO_VERSION_MINOR:
    return answer<uint16_t>(Out, 1);
  case HSA_AGENT_INFO_NODE:
  case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID:
  case HSA_AMD_AGENT_INFO_DRIVER_UID:
    return answer<uint32_t>(Out, Agent.handle);
  case HSA_AMD_AGENT_INFO_BDFID:
    return answer<uint32_t>(Out, Agent.handle << 8);
  case HSA_AMD_AGENT_INFO_NEAREST_CPU:
    return answer(Out, Cpu);

  case HSA_AGENT_INFO_WAVEFRONT_SIZE:
    return answer(Out, Gpu.waveSize());
  case HSA_AMD_AGENT_INFO_NUM_XCC:
    return answer(Out, Gpu.dies());
  case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
  case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT:
    return answer(Out, Gpu.computeUnits());
  case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU:
    return answer<uint32_t>(Out, 32);
  case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU:
    return answer<uint32_t>(Out, 4);
  case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE:
    return answer<uint32_t>(Out, 1024);
  case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
    return answer(Out, std::array<uint16_t, 3>{1024, 1024, 1024});
  case HSA_AGENT_INFO_QUEUE_MAX_SIZE:
    return answer<uint32_t>(Out, 1 << 17);
  case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
    return answer(Out, true);

  case HSA_AGENT_INFO_CACHE_SIZE:
    return answer(Out, std::array<uint32_t, 4>{16 << 10, 8 << 20});
  case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
    return answer<uint32_t>(Out, 64);
  case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
  case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
  case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
    return answer<uint32_t>(Out, 1024);
  case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY:
    return answer(Out, TicksPerSecond);
  case HSA_AMD_AGENT_INFO_MEMORY_AVAIL:
  case HSA_AMD_AGENT_INFO_SCRATCH_LIMIT_MAX:
  case HSA_AMD_AGENT_INFO_SCRATCH_LIMIT_CURRENT:
    return answer(Out, MemorySize);
  case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG:
    return answer<uint32_t>(Out, 2);

  // What the device does not have: images, HDP registers and so on.
  case HSA_AGENT_INFO_EXTENSIONS:
    return answer(Out, std::array<uint8_t, 128>{});
  case HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES:
  case HSA_AMD_AGENT_INFO_AQL_EXTENSIONS:
    return answer(Out, std::array<uint8_t, 8>{});
  case HSA_AMD_AGENT_INFO_HDP_FLUSH:
    return answer(Out, hsa_amd_hdp_flush_t{});
  case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS:
    return answer(Out, false);
  case HSA_AMD_AGENT_INFO_CHIP_ID:
  case HSA_AMD_AGENT_INFO_DOMAIN:
  case HSA_AMD_AGENT_INFO_ASIC_REVISION:
  case HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG:
    return answer<uint32_t>(Out, 0);
  default:
    unsupported("agent attribute", Attribute);
  }
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t /*Agent*/,
                                    hsa_status_t (*Callback)(hsa_isa_t, void *),
                                    void *Data) {
  return Callback({1}, Data);
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t /*Isa*/, hsa_isa_info_t Attribute,
                                  void *Out) {
  const std::string Name = model().isa();
  switch (Attribute) {
  case HSA_ISA_INFO_NAME_LENGTH:
    return answer<uint32_t>(Out, Name.size() + 1);
  case HSA_ISA_INFO_NAME:
    return answerText(Out, Name);
  default:
    unsupported("ISA attribute", Attribute);
  }
}
