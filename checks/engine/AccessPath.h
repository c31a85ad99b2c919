// Where a program keeps a stream or an event: the members and indices that lead
// to it.

#ifndef HIP_TIDY_CHECKS_ENGINE_ACCESSPATH_H
#define HIP_TIDY_CHECKS_ENGINE_ACCESSPATH_H

#include "checks/domain/State.h"
#include "checks/engine/HipValues.h"

namespace hiptidy::engine {

struct AccessPath {
  /// A parameter, the result of a call, or the address of an object.
  const Term *Root = nullptr;
  /// A member or an element is taken from the value of an aggregate.
  struct Step {
    const Term *Aggregate, *Key;
  };
  /// Outermost first. Going through a pointer is taking its element 0.
  llvm::SmallVector<Step, 6> Steps;

  /// The path along which a variable was read.
  static AccessPath of(const Term *Variable);
};

/// The end of an access path, such as `streams[i].handle`. Handles whose
/// suffixes have the same name and root are kept for the same purpose.
struct PathSuffix {
  /// The names of its members, the first with its class.
  std::string Name;
  /// Null if it starts at a member of a class or at a global variable, and so
  /// means the same in every function.
  const Term *Root = nullptr;
  /// The value of the object that has the first member, if it starts at one.
  const Term *Object = nullptr;
  /// Whether that object is an element of a table.
  bool IsInTable = false;
  llvm::SmallVector<const Term *, 4> Indices;
};

/// One for the whole path if it has an index, and one for each member of a
/// class, outermost first.
llvm::SmallVector<PathSuffix, 2> suffixes(const ir::Program &P,
                                          const AccessPath &Path);

/// Visits each value that a stream or an event within \p Object can have.
void forEachHandle(
    domain::Values &Make, const domain::State &Memory, const Term *Object,
    AccessPath Path,
    llvm::function_ref<void(const AccessPath &, Value Handle)> Visit);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_ACCESSPATH_H
