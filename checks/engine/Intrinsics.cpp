#include "checks/engine/Intrinsics.h"

using namespace llvm;

namespace hiptidy::engine {

using hip::Intrinsic;

/// The tag of an opaque pointer whose operands are its storage and its device.
static constexpr int64_t MemoryTag = -20;

const Term *deviceOfMemory(const Term *Pointer) {
  return Pointer->K == Term::Opaque && Pointer->Number == MemoryTag
             ? (*Pointer)[1]
             : nullptr;
}

Value applyIntrinsic(const IntrinsicCall &Call, domain::Values &Make,
                     domain::State &Now) {
  const ArrayRef<Value> Args = Call.Args;
  const Loss *Cause = Make.loss(Loss::UnseenFunction, Call.Owner);
  const auto Read = [&](const Term *T, const Origin *First = nullptr,
                        const Origin *Second = nullptr) {
    return Value{T, Make.begin(Origin::Read, Call.Where, T, First, Second)};
  };
  switch (Call.Which) {
  case Intrinsic::Bounded:
    return Read(Make.symbol(Source::Input, Call.Result, Call.Owner,
                            Range{Args[0]->Bounds.Lo, Args[1]->Bounds.Hi}));
  case Intrinsic::Memory:
    return Read(Make.opaque(Cause, MemoryTag, {}, {Args[0].T, Args[1].T}));
  case Intrinsic::LoadStream: {
    const Term *Slot = Make.part(Args[0].T, Args[1].T);
    const Value Stream = Now.load(Slot, Call.Result);
    return Read(Stream.T, Stream.O,
                Args[1]->IsTainted
                    ? Make.begin(HipStep::Pick, Call.Where, Slot, Args[1].O)
                    : nullptr);
  }
  case Intrinsic::StoreStream:
    Now.store(Make.part(Args[0].T, Args[1].T), Args[2], ir::StreamType);
    break;
  default:
    break;
  }
  return {Make.unknown(Cause, Call.Result)};
}

} // namespace hiptidy::engine
