// Which files of a repository can be parts of one program. No build is
// consulted: the evidence is where files lie, which headers they share and
// what they use of each other.

#ifndef HIP_TIDY_CHECKS_LINK_SCOPE_H
#define HIP_TIDY_CHECKS_LINK_SCOPE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace hiptidy::link {

struct SourceFile {
  std::string Path;
  bool HasMain = false;
};

/// A file that declares or defines a name, and the header in which it has
/// seen that declared, if any.
struct Mention {
  uint32_t Source;
  llvm::StringRef Header;
};

class Scopes {
public:
  explicit Scopes(llvm::ArrayRef<SourceFile> Sources);

  /// How well a definition fits a use. Only the best that there are count.
  enum class Fit { None, ByName, ByHeader };
  Fit fit(Mention Use, Mention Definition) const;
  /// Whether code in one file can run in the same process as that of another.
  bool mayRunWith(uint32_t User, uint32_t Provider) const;

  void noteUse(uint32_t User, uint32_t Provider);
  /// Follows the uses from each main function, for the two queries below.
  void findApplications();
  /// Whether a file belongs to one program, rather than to a library.
  bool isInApplication(uint32_t Source) const;
  /// Whether, besides, only that program has the header.
  bool isPrivate(Mention Definition) const;

private:
  /// What the units of one source have in common.
  struct Node {
    /// The nearest directory that has a main function, if any.
    llvm::StringRef Home;
    llvm::SmallSetVector<Node *, 4> Uses;
    /// The sources in Home whose main function leads here.
    llvm::SmallVector<llvm::StringRef, 1> Mains;
  };
  llvm::StringRef home(uint32_t Source) const { return NodeOf[Source]->Home; }

  llvm::ArrayRef<SourceFile> Sources;
  llvm::StringMap<Node> Nodes;
  std::vector<Node *> NodeOf;
};

} // namespace hiptidy::link

#endif // HIP_TIDY_CHECKS_LINK_SCOPE_H
