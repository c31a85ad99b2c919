#include "checks/ir/Print.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hiptidy::ir {
namespace {

StringRef spelling(BinaryOp Op) {
  static constexpr StringLiteral Names[] = {"add", "sub", "mul",  "div",
                                            "rem", "shl", "shr",  "and",
                                            "or",  "xor", "less", "equal"};
  static_assert(std::size(Names) == size_t(BinaryOp::Equal) + 1);
  return Names[size_t(Op)];
}

StringRef mnemonic(const Instruction &I) {
  switch (I.Op) {
  case Opcode::Constant:
    return "constant";
  case Opcode::Unknown:
    return "unknown";
  case Opcode::Copy:
    return "copy";
  case Opcode::Label:
    return "label";
  case Opcode::Bound:
    return "bound";
  case Opcode::SizeOf:
    return "sizeof";
  case Opcode::Extent:
    return "extent";
  case Opcode::Release:
    return "release";
  case Opcode::Binary:
    return spelling(BinaryOp(I.Immediate));
  case Opcode::Cast:
    return "cast";
  case Opcode::Local:
    return "local";
  case Opcode::Global:
    return "global";
  case Opcode::Allocate:
    return "allocate";
  case Opcode::FunctionAddress:
    return "function-address";
  case Opcode::Field:
    return "field";
  case Opcode::Element:
    return "element";
  case Opcode::Offset:
    return "offset";
  case Opcode::Load:
    return "load";
  case Opcode::Store:
    return "store";
  case Opcode::FirstPass:
    return "first-pass";
  case Opcode::DeviceProperty:
    return "device-property";
  case Opcode::ArchitectureTest:
    return "architecture-test";
  case Opcode::Exception:
    return "exception";
  case Opcode::CallIfKnown:
    return "call-if-known";
  case Opcode::Call:
    return "call";
  case Opcode::CallIndirect:
    return "call-indirect";
  case Opcode::CallVirtual:
    return "call-virtual";
  case Opcode::Invoke:
    return "invoke";
  case Opcode::Spawn:
    return "spawn";
  case Opcode::Jump:
    return "jump";
  case Opcode::JumpUnless:
    return "jump-unless";
  case Opcode::LoopTest:
    return "loop-test";
  case Opcode::Return:
    return "return";
  case Opcode::Throw:
    return "throw";
  case Opcode::Stop:
    return "stop";
  }
  llvm_unreachable("unknown opcode");
}

bool hasResult(const Instruction &I) {
  return !I.isJump() && !is_contained({Opcode::Store, Opcode::Return,
                                       Opcode::Throw, Opcode::Stop},
                                      I.Op);
}

/// Empty for a pointer, an aggregate or a floating-point number.
std::string spelling(Type Ty) {
  switch (Ty.Kind) {
  case Type::Other:
    return "";
  case Type::Integer:
    return Ty == Bool ? "bool" : (Ty.Signed ? "i" : "u") + utostr(Ty.Bits);
  case Type::Stream:
    return "stream";
  case Type::Event:
    return "event";
  }
  llvm_unreachable("unknown type");
}

StringRef spelling(Linkage Visibility) {
  if (Visibility == Linkage::Exported)
    return "exported";
  return Visibility == Linkage::Inline ? "inline" : "internal";
}

class Printer {
public:
  Printer(const Program &P, raw_ostream &OS) : P(P), OS(OS) {}

  void global(const Global &G) {
    OS << (G.IsConst ? "constant @" : "global @") << G.Name;
    definedAt(G.Where);
  }

  void kernel(const Function &F) {
    const Kernel &K = *F.Device;
    OS << "kernel @" << F.Name;
    definedAt(F.Where);
    auto List = [&](StringRef Title, const auto &Numbers) {
      if (!Numbers.empty())
        OS << formatv("  {0} {1:$[ ]}\n", Title,
                      make_range(Numbers.begin(), Numbers.end()));
    };
    if (K.Cluster)
      List("cluster", *K.Cluster);
    if (K.MaxThreads)
      OS << "  max-threads " << *K.MaxThreads << '\n';
    axes("unstrided", K.UnstridedAxes);
    List("awaits-parameters", K.Awaited);
    List("writes-parameters", K.Written);
    for (const PointerUse &Use : K.Pointers) {
      OS << "  pointer " << Use.Parameter;
      for (const std::string &Member : Use.Members)
        OS << '.' << Member;
      OS << (Use.IsConst ? " const" : "") << (Use.Reads ? " read" : "")
         << (Use.Writes ? " written" : "")
         << (Use.WritesAtomically ? " atomically" : "")
         << (Use.IsStored ? " stored" : "") << (Use.Escapes ? " escapes" : "")
         << '\n';
    }
    if (K.AsksWaveSize)
      OS << "  reads-wave-size\n";
    if (K.IsPassedOver)
      OS << "  body-not-read\n";
  }

