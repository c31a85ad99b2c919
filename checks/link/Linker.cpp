#include "checks/link/Linker.h"
#include "checks/ir/Records.h"
#include <numeric>

using namespace llvm;

namespace hiptidy::link {

/// Moves what is new in one unit into the result, and renumbers it.
class Linker::Importer : public ir::Archive<Importer> {
public:
  Importer(Linker &L, ir::Program &Unit)
      : L(L), Out(L.Out), Unit(Unit), Source(L.Sources.size() - 1),
        Files(intern(Unit.Files, L.Files, Out.Files)),
        Names(intern(Unit.Names, L.Names, Out.Names)),
        Functions(enter(Unit.Functions, L.Functions)),
        Globals(enter(Unit.Globals, L.Globals)) {}

  void run(uint32_t Profile) {
    std::vector<uint32_t> Classes;
    for (ir::Class &C : Unit.Classes)
      Classes.push_back(import(C));
    for (auto [F, Id] : zip_equal(Unit.Functions, Functions)) {
      if (Id == Out.Functions.size()) {
        if (F.Class)
          F.Class = Classes[*F.Class];
        for (const ir::Digest Base : F.Overridden)
          L.Overriders[Base].push_back(Id);
        visit(Out.Functions.emplace_back(std::move(F)));
      }
      std::vector<uint32_t> &Profiles = Out.Functions[Id].Profiles;
      if (!binary_search(Profiles, Profile))
        Profiles.insert(lower_bound(Profiles, Profile), Profile);
    }
    for (auto [G, Id] : zip_equal(Unit.Globals, Globals))
      if (Id == Out.Globals.size()) {
        if (G.Initializer)
          G.Initializer = Functions[*G.Initializer];
        visit(Out.Globals.emplace_back(std::move(G)));
      }
    for (ir::Omission &Omitted : Unit.Omissions)
      visit(Out.Omissions.emplace_back(std::move(Omitted)));
    Out.DeviceAttributes.merge(Unit.DeviceAttributes);
  }

  using Archive::visit;
  void visit(ir::Position &Where) { Where.File = Files[Where.File]; }
  void visit(ir::Symbol &Link) { Link.Header = Files[Link.Header]; }
  void visit(ir::Instruction &I) {
    visit(I.Where);
    const auto Copy = [&](const auto &From, auto &To) {
      visit(To.emplace_back(From[I.Immediate]));
      return To.size() - 1;
    };
    const ir::Table Which = ir::tableOf(I.Op);
    if (Which == ir::Table::Functions)
      I.Immediate = Functions[I.Immediate];
    else if (Which == ir::Table::Globals)
      I.Immediate = Globals[I.Immediate];
    else if (Which == ir::Table::Names)
      I.Immediate = Names[I.Immediate];
    else if (Which == ir::Table::Labels)
      I.Immediate = Copy(Unit.Labels, Out.Labels);
    else if (Which == ir::Table::Bounds)
      I.Immediate = Copy(Unit.Bounds, Out.Bounds);
  }
  template <typename T> void number(T) {}
  size_t size(size_t Size) { return Size; }
  void text(StringRef) {}

private:
  static std::vector<uint32_t> intern(ArrayRef<std::string> Texts,
                                      StringMap<uint32_t> &Known,
                                      std::vector<std::string> &Table) {
    std::vector<uint32_t> Ids;
    for (const std::string &Text : Texts) {
      const auto [Entry, IsNew] = Known.try_emplace(Text, Table.size());
      if (IsNew)
        Table.push_back(Text);
      Ids.push_back(Entry->second);
    }
    return Ids;
  }

  template <typename T>
  std::vector<uint32_t> enter(const std::vector<T> &Items, SymbolTable &Table) {
    std::vector<uint32_t> Ids;
    for (const T &Item : Items) {
      const auto [Entry, IsNew] =
          Table.Ids.try_emplace(Item.Identity, Table.Holders.size());
      const uint32_t Id = Ids.emplace_back(Entry->second);
      auto &Holders = IsNew ? Table.Holders.emplace_back() : Table.Holders[Id];
      if (Holders.empty() || Holders.back() != Source)
        Holders.push_back(Source);
      if (Item.Link.Usr && Item.Link.IsDefined)
        Table.Definitions[Item.Link.Usr].push_back(
            {Id, Source, Files[Item.Link.Header]});
    }
    return Ids;
  }

  /// Files instantiate different members of a template. The fullest counts.
  uint32_t import(ir::Class &C) {
    for (ir::FunctionId &Id :
         concat<ir::FunctionId>(C.Constructors, C.Mutators))
      Id = Functions[Id];
    const auto Size = [](const ir::Class &Of) {
      return Of.Constructors.size() + Of.Mutators.size();
    };
    const auto [Entry, IsNew] =
        L.Classes.try_emplace(C.Identity, Out.Classes.size());
    if (IsNew)
      Out.Classes.push_back(std::move(C));
    else if (Size(C) > Size(Out.Classes[Entry->second]))
      Out.Classes[Entry->second] = std::move(C);
    return Entry->second;
  }

