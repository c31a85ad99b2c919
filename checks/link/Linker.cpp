#include "checks/link/Linker.h"
#include "checks/ir/Records.h"
#include "checks/link/Boundary.h"
#include "llvm/ADT/BitVector.h"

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
    Classes.reserve(Unit.Classes.size());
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

SmallVector<Linker::Occurrence, 1>
Linker::candidates(const SymbolTable &Table, const ir::Symbol &Link,
                   uint32_t User, const Scopes &Layout) const {
  SmallVector<Occurrence, 1> Found;
  Scopes::Fit Best = Scopes::Fit::ByName;
  for (const Occurrence &Candidate : Table.Definitions.at(Link.Usr)) {
    const Scopes::Fit Fit =
        Layout.fit(mention(User, Link.Header),
                   mention(Candidate.Source, Candidate.Header));
    if (Fit > Best)
      Found.clear();
    Best = std::max(Best, Fit);
    if (Fit == Best)
      Found.push_back(Candidate);
  }
  return Found;
}

std::optional<uint32_t> Linker::resolve(const SymbolTable &Table, uint32_t Id,
                                        const ir::Symbol &Link,
                                        Scopes &Layout) const {
  if (Link.IsDefined || !Table.Definitions.contains(Link.Usr))
    return Id;
  SmallSetVector<uint32_t, 2> Meant;
  SmallVector<std::pair<uint32_t, uint32_t>> Uses;
  for (const uint32_t User : Table.Holders[Id]) {
    const auto Found = candidates(Table, Link, User, Layout);
    if (Found.empty())
      Meant.insert(Id);
    for (const Occurrence &Candidate : Found) {
      Meant.insert(Candidate.Id);
      Uses.emplace_back(User, Candidate.Source);
    }
    if (Meant.size() > 1)
      return std::nullopt;
  }
  for (const auto &[User, Provider] : Uses)
    Layout.noteUse(User, Provider);
  return Meant.front();
}

/// Finds the functions whose every use is seen.
void Linker::enclose(ArrayRef<uint32_t> ToFunction, const Scopes &Layout) {
  BitVector Used(ToFunction.size()), UsedElsewhere(ToFunction.size());
  for (const auto [User, F] : enumerate(Out.Functions))
    for (const ir::Instruction &I : F.Body) {
      if (ir::tableOf(I.Op) != ir::Table::Functions)
        continue;
      const uint32_t Target = ToFunction[I.Immediate];
      if (Target != User)
        Used.set(Target);
      if (Target != I.Immediate)
        UsedElsewhere.set(Target);
    }
  for (const auto [Id, F] : enumerate(Out.Functions)) {
    const ArrayRef<uint32_t> Holders = Functions.Holders[Id];
    F.InApplication = all_of(Holders, [&](uint32_t Source) {
      return Layout.isInApplication(Source);
    });
    if (!Used[Id] || !F.Link.Usr || !F.Link.IsDefined || F.Link.IsPublic)
      continue;
    // A file with a main function may have been given without the rest.
    const auto IsPrivate = [&](uint32_t Source) {
      return Layout.isPrivate(mention(Source, F.Link.Header)) &&
             (UsedElsewhere[Id] || !Sources[Source].HasMain);
    };
    F.IsEnclosed =
        (F.Link.IsHidden && UsedElsewhere[Id]) || all_of(Holders, IsPrivate);
  }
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

ir::Program Linker::finish(ArrayRef<std::string> PrivateHeaders) && {
  BitVector IsPrivate(Out.Files.size());
  for (const StringRef Header : PrivateHeaders)
    if (const uint32_t File = Files.lookup(Header))
      IsPrivate.set(File);
  Scopes Layout(Sources);
  std::vector<uint32_t> ToFunction, ToGlobal;
  for (const auto [Id, F] : enumerate(Out.Functions)) {
    const std::optional<uint32_t> Meant =
        resolve(Functions, Id, F.Link, Layout);
    ToFunction.push_back(Meant.value_or(Id));
    F.InPrivateHeader = IsPrivate[F.Where.File];
    // An ambiguous callee may be a guard or a clamp, and so is like a body that
    // was left out.
    if (!Meant) {
      F.IsBroken = true;
      F.Identity = xxh3_64bits(ir::encode(F.Identity, F.IsBroken));
    }
  }
  for (const auto [Id, G] : enumerate(Out.Globals))
    ToGlobal.push_back(resolve(Globals, Id, G.Link, Layout).value_or(Id));
  Layout.findApplications();
  enclose(ToFunction, Layout);
  // Who has a declaration has what it means.
  for (const auto [Id, Target] : enumerate(ToFunction))
    if (Id != Target)
      append_range(Functions.Holders[Target], Functions.Holders[Id]);
  findOverriders(Layout);
  redirect(ToFunction, ToGlobal);
  markBoundary(Out);
  return std::move(Out);
}

} // namespace hiptidy::link
