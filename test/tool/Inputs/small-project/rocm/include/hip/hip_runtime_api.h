#pragma once
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long,
                               struct ihipStream_t *);
