// Loads code objects far enough to name their kernels and variables. They come
// from the compiler by way of the runtime, so they are taken to be well formed.

#include "test/companions/simulator/Simulator.h"
#include <algorithm>
#include <elf.h>
#include <list>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

using namespace simulator;

namespace {

struct Symbol {
  std::string Name;
  const char *Address;
  uint32_t Size;

  /// A kernel is known by its descriptor.
  bool isKernel() const { return Name.ends_with(".kd"); }
};

struct Executable {
  std::list<std::vector<char>> Images;
  std::map<std::string, Symbol> Symbols;
};

/// The start of a kernel descriptor, from LLVM's AMDGPU backend guide.
struct KernelDescriptor {
  uint32_t GroupSegmentSize;
  uint32_t PrivateSegmentSize;
  uint32_t ArgumentSize;
};

auto &RuntimeKernels = *new std::set<uint64_t>;

template <typename T>
std::span<const T> tableAt(const char *File, size_t Offset, size_t Count) {
  return {reinterpret_cast<const T *>(File + Offset), Count};
}

std::vector<char> loadSegments(const char *File, const Elf64_Ehdr &Header) {
  std::vector<char> Image;
  for (const Elf64_Phdr &Segment :
       tableAt<Elf64_Phdr>(File, Header.e_phoff, Header.e_phnum)) {
    if (Segment.p_type != PT_LOAD)
      continue;
    Image.resize(std::max(Image.size(), Segment.p_vaddr + Segment.p_memsz));
    std::copy_n(File + Segment.p_offset, Segment.p_filesz,
                &Image[Segment.p_vaddr]);
  }
  return Image;
}

void load(Executable &Into, const char *File) {
  const Elf64_Ehdr &Header = tableAt<Elf64_Ehdr>(File, 0, 1).front();
  const char *Base =
      Into.Images.emplace_back(loadSegments(File, Header)).data();
  const auto Sections =
      tableAt<Elf64_Shdr>(File, Header.e_shoff, Header.e_shnum);
  const auto Table =
      std::ranges::find(Sections, SHT_DYNSYM, &Elf64_Shdr::sh_type);
  const char *Names = File + Sections[Table->sh_link].sh_offset;
  for (const Elf64_Sym &Entry : tableAt<Elf64_Sym>(
           File, Table->sh_offset, Table->sh_size / sizeof(Elf64_Sym))) {
    if (ELF64_ST_TYPE(Entry.st_info) != STT_OBJECT)
      continue;
    const Symbol S{Names + Entry.st_name, Base + Entry.st_value,
                   static_cast<uint32_t>(Entry.st_size)};
    Into.Symbols.emplace(S.Name, S);
    if (S.Name.starts_with("__amd_rocclr_"))
      RuntimeKernels.insert(handleOf(S.Address));
  }
}

} // namespace

bool simulator::isRuntimeKernel(uint64_t KernelObject) {
  return RuntimeKernels.contains(KernelObject);
}

hsa_status_t
hsa_code_object_reader_create_from_memory(const void *File, size_t,
                                          hsa_code_object_reader_t *Out) {
  return answer(Out, handleOf(File));
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t,
                                       hsa_default_float_rounding_mode_t,
                                       const char *, hsa_executable_t *Out) {
  return answer(Out, handleOf(new Executable));
}

hsa_status_t hsa_executable_load_agent_code_object(
    hsa_executable_t Handle, hsa_agent_t, hsa_code_object_reader_t Reader,
    const char *, hsa_loaded_code_object_t *) {
  const std::lock_guard Lock(Mutex);
  load(objectAt<Executable>(Handle.handle),
       &objectAt<const char>(Reader.handle));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t, const char *) {
  return HSA_STATUS_SUCCESS;
}

// The images stay, so that no later kernel gets the address of an earlier one.
hsa_status_t hsa_executable_destroy(hsa_executable_t) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t Handle,
                                               const char *Name,
                                               const hsa_agent_t *,
                                               hsa_executable_symbol_t *Out) {
  const auto &Symbols = objectAt<Executable>(Handle.handle).Symbols;
  const auto Found = Symbols.find(Name);
  return Found == Symbols.end() ? HSA_STATUS_ERROR_INVALID_SYMBOL_NAME
                                : answer(Out, handleOf(&Found->second));
}

hsa_status_t hsa_executable_iterate_symbols(
    hsa_executable_t Handle,
    hsa_status_t (*Callback)(hsa_executable_t, hsa_executable_symbol_t, void *),
    void *Data) {
  return visitEach(objectAt<Executable>(Handle.handle).Symbols,
                   [&](const auto &Entry) {
                     return Callback(Handle, {handleOf(&Entry.second)}, Data);
                   });
}

hsa_status_t
hsa_executable_symbol_get_info(hsa_executable_symbol_t Handle,
                               hsa_executable_symbol_info_t Attribute,
                               void *Out) {
  const auto &S = objectAt<const Symbol>(Handle.handle);
  const auto *Kernel = reinterpret_cast<const KernelDescriptor *>(S.Address);
  switch (Attribute) {
  case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
    return answer(Out, S.isKernel() ? HSA_SYMBOL_KIND_KERNEL
                                    : HSA_SYMBOL_KIND_VARIABLE);
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH:
    return answer<uint32_t>(Out, S.Name.size());
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME:
    S.Name.copy(static_cast<char *>(Out), S.Name.size());
    return HSA_STATUS_SUCCESS;
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS:
    return answer(Out, handleOf(S.Address));
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
    return answer(Out, S.Size);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
    return answer(Out, Kernel->GroupSegmentSize);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
    return answer(Out, Kernel->PrivateSegmentSize);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
    return answer(Out, Kernel->ArgumentSize);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT:
    return answer<uint32_t>(Out, 16);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST:
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    return answer(Out, false);
  default:
    unsupported("symbol attribute", Attribute);
  }
}
