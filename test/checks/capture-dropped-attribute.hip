// REQUIRES: cluster-dims
// RUN: %{check} hip-capture-dropped-attribute --prefixes=CLUSTER,PREFETCH,OLD,ORDER --both
// RUN: %{check} hip-capture-dropped-attribute --prefixes=CLUSTER,PREFETCH,ASSUMED HipVersion=7.16 AssumeCaptured=true
// RUN: %{check} hip-capture-dropped-attribute --prefixes=PREFETCH HipVersion=7.18+
// RUN: %{check} hip-capture-dropped-attribute --silent Gpu=nvidia
#include "common.h"
#include <array>
#include <cstring>
#include <functional>
#include <hip/hip_ext.h>
#include <vector>

static hipLaunchAttribute cluster(unsigned size = 2) {
  hipLaunchAttribute attribute{};
  attribute.id = hipLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {size, 1, 1};
  return attribute;
}
static hipLaunchConfig_t configure(hipStream_t s, hipLaunchAttribute *attributes, unsigned count = 1) {
  return {16, 64, 0, s, attributes, count};
}

void plain(hipStream_t s) {
  hipLaunchAttribute attribute;
  attribute.id = hipLaunchAttributeClusterDimension;
  attribute.value.clusterDim = {2, 1, 1};
  hipLaunchConfig_t config;
  std::memset(&config, 0, sizeof config);
  config.stream = s;
  config.attrs = &attribute;
  config.numAttrs = 1;
  MUST(hipStreamBeginCapture(s, hipStreamCaptureModeGlobal));
  MUST(hipLaunchKernelEx(&config, k));
  // CLUSTER: :[[@LINE-1]]:8: warning: capture drops the cluster dimensions of 'hipLaunchKernelEx' on AMD GPUs with HIP 7.13 to 7.17, so the graph replays the kernel without clusters [hip-capture-dropped-attribute]
  // CLUSTER: :[[@LINE-10]]:18: note: the attribute is set here
  // CLUSTER-NEXT: :[[@LINE-4]]:8: note: the capture begins here
  end(s);
  MUST(hipLaunchKernelEx(&config, k));
}

void counted(hipStream_t s, bool useCluster, bool urgent) {
  std::array<hipLaunchAttribute, 3> attributes{};
  unsigned count = 0;
  if (urgent)
    attributes[count++].id = hipLaunchAttributePriority;
  const unsigned without = count;
  if (useCluster)
    attributes[count++] = cluster();
  begin(s);
  hipLaunchConfig_t config = configure(s, attributes.data(), count);
  MUST(hipLaunchKernelExC(&config, (const void *)k, nullptr));
  // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster dimensions of 'hipLaunchKernelExC'
  config.numAttrs = without;
  MUST(hipLaunchKernelExC(&config, (const void *)k, nullptr));
  end(s);
}

void inVector(hipStream_t s, const hipExtDynDataPrefetchConfig *hint) {
  std::vector<hipLaunchAttribute> attributes;
  if (hint) {
    auto &added = attributes.emplace_back();
    added.id = hipLaunchAttributeExtDynDataPrefetch;
    added.val.dynDataPrefetch = hint;
  }
  hipLaunchConfig_t config = configure(s, attributes.data(), attributes.size());
  begin(s);
  MUST(hipLaunchKernelEx(&config, k));
  // PREFETCH: :[[@LINE-1]]:{{.*}} warning: capture drops the prefetch hint of 'hipLaunchKernelEx' on AMD GPUs with HIP 7.14 and later
  attributes.clear();
  config.numAttrs = attributes.size();
  MUST(hipLaunchKernelEx(&config, k));
  end(s);
}

static void clustered(hipStream_t s, void (*kernel)() = k, unsigned size = 2) {
  hipLaunchAttribute attribute = cluster(size);
  const hipLaunchConfig_t config = configure(s, &attribute);
  MUST(hipLaunchKernelEx(&config, kernel));
}

__global__ void __attribute__((cluster_dims(2, 1, 1))) shaped();
void survives(hipStream_t s) {
  hipStream_t other = newStream();
  begin(s);
  clustered(s, shaped);
  clustered(s, k, 1);
  clustered(other);
  end(s);
}

void forks(hipStream_t s, hipEvent_t fork) {
  hipStream_t side = newStream(), third = newStream();
  hipLaunchAttribute attribute = cluster();
  const hipLaunchConfig_t onSide = configure(side, &attribute), onThird = configure(third, &attribute);
  begin(s);
  MUST(hipLaunchKernelEx(&onSide, k));
  MUST(hipEventRecord(fork, s));
  MUST(hipStreamWaitEvent(side, fork));
  MUST(hipEventRecord(fork, side));
  MUST(hipStreamWaitEvent(third, fork));
  MUST(hipLaunchKernelEx(&onThird, k));
  // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
  // CLUSTER: :[[@LINE-5]]:8: note: {{.*}} joins it here
  // CLUSTER: :[[@LINE-4]]:8: note: {{.*}} joins it here
  end(s);
  MUST(hipLaunchKernelEx(&onSide, k));
}

