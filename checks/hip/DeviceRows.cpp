// The rows for devices, contexts, modules and what programs ask about them.

#include "checks/hip/Rows.h"

using namespace llvm;

namespace hiptidy::hip::rows {

static Effects queries(int Output, StringRef Property) {
  return {{{.Does = Query, .On = Output, .Name = Property}}};
}

void addDeviceRows(Table &T) {
  const StringRef PerThread = "HIP_INIT in hip_internal.hpp";
  T.add({"hipGetDevice", "hipCtxGetDevice"},
        does(GetDevice, 0).shownBy(PerThread));
  T.add({"hipSetDevice"}, does(SetDevice, 0).shownBy(PerThread));
  T.add({"hipSetValidDevices"}, does(SetDevice));
  T.add({"hipDeviceGet"}, does(Alias, 0, 1));

  // Neither creating nor popping a context changes the current device.
  const StringRef Contexts = "hip_context.cpp";
  T.add({"hipCtxSetCurrent", "hipCtxPushCurrent"},
        does(SetContext, 0).shownBy(Contexts));
  T.add({"hipCtxCreate"}, creates(Object::Context, 2).shownBy(Contexts));
  T.add({"hipDevicePrimaryCtxRetain"},
        creates(Object::Context, 1).shownBy(Contexts));
  T.add({"hipCtxGetCurrent"}, creates(Object::Context).shownBy(Contexts));

  T.add({"hipDeviceSynchronize"},
        does(BlockOnDevice).shownBy("SyncAllStreams in hip_device.cpp") +
            invalidates(Ban::DuringAnyCapture)
                .in({{6, 2}})
                .alsoOnNvidia()
                .shownBy("hip_device_runtime.cpp"));
  // Resetting destroys the device's streams, and with them their captures.
  T.add({"hipDeviceReset"}, does(EndCapture).shownBy(RunOnBoth));
  T.add({"hipDeviceSetCacheConfig", "hipDeviceSetSharedMemConfig",
         "hipDeviceSetMemPool"},
        forbiddenInOwnCapture());

  T.add({"hipModuleLoad", "hipModuleLoadData", "hipModuleLoadDataEx",
         "hipModuleLoadFatBinary"},
        creates(Object::Module));
  T.add({"hipModuleUnload"},
        destroys(Object::Module) +
            invalidates(Ban::ByMode).in({{7, 2}}).shownBy("hip_module.cpp"));
  T.add({"hipModuleGetFunction"}, does(Alias, 0, 1));
  T.add({"hipGetFuncBySymbol"}, creates(Object::Function, 1));

  T.add({"hipGetDeviceCount"}, queries(0, "deviceCount"));
  T.add({"hipRuntimeGetVersion", "hipDriverGetVersion"},
        queries(0, "runtimeVersion"));
  T.add({"hipDeviceGetAttribute"}, does(Query, 0, 1));
  T.add({"hipOccupancyMaxActiveBlocksPerMultiprocessor",
         "hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
         "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
         "hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"},
        queries(0, "activeBlocks"));
  T.add({"hipOccupancyMaxPotentialBlockSize",
         "hipOccupancyMaxPotentialBlockSizeVariableSMem",
         "hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags",
         "hipModuleOccupancyMaxPotentialBlockSize",
         "hipModuleOccupancyMaxPotentialBlockSizeWithFlags"},
        queries(1, "bestBlockSize"));
  T.add(
      {"hipOccupancyMaxPotentialClusterSize", "hipOccupancyMaxActiveClusters"},
      queries(0, "clusterOccupancy").in({{7, 13}}));
}

} // namespace hiptidy::hip::rows
