// A case is a function whose count is at most MOST, and which launches once.
#include <hip/hip_runtime.h>

__global__ void kernel();

#define BIG (1 << 24)
#define LAUNCH(rows) kernel<<<dim3(1, rows), 1>>>()
#define CASE(name)                                                             \
  static void name##Body(int n);                                               \
  void name(int n) {                                                           \
    if (n >= 1 && n <= MOST)                                                   \
      name##Body(n);                                                           \
  }                                                                            \
  static void name##Body(int n)
