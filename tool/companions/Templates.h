// The named pieces of C++ from which companions are put together.

#ifndef HIP_TIDY_TOOL_COMPANIONS_TEMPLATES_H
#define HIP_TIDY_TOOL_COMPANIONS_TEMPLATES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace hiptidy::companions {

/// Sections of text, in which ${NAME} stands for another section.
class Templates {
public:
  /// Reads the files in share/companions/templates, which state their format.
  static llvm::Expected<Templates> read(llvm::StringRef Directory);

  /// Adds or replaces a section. The text is never the user's.
  void set(llvm::StringRef Name, const llvm::Twine &Text) {
    Sections[Name] = {Text.str(), ""};
  }

  struct Expansion {
    std::string Text;
    /// The lit features that the sections in it require.
    std::set<std::string> Features;
  };
  llvm::Error expand(llvm::StringRef Text, Expansion &Into) const;

private:
  struct Section {
    std::string Text;
    std::string Feature;
  };
  llvm::StringMap<Section> Sections;
};

} // namespace hiptidy::companions

#endif // HIP_TIDY_TOOL_COMPANIONS_TEMPLATES_H
