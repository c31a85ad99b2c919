// RUN: %{check} hip-stream-from-current-device --both
// The corrections are in stream-right-device.hip.
#include "common.h"
#include <array>
#include <deque>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <unordered_map>
#include <vector>

extern hipStream_t streams[16];
static hipStream_t currentStream() { return streams[currentDevice()]; }

namespace stale {
void direct(int target) {
  int device;
  MUST(hipGetDevice(&device));
  MUST(hipSetDevice(target));
  k<<<1, 64, 0, streams[device]>>>();
  // CHECK: :[[@LINE-1]]:17: warning: the stream is picked by the current device, but used after that has changed [hip-stream-from-current-device]
  // CHECK-NEXT: note: '<<<>>>' then fails with hipErrorInvalidHandle on AMD GPUs with HIP 7.2 and later
  // CHECK-NEXT: :[[@LINE-5]]:8: note: the current device is read here
  // CHECK-NEXT: :[[@LINE-4]]:{{.*}} note: it picks the element here
  // CHECK-NEXT: :[[@LINE-6]]:8: note: the device is selected here
}

void guardComesLate(int target) {
  hipStream_t s = currentStream();
  DeviceGuard guard(target);
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
}

void guardHasEnded(int target) {
  hipStream_t s;
  {
    DeviceGuard guard(target);
    s = currentStream();
  }
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
}

void hoistedOutOfLoop(int count) {
  hipStream_t s = currentStream();
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, s>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
  }
}

struct Pool {
  hipStream_t take() {
    std::lock_guard<std::mutex> lock(mutex);
    if (idle.empty())
      return newStream();
    hipStream_t s = idle.front();
    idle.pop_front();
    return s;
  }
  std::mutex mutex;
  std::deque<hipStream_t> idle;
};
struct Task {
  int device;
};
static std::map<int, Pool> poolsInMap;
static std::vector<std::unique_ptr<Pool>> poolsOnHeap;
hipStream_t unseenPool(int device);
Pool &unseenLookup(int device);
void pools(const Task &task) {
  const int last = currentDevice();
  hipStream_t a = poolsInMap[last].take();
  hipStream_t b = poolsOnHeap.at(last)->take();
  hipStream_t c = unseenPool(last);
  hipStream_t d = unseenLookup(last).take();
  MUST(hipSetDevice(task.device));
  k<<<1, 64, 0, a>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
  k<<<1, 64, 0, b>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
  k<<<1, 64, 0, c>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
  k<<<1, 64, 0, d>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
}

void foundInMap(std::unordered_map<int, hipStream_t> &byDevice, int target) {
  auto entry = byDevice.find(currentDevice());
  if (entry == byDevice.end())
    return;
  std::optional<DeviceGuard> guard;
  guard.emplace(target);
  k<<<1, 64, 0, entry->second>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
}

class Job {
public:
  explicit Job(int device) : device_(device), stream_(currentStream()) {}
  void run() {
    DeviceGuard guard(device_);
    k<<<1, 64, 0, stream_>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the current device, but used after
  }

private:
  int device_;
  hipStream_t stream_;
};

extern hipEvent_t events[16];
void event(int target) {
  hipEvent_t e = events[currentDevice()];
  MUST(hipSetDevice(target));
  MUST(hipEventRecord(e, currentStream()));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the event is picked by the current device, but used after
}
} // namespace stale

