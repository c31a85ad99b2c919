#include "checks/link/Scope.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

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
  return ir::hasWord(
      Name, {"bench", "benchmark", "demo", "example", "sample", "tutorial"});
}

static bool namesTest(StringRef Path) {
  return ir::hasWord(Path, {"test", "testing", "unittest", "gtest", "mock",
                            "fake", "stub"}) ||
         namesDemonstration(path::parent_path(Path));
}

/// Whether a main function is there only to try other code.
static bool namesTrial(StringRef Main) {
  const StringRef Name = path::filename(Main);
  return namesTest(Name) || namesDemonstration(Name);
}

Scopes::Scopes(ArrayRef<SourceFile> Sources) : Sources(Sources) {
  StringSet<> Homes;
  for (const SourceFile &File : Sources)
    if (File.HasMain)
      Homes.insert(path::parent_path(File.Path));

  for (const SourceFile &File : Sources) {
    StringRef &Home = NodeOf.emplace_back(&Nodes[File.Path])->Home;
    Home = path::parent_path(File.Path);
    while (!Home.empty() && !Homes.contains(Home))
      Home = path::parent_path(Home);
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
         (!Using.HasMain && home(User) == home(Provider) &&
          !namesTrial(Providing.Path));
}

Scopes::Fit Scopes::fit(Mention Use, Mention Definition) const {
  if (!mayRunWith(Use.Source, Definition.Source))
    return Fit::None;
  if (!Use.Header.empty() && Use.Header == Definition.Header)
    return Fit::ByHeader;
  const StringRef Own = home(Use.Source), Other = home(Definition.Source);
  if (!Other.empty() && Own == Other)
    return Fit::ByName;
  // With nothing in common but the name, the other may be another program's.
  return (Use.Header.empty() || Definition.Header.empty()) &&
                 (Other.empty() || isWithin(Own, Other))
             ? Fit::ByName
             : Fit::None;
}

void Scopes::noteUse(uint32_t User, uint32_t Provider) {
  if (home(User) == home(Provider))
    NodeOf[User]->Uses.insert(NodeOf[Provider]);
}

void Scopes::findApplications() {
  for (const auto [File, Start] : zip_equal(Sources, NodeOf))
    for (SmallVector<Node *> Work(File.HasMain, Start); !Work.empty();) {
      Node &Next = *Work.pop_back_val();
      // What two programs share is a library, however many more there are.
      if (Next.Mains.size() > 1 || is_contained(Next.Mains, File.Path))
        continue;
      Next.Mains.push_back(File.Path);
      append_range(Work, Next.Uses);
    }
}

bool Scopes::isInApplication(uint32_t Source) const {
  const ArrayRef<StringRef> Mains = NodeOf[Source]->Mains;
  return Sources[Source].HasMain ||
         (Mains.size() == 1 && !namesTrial(Mains.front()));
}

bool Scopes::isPrivate(Mention Definition) const {
  return isInApplication(Definition.Source) &&
         (Definition.Header.empty() ||
          isWithin(Definition.Header, home(Definition.Source)));
}

} // namespace hiptidy::link
