#include "checks/ir/Serialize.h"
#include "checks/ir/Records.h"

using namespace llvm;

namespace hiptidy::ir {

static size_t leastOperands(Opcode Op) {
  using enum Opcode;
  if (is_contained({Binary, Element, Offset, Store, Extent}, Op))
    return 2;
  return is_contained({Copy, Label, Bound, SizeOf, Release, Cast, Field, Load,
                       CallIndirect, CallVirtual, CallIfKnown, Invoke, Spawn,
                       JumpUnless, LoopTest},
                      Op);
}

static bool endsPath(Opcode Op) {
  return Op == Opcode::Jump || Op >= Opcode::Return;
}

static bool isWellFormed(const KernelExpr &E, size_t Index) {
  using enum KernelExpr::Kind;
  const size_t Operands = (E.K >= Member) + (E.K >= Binary) + (E.K >= Choice);
  const uint64_t Immediate = E.Immediate;
  return E.K <= Choice && E.Operands.size() == Operands &&
         (E.K < ThreadIdx || E.K > GridDim || Immediate < 3) &&
         (E.K != Binary || Immediate <= uint64_t(BinaryOp::Equal)) &&
         all_of(E.Operands, [&](uint32_t Operand) { return Operand < Index; });
}

namespace {

/// Checks that every index is within its table.
class Verifier : public Archive<Verifier> {
public:
  explicit Verifier(const Program &P) : P(P) {}

  using Archive::visit;
  void visit(Position &Where) { IsValid &= Where.File < P.Files.size(); }
  void visit(Symbol &Link) { IsValid &= Link.Header < P.Files.size(); }
  void visit(Type &Ty) {
    IsValid &= Ty.Kind <= Type::Event && Ty.Bits >= 1 && Ty.Bits <= 64;
  }
  void visit(Instruction &I) {
    (*this)(I.Ty, I.Where);
    IsValid &= I.Op <= Opcode::Stop && uint64_t(I.Immediate) <= largest(I.Op) &&
               !isEmpty(tableOf(I.Op)) &&
               I.Operands.size() >= leastOperands(I.Op) &&
               I.LandingPad < In->Body.size();
    // Code that follows operands, or exceptions, must come to an end.
    const Reg At = &I - In->Body.data();
    IsValid &= (!I.LandingPad || I.LandingPad > At) &&
               all_of(I.Operands, [&](Reg R) { return R < At; });
  }
  void visit(Function &F) {
    In = &F;
    members(*this, F);
    const bool IsUnlinked = F.Overriders.empty() && F.Profiles.empty();
    IsValid &= IsUnlinked && F.Locals.size() >= F.Parameters.size() &&
               (!F.IsMethod || !F.Parameters.empty()) &&
               (!F.Class || (F.IsMethod && *F.Class < P.Classes.size())) &&
               (F.Body.empty() || endsPath(F.Body.back().Op));
  }
  void visit(Global &G) {
    members(*this, G);
    IsValid &= !G.Initializer || *G.Initializer < P.Functions.size();
  }
  void visit(Class &C) {
    for (const FunctionId Id : concat<FunctionId>(C.Constructors, C.Mutators))
      IsValid &= Id < P.Functions.size() && P.Functions[Id].IsMethod;
  }
  void visit(Indexing &Indices) {
    members(*this, Indices);
    for (const auto [Index, E] : enumerate(Indices.Exprs))
      IsValid &= isWellFormed(E, Index);
    for (const KernelAccess &Access : Indices.Accesses)
      IsValid &=
          Access.Address < Indices.Exprs.size() &&
          all_of(
              Access.Guards,
              [&](uint32_t Guard) { return Guard < Indices.Exprs.size(); });
  }
  void visit(Label &L) { IsValid &= L.Kind <= Topology::SharedBytes; }

  template <typename T> void number(T) {}
  size_t size(size_t Size) { return Size; }
  void text(StringRef) {}

  bool IsValid = true;

private:
  size_t sizeOf(Table Which) const {
    const size_t Sizes[] = {0,
                            P.Functions.size(),
                            P.Globals.size(),
                            P.Names.size(),
                            P.Labels.size(),
                            P.Bounds.size(),
                            In->Locals.size(),
                            In->Body.size()};
    return Sizes[size_t(Which)];
  }
  bool isEmpty(Table Which) const {
    return Which != Table::None && !sizeOf(Which);
  }
  uint64_t largest(Opcode Op) const {
    return Op == Opcode::Binary ? uint64_t(BinaryOp::Equal)
                                : uint64_t(sizeOf(tableOf(Op))) - 1;
  }

  const Program &P;
  const Function *In = nullptr;
};

} // namespace

std::string serialize(Program P) { return encode(std::move(P)); }

std::optional<Program> deserialize(StringRef Bytes) {
  std::optional<Program> P = decode<Program>(Bytes);
  if (!P)
    return P;
  Verifier Check(*P);
  Check(*P);
  if (!Check.IsValid || P->Files.empty())
    P.reset();
  return P;
}

} // namespace hiptidy::ir
