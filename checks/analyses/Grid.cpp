#include "checks/analyses/Grid.h"
#include "checks/analyses/Preconditions.h"
#include "checks/engine/Budget.h"
#include "checks/hip/Capture.h"
#include "checks/ir/Names.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace hiptidy {

using domain::toString;
using domain::uncast;
using ir::BinaryOp;

static const Term *blocksIn(domain::Terms &Make, const Term *WorkItems,
                            const Term *Block) {
  const Term *Product = uncast(WorkItems);
  for (const unsigned Side : {0, 1})
    if (Product->is(BinaryOp::Mul) && uncast((*Product)[Side]) == uncast(Block))
      return (*Product)[!Side];
  auto Apply = [&](BinaryOp Op, const Term *Left, const Term *Right) {
    return Make.binary(Op, ir::UInt64, Left, Right);
  };
  const Term *Slack = Apply(BinaryOp::Sub, Block, Make.constant(1));
  return Apply(BinaryOp::Div, Apply(BinaryOp::Add, WorkItems, Slack), Block);
}

Dimension::Dimension(RuleContext &C, const Launch &L, hip::Axis A)
    : L(L), A(A), Blocks(L.Grid[A].T), Path(L.Form->Path) {
  if (Path == hip::WorkItemPath) {
    Blocks = blocksIn(C.Make, Blocks, L.Block[A].T);
    return;
  }
  const std::optional<hip::Releases> Escapes =
      hip::escapesCapture(L.Form->Name);
  if (L.Path->range(L.Capture.T).Lo >= engine::FirstCapture &&
      !(Escapes && C.Target.includes(*Escapes)))
    Path = hip::GraphPath;
}

std::string Dimension::form() const {
  return (Twine(Path == L.Form->Path ? "'" : "a captured '") + L.Form->Name +
          "'")
      .str();
}

Site Dimension::site() const {
  uint32_t Born = L.Grid[A].born();
  if (Blocks->K != Term::Constant)
    for (const Value &Size : L.Grid)
      Born = std::max(Born, Size.born());
  return blame(L, L.GridArgument, Born);
}

static SmallVector<const Origin *, 8> storyOf(Value Size, const Term *Input) {
  return story(Size.O, [&](const Origin *Step) {
    return Step->Kind <= Origin::Read &&
           is_contained(variables(Step->Subject), Input);
  });
}

/// Whether the names that an input goes by mark it as small.
static bool isSmall(const Options &Settings, Value Size, const Term *Input) {
  auto Matches = [&](StringRef Name, bool IsOwnName) {
    SmallVector<std::string, 4> Words = ir::splitWords(Name);
    // "n_seq" counts sequences, though "seq_len" does not.
    if (Words.size() == 2 && is_contained({"n", "num"}, Words[0]))
      Words.push_back(Words[1] + "s");
    for (const StringRef Word : Words) {
      // "rows_per_head" counts rows.
      if (Word == "per")
        break;
      // A name as short as "ny" is also what people call a grid's extent.
      if (Word.size() <= 2 && !IsOwnName)
        continue;
      // In "nheads", no underscore sets off the word for a number.
      for (const StringRef Number : {"", "n", "num"})
        if (Word.starts_with(Number) &&
            Settings.Hints.contains(ir::Hints::SmallCounts,
                                    Word.drop_front(Number.size())))
          return true;
    }
    return false;
  };
  // Whoever passes in a grid has chosen it as one.
  if (Matches(ownName(Input), true) || Settings.Hints.namesGrid(ownName(Input)))
    return true;
  for (const Origin *Step : storyOf(Size, Input)) {
    if (Step->Kind == Origin::Compute && Step->Subject)
      break;
    if ((Step->Kind == Origin::Assign || Step->Kind == Origin::Pass) &&
        Matches(ownName(Step->Subject), false))
      return true;
  }
  return false;
}

/// Whether a violation is a finding in the default tier, though no input
/// reaches the size undivided.
static bool isEvident(const Violation &V, bool IsWorkItems) {
  // A guard this wide is there to protect a conversion to int.
  if (V.Why == Violation::WideGuard)
    return IsWorkItems ? V.Bound <= UINT32_MAX : V.Bound < INT32_MAX - 1;
  return V.Why != Violation::Unchecked;
}

