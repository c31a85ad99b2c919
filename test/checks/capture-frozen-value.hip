// RUN: %{check} hip-capture-frozen-value
// RUN: %{check} hip-capture-frozen-value --prefixes=CHECK,STRICT,ASSUMED Strict=true AssumeCaptured=true
#include "common.h"
#include <random>

__global__ void use(uint64_t value);
__global__ void useTime(float time);

static hipGraphExec_t finish(hipStream_t s) {
  hipGraphExec_t exec;
  MUST(hipGraphInstantiateWithFlags(&exec, end(s), 0));
  return exec;
}

hipGraphExec_t staticCounter(hipStream_t s) {
  static uint64_t calls = 0;
  begin(s);
  use<<<1, 64, 0, s>>>(calls++);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'calls' is passed by value to a captured launch
  // CHECK: note: it advances here with each call
  return finish(s);
}

struct Generator {
  uint64_t offset = 0;
  uint64_t take(int count) { return offset += count; }
};
void memberCounter(hipStream_t s, int steps) {
  Generator g;
  begin(s);
  use<<<1, 64, 0, s>>>(g.take(4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}offset' is passed by value
  const hipGraphExec_t exec = finish(s);
  for (int i = 0; i < steps; ++i)
    MUST(hipGraphLaunch(exec, s));
}

hipGraphExec_t drawn(hipStream_t s, std::mt19937 &engine) {
  const int once = rand();
  begin(s);
  use<<<1, 64, 0, s>>>(once);
  use<<<1, 64, 0, s>>>(rand());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the result of 'rand' is passed by value
  use<<<1, 64, 0, s>>>(engine());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the result of 'std::mersenne_twister_engine::operator()'
  return finish(s);
}

void firstIteration(hipStream_t s) {
  hipGraphExec_t exec = nullptr;
  for (int step = 0; step < 1000; ++step) {
    const float rate = 0.1f / (1 + step);
    if (!exec) {
      begin(s);
      useTime<<<1, 64, 0, s>>>(rate);
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'step' is passed by value
      // CHECK: note: it changes here, between two launches of the graph
      exec = finish(s);
    }
    MUST(hipGraphLaunch(exec, s));
  }
}

void simulatedTime(hipStream_t s, int steps, float dt) {
  float time = 0;
  begin(s);
  useTime<<<1, 64, 0, s>>>(dt);
  useTime<<<1, 64, 0, s>>>(time);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'time' is passed by value
  const hipGraphExec_t exec = finish(s);
  for (int i = 0; i < steps; ++i) {
    MUST(hipGraphLaunch(exec, s));
    time += dt;
  }
}

void lazily(hipGraphExec_t &exec, hipStream_t s, int position, int blocks) {
  if (!exec) {
    begin(s);
    use<<<blocks, 64, 0, s>>>(blocks);
    use<<<1, 64, 0, s>>>(position);
    // STRICT: :[[@LINE-1]]:{{.*}} warning: 'position' is passed by value
    exec = finish(s);
  }
  MUST(hipGraphLaunch(exec, s));
}

uint64_t seed;
void libraryCall(hipStream_t s) {
  use<<<1, 64, 0, s>>>(++seed);
  // ASSUMED: :[[@LINE-1]]:{{.*}} warning: 'seed' is passed by value
}

void layers(hipStream_t s) {
  int i, offset = 0;
  begin(s);
  for (i = 0; i < 4; ++i, offset += 64)
    use<<<1, 64, 0, s>>>(i + offset);
  const hipGraphExec_t exec = finish(s);
  for (i = 0; i < 10; ++i)
    MUST(hipGraphLaunch(exec, s));
}

void capturedEachTime(hipStream_t s, Generator &g) {
  for (int step = 0; step < 10; ++step) {
    begin(s);
    use<<<1, 64, 0, s>>>(step + g.take(1));
    const hipGraphExec_t exec = finish(s);
    MUST(hipGraphLaunch(exec, s));
    MUST(hipGraphExecDestroy(exec));
  }
}

void updated(hipStream_t s) {
  hipGraphExec_t exec = nullptr;
  for (int step = 0; step < 10; ++step) {
    begin(s);
    use<<<1, 64, 0, s>>>(step);
    if (exec)
      MUST(hipGraphExecUpdate(exec, end(s), nullptr, nullptr));
    else
      exec = finish(s);
    MUST(hipGraphLaunch(exec, s));
  }
}

void graphForEach(hipStream_t s) {
  hipGraphExec_t execs[2] = {};
  for (int round = 0; round < 3; ++round)
    for (int part = 0; part < 2; ++part) {
      if (!execs[part]) {
        begin(s);
        use<<<1, 64, 0, s>>>(part);
        execs[part] = finish(s);
      }
      MUST(hipGraphLaunch(execs[part], s));
    }
}

hipGraphExec_t startedAnew(hipStream_t s, Generator &g) {
  g.offset = 0;
  begin(s);
  use<<<1, 64, 0, s>>>(g.take(4));
  return finish(s);
}
