// Every call copies the values of a summary, so they must be small. This lists
// what a function has written, and loses the values that are too large.

#ifndef HIP_TIDY_CHECKS_ENGINE_EXPORTER_H
#define HIP_TIDY_CHECKS_ENGINE_EXPORTER_H

#include "checks/engine/Summary.h"

namespace hiptidy::engine {

class Exporter {
public:
  Exporter(domain::Values &Make, llvm::ArrayRef<Value> Parameters);

  Outcome outcome(const domain::State &End, Value Result, ir::Type Ty);
  /// \p V, with each part of more than \p Limit nodes lost.
  Value simplify(Value V, ir::Type Ty, size_t Limit);
  /// A long stack without the calls in its middle, but for those in which a
  /// value was born at one of \p Births.
  const Frame *shorten(const Frame *Stack, llvm::ArrayRef<uint32_t> Births);

private:
  /// Whether a value holds a handle, a function or an answer of hipGetDevice.
  bool isPrecious(const Term *T);
  /// The number of nodes in a value, or some number above \p Limit.
  size_t sizeOf(const Term *T, size_t Limit);
  /// The record without its elements, if those are too many to be worth
  /// copying.
  std::optional<Value> withoutElements(Value Record);
  void loseStructures(std::vector<domain::Cell> &Writes);
  void findWrites(const domain::Cell &Object, const Term *Initial,
                  std::vector<domain::Cell> &Writes);

  domain::Values &Make;
  llvm::SmallVector<const Term *> Numbers;
  llvm::DenseMap<const Term *, bool> Precious;
  llvm::DenseMap<std::tuple<const Term *, const Origin *, size_t>, Value>
      Simplified;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_EXPORTER_H
