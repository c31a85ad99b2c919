// The expressions in which a model names values.

#ifndef HIP_TIDY_CHECKS_MODELS_EXPRESSION_H
#define HIP_TIDY_CHECKS_MODELS_EXPRESSION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace hiptidy::models {

struct Expression {
  enum Kind {
    Number,
    This,
    Result,
    ArgumentAt,     ///< $0, with the index in Value.
    ArgumentNamed,  ///< $name.
    ArgumentOfType, ///< $<name>.
    Member,         ///< (object).name, or .0 for the first field.
    Element,        ///< (object)[(index)].
    Binary,         ///< (left) name (right). "=" is one, too.

    // Functions.
    Device,        ///< The ordinal that (value) is or holds.
    Stream,        ///< The stream that (value) is or holds.
    CurrentDevice, ///< What hipGetDevice gives.
    CurrentStream, ///< The stream that the library Name keeps, for (device).
    Memory,        ///< A pointer into (storage), on (device) or (is pinned).
    IsNew,         ///< Whether (pointer) is one that New has given.
    Address,
    If,
    Unknown,
    New,      ///< The address of a new object.
    Accessor, ///< The member of `this` that is named as the method is.
  };

  Kind K = Number;
  int64_t Value = 0;
  std::string Name;
  std::vector<Expression> Operands;

  const Expression &operator[](size_t Index) const { return Operands[Index]; }
  bool isAssignment() const { return K == Binary && Name == "="; }

  static llvm::Expected<Expression> parse(llvm::StringRef Text);
};

} // namespace hiptidy::models

#endif // HIP_TIDY_CHECKS_MODELS_EXPRESSION_H
