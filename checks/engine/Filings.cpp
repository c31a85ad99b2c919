// Notices when the program links a stream with a device: as
// key and value of a table, either way round, or as two members of one object.

#include "checks/engine/Interpreter.h"
#include "checks/ir/Names.h"

using namespace llvm;

namespace hiptidy::engine {

/// The streams in a value that came from the caller, or are new.
static void findStreams(Value V, SmallVectorImpl<Value> &Found,
                        unsigned Depth = 2) {
  if (V->K == Term::Record && Depth > 0)
    for (const domain::Cell &Entry : V->Entries)
      findStreams(Entry.Content, Found, Depth - 1);
  else if (V->K == Term::Choice && Depth > 0)
    for (const Term *Branch : V->Operands.drop_front())
      findStreams({Branch, V.O}, Found, Depth - 1);
  else if ((V->isInput() || V->K == Term::Handle) &&
           V->Ty.Kind == ir::Type::Stream && !V->IsTainted)
    Found.push_back(V);
}

void Interpreter::noteSiblings(Value Record) {
  for (const domain::Cell &Device : Record->Entries) {
    const StringRef Name = Device.Key->Name;
    if (!Device.Ty.isInteger() ||
        !(ir::namesOwnDevice(Name) ||
          (Device.Content->IsTainted &&
           is_contained({"owner", "first", "second"}, Name))))
      continue;
    SmallVector<Value> Streams;
    findStreams(Record, Streams, /*Depth=*/1);
    for (const Value &Stream : Streams)
      Out.Filings.push_back({event(), Stream, Device.Content});
  }
}

/// The value of `x.devices[i]` for the address of `x.streams[i]`, or null.
Value Interpreter::parallelDevice(const Term *Element) {
  const Term *Array = (*Element)[0], *Index = (*Element)[1];
  if (Index->K == Term::Member || Array->K != Term::Part)
    return {};
  for (const domain::Cell &Member : Now->load((*Array)[0], {})->Entries)
    if (StringRef Name = Member.Key->Name;
        Name.consume_back("s") && ir::namesOwnDevice(Name))
      return Make.get(Member.Content, Index, ir::Int32);
  return {};
}

void Interpreter::noteFilings(Value Address, Value Content, ir::Type Ty) {
  SmallVector<Value> Streams;
  findStreams(Content, Streams);
  const bool IsDevice = Content->IsTainted && Ty.isInteger();
  if (Streams.empty() && !IsDevice)
    return;

  for (const Term *Part = Address.T; container(Part); Part = container(Part)) {
    if (Part->K == Term::Pointee)
      continue;
    const Term *Key = (*Part)[1];
    SmallVector<Value> AsKey;
    findStreams({Key}, AsKey);
    if (IsDevice && !AsKey.empty())
      Out.Filings.push_back({event(), AsKey.front(), Content});
    const Term *Index = domain::uncast(Key);
    const Value Device = Key->IsTainted || (Index->isInput() &&
                                            ir::namesOwnDevice(ownName(Index)))
                             ? Value{Key, Address.O}
                             : parallelDevice(Part);
    if (Device.T)
      for (const Value &Stream : Streams)
        Out.Filings.push_back({event(), Stream, Device});
  }

  // A local that holds both is more likely the arguments of a call.
  const Term *Root = domain::rootOf(Address.T);
  if (!Root || Root->K == Term::Local)
    return;
  if (Content->K == Term::Record)
    noteSiblings(Content);
  else if (Address->K == Term::Part)
    noteSiblings(Now->load((*Address.T)[0], {}));
}

} // namespace hiptidy::engine
