// Stands in for the small headers around CUDA's runtime.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#ifndef CUDART_INF_F
#define CUDART_INF_F __builtin_inff()
#define CUDART_INF __builtin_inf()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_NAN __builtin_nan("")
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PI M_PI
#endif

__device__ void __pipeline_memcpy_async(void *, const void *, size_t, size_t = 0), __pipeline_commit(),
    __pipeline_wait_prior(size_t);
