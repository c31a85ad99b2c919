// RUN: %{check} 'hip-order-missing-wait,hip-memory-*,hip-grid-unchecked-dimension'
// Where a tensor's memory is, and how long the caching allocator leaves it there.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void produce(float *out) { out[threadIdx.x] = 1; }
__global__ void consume(const float *in, float *out) { out[threadIdx.x] = *in; }
static hipStream_t current() { return at::cuda::getCurrentCUDAStream(); }

void diesOnSideStream(const at::Tensor &x) {
  const at::Tensor scratch = at::empty_like(x);
  produce<<<1, 64, 0, at::cuda::getStreamFromPool()>>>(scratch.data_ptr<float>());
}
// CHECK: warning: {{.*}} frees {{.*}} while work on another stream can still use it
// CHECK: :[[@LINE-3]]:{{.*}} note: the kernel 'produce' writes

void diesOnItsOwnStream(const at::Tensor &x) {
  const at::Tensor scratch = at::empty_like(x);
  produce<<<1, 64, 0, current()>>>(scratch.data_ptr<float>());
  produce<<<1, 64>>>(scratch.data_ptr<float>());
}

void recorded(const at::Tensor &x) {
  const at::Tensor scratch = at::empty_like(x);
  const auto side = at::cuda::getStreamFromPool();
  produce<<<1, 64, 0, side>>>(scratch.data_ptr<float>());
  scratch.record_stream(side);
}

void madeOnSideStream(const at::Tensor &x) {
  const c10::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool(false, x.get_device()));
  const at::Tensor scratch = at::empty_like(x);
  produce<<<1, 64, 0, current()>>>(scratch.data_ptr<float>());
}

static at::Tensor make(const at::Tensor &x, float *&data) {
  at::Tensor result = at::empty_like(x);
  data = result.data_ptr<float>();
  return result;
}
std::vector<at::Tensor> outlives(const at::Tensor &x) {
  float *returned, *viewed;
  std::vector<at::Tensor> kept = {make(x, returned)};
  {
    const at::Tensor whole = at::zeros({8, 8}, x.options());
    viewed = whole.data_ptr<float>();
    kept.push_back(whole.transpose(0, 1));
  }
  consume<<<1, 64, 0, current()>>>(returned, viewed);
  return kept;
}

void pointerIntoTemporary(const at::Tensor &x, float *out) {
  consume<<<1, 64, 0, current()>>>(x.contiguous().data_ptr<float>(), out);
  const float *in = x.contiguous().data_ptr<float>();
  consume<<<1, 64, 0, current()>>>(in, out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads {{.*}} after it has been freed
}

void noTemporary(const at::Tensor &x, float *out) {
  TORCH_CHECK(x.is_contiguous());
  const float *in = x.contiguous().data_ptr<float>();
  consume<<<1, 64, 0, current()>>>(in, out);
}

void besideCurrentStream(float *a, float *b) {
  produce<<<1, 64, 0, current()>>>(a);
  consume<<<1, 64, 0, at::cuda::getStreamFromPool()>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads 'a' with nothing that waits
}

at::Tensor deviceForgotten() {
  const auto options = at::TensorOptions().dtype(at::kFloat);
  produce<<<1, 64, 0, current()>>>(at::empty({64}, options.pinned_memory(true)).data_ptr<float>());
  at::Tensor result = at::empty({64}, options);
  produce<<<1, 64, 0, current()>>>(result.data_ptr<float>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes {{.*}}, which is pageable host memory
  return result;
}

float readOnHost(const at::Tensor &x, const at::Tensor &anywhere) {
  TORCH_CHECK(x.is_cuda());
  produce<<<1, 64, 0, current()>>>(x.data_ptr<float>());
  const float sum = anywhere.data_ptr<float>()[0] + x.cpu().data_ptr<float>()[0];
  return sum + x.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads {{.*}}, which is device memory
}

float download(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor host = at::empty({64}, x.options().device(at::kCPU).pinned_memory(true));
  host.copy_(x);
  const float first = host.data_ptr<float>()[0];
  host.copy_(x, /*non_blocking=*/true);
  return first + host.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads {{.*}} with nothing that waits
}

void rowsOfTensor(const at::Tensor &x, int64_t tile, float *out) {
  produce<<<dim3(1, x.numel() / tile), 64, 0, current()>>>(out);
  produce<<<dim3(1, x.numel() / x.size(-1)), 64, 0, current()>>>(out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
