#include "checks/diagnostics/RuleContext.h"

using namespace llvm;

namespace hiptidy {

using engine::Frame;

std::string quote(const Term *T, StringRef Otherwise) {
  const std::string Name = domain::spell(T);
  return Name.empty() ? Otherwise.str() : "'" + Name + "'";
}

FindingBuilder &FindingBuilder::note(ir::Position Where, const Twine &Message) {
  if (!F || !Where)
    return *this;
  Note New{locate(P, Where), Message.str()};
  if (!is_contained(F->Notes, New))
    F->Notes.push_back(std::move(New));
  return *this;
}

/// The call, on the stack of an event, in which a local lives.
static const Frame *frameOf(const Term *Address, const engine::Event &Use) {
  const Term *Root = Address;
  while (Root->K == Term::Part)
    Root = (*Root)[0];
  const Frame *Call = Use.Stack;
  while (Call && Call->Entered != Root->Serial)
    Call = Call->Caller;
  return Call;
}

FindingBuilder &FindingBuilder::follow(ArrayRef<const Origin *> Steps,
                                       const engine::Event &Use) {
  constexpr size_t KeptAtEachEnd = 3;
  SmallVector<std::pair<ir::Position, std::string>> Told;
  for (const Origin *Step : Steps) {
    if (Step->Kind != Origin::Assign && Step->Kind != Origin::Pass)
      continue;
    const std::string Name = quote(Step->Subject, "");
    const Frame *Call = frameOf(Step->Subject, Use);
    if (Name.empty() || (Step->Kind == Origin::Pass && !Call))
      continue;
    Told.emplace_back(Step->Where, Step->Kind == Origin::Assign
                                       ? "it goes into " + Name + " here"
                                       : "it is passed to '" +
                                             Call->Function->Name + "' as " +
                                             Name + " here");
  }
  for (auto [Index, Line] : enumerate(Told))
    if (Index < KeptAtEachEnd || Index + KeptAtEachEnd >= Told.size())
      note(Line.first, Line.second);
  return *this;
}

FindingBuilder &FindingBuilder::reach(const engine::Event &Use,
                                      const Twine &Message) {
  SmallVector<const Frame *> Calls;
  for (const Frame *Call = Use.Stack; Call && Call != At.In;
       Call = Call->Caller)
    if (!Call->Function->IsSystem)
      Calls.push_back(Call);
  for (const Frame *Call : reverse(Calls))
    if (Call->CallSite != At.Where)
      note(Call->CallSite, "'" + Call->Function->Name + "' is called here");
  if (Use.Where.File != At.Where.File || Use.Where.Line != At.Where.Line)
    note(Use.Where, Message);
  return *this;
}

FindingBuilder &FindingBuilder::advise(const Twine &Message) {
  return note(At.Where, Message);
}

FindingBuilder &FindingBuilder::cause(StringRef Input) {
  if (F)
    F->Cause = Input;
  return *this;
}

FindingBuilder &FindingBuilder::grid(ir::Position Where) {
  if (F && Where.File == At.Where.File)
    F->Grid = locate(P, Where);
  return *this;
}

FindingBuilder &FindingBuilder::failsAt(StringRef Input, int64_t Value) {
  if (F)
    F->FailingInputs.emplace(Input, Value);
  return *this;
}

FindingBuilder &FindingBuilder::reproduce(Scenario How) {
  if (F)
    F->Reproducer = std::move(How);
  return *this;
}

FindingBuilder &FindingBuilder::edit(ir::Position Where, StringRef Old,
                                     const Twine &New) {
  if (F)
    F->Fix.push_back({locate(P, Where), Old.str(), New.str()});
  return *this;
}

FindingBuilder RuleContext::warn(Site At, const Twine &Message) {
  const ir::Program &P = Events.Program;
  if (At.About && At.Where)
    record(*At.About, Verdict::Reported, nullptr, At.Where);
  if (isSettled(At))
    return {P, nullptr, At};
  Finding &New = Found[{At.Where, Check}];
  const std::string Text = Message.str();
  const auto [Fault, Consequence] = StringRef(Text).split("; ");
  New = {Check.str(), locate(P, At.Where), Fault.str()};
  if (!Consequence.empty())
    New.Notes.push_back({New.Where, Consequence.str()});
  New.Function = At.In->Function->Name;
  return {P, &New, At};
}

ir::Position RuleContext::askedAbout(const engine::Event &At) const {
  if (!Settings.Why)
    return {};
  const auto IsAsked = [&](ir::Position Where) {
    return Where.Line == Settings.Why->Line &&
           Events.Program.Files[Where.File] == Settings.Why->File;
  };
  if (IsAsked(At.Where))
    return At.Where;
  for (const Frame *Call = At.Stack; Call; Call = Call->Caller)
    if (IsAsked(Call->CallSite))
      return Call->CallSite;
  return {};
}

/// Where a verdict belongs. Within an entry point that is called, what is
/// undecided is the call: the function's own run judges its body.
static ir::Position placeOf(const engine::Event &At, Verdict Result) {
  const Frame *Call =
      Result == Verdict::Reported ? nullptr : enclosingEntryPoint(At);
  return Call ? Call->CallSite : At.Where;
}

bool RuleContext::needsJudging(const engine::Event &At, Verdict Result) const {
  return isExplained(At) ||
         Judged.verdictAt(placeOf(At, Result), Check) < Result;
}

void RuleContext::record(const engine::Event &At, Verdict Result,
                         const Loss *Missing, ir::Position Warning) {
  const ir::Position Where = placeOf(At, Result);
  if (Where && Result != Verdict::Safe)
    Judged.add(Where, Check, Result, Missing, Warning);
  if (const ir::Position Asked = askedAbout(At);
      Asked && (Asked != At.Where || Where == At.Where))
    Judged.add(Asked, Check, Result, Missing, Warning);
}

void RuleContext::judge(const engine::Event &At, Verdict Result,
                        const Loss *Missing) {
  assert(Result != Verdict::Reported && "only a finding makes it reported");
  record(At, Result, Missing, {});
}

void RuleContext::judge(Site At, const Term *IsWrong,
                        ArrayRef<const Term *> Subjects) {
  const engine::Event &Event = *At.About;
  if (!needsJudging(Event, Verdict::Undecided))
    return;
  if (engine::cannotHold(Make, Event, IsWrong))
    judge(Event, Verdict::Safe);
  else if (Found.contains({At.Where, Check}))
    record(Event, Verdict::Reported, nullptr, At.Where);
  else
    judge(Event, Verdict::Undecided,
          engine::explainSilence(Make, Event, Subjects));
}

void RuleContext::explain(const engine::Event &At, ir::Position Where,
                          const Twine &Fact) {
  if (const ir::Position Asked = askedAbout(At))
    Judged.explain(
        Asked, Check,
        {locate(Events.Program, Where ? Where : At.Where), Fact.str()});
}

const Term *RuleContext::runsOn(hip::Releases Versions) {
  if (!Target.includes(Versions))
    return Make.truth(false);
  const Term *Version = Events.property("runtimeVersion");
  const hip::Release First = std::max(Versions.First, Target.Versions.First);
  const hip::Release Last = std::min(Versions.Last, Target.Versions.Last);
  const hip::Release Next{Last.Major, Last.Minor + 1};
  return Make.both(Make.above(Version, Int(First.versionNumber()) - 1),
                   Make.less(Version, Make.constant(Next.versionNumber())));
}

} // namespace hiptidy
