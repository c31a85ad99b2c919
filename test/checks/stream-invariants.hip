// RUN: %{check} hip-stream-device-mismatch --both
// What a type's constructors establish, and what most of its users do, holds
// wherever an object of it arrives.
#include "common.h"
#include <memory>
#include <vector>

namespace by_index {
class Node {
public:
  explicit Node(int count) : queues_(count) {
    for (int d = 0; d < count; ++d) {
      DeviceGuard guard(d);
      MUST(hipStreamCreate(&queues_[d]));
    }
  }
  int size() const { return queues_.size(); }
  hipStream_t queue(int d) const { return queues_[d]; }
  void onAll() const {
    for (hipStream_t queue : queues_)
      k<<<1, 64, 0, queue>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
  }

private:
  std::vector<hipStream_t> queues_;
};
void right(const Node &node, int d) {
  DeviceGuard guard(d);
  k<<<1, 64, 0, node.queue(d)>>>();
}
void leftToCaller(const Node &node, int d) { k<<<1, 64, 0, node.queue(d)>>>(); }
void ofPeer(const Node &node, int d, int peer) {
  DeviceGuard guard(d);
  k<<<1, 64, 0, node.queue(peer)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK: :14:{{.*}} note: by the way that it is created here, it belongs to device 'peer'
}
void noneSelected(const Node *node) {
  for (int d = 0; d < node->size(); ++d)
    k<<<1, 64, 0, node->queue(d)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}
} // namespace by_index

