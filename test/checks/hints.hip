// RUN: %{check} 'hip-*' --prefixes=CHECK,DEFAULT --both
// RUN: %{check} 'hip-*' --prefixes=CHECK,CUSTOM SwitchWords=hop ValidatorWords=vet SmallCounts=ahead --both
// A name is a hint only by its whole words, and only for what a call is given.
#include "common.h"

void initLogging();
void enterPhase(const char *name);
void printGpuBanner();
void recordMetric(const char *name, int value);
void activate(int which);
void hop(int which);
void restoreDevice();
void checkShape(int rows);
void vet(int rows);
[[gnu::pure]] bool isValidParity(int rows);

static hipStream_t streamOfOtherDevice() {
  MUST(hipSetDevice(0));
  hipStream_t s = newStream();
  MUST(hipSetDevice(1));
  return s;
}

void givenNothing() {
  hipStream_t s = streamOfOtherDevice();
  initLogging();
  enterPhase("solve");
  printGpuBanner();
  k<<<1, 64, 0, s>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void namesWhatItRestores() {
  hipStream_t s = streamOfOtherDevice();
  restoreDevice();
  k<<<1, 64, 0, s>>>();
  // CUSTOM: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void switchByDefault() {
  hipStream_t s = streamOfOtherDevice();
  activate(0);
  k<<<1, 64, 0, s>>>();
  // CUSTOM: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void switchByOption() {
  hipStream_t s = streamOfOtherDevice();
  hop(0);
  k<<<1, 64, 0, s>>>();
  // DEFAULT: :[[@LINE-1]]:{{.*}} warning: the stream can belong
}

void cannotReachStream(void **data) {
  hipStream_t s = newStream();
  begin(s);
  recordMetric("captures", 1);
  MUST(hipMalloc(data, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-capture-illegal-call]
  end(s);
}

void validatorByDefault(int rows) {
  checkShape(rows);
  k<<<dim3(1, rows), 64>>>();
  // CUSTOM: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
}

void validatorByOption(int rows) {
  vet(rows);
  k<<<dim3(1, rows), 64>>>();
  // DEFAULT: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
}

bool cannotReject(int rows) {
  const bool parity = isValidParity(rows);
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
  return parity;
}

void wholeWords(int nheads, int upstream, int gridCells, int rateLimit, int gridY) {
  k<<<dim3(1, nheads), 64>>>();
  // CUSTOM: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
  k<<<dim3(1, upstream), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
  k<<<dim3(1, gridCells), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
  k<<<dim3(1, rateLimit), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [hip-grid-unchecked-dimension]
  k<<<dim3(1, gridY), 64>>>();
}
