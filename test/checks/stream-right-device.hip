// RUN: %{check} 'hip-stream-*' --silent
// Code that picks its streams rightly, or of which too little is known.
#include "common.h"
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

extern hipStream_t streams[16];
hipStream_t currentStream() { return streams[currentDevice()]; }

struct Buffer {
  float *data;
  int device;
};

void accessor(float *data) { fill<<<1, 64, 0, currentStream()>>>(data); }

void guarded(const Buffer &b) {
  DeviceGuard guard(b.device);
  fill<<<1, 64, 0, currentStream()>>>(b.data);
}

void guardedIfNeeded(const Buffer &b) {
  std::optional<DeviceGuard> guard;
  if (currentDevice() != b.device)
    guard.emplace(b.device);
  fill<<<1, 64, 0, currentStream()>>>(b.data);
}

void guardOnHeap(const Buffer &b) {
  hipStream_t mine = currentStream();
  {
    auto guard = std::make_unique<DeviceGuard>(b.device);
    fill<<<1, 64, 0, currentStream()>>>(b.data);
  }
  k<<<1, 64, 0, mine>>>();
}

void insists(const Buffer &b) {
  REQUIRE(b.device == currentDevice());
  fill<<<1, 64, 0, currentStream()>>>(b.data);
}

void comesBack(int other) {
  const int home = currentDevice();
  MUST(hipSetDevice(other));
  k<<<1, 64, 0, streams[other]>>>();
  MUST(hipStreamSynchronize(streams[home]));
  MUST(hipSetDevice(home));
  k<<<1, 64, 0, streams[home]>>>();
}

void defaultsToCurrent(float *data, int device = -1) {
  if (device < 0)
    device = currentDevice();
  DeviceGuard guard(device);
  fill<<<1, 64, 0, streams[device]>>>(data);
}

void nextDevice(int count) {
  const int next = (currentDevice() + 1) % count;
  MUST(hipSetDevice(next));
  k<<<1, 64, 0, streams[next]>>>();
}

struct UnseenGuard {
  explicit UnseenGuard(int device);
  ~UnseenGuard();
};
void makeCurrent(const Buffer &b);
bool isHere(int device);
void unseenGuard(const Buffer &b) {
  UnseenGuard guard(b.device);
  fill<<<1, 64, 0, currentStream()>>>(b.data);
}
void unseenSwitch(const Buffer &b) {
  makeCurrent(b);
  fill<<<1, 64, 0, currentStream()>>>(b.data);
}
void unseenTest(const Buffer &b) {
  hipStream_t s = currentStream();
  if (isHere(b.device))
    fill<<<1, 64, 0, s>>>(b.data);
}

void unrelatedDevice(const Buffer &log, float *data) {
  fill<<<1, 64, 0, currentStream()>>>(data);
}

void oneGpuProgram() {
  static hipStream_t only = newStream();
  k<<<1, 64, 0, only>>>();
}

void frozenButSelected() {
  static const int home = currentDevice();
  DeviceGuard guard(home);
  k<<<1, 64, 0, streams[home]>>>();
}

hipStream_t refreshedCache() {
  thread_local int device = -1;
  thread_local hipStream_t cached;
  if (const int now = currentDevice(); now != device) {
    device = now;
    cached = streams[now];
  }
  return cached;
}

hipStream_t perDevice(int device) {
  static std::once_flag made[16];
  static hipStream_t table[16];
  std::call_once(made[device], [=] {
    DeviceGuard guard(device);
    table[device] = newStream();
  });
  return table[device];
}
void usesPerDevice(int a, int b) {
  for (int device : {a, b}) {
    MUST(hipSetDevice(device));
    k<<<1, 64, 0, perDevice(device)>>>();
  }
}

hipStream_t lazilyInMap() {
  static std::map<int, hipStream_t> table;
  auto [entry, isNew] = table.try_emplace(currentDevice(), nullptr);
  if (isNew)
    entry->second = newStream();
  return entry->second;
}
void usesLazyMap(int device) {
  MUST(hipSetDevice(device));
  k<<<1, 64, 0, lazilyInMap()>>>();
}

void threadInherits() {
  const int device = currentDevice();
  std::thread([=] {
    MUST(hipSetDevice(device));
    k<<<1, 64, 0, currentStream()>>>();
  }).join();
}

void deferred() {
  std::async(std::launch::deferred, [] { k<<<1, 64, 0, currentStream()>>>(); }).get();
}

class StaysOnItsDevice {
public:
  StaysOnItsDevice() : stream_(currentStream()) {}
  void run() { k<<<1, 64, 0, stream_>>>(); }

private:
  hipStream_t stream_;
};

void filesByOwner(hipStream_t s) {
  int device = currentDevice();
  if (s != nullptr && s != hipStreamPerThread)
    device = hipGetStreamDeviceId(s);
  streams[device] = s;
}

void filesAfterTest(hipStream_t s) {
  int owner;
  MUST(hipStreamGetDevice(s, &owner));
  REQUIRE(owner == currentDevice());
  streams[currentDevice()] = s;
}

void filesItsOwn() { streams[currentDevice()] = newStream(); }

class StreamScope {
public:
  explicit StreamScope(hipStream_t s) : stream_(s), device_(currentDevice()) {
    MUST(hipSetDevice(hipGetStreamDeviceId(s)));
  }
  ~StreamScope() { (void)hipSetDevice(device_); }

private:
  hipStream_t stream_;
  int device_;
};

namespace own {
int hipGetDevice(int *device);
void notHips(int target) {
  int device;
  hipGetDevice(&device);
  MUST(hipSetDevice(target));
  k<<<1, 64, 0, streams[device]>>>();
}
} // namespace own

int main() {
  std::thread([] { k<<<1, 64, 0, currentStream()>>>(); }).join();
}

// The device of one member is not meant for what the object does without it.
struct Table {
  Buffer scratch;
  void clear(float *data);
};
void Table::clear(float *data) { fill<<<1, 64, 0, currentStream()>>>(data); }
