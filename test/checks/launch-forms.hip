// RUN: %{check} hip-grid-exceeds-limit --prefixes=COOPERATIVE,KERNEL,MODULE,OTHER
// RUN: %{check} hip-grid-exceeds-limit --prefixes=COOPERATIVE,KERNEL,MODULE Gpu=gfx1201 HipVersion=7.2
// RUN: %{check} hip-grid-exceeds-limit --prefixes=COOPERATIVE,MODULE Gpu=gfx942 HipVersion=6.4+ --both
// RUN: %{check} hip-grid-exceeds-limit --prefixes=COOPERATIVE Gpu=gfx1201 HipVersion=6.3
#include "common.h"
#include <hip/hip_ext.h>

constexpr unsigned Y = 100000;
const void *const address = reinterpret_cast<const void *>(k);

void direct(hipStream_t s) {
  k<<<dim3(1, Y), 64, 0, s>>>();
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: '<<<>>>'
  hipLaunchKernelGGL(k, dim3(1, Y), 64, 0, s);
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: '<<<>>>'
  MUST(hipLaunchKernel(address, dim3(1, Y), 64, nullptr, 0, s));
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipLaunchKernel'
  MUST(hipLaunchKernel_spt(address, dim3(1, Y), 64, nullptr, 0, s));
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipLaunchKernel'
  MUST(hipExtLaunchKernel(address, dim3(1, Y), 64, nullptr, 0, s, 0, 0, 0));
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipExtLaunchKernel'
  hipExtLaunchKernelGGL(k, dim3(1, Y), 64, 0, s, 0, 0, 0);
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipExtLaunchKernelGGL'
  MUST(hipConfigureCall(dim3(1, Y), 64));
  // MODULE: :[[@LINE-1]]:{{.*}} warning:
  // MODULE-NEXT: note: 'hipConfigureCall'
  MUST(hipLaunchCooperativeKernel(k, dim3(1, Y), 64, nullptr, 0, s));
  // COOPERATIVE: :[[@LINE-1]]:{{.*}} warning:
  // COOPERATIVE-NEXT: note: 'hipLaunchCooperativeKernel'
}

void modules(hipFunction_t f) {
  MUST(hipModuleLaunchKernel(f, 1, Y, 1, 64, 1, 1, 0, 0, nullptr, nullptr));
  // MODULE: :[[@LINE-1]]:{{.*}} warning:
  // MODULE-NEXT: note: 'hipModuleLaunchKernel'
  MUST(hipModuleLaunchCooperativeKernel(f, 1, Y, 1, 64, 1, 1, 0, 0, nullptr));
  // COOPERATIVE: :[[@LINE-1]]:{{.*}} warning:
  // COOPERATIVE-NEXT: note: 'hipModuleLaunchCooperativeKernel'
  // These sizes are in work-items.
  MUST(hipExtModuleLaunchKernel(f, 64, Y, 1, 64, 4, 1, 0, 0, nullptr, nullptr));
  MUST(hipExtModuleLaunchKernel(f, 64, Y, 1, 64, 1, 1, 0, 0, nullptr, nullptr));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipExtModuleLaunchKernel'
  MUST(hipHccModuleLaunchKernel(f, 64, Y, 1, 64, 1, 1, 0, 0, nullptr, nullptr));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipHccModuleLaunchKernel'
}

void configs(hipFunction_t f, hipStream_t s) {
  const hipLaunchConfig_t config{dim3(1, Y), dim3(64), 0, s};
  MUST(hipLaunchKernelEx(&config, k));
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipLaunchKernelEx'
  MUST(hipLaunchKernelExC(&config, address, nullptr));
  // KERNEL: :[[@LINE-1]]:{{.*}} warning:
  // KERNEL-NEXT: note: 'hipLaunchKernelExC'
  const HIP_LAUNCH_CONFIG driver{1, Y, 1, 64, 1, 1};
  MUST(hipDrvLaunchKernelEx(&driver, f, nullptr, nullptr));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipDrvLaunchKernelEx'

  hipLaunchParams each[2] = {{nullptr, 1, 64}, {nullptr, dim3(1, Y), 64}};
  MUST(hipLaunchCooperativeKernelMultiDevice(each, 1, 0));
  MUST(hipLaunchCooperativeKernelMultiDevice(each, 2, 0));
  // COOPERATIVE: :[[@LINE-1]]:{{.*}} warning:
  // COOPERATIVE-NEXT: note: 'hipLaunchCooperativeKernelMultiDevice'
  MUST(hipExtLaunchMultiKernelMultiDevice(each, 2, 0));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipExtLaunchMultiKernelMultiDevice'
  hipFunctionLaunchParams functions[1] = {{f, 1, Y, 1, 64, 1, 1}};
  MUST(hipModuleLaunchCooperativeKernelMultiDevice(functions, 1, 0));
  // COOPERATIVE: :[[@LINE-1]]:{{.*}} warning:
  // COOPERATIVE-NEXT: note: 'hipModuleLaunchCooperativeKernelMultiDevice'
}

void graphs(hipGraph_t graph, hipGraphExec_t exec, hipStream_t s) {
  hipGraphNode_t node;
  // The block comes before the grid.
  const hipKernelNodeParams kernel{dim3(64), nullptr, nullptr, dim3(1, Y)};
  MUST(hipGraphAddKernelNode(&node, graph, nullptr, 0, &kernel));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphAddKernelNode'
  MUST(hipGraphKernelNodeSetParams(node, &kernel));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphKernelNodeSetParams'
  MUST(hipGraphExecKernelNodeSetParams(exec, node, &kernel));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphExecKernelNodeSetParams'
  hipGraphNodeParams any = {};
  any.type = hipGraphNodeTypeKernel;
  any.kernel = kernel;
  MUST(hipGraphAddNode(&node, graph, nullptr, 0, &any));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphAddNode'
  MUST(hipGraphNodeSetParams(node, &any));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphNodeSetParams'
  MUST(hipGraphExecNodeSetParams(exec, node, &any));
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: 'hipGraphExecNodeSetParams'

  begin(s);
  k<<<dim3(1, Y), 64, 0, s>>>();
  // OTHER: :[[@LINE-1]]:{{.*}} warning:
  // OTHER-NEXT: note: a captured '<<<>>>'
  end(s);
}
