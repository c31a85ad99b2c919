#include "tool/project/Plan.h"
#include "tool/flags/Database.h"
#include "tool/project/SymbolGraph.h"
#include "tool/project/UnitFlags.h"
#include "tool/support/Files.h"
#include "tool/support/Limits.h"
#include "tool/support/Overlay.h"
#include "tool/text/SourceFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace hiptidy::driver {
namespace {

class Planner {
public:
  Planner(const Inputs &Given, Configuration &Config, Workspace &W)
      : Given(Given), Config(Config), W(W) {}

  Expected<Plan> run();

private:
  /// The units of one file, or why it has none.
  struct Candidate {
    std::vector<Unit> Units;
    std::string Failure;
    bool Selected = false;

    bool usesHip() const { return any_of(Units, std::mem_fn(&Unit::UsesHip)); }
  };

  void collectInputs();
  Expected<const Database *> databaseFor(StringRef File);

  Expected<Candidate &> candidate(const std::string &File);
  StringRef whyRefused(StringRef File);
  void refuseBadText(Candidate &C);
  void select(Candidate &C);
  Error selectIncluders(const std::set<std::string> &Headers);
  Error selectLoneHeaders(ArrayRef<std::string> Headers);
  Error selectContext();
  bool isWanted(const std::string &File, const Candidate &C);
  void warnOfUnusedFlags();

  const Inputs &Given;
  Configuration &Config;
  Workspace &W;
  Plan Result;
  std::set<std::string> Named;
  std::map<std::string, Candidate> Candidates;
  /// The files that the selected units reach.
  StringSet<> Covered;
  StringMap<std::string> Refusals;
  StringMap<std::string> DatabaseOfDirectory;
  StringMap<Database> Databases;
};

} // namespace

void Planner::collectInputs() {
  for (const std::string &Written : Given.Paths) {
    const std::string Path = canonicalPath(Written);
    const ErrorOr<vfs::Status> Status = userFiles()->status(Written);
    if (!Status) {
      Result.Problems.push_back({{Path}, Status.getError().message()});
    } else if (Status->isDirectory()) {
      std::vector<std::string> Unreadable;
      std::vector<std::string> Files =
          W.Trees.claim(Path).list(Path, Unreadable);
      erase_if(Files,
               [](StringRef File) { return kindOf(File) == FileKind::Other; });
      Result.Requested.insert(Files.begin(), Files.end());
      for (const std::string &Directory : Unreadable)
        Result.Problems.push_back({{Directory}, "cannot read the directory"});
      if (Files.empty())
        Result.Problems.push_back({{Path}, "holds no C, C++ or HIP file"});
    } else if (Status->isRegularFile()) {
      Result.Requested.insert(Path);
      Named.insert(Path);
    } else {
      Result.Problems.push_back({{Path}, "not a regular file"});
    }
  }
}

Expected<const Database *> Planner::databaseFor(StringRef File) {
  const StringRef Directory = path::parent_path(File);
  const auto [Entry, IsNew] = DatabaseOfDirectory.try_emplace(Directory);
  std::string &Path = Entry->second;
  if (IsNew)
    Path = Given.Database.empty()
               ? Database::find(Directory, W.projectOf(File).root())
               : canonicalPath(Given.Database);
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path))
    if (Error E = Database::load(Path).moveInto(Databases[Path]))
      return E;
  return &Databases[Path];
}

Expected<Planner::Candidate &> Planner::candidate(const std::string &File) {
  const auto [Entry, IsNew] = Candidates.try_emplace(File);
  Candidate &C = Entry->second;
  if (!IsNew)
    return C;
  Expected<const Settings &> S = Config.settingsFor(File);
  if (!S)
    return S.takeError();
  if (S->excludes(File) || S->Checks.empty())
    return C;
  Expected<const Database *> DB = databaseFor(File);
  if (!DB)
    return DB.takeError();

  std::vector<const CompileCommand *> Commands;
  if (*DB)
    append_range(Commands, make_pointer_range((*DB)->commandsFor(File)));
  CommandOrigin Origin = CommandOrigin::Exact;
  if (Commands.empty()) {
    Commands.push_back(*DB ? (*DB)->commandNear(File) : nullptr);
    Origin = Commands.front() ? CommandOrigin::Borrowed : CommandOrigin::None;
  }
  const auto AddUnit = [&](const CompileCommand *Command, const Variant &Also) {
    std::vector<std::string> Extra = Given.CompilerFlags;
    append_range(Extra, Also.Flags);
    Expected<Unit> U = makeUnit(File, Command, Origin, *S, Extra, W);
    if (!U) {
      C.Failure = toString(U.takeError());
      return;
    }
    U->VariantName = Also.Name;
    if (*DB)
      U->Database = (*DB)->path();
    if (none_of(C.Units, [&](const Unit &V) { return V.Given == U->Given; }))
      C.Units.push_back(std::move(*U));
  };
  for (const CompileCommand *Command : Commands)
    AddUnit(Command, {});
  for (const Variant &Also : S->Variants)
    for (const CompileCommand *Command : Commands)
      AddUnit(Command, Also);
  return C;
}