bool mayBeBoundedAbove(const engine::Event &At, const Term *Size, Int Limit) {
  bool Found = At.Path->range(Size).Lo > Limit;
  walk(Size, [&](const Term *T) {
    const Range *Guarded = At.Path->Narrowed.lookup(T->Id);
    if (T->K == Term::Constant || T->From == HipSource::Hardware ||
        (T->K == Term::Binary && !T->HasInput))
      Found |= T->Bounds.Hi > Limit;
    else if (Guarded)
      Found |= Guarded->Hi > Limit && Guarded->Hi < T->Bounds.Hi - 1;
    return !Found && !T->isBoolean() &&
           (T->K == Term::Choice || T->K == Term::Cast);
  });
  return Found;
}

/// Whether a size is clamped under a test of something that the caller does not
/// pass, such as the GPU's architecture. The code then knows of the limit.
static bool isClampedWhereNeeded(const Term *Size, Int Limit) {
  const auto IsPassed = [](const Term *T) {
    return T->K == Term::Symbol && T->isInput();
  };
  const auto IsClamp = [&](const Term *Branch, const Term *Other) {
    return Branch->Bounds.Hi <= Limit + 1 &&
           uncast(Branch)->K == Term::Choice &&
           any_of(uncast(Branch)->Operands.drop_front(), [&](const Term *Side) {
             return uncast(Side) == uncast(Other);
           });
  };
  bool Found = false;
  walk(Size, [&](const Term *T) {
    if (T->K == Term::Choice && !T->isBoolean())
      Found |= (IsClamp((*T)[1], (*T)[2]) || IsClamp((*T)[2], (*T)[1])) &&
               none_of(variables((*T)[0]), IsPassed);
    return (T->K == Term::Choice && !T->isBoolean()) || T->K == Term::Cast;
  });
  return Found;
}

/// Whether an input that has no bound fails only in a far-fetched setting.
static bool isFarFetched(RuleContext &C, const Dimension &D) {
  return isClampedWhereNeeded(D.Blocks, UINT16_MAX) || needsEnvironment(C, D.L);
}

static std::optional<GridFault> findTooManyBlocks(RuleContext &C,
                                                  const Dimension &D) {
  const std::optional<hip::Limit> Limit =
      hip::blockCountLimit(C.Target, D.Path, D.A);
  if (!Limit || D.L.Path->range(D.Blocks).Hi <= Limit->Max)
    return std::nullopt;
  const Term *Exceeds = C.Make.above(D.Blocks, Limit->Max);
  auto Counts = [&](const Term *Input) {
    return Input->From == Source::Input &&
           !isSmall(C.Settings, D.L.Grid[D.A], Input);
  };

  std::optional<Violation> V;
  if (D.A != hip::X) {
    const Term *Whole = engine::isUndivided(C.Make, D.Blocks, Counts);
    V = findViolation(C.Make, D.L, D.Blocks, C.Make.both(Exceeds, Whole),
                      Counts);
  }
  if (!V) {
    // No guard is evident on x, whose limit is that of an int.
    const bool MayBeGuard =
        D.Blocks->HasInput && uncast(D.Blocks)->K != Term::Choice;
    if (C.Settings.Strict || (!(D.A == hip::X && MayBeGuard) &&
                              mayBeBoundedAbove(D.L, D.Blocks, Limit->Max)))
      V = findViolation(C.Make, D.L, D.Blocks, Exceeds);
    if (!V || !(C.Settings.Strict || isEvident(*V, false)))
      return std::nullopt;
  }
  if ((Limit->IsOnlyForWave32 && isOnlyForOtherWaves(C, D.L)) ||
      (!C.Settings.Strict && V->Why == Violation::Unchecked &&
       isFarFetched(C, D)))
    return std::nullopt;
  return GridFault{std::move(*V), *Limit, false};
}

/// Whether a test that lets through as many blocks as an int holds was meant to
/// protect this launch, from an input that a GPU has the memory for.
static bool isMeantAsGuard(RuleContext &C, const Dimension &D, Violation &V) {
  constexpr Int LargestData = Int(1) << 34;
  const engine::Frame *Tester = C.Events.lastBefore(V.Test, D.L).In;
  const engine::Frame *Call = D.L.Stack;
  while (Call && Call != Tester)
    Call = Call->Caller;
  Int Largest = 0;
  V.Example.walkTaken(D.Blocks, [&](const Term *T) {
    if (T->HasInput)
      Largest = std::max(Largest, V.Example.value(T));
  });
  return Call && Largest <= LargestData;
}

