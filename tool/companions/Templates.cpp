#include "tool/companions/Templates.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::companions {

Expected<Templates> Templates::read(StringRef Directory) {
  Templates All;
  for (const char *File :
       {"launches.txt", "calls.txt", "faults.txt", "memory.txt", "sizes.txt"}) {
    Expected<std::string> Text =
        driver::readText(driver::joinPath(Directory, File));
    if (!Text)
      return Text.takeError();
    for (StringRef Part : drop_begin(split(*Text, "\n//--- "))) {
      const auto [Heading, Body] = Part.split('\n');
      const auto [Name, Feature] = Heading.split(": ");
      All.Sections[Name] = {Body.rtrim().str(), Feature.str()};
    }
  }
  return All;
}

Error Templates::expand(StringRef Text, Expansion &Into) const {
  while (true) {
    const auto [Plain, Reference] = Text.split("${");
    Into.Text += Plain;
    if (Reference.empty())
      return Error::success();
    const auto [Name, Rest] = Reference.split('}');
    const auto Found = Sections.find(Name);
    if (Found == Sections.end())
      return createStringError("there is no template for '" + Name + "'");
    if (!Found->second.Feature.empty())
      Into.Features.insert(Found->second.Feature);
    if (Error E = expand(Found->second.Text, Into))
      return E;
    Text = Rest;
  }
}

} // namespace hiptidy::companions