/// Why a file must not be parsed, or nothing.
StringRef Planner::whyRefused(StringRef File) {
  const auto [Entry, IsNew] = Refusals.try_emplace(File);
  if (IsNew)
    Entry->second = W.Texts.outline(File).NestsTooDeeply
                        ? "it nests #if more deeply than the limit of " +
                              std::to_string(limits::ConditionDepth)
                        : toString(checkSource(File));
  return Entry->second;
}

void Planner::refuseBadText(Candidate &C) {
  erase_if(C.Units, [&](const Unit &U) {
    const auto Bad = find_if(U.ReachableFiles, [&](StringRef File) {
      return !whyRefused(File).empty();
    });
    if (Bad == U.ReachableFiles.end())
      return false;
    C.Failure = "not analysed: ";
    if (*Bad != U.Source)
      C.Failure += "it includes " + displayPath(*Bad) + ": ";
    C.Failure += whyRefused(*Bad);
    return true;
  });
}

void Planner::select(Candidate &C) {
  C.Selected = true;
  refuseBadText(C);
  for (const Unit &U : C.Units)
    Covered.insert(U.ReachableFiles.begin(), U.ReachableFiles.end());
}

bool Planner::isWanted(const std::string &File, const Candidate &C) {
  // An unreadable file may hold HIP code, so it is selected and reported.
  return C.usesHip() || !C.Failure.empty() ||
         (!Given.SkipUnrelated && Named.contains(File)) ||
         !whyRefused(File).empty();
}

Error Planner::selectIncluders(const std::set<std::string> &Headers) {
  std::set<Project *> Trees;
  for (const std::string &Header : Headers)
    Trees.insert(&W.projectOf(Header));
  const auto IncludesAny = [&](const Unit &U) {
    return U.UsesHip &&
           any_of(U.ReachableFiles, [&](const std::string &Reached) {
             return Headers.contains(Reached);
           });
  };
  for (Project *Tree : Trees)
    for (const std::string &File : Tree->files()) {
      if (!isSource(kindOf(File)))
        continue;
      Expected<Candidate &> C = candidate(File);
      if (!C)
        return C.takeError();
      if (any_of(C->Units, IncludesAny))
        select(*C);
    }
  return Error::success();
}

Error Planner::selectLoneHeaders(ArrayRef<std::string> Headers) {
  std::vector<std::pair<const std::string *, Candidate *>> Lone;
  for (const std::string &Header : Headers) {
    if (Covered.contains(Header))
      continue;
    Expected<Candidate &> C = candidate(Header);
    if (!C)
      return C.takeError();
    if (isWanted(Header, *C))
      Lone.emplace_back(&Header, &*C);
  }
  // Headers that include the most come first, so that the ones they include
  // need no parse of their own.
  const auto Size = [](const Candidate *C) {
    return C->Units.empty() ? 0 : C->Units.front().ReachableFiles.size();
  };
  sort(Lone, [&](const auto &A, const auto &B) {
    return std::make_pair(Size(B.second), *A.first) <
           std::make_pair(Size(A.second), *B.first);
  });
  for (const auto &[Header, C] : Lone)
    if (!Covered.contains(*Header))
      select(*C);
  return Error::success();
}