static std::optional<GridFault> findTooManyWorkItems(RuleContext &C,
                                                     const Dimension &D) {
  const std::optional<hip::Limit> Limit =
      hip::workItemLimit(C.Target, D.Path, D.A);
  if (!Limit)
    return std::nullopt;
  domain::Terms &Make = C.Make;
  const Term *Threads = D.L.Block[D.A].T;
  const Term *Size = D.Blocks, *Items = nullptr;
  if (D.L.Form->Path == hip::WorkItemPath) {
    Items = uncast(D.L.Grid[D.A].T);
    if (!Items->is(BinaryOp::Mul) || Items->Ty.Bits < 64)
      Size = Items;
  } else {
    Items = Make.binary(BinaryOp::Mul, ir::UInt64, D.Blocks, Threads);
  }
  // The code may have tested the same product, in another type.
  for (const Term *Blocks : {D.Blocks, uncast(D.Blocks)})
    if (const Range *Tested = D.L.Path->Narrowed.lookup(
            Make.binary(BinaryOp::Mul, ir::Int64, Blocks, Threads)->Id);
        Tested && Tested->Hi <= Limit->Max && Size != Items)
      return std::nullopt;
  const Int Most =
      Size == Items
          ? 1
          : Range{1, hip::MaxThreadsPerBlock}.nearest(Threads->Bounds.Hi);
  if (D.L.Path->range(Items).Hi <= Limit->Max ||
      !(C.Settings.Strict || mayBeBoundedAbove(D.L, Size, Limit->Max / Most)))
    return std::nullopt;
  const Term *IsBlock =
      Make.both(engine::isKnown(Make, Threads),
                Make.negate(Make.above(Threads, hip::MaxThreadsPerBlock)));
  std::optional<Violation> V = findViolation(
      Make, D.L, Size, Make.both(Make.above(Items, Limit->Max), IsBlock));
  if (!V || !(C.Settings.Strict || isEvident(*V, true)))
    return std::nullopt;
  if (!C.Settings.Strict && V->Why == Violation::WideGuard &&
      V->Bound >= INT32_MAX - 1 && !isMeantAsGuard(C, D, *V))
    return std::nullopt;
  // The caller may never pass so large a block.
  if (!C.Settings.Strict && Threads->HasInput && V->Why != Violation::Always &&
      V->Bound < INT32_MAX - 1)
    return std::nullopt;
  return GridFault{std::move(*V), *Limit, true};
}

namespace {
struct GridMemory {
  std::map<std::pair<const Launch *, hip::Axis>, std::optional<GridFault>>
      Faults;
  /// The first fault at a place, which stands for all.
  std::map<std::pair<ir::Position, hip::Axis>, const GridFault *> First;
  /// What the searches that found nothing have cost.
  std::map<std::pair<ir::Position, hip::Axis>, uint64_t> Spent;
  /// What cannotHold() has said, which several checks ask.
  DenseMap<std::pair<const domain::Path *, const Term *>, bool> Refuted;
};
} // namespace

std::optional<GridFault> findGridFault(RuleContext &C, const Dimension &D) {
  if (D.Blocks->isConstant(1))
    return std::nullopt;
  auto &[Faults, First, Spent, Refuted] = C.shared<GridMemory>();
  const auto [Known, IsNew] = Faults.try_emplace({&D.L, D.A});
  std::optional<GridFault> &Fault = Known->second;
  const std::pair Place(D.site().Where, D.A);
  if (!IsNew || First.contains(Place) ||
      (Spent[Place] > engine::budget::Search && D.Blocks->HasInput))
    return Fault;
  const uint64_t Before = C.Make.SearchEffort;
  // On x the work-item limit comes first for any block of three threads or
  // more.
  const bool ItemsFirst = D.A == hip::X && D.L.Block[D.A]->Bounds.Hi > 2;
  Fault = ItemsFirst ? findTooManyWorkItems(C, D) : findTooManyBlocks(C, D);
  if (!Fault)
    Fault = ItemsFirst ? findTooManyBlocks(C, D) : findTooManyWorkItems(C, D);
  Spent[Place] += C.Make.SearchEffort - Before;
  if (Fault)
    First[Place] = &*Fault;
  return Fault;
}

