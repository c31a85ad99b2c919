#pragma once
#include <hip/hip_runtime.h>

typedef struct ncclComm *ncclComm_t;
extern "C" {
int ncclCommInitAll(ncclComm_t *comms, int count, const int *devices);
int ncclGroupStart();
int ncclGroupEnd();
int ncclAllReduce(const void *in, void *out, size_t count, int type, int op,
                  ncclComm_t comm, hipStream_t stream);
int ncclSend(const void *in, size_t count, int type, int peer, ncclComm_t comm,
             hipStream_t stream);
int ncclRecv(void *out, size_t count, int type, int peer, ncclComm_t comm,
             hipStream_t stream);
}