namespace frozen {
void inStatic() {
  static const int device = currentDevice();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'device' keeps whichever device was current when it was set
  k<<<1, 64, 0, streams[device]>>>();
}

hipStream_t inThreadLocal() {
  thread_local hipStream_t mine = currentStream();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'mine' keeps whichever device
  return mine;
}

hipStream_t behindSentinel() {
  static int device = -1;
  if (device < 0)
    MUST(hipGetDevice(&device));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'device' keeps whichever device
  return streams[device];
}

static std::once_flag once;
static int onceDevice;
void inCallOnce() {
  std::call_once(once, [] { MUST(hipGetDevice(&onceDevice)); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'onceDevice' keeps whichever device
  k<<<1, 64, 0, streams[onceDevice]>>>();
}

static int initDevice;
void init() { MUST(hipGetDevice(&initDevice)); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'initDevice' keeps whichever device
void afterInit() { k<<<1, 64, 0, streams[initDevice]>>>(); }

void createdOnce(int device) {
  DeviceGuard guard(device);
  static hipStream_t shared = newStream();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'shared' keeps the stream of whichever device
  k<<<1, 64, 0, shared>>>();
}

hipStream_t ringFor(int device, int lane) {
  static std::vector<hipStream_t> ring;
  static std::once_flag filled;
  std::call_once(filled, [&] {
    DeviceGuard guard(device);
    for (int i = 0; i < 4; ++i)
      ring.push_back(newStream());
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ring' keeps the stream of whichever device
  });
  return ring[lane % ring.size()];
}

struct Singleton {
  Singleton() { MUST(hipStreamCreate(&stream)); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'instance' keeps the stream of whichever device
  static Singleton &get() {
    static Singleton instance;
    return instance;
  }
  hipStream_t stream;
};
void onEveryDevice(int count) {
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, Singleton::get().stream>>>();
  }
}
} // namespace frozen

namespace fresh {
static void work() { k<<<1, 64, 0, currentStream()>>>(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is chosen by the current device of a new thread
// CHECK: :[[@LINE+3]]:{{.*}} note: the thread starts here, on device 0
void thread(int device) {
  MUST(hipSetDevice(device));
  std::thread(work).join();
}

void async(float *data) {
  auto done = std::async(std::launch::async, [=] {
    fill<<<1, 64, 0, currentStream()>>>(data);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is chosen by the current device of a new thread
  });
  done.get();
}

class Worker {
public:
  void start(int device) {
    MUST(hipSetDevice(device));
    threads_.emplace_back(&Worker::loop, this);
  }

private:
  void loop() {
    hipStream_t s = newStream();
    for (;;)
      k<<<1, 64, 0, s>>>();
      // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is chosen by the current device of a new thread
  }
  std::vector<std::thread> threads_;
};
} // namespace fresh

namespace owner {
struct Buffer {
  float *data;
  int deviceId;
};
void field(Buffer *b) {
  fill<<<1, 64, 0, currentStream()>>>(b->data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream is picked by the caller's current device, although 'b.deviceId' says
}

struct Device {
  int index() const;
};
class Tensor {
public:
  float *data() const;
  int get_device() const;
};
class Array {
public:
  float *data();
  Device device() const;
};
void accessor(const Tensor &t) {
  fill<<<1, 64, 0, currentStream()>>>(t.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 't.get_device()' says
}
void nested(Array &a) {
  fill<<<1, 64, 0, currentStream()>>>(a.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'a.device().index()' says
}

void parameter(int gpu, float *data) {
  fill<<<1, 64, 0, currentStream()>>>(data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'gpu' says
}

struct View {
  float *data;
};
__global__ void overView(View view);
void packed(const Buffer &b) {
  overView<<<1, 64, 0, currentStream()>>>({b.data});
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'b.deviceId' says
}

class Layer {
public:
  void forward() { fill<<<1, 64, 0, currentStream()>>>(weights_); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'device_' says

private:
  int device_;
  float *weights_;
};

void inContainers(std::shared_ptr<Buffer> one, const std::vector<Buffer> &many) {
  fill<<<1, 64, 0, currentStream()>>>(one->data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'one.deviceId' says
  for (const Buffer &b : many)
    fill<<<1, 64, 0, currentStream()>>>(b.data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} although 'many[0].deviceId' says
}
} // namespace owner

namespace filed {
void inArray(hipStream_t s) {
  streams[currentDevice()] = s;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller, but is stored under the current device
}

static std::unordered_map<int, hipStream_t> byDevice, others;
static std::map<hipStream_t, int> byStream;
void inMaps(hipStream_t s) {
  const int device = currentDevice();
  byDevice.emplace(device, s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
  others.insert({device, s});
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
  byStream[s] = device;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
}

struct Handle {
  hipStream_t stream;
  int device;
};
void setStream(Handle *handle, hipStream_t s) {
  handle->stream = s;
  MUST(hipGetDevice(&handle->device));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
}
Handle wrap(hipStream_t s) {
  return {s, currentDevice()};
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
}

struct State {
  std::vector<hipStream_t> seen;
};
static std::array<std::unique_ptr<State>, 16> states;
static State &currentState() { return *states[currentDevice()]; }
void throughAccessor(hipStream_t s) {
  currentState().seen.push_back(s);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
}

static std::set<hipStream_t> known[16];
void unlessNull(hipStream_t s) {
  known[currentDevice()].insert(s ? s : newStream());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 's' comes from the caller
}
} // namespace filed
