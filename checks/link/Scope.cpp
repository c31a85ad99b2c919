#include "checks/link/Scope.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace hiptidy::link {

static bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory) && (Path.empty() || Path.front() == '/');
}

/// \p Path, without the directories that it shares with \p Other.
static StringRef apartFrom(StringRef Path, StringRef Other) {
  const size_t Shared =
      std::mismatch(Path.begin(), Path.end(), Other.begin(), Other.end())
          .first -
      Path.begin();
  return Path.substr(Path.rfind('/', Shared) + 1);
}

static bool namesDemonstration(StringRef Name) {
  return ir::hasWord(Name, {"bench", "benchmark", "example", "sample"});
}

static bool namesTest(StringRef Path) {
  return ir::hasWord(Path, {"test", "testing", "unittest", "gtest", "mock",
                            "fake", "stub"}) ||
         namesDemonstration(path::parent_path(Path));
}

Scopes::Scopes(ArrayRef<SourceFile> Sources) : Sources(Sources) {
  StringMap<std::set<StringRef>> Mains;
  for (const SourceFile &File : Sources)
    if (File.HasMain)
      Mains[path::parent_path(File.Path)].insert(File.Path);

  for (const SourceFile &File : Sources) {
    Home &Own = Homes.emplace_back();
    StringRef Directory = path::parent_path(File.Path);
    while (!Directory.empty() && !Mains.contains(Directory))
      Directory = path::parent_path(Directory);
    if (Directory.empty())
      continue;
    // Files that lie beside several programs, or beside a test, are a library.
    const std::set<StringRef> &Programs = Mains[Directory];
    const StringRef Main = path::filename(*Programs.begin());
    Own = {Directory,
           File.HasMain || (Programs.size() == 1 && !namesTest(Main) &&
                            !namesDemonstration(Main))};
  }
}

bool Scopes::mayRunWith(uint32_t User, uint32_t Provider) const {
  const SourceFile &Using = Sources[User], &Providing = Sources[Provider];
  if (Using.Path == Providing.Path)
    return true;
  // A test double never stands in for the code that it tests.
  if (namesTest(apartFrom(Providing.Path, Using.Path)) &&
      !namesTest(apartFrom(Using.Path, Providing.Path)))
    return false;
  return !Providing.HasMain ||
         (!Using.HasMain && isInApplication(User) &&
          Homes[User].Directory == Homes[Provider].Directory);
}

bool Scopes::mayMean(Mention Use, Mention Definition) const {
  if (!mayRunWith(Use.Source, Definition.Source))
    return false;
  if (!Use.Header.empty() && Use.Header == Definition.Header)
    return true;
  const StringRef Own = Homes[Use.Source].Directory,
                  Other = Homes[Definition.Source].Directory;
  if (!Other.empty() && Own == Other)
    return true;
  // With nothing in common but the name, the other may be another program's.
  return (Use.Header.empty() || Definition.Header.empty()) &&
         (Other.empty() || isWithin(Own, Other));
}

bool Scopes::isInApplication(uint32_t Source) const {
  return Homes[Source].IsApplication;
}

bool Scopes::isPrivate(Mention Definition) const {
  return isInApplication(Definition.Source) &&
         (Definition.Header.empty() ||
          isWithin(Definition.Header, Homes[Definition.Source].Directory));
}

} // namespace hiptidy::link
