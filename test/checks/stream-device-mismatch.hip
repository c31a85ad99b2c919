// RUN: %{check} hip-stream-device-mismatch --prefixes=CHECK,LAUNCH --both
// RUN: %{check} hip-stream-device-mismatch HipVersion=6.4 Gpu=gfx942
#include "common.h"
#include <thread>
#include <vector>

void switched(int a, int b) {
  MUST(hipSetDevice(a));
  hipStream_t s = newStream();
  k<<<1, 64, 0, s>>>();
  MUST(hipSetDevice(b));
  k<<<1, 64, 0, s>>>();
  // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  k<<<1, 64, 0, hipStreamPerThread>>>();
  MUST(hipMemsetAsync(nullptr, 0, 0, s));
  MUST(hipStreamSynchronize(s));
}

void madeBeforeGuard(int device) {
  hipStream_t s = newStream();
  DeviceGuard guard(device);
  k<<<1, 64, 0, s>>>();
  // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

struct Gpu {
  int id;
  hipStream_t stream;
};
void perDevice(int count) {
  std::vector<Gpu> gpus;
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    gpus.push_back({d, newStream()});
  }
  for (const Gpu &gpu : gpus)
    k<<<1, 64, 0, gpu.stream>>>();
    // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  for (const Gpu &gpu : gpus) {
    DeviceGuard guard(gpu.id);
    k<<<1, 64, 0, gpu.stream>>>();
  }
}

void givenTable(hipStream_t *streams, int count) {
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, streams[d]>>>();
  }
  for (int d = 0; d < count; ++d)
    k<<<1, 64, 0, streams[d]>>>();
    // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

static hipStream_t globalTable[2];
void staticTable() {
  for (int d = 0; d < 2; ++d) {
    MUST(hipSetDevice(d));
    MUST(hipStreamCreate(&globalTable[d]));
  }
  k<<<1, 64, 0, globalTable[1]>>>();
  k<<<1, 64, 0, globalTable[0]>>>();
  // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void onThread(int device) {
  MUST(hipSetDevice(device));
  hipStream_t s = newStream();
  std::thread([=] { k<<<1, 64, 0, s>>>(); }).join();
  // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void events() {
  hipEvent_t e;
  MUST(hipSetDevice(0));
  MUST(hipEventCreate(&e));
  hipStream_t first = newStream();
  MUST(hipSetDevice(1));
  hipStream_t second = newStream();
  MUST(hipEventRecord(e, first));
  MUST(hipStreamWaitEvent(second, e));
  MUST(hipEventRecord(e, second));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the event can belong to another device than its stream
  MUST(hipEventRecord(e));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the event can belong
}

void modulesAndGraphs(hipGraph_t graph, int other) {
  hipModule_t module;
  hipFunction_t f;
  hipGraphExec_t exec;
  MUST(hipModuleLoad(&module, "kernels.co"));
  MUST(hipModuleGetFunction(&f, module, "k"));
  MUST(hipGraphInstantiateWithFlags(&exec, graph, 0));
  MUST(hipModuleLaunchKernel(f, 1, 1, 1, 64, 1, 1, 0, nullptr, nullptr, nullptr));
  MUST(hipSetDevice(other));
  MUST(hipModuleLaunchKernel(f, 1, 1, 1, 64, 1, 1, 0, nullptr, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the function can belong
  MUST(hipGraphLaunch(exec, newStream()));
  // LAUNCH: :[[@LINE-1]]:{{.*}} warning: the graph can belong
}
