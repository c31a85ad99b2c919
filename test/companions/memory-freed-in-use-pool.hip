// A block is freed on the stream that allocated it, while another stream has
// yet to read it. The next allocation gets the same block.
//
// RUN: %{lint} hip-memory-freed-in-use
// RUN: %{run}
// FAILS: amd || nvidia => the result is 3, not 1

#include "gate.h"

void faulty() {
  unsigned char *Old = makePinned(1), *New = makePinned(3);
  unsigned char *Result = makePinned(0);
  const hipStream_t Owner = makeStream(), Reader = makeStream();
  void *Block, *Next;
  TRY(hipMallocAsync(&Block, Bytes, Owner));
  copy(Block, Old, Owner);
  TRY(hipStreamSynchronize(Owner));
  holdBack(Reader);
  copy(Result, Block, Reader);
  TRY(hipFreeAsync(Block, Owner));
  TRY(hipMallocAsync(&Next, Bytes, Owner));
  copy(Next, New, Owner);
  TRY(hipDeviceSynchronize());
  expectValue(Result[0], 1);
}

// The fix: the stream that frees waits for the reader.
void fixed() {
  unsigned char *Old = makePinned(1), *New = makePinned(3);
  unsigned char *Result = makePinned(0);
  const hipStream_t Owner = makeStream(), Reader = makeStream();
  void *Block, *Next;
  TRY(hipMallocAsync(&Block, Bytes, Owner));
  copy(Block, Old, Owner);
  TRY(hipStreamSynchronize(Owner));
  holdBack(Reader);
  copy(Result, Block, Reader);
  handOver(Reader, Owner);
  TRY(hipFreeAsync(Block, Owner));
  TRY(hipMallocAsync(&Next, Bytes, Owner));
  copy(Next, New, Owner);
  TRY(hipDeviceSynchronize());
  expectValue(Result[0], 1);
}
