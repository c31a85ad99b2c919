// RUN: %{check} 'hip-stream-*'
// A function in the program's own table leaves the guard to whoever calls it.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void fill(float *data);
using Backend = void (*)(const at::Tensor &);
void addBackend(Backend);
Backend findBackend(const at::Tensor &);

void onGpu(const at::Tensor &x) {
  fill<<<1, 64, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
}
void addBackends() { addBackend(onGpu); }

void dispatched(const at::Tensor &x) {
  const at::cuda::CUDAGuard guard(x.device());
  findBackend(x)(x);
}

void direct(const at::Tensor &x) {
  fill<<<1, 64, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel runs on the caller's current device
}

PYBIND11_MODULE(ops, module) {
  module.def("dispatched", &dispatched);
  module.def("direct", &direct);
}
