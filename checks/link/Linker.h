// Makes one program of many lowered files.

#ifndef HIP_TIDY_CHECKS_LINK_LINKER_H
#define HIP_TIDY_CHECKS_LINK_LINKER_H

#include "checks/ir/Program.h"
#include "checks/link/Scope.h"
#include "llvm/ADT/StringMap.h"
#include <unordered_map>

namespace hiptidy::link {

/// Keeps one copy of the code that files share, and puts definitions in place
/// of declarations. A declaration that could mean several could do anything.
class Linker {
public:
  /// \p Unit has been through identify(). \p Profile is a number of the
  /// caller's, which the unit's functions are marked with.
  void add(ir::Program Unit, llvm::StringRef Source, uint32_t Profile = 0);
  /// No code that was not added includes the \p PrivateHeaders.
  ir::Program finish(llvm::ArrayRef<std::string> PrivateHeaders = {}) &&;

private:
  class Importer;

  /// A function or variable of the result, as one file has it.
  struct Occurrence {
    uint32_t Id;
    uint32_t Source;
    uint32_t Header;
  };
  template <typename T> using ByDigest = std::unordered_map<ir::Digest, T>;
  struct SymbolTable {
    ByDigest<uint32_t> Ids;
    /// By USR.
    ByDigest<llvm::SmallVector<Occurrence, 1>> Definitions;
    /// The files that have each entry, by its index.
    std::vector<llvm::SmallVector<uint32_t, 2>> Holders;
  };

  /// The definitions that a declaration can mean in one file.
  llvm::SmallVector<Occurrence, 1> candidates(const SymbolTable &Table,
                                              const ir::Symbol &Link,
                                              uint32_t User,
                                              const Scopes &Layout) const;
  /// The definition that a declaration means in all files that have it. It is
  /// \p Id if there is none, and nothing if it is ambiguous.
  std::optional<uint32_t> resolve(const SymbolTable &Table, uint32_t Id,
                                  const ir::Symbol &Link, Scopes &Layout) const;
  void enclose(llvm::ArrayRef<uint32_t> ToFunction, const Scopes &Layout);
  void findOverriders(const Scopes &Layout);
  void redirect(llvm::ArrayRef<uint32_t> ToFunction,
                llvm::ArrayRef<uint32_t> ToGlobal);
  Mention mention(uint32_t Source, uint32_t Header) const {
    return {Source, Out.Files[Header]};
  }

  ir::Program Out;
  std::vector<SourceFile> Sources;
  llvm::StringMap<uint32_t> Files = {{"", 0}}, Names;
  SymbolTable Functions, Globals;
  ByDigest<uint32_t> Classes;
  /// By the USR of the function that they override.
  ByDigest<std::vector<ir::FunctionId>> Overriders;
};

} // namespace hiptidy::link

#endif // HIP_TIDY_CHECKS_LINK_LINKER_H
