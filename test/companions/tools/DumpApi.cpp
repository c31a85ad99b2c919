// Prints the API table as JSON, for the tests that hold it against HIP's
// headers and against the runtime.

#include "checks/hip/Api.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace hiptidy::hip;

namespace {
/// What the table takes each argument of a function to be.
struct Arguments {
  json::Array All;

  void add(int Index, StringRef Role) {
    if (Index >= 0 || Index == LastArgument)
      All.push_back(json::Array{Index == LastArgument ? -1 : Index, Role});
  }
};
} // namespace

static StringRef roleOfSubject(Effect::Kind Does) {
  switch (Does) {
  case Effect::UseStream:
    return "stream";
  case Effect::UseEvent:
    return "event";
  case Effect::GetDevice:
  case Effect::Create:
  case Effect::Alias:
  case Effect::Query:
  case Effect::Allocate:
  case Effect::QueryCapture:
  case Effect::ExchangeCaptureMode:
    return "output";
  case Effect::BlockOnDevice:
  case Effect::Free:
  case Effect::Pin:
  case Effect::Unpin:
  case Effect::Read:
  case Effect::Write:
    return "memory";
  case Effect::CopyKind:
    return "kind";
  case Effect::BeginCapture:
    return "mode";
  default:
    return "any";
  }
}

static json::Object describe(const Entry &Api) {
  Arguments Uses;
  for (const Effect &E : Api.Effects) {
    Uses.add(E.On, roleOfSubject(E.Does));
    Uses.add(E.With, "any");
    for (const int Size :
         {E.Size.Count, E.Size.Rows, E.Size.Pitch, E.Size.Offset})
      Uses.add(Size, "size");
  }
  const LaunchForm *Form = findLaunchForm(Api.Name);
  if (Form) {
    Uses.add(Form->Stream, "stream");
    Uses.add(Form->StopEvent, "event");
    Uses.add(Form->Shared, "size");
    for (const int Index : {Form->Kernel, Form->Grid, Form->Flags})
      Uses.add(Index, "any");
  }
  const bool IsEverywhere = all_of(
      Api.Effects, [](const Effect &E) { return E.In.First <= Release{7, 2}; });
  return json::Object{{"name", Api.Name},
                      {"arguments", std::move(Uses.All)},
                      {"released", IsEverywhere},
                      {"launches", Form != nullptr},
                      {"enqueues", Api.has(Effect::Enqueue)},
                      {"waits", Api.has(Effect::BlockOnStream)},
                      {"asks", Api.has(Effect::QueryCapture)}};
}

int main() {
  json::Array Rows, Forms;
  for (const Entry &Api : entries())
    Rows.push_back(describe(Api));
  for (const LaunchForm &Form : launchForms())
    Forms.push_back(Form.Name);
  outs() << formatv("{0}\n", json::Value(json::Object{
                                 {"rows", std::move(Rows)},
                                 {"forms", std::move(Forms)},
                                 {"inert", json::Array(inertFunctions())}}));
}
