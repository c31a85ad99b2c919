#include "checks/analyses/Captures.h"
#include "checks/analyses/Grid.h"
#include "checks/hip/Attributes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using hip::Attribute;

static void checkAttribute(RuleContext &C, const Launch &L,
                           const engine::LaunchAttribute &A) {
  domain::Values &Make = C.Make;
  const Site At = blame(L, L.Where, A.Id.born());
  auto Report = [&](Attribute Id, const Term *When, hip::Releases Versions,
                    StringRef Detail, const Twine &Problem,
                    const Twine &Advice) {
    const Term *Goal = Make.all({hasId(C, A, Id), When, C.runsOn(Versions)});
    std::optional<engine::Witness> Example =
        C.isSettled(At) ? std::nullopt : findCase(Make, L, Goal);
    if (!Example)
      return C.judge(At, Goal, A.Id.T);
    FindingBuilder Out = C.warn(At, "'" + L.Form->Name + "' " + Problem +
                                        ", on AMD GPUs with " + Versions.str());
    Scenario How =
        describeLaunch(Scenario::Fault::RejectedAttribute, C, L, &*Example);
    How.Detail = Detail;
    How.Attribute = unsigned(Id);
    explainAttribute(Out, A, Id);
    Out.reach(L, "the launch is here").advise(Advice).reproduce(std::move(How));
  };

  if (C.Target.includes({{7, 0}}))
    if (const Loss *Lost = findAttributeLoss(C, L, A))
      C.judge(L, Verdict::Undecided, Lost);

  const Term *Cooperative = mayBeCooperative(C, L),
             *Plain = Make.negate(Cooperative);
  Report(Attribute::Cooperative,
         Make.both(Plain, engine::isKnown(Make, A.Cooperative.T)),
         hip::CooperativeOnlyReleases, "off",
         "fails when hipLaunchAttributeCooperative is present and 0",
         "leave the attribute out of the list instead");
  for (const hip::AttributeSupport &Row : hip::Attributes) {
    const std::string Name = ("hipLaunchAttribute" + Row.Name).str();
    // An element that was zeroed and never filled in has the id Ignore.
    if (Row.Id == Attribute::Ignore && !A.Id.O)
      continue;
    Report(Row.Id, Cooperative, {Row.Since}, "ignored",
           "ignores " + Name + " in a cooperative launch",
           "leave one of the two attributes out");
    if (!Row.IsHonoured)
      Report(Row.Id, Plain, {Row.Since}, "rejected",
             "fails when it is given " + Name,
             Row.Id == Attribute::Priority
                 ? "create the stream with hipStreamCreateWithPriority instead"
                 : "leave the attribute out on AMD GPUs");
    else if (C.Target.Versions.Last < Row.Since)
      Report(Row.Id, Plain, hip::CooperativeOnlyReleases, "rejected",
             "fails when it is given " + Name,
             "the attribute needs HIP " + Row.Since.str());
  }
}

/// GraphKernelNode::CreateCommand reads another field than the one that is set.
static void checkNodeAttribute(RuleContext &C, const engine::ApiCall &Call) {
  constexpr hip::Releases Versions{{6, 4}};
  const hip::Effect *Set = Call.Api->find(hip::Effect::SetNodeAttribute);
  if (!Set || !C.Target.includes(Versions) ||
      !Call.argument(Set->On)->isConstant(unsigned(Attribute::Cooperative)))
    return;
  Scenario How{Scenario::Fault::RejectedAttribute, Call.Name.str(), "node"};
  How.Attribute = unsigned(Attribute::Cooperative);
  C.warn(siteOf(Call), "a graph node keeps hipLaunchAttributeCooperative but "
                       "ignores it when it runs, on AMD GPUs with " +
                           Versions.str())
      .advise("capture a cooperative launch instead, which HIP 7.2 keeps "
              "cooperative")
      .reproduce(std::move(How));
}

/// Finds launch attributes that the target runtime rejects or ignores.
void checkRejectedAttribute(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    for (const engine::LaunchAttribute &A : L.Attributes)
      checkAttribute(C, L, A);
  for (const engine::ApiCall &Call : C.Events.Calls)
    checkNodeAttribute(C, Call);
}

} // namespace hiptidy
