// RUN: %{check} 'hip-stream-*'
// Devices that come from a table, a rank or an unseen call can be compared, and
// a stream from the caller has one owner.
#include "common.h"
#include <vector>

extern int ordinals[8];
int localRank();
int deviceOfRank(int rank);
int homeGpu();
int spareGpu();
int currentGpu();
void readRank(int *rank);

namespace opaque {
void fromTable(int a, int b) {
  MUST(hipSetDevice(ordinals[a]));
  hipStream_t s = newStream();
  MUST(hipSetDevice(ordinals[b]));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  MUST(hipSetDevice(ordinals[a]));
  k<<<1, 64, 0, s>>>();
}

void equalKeys(int a, int b) {
  REQUIRE(a == b);
  MUST(hipSetDevice(ordinals[a]));
  hipStream_t s = newStream();
  MUST(hipSetDevice(ordinals[b]));
  k<<<1, 64, 0, s>>>();
}

void indexInPlaceOfElement(const std::vector<int> &ids, int i) {
  MUST(hipSetDevice(ids[i]));
  hipStream_t s = newStream();
  MUST(hipSetDevice(i));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void twoFunctions() {
  MUST(hipSetDevice(homeGpu()));
  hipStream_t s = newStream();
  MUST(hipSetDevice(spareGpu()));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  MUST(hipSetDevice(homeGpu()));
  k<<<1, 64, 0, s>>>();
}

void twoArguments() {
  MUST(hipSetDevice(deviceOfRank(0)));
  hipStream_t s = newStream();
  MUST(hipSetDevice(deviceOfRank(1)));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  MUST(hipSetDevice(deviceOfRank(0)));
  k<<<1, 64, 0, s>>>();
}

void nextRank(int count) {
  MUST(hipSetDevice(localRank() % count));
  hipStream_t s = newStream();
  MUST(hipSetDevice((localRank() + 1) % count));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  MUST(hipSetDevice(localRank() % count));
  k<<<1, 64, 0, s>>>();
}

void selectedTooLate() {
  int rank;
  readRank(&rank);
  hipStream_t s = newStream();
  MUST(hipSetDevice(rank));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void comesBack(int peer) {
  const int before = currentGpu();
  hipStream_t s = newStream();
  MUST(hipSetDevice(peer));
  MUST(hipSetDevice(before));
  k<<<1, 64, 0, s>>>();
}

struct Settings {
  int device, verbosity;
};
void reload(Settings &settings);
void mayBeUnchanged(int device) {
  Settings settings{device, 0};
  MUST(hipSetDevice(settings.device));
  hipStream_t s = newStream();
  reload(settings);
  MUST(hipSetDevice(settings.device));
  k<<<1, 64, 0, s>>>();
}
} // namespace opaque

namespace received {
void onTwoDevices(hipStream_t s, int a, int b) {
  MUST(hipSetDevice(a));
  k<<<1, 64, 0, s>>>();
  MUST(hipSetDevice(b));
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK: :[[@LINE-4]]:{{.*}} note: an earlier use here needs it to belong to device 'a'
}

struct Job {
  hipStream_t stream;
  std::vector<int> gpus;
};
static void step(int gpu, hipStream_t s) {
  DeviceGuard guard(gpu);
  k<<<1, 64, 0, s>>>();
}
void inMember(const Job &job) {
  for (int gpu : job.gpus)
    step(gpu, job.stream);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void oneEvent(hipEvent_t done, int count) {
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    MUST(hipEventRecord(done, newStream()));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the event can belong to another device than its stream
  }
}

void eventOfPeer(hipStream_t s, int home, int peer) {
  MUST(hipSetDevice(home));
  k<<<1, 64, 0, s>>>();
  MUST(hipSetDevice(peer));
  hipEvent_t done;
  MUST(hipEventCreate(&done));
  MUST(hipEventRecord(done, s));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the event
}

void eitherDevice(hipStream_t s, bool first) {
  if (first) {
    MUST(hipSetDevice(0));
    k<<<1, 64, 0, s>>>();
  } else {
    MUST(hipSetDevice(1));
    k<<<1, 64, 0, s>>>();
  }
}

void onlyTheDefault(hipStream_t s) {
  REQUIRE(s == nullptr);
  for (int d = 0; d < 2; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, s>>>();
  }
}

void onlyItsOwn(hipStream_t s, int count) {
  const int owner = hipGetStreamDeviceId(s);
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    if (d == owner)
      k<<<1, 64, 0, s>>>();
  }
}

void callerHasSelected(hipStream_t s, int device) {
  k<<<1, 64, 0, s>>>();
  DeviceGuard guard(device);
  k<<<1, 64, 0, s>>>();
}

hipStream_t workStream();
void askedEachTime(int count) {
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, workStream()>>>();
  }
}
void askedOnce(int count) {
  hipStream_t s = workStream();
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, s>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  }
}

void tableOfDevices(hipStream_t *streams, const int *gpus, int i, int j) {
  MUST(hipSetDevice(gpus[i]));
  k<<<1, 64, 0, streams[i]>>>();
  k<<<1, 64, 0, streams[j]>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void lanesOfOneDevice(hipStream_t *lanes) {
  MUST(hipSetDevice(1));
  k<<<1, 64, 0, lanes[0]>>>();
  k<<<1, 64, 0, lanes[1]>>>();
}
} // namespace received

extern "C" int hipblasSetStream(void *handle, hipStream_t stream);
extern "C" int hipblasSscal(void *handle, int n, const float *alpha, float *x, int step);
extern "C" int hipblasSetPointerMode(void *handle, int mode);
void inLibrary(void *handle, int home, int peer, const float *alpha, float *x) {
  MUST(hipSetDevice(home));
  hipblasSetStream(handle, newStream());
  hipblasSscal(handle, 8, alpha, x, 1);
  MUST(hipSetDevice(peer));
  hipblasSetPointerMode(handle, 0);
  hipblasSscal(handle, 8, alpha, x, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK-NEXT: note: the launches in 'hipblasSscal' then fail
  hipblasSetStream(handle, nullptr);
  hipblasSscal(handle, 8, alpha, x, 1);
}

static int deviceOf(const void *pointer) {
  hipPointerAttribute_t attributes;
  MUST(hipPointerGetAttributes(&attributes, pointer));
  return attributes.device;
}
void ownersOfMemory(float *x, float *y) {
  MUST(hipSetDevice(deviceOf(x)));
  hipStream_t stream = newStream();
  MUST(hipSetDevice(deviceOf(x + 64)));
  fill<<<1, 64, 0, stream>>>(x);
  MUST(hipSetDevice(deviceOf(y)));
  fill<<<1, 64, 0, stream>>>(y);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
}

void fallsBack() {
  MUST(hipSetDevice(0));
  hipStream_t stream = newStream();
  float *data;
  if (hipMalloc(&data, 256) != hipSuccess)
    MUST(hipSetDevice(1));
  k<<<1, 64, 0, stream>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
}