  void function(const Function &F) {
    OS << spelling(F.Visibility) << " function @" << F.Name << '(';
    interleaveComma(enumerate(F.Parameters), OS, [&](const auto &Parameter) {
      OS << local(F, Parameter.index());
      type(": ", Parameter.value().Ty);
    });
    OS << ')';
    type(" -> ", F.Result);
    if (F.IsNoexcept)
      OS << " noexcept";
    definedAt(F.Where);
    Position Last;
    for (const auto &[Index, I] : enumerate(F.Body)) {
      instruction(F, Index);
      if (I.Where && I.Where != std::exchange(Last, I.Where))
        OS << "  ; " << I.Where.Line << ':' << I.Where.Column;
      OS << '\n';
    }
  }

private:
  void definedAt(Position Where) {
    OS << "  ; " << sys::path::filename(P.Files[Where.File]) << ':'
       << Where.Line << '\n';
  }

  void type(StringRef Before, Type Ty) {
    if (Ty.Kind != Type::Other)
      OS << Before << spelling(Ty);
  }

  void axes(StringRef Title, unsigned Set) {
    if (!Set)
      return;
    OS << "  " << Title;
    for (const auto &[Axis, Name] : enumerate(StringRef("xyz")))
      if (Set >> Axis & 1)
        OS << ' ' << Name;
    OS << '\n';
  }

  static std::string local(const Function &F, size_t Index) {
    return F.Locals[Index].empty() ? "tmp" + utostr(Index) : F.Locals[Index];
  }

  /// The immediate as the thing that it stands for, or nothing.
  std::string immediate(const Function &F, const Instruction &I) const {
    switch (tableOf(I.Op)) {
    case Table::Functions:
      return "@" + P.Functions[I.Immediate].Name;
    case Table::Globals:
      return "@" + P.Globals[I.Immediate].Name;
    case Table::Names:
      return "." + P.Names[I.Immediate];
    case Table::Labels:
      return P.Labels[I.Immediate].Name;
    case Table::Locals:
      return local(F, I.Immediate);
    case Table::Instructions:
      return "to " + itostr(I.Immediate);
    case Table::Bounds:
    case Table::None:
      return I.Op == Opcode::Constant ? itostr(I.Immediate) : "";
    }
    llvm_unreachable("unknown table");
  }

  void instruction(const Function &F, size_t Index) {
    const Instruction &I = F.Body[Index];
    OS << formatv("{0,6}", (hasResult(I) ? "%" : "") + utostr(Index))
       << (hasResult(I) ? " = " : ":  ") << mnemonic(I);
    type(" ", I.Ty);
    const std::string Immediate = immediate(F, I);
    if (!Immediate.empty() && !I.isJump())
      OS << ' ' << Immediate;
    for (const auto &[Number, Operand] : enumerate(I.Operands))
      OS << (Number ? ", %" : " %") << Operand;
    if (I.isJump())
      OS << ' ' << Immediate;
    if (I.LandingPad)
      OS << (I.IsInTry ? " catch " : " cleanup ") << I.LandingPad;
  }

  const Program &P;
  raw_ostream &OS;
};

/// The entries of a table that are in the user's code, in source order.
template <typename Entry>
std::vector<const Entry *> inSourceOrder(const std::vector<Entry> &Table) {
  std::vector<const Entry *> Own;
  for (const Entry &E : Table)
    if (E.Where)
      Own.push_back(&E);
  sort(Own, [](const Entry *A, const Entry *B) {
    return std::tie(A->Where, A) < std::tie(B->Where, B);
  });
  return Own;
}

} // namespace

void print(const Program &P, raw_ostream &OS) {
  Printer Out(P, OS);
  const std::vector<const Global *> Globals = inSourceOrder(P.Globals);
  for (const Global *G : Globals)
    Out.global(*G);
  if (!Globals.empty())
    OS << '\n';
  for (const Function *F : inSourceOrder(P.Functions)) {
    if (F->Device)
      Out.kernel(*F);
    else if (!F->Body.empty())
      Out.function(*F);
    else
      continue;
    OS << '\n';
  }
}

} // namespace hiptidy::ir