static bool isRefuted(RuleContext &C, const Launch &L, const Term *Goal) {
  const auto [Known, IsNew] =
      C.shared<GridMemory>().Refuted.try_emplace({L.Path, Goal});
  if (IsNew)
    Known->second = engine::cannotHold(C.Make, L, Goal);
  return Known->second;
}

/// Judges a size for which the rule has found no fault. \p IsDefault is the
/// part of \p IsWrong that the default tier reports.
static void judgeSize(RuleContext &C, const Dimension &D, const Term *IsWrong,
                      const Term *IsDefault, ArrayRef<const Term *> Sizes) {
  const bool IsKnown = none_of(Sizes, domain::findLoss);
  if (C.Settings.Strict || !IsKnown ||
      !(isRefuted(C, D.L, IsDefault) ||
        (!C.isSettled(D.site()) && isFarFetched(C, D))))
    C.judge(D.site(), IsWrong, Sizes);
  else if (C.needsJudging(D.L, Verdict::Strict))
    C.judge(D.L, isRefuted(C, D.L, IsWrong) ? Verdict::Safe : Verdict::Strict);
}

/// Whether another check has the finding for this dimension.
static bool isOtherFault(RuleContext &C, const Dimension &D) {
  return C.shared<GridMemory>().First.contains({D.site().Where, D.A}) &&
         !C.isSettled(D.site());
}

void judgeBlockCount(RuleContext &C, const Dimension &D) {
  if (D.L.StandsForOthers)
    C.judge(D.L, Verdict::Strict);
  const std::optional<hip::Limit> Limit =
      hip::blockCountLimit(C.Target, D.Path, D.A);
  explainRange(C, D.L, formatv("grid dimension {0}", axisName(D.A)),
               {D.Blocks, D.L.Grid[D.A].O},
               Limit ? std::optional<Int>(Limit->Max) : std::nullopt);
  if (!Limit || D.L.Path->range(D.Blocks).Hi <= Limit->Max ||
      isOtherFault(C, D))
    return C.judge(D.L, Verdict::Safe);
  if (!C.needsJudging(D.L, Verdict::Undecided))
    return;
  if (Limit->IsOnlyForWave32 && isOnlyForOtherWaves(C, D.L))
    return C.judge(D.L, Verdict::Safe);

  domain::Terms &Make = C.Make;
  const Term *Exceeds = Make.above(D.Blocks, Limit->Max);
  const Term *Hinted = nullptr;
  const Term *Whole =
      engine::isUndivided(Make, D.Blocks, [&](const Term *Input) {
        if (Input->From == Source::Input &&
            isSmall(C.Settings, D.L.Grid[D.A], Input))
          Hinted = Input;
        return Input->From == Source::Input;
      });
  const Term *IsDefault =
      D.A == hip::X ? Make.truth(false) : Make.both(Exceeds, Whole);
  if (Hinted && !C.Settings.Strict && !C.isSettled(D.site()) &&
      !isRefuted(C, D.L, IsDefault)) {
    Make.Here = D.L.Where;
    return C.judge(D.L, Verdict::Undecided,
                   Make.loss(Loss::Hint, ownName(Hinted)));
  }
  judgeSize(C, D, Exceeds, IsDefault, D.Blocks);
}

void judgeWorkItems(RuleContext &C, const Dimension &D) {
  const std::optional<hip::Limit> Limit =
      hip::workItemLimit(C.Target, D.Path, D.A);
  const Term *Threads = D.L.Block[D.A].T;
  const Term *Items =
      D.L.Form->Path == hip::WorkItemPath
          ? uncast(D.L.Grid[D.A].T)
          : C.Make.binary(BinaryOp::Mul, ir::UInt64, D.Blocks, Threads);
  explainRange(C, D.L,
               formatv("blocks times threads in dimension {0}", axisName(D.A)),
               {Items}, Limit ? std::optional<Int>(Limit->Max) : std::nullopt);
  // A block that is too large is another check's concern.
  if (!Limit || D.L.Path->range(Items).Hi <= Limit->Max || isOtherFault(C, D) ||
      D.L.Path->range(D.Blocks).Hi <= Limit->Max / hip::MaxThreadsPerBlock)
    return C.judge(D.L, Verdict::Safe);
  if (C.needsJudging(D.L, Verdict::Undecided))
    judgeSize(C, D, C.Make.above(Items, Limit->Max), C.Make.truth(false),
              D.Blocks);
}

