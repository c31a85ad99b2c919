#include <hip/hip_runtime.h>
__global__ void fill() {}
void run() { fill<<<dim3(1, 7), 64>>>(); }
