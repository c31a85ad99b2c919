#include "checks/diagnostics/RuleContext.h"
#include "checks/ir/Names.h"

using namespace llvm;

namespace hiptidy {

using ir::Topology;

namespace {
struct Wording {
  StringRef What, Varies, Query;
};
} // namespace

/// The figures are those of ROCm's GPU specifications.
static Wording wording(Topology Kind) {
  switch (Kind) {
  case Topology::Dies:
    return {"die count",
            "gfx942 alone has 8, 6, 4, 2 or 1 dies, by product and partition",
            "hipDeviceAttributeNumberOfXccs (HIP 7.0 and later)"};
  case Topology::ComputeUnits:
    return {"number of compute units",
            "gfx942 alone has 304, 228 or fewer, by product and partition",
            "hipDeviceAttributeMultiprocessorCount"};
  case Topology::WaveSize:
    return {"wave size",
            "it is 64 on gfx9, and 32 by default on gfx10 and later",
            "hipDeviceAttributeWarpSize"};
  case Topology::SharedBytes:
    return {"size of the LDS", "it is 64 KiB on gfx942 and 160 KiB on gfx950",
            "hipDeviceAttributeMaxSharedMemoryPerBlock"};
  }
  llvm_unreachable("covered switch");
}

static FindingBuilder warn(RuleContext &C, Site At, Topology Kind,
                           const Twine &From) {
  const Wording Words = wording(Kind);
  return C.warn(At, "the " + Words.What + " is taken from " + From + ", but " +
                        Words.Varies);
}

static void advise(FindingBuilder &Out, Topology Kind) {
  Out.advise("ask hipDeviceGetAttribute for " + wording(Kind).Query);
}

static const ir::Label *labelOf(RuleContext &C, const Origin *Step) {
  return Step->Kind == Origin::Label
             ? &C.Events.Program.Labels[Step->Subject->Number]
             : nullptr;
}

/// Whether a launch uses a number as the figure that its name suggests. Dies
/// and compute units decide how many blocks there are, never how large one is.
/// What a kernel does with an argument is not known, so there the name must say
/// that it is a count: `cu` or `die` alone does not.
static bool isUsedAsNamed(RuleContext &C, const Launch &L,
                          const ir::Label &Label) {
  const auto GoesInto = [&](ArrayRef<Value> Sizes) {
    return any_of(Sizes, [&](Value Size) {
      return !story(Size.O, [&](const Origin *Step) {
                const ir::Label *Own = labelOf(C, Step);
                return Own && Own->Name == Label.Name;
              }).empty();
    });
  };
  if (Label.Kind == Topology::SharedBytes)
    return !GoesInto(L.Block);
  if (Label.Kind == Topology::WaveSize)
    return true;
  const StringRef Name = Label.Name;
  return !GoesInto(L.Block) &&
         (GoesInto(L.Grid) || Name.ends_with_insensitive("s") ||
          ir::splitWords(Name).size() > 1);
}

/// The labelled constants that a launch uses, each under its outermost label.
static void checkLiterals(RuleContext &C, const Launch &L, Value V) {
  const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
  const Origin *Worst = nullptr;
  bool IsCertain = false;
  story(V.O, [&](const Origin *Step) {
    if (!labelOf(C, Step) || !isUsedAsNamed(C, L, *labelOf(C, Step)))
      return false;
    const ir::Label &Label = C.Events.Program.Labels[Step->Subject->Number];
    IsCertain = Label.Kind == Topology::Dies || Label.DiffersOnDevice ||
                (Label.Kind == Topology::WaveSize && Kernel &&
                 Kernel->Device->AsksWaveSize);
    if (IsCertain || !Worst)
      Worst = Step;
    return IsCertain;
  });
  // A literal that stands in when the query fails is a fair guess.
  if (!Worst || !(IsCertain || C.Settings.Strict) ||
      any_of(variables(V.T),
             [](const Term *T) { return T->From == HipSource::Hardware; }))
    return;
  const ir::Label &Label = C.Events.Program.Labels[Worst->Subject->Number];
  // Code that dispatches on the real figure has a constant for each case.
  if (!Label.DiffersOnDevice && isTestedOnPath(L, [&](const Term *T) {
        return ir::namesTopology(ownName(T)) == Label.Kind;
      }))
    return;
  FindingBuilder Out =
      warn(C, {Worst->Where, blame(L, L.Where, Worst->Born).In}, Label.Kind,
           Label.DiffersOnDevice
               ? "'" + Label.Name + "', which has one value in all host code"
               : "the constant '" + Label.Name + "'");
  if (const Origin *Written = findStep(Worst, Origin::Literal);
      Written && Written->Where.Line != Worst->Where.Line)
    Out.note(Written->Where, "the constant is written here");
  Out.note(L.Where, "it reaches this launch");
  advise(Out, Label.Kind);
}

/// A test of the shared memory against the size of some GPU's LDS.
static void checkSharedLimit(RuleContext &C, const Launch &L) {
  const Term *Bytes = domain::uncast(L.Shared.T);
  for (const domain::Path *Step = L.Path; Step->Parent && Bytes->HasInput;
       Step = Step->Parent)
    walk(Step->Condition, [&](const Term *T) {
      for (const unsigned Side : {0, 1})
        if (T->is(ir::BinaryOp::Less) && domain::uncast((*T)[Side]) == Bytes &&
            ((*T)[!Side]->isConstant(64 << 10) ||
             (*T)[!Side]->isConstant(160 << 10))) {
          FindingBuilder Out =
              warn(C, {T->Where, L.Stack}, Topology::SharedBytes, "a literal");
          advise(Out.note(L.Where, "the test guards this launch"),
                 Topology::SharedBytes);
        }
      return T->isBoolean();
    });
}

/// Finds facts about the GPU's layout that are assumed instead of queried.
void checkAssumedTopology(RuleContext &C) {
  // An architecture does fix its wave size and LDS, until the next one comes.
  for (const engine::Guess &G : C.Events.Guesses)
    if (G.Label->Kind <= Topology::ComputeUnits || C.Settings.Strict) {
      FindingBuilder Out =
          warn(C, siteOf(G), G.Label->Kind, "the architecture");
      advise(Out.note(G.Test->Where, "the architecture is tested here"),
             G.Label->Kind);
    }
  if (C.Events.Program.Labels.empty() && !C.Settings.Strict)
    return;
  for (const Launch &L : C.Events.sizedLaunches()) {
    for (const Value &V :
         concat<const Value>(L.Grid, L.Block, L.KernelArguments)) {
      checkLiterals(C, L, V);
      for (const domain::Cell &Member : V->Entries)
        checkLiterals(C, L, Member.Content);
    }
    checkLiterals(C, L, L.Shared);
    if (C.Settings.Strict)
      checkSharedLimit(C, L);
  }
}

} // namespace hiptidy
