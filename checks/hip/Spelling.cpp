#include "checks/hip/Spelling.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy {

static std::string normalise(StringRef Name) {
  std::string Plain = Name.lower();
  erase_if(Plain, [](char C) { return C == '-' || C == '_'; });
  return Plain;
}

unsigned spellingDistance(StringRef A, StringRef B) {
  return StringRef(normalise(A)).edit_distance(normalise(B));
}

StringRef nearestName(StringRef Written, ArrayRef<StringRef> Valid) {
  return *min_element(Valid, [&](StringRef A, StringRef B) {
    return spellingDistance(Written, A) < spellingDistance(Written, B);
  });
}

std::string didYouMean(StringRef Name) {
  return ("; did you mean '" + Name + "'?").str();
}

} // namespace hiptidy
