#pragma once
#include <hip/hip_runtime_api.h>
#include <sizes.h>

#define ROWS(n) hipLaunchKernel(nullptr, dim3(1, n), 64, nullptr, 0, nullptr)
unsigned clamp(int n);
void vet(int n);
inline void shared() { ROWS(11111); }