namespace by_table {
struct Lane {
  hipStream_t stream;
  hipEvent_t done;
};
struct Ring {
  int count;
  int gpus[4];
  Lane *lanes;
};
Ring *newRing(const int *gpus, int count) {
  Ring *ring = new Ring{count};
  ring->lanes = new Lane[4];
  for (int i = 0; i < count; ++i) {
    ring->gpus[i] = gpus[i];
    MUST(hipSetDevice(gpus[i]));
    MUST(hipStreamCreate(&ring->lanes[i].stream));
    MUST(hipEventCreate(&ring->lanes[i].done));
  }
  return ring;
}
void right(Ring *ring, int i) {
  MUST(hipSetDevice(ring->gpus[i]));
  k<<<1, 64, 0, ring->lanes[i].stream>>>();
  MUST(hipEventRecord(ring->lanes[i].done, ring->lanes[i].stream));
}
void selectsIndex(Ring *ring, int i) {
  MUST(hipSetDevice(i));
  k<<<1, 64, 0, ring->lanes[i].stream>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}
void recordsNext(Ring *ring, int i) {
  MUST(hipEventRecord(ring->lanes[i + 1].done, ring->lanes[i].stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the event can belong
}
} // namespace by_table

namespace by_member {
struct Worker {
  explicit Worker(int where) : place(where) {
    MUST(hipSetDevice(where));
    MUST(hipStreamCreate(&stream));
  }
  int place;
  hipStream_t stream;
};
void swapped(const Worker &from, const Worker &to) {
  MUST(hipSetDevice(to.place));
  k<<<1, 64, 0, from.stream>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}
void checked(const Worker &from, const Worker &to) {
  REQUIRE(from.place == to.place);
  MUST(hipSetDevice(to.place));
  k<<<1, 64, 0, from.stream>>>();
}
void right(const std::vector<std::unique_ptr<Worker>> &workers) {
  for (const auto &worker : workers) {
    MUST(hipSetDevice(worker->place));
    k<<<1, 64, 0, worker->stream>>>();
  }
}
void inOrderOfDevices(const Worker *workers, int count) {
  for (int d = 0; d < count; ++d) {
    MUST(hipSetDevice(d));
    k<<<1, 64, 0, workers[d].stream>>>();
  }
}

// Another class with the same member names has no such invariant.
struct Request {
  int place;
  hipStream_t stream;
};
void unrelated(const Request &request, int device) {
  MUST(hipSetDevice(device));
  k<<<1, 64, 0, request.stream>>>();
}
} // namespace by_member

namespace broken_by_writer {
struct Session {
  explicit Session(int gpu) : gpu(gpu) {
    DeviceGuard guard(gpu);
    stream = newStream();
  }
  void adopt(hipStream_t other) { stream = other; }
  int gpu;
  hipStream_t stream;
};
void run(const Session &session, int device) {
  MUST(hipSetDevice(device));
  k<<<1, 64, 0, session.stream>>>();
}
} // namespace broken_by_writer

namespace siblings {
struct Context {
  int card;
  hipStream_t stream;
};
static void submit(const Context &c) { k<<<1, 64, 0, c.stream>>>(); }
void first(const Context &c) {
  MUST(hipSetDevice(c.card));
  k<<<1, 64, 0, c.stream>>>();
}
void second(Context *c) {
  DeviceGuard guard(c->card);
  submit(*c);
}
void third(Context c) {
  if (currentDevice() != c.card)
    MUST(hipSetDevice(c.card));
  k<<<1, 64, 0, c.stream>>>();
}
void deviant(const Context &c) {
  k<<<1, 64, 0, c.stream>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK: note: 3 other functions select its device first, as this one does
}
void onlyCopies(const Context &c, void *data) {
  MUST(hipMemsetAsync(data, 0, 4, c.stream));
}

class Model {
public:
  explicit Model(int gpu) : gpu_(gpu) {
    DeviceGuard guard(gpu);
    stream_ = newStream();
  }
  void load() { DeviceGuard guard(gpu_); k<<<1, 64, 0, stream_>>>(); }
  void train() { DeviceGuard guard(gpu_); k<<<1, 64, 0, stream_>>>(); }
  void save() { DeviceGuard guard(gpu_); k<<<1, 64, 0, stream_>>>(); }
  void infer() { k<<<1, 64, 0, stream_>>>(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong

private:
  int gpu_;
  hipStream_t stream_;
};

// Where most functions leave the selection to their callers, that is the rule.
struct Handle {
  int card;
  hipStream_t stream;
};
void selects(const Handle &h) {
  MUST(hipSetDevice(h.card));
  k<<<1, 64, 0, h.stream>>>();
}
void one(const Handle &h) { k<<<1, 64, 0, h.stream>>>(); }
void two(const Handle &h) { k<<<1, 64, 0, h.stream>>>(); }
} // namespace siblings

// Only a later iteration of a long loop is on another device.
void cyclic(int blocks, int gpus) {
  hipStream_t streams[16];
  for (int gpu = 0; gpu < gpus; ++gpu) {
    MUST(hipSetDevice(gpu));
    MUST(hipStreamCreate(&streams[gpu]));
  }
  for (int block = 0; block < blocks; ++block) {
    const int gpu = block / 1000 % gpus;
    MUST(hipSetDevice(gpu));
    k<<<1, 64, 0, streams[gpu]>>>();
    k<<<1, 64, 0, streams[0]>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  }
}

void countersInStep(int gpus) {
  hipStream_t streams[16];
  for (int gpu = 0; gpu < gpus; ++gpu) {
    MUST(hipSetDevice(gpu));
    MUST(hipStreamCreate(&streams[gpu]));
  }
  for (int gpu = 0, slot = 0; gpu < gpus; ++gpu, ++slot) {
    const DeviceGuard guard(gpu);
    k<<<1, 64, 0, streams[slot]>>>();
  }
}

// The first entry of a table is one device, whatever else is 0 in the object.
int physical[8];
static void use(int gpu) { MUST(hipSetDevice(physical[gpu])); }
struct Uploader {
  int uploaded;
  hipStream_t copies;
};
Uploader *newUploader() {
  Uploader *uploader = new Uploader{0};
  use(0);
  MUST(hipStreamCreate(&uploader->copies));
  return uploader;
}
void onFirst(const Uploader &uploader) {
  use(0);
  k<<<1, 64, 0, uploader.copies>>>();
}
void onAny(const Uploader &uploader, int gpu) {
  use(gpu);
  k<<<1, 64, 0, uploader.copies>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK: note: by the way that it is created here, it belongs to device 'physical[0]'
  // CHECK: :[[@LINE-4]]:{{.*}} note: the function that selects it is called here
}

void bothThroughWrapper() {
  use(0);
  const hipStream_t stream = newStream();
  use(1);
  k<<<1, 64, 0, stream>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one
  // CHECK: note: that device is selected here
  // CHECK-NEXT: :[[@LINE-6]]:{{.*}} note: the function that selects it is called here
  // CHECK: note: the device is selected here
  // CHECK-NEXT: :[[@LINE-6]]:{{.*}} note: the function that selects it is called here
}
