#include "checks/hip/Api.h"
#include "checks/hip/Intrinsics.h"
#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip {

const Effect *Entry::find(Effect::Kind Does) const {
  const auto Found = all(Does);
  return Found.empty() ? nullptr : &*Found.begin();
}

size_t Entry::argumentsRead() const {
  int Last = NoArgument;
  for (const Effect &E : Effects)
    Last = std::max({Last, E.On == LastArgument ? 0 : E.On, E.With,
                     E.Size.Count, E.Size.Rows, E.Size.Pitch, E.Size.Offset});
  return Last + 1;
}

ArrayRef<Entry> entries() {
  static const std::vector<Entry> Sorted = [] {
    rows::Table All;
    rows::addDeviceRows(All);
    rows::addStreamRows(All);
    rows::addLaunchRows(All);
    rows::addMemoryRows(All);
    rows::addCopyRows(All);
    rows::addCollectiveRows(All);
    sort(All.Entries,
         [](const Entry &A, const Entry &B) { return A.Name < B.Name; });
    return std::move(All.Entries);
  }();
  return Sorted;
}

const Entry *findEntry(StringRef Name) {
  if (const std::optional<Intrinsic> Which = findIntrinsic(Name))
    return findEntry(*Which);
  Name.consume_back(PerThreadSuffix);
  const ArrayRef<Entry> All = entries();
  const Entry *Found =
      partition_point(All, [&](const Entry &E) { return E.Name < Name; });
  return Found != All.end() && Found->Name == Name ? Found : nullptr;
}

} // namespace hiptidy::hip
