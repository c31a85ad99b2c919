#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

static Site siteOfBlock(const Launch &L) {
  return blame(
      L, L.GridArgument,
      std::max({L.Block[0].born(), L.Block[1].born(), L.Block[2].born()}));
}

/// Looks for a violation that the tier reports.
static std::optional<Violation> findEvident(RuleContext &C, const Launch &L,
                                            const Term *Size, Int Limit,
                                            const Term *Given) {
  // The dimensions of a block are bounded one by one.
  const bool IsProduct =
      Size->is(ir::BinaryOp::Mul) && L.Path->range(Size).Hi < INT32_MAX;
  if (!C.Settings.Strict && !IsProduct && !mayBeBoundedAbove(L, Size, Limit))
    return std::nullopt;
  std::optional<Violation> V = findViolation(
      C.Make, L, Size, C.Make.both(Given, C.Make.above(Size, Limit)));
  if (!V || V->Why < Violation::WideGuard)
    return V;
  if (V->Why == Violation::WideGuard && V->Bound < UINT16_MAX)
    return V;
  // Whoever passes in a number of threads or bytes has chosen it as one.
  const bool IsChosen =
      C.Settings.Hints.matches(ir::Hints::BlockWords, spell(V->Input));
  return C.Settings.Strict && !IsChosen ? V : std::nullopt;
}

static void report(RuleContext &C, const Launch &L, Site At, Value Size,
                   Violation &V, StringRef Detail, uint64_t Limit,
                   const Twine &Message, const Twine &Advice) {
  FindingBuilder Out = C.warn(At, Message);
  Scenario How =
      describeLaunch(Scenario::Fault::InvalidBlock, C, L, &V.Example);
  How.Detail = Detail;
  How.Limit = Limit;
  if (Detail == "shared")
    How.SharedBytes = V.Example.value(Size.T);
  for (const hip::Axis A : hip::AllAxes)
    if (L.Block[A]->isConstant(0))
      How.Block[A] = 0;
  explainSize(C, Out, L, Size, V);
  Out.advise(Advice).reproduce(std::move(How));
}

/// Records the verdict on a size, once the findings have been made.
static void judge(RuleContext &C, Site At, StringRef What, Value Size,
                  Int Limit) {
  const engine::Event &L = *At.About;
  explainRange(C, L, What, Size, Limit);
  const Term *Exceeds = C.Make.above(Size.T, Limit);
  if (C.Settings.Strict || C.isSettled(At) || domain::findLoss(Size.T))
    C.judge(At, Exceeds, Size.T);
  else if (C.needsJudging(L, Verdict::Strict))
    C.judge(L, engine::cannotHold(C.Make, L, Exceeds) ? Verdict::Safe
                                                      : Verdict::Strict);
}

static Value countThreads(RuleContext &C, const Launch &L) {
  domain::Values &Make = C.Make;
  const Site At = siteOfBlock(L);
  Value Threads{Make.constant(1)};
  for (const Value &Size : L.Block)
    if (!Size->isConstant(1)) {
      const Term *Product =
          Threads->isConstant(1)
              ? Size.T
              : Make.binary(ir::BinaryOp::Mul, ir::UInt64, Threads.T, Size.T);
      Threads = {Product, Threads.O ? Make.begin(Origin::Compute, At.Where,
                                                 Product, Threads.O, Size.O)
                                    : Size.O};
    }
  return Threads;
}

/// A dimension that is an element of a shape, such as t.size(1), is no size
/// that somebody has chosen for a block.
static std::optional<Violation> findDataSize(RuleContext &C, const Launch &L,
                                             const Term *Size) {
  const auto IsExtent = [&](const Term *Input) {
    return Input->K == Term::Select && Input->From == Source::Input &&
           (*Input)[1]->K == Term::Constant &&
           !C.Settings.Hints.matches(ir::Hints::BlockWords, spell(Input));
  };
  const Term *Whole = engine::takes(
      C.Make, Size, [&](const Term *T) { return IsExtent(domain::uncast(T)); });
  if (Whole->isConstant(0))
    return std::nullopt;
  return findViolation(
      C.Make, L, Size,
      C.Make.both(Whole, C.Make.above(Size, hip::MaxThreadsPerBlock)));
}

