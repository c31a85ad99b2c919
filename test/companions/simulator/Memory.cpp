// Memory pools. All of them hand out anonymous host memory.

#include "test/companions/simulator/Simulator.h"
#include <map>
#include <sys/mman.h>

using namespace simulator;

namespace {

struct Pool {
  hsa_agent_t Owner;
  hsa_amd_segment_t Segment;
  uint32_t Flags;
};

constexpr uint32_t Fine = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
constexpr uint32_t Coarse = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
constexpr uint32_t Arguments = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT;

constexpr Pool Pools[] = {
    {Cpu, HSA_AMD_SEGMENT_GLOBAL, Fine},
    {Cpu, HSA_AMD_SEGMENT_GLOBAL, Fine | Arguments},
    {Cpu, HSA_AMD_SEGMENT_GLOBAL, Coarse},
    {Agents[1], HSA_AMD_SEGMENT_GLOBAL, Coarse},
    {Agents[1], HSA_AMD_SEGMENT_GLOBAL, Fine},
    {Agents[1], HSA_AMD_SEGMENT_GROUP, 0},
    {Agents[2], HSA_AMD_SEGMENT_GLOBAL, Coarse},
    {Agents[2], HSA_AMD_SEGMENT_GLOBAL, Fine},
    {Agents[2], HSA_AMD_SEGMENT_GROUP, 0},
};

constexpr size_t PageSize = 4096;
constexpr size_t SharedMemorySize = 64 << 10;

struct Allocation {
  size_t Size;
  const Pool *From;
};

/// By first address, falling: lower_bound finds the one around an address.
auto &Allocations = *new std::map<char *, Allocation, std::greater<>>;

hsa_status_t mapPages(size_t Size, void **Out) {
  *Out = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return *Out == MAP_FAILED ? HSA_STATUS_ERROR_OUT_OF_RESOURCES
                            : HSA_STATUS_SUCCESS;
}

} // namespace

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t Agent, hsa_status_t (*Callback)(hsa_amd_memory_pool_t, void *),
    void *Data) {
  return visitEach(Pools, [&](const Pool &P) {
    return P.Owner.handle == Agent.handle ? Callback({handleOf(&P)}, Data)
                                          : HSA_STATUS_SUCCESS;
  });
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t Handle,
                                          hsa_amd_memory_pool_info_t Attribute,
                                          void *Out) {
  const auto &P = objectAt<const Pool>(Handle.handle);
  const bool Global = P.Segment == HSA_AMD_SEGMENT_GLOBAL;
  switch (Attribute) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
    return answer(Out, P.Segment);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
    return answer(Out, P.Flags);
  case HSA_AMD_MEMORY_POOL_INFO_SIZE:
    return answer<size_t>(Out, Global ? MemorySize : SharedMemorySize);
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE:
    return answer(Out, PageSize);
  default:
    unsupported("memory pool attribute", Attribute);
  }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(
    hsa_agent_t Agent, hsa_amd_memory_pool_t Handle,
    hsa_amd_agent_memory_pool_info_t Attribute, void *Out) {
  const bool Own =
      objectAt<const Pool>(Handle.handle).Owner.handle == Agent.handle;
  switch (Attribute) {
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
    return answer(Out, Own ? HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT
                           : HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS:
    return answer<uint32_t>(Out, Own ? 0 : 1);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
    return answer(Out, hsa_amd_memory_pool_link_info_t{
                           .atomic_support_32bit = true,
                           .atomic_support_64bit = true,
                           .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE});
  default:
    unsupported("memory link attribute", Attribute);
  }
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t Handle,
                                          size_t Size, uint32_t /*Flags*/,
                                          void **Out) {
  if (const hsa_status_t Status = mapPages(Size, Out))
    return Status;
  const std::lock_guard Lock(Mutex);
  Allocations[static_cast<char *>(*Out)] = {
      Size, &objectAt<const Pool>(Handle.handle)};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_pool_free(void *Address) {
  const std::lock_guard Lock(Mutex);
  const auto Freed = Allocations.extract(static_cast<char *>(Address));
  if (!Freed)
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  munmap(Address, Freed.mapped().Size);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_pointer_info(const void *Address,
                                  hsa_amd_pointer_info_t *Info,
                                  void *(* /*Allocate*/)(size_t),
                                  uint32_t * /*Count*/,
                                  hsa_agent_t ** /*Accessible*/) {
  const std::lock_guard Lock(Mutex);
  const auto *Byte = static_cast<const char *>(Address);
  const auto Found = Allocations.lower_bound(Byte);
  Info->type = HSA_EXT_POINTER_TYPE_UNKNOWN;
  if (Found == Allocations.end() || Byte >= Found->first + Found->second.Size)
    return HSA_STATUS_SUCCESS;
  Info->type = HSA_EXT_POINTER_TYPE_HSA;
  Info->agentBaseAddress = Info->hostBaseAddress = Found->first;
  Info->sizeInBytes = Found->second.Size;
  Info->agentOwner = Found->second.From->Owner;
  return HSA_STATUS_SUCCESS;
}

// Every agent can reach every address, so access and pinning need no work.

hsa_status_t hsa_amd_agents_allow_access(uint32_t, const hsa_agent_t *,
                                         const uint32_t *, const void *) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *Host, size_t, hsa_agent_t *, int,
                                         hsa_amd_memory_pool_t, uint32_t,
                                         void **Device) {
  *Device = Host;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_unlock(void *) { return HSA_STATUS_SUCCESS; }

// Virtual memory, which hipMallocAsync needs. A reserved range is usable at
// once, so the memory mapped into it is only a name.

hsa_status_t hsa_amd_vmem_address_reserve(void **Out, size_t Size, uint64_t,
                                          uint64_t) {
  return mapPages(Size, Out);
}

hsa_status_t hsa_amd_vmem_address_reserve_align(void **Out, size_t Size,
                                                uint64_t, uint64_t, uint64_t) {
  return mapPages(Size, Out);
}

hsa_status_t hsa_amd_vmem_address_free(void *Address, size_t Size) {
  munmap(Address, Size);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_vmem_handle_create(hsa_amd_memory_pool_t From, size_t,
                                        hsa_amd_memory_type_t, uint64_t,
                                        hsa_amd_vmem_alloc_handle_t *Out) {
  return answer(Out, From.handle);
}

hsa_status_t hsa_amd_vmem_handle_release(hsa_amd_vmem_alloc_handle_t) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_vmem_map(void *, size_t, size_t,
                              hsa_amd_vmem_alloc_handle_t, uint64_t) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_vmem_unmap(void *, size_t) { return HSA_STATUS_SUCCESS; }

hsa_status_t hsa_amd_vmem_set_access(void *, size_t,
                                     const hsa_amd_memory_access_desc_t *,
                                     size_t) {
  return HSA_STATUS_SUCCESS;
}
