#include "tool/lsp/Round.h"
#include "checks/diagnostics/Grouping.h"
#include "tool/lsp/Diagnostics.h"
#include "tool/report/Baseline.h"
#include "tool/report/Formats.h"
#include "tool/report/Why.h"
#include "tool/run/Linking.h"
#include "tool/support/Overlay.h"

using namespace llvm;
using namespace hiptidy::driver;
using namespace hiptidy::report;

namespace hiptidy::editor {
namespace {

/// The steps of the command, on the text of the buffers.
struct Pipeline {
  explicit Pipeline(const Round &R)
      : R(R), Unsaved(textsOf(R.Open)), Run(R.Options.Run),
        Config(cantFail(Configuration::create(R.Options.Overrides))) {}

  static OverlaidFiles textsOf(const Buffers &Open);
  Error plan();
  void lower() {
    Lowered = lowerUnits(P.Units, W, Run, [] {});
  }
  Expected<Outcome> conclude(const Reports &Found);

  const Round &R;
  const ScopedOverlay Unsaved;
  RunContext Run;
  std::unique_ptr<Configuration> Config;
  Workspace W;
  Plan P;
  std::vector<UnitResult> Lowered;
};

} // namespace

OverlaidFiles Pipeline::textsOf(const Buffers &Open) {
  OverlaidFiles Files;
  for (const auto &[Path, B] : Open)
    Files[Path] = [Text = &B.Text] { return *Text; };
  return Files;
}

Error Pipeline::plan() {
  Inputs Given = R.Options.Inputs;
  Given.Paths = {R.File};
  Given.SkipUnrelated = true;
  Given.WholeProject = R.WholeProject;
  return makePlan(Given, *Config, W).moveInto(P);
}

Expected<Outcome> Pipeline::conclude(const Reports &Found) {
  Expected<Outcome> O =
      merge(P, Lowered, Found, *Config, W, /*AllErrors=*/false);
  if (!O || R.Options.Baseline.empty())
    return O;
  Expected<Baseline> Accepted = Baseline::read(
      R.Options.Baseline, W.projectOf(R.File), /*MayBeNew=*/false);
  if (!Accepted)
    return Accepted.takeError();
  Accepted->apply(*O, P);
  return O;
}

json::Value Round::diagnose(bool Prepare) const {
  Pipeline Steps(*this);
  if (Error E = Steps.plan())
    return describeFailure(toString(std::move(E)));
  if (Prepare)
    preparePrefixes(Steps.P.Units, Steps.W, Steps.Run);
  Steps.lower();
  Expected<Outcome> O =
      Steps.conclude(analyseUnits(Steps.P, Steps.Lowered, Steps.Run));
  if (!O)
    return describeFailure(toString(O.takeError()));
  // Pruning reads the whole directory, so the quick rounds leave it out.
  if (WholeProject || Prepare) {
    Steps.Run.Results.prune();
    Steps.Run.Prefixes.prune();
  }
  O->Findings = groupByGrid(std::move(O->Findings));
  return describeOutcome(*O, File, Open);
}

json::Value Round::explain(unsigned Line) const {
  Pipeline Steps(*this);
  // The diagnostics already show whatever goes wrong here.
  if (errorToBool(Steps.plan()) || !hasLaunchOrCall({File, Line}, Steps.W))
    return nullptr;
  Steps.lower();
  Question Why({File, Line}, Steps.P, Steps.Lowered, *Steps.Config, Steps.W);
  const std::optional<Reports> Found =
      expectedToOptional(Why.analyse(Steps.Run));
  const std::optional<Outcome> O =
      Found ? expectedToOptional(Steps.conclude(*Found)) : std::nullopt;
  if (!O)
    return nullptr;
  std::string Text;
  raw_string_ostream OS(Text);
  Why.answer(*Found, *O, OS);
  // As plain text, no name in the user's code can turn into markup.
  return json::Object{{"contents", json::Object{{"kind", "plaintext"},
                                                {"value", asUtf8(Text)}}}};
}

} // namespace hiptidy::editor
