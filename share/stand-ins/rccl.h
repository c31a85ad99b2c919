// Stands in for RCCL.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

typedef struct ncclComm *ncclComm_t;
#define NCCL_UNIQUE_ID_BYTES 128
typedef struct { char internal[NCCL_UNIQUE_ID_BYTES]; } ncclUniqueId;
typedef enum {
  ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError, ncclInvalidArgument, ncclInvalidUsage,
  ncclRemoteError, ncclInProgress
} ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef enum {
  ncclInt8, ncclChar = 0, ncclUint8, ncclInt32, ncclInt = 2, ncclUint32, ncclInt64, ncclUint64, ncclFloat16,
  ncclHalf = 6, ncclFloat32, ncclFloat = 7, ncclFloat64, ncclDouble = 8, ncclBfloat16
} ncclDataType_t;

extern "C" {
const char *ncclGetErrorString(ncclResult_t);
ncclResult_t ncclGetVersion(int *), ncclGetUniqueId(ncclUniqueId *), ncclGroupStart(), ncclGroupEnd(),
    ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int), ncclCommInitAll(ncclComm_t *, int, const int *),
    ncclCommDestroy(ncclComm_t), ncclCommAbort(ncclComm_t), ncclCommCount(ncclComm_t, int *),
    ncclCommUserRank(ncclComm_t, int *), ncclCommCuDevice(ncclComm_t, int *),
    ncclCommGetAsyncError(ncclComm_t, ncclResult_t *),
    ncclAllReduce(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, ncclComm_t, hipStream_t),
    ncclReduceScatter(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, ncclComm_t, hipStream_t),
    ncclReduce(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, int, ncclComm_t, hipStream_t),
    ncclAllGather(const void *, void *, size_t, ncclDataType_t, ncclComm_t, hipStream_t),
    ncclAllToAll(const void *, void *, size_t, ncclDataType_t, ncclComm_t, hipStream_t),
    ncclBroadcast(const void *, void *, size_t, ncclDataType_t, int, ncclComm_t, hipStream_t),
    ncclBcast(void *, size_t, ncclDataType_t, int, ncclComm_t, hipStream_t),
    ncclSend(const void *, size_t, ncclDataType_t, int, ncclComm_t, hipStream_t),
    ncclRecv(void *, size_t, ncclDataType_t, int, ncclComm_t, hipStream_t);
}
