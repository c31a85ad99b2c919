// The rows for RCCL.

#include "checks/hip/Rows.h"

namespace hiptidy::hip {

unsigned sizeOfCollectiveType(int64_t Type) {
  // From ncclInt8 to ncclBfloat16.
  constexpr unsigned Sizes[] = {1, 1, 4, 4, 8, 8, 2, 4, 8, 2};
  return uint64_t(Type) < std::size(Sizes) ? Sizes[Type] : 0;
}

} // namespace hiptidy::hip

namespace hiptidy::hip::rows {

/// The stream follows the communicator.
static Effects collective(int Communicator) {
  return enqueuesOn(Communicator + 1) + does(Collective, Communicator);
}

/// The type follows the count. A buffer with a part for each rank is larger.
static Extent elements(int Count) {
  return {.Count = Count, .ElementType = Count + 1};
}

void addCollectiveRows(Table &T) {
  const Extent Third = elements(2), Second = elements(1);
  const Effects Buffers = reads(0, Third) + writes(1, Third);
  T.add({"ncclAllGather", "ncclAllToAll"}, collective(4) + Buffers);
  T.add({"ncclAllReduce", "ncclReduceScatter", "ncclBroadcast"},
        collective(5) + Buffers);
  T.add({"ncclReduce"}, collective(6) + Buffers);
  T.add({"ncclBcast"}, collective(4) + reads(0, Second) + writes(0, Second));
  T.add({"ncclSend"}, enqueuesOn(5) + does(Send, 4, 3) + reads(0, Second));
  T.add({"ncclRecv"}, enqueuesOn(5) + does(Receive, 4, 3) + writes(0, Second));
  T.add({"ncclCommInitRank"}, does(Collective));
  T.add({"ncclCommInitAll"}, does(CreateCommunicators, 0));
  T.add({"ncclGroupStart"}, does(BeginGroup));
  T.add({"ncclGroupEnd"}, does(EndGroup));
}

} // namespace hiptidy::hip::rows
