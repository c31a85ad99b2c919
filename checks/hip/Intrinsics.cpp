#include "checks/hip/Intrinsics.h"
#include "checks/hip/Rows.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace hiptidy::hip {

/// In the order of the enumerators.
static constexpr StringLiteral Names[] = {
    "unknown", "bounded",      "forget",       "memory",
    "is-new",  "free",         "load-stream",  "store-stream",
    "enqueue", "enqueue-read", "enqueue-write"};

std::string intrinsicName(StringRef Owner, Intrinsic Which) {
  return (Owner + "#" + Names[size_t(Which)]).str();
}

std::optional<Intrinsic> findIntrinsic(StringRef Name) {
  const StringLiteral *Found = find(Names, Name.split('#').second);
  if (Found == std::end(Names))
    return std::nullopt;
  return Intrinsic(Found - std::begin(Names));
}

const Entry *findEntry(Intrinsic Which) {
  using namespace rows;
  static const Entry Rows[] = {
      {"enqueue", enqueuesOn(0).List},
      {"enqueue-read", (enqueuesOn(0) + reads(1)).List},
      {"enqueue-write", (enqueuesOn(0) + writes(1)).List}};
  return Which < Intrinsic::Enqueue
             ? nullptr
             : &Rows[size_t(Which) - size_t(Intrinsic::Enqueue)];
}

const Entry &poolFree() {
  using namespace rows;
  static const Entry Row{"free", (enqueuesOn(0) + does(Free, 1)).List};
  return Row;
}

} // namespace hiptidy::hip
