#include "checks/analyses/Captures.h"
#include "checks/hip/Attributes.h"

using namespace llvm;

namespace hiptidy {

/// Whether anything in the program asks for a property.
static bool isEverQueried(const ir::Program &P, StringRef Member) {
  const auto *Property =
      find_if(hip::deviceProperties(), [&](const hip::DeviceProperty &Row) {
        return Row.Name == Member;
      });
  return is_contained(P.Names, Member) ||
         is_contained(make_second_range(P.DeviceAttributes),
                      Property->Attribute);
}

static void checkQuery(RuleContext &C, const Launch &L, const Term *Needs,
                       StringRef Kind, StringRef Property,
                       const Twine &Consequence) {
  if (Needs->isConstant(0) || C.isSettled(siteOf(L)))
    return;
  // Trying, and falling back on failure, is as good as asking.
  if (any_of(C.Events.Launches, [&](const Launch &Later) {
        return Later.Sequence > L.Sequence &&
               !findCase(C.Make, Later,
                         C.Make.equal(L.Status, C.Make.constant(0)));
      }))
    return;
  // The answer may have been stored, or be behind a predicate that is not seen.
  const bool AskedElsewhere = isEverQueried(C.Events.Program, Property) &&
                              !C.Events.hasAskedFor(Property);
  if (isTestedOnPath(L, [&](const Term *T) {
        return T->From == HipSource::Architecture ||
               (T->Ty == ir::Bool &&
                (AskedElsewhere || T->K != Term::Symbol || !T->isInput())) ||
               (AskedElsewhere && T->K == Term::Select);
      }))
    return;
  const Term *Lacks = C.Make.negate(C.Events.property(Property));
  if (findCase(C.Make, L, C.Make.both(Needs, Lacks)))
    C.warn(
         siteOf(L),
         "the " + Kind +
             " launch is made without asking whether the device supports it; " +
             Consequence)
        .advise(
            "test '" + Property +
            "' in hipDeviceProp_t first, and fall back on an ordinary launch")
        .reproduce({Scenario::Fault::MissingCapability, L.Form->Name.str(),
                    Kind.str()});
}

static void checkQueries(RuleContext &C, const Launch &L) {
  domain::Terms &Make = C.Make;
  const bool IsMulti = L.Form->Passing == hip::Layout::StructArray;
  checkQuery(
      C, L, L.Form->isCooperative() ? Make.truth(true) : mayBeCooperative(C, L),
      "cooperative",
      IsMulti ? "cooperativeMultiDeviceLaunch" : "cooperativeLaunch",
      "on an AMD GPU that does not, it fails with " + hip::Releases().str());

  const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
  const Term *UsesCluster = Make.truth(Kernel && Kernel->Device->Cluster);
  for (const engine::LaunchAttribute &A : L.Attributes)
    UsesCluster =
        Make.either(UsesCluster, hasId(C, A, hip::Attribute::ClusterDimension));
  if (!C.Events.hasAskedFor("clusterOccupancy"))
    checkQuery(C, L, UsesCluster, "cluster", "clusterLaunch",
               "with " + hip::ClusterReleases.str() +
                   ", only gfx1250 and gfx1251 are known to among AMD GPUs");
}

namespace {
/// The ways in which the program picks one kind of kernel from a table.
struct Selection {
  /// Where one of them compares the kernel's needs with the hardware.
  ir::Position Test;
  /// Those that take an index and do not, each with its launch.
  struct Untested {
    ir::Position Where, Launch;
    engine::Frame In;
  };
  std::vector<Untested> ByIndex;
};
} // namespace

static bool isAboutHardware(const Launch &L, const Term *T) {
  if (T->From == HipSource::Hardware || T->From == HipSource::Architecture)
    return true;
  return L.Within->Hints->matches(ir::Hints::HardwareWords, spell(T));
}

/// Where the path compares a member of \p Candidate with the hardware, or asks
/// an unseen function to.
static ir::Position findHardwareTest(const Launch &L, const Term *Candidate) {
  auto IsItsOwn = [&](const Term *T) {
    for (; T; T = container(T))
      if (T == Candidate)
        return true;
    return false;
  };
  ir::Position Found;
  for (const domain::Path *Step = L.Path; Step->Parent; Step = Step->Parent)
    walk(Step->Condition, [&](const Term *T) {
      if (T->K == Term::Choice || T->K == Term::Not)
        return true;
      const auto Used = variables(T);
      if (any_of(Used, IsItsOwn) && any_of(Used, [&](const Term *V) {
            return !IsItsOwn(V) && isAboutHardware(L, V);
          }))
        Found = T->Where ? T->Where : L.Where;
      return false;
    });
  return Found;
}

static void checkSelection(RuleContext &C, const Launch &L) {
  for (const auto &[When, Kernel] : alternatives(C.Make, L.Kernel.T)) {
    if (Kernel->K != Term::Select || (*Kernel)[1]->K != Term::Member)
      continue;
    const Term *Candidate = (*Kernel)[0];
    Selection &Ways =
        C.memory<std::map<std::string, Selection>>()[(*Kernel)[1]->Name.str()];
    bool IsByIndex = false;
    for (const Term *T = Candidate; T; T = container(T))
      IsByIndex |= T->K == Term::Select && (*T)[1]->HasInput;

    const Site At = blame(L, L.Where, /*Born=*/0);
    if (const ir::Position Test = findHardwareTest(L, Candidate))
      Ways.Test = Test;
    else if (IsByIndex)
      Ways.ByIndex.push_back({At.Where, L.Where, {At.In->Function}});
    if (Ways.Test)
      for (const Selection::Untested &Way : std::exchange(Ways.ByIndex, {}))
        C.warn({Way.Where, &Way.In}, "a kernel that is picked by its index is "
                                     "launched without the test of the "
                                     "hardware that another path makes; it can "
                                     "run on a GPU that it was not built for")
            .note(Way.Launch, "the launch is here")
            .note(Ways.Test, "the other path tests this")
            .advise("apply the same test to a kernel that is picked by index");
  }
}

/// Finds launches that skip a test of the hardware which they need.
void checkUncheckedCapability(RuleContext &C) {
  if (!C.Settings.Strict)
    return;
  for (const Launch &L : C.Events.Launches) {
    if (C.Target.includes({}))
      checkQueries(C, L);
    checkSelection(C, L);
  }
}

} // namespace hiptidy
