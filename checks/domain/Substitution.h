// Carries what one run of a function has computed into the state of a caller.
// Parameters become arguments, memory that the function read becomes what the
// caller has there, and everything that the function made is made anew.

#ifndef HIP_TIDY_CHECKS_DOMAIN_SUBSTITUTION_H
#define HIP_TIDY_CHECKS_DOMAIN_SUBSTITUTION_H

#include "checks/domain/State.h"

namespace hiptidy::domain {

class Substitution {
public:
  /// \p Before is the caller's state at the call.
  Substitution(Values &Make, State Before)
      : Make(Make), Before(std::move(Before)) {}
  virtual ~Substitution() = default;

  /// Gives a symbol of the callee its value in the caller.
  void bind(const Term *Symbol, Value Actual) { Done[Symbol] = Actual; }
  /// Whether a term of the callee has been carried over.
  bool has(const Term *T) const { return Done.contains(T); }

  Value value(Value V);
  const Term *term(const Term *T) { return contents(T).T; }
  /// The caller's path with the callee's conditions, or null if they cannot
  /// hold.
  const Path *path(const Path *P);
  const Loss *loss(const Loss *Cause);
  /// Makes a write of the callee in \p After, and returns what it has become.
  Cell write(State &After, const Cell &Written);

protected:
  /// The caller's time for one of the callee's. See Origin::Born.
  virtual uint32_t time(uint32_t Inner) const = 0;
  /// The caller's Term::Serial for a frame of the callee, or 0 if it has none.
  virtual uint32_t frame(uint32_t Serial) const = 0;
  /// The address of a global variable.
  virtual const Term *global(uint32_t Id) = 0;

  Values &Make;

private:
  Value contents(const Term *T);
  Value rebuild(const Term *T);
  Value select(const Term *T);
  Value record(const Term *T);
  const Term *address(const Term *T);
  const Term *arithmetic(const Term *T);
  const Term *clone(const Term *T);
  const Origin *origin(const Origin *O);
  bool comesFromInput(const Origin *O);
  llvm::SmallVector<const Term *, 4> operands(const Term *T);

  const State Before;
  llvm::DenseMap<const Term *, Value> Done;
  llvm::DenseMap<const Origin *, const Origin *> Origins;
  llvm::DenseMap<const Path *, const Path *> Paths;
  llvm::DenseMap<const Loss *, const Loss *> Losses;
  /// The callee's terms whose constant result did not fit, with the exact one.
  llvm::DenseMap<const Term *, const Term *> Cuts;
  unsigned Depth = 0;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_SUBSTITUTION_H
