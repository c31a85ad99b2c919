#include "tool/run/Lowering.h"
#include "checks/ir/Serialize.h"
#include "checks/link/Identity.h"
#include "tool/cache/Dependencies.h"
#include "tool/frontend/Repair.h"
#include "tool/project/Invocation.h"
#include "tool/project/Preamble.h"
#include "tool/project/Toolchain.h"
#include "tool/run/Records.h"
#include "tool/support/Compress.h"
#include "tool/support/Files.h"

using namespace llvm;

namespace hiptidy::driver {

HIP_TIDY_RECORD(Prefix, Lines, Parsed, SearchedNames, Precompiled,
                OwnDeclarations)

namespace {

/// Units that are parsed together, and the prefix that they start from.
struct Batch {
  std::vector<const Unit *> Members;
  /// The prefix's, if there is to be one.
  std::string Key;
  std::vector<std::string> Lines;
  std::optional<Prefix> Start;
  /// The prefix is being made.
  bool IsWaiting = false;
};

class Lowerer {
public:
  Lowerer(ArrayRef<Unit> Units, Workspace &W, RunContext &Run,
          function_ref<void()> Finished)
      : Units(Units), W(W), Run(Run), Finished(Finished),
        Results(Units.size()) {}

  std::vector<UnitResult> run();
  void prepare();

private:
  std::string keyOf(const Unit &U) const;
  bool loadCached(const Unit &U);
  std::optional<Prefix> loadPrefix(StringRef Key);
  std::vector<Batch> divide(ArrayRef<const Unit *> Stale);
  void parse(MutableArrayRef<Batch> Batches);
  void keep(Batch &B, Expected<std::string> Bytes);
  void keep(const Unit &U, Expected<std::string> Bytes);
  UnitResult lower(const Unit &U, const ParseSettings &How) const;

