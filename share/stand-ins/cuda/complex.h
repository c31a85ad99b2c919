// Gives HIP's complex numbers CUDA's names.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

#include <hip/hip_complex.h>

// A project may have mapped these names itself.
#ifndef cuDoubleComplex
#define cuComplex hipComplex
#define make_cuComplex make_hipComplex
#define cuFloatComplex hipFloatComplex
#define make_cuFloatComplex make_hipFloatComplex
#define cuDoubleComplex hipDoubleComplex
#define make_cuDoubleComplex make_hipDoubleComplex
#define cuCreal hipCreal
#define cuCrealf hipCrealf
#define cuCimag hipCimag
#define cuCimagf hipCimagf
#define cuCabs hipCabs
#define cuCabsf hipCabsf
#define cuConj hipConj
#define cuConjf hipConjf
#define cuCadd hipCadd
#define cuCaddf hipCaddf
#define cuCsub hipCsub
#define cuCsubf hipCsubf
#define cuCmul hipCmul
#define cuCmulf hipCmulf
#define cuCdiv hipCdiv
#define cuCdivf hipCdivf
#endif
