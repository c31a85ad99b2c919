// Stands in for hipRAND and cuRAND.
#pragma once
#pragma clang system_header

#include "library.h"

#define HIP_TIDY_RANDOM(name, NAME)                                            \
  typedef struct name##Generator_st *name##Generator_t;                        \
  typedef enum { NAME##_STATUS_SUCCESS } name##Status_t;                       \
  typedef enum { NAME##_RNG_PSEUDO_DEFAULT, NAME##_RNG_PSEUDO_XORWOW, NAME##_RNG_PSEUDO_PHILOX4_32_10 } name##RngType_t; \
  name##Status_t name##CreateGenerator(name##Generator_t *, name##RngType_t), name##DestroyGenerator(name##Generator_t), \
      name##SetStream(name##Generator_t, hipStream_t), name##GenerateUniform(name##Generator_t, float *, size_t), \
      name##SetPseudoRandomGeneratorSeed(name##Generator_t, unsigned long long), \
      name##GenerateNormal(name##Generator_t, float *, size_t, float, float);  \
  typedef struct name##StateXORWOW { unsigned words[12]; } name##State, name##State_t, name##StateXORWOW_t; \
  typedef struct name##StatePhilox4_32_10 { unsigned words[16]; } name##StatePhilox4_32_10_t; \
  template <class S> __device__ void name##_init(unsigned long long, unsigned long long, unsigned long long, S *); \
  template <class S> __device__ unsigned name(S *);                            \
  template <class S> __device__ uint4 name##4(S *);                            \
  template <class S> __device__ float name##_uniform(S *);                     \
  template <class S> __device__ float4 name##_uniform4(S *);                   \
  template <class S> __device__ double name##_uniform_double(S *);             \
  template <class S> __device__ float name##_normal(S *);                      \
  template <class S> __device__ float4 name##_normal4(S *);                    \
  template <class S> __device__ double name##_normal_double(S *);
HIP_TIDY_RANDOM(curand, CURAND)
// An installed hipRAND has this header.
#if !__has_include(<hiprand/hiprand_version.h>)
HIP_TIDY_RANDOM(hiprand, HIPRAND)
#endif
