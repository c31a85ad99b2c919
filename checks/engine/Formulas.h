// Turns the device of a stored handle into formulas that may hold for all
// handles that are stored alike, and back.

#ifndef HIP_TIDY_CHECKS_ENGINE_FORMULAS_H
#define HIP_TIDY_CHECKS_ENGINE_FORMULAS_H

#include "checks/engine/AccessPath.h"
#include "checks/engine/Evidence.h"

namespace hiptidy::engine {

class Formulas {
public:
  Formulas(const ir::Program &P, domain::Values &Make) : P(P), Make(Make) {}

  /// The formulas that give \p Device at \p Place, the likeliest first.
  std::vector<DeviceFormula> abstract(const Term *Device,
                                      const PathSuffix &Place);

  /// The device that a formula gives at \p Place, or null.
  const Term *instantiate(const DeviceFormula &Formula,
                          const PathSuffix &Place);

private:
  using List = std::vector<DeviceFormula>;
  using Meanings = llvm::DenseMap<const Term *, List>;

  void describe(const Term *Contents, const DeviceFormula &Where,
                const PathSuffix &Place, Meanings &Known);
  List express(const Term *T, const Meanings &Known, bool MayBeLocal);
  const Term *evaluate(llvm::ArrayRef<FormulaNode> &Rest,
                       const PathSuffix &Place);

  const ir::Program &P;
  domain::Values &Make;
  /// What FormulaNode::Local refers to, by term id.
  llvm::DenseMap<int64_t, const Term *> Locals;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_FORMULAS_H