static void checkThreads(RuleContext &C, const Launch &L, Value Threads) {
  domain::Values &Make = C.Make;
  const Site At = siteOfBlock(L);
  if (C.isSettled(At) || !Threads.O)
    return;
  const std::string Fails = formatv("'{0}' then fails on AMD GPUs with {1}",
                                    L.Form->Name, hip::Releases().str());
  auto Verb = [](const Violation &V) {
    return V.Why == Violation::Always ? "has" : "can have";
  };

  if (Threads->isConstant(0)) {
    if (std::optional<Violation> V =
            findViolation(Make, L, Threads.T, Make.truth(true)))
      report(C, L, At, Threads, *V, "zero", 0,
             "the block has no threads; " + Fails + ", and on NVIDIA GPUs",
             "give each dimension of the block at least 1");
    return;
  }
  Value Blamed = Threads;
  std::optional<Violation> TooMany =
      findEvident(C, L, Threads.T, hip::MaxThreadsPerBlock, Make.truth(true));
  for (const Value &Size : L.Block)
    if (!TooMany)
      TooMany = findDataSize(C, L, (Blamed = Size).T);
  if (TooMany)
    return report(
        C, L, At, Blamed, *TooMany, "threads", hip::MaxThreadsPerBlock,
        formatv("the block {0} more than {1} threads; {2}, and on NVIDIA GPUs",
                Verb(*TooMany), hip::MaxThreadsPerBlock, Fails),
        "use a smaller block, and more of them");

  for (const auto &[When, Address] : alternatives(Make, L.Kernel.T)) {
    const ir::Function *Kernel = C.Events.kernel(Address);
    if (!Kernel || !Kernel->Device->MaxThreads)
      continue;
    const uint32_t Most = *Kernel->Device->MaxThreads;
    if (auto V = findEvident(C, L, Threads.T, Most, When))
      return report(
          C, L, At, Threads, *V, "bounds", Most,
          formatv("the block {0} more threads than the kernel's launch bounds "
                  "allow; {1}, and on NVIDIA GPUs",
                  Verb(*V), Fails),
          formatv("use at most {0} threads, or raise the bounds of '{1}'", Most,
                  Kernel->Name));
  }
}

static void checkSharedMemory(RuleContext &C, const Launch &L) {
  domain::Values &Make = C.Make;
  const Site At = blame(L, L.GridArgument, L.Shared.born());
  if (C.isSettled(At) || L.Shared->Bounds.Hi <= C.Target.SharedBytes)
    return;
  const Term *Available = C.Events.property("sharedMemPerBlock");
  const Term *Goal =
      Make.both(Make.less(Available, L.Shared.T),
                Make.equal(Available, Make.constant(C.Target.SharedBytes)));
  std::optional<Violation> V =
      findEvident(C, L, L.Shared.T, C.Target.SharedBytes, Goal);
  if (!V || V->Why == Violation::Unchecked)
    return;
  // A test of the architecture may well be a test of its LDS.
  if (isTestedOnPath(
          L, [](const Term *T) { return T->From == HipSource::Architecture; }))
    return;
  report(
      C, L, At, L.Shared, *V, "shared", C.Target.SharedBytes,
      formatv("the launch {0} for more than {1} KiB of shared memory; '{2}' "
              "then fails on a GPU that has no more, with {3} and with CUDA 13",
              L.Shared->K == Term::Constant ? "asks" : "can ask",
              C.Target.SharedBytes >> 10, L.Form->Name, hip::Releases().str()),
      "compare the size with hipDeviceAttributeMaxSharedMemoryPerBlock first");
}

/// A kernel that is compiled from HIP has uniform work-groups, for which
/// ihipModuleLaunchKernel refuses a size in work-items that ends within a
/// block.
static void checkPartialBlock(RuleContext &C, const Launch &L) {
  domain::Values &Make = C.Make;
  if (L.Form->Path != hip::WorkItemPath || !C.Events.kernel(L.Kernel.T) ||
      L.Capture->Bounds.Hi >= engine::FirstCapture || !C.Target.includes({}))
    return;
  for (const hip::Axis A : hip::AllAxes) {
    const Term *Items = L.Grid[A].T, *Block = L.Block[A].T;
    // A size that the caller passes in is the caller's choice.
    if (domain::uncast(Items)->isVariable() || Block->K != Term::Constant)
      continue;
    const Site At = blame(L, L.GridArgument, L.Grid[A].born());
    const Term *Rest = Make.binary(ir::BinaryOp::Rem, ir::UInt32, Items, Block);
    const Term *Goal = Make.both(Make.less(Block, Items), Make.isTrue(Rest));
    std::optional<Violation> V =
        C.isSettled(At) ? std::nullopt : findViolation(Make, L, Items, Goal);
    // A product that wraps is another check's concern.
    if (!V || (V->Input && V->Example.value(V->Input) > UINT16_MAX))
      continue;
    V->Test = nullptr;
    FindingBuilder Out = C.warn(
        At, formatv("the number of work-items in dimension {0} {1} a multiple "
                    "of the block's; '{2}' then fails on AMD GPUs with {3}",
                    axisName(A),
                    V->Why == Violation::Always ? "is not" : "need not be",
                    L.Form->Name, hip::Releases().str()));
    explainSize(C, Out, L, L.Grid[A], *V);
    Out.advise("round the size up to a multiple of the block");
  }
}

/// Finds blocks with too many threads or too much shared memory.
void checkInvalidBlock(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches()) {
    const Value Threads = countThreads(C, L);
    checkThreads(C, L, Threads);
    checkSharedMemory(C, L);
    checkPartialBlock(C, L);
    judge(C, siteOfBlock(L), "the number of threads", Threads,
          hip::MaxThreadsPerBlock);
    judge(C, blame(L, L.GridArgument, L.Shared.born()),
          "the shared memory in bytes", L.Shared, C.Target.SharedBytes);
  }
}

} // namespace hiptidy
