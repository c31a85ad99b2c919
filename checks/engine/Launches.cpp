// Reads a launch's configuration from wherever its form keeps it.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

using hip::AllAxes;
using hip::Axis;
using hip::Layout;

/// How many attributes, devices or packed arguments of one launch are read.
static constexpr unsigned MaxElements = 8, MaxArguments = 32;

Value Interpreter::hipMember(Value Struct, const Twine &Name, ir::Type Ty) {
  Value Member =
      Make.get(Struct, Make.member((ir::HipMemberPrefix + Name).str()), Ty);
  Member.T = Now->path().resolve(Member.T);
  return Member;
}

Value Interpreter::pointee(Value Pointer, unsigned Index) {
  return Now->load(Make.offset(Pointer.T, Make.constant(Index)), {});
}

void Interpreter::readAttributes(Launch &L, Value Config) {
  const Value Array = hipMember(Config, "attrs");
  const Term *Count = hipMember(Config, "numAttrs", ir::UInt32).T;
  const Int Most = std::min<Int>(Now->path().range(Count).Hi, MaxElements);
  for (unsigned Index = 0; Index < Most; ++Index) {
    const Value Element = pointee(Array, Index);
    const Value Union = hipMember(Element, "val");
    LaunchAttribute A{Make.above(Count, Index), Count,
                      hipMember(Element, "id", ir::UInt32),
                      hipMember(Union, "cooperative", ir::Int32)};
    for (const Axis Along : AllAxes)
      A.Cluster[Along] = hipMember(hipMember(Union, "clusterDim"),
                                   axisName(Along), ir::UInt32);
    L.Attributes.push_back(A);
  }
}

void Interpreter::readConfig(Launch &L, Value Config) {
  const hip::ConfigFields &Fields = *L.Form->Fields;
  if (!Fields.Within.empty())
    Config = hipMember(Config, Fields.Within);
  auto Size = [&](StringRef Name, Axis Along) {
    return Fields.Scalars
               ? hipMember(Config, Name + axisName(Along).upper(), ir::UInt32)
               : hipMember(hipMember(Config, Name), axisName(Along),
                           ir::UInt32);
  };
  for (const Axis Along : AllAxes) {
    L.Grid[Along] = Size(Fields.Grid, Along);
    L.Block[Along] = Size(Fields.Block, Along);
  }
  L.Shared = hipMember(Config, Fields.Shared, ir::UInt64);
  if (!Fields.Stream.empty())
    L.Stream = hipMember(Config, Fields.Stream, ir::StreamType);
  if (!Fields.Kernel.empty())
    L.Kernel = hipMember(Config, Fields.Kernel);
  if (Fields.HasAttributes)
    readAttributes(L, Config);
}

void Interpreter::launch(const hip::LaunchForm &Form, Values Args,
                         const Term *Status, bool IsPerThread) {
  if (IsPreparing)
    return;
  auto Argument = [&](int Index) {
    return Index >= 0 && size_t(Index) < Args.size() ? Args[Index]
                                                     : Value{Make.constant(0)};
  };
  auto PositionOf = [&](int Index) {
    const bool IsWritten = Executing->Op == ir::Opcode::Call &&
                           Executing->Where &&
                           size_t(Index) < Executing->Operands.size() &&
                           Form.Passing <= Layout::ScalarArguments;
    return IsWritten
               ? Active->Call->Function->Body[Executing->Operands[Index]].Where
               : here();
  };
  Launch L{event(), &Form, PositionOf(Form.Grid), PositionOf(Form.Stream)};
  L.Shared = Argument(Form.Shared);
  L.Stream = Argument(Form.Stream);
  L.Kernel = Argument(Form.Kernel);
  L.StopEvent = Argument(Form.StopEvent);
  L.Flags = Argument(Form.Flags);

  L.Status = Status;
  if (Form.passesArgumentsDirectly()) {
    L.KernelArguments =
        Args.drop_front(std::min<size_t>(Form.KernelArguments, Args.size()));
  } else if (Form.KernelArguments != hip::NoArgument) {
    for (unsigned Index = 0; Index < MaxArguments; ++Index) {
      const Value Address = pointee(Argument(Form.KernelArguments), Index);
      if (!domain::rootOf(Address.T))
        break;
      L.KernelArguments.push_back(pointee(Address));
    }
  }

  auto Record = [&](Launch Complete) {
    Complete.Stream = resolveStream(Complete.Stream, IsPerThread);
    placeInCapture(Complete);
    noteLaunch(Complete);
    Out.Launches.push_back(std::move(Complete));
  };
  if (Form.Passing == Layout::StructArray) {
    const Range Count = Now->path().range(Argument(Form.Grid + 1).T);
    // Two elements stand for any number.
    const Int Most =
        std::min<Int>(Count.Hi, std::clamp<Int>(Count.Lo, 2, MaxElements));
    for (unsigned Index = 0; Index < Most; ++Index) {
      readConfig(L, pointee(Argument(Form.Grid), Index));
      Record(L);
    }
    return;
  }
  if (Form.Passing == Layout::Struct)
    readConfig(L, pointee(Argument(Form.Grid)));
  for (const Axis Along : AllAxes)
    if (Form.Passing == Layout::ScalarArguments) {
      L.Grid[Along] = Argument(Form.Grid + Along);
      L.Block[Along] = Argument(Form.Grid + 3 + Along);
    } else if (Form.Passing == Layout::Dim3Arguments) {
      L.Grid[Along] =
          hipMember(Argument(Form.Grid), axisName(Along), ir::UInt32);
      L.Block[Along] =
          hipMember(Argument(Form.Grid + 1), axisName(Along), ir::UInt32);
    }
  Record(std::move(L));
}

} // namespace hiptidy::engine