/// Where a test or a clamp gives a size its upper bound.
static ir::Position findBound(const engine::Event &At, const Term *Size) {
  const auto Own = variables(Size);
  const Int Most = At.Path->range(Size).Hi;
  SmallVector<const Term *> Roots;
  for (const domain::Path *Step = At.Path; Step->Parent; Step = Step->Parent)
    if (Step->range(Size).Hi == Most && Step->Parent->range(Size).Hi > Most)
      Roots.push_back(Step->Condition);
  Roots.push_back(Size);
  ir::Position Found;
  for (const Term *Root : Roots)
    walk(Root, [&](const Term *T) {
      if (!Found && T->is(BinaryOp::Less) && (*T)[0]->Bounds.Hi > 1 &&
          (*T)[1]->Bounds.Hi > 1 && any_of(variables(T), [&](const Term *V) {
            return is_contained(Own, V);
          }))
        Found = T->Where;
      return !Found;
    });
  return Found;
}

void explainRange(RuleContext &C, const engine::Event &At, const Twine &What,
                  Value Size, std::optional<Int> Limit) {
  if (!C.isExplained(At))
    return;
  const Range R = At.Path->range(Size.T);
  const std::string Allowed = Limit ? "; the limit is " + toString(*Limit)
                                    : "; the target has no limit";
  if (R.isConstant())
    return C.explain(At, At.Where, What + " is " + toString(R.Lo) + Allowed);
  C.explain(At, At.Where,
            What + " is " + toString(R.Lo) + " to " + toString(R.Hi) + Allowed);
  if (!Size.O)
    return;
  for (const Term *Input : variables(Size.T))
    if (const auto Steps = storyOf(Size, Input);
        Input->isInput() && !Steps.empty())
      C.explain(At, Steps.front()->Where,
                What + " depends on " + quote(Input, "an input") +
                    ", which the caller decides");
  if (const ir::Position Bound = findBound(At, Size.T))
    C.explain(At, Bound, What + " gets its bound from this comparison");
}

/// The inputs other than the blamed one on whose values the example depends.
static std::string otherInputs(const Launch &L, const Violation &V,
                               const Term *Size) {
  engine::Witness Example = V.Example;
  SmallSetVector<const Term *, 8> Inputs;
  const auto Add = [&](const Term *T) {
    if (T->isInput() && T->Ty.isInteger() && T != V.Input && !spell(T).empty())
      Inputs.insert(T);
  };
  Example.walkTaken(Size, Add);
  const size_t InSize = Inputs.size();
  for (const Term *Condition : Example.conditions().drop_front())
    Example.walkTaken(Condition, Add);
  // The nearest test is what has chosen this launch among others.
  if (L.Path->Parent)
    for (const Term *T : variables(L.Path->Condition))
      if (L.Path->range(T).isConstant())
        Add(T);
  for (const Term *T : drop_begin(Inputs, InSize))
    Example.shrink(T);

  std::string Text;
  for (const auto [Index, T] : enumerate(Inputs)) {
    const Int Value = Example.value(T);
    const auto CanBe = [&](Int Other) {
      return engine::Witness(Example).trySet(T, Other);
    };
    // An input that a test only bounds from below, such as a leading dimension,
    // follows from the others.
    if ((Index < InSize && Value > 1) ||
        !(CanBe(Value + 1) || CanBe(Value - 1) ||
          (Index >= InSize && Value == 1 && !T->isBoolean())))
      Text += " and " + quote(T) + " = " + toString(Value);
  }
  return Text;
}

void recordInputs(FindingBuilder &Out, const Term *Size, Violation &V) {
  V.Example.walkTaken(Size, [&](const Term *T) {
    if (T->isInput())
      Out.failsAt(spell(T), std::min<Int>(V.Example.value(T), INT64_MAX));
  });
}

