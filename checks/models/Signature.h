// What a model needs to know of a declaration, without Clang's AST.

#ifndef HIP_TIDY_CHECKS_MODELS_SIGNATURE_H
#define HIP_TIDY_CHECKS_MODELS_SIGNATURE_H

#include "checks/ir/Program.h"

namespace hiptidy::models {

/// A parameter or a result. But for the first three flags, it describes what is
/// left of the type without a reference, a pointer and an optional.
struct Shape {
  struct Field {
    std::string Name;
    /// What the field is stored under.
    std::string Key;
    ir::Type Ty;
    bool IsPointer;
  };

  bool IsReference = false, IsPointer = false, IsMutable = false;
  /// For an optional, the members that lead to its value and to its flag.
  std::vector<std::string> Payload, Engaged;

  std::string Name;
  ir::Type Ty;
  /// The qualified names of the class or enumeration, and then of its bases.
  std::vector<std::string> Classes;
  std::vector<Field> Fields;

  bool isOptional() const { return !Engaged.empty(); }
};

struct Signature {
  std::optional<Shape> This, Result;
  std::vector<Shape> Parameters;
};

/// The names under which a function is looked up.
struct FunctionName {
  std::string Qualified;
  /// For a method: its class, and its name in a role.
  std::string Class, InRole;
  /// Whether the analysed code defines it.
  bool IsDefined = false;
};

/// The names that a role has for the special member functions. A copy is any
/// constructor or assignment from another object of the class.
inline constexpr llvm::StringLiteral Constructor = "(constructor)",
                                     Destructor = "(destructor)",
                                     Copy = "(copy)";

} // namespace hiptidy::models

#endif // HIP_TIDY_CHECKS_MODELS_SIGNATURE_H
