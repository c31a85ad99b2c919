// RUN: %{check} 'hip-capture-*' AssumeCaptured=true
// A library's call works on the stream of its handle, and the caller may set a
// stream through a thread-local variable.
#include <hipblas/hipblas.h>

void normOnHost(hipblasHandle_t handle, hipStream_t stream, float *x, float *norm) {
  hipblasSetStream(handle, stream);
  hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_HOST);
  // CHECK: :[[@LINE+1]]:{{.*}}warning: {{.*}}[hip-capture-illegal-call]
  hipblasSnrm2(handle, 8, x, 1, norm);
}

void normOnDevice(hipblasHandle_t handle, hipStream_t stream, float *x, float *norm) {
  hipblasSetStream(handle, stream);
  hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE);
  hipblasSnrm2(handle, 8, x, 1, norm);
}

__global__ void step();
static thread_local hipStream_t given, own;
void use(hipStream_t stream) { given = stream; }
void waitsForGiven() {
  step<<<1, 64, 0, given>>>();
  // CHECK: :[[@LINE+1]]:{{.*}}warning: {{.*}}[hip-capture-illegal-call]
  hipStreamSynchronize(given);
}
void waitsForOwn() {
  if (!own)
    hipStreamCreateWithFlags(&own, hipStreamNonBlocking);
  step<<<1, 64, 0, own>>>();
  hipStreamSynchronize(own);
}
