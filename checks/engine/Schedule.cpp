#include "checks/engine/Schedule.h"
#include "checks/engine/Budget.h"
#include "checks/engine/Instantiations.h"
#include "checks/hip/Api.h"
#include "checks/ir/Archive.h"
#include <set>

using namespace llvm;

namespace hiptidy::engine {

using domain::Source;

Schedule::Schedule(const ProgramInfo &Facts)
    : Facts(Facts), P(Facts.Program), Reached(P.Functions.size()),
      Escaped(P.Functions.size()), Dropped(P.Functions.size()) {
  for (auto [Id, F] : enumerate(P.Functions)) {
    Functions.emplace(F.Identity, Id);
    if (!F.IsSystem && !F.Body.empty() &&
        Facts[Id].has(FunctionInfo::UsesHip | FunctionInfo::Observed))
      Candidates.push_back(Id);
  }
  for (auto [Id, G] : enumerate(P.Globals))
    Globals.emplace(G.Identity, Id);

  // Indices depend on which other files were linked, so they decide nothing.
  const auto Key = [&](ir::FunctionId Id) {
    const ir::Function &F = P.Functions[Id];
    return std::tuple(F.Where.Line, F.Where.Column, F.Body.size(),
                      Facts[Id].Weight, F.Identity);
  };
  sort(Candidates,
       [&](ir::FunctionId A, ir::FunctionId B) { return Key(A) < Key(B); });
}

/// Whether an address that \p F takes can get to code outside of the program,
/// other than as the argument of an unseen function.
static bool mayPublishAddress(const ProgramInfo &Facts, const ir::Function &F) {
  return (F.ReturnsValue && !F.Result.isInteger()) ||
         any_of(F.Parameters, std::mem_fn(&ir::Parameter::Mutable)) ||
         any_of(F.Body, [&](const ir::Instruction &I) {
           if (I.Op != ir::Opcode::Call)
             return I.Op == ir::Opcode::Global;
           const ir::Function &Callee = Facts.Program.Functions[I.Immediate];
           return !Callee.IsSystem &&
                  (Callee.Body.empty() ||
                   Facts[I.Immediate].has(FunctionInfo::UsesGlobals));
         });
}

/// What is left has no caller that was seen to call it. Outside code that has
/// its address may pass anything; of other callers nothing is known.
std::vector<EntryPoint> Schedule::leftOvers(bool Called) const {
  BitVector Published(P.Functions.size());
  for (const ir::Function &F : P.Functions) {
    std::optional<bool> Publishes;
    for (const ir::Instruction &I : F.Body) {
      if (I.Op != ir::Opcode::FunctionAddress)
        continue;
      if (!Publishes)
        Publishes = mayPublishAddress(Facts, F);
      if (*Publishes)
        Published.set(I.Immediate);
    }
  }
  // An instantiation that was left out, and all that only it calls, stay out.
  std::set<std::pair<ir::Position, StringRef>> Templates;
  for (const unsigned Id : Reached.set_bits())
    Templates.insert(templateOf(P.Functions[Id]));
  std::vector<EntryPoint> Entries;
  for (const ir::FunctionId Id : Candidates)
    if (!Reached[Id] && Facts[Id].IsCalled == Called && !Dropped[Id] &&
        !(Called && Templates.contains(templateOf(P.Functions[Id]))) &&
        Facts[Id].has(FunctionInfo::UsesHip))
      Entries.push_back({Id,
                         Published[Id] && !P.Functions[Id].IsMethod
                             ? Source::Input
                             : Source::Unknown,
                         /*IsLeftOver=*/true});
  return Entries;
}

void Schedule::dropRedundant(std::vector<EntryPoint> &Entries) {
  const RedundantSet Redundant = findRedundant(
      Facts, to_vector(map_range(Entries, std::mem_fn(&EntryPoint::Function))));
  std::set<uint32_t> Noted;
  for (EntryPoint &Entry : std::exchange(Entries, {})) {
    if (const auto Why = Redundant.find(Entry.Function);
        Why != Redundant.end()) {
      Dropped.set(Entry.Function);
      Entry.IsLeftOut = true;
      if (Why->second == Redundancy::Twin ||
          !Noted.insert(P.Functions[Entry.Function].Where.File).second)
        continue;
    }
    Entries.push_back(std::move(Entry));
  }
}

/// One function may keep the current device in a global for another to use.
std::vector<EntryPoint> Schedule::usersOfGlobals() const {
  std::vector<EntryPoint> Entries;
  DenseSet<std::pair<ir::FunctionId, ir::FunctionId>> Paired;
  for (const auto &[Global, Setters] : GlobalWriters) {
    const ir::FunctionId Writer = Setters.front();
    if (P.Functions[Writer].IsMain)
      continue;
    // An entry point that sets the global has already been run twice.
    for (const EntryPoint &Entry : Started)
      if (GlobalReaders.contains({Global, Entry.Function}) &&
          !Setters.contains(Entry.Function) &&
          !P.Functions[Entry.Function].IsMain &&
          Paired.insert({Entry.Function, Writer}).second)
        Entries.push_back({Entry.Function, Entry.Arguments, false, Writer});
  }
  return Entries;
}

/// The global, or member of one, that an instruction stores to.
static std::optional<uint32_t> storedGlobal(const ir::Function &F,
                                            const ir::Instruction &I) {
  if (I.Op != ir::Opcode::Store)
    return std::nullopt;
  const ir::Instruction *Address = &F.Body[I.Operands[0]];
  while (Address->Op == ir::Opcode::Field)
    Address = &F.Body[Address->Operands[0]];
  return Address->Op == ir::Opcode::Global
             ? std::optional<uint32_t>(Address->Immediate)
             : std::nullopt;
}

/// One function may keep its argument in a global that sizes another's launch.
std::vector<EntryPoint> Schedule::usersOfSettings() const {
  DenseMap<uint32_t, ir::FunctionId> Setters;
  for (const auto [Id, F] : enumerate(P.Functions))
    if (!F.IsSystem && !F.IsMain && !F.Parameters.empty() &&
        F.Visibility == ir::Linkage::Exported && !Facts[Id].IsCalled)
      for (const ir::Instruction &I : F.Body)
        if (const std::optional<uint32_t> Global = storedGlobal(F, I)) {
          ir::FunctionId &Setter =
              Setters.try_emplace(*Global, Id).first->second;
          if (F.Identity < P.Functions[Setter].Identity)
            Setter = Id;
        }
  std::vector<EntryPoint> Entries;
  for (const EntryPoint &Entry : Started)
    for (const uint32_t Global : SizedBy.lookup(Entry.Function))
      if (const auto Setter = Setters.find(Global);
          Setter != Setters.end() && Setter->second != Entry.Function &&
          !P.Functions[Entry.Function].IsMain)
        Entries.push_back(
            {Entry.Function, Entry.Arguments, false, Setter->second});
  return Entries;
}

/// Whether a use of a handle may be wrong, given an invariant.
static bool mayViolate(const HandleSite &Seen, const Invariant &Rule) {
  switch (Seen.K) {
  case HandleSite::Stored:
    return false;
  case HandleSite::Selected:
    return !is_contained(Seen.Candidates, Rule.Device);
  case HandleSite::Unselected:
    return Rule.Siblings || Rule.Device.front().K == FormulaNode::Constant ||
           (Seen.HasOtherIndices && uses(Rule.Device, FormulaNode::Index));
  case HandleSite::Recorded:
    return true;
  }
  llvm_unreachable("covered switch");
}

/// The entry points that may break what the others show about stored handles.
std::vector<EntryPoint> Schedule::usersOfInvariants() const {
  // How many must agree for each one that does not.
  constexpr unsigned PlacesPerException = 2, SiblingsPerException = 3;
  std::map<ir::Digest, std::vector<Invariant>> Assumed;
  std::set<ir::Digest> Suspects;
  for (const std::vector<HandleSite> &All : make_second_range(HandleSites)) {
    std::optional<Invariant> Rule = inferInvariant(All, PlacesPerException);
    if (!Rule)
      continue;
    // The instances of a template count once. A function that the program
    // calls may leave the selection to its callers.
    std::set<ir::Position> Selecting, Others;
    for (const HandleSite &Seen : All) {
      const ir::FunctionId Id = Functions.at(Seen.Entry);
      if (Seen.K == HandleSite::Unselected && !Facts[Id].IsCalled)
        Others.insert(P.Functions[Id].Where);
      if (Seen.K == HandleSite::Selected && !mayViolate(Seen, *Rule) &&
          Selecting.insert(P.Functions[Id].Where).second &&
          Selecting.size() == 1)
        Rule->Sibling = Seen.Where;
    }
    const bool AreSiblings =
        Selecting.size() >=
        SiblingsPerException * std::max<size_t>(Others.size(), 1);
    for (const HandleSite &Seen : All) {
      Rule->Siblings = AreSiblings && !Facts[Functions.at(Seen.Entry)].IsCalled
                           ? Selecting.size()
                           : 0;
      std::vector<Invariant> &Own = Assumed[Seen.Entry];
      if (Own.empty() || Own.back().Suffix != Rule->Suffix)
        Own.push_back(*Rule);
      if (mayViolate(Seen, *Rule))
        Suspects.insert(Seen.Entry);
    }
  }

  std::vector<EntryPoint> Entries;
  for (const EntryPoint &Entry : Started)
    if (const ir::Digest Self = P.Functions[Entry.Function].Identity;
        Suspects.erase(Self))
      Entries.push_back(
          {Entry.Function, Entry.Arguments, false, {}, Assumed[Self]});
  return Entries;
}

std::optional<std::vector<Task>> Schedule::nextRound() {
  std::vector<EntryPoint> Entries;
  switch (Round++) {
  case 0:
    for (const ir::FunctionId Id : Candidates)
      if (Facts[Id].IsEntryPoint)
        Entries.push_back({Id, Source::Input});
    break;
  case 1:
    for (const ir::FunctionId Id : Candidates)
      if (Escaped[Id] && !Facts[Id].IsEntryPoint && !P.Functions[Id].IsMethod)
        Entries.push_back({Id, Source::Input});
    append_range(Entries, leftOvers(/*Called=*/false));
    break;
  case 2:
    Entries = leftOvers(/*Called=*/true);
    dropRedundant(Entries);
    return group(Entries);
  case 3:
    Entries = usersOfGlobals();
    append_range(Entries, usersOfSettings());
    append_range(Entries, usersOfInvariants());
    return group(Entries);
  default:
    return std::nullopt;
  }
  dropRedundant(Entries);
  copy_if(Entries, std::back_inserter(Started),
          [](const EntryPoint &Entry) { return !Entry.IsLeftOut; });
  return group(Entries);
}

ir::Digest Schedule::identify(const EntryPoint &Entry) const {
  ir::Writer Out;
  const auto AddClass = [&](const ir::Class &Class) {
    Out.number(Class.IsOpen);
    for (const ir::FunctionId Member :
         concat<const ir::FunctionId>(Class.Constructors, Class.Mutators))
      Out.number(Facts[Member].Closure);
  };
  const auto Add = [&](ir::FunctionId Id) {
    Out.number(Facts[Id].Closure);
    if (const std::optional<uint32_t> Index = P.Functions[Id].Class)
      AddClass(P.Classes[*Index]);
    for (const ir::Parameter &Parameter : P.Functions[Id].Parameters)
      if (const ir::Class *Class = Facts.classOf(Parameter))
        AddClass(*Class);
  };
  Out.number(Entry.Arguments);
  Out.number(Entry.IsLeftOver);
  Out.number(Entry.IsLeftOut);
  Out.text(ir::encode(Entry.Assumed));
  Add(Entry.Function);
  if (Entry.After)
    Add(*Entry.After);
  return Out.hash();
}

/// All that a task can know of the code that it does not reach.
static ir::Digest identifyQueries(const ir::Program &P) {
  std::vector<std::string> Queried;
  for (const hip::DeviceProperty &Property : hip::deviceProperties())
    if (is_contained(P.Names, Property.Name))
      Queried.push_back(Property.Name.str());
  return xxh3_64bits(ir::encode(Queried, P.DeviceAttributes));
}

std::vector<Task> Schedule::group(ArrayRef<EntryPoint> Entries) const {
  const ir::Digest Queries = identifyQueries(P);
  std::map<std::pair<StringRef, uint32_t>, Task> Tasks;
  for (const EntryPoint &Entry : Entries) {
    const ir::Function &F = P.Functions[Entry.Function];
    const StringRef File = P.Files[F.Where.File];
    for (const uint32_t Profile : F.Profiles) {
      Task &T =
          Tasks.try_emplace({File, Profile}, Task{File, Profile, {}, Queries})
              .first->second;
      T.Entries.push_back(Entry);
      T.Identity = xxh3_64bits(ir::encode(T.Identity, identify(Entry)));
      T.Weight += Facts[Entry.Function].Weight;
    }
  }
  const auto All = make_second_range(Tasks);
  return {std::make_move_iterator(All.begin()),
          std::make_move_iterator(All.end())};
}

void Schedule::record(const Coverage &Covered) {
  for (const ir::Digest Function : Covered.Reached)
    Reached.set(Functions.at(Function));
  for (const ir::Digest Function : Covered.Escaped)
    Escaped.set(Functions.at(Function));
  for (const ir::Digest Function : Covered.Exhausted)
    Exhausted.push_back(Functions.at(Function));
  for (const auto &[Global, Function] : Covered.GlobalWriters)
    GlobalWriters[Global].insert(Functions.at(Function));
  for (const auto &[Global, Function] : Covered.GlobalReaders)
    GlobalReaders.insert({Global, Functions.at(Function)});
  for (const auto &[Global, Function] : Covered.SizeReaders)
    SizedBy[Functions.at(Function)].insert(Globals.at(Global));
  for (const HandleSite &Seen : Covered.HandleSites)
    HandleSites[Seen.Suffix].push_back(Seen);
}

std::vector<ir::Position> Schedule::launches() const {
  std::vector<ir::Position> Found;
  for (const unsigned Id : Reached.set_bits())
    for (const ir::Instruction &I : P.Functions[Id].Body)
      if (I.Op == ir::Opcode::Call && Facts[I.Immediate].Launch && I.Where)
        Found.push_back(I.Where);
  return Found;
}

} // namespace hiptidy::engine
