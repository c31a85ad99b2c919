// Gathers what one trace shows about stored handles, and says which device an
// invariant gives to a handle that was not seen to be created.

#ifndef HIP_TIDY_CHECKS_ENGINE_INVARIANTS_H
#define HIP_TIDY_CHECKS_ENGINE_INVARIANTS_H

#include "checks/engine/Formulas.h"
#include <map>

namespace hiptidy::engine {

struct Event;
struct Invocation;
struct Trace;

/// An invariant, applied to one handle.
struct AssumedOwner {
  const Invariant *Basis;
  PathSuffix Place;
  const Term *Device = nullptr;
};

class Invariants {
public:
  /// \p Given are those that other entry points have shown.
  Invariants(Trace &Events, llvm::ArrayRef<Invariant> Given);

  /// What the trace shows that means something to other entry points.
  std::vector<HandleSite> handleSites() const;

  /// \p Handle is no choice.
  std::optional<AssumedOwner> ownerOf(const Term *Handle);
  ir::Position position(const FilePosition &Where) const;

private:
  /// PathSuffix::Root, by its id, and PathSuffix::Name.
  using Key = std::pair<uint32_t, std::string>;
  struct Uses {
    std::map<std::pair<HandleSite::Kind, ir::Position>, HandleSite> Seen;
    llvm::SmallVector<const Term *, 4> FirstIndices;
  };

  llvm::SmallVector<PathSuffix, 2> placesOf(const Term *Handle) const;
  void observe(HandleSite::Kind K, const PathSuffix &Place, ir::Position Where,
               const Term *Device);
  void observeUse(const Event &At, Value Handle, bool IsLaunch);
  void observeStores(const Invocation &Call);

  Trace &Events;
  llvm::ArrayRef<Invariant> Given;
  Formulas Devices;
  /// Where the object of a method keeps the handles that earlier calls made.
  llvm::DenseMap<const Term *, AccessPath> Members;
  std::map<Key, Uses> Sites;
  /// Those that this trace shows by itself.
  std::map<Key, Invariant> Own;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_INVARIANTS_H