void explainSize(RuleContext &C, FindingBuilder &Out, const Launch &L,
                 Value Size, Violation &V, StringRef Remark) {
  recordInputs(Out, Size.T, V);
  const Int Actual = V.Example.value(Size.T);
  SmallVector<const Origin *, 8> Steps;
  if (V.Input)
    Steps = storyOf(Size, V.Input);
  if (!Steps.empty()) {
    Out.cause(spell(V.Input));
    Out.note(
        Steps.front()->Where,
        formatv("{0} {1} here, and the launch goes wrong when it is {2}{3}{4}",
                quote(V.Input, "an input"),
                Steps.front()->Kind == Origin::Read ? "is read" : "enters",
                toString(V.Example.value(V.Input)), otherInputs(L, V, Size.T),
                Remark));
  } else {
    Steps = story(Size.O, [&](const Origin *Step) {
      return Step->Kind <= Origin::Compute && Step->Subject && Step->Where &&
             V.Example.value(Step->Subject) == Actual;
    });
    if (!Steps.empty())
      Out.note(Steps.front()->Where,
               formatv("the value {0} {1} here",
                       Size->K == Term::Constant ? "is" : "can be",
                       toString(Actual)));
  }
  if (V.Test && V.Why != Violation::Always)
    Out.note(C.Events.lastBefore(V.Test, L).Where,
             formatv("this {0} lets up to {1} through",
                     V.Why == Violation::WideClamp ? "clamp" : "test",
                     toString(V.Bound)));
  Out.follow(Steps, L).reach(L, "the launch is here");
}

Scenario describeLaunch(Scenario::Fault Kind, RuleContext &C, const Launch &L,
                        engine::Witness *Example) {
  Scenario How{Kind, L.Form->Name.str()};
  How.Captured = L.Path->range(L.Capture.T).Lo >= engine::FirstCapture;
  auto Pick = [&](const Term *T) {
    return uint64_t(Range{1, UINT64_MAX}.nearest(
        Example ? Example->value(T) : L.Path->range(T).Lo));
  };
  for (const hip::Axis A : hip::AllAxes) {
    How.Grid[A] = Pick(Dimension(C, L, A).Blocks);
    How.Block[A] = Pick(L.Block[A].T);
  }
  return How;
}

/// The failing input on AMD's GPUs, if it is not the one of the example.
static std::string inputOnAmd(RuleContext &C, const Dimension &D,
                              GridFault &Fault) {
  hip::Target OnlyAmd = C.Target;
  OnlyAmd.GpuSet &= hip::Amd;
  const std::optional<hip::Limit> Limit =
      hip::blockCountLimit(OnlyAmd, D.Path, D.A);
  const Term *Input = Fault.What.Input;
  if (!Input || !Limit || Fault.IsWorkItems ||
      Fault.What.Example.value(D.Blocks) > Limit->Max)
    return "";
  // Doubling finds an input that is large enough, and bisection the least.
  engine::Witness Larger = Fault.What.Example;
  Int Works = Larger.value(Input), Fails = Works;
  const auto FailsWith = [&](Int Value) {
    return Larger.trySet(Input, Value) && Larger.value(D.Blocks) > Limit->Max;
  };
  for (Int Step = 1; !FailsWith(Fails = Works + Step); Step *= 2)
    if (Step > Works)
      return "";
  while (Fails - Works > 1) {
    const Int Middle = (Works + Fails) / 2;
    (FailsWith(Middle) ? Fails : Works) = Middle;
  }
  return " (on AMD GPUs, " + toString(Fails) + ")";
}

void explainFault(RuleContext &C, FindingBuilder &Out, const Dimension &D,
                  GridFault &Fault) {
  explainSize(C, Out, D.L, D.L.Grid[D.A], Fault.What, inputOnAmd(C, D, Fault));
  tightenClamp(C, Out, D, Fault);
  const auto Made = story(D.L.Grid[D.A].O, [](const Origin *Step) {
    return Step->Kind == Origin::Assign && engine::isDimension(Step->Subject);
  });
  if (!Made.empty() && Made.front()->Where.Line < D.site().Where.Line &&
      Made.front()->Where.Line > D.site().In->Function->Where.Line)
    Out.grid(Made.front()->Where);
  Scenario How =
      describeLaunch(Fault.IsWorkItems ? Scenario::Fault::TooManyWorkItems
                                       : Scenario::Fault::TooManyBlocks,
                     C, D.L, &Fault.What.Example);
  How.Axis = D.A;
  How.Limit = Fault.Limit.Max;
  How.Largest = How.Grid[D.A];
  // Other runtimes, with looser limits, need a larger grid to show the fault.
  for (const Int Factor : {64, 1})
    if (std::optional<Violation> Larger =
            findViolation(C.Make, D.L, D.Blocks,
                          C.Make.above(D.Blocks, How.Grid[D.A] * Factor))) {
      How.Largest = Larger->Example.value(D.Blocks);
      break;
    }
  Out.reproduce(std::move(How));
}

} // namespace hiptidy
