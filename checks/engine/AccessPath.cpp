#include "checks/engine/AccessPath.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace hiptidy::engine {

AccessPath AccessPath::of(const Term *Variable) {
  AccessPath Path{Variable};
  // The stream of a library's handle is kept where that handle is.
  for (; container(Path.Root) || Path.Root->K == Term::Ghost;
       Path.Root = (*Path.Root)[0])
    if (const Term *T = Path.Root; T->K == Term::Select && (*T)[1]->Name != "*")
      Path.Steps.push_back({(*T)[0], (*T)[1]});
  std::reverse(Path.Steps.begin(), Path.Steps.end());
  return Path;
}

/// The lowering puts the class before the name of a member that holds handles.
static bool namesClass(const Term *Key) {
  const auto [Class, Member] = Key->Name.split(':');
  return Key->K == Term::Member && !Class.empty() && !Member.empty() &&
         !Key->Name.starts_with(ir::HipMemberPrefix);
}

static void extend(PathSuffix &Suffix, ArrayRef<AccessPath::Step> Steps) {
  for (const AccessPath::Step &Step : Steps)
    if (Step.Key->K == Term::Member)
      Suffix.Name += ("." + Step.Key->Name).str();
    else
      Suffix.Indices.push_back(uncast(Step.Key));
}

static PathSuffix wholePath(const ir::Program &P, const AccessPath &Path) {
  PathSuffix Whole;
  const Term *Root = Path.Root;
  if (Root->K == Term::Static && Root->Number >= 0) {
    Whole.Name = std::to_string(P.Globals[Root->Number].Identity);
  } else if (Root->K == Term::Opaque && Root->isUnknown() &&
             Root->Cause->Why == Loss::UnseenFunction &&
             Root->Ty.Kind >= ir::Type::Stream) {
    // An unseen function that returns a handle is a table of its arguments.
    Whole.Name = Root->Cause->Subject;
    append_range(Whole.Indices, map_range(Root->Operands, domain::uncast));
  } else {
    Whole.Root = Root;
  }
  extend(Whole, Path.Steps);
  return Whole;
}

SmallVector<PathSuffix, 2> suffixes(const ir::Program &P,
                                    const AccessPath &Path) {
  SmallVector<PathSuffix, 2> Found;
  if (PathSuffix Whole = wholePath(P, Path); !Whole.Indices.empty())
    Found.push_back(std::move(Whole));
  const bool IsOneObject = Path.Root->IsReference || Path.Root->Name == "this";
  bool IsInTable = false;
  for (const auto [Position, Step] : enumerate(Path.Steps)) {
    IsInTable |= Step.Key->K != Term::Member &&
                 !(Position == 0 && IsOneObject && Step.Key->isConstant(0));
    if (!namesClass(Step.Key))
      continue;
    Found.push_back({.Object = Step.Aggregate, .IsInTable = IsInTable});
    extend(Found.back(), ArrayRef(Path.Steps).drop_front(Position));
  }
  return Found;
}

namespace {
struct HandleFinder {
  domain::Values &Make;
  const domain::State &Memory;
  AccessPath Path;
  function_ref<void(const AccessPath &, Value)> Visit;
  SmallPtrSet<const Term *, 8> Followed = {};

  void search(const Term *Object) {
    for (const domain::Cell &Entry : Object->Entries) {
      if (Entry.Ty.isInteger())
        continue;
      Path.Steps.push_back({Object, Entry.Key});
      if (Entry.Content->K == Term::Record)
        search(Entry.Content.T);
      else
        for (const auto &[When, One] : alternatives(Make, Entry.Content.T))
          if (Entry.Ty.Kind >= ir::Type::Stream || One->K == Term::Handle)
            Visit(Path, {One, Entry.Content.O});
          else
            follow(One);
      Path.Steps.pop_back();
    }
  }

  /// What a member points to belongs to the same object.
  void follow(const Term *Pointer) {
    const Term *Target = rootOf(Make.asAddress(Pointer));
    if (!Target || Target->K == Term::Local || Target->K == Term::Static ||
        none_of(Path.Steps,
                [](const AccessPath::Step &S) { return namesClass(S.Key); }) ||
        !Followed.insert(Target).second)
      return;
    const Term *Contents = Memory.load(Target, {}).T;
    const size_t Length = Path.Steps.size();
    if (Target == Pointer)
      Path.Steps.push_back({Contents, Make.constant(0)});
    search(Contents);
    Path.Steps.truncate(Length);
  }
};
} // namespace

void forEachHandle(domain::Values &Make, const domain::State &Memory,
                   const Term *Object, AccessPath Path,
                   function_ref<void(const AccessPath &, Value)> Visit) {
  HandleFinder{Make, Memory, std::move(Path), Visit}.search(Object);
}

} // namespace hiptidy::engine