  ArrayRef<Unit> Units;
  Workspace &W;
  RunContext &Run;
  function_ref<void()> Finished;
  DependencyChecker Files;
  std::vector<UnitResult> Results;
};

} // namespace

std::string Lowerer::keyOf(const Unit &U) const {
  // The text is in the key so that two revisions of a file can both be cached.
  return ir::encode(clangCommand(U), U.Inferred, U.TextHash,
                    U.Models->userText().str(), standardDirectories().vec(),
                    Run.TakesShortcuts);
}

bool Lowerer::loadCached(const Unit &U) {
  std::optional<UnitResult> Cached = Run.Results.load<UnitResult>(keyOf(U));
  if (!Cached || !Files.isUpToDate(Cached->Dependencies))
    return false;
  // The project may since have gained a header that was missing, or a better.
  if (!Cached->Supplied.empty()) {
    Unit Now = U;
    for (const MissingHeader &Missing : Cached->Supplied)
      supplyHeader(Now, Missing, W);
    if (Now.Inferred.IncludeDirectories !=
            Cached->Inferred.IncludeDirectories ||
        Now.Inferred.Generated != Cached->Inferred.Generated)
      return false;
  }
  Results[&U - Units.data()] = std::move(*Cached);
  return true;
}

std::optional<Prefix> Lowerer::loadPrefix(StringRef Key) {
  std::optional<Prefix> Cached = Run.Prefixes.load<Prefix>(Key);
  if (Cached && !Files.isUpToDate(Cached->Parsed.Dependencies))
    Cached.reset();
  return Cached;
}

std::vector<Batch> Lowerer::divide(ArrayRef<const Unit *> Stale) {
  if (!Run.TakesShortcuts)
    return {{Stale}};
  // For a few units, any cached prefix is cheaper than precompiling a better
  // one.
  constexpr size_t Few = 8;
  std::vector<Batch> Batches;
  std::vector<const Unit *> Left;
  StringMap<size_t> Loaded;
  const auto Join = [&](const Unit *U) {
    const std::vector<std::string> Keys = prefixKeys(*U);
    for (const std::string &Key : reverse(Keys)) {
      if (!Loaded.contains(Key)) {
        std::optional<Prefix> Cached = loadPrefix(Key);
        if (!Cached || Cached->Precompiled.empty())
          continue;
        Loaded[Key] = Batches.size();
        Batches.push_back({.Start = std::move(Cached)});
      }
      Batches[Loaded[Key]].Members.push_back(U);
      return true;
    }
    return false;
  };
  for (const Unit *U : Stale)
    if (Stale.size() > Few || !Join(U))
      Left.push_back(U);

  std::vector<const Unit *> Alone = Left;
  for (const auto &[Indices, Length] : groupByPreamble(Left)) {
    const Unit &First = *Left[Indices.front()];
    Batch &New = Batches.emplace_back(
        Batch{{}, prefixKeys(First)[Length], prefixLines(First, Length)});
    for (const size_t I : Indices) {
      New.Members.push_back(std::exchange(Alone[I], nullptr));
      // Standard headers come in any order, but none may be added to a unit.
      const std::vector<std::string> Own = prefixLines(*Left[I], Length);
      erase_if(New.Lines, [&](StringRef L) { return !is_contained(Own, L); });
    }
  }
  llvm::erase(Alone, nullptr);
  Batches.insert(Batches.begin(), {Alone});
  return Batches;
}

static bool hasUnusedTemplate(const ir::Program &P, StringRef Source) {
  return any_of(P.Omissions, [&](const ir::Omission &Omitted) {
    return Omitted.Why == ir::Omission::NeverInstantiated &&
           P.Files[Omitted.Where.File] == Source;
  });
}

UnitResult Lowerer::lower(const Unit &U, const ParseSettings &How) const {
  UnitResult Result;
  std::optional<ir::Program> Program = parseAndRepair(U, W, How, Result);
  // A skipped library function may be what instantiates the template, so the
  // unit is parsed again in full.
  if (How.IsLazy && Program && hasUnusedTemplate(*Program, U.Source))
    Program = parseAndRepair(U, W, {How.Files, /*IsLazy=*/false}, Result);
  Result.Dependencies = How.Files.pack();
  if (!Program)
    return Result;
  // Each file gets the name by which other units know it.
  for (std::string &File : drop_begin(Program->Files))
    File = canonicalPath(File);
  Result.MatchedModels = std::move(Program->MatchedModels);
  link::identify(*Program);
  Result.Program = compress(ir::serialize(std::move(*Program)));
  return Result;
}

void Lowerer::keep(Batch &B, Expected<std::string> Bytes) {
  B.IsWaiting = false;
  // A failed prefix is not reported: its units fail alike and report it.
  if (!Bytes)
    return consumeError(Bytes.takeError());
  Run.Prefixes.store(B.Key, *Bytes);
  B.Start = ir::decode<Prefix>(*Bytes);
}

void Lowerer::keep(const Unit &U, Expected<std::string> Bytes) {
  UnitResult &Result = Results[&U - Units.data()];
  if (Bytes) {
    Run.Results.store(keyOf(U), *Bytes);
    ir::Reader Input(*Bytes);
    Input(Result);
  } else {
    Result.Inferred = U.Inferred;
    Result.Errors.push_back(
        {{U.Source}, "not analysed: " + toString(Bytes.takeError())});
  }
  Finished();
}

void Lowerer::parse(MutableArrayRef<Batch> Batches) {
  // An item with a null unit precompiles its batch's prefix.
  std::vector<std::pair<Batch *, const Unit *>> Work;
  for (Batch &B : Batches) {
    if (!B.Key.empty())
      B.Start = loadPrefix(B.Key);
    B.IsWaiting = !B.Key.empty() && (!B.Start || B.Start->Lines != B.Lines);
    if (B.IsWaiting)
      Work.emplace_back(&B, nullptr);
    for (const Unit *U : B.Members)
      Work.emplace_back(&B, U);
  }
  // The longest first, so that none is left to run alone at the end.
  const auto Urgency = [](const std::pair<Batch *, const Unit *> &Item) {
    const auto [B, U] = Item;
    return std::tuple(!U, B->Key.empty(), U ? U->Size : B->Members.size());
  };
  sort(Work,
       [&](const auto &A, const auto &B) { return Urgency(A) > Urgency(B); });
  runInWorkers(
      Work.size(), Run.Limits,
      [&](size_t I) {
        const auto [B, U] = Work[I];
        const auto Seen = makeIntrusiveRefCnt<RecordingFileSystem>();
        if (!U)
          return ir::encode(
              precompileAndRepair(*B->Members.front(), B->Lines, *Seen));
        const bool IsValid = B->Start && B->Start->isValidFor(*U, *Seen);
        return ir::encode(lower(
            *U, {*Seen, Run.TakesShortcuts, IsValid ? &*B->Start : nullptr}));
      },
      [&](size_t I, Expected<std::string> Bytes) {
        const auto [B, U] = Work[I];
        U ? keep(*U, std::move(Bytes)) : keep(*B, std::move(Bytes));
      },
      // A unit waits for its prefix, unless it is among the first jobs, whose
      // workers would otherwise be idle.
      [&](size_t I) {
        const auto [B, U] = Work[I];
        return !U || !B->IsWaiting || I < Run.Limits.Jobs;
      });
}

std::vector<UnitResult> Lowerer::run() {
  std::vector<const Unit *> Stale;
  for (const Unit &U : Units)
    if (loadCached(U))
      Finished();
    else
      Stale.push_back(&U);

  // A prefix takes tens of megabytes, so only some are held at a time.
  const size_t AtOnce = std::max(8u, Run.Limits.Jobs);
  std::vector<Batch> Batches = divide(Stale);
  for (MutableArrayRef<Batch> Rest = Batches; !Rest.empty();) {
    const MutableArrayRef<Batch> Some = Rest.take_front(AtOnce);
    Rest = Rest.drop_front(Some.size());
    parse(Some);
    for (Batch &B : Some)
      B.Start.reset();
  }
  return std::move(Results);
}

void Lowerer::prepare() {
  const Unit &U = Units.front();
  const std::vector<std::string> Keys = prefixKeys(U);
  Batch Own{{&U}, Keys.back(), prefixLines(U, Keys.size() - 1)};
  parse(Own);
}

void preparePrefixes(ArrayRef<Unit> Units, Workspace &W, RunContext &Run) {
  if (Units.size() == 1 && Run.TakesShortcuts &&
      !Units.front().Preamble.empty())
    Lowerer(Units, W, Run, [] {}).prepare();
}

std::vector<UnitResult> lowerUnits(ArrayRef<Unit> Units, Workspace &W,
                                   RunContext &Run,
                                   function_ref<void()> Finished) {
  return Lowerer(Units, W, Run, Finished).run();
}

} // namespace hiptidy::driver
