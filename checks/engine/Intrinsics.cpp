#include "checks/engine/Intrinsics.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

using hip::Intrinsic;

/// The tag of an opaque pointer with the operands of Intrinsic::Memory.
static constexpr int64_t MemoryTag = -20;

const Term *deviceOfMemory(const Term *Pointer) {
  return Pointer->K == Term::Opaque && Pointer->Number == MemoryTag
             ? (*Pointer)[1]
             : nullptr;
}

hip::Space spaceOfMemory(const Term *Pointer) {
  const Term *Device = deviceOfMemory(Pointer);
  if (!Device || Pointer->Operands.size() < 3)
    return hip::Space::Any;
  if (const Term *IsPinned = (*Pointer)[2];
      Device->Bounds.Hi < 0 && IsPinned->K == Term::Constant)
    return IsPinned->isConstant(0) ? hip::Space::Host : hip::Space::Pinned;
  bool MayBeOnHost = false;
  walk(Device, [&](const Term *T) {
    MayBeOnHost |= T->Bounds.Hi < 0;
    return T->K == Term::Choice && !T->isBoolean();
  });
  return MayBeOnHost ? hip::Space::Any : hip::Space::Pool;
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
  case Intrinsic::Memory: {
    // One storage gives one pointer, also where a test has chosen it.
    auto Operands = map_to_vector(Args, std::mem_fn(&Value::T));
    const Term *Pointer = nullptr;
    for (const auto &[When, Storage] : alternatives(Make, Args[0].T)) {
      Operands.front() = Storage;
      const Term *Own = Make.opaque(Cause, MemoryTag, {}, Operands);
      Pointer = Pointer ? Make.choice(When, Own, Pointer) : Own;
    }
    return Read(Pointer);
  }
  case Intrinsic::IsNew:
    return {takes(Make, Args[0].T,
                  [](const Term *T) { return T->K == Term::Heap; })};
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
