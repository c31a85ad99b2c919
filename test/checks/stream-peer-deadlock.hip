// RUN: %{check} hip-stream-peer-deadlock --both
#include "common.h"
#include "rccl.h"
#include <thread>

__device__ void await(int *flag) {
  while (atomicAdd(flag, 0) == 0)
    ;
}
__global__ void consume(int *flag) { await(flag); }
__global__ void produce(int *flag) { atomicExch(flag, 1); }
__global__ void meet(int *flags, int rank) {
  __atomic_store_n(&flags[rank], 1, __ATOMIC_RELEASE);
  while (!__atomic_load_n(&flags[1 - rank], __ATOMIC_ACQUIRE))
    ;
}

void synchronised(int *flag, hipStream_t a, hipStream_t b) {
  consume<<<1, 1, 0, a>>>(flag);
  MUST(hipStreamSynchronize(a));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamSynchronize' waits for a kernel that waits for one which is launched later
  produce<<<1, 1, 0, b>>>(flag);
}

void freed(int *flags, hipStream_t *streams, void *scratch) {
  for (int d = 0; d < 2; ++d) {
    MUST(hipSetDevice(d));
    meet<<<1, 1, 0, streams[d]>>>(flags, d);
    MUST(hipFree(scratch));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFree' waits for a kernel
  }
}

void oneStream(int *flag, hipStream_t s) {
  consume<<<1, 1, 0, s>>>(flag);
  produce<<<1, 1, 0, s>>>(flag);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a kernel is ordered after one that waits for it
}

void throughNullStream(int *flag) {
  hipStream_t a = newStream(), b = newStream();
  consume<<<1, 1, 0, a>>>(flag);
  k<<<1, 1>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: through this work on the null stream
  produce<<<1, 1, 0, b>>>(flag);
}

void nonBlocking(int *flag) {
  hipStream_t a, b;
  MUST(hipStreamCreateWithFlags(&a, hipStreamNonBlocking));
  MUST(hipStreamCreateWithFlags(&b, hipStreamNonBlocking));
  consume<<<1, 1, 0, a>>>(flag);
  k<<<1, 1>>>();
  MUST(hipStreamSynchronize(b));
  produce<<<1, 1, 0, b>>>(flag);
}

void producerFirst(int *flag, hipStream_t s, int rounds) {
  for (int i = 0; i < rounds; ++i) {
    produce<<<1, 1, 0, s>>>(flag);
    MUST(hipDeviceSynchronize());
    consume<<<1, 1, 0, s>>>(flag);
  }
}

void waitsOnOtherDevice(int *flags) {
  MUST(hipSetDevice(0));
  meet<<<1, 1>>>(flags, 0);
  MUST(hipSetDevice(1));
  MUST(hipDeviceSynchronize());
  meet<<<1, 1>>>(flags, 1);
}

void barrierOfOneGrid(int *flags) {
  meet<<<2, 1>>>(flags, 0);
  MUST(hipDeviceSynchronize());
  meet<<<2, 1>>>(flags, 0);
}

void groups(int count, float **data, hipStream_t *streams) {
  ncclComm_t comms[8];
  ncclCommInitAll(comms, count, nullptr);
  for (int d = 0; d < count; ++d) {
    ncclGroupStart();
    ncclAllReduce(data[d], data[d], 1, 0, 0, comms[d], streams[d]);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ncclAllReduce' can wait for a call that this thread makes later
    ncclGroupEnd();
  }
  ncclGroupStart();
  for (int d = 0; d < count; ++d)
    ncclAllReduce(data[d], data[d], 1, 0, 0, comms[d], streams[d]);
  ncclGroupEnd();
}

void givenDevices(int count, const int *devices, float *data, ncclComm_t *comms, hipStream_t *streams) {
  for (int i = 0; i < count; ++i) {
    MUST(hipSetDevice(devices[i]));
    ncclAllReduce(data, data, 1, 0, 0, comms[i], streams[i]);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ncclAllReduce' can wait
  }
}

void oneRank(float *data, ncclComm_t rows, ncclComm_t columns, hipStream_t s) {
  ncclAllReduce(data, data, 1, 0, 0, rows, s);
  ncclAllReduce(data, data, 1, 0, 0, columns, s);
}

void ring(int rank, int size, float *data, ncclComm_t comm, hipStream_t s) {
  REQUIRE(size > 1);
  ncclSend(data, 1, 0, (rank + 1) % size, comm, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ncclSend' can wait
  ncclRecv(data, 1, 0, (rank + size - 1) % size, comm, s);
}

void takesTurns(int rank, float *data, ncclComm_t comm, hipStream_t s) {
  if (rank % 2 == 0) {
    ncclSend(data, 1, 0, rank ^ 1, comm, s);
    ncclRecv(data, 1, 0, rank ^ 1, comm, s);
  } else {
    ncclRecv(data, 1, 0, rank ^ 1, comm, s);
    ncclSend(data, 1, 0, rank ^ 1, comm, s);
  }
}