/// Adds the sources with no HIP code that are related to those with some and,
/// if asked, what a run on the whole project would link with the inputs.
Error Planner::selectContext() {
  std::set<std::string> Scope = Result.Requested;
  std::set<Project *> Trees;
  if (Given.WholeProject)
    for (const std::string &File : Result.Requested)
      if (Project &Tree = W.projectOf(File); Trees.insert(&Tree).second)
        Scope.insert(Tree.files().begin(), Tree.files().end());

  std::vector<Candidate *> All;
  std::vector<const Unit *> Sources;
  BitVector Linked, Asked;
  for (const std::string &File : Scope) {
    // A header that no source includes is treated as a source.
    if (!isSource(kindOf(File)) &&
        !(Candidates.contains(File) && Candidates[File].Selected))
      continue;
    Expected<Candidate &> C = candidate(File);
    if (!C)
      return C.takeError();
    if (C->Units.empty())
      continue;
    All.push_back(&*C);
    Sources.push_back(&C->Units.front());
    Linked.push_back(C->usesHip());
    Asked.push_back(
        C->Selected ||
        any_of(Sources.back()->ReachableFiles, [&](const std::string &Reached) {
          return Result.Requested.contains(Reached);
        }));
  }
  auto Private = findPrivateHeaders(Sources);
  // A header is private only if all of its includers are known, which needs its
  // directory to be in scope.
  std::erase_if(Private, [&](const auto &Entry) {
    const std::string Header = Entry.first.str();
    return !Scope.contains(Header) ||
           (!Given.WholeProject && Named.contains(Header));
  });
  if (!all_of(All, std::mem_fn(&Candidate::Selected))) {
    // Without a limit, the neighbours of neighbours would take in all of a
    // large project.
    constexpr size_t MostHelpers = 32;
    const SymbolGraph Calls(Sources);
    Calls.addNeighbours(Linked, BitVector(All.size(), true), MostHelpers);
    // The findings in a private header depend on the arguments from all of its
    // includers, so they are parsed together.
    const BitVector Own = Asked;
    for (const ArrayRef<unsigned> Includers : make_second_range(Private))
      if (any_of(Includers, [&](unsigned Index) { return Own[Index]; }))
        for (const unsigned Index : Includers)
          Asked.set(Index);
    Asked &= Linked;
    Calls.addNeighbours(Asked, Linked);
  }
  for (const auto &[Header, Includers] : Private)
    if (all_of(Includers,
               [&](unsigned I) { return Asked[I] || All[I]->Selected; }))
      Result.PrivateHeaders.push_back(Header.str());

  for (const unsigned Index : Asked.set_bits()) {
    Candidate &C = *All[Index];
    if (std::exchange(C.Selected, true))
      continue;
    refuseBadText(C);
    for (Unit &U : C.Units)
      U.IsContext = true;
  }
  return Error::success();
}

/// Says each thing once, however many files it applies to.
void Planner::warnOfUnusedFlags() {
  StringSet<> Said;
  for (const Unit &U : Result.Units)
    for (const std::string &Warning : U.Given.Warnings)
      if (Said.insert(Warning).second)
        Result.Warnings.push_back({{U.Source}, Warning});

  for (const auto &Entry : Databases) {
    const Database &DB = Entry.second;
    std::set<StringRef> Guessed;
    for (const Unit &U : Result.Units)
      if (U.Database == DB.path() && U.Origin == CommandOrigin::None)
        Guessed.insert(U.Source);
    if (Guessed.empty())
      continue;
    std::string Message =
        "it has no command for " + displayPath(*Guessed.begin());
    if (Guessed.size() > 1)
      Message += " and " + std::to_string(Guessed.size() - 1) + " more";
    Message += ", so flags were guessed";
    if (const StringRef File = DB.foreignFile(); !File.empty())
      Message += "; none of its files, such as " + File.str() + ", exists here";
    Result.Warnings.push_back({{DB.path().str()}, Message});
  }
}

Expected<Plan> Planner::run() {
  collectInputs();
  std::vector<std::string> Headers;
  for (const std::string &File : std::exchange(Result.Requested, {})) {
    Expected<const Settings &> S = Config.settingsFor(File);
    if (!S)
      return S.takeError();
    if (S->excludes(File) || S->Checks.empty()) {
      ++Result.Excluded;
      continue;
    }
    Result.Requested.insert(File);
    if (!isSource(kindOf(File))) {
      Headers.push_back(File);
      continue;
    }
    Expected<Candidate &> C = candidate(File);
    if (!C)
      return C.takeError();
    if (isWanted(File, *C))
      select(*C);
  }

  // A named header may have changed, which can break any of its includers. One
  // from a directory needs others only if no source there includes it.
  std::set<std::string> NeedIncluders;
  for (const std::string &Header : Headers)
    if (Named.contains(Header) ||
        (!Covered.contains(Header) && W.Texts.outline(Header).CallsRuntime))
      NeedIncluders.insert(Header);
  if (Error E = selectIncluders(NeedIncluders))
    return E;
  if (Error E = selectLoneHeaders(Headers))
    return E;
  if (Error E = selectContext())
    return E;

  for (auto &[File, C] : Candidates) {
    if (!C.Selected)
      continue;
    if (!C.Failure.empty())
      Result.Problems.push_back({{File}, C.Failure});
    Covered.insert(File);
    std::move(C.Units.begin(), C.Units.end(), std::back_inserter(Result.Units));
  }
  warnOfUnusedFlags();
  Result.Unrelated = count_if(Result.Requested, [&](StringRef File) {
    return !Covered.contains(File);
  });
  return std::move(Result);
}

Expected<Plan> makePlan(const Inputs &Given, Configuration &Config,
                        Workspace &W) {
  return Planner(Given, Config, W).run();
}

} // namespace hiptidy::driver