  Linker &L;
  ir::Program &Out, &Unit;
  const uint32_t Source;
  /// From the unit's indices to the result's.
  const std::vector<uint32_t> Files, Names, Functions, Globals;
};

void Linker::add(ir::Program Unit, StringRef Source, uint32_t Profile) {
  Sources.push_back({Source.str(), any_of(Unit.Functions, [](const auto &F) {
                       return F.IsMain && F.Link.IsDefined;
                     })});
  Importer(*this, Unit).run(Profile);
}

std::optional<Linker::Occurrence> Linker::resolve(const SymbolTable &Table,
                                                  uint32_t Id,
                                                  const ir::Symbol &Link,
                                                  const Scopes &Layout) const {
  const auto Candidates = Table.Definitions.find(Link.Usr);
  if (Link.IsDefined || Candidates == Table.Definitions.end())
    return std::nullopt;
  std::optional<Occurrence> Meant;
  for (const uint32_t User : Table.Holders[Id]) {
    bool IsFound = false;
    for (const Occurrence &Candidate : Candidates->second) {
      if (!Layout.mayMean(mention(User, Link.Header),
                          mention(Candidate.Source, Candidate.Header)))
        continue;
      if (Meant && Meant->Id != Candidate.Id)
        return std::nullopt;
      Meant = Candidate;
      IsFound = true;
    }
    if (!IsFound)
      return std::nullopt;
  }
  return Meant;
}

void Linker::findOverriders(const Scopes &Layout) {
  for (auto [Id, Base] : enumerate(Out.Functions)) {
    const auto Found = Overriders.find(Base.Link.Usr);
    if (Found == Overriders.end())
      continue;
    const auto Key = [&](ir::FunctionId Of) {
      const ir::Function &F = Out.Functions[Of];
      return std::tie(Out.Files[F.Where.File], F.Where.Line, F.Name,
                      F.Identity);
    };
    const ArrayRef<uint32_t> Users = Functions.Holders[Id];
    for (const ir::FunctionId Overrider : Found->second)
      if (all_of(Users, [&](uint32_t User) {
            return any_of(Functions.Holders[Overrider], [&](uint32_t Provider) {
              return Layout.mayRunWith(User, Provider);
            });
          }))
        Base.Overriders.push_back(Overrider);
    sort(Base.Overriders,
         [&](ir::FunctionId A, ir::FunctionId B) { return Key(A) < Key(B); });
  }
}

void Linker::redirect(ArrayRef<uint32_t> ToFunction,
                      ArrayRef<uint32_t> ToGlobal) {
  for (ir::Function &F : Out.Functions)
    for (ir::Instruction &I : F.Body)
      if (ir::tableOf(I.Op) == ir::Table::Functions)
        I.Immediate = ToFunction[I.Immediate];
      else if (ir::tableOf(I.Op) == ir::Table::Globals)
        I.Immediate = ToGlobal[I.Immediate];
  for (ir::Class &C : Out.Classes)
    for (ir::FunctionId &Id :
         concat<ir::FunctionId>(C.Constructors, C.Mutators))
      Id = ToFunction[Id];
}

ir::Program Linker::finish() && {
  const Scopes Layout(Sources);
  std::vector<uint32_t> ToFunction, ToGlobal;
  for (auto [Id, F] : enumerate(Out.Functions)) {
    F.InApplication = all_of(Functions.Holders[Id], [&](uint32_t Source) {
      return Layout.isInApplication(Source);
    });
    const std::optional<Occurrence> Meant =
        resolve(Functions, Id, F.Link, Layout);
    ToFunction.push_back(Meant ? Meant->Id : Id);
    if (!Meant)
      continue;
    ir::Function &Defined = Out.Functions[Meant->Id];
    Defined.IsEnclosed =
        Defined.Link.IsHidden ||
        (!Defined.Link.IsPublic &&
         Layout.isPrivate(mention(Meant->Source, Meant->Header)));
  }
  for (auto [Id, G] : enumerate(Out.Globals)) {
    const std::optional<Occurrence> Meant =
        resolve(Globals, Id, G.Link, Layout);
    ToGlobal.push_back(Meant ? Meant->Id : Id);
  }
  // Who has a declaration has what it means.
  for (const auto [Id, Target] : enumerate(ToFunction))
    if (Id != Target)
      append_range(Functions.Holders[Target], Functions.Holders[Id]);
  findOverriders(Layout);
  redirect(ToFunction, ToGlobal);
  return std::move(Out);
}

} // namespace hiptidy::link
