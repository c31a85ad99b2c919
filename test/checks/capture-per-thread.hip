// RUN: not hip-tidy --checks='-*,hip-capture-*' %s -- -I %S/Inputs -fgpu-default-stream=per-thread \
// RUN:   > %t.flag; FileCheck %s --input-file=%t.flag --implicit-check-not=warning:
// The macro renames the calls, but only the flag changes the chevrons.
// RUN: not hip-tidy --checks='-*,hip-capture-*' %s -- -I %S/Inputs -DHIP_API_PER_THREAD_DEFAULT_STREAM \
// RUN:   > %t.macro; FileCheck %s --input-file=%t.macro --implicit-check-not=warning: \
// RUN:   --check-prefixes=CHECK,MACRO
#include "common.h"

void record(float *data) {
  begin(nullptr);
  MUST(hipMemsetAsync(data, 0, 4, nullptr));
  fill<<<1, 1>>>(data);
  // MACRO: :[[@LINE-1]]:{{.*}} warning: '<<<>>>' uses the null stream during a capture
  MUST(hipStreamSynchronize(nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamSynchronize' is called during a capture
  end(hipStreamPerThread);
}
