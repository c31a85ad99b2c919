// Prints what the runtime says about itself and its first GPU, as JSON.

#include <cstdio>
#include <hip/hip_runtime.h>

int main() {
  int Devices = 0, Version = 0;
  hipDeviceProp_t Properties;
  if (const hipError_t Error = hipGetDeviceProperties(&Properties, 0)) {
    puts(hipGetErrorString(Error));
    return 1;
  }
  if (hipGetDeviceCount(&Devices) || hipRuntimeGetVersion(&Version))
    return 1;
#ifdef __NVCC__
  const char *Gpu = "nvidia";
#else
  const char *Gpu = Properties.gcnArchName;
#endif
  printf(R"({"gpu": "%s", "version": %d, "devices": %d, "wave": %d, )"
         R"("clusters": %d})",
         Gpu, Version, Devices, Properties.warpSize, Properties.clusterLaunch);
}
