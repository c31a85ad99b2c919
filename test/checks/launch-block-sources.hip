// RUN: %{check} hip-launch-invalid-block
#include "common.h"
#include <array>

struct Image {
  int extent[2];
  int threads[2];
};

void rowAsBlock(const Image &image) {
  k<<<8, image.extent[1]>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block can have more than 1024 threads
  k<<<8, image.threads[1]>>>();
  if (image.extent[0] <= 512)
    k<<<8, image.extent[0]>>>();
}

struct Tuning {
  int threads;
};

template <auto Table, Tuning Tuned> static void fromArguments() {
  k<<<8, Table[1]>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has more than 1024 threads
  k<<<8, Table[0]>>>();
  k<<<8, Tuned.threads>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has more than 1024 threads
}

void classTemplateArguments() {
  fromArguments<std::array{64, 2048}, Tuning{4096}>();
}
