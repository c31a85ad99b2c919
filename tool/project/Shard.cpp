#include "tool/project/Shard.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace hiptidy::driver {

Expected<Shard> Shard::parse(StringRef Text) {
  const auto [Index, Count] = Text.split('/');
  Shard S{};
  if (Index.getAsInteger(10, S.Index) || Count.getAsInteger(10, S.Count) ||
      S.Index < 1 || S.Index > S.Count)
    return createStringError("'" + Text +
                             "' is not I/N with I from 1 to N, as in 2/8");
  return S;
}

std::vector<Unit> Shard::shareOf(ArrayRef<Unit> Units) const {
  // The fixed cost of parsing a file, as an equivalent number of source bytes.
  constexpr uint64_t Overhead = 200'000;
  auto Order = to_vector(make_pointer_range(Units));
  sort(Order, [](const Unit *A, const Unit *B) {
    return std::tie(B->Size, A) < std::tie(A->Size, B);
  });

  // Each unit, the largest first, goes to the shard that has the least so far.
  std::set<std::pair<uint64_t, unsigned>> Loads;
  for (size_t I = 1; I <= std::min<size_t>(Count, Units.size()); ++I)
    Loads.emplace(0, I);
  std::vector<Unit> Share;
  for (const Unit *U : Order) {
    const auto [Load, Taker] = Loads.extract(Loads.begin()).value();
    Loads.emplace(Load + U->Size + Overhead, Taker);
    if (Taker == Index)
      Share.push_back(*U);
  }
  return Share;
}

} // namespace hiptidy::driver
