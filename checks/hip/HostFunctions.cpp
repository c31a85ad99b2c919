#include "checks/hip/HostFunctions.h"
#include "checks/hip/Rows.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace hiptidy::hip {

static StringMap<Entry> makeHostFunctions() {
  using namespace rows;
  const auto Allocates = [](int Bytes) {
    return Effects{{{.Does = Allocate,
                     .On = ReturnValue,
                     .Where = Space::Host,
                     .Size = {Bytes}}}};
  };
  Table T;
  T.add({"malloc"}, Allocates(0));
  T.add({"aligned_alloc"}, Allocates(1));
  T.add({"free"}, does(Free, 0));
  T.add({"memcpy", "memmove", "strcpy", "strncpy"}, reads(1) + writes(0));
  T.add({"memcmp", "strcmp", "strncmp"}, reads(0) + reads(1));
  T.add({"memset", "fread", "fill", "fill_n", "iota", "generate", "sort"},
        writes(0));
  T.add({"strlen", "fwrite", "accumulate", "reduce", "max_element",
         "min_element", "find", "count", "equal", "transform"},
        reads(0));
  T.add({"copy", "copy_n"}, reads(0) + writes(2));
  // These change only a file or a clock's value, and wait for no stream.
  T.add({"fprintf", "fputs", "fputc", "fflush", "fclose", "snprintf", "time",
         "gettimeofday", "clock_gettime"},
        {});
  // Methods, whose argument 0 is the object.
  T.add({"basic_string", "assign", "append", "write"}, reads(1));
  T.add({"read"}, writes(1));

  StringMap<Entry> ByName;
  for (Entry &Row : T.Entries)
    ByName.try_emplace(Row.Name, std::move(Row));
  return ByName;
}

const Entry *findHostFunction(StringRef Name) {
  static const StringMap<Entry> Functions = makeHostFunctions();
  if (Name.starts_with("std::"))
    Name = Name.rsplit("::").second;
  Name.consume_front("__builtin_");
  const auto Found = Functions.find(Name);
  return Found == Functions.end() ? nullptr : &Found->second;
}

bool concernsOrderOrMemory(const Effect &E) {
  using enum Effect::Kind;
  return is_contained({UseStream, UseEvent, Enqueue, BlockOnDevice, Allocate,
                       Free, Pin, DescribeNode},
                      E.Does) ||
         E.Handle == Object::Graph;
}

} // namespace hiptidy::hip
