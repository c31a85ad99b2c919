// The rows for RCCL. Its counts are in elements of a type that is an argument,
// so they give no size in bytes.

#include "checks/hip/Rows.h"

namespace hiptidy::hip::rows {

/// The stream follows the communicator.
static Effects collective(int Communicator) {
  return enqueuesOn(Communicator + 1) + does(Collective, Communicator);
}

void addCollectiveRows(Table &T) {
  const Effects Buffers = reads(0) + writes(1);
  T.add({"ncclAllGather", "ncclAllToAll"}, collective(4) + Buffers);
  T.add({"ncclAllReduce", "ncclReduceScatter", "ncclBroadcast"},
        collective(5) + Buffers);
  T.add({"ncclReduce"}, collective(6) + Buffers);
  T.add({"ncclBcast"}, collective(4) + reads(0) + writes(0));
  T.add({"ncclSend"}, enqueuesOn(5) + does(Send, 4, 3) + reads(0));
  T.add({"ncclRecv"}, enqueuesOn(5) + does(Receive, 4, 3) + writes(0));
  T.add({"ncclCommInitRank"}, does(Collective));
  T.add({"ncclCommInitAll"}, does(CreateCommunicators, 0));
  T.add({"ncclGroupStart"}, does(BeginGroup));
  T.add({"ncclGroupEnd"}, does(EndGroup));
}

} // namespace hiptidy::hip::rows