static hipGraph_t record(hipStream_t s, const std::function<void(hipStream_t)> &body) {
  begin(s);
  body(s);
  return end(s);
}
void throughCallback(hipStream_t s) {
  record(s, [](hipStream_t on) {
    hipLaunchAttribute attribute = cluster();
    const hipLaunchConfig_t config = configure(on, &attribute);
    MUST(hipLaunchKernelEx(&config, k));
    // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
  });
}

void sameFlag(bool useGraph) {
  hipStream_t s = newStream();
  hipLaunchAttribute attribute = cluster();
  hipLaunchConfig_t config = configure(s, &attribute, useGraph ? 0 : 1);
  if (useGraph)
    begin(s);
  MUST(hipLaunchKernelEx(&config, k));
  config.numAttrs = 1;
  MUST(hipLaunchKernelEx(&config, k));
  // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
  if (useGraph)
    end(s);
}

void secondIteration() {
  hipStream_t s = newStream();
  hipLaunchAttribute attribute = cluster();
  const hipLaunchConfig_t config = configure(s, &attribute);
  for (int step = 0; step < 1000; ++step) {
    if (step == 3)
      begin(s);
    MUST(hipLaunchKernelEx(&config, k));
    // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
    if (step == 3)
      end(s);
    MUST(hipLaunchKernelEx(&config, k));
  }
}

bool isRecording(hipStream_t s);
void asksFirst(hipStream_t s) {
  hipStreamCaptureStatus status;
  MUST(hipStreamGetCaptureInfo(s, &status, nullptr));
  if (status == hipStreamCaptureStatusNone)
    clustered(s);
}
void asksUnseenHelper(hipStream_t s) {
  begin(s);
  if (!isRecording(s))
    clustered(s);
  end(s);
}
void asksForVersion(hipStream_t s) {
  int version;
  MUST(hipRuntimeGetVersion(&version));
  begin(s);
  if (version >= 71800000)
    clustered(s);
  end(s);
}
void asksTheWrongWayRound(hipStream_t s) {
  hipLaunchAttribute attribute = cluster();
  const hipLaunchConfig_t config = configure(s, &attribute);
  hipStreamCaptureStatus status;
  MUST(hipStreamIsCapturing(s, &status));
  if (status == hipStreamCaptureStatusActive)
    MUST(hipLaunchKernelEx(&config, k));
    // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
}

void restoresOnNode(hipStream_t s, hipGraphNode_t node) {
  begin(s);
  clustered(s);
  end(s);
  const hipLaunchAttribute attribute = cluster();
  MUST(hipGraphKernelNodeSetAttribute(node, hipLaunchAttributeClusterDimension, &attribute.val));
}

struct Handle {
  hipStream_t stream;
};
void library(const Handle &handle) {
  hipLaunchAttribute attribute = cluster();
  const hipLaunchConfig_t config = configure(handle.stream, &attribute);
  MUST(hipLaunchKernelEx(&config, k));
  // ASSUMED: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
  // ASSUMED: note: 'handle.stream' comes from the caller, who may be capturing it
}

class Launcher {
public:
  void useClusters() {
    attributes_.push_back(cluster());
  }
  hipGraph_t record(hipStream_t s) {
    const hipLaunchConfig_t config = configure(s, attributes_.data(), attributes_.size());
    begin(s);
    MUST(hipLaunchKernelEx(&config, k));
    // CLUSTER: :[[@LINE-1]]:{{.*}} warning: capture drops the cluster
    return end(s);
  }

private:
  std::vector<hipLaunchAttribute> attributes_;
};

void flags(hipStream_t s, hipFunction_t f) {
  hipEvent_t stop;
  MUST(hipEventCreate(&stop));
  hipLaunchAttribute cooperative{hipLaunchAttributeCooperative};
  cooperative.val.cooperative = 1;
  const hipLaunchConfig_t config = configure(s, &cooperative);
  begin(s);
  MUST(hipLaunchKernelEx(&config, k));
  MUST(hipLaunchCooperativeKernel(k, 1, 64, nullptr, 0, s));
  // OLD: :[[@LINE-1]]:{{.*}} warning: capture drops the cooperative flag of 'hipLaunchCooperativeKernel' on AMD GPUs with HIP 6.4,
  hipExtLaunchKernelGGL(k, 1, 64, 0, s, nullptr, nullptr, 0);
  hipExtLaunchKernelGGL(k, 1, 64, 0, s, nullptr, nullptr, hipExtAnyOrderLaunch);
  // ORDER: :[[@LINE-1]]:{{.*}} warning: capture drops the hipExtAnyOrderLaunch flag
  hipExtLaunchKernelGGL(k, 1, 64, 0, s, nullptr, stop, 0);
  // OLD: :[[@LINE-1]]:{{.*}} warning: capture drops the stop event
  MUST(hipExtModuleLaunchKernel(f, 1024, 1, 1, 256, 1, 1, 0, s, nullptr, nullptr));
  MUST(hipExtModuleLaunchKernel(f, 1000, 1, 1, 256, 1, 1, 0, s, nullptr, nullptr));
  // OLD: :[[@LINE-1]]:{{.*}} warning: capture drops the last, partial block
  end(s);
}
