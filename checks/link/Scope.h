// Which files of a repository can be parts of one program. No build is
// consulted: the evidence is where files lie and which headers they share.

#ifndef HIP_TIDY_CHECKS_LINK_SCOPE_H
#define HIP_TIDY_CHECKS_LINK_SCOPE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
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

  /// Whether \p Use can mean \p Definition.
  bool mayMean(Mention Use, Mention Definition) const;
  /// Whether code in one file can run in the same process as that of another.
  bool mayRunWith(uint32_t User, uint32_t Provider) const;
  /// Whether a file belongs to one program, rather than to a library.
  bool isInApplication(uint32_t Source) const;
  /// Whether, besides, only that program has the header.
  bool isPrivate(Mention Definition) const;

private:
  struct Home {
    /// The nearest directory that has a main function, if any.
    llvm::StringRef Directory;
    bool IsApplication = false;
  };
  llvm::ArrayRef<SourceFile> Sources;
  std::vector<Home> Homes;
};

} // namespace hiptidy::link

#endif // HIP_TIDY_CHECKS_LINK_SCOPE_H
