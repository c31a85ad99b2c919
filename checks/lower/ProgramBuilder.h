// The tables of the program being lowered: files, names, functions, globals.

#ifndef HIP_TIDY_CHECKS_LOWER_PROGRAMBUILDER_H
#define HIP_TIDY_CHECKS_LOWER_PROGRAMBUILDER_H

#include "checks/lower/Lower.h"
#include "checks/models/Emitter.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace hiptidy::lower {

class BodyBuilder;

class ProgramBuilder {
public:
  ProgramBuilder(clang::ASTContext &Context, const ErrorLocations &Errors,
                 const models::ModelSet &Models, Instantiator Instantiate)
      : Context(Context), Instantiate(Instantiate), Errors(Errors),
        Modelled{Models, Program,
                 [this](llvm::StringRef Text) { return name(Text); }} {}

  clang::ASTContext &Context;
  const Instantiator Instantiate;

  /// Where the user wrote this, or the use of the macro whose body holds it.
  ir::Position position(clang::SourceLocation Loc);
  ir::Type type(clang::QualType T) const;
  uint32_t name(llvm::StringRef Text);
  /// The key under which a member is stored.
  std::string memberName(const clang::FieldDecl *Field) const;

  /// These declare on first use, and queue the definition for finish().
  ir::FunctionId function(const clang::FunctionDecl *D, ir::Position Use = {});
  /// A declaration that is never linked to anything.
  ir::FunctionId opaque(const clang::FunctionDecl *D);
  ir::FunctionId chevrons();
  ir::Function declare(const clang::FunctionDecl *D);
  /// Adds a function that the source does not spell. One with a \p Key is made
  /// only once.
  ir::FunctionId synthesize(const void *Key, ir::Function Prototype,
                            llvm::function_ref<void(BodyBuilder &)> Body);
  /// Whether destroying an object may run code that is not the library's.
  bool needsDestruction(clang::QualType T);
  /// Whether a model file may stand in for a function.
  bool hasModel(const clang::FunctionDecl *D) const;
  uint32_t global(const clang::VarDecl *D);

  ir::FunctionId add(ir::Function F) {
    Program.Functions.push_back(std::move(F));
    return Program.Functions.size() - 1;
  }
  uint32_t add(ir::Label L) {
    Program.Labels.push_back(std::move(L));
    return Program.Labels.size() - 1;
  }
  uint32_t add(ir::Bound B) {
    Program.Bounds.push_back(std::move(B));
    return Program.Bounds.size() - 1;
  }
  /// Whether a name is that of a fact about the GPU's layout. Remembered, since
  /// it is asked for every name in every body.
  std::optional<ir::Topology> topology(llvm::StringRef Name);
  /// For a constant, the wave size in it that differs on the device, or null.
  llvm::DenseMap<const clang::Decl *, const clang::NamedDecl *> DeviceWaveSizes;
  void noteEnumerator(const clang::EnumConstantDecl *D);

  bool isLowered(const clang::FunctionDecl *Pattern) const {
    return Patterns.contains(Pattern->getCanonicalDecl());
  }
  const ErrorLocations &errors() const { return Errors; }
  void omit(ir::Omission::Cause Why, clang::SourceLocation Loc,
            const llvm::Twine &Message);

  /// Lowers every body that has been queued, and those that they refer to.
  void lowerQueued();
  ir::Program finish() {
    Program.MatchedModels.assign(Modelled.Matched.begin(),
                                 Modelled.Matched.end());
    return std::move(Program);
  }

private:
  bool applyModel(const clang::FunctionDecl *D);
  void define(ir::FunctionId Id, const clang::FunctionDecl *D);
  void readKernel(ir::Kernel &Facts, const clang::FunctionDecl *D,
                  ir::Position Use);
  ir::Symbol symbol(const clang::NamedDecl *D, bool IsDefined, bool IsLinked);
  uint32_t classOf(const clang::CXXRecordDecl *Record);
  bool hasErrors(const clang::FunctionDecl *D) const;

  /// Instantiation adds to these.
  const ErrorLocations &Errors;
  ir::Program Program;
  models::Target Modelled;
  llvm::DenseMap<clang::FileID, uint32_t> Files;
  llvm::StringMap<uint32_t> Paths, Names;
  llvm::StringMap<std::optional<ir::Topology>> Topologies;
  llvm::DenseMap<const clang::Decl *, uint32_t> Functions, Globals, Classes;
  llvm::DenseMap<const void *, ir::FunctionId> Synthesized;
  llvm::DenseMap<const clang::Decl *, bool> Destructible;
  llvm::DenseSet<const clang::Decl *> Patterns;
  struct KernelsRead {
    unsigned Count = 0;
    bool AllStride = true;
    /// The hashes of their template arguments, but for element types.
    llvm::DenseSet<unsigned> Variants;
  };
  std::map<ir::Position, KernelsRead> KernelsReadAt;
  std::deque<std::pair<ir::FunctionId, const clang::NamedDecl *>> Queue;
};

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_PROGRAMBUILDER_H
