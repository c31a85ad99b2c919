// What a model file says. docs/models.md describes the format.

#ifndef HIP_TIDY_CHECKS_MODELS_MODEL_H
#define HIP_TIDY_CHECKS_MODELS_MODEL_H

#include "checks/ir/Program.h"
#include "checks/models/Expression.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>

namespace hiptidy::models {

inline constexpr unsigned FormatVersion = 1;

/// How many names the braces of one glob may stand for.
inline constexpr size_t MaxAlternatives = 1024;

/// A qualified name, which may be a glob.
struct Pattern {
  /// Shared, because the glob points into it.
  std::shared_ptr<const std::string> Text;
  std::optional<llvm::GlobPattern> Glob;

  bool matches(llvm::StringRef Name) const { return Glob->match(Name); }
};

struct Effect {
  enum Kind {
    // These are the API table's, and do what a function of HIP does.
    SetDevice,
    CreateStream,
    Enqueue,
    Free,
    RecordEvent,
    WaitEvent,
    BlockOnStream,
    BlockOnDevice,
    BeginCapture,
    EndCapture,
    Launch,

    Set,
    Return,
    Require,
    ForgetFrom,
    /// Stands for the effects that are defined under the name Included.
    Include,
  };

  Kind Does = Set;
  Expression On;
  std::string Included;
  std::optional<Expression> Condition;
  /// The further operands that some kinds take.
  std::optional<Expression> Stream, Block, SharedBytes;
  std::vector<Expression> Reads, Writes;
};

struct FunctionModel {
  std::vector<Pattern> Names;
  /// If given, the model is only for overloads that return this type, or that
  /// have this many parameters.
  std::string ResultType;
  std::optional<unsigned> Parameters;
  /// Whether a definition in the analysed code takes precedence.
  bool UnlessDefined = false;
  /// Whether the functions that it is given become entry points.
  bool Binds = false;
  /// The least and the greatest result, or nothing.
  std::vector<int64_t> Range;
  std::vector<Effect> Effects;
};

struct TypeModel {
  std::vector<Pattern> Names;
  std::vector<std::string> Roles;
  /// The members that hold its device and its stream.
  std::string Device, Stream;
};

/// The type of a member that only models have.
enum class MemberType { Integer, Int, Bool, Device, Stream, Pointer };

struct ModelFile {
  std::string Path;
  std::map<std::string, MemberType> Members;
  std::map<std::string, std::vector<Effect>> Definitions;
  /// The methods that a type has by its role, under their unqualified names.
  std::map<std::string, std::vector<FunctionModel>> Roles;
  std::vector<TypeModel> Types;
  std::vector<FunctionModel> Functions;
};

/// Reads one file, which may use the roles and definitions of \p Earlier ones.
/// An error begins with the path and the line.
llvm::Expected<ModelFile>
readModelFile(llvm::StringRef Path, llvm::StringRef Text,
              llvm::ArrayRef<const ModelFile *> Earlier);

} // namespace hiptidy::models

#endif // HIP_TIDY_CHECKS_MODELS_MODEL_H
