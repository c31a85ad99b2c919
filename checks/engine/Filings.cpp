// Notices when the program links a stream with the answer of hipGetDevice: as
// key and value of a table, either way round, or as two members of one object.

#include "checks/engine/Interpreter.h"
#include "checks/ir/Names.h"

using namespace llvm;

namespace hiptidy::engine {

/// The streams in a value that came from the caller.
static void findReceived(Value V, SmallVectorImpl<Value> &Found,
                         unsigned Depth = 2) {
  if (V->K == Term::Record && Depth > 0)
    for (const domain::Cell &Entry : V->Entries)
      findReceived(Entry.Content, Found, Depth - 1);
  else if (V->isInput() && V->Ty.Kind == ir::Type::Stream && !V->HasAnswer)
    Found.push_back(V);
}

void Interpreter::noteSiblings(Value Record) {
  for (const domain::Cell &Device : Record->Entries) {
    if (!Device.Content->HasAnswer || !Device.Ty.isInteger() ||
        !(ir::namesOwnDevice(Device.Key->Name) || Device.Key->Name == "owner" ||
          Device.Key->Name == "first" || Device.Key->Name == "second"))
      continue;
    SmallVector<Value> Streams;
    findReceived(Record, Streams, /*Depth=*/1);
    for (const Value &Stream : Streams)
      Out.Filings.push_back({event(), Stream, Device.Content});
  }
}

void Interpreter::noteFilings(Value Address, Value Content, ir::Type Ty) {
  SmallVector<Value> Streams;
  findReceived(Content, Streams);
  const bool IsDevice = Content->HasAnswer && Ty.isInteger();
  if (Streams.empty() && !IsDevice)
    return;

  for (const Term *Part = Address.T; container(Part); Part = container(Part)) {
    if (Part->K == Term::Pointee)
      continue;
    const Term *Key = (*Part)[1];
    SmallVector<Value> AsKey;
    findReceived({Key}, AsKey);
    if (IsDevice && !AsKey.empty())
      Out.Filings.push_back({event(), AsKey.front(), Content});
    if (Key->HasAnswer)
      for (const Value &Stream : Streams)
        Out.Filings.push_back({event(), Stream, {Key, Address.O}});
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
